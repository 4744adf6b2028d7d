"""Changes that show their consequences first.

A use case makes its change inside `trial`. If that turns out to do more than was asked for, the transaction is rolled
back and `Unconfirmed` says what it would have done. Run again inside `accepting`, it is kept.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.facts import PRINTED
from pipeline.tournament.consequences import Consequences, Note, Snapshot, compare
from pipeline.tournament.field import RoundsBegun
from pipeline.tournament.model import Entry
from pipeline.usecases.assumed_rounds import keep_assumed_rounds
from pipeline.usecases.open_tournament import OpenTournament, writing
from pipeline.verdict.record import State

_accepts: ContextVar[Callable[[Consequences], bool]] = ContextVar("accepts", default=lambda _: False)


class Unconfirmed(Refusal):
    def __init__(self, consequences: Consequences) -> None:
        super().__init__("changes.unconfirmed")
        self.consequences = consequences


@contextmanager
def accepting(consequences: Consequences | Callable[[Consequences], bool] = lambda _: True) -> Iterator[None]:
    """Any consequences, those that a function agrees to, or just those that were shown.

    In the last case the person is asked again if somebody else has changed things meanwhile.
    """
    token = _accepts.set(consequences if callable(consequences) else lambda found: found == consequences)
    try:
        yield
    finally:
        _accepts.reset(token)


@dataclass
class Trial:
    """The open file, and what only the use case can tell of its change."""

    opened: OpenTournament
    progress: RoundsBegun
    about: set[int] = field(default_factory=set)  # start numbers of those who are meant to move
    found: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    entered: list[Entry] = field(default_factory=list)


@contextmanager
def trial(tournament_file: Path) -> Iterator[Trial]:
    with writing(tournament_file) as opened:
        before = snapshot(opened)
        change = Trial(opened, before.progress)
        yield change
        compared = compare(before, snapshot(keep_assumed_rounds(opened.tally, opened)), change.about)
        consequences = replace(
            compared, found=tuple(change.found), warnings=tuple(change.warnings), entered=tuple(change.entered)
        )
        require_accepted(consequences)


def require_accepted(consequences: Consequences) -> None:
    if consequences.more_than_asked and not _accepts.get()(consequences):
        raise Unconfirmed(consequences)


def snapshot(opened: OpenTournament) -> Snapshot:
    return Snapshot(opened.field, opened.tally.results, progress_of(opened), PRINTED.all(opened.db))


def progress_of(opened: OpenTournament) -> RoundsBegun:
    seated = {(round, table) for round, tables in opened.field.seating.items() for table in tables}
    tables_with_sheets = {
        (meeting.round, meeting.table or 0)
        for sheet in opened.tally.sheets.values()
        if sheet.state is not State.SET_ASIDE
        for meeting in sheet.placing.meetings
        if meeting.round and (sheet.placed or (meeting.round, meeting.table) in seated)
    }
    printed = [round for round, paper in PRINTED.all(opened.db).items() if paper.sheets]
    return RoundsBegun(frozenset(tables_with_sheets), frozenset(printed))
