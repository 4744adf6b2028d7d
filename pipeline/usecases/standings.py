"""A tournament's results as they stand, and the choice of what is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.ranking.byes import earned_byes
from pipeline.ranking.categories import roster_columns
from pipeline.ranking.model import Prizes, Results
from pipeline.ranking.standings import rankings
from pipeline.refusal import Refusal
from pipeline.store import uploads
from pipeline.store.facts import PLAN, PRIZES, REVISIONS, Edit, now
from pipeline.tournament.missing import Missing, missing
from pipeline.tournament.model import Method
from pipeline.usecases.open_tournament import OpenTournament, reading, writing
from pipeline.usecases.sheets import with_lines
from pipeline.verdict.record import Ask


@dataclass(frozen=True)
class PrizeChoices:
    prizes: Prizes
    version: int
    columns: list[str]  # of the roster, each of which can make rankings
    has_teams: bool
    has_clubs: bool


def results(tournament_file: Path, hands: bool = False, prizes: Prizes | None = None) -> Results:
    """`prizes` are in place of those that were chosen for the tournament."""
    with reading(tournament_file) as opened:
        found = results_in(opened, prizes)
        return with_hands(opened, found) if hands else found


def results_in(opened: OpenTournament, prizes: Prizes | None = None) -> Results:
    field, tables = opened.field, opened.tally.results
    lacking = missing(opened.tally, field)
    if uploads.waiting(opened.db, 1):
        lacking.append(Missing(None, None, "reading", count=0))
    byes = earned_byes(field, tables, drawn=PLAN.get(opened.db).method not in (Method.IMPORTED, Method.NONE))
    return Results(
        field.tournament,
        field.rules,
        field.displayed,
        rankings(field, tables, byes, prizes or chosen_prizes(opened)),
        tuple(tables),
        byes,
        tuple(lacking),
        final=not holding_up(lacking),
        revisions=tuple(REVISIONS.all(opened.db).values()),
        when=now(),
    )


def holding_up(lacking: Sequence[Missing]) -> list[Missing]:
    """A prize hand that nobody has marked changes no result, so it keeps none from being final."""
    return [one for one in lacking if one.why != Ask.PRIZE]


def with_hands(opened: OpenTournament, found: Results) -> Results:
    return replace(found, tables=tuple(with_lines(opened, table) for table in found.tables))


def chosen_prizes(opened: OpenTournament) -> Prizes:
    return PRIZES.all(opened.db).get(0, Prizes())


def prize_choices(tournament_file: Path) -> PrizeChoices:
    with reading(tournament_file) as opened:
        entries = opened.field.ranked
        return PrizeChoices(
            chosen_prizes(opened),
            PRIZES.version(opened.db),
            roster_columns(entries),
            has_teams=any(entry.team for entry in entries) and not opened.field.sides,
            has_clubs=any(entry.club for entry in entries),
        )


def choose_prizes(tournament_file: Path, prizes: Prizes, version: int, *, who: str) -> None:
    with writing(tournament_file) as opened:
        if PRIZES.version(opened.db):
            PRIZES.get(opened.db, 0, version)  # refuses a form that somebody else has overtaken
        columns = roster_columns(opened.field.ranked)
        chosen = tuple(dict.fromkeys(column_named(name, columns) for name in prizes.columns))
        if prizes.team_best is not None and prizes.team_best < 1:
            raise Refusal("results.from-one")
        Edit(opened.db, who, "settings").put(PRIZES, 0, replace(prizes, columns=chosen))


def column_named(name: str, columns: Sequence[str]) -> str:
    for column in columns:
        if column.casefold() == name.strip().casefold():
            return column
    raise Refusal("results.no-such-column", name=name, columns=", ".join(columns) or "–")
