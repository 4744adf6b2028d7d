"""What stands around a tournament's rankings, in its language: the status, what is missing, and the rulings."""

from collections import defaultdict

from pipeline.publish.listing import Listing, ListingColumn
from pipeline.ranking.model import Results
from pipeline.text import defaults, phrases
from pipeline.verdict.record import Act, Ruling
from pipeline.verdict.result import Result
from pipeline.wording import say


def notes(results: Results) -> list[Listing]:
    """What is missing and what was ruled, where there is any."""
    rulings = [
        f"{place_of(results, table.round, table.table)}: {ruling_text(results, table, ruling)}"
        for table in results.tables
        for ruling in table.rulings
    ]
    texts = {"missing": missing(results), "rulings": rulings}
    return [text_listing(key, lines, results.tournament.language) for key, lines in texts.items() if lines]


def text_listing(key: str, lines: list[str], language: str) -> Listing:
    title = say(f"results.title-{key}", language)
    return Listing(key, title, [ListingColumn(title, "text")], [[line] for line in lines])


def name_of(results: Results, player: int) -> str:
    return results.entries[player].name if player in results.entries else "?"


def place_of(results: Results, round: int | None, table: int | None) -> str:
    parts = ((results.rules.terms.round, round), ("table", table))
    return " · ".join(f"{say(f'results.{key}', results.tournament.language)} {value}" for key, value in parts if value)


def remark_on(table: Result, language: str, seat: int | None = None) -> str:
    """How a result came about, for the whole table or for one of its entrants."""
    if table.forfeit:
        key = "forfeit" if seat is None else "forfeit-won" if seat == table.winner else "forfeit-lost"
    else:
        key = "unaudited" if table.unaudited else "ruled" if table.rulings else "verified"
    return say(f"results.{key}", language)


def status(results: Results) -> str:
    language = results.tournament.language
    revision = results.revisions[-1] if results.final and results.revisions else None
    if revision and revision.number > 1:
        return say("results.revised", language, number=revision.number, when=phrases.moment(revision.when))
    when = phrases.moment(revision.when if revision else results.when)
    return say("results.final" if results.final else "results.provisional", language, when=when).removesuffix(", ")


def missing(results: Results) -> list[str]:
    """A line for each round and reason."""
    language = results.tournament.language
    tables: dict[tuple[int | None, str], list[int]] = defaultdict(list)
    for gap in results.missing:
        tables[gap.round, phrases.why_missing(gap, language)].extend([gap.table] if gap.table else [])
    lines = []
    for (round, why), numbers in tables.items():
        which = phrases.tables(sorted(set(numbers)), language) if numbers else ""
        where = ", ".join(filter(None, (place_of(results, round, None), which)))
        lines.append(": ".join(filter(None, (where, why))))
    return lines


def ruling_text(results: Results, table: Result, ruling: Ruling) -> str:
    """Such as "Penalty given (#12): Anna -3. Exposed card (Judge, 2027-03-06 20:15)". It always names players: those
    whom its values concern, or else the whole table."""
    language, names = results.tournament.language, [name_of(results, player) for player in table.players]
    text = phrases.ruled(table, ruling, language, names) + ("" if ruling.values else f": {', '.join(names)}")
    reason = defaults.reason(ruling.reason, language) or say(f"tournament.reason-{ruling.act}", language)
    signed = ", ".join(filter(None, (defaults.who(ruling.who, language), phrases.moment(ruling.when))))
    if ruling.act is Act.TOTALS and not ruling.reason:  # its usual reason says the same again
        return f"{text} ({signed})"
    return f"{text.rstrip('.')}. {reason} ({signed})"
