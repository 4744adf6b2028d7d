"""The results as listings, worded in the tournament's language."""

from collections import defaultdict
from collections.abc import Sequence

from pipeline.publish.listing import Column, Field, Listing, shown
from pipeline.tournament.results import Results, Standing, TableResult
from pipeline.verdict.record import Ruling
from pipeline.wording import say

MOST_ROUND_COLUMNS = 8


def standings_listing(key: str, standings: Sequence[Standing], by_sets: bool, language: str) -> Listing:
    """`key` is a ranking's name in `Results`, or "season" or "league"."""
    names = {"players": "pair" if by_sets else "player", "pairs": "pair", "teams": "team", "match": "club"}
    names |= {"baunies": "pair", "league": "club", "season": names["players"]}
    fields = [("place", "place", "number"), (names[key], "name", "name")]
    if any(standing.club for standing in standings):
        fields.append(("club", "club", "text"))
    if key == "baunies":
        fields.append(("baunies", "big", "key"))
    elif by_sets:
        averaged = any(standing.average is not None for standing in standings)
        fields += [("average", "average", "key")] * averaged
        fields.append(("match-points" if key == "league" else "points", "big", "number" if averaged else "key"))
        fields.append(("difference", "small", "number"))
        fields.append(("played" if key in ("season", "league") else "sets", "played", "detail"))
    else:
        fields += [("big", "big", "key"), ("small", "small", "number"), ("wins", "wins", "detail")]
        fields += [("played", "played", "detail")] * (key == "season")
    title = "pairs" if key == "players" and by_sets else key
    return Listing(
        key,
        say(f"results.title-{title}", language),
        [Column(say(f"results.{heading}", language), role) for heading, _, role in fields],
        [[getattr(standing, field) for _, field, _ in fields] for standing in standings],
    )


def rankings(results: Results, *, with_rounds: bool = False) -> list[Listing]:
    """Every ranking that the tournament has. Spreadsheets go without the rounds, since 4/12 would become a date."""
    language = results.tournament.language
    keys = [
        key for key in ("match", "players", "pairs", "teams", "baunies") if key == "players" or getattr(results, key)
    ]
    listings = {key: standings_listing(key, getattr(results, key), results.by_sets, language) for key in keys}
    rounds = sorted({table.round for table in results.tables})
    if with_rounds and len(rounds) <= MOST_ROUND_COLUMNS:
        played = tables_by_player(results)
        listings["players"].columns.extend(Column(f"{'S' if results.by_sets else 'R'}{n}", "detail") for n in rounds)
        for row, standing in zip(listings["players"].rows, results.players, strict=True):
            scores = {
                table.round: score(table, column, results.by_sets, language)
                for table, column in played[standing.number]
            }
            row.extend(scores.get(round_, "–") for round_ in rounds)
    return list(listings.values())


def rounds_listing(results: Results) -> Listing:
    """A line for each player at each table."""
    language = results.tournament.language
    points = ["points"] if results.by_sets else ["big", "small"]
    headings = [("set" if results.by_sets else "round", "number"), ("table", "number"), ("number", "number")]
    headings += [("pair" if results.by_sets else "player", "name"), *((key, "number") for key in points)]
    rows: list[list[Field]] = [
        [
            *(table.round, table.table or None, player, name_of(results, player)),
            *([] if results.by_sets else [table.big[column] if table.big else None]),
            *(table.small[column], remark(table, language)),
        ]
        for table in results.tables
        for column, player in enumerate(table.players)
    ]
    columns = [Column(say(f"results.{key}", language), role) for key, role in [*headings, ("remark", "text")]]
    return Listing(
        "rounds", say("results.title-sets" if results.by_sets else "results.title-rounds", language), columns, rows
    )


def tables_by_player(results: Results) -> dict[int, list[tuple[TableResult, int]]]:
    """For each start number, its tables and its column at each."""
    played = defaultdict(list)
    for table in results.tables:
        for column, player in enumerate(table.players):
            played[player].append((table, column))
    return played


def score(table: TableResult, column: int, by_sets: bool, language: str) -> str:
    """As clubs publish it: 2,5/31 in Kop, 9:4 in Troefcall."""
    own = table.small[column]
    if table.big:
        return f"{shown(table.big[column], language)}/{shown(own, language)}"
    return shown(own, language) + (f":{shown(sum(table.small) - own, language)}" if by_sets else "")


def name_of(results: Results, player: int) -> str:
    return results.entries[player].name if player in results.entries else "?"


def place_of(results: Results, round_: int | None, table: int | None) -> str:
    parts = (("set" if results.by_sets else "round", round_), ("table", table))
    return " · ".join(f"{say(f'results.{key}', results.tournament.language)} {value}" for key, value in parts if value)


def remark(table: TableResult, language: str) -> str:
    key = "forfeit" if table.forfeit else "unaudited" if table.unaudited else "ruled" if table.rulings else "verified"
    return say(f"results.{key}", language)


def status(results: Results) -> str:
    language = results.tournament.language
    if not results.final:
        return say("results.provisional", language, when=moment(results.when)).removesuffix(", ")
    revision = results.revisions[-1] if results.revisions else None
    if revision and revision.number > 1:
        return say("results.revised", language, number=revision.number, when=moment(revision.when))
    return say("results.final", language, when=moment(revision.when if revision else results.when)).removesuffix(", ")


def missing(results: Results) -> list[str]:
    """A line for each round and reason."""
    language = results.tournament.language
    tables: dict[tuple[int | None, str], list[int]] = defaultdict(list)
    for gap in results.missing:
        tables[gap.round, gap.why].extend([gap.table] if gap.table else [])
    lines = []
    for (round_, why), numbers in tables.items():
        which = numbers and say("results.tables", language, count=len(numbers), tables=_ranges(sorted(set(numbers))))
        where = ", ".join(filter(None, (place_of(results, round_, None), which or "")))
        lines.append(": ".join(filter(None, (where, say(f"tournament.missing-{why}", language)))))
    return lines


def ruling_text(results: Results, table: TableResult, ruling: Ruling) -> str:
    language = results.tournament.language
    text = say(f"results.act-{ruling.act}", language)
    if (
        ruling.row is not None
        and not results.by_sets
        and ruling.row < len(table.lines)
        and table.lines[ruling.row].hand
    ):
        text += f" (#{table.lines[ruling.row].hand})"
    if ruling.values:
        text += ": " + " | ".join(shown(value or 0, language) for value in ruling.values)
    reason = ruling.reason or say(f"tournament.reason-{ruling.act}", language)
    signed = ", ".join(filter(None, (ruling.who, moment(ruling.when))))
    return f"{text.rstrip('.')}. {reason}" + (f" ({signed})" if signed else "")


def moment(when: str) -> str:
    return when[:16].replace("T", " ")


def _ranges(numbers: list[int]) -> str:
    present = set(numbers)
    firsts, lasts = ([number for number in numbers if number + step not in present] for step in (-1, 1))
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
