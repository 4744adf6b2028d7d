"""Rankings, in Polars: players, pairs, teams, a club match, baunies, a season and a league."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import polars as pl

from pipeline.game import Rules
from pipeline.tournament.field import Field, groups, words_of
from pipeline.tournament.results import Results, Standing, TableResult
from pipeline.wording import alphabetical

POINTS = {"big": pl.Float64, "small": pl.Float64, "wins": pl.Int64, "played": pl.Int64}
sort_key = lru_cache(maxsize=20_000)(alphabetical)
ALIASES = {"scored": "big", "difference": "small"}


def tie_breaks(rules: Rules) -> list[str]:
    return [ALIASES.get(key, key) for key in rules.ranking]


def big_and_small(table: TableResult, column: int, rules: Rules) -> tuple[float, float]:
    """In a game that ranks by them, points scored and their difference take these two places."""
    own = table.small[column]
    if table.big:
        return table.big[column], own
    if rules.set_length or ALIASES.keys() & rules.ranking:
        return own, 2 * own - sum(table.small)
    return 0, own


def points_of(tables: Sequence[TableResult], rules: Rules) -> pl.DataFrame:
    """A row for each player and counted round."""
    rows = [
        (
            player,
            *big_and_small(table, column, rules),
            int(table.winner == column),
            1,
            table.baunies[column] if table.baunies else 0,
        )
        for table in tables
        for column, player in enumerate(table.players)
    ]
    return pl.DataFrame(rows, schema={"number": pl.Int64, **POINTS, "baunies": pl.Int64}, orient="row")


def ranking(who: Sequence[Standing], points: pl.DataFrame, keys: Sequence[str], language: str) -> tuple[Standing, ...]:
    """`points` has any number of rows for each `line`, an index into `who`. The key "average" ranks by set."""
    lines = pl.DataFrame(
        {"line": range(len(who)), "order": [sort_key(one.name, language) for one in who]},
        schema={"line": pl.Int64, "order": pl.String},
    )
    by_set = "average" in keys
    scale = pl.col("played").clip(1) if by_set else 1
    by = {f"by_{key}": (pl.col(key) / scale).round(9) for key in keys if key != "average"}
    ranked = (
        lines.lazy()
        .join(points.lazy().group_by("line").agg(pl.col(*POINTS).sum()), on="line", how="left")
        .fill_null(0)
        .with_columns(**by)
        .sort([*by, "order", "line"], descending=[True] * len(by) + [False, False])
        .with_row_index("place", 1)
        .with_columns(pl.col("place").min().over(list(by)))
        .select("line", "place", *POINTS)
        .collect()
    )
    return tuple(
        Standing(
            place,
            who[line].name,
            who[line].number,
            who[line].club,
            plain(big),
            plain(small),
            wins,
            played,
            who[line].members,
            big / max(played, 1) if by_set else None,
        )
        for line, place, big, small, wins, played in ranked.iter_rows()
    )


def plain(points: float) -> float:
    return int(points) if points == int(points) else points


def rankings(field: Field, tables: Sequence[TableResult]) -> dict[str, tuple[Standing, ...]]:
    """By the names that they have in `Results`."""
    points = points_of(tables, field.rules)
    keys = tie_breaks(field.rules)
    sets = points.group_by("number").len()
    averaged = [*keys, "average"] if field.by_sets and sets["len"].n_unique() > 1 else keys
    players = [Standing(0, field.shown[one.number].name, one.number, one.club) for one in field.ranked]

    def rank(who: list[Standing], keys: Sequence[str], points: pl.DataFrame = points) -> tuple[Standing, ...]:
        if not who:
            return ()
        members = [(line, number) for line, one in enumerate(who) for number in one.members or [one.number]]
        lines = pl.DataFrame(members, schema={"line": pl.Int64, "number": pl.Int64}, orient="row")
        return ranking(who, lines.join(points, on="number"), keys, field.tournament.language)

    def together(members: dict[str, list[int]]) -> list[Standing]:
        return [Standing(0, name, members=tuple(numbers)) for name, numbers in members.items()]

    with_baunie = set(points.filter(pl.col("baunies") > 0)["number"])
    return {
        "players": rank(players, averaged),
        "pairs": rank(together(groups(field.ranked, "pair")), averaged),
        "teams": () if field.sides else rank(together(groups(field.ranked, "team")), averaged),
        "match": rank(together(field.sides), ["big"]),
        "baunies": rank(
            [one for one in players if one.number in with_baunie],
            ["big"],
            points.with_columns(big=pl.col("baunies").cast(pl.Float64)),
        ),
    }


def season(tournaments: Sequence[Results], rules: Rules, best: int | None = None) -> tuple[Standing, ...]:
    """Each player's `best` tournaments count. He is known by his name, and among namesakes also by his club."""
    namesakes = set()
    for results in tournaments:
        count = Counter(words_of(line.own_name) for line in results.players)
        namesakes |= {words for words in count if count[words] > 1}
    who: dict[object, tuple[int, Standing]] = {}
    rows = []
    for at, results in enumerate(tournaments):
        keys = [
            (words := words_of(line.own_name), words_of(line.club) if words in namesakes else ())
            for line in results.players
        ]
        twins = {key for key, count in Counter(keys).items() if count > 1}
        for line, key in zip(results.players, keys, strict=True):
            if line.played:
                # Namesakes of one club cannot be matched between tournaments, so they are never added up.
                known, name = ((key, at, line.number), line.name) if key in twins else (key, line.own_name)
                index, _ = who.setdefault(known, (len(who), Standing(0, name, club=line.club)))
                rows.append((index, line.big, line.small, line.wins, 1))
    points = pl.DataFrame(rows, schema={"line": pl.Int64, **POINTS}, orient="row")
    if best:
        points = points.sort(tie_breaks(rules), descending=True).group_by("line").head(best)
    return ranking([one for _, one in who.values()], points, tie_breaks(rules), tournaments[0].tournament.language)


def league(matches: Sequence[Results], rules: Rules) -> tuple[Standing, ...]:
    """By match points, then by points scored less points conceded."""
    win, draw, loss = rules.match_points
    who: dict[tuple[str, ...], tuple[int, Standing]] = {}
    rows = []
    for results in matches:
        for side, other in (results.match, results.match[::-1]):
            line, _ = who.setdefault(words_of(side.name), (len(who), Standing(0, side.name)))
            lead = side.big - other.big
            rows.append((line, win if lead > 0 else draw if lead == 0 else loss, lead, int(lead > 0), 1))
    points = pl.DataFrame(rows, schema={"line": pl.Int64, **POINTS}, orient="row")
    return ranking([one for _, one in who.values()], points, ["big", "small"], matches[0].tournament.language)
