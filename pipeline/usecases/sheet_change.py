"""A change to a sheet. It leaves the results of the other sheets as they are, or asks first."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.store.facts import SHEETS, Edit
from pipeline.tournament.consequences import Consequences, TableRound
from pipeline.usecases.assumed_rounds import keep_assumed_rounds
from pipeline.usecases.open_tournament import OpenTournament, recall, remember, state_of, writing
from pipeline.usecases.trial import require_accepted
from pipeline.verdict.record import Record
from pipeline.verdict.result import Result


@dataclass
class SheetChange:
    """A sheet that is being changed. Whatever `record` is at the end is stored."""

    opened: OpenTournament
    record: Record
    edit: Edit


@contextmanager
def changing(tournament_file: Path, sheet: int, version: int, who: str, what: str) -> Iterator[SheetChange]:
    with changing_sheets(tournament_file) as (opened, about):
        about.add(sheet)
        draft = SheetChange(opened, SHEETS.get(opened.db, sheet, version), Edit(opened.db, who, what, sheet))
        yield draft
        draft.edit.put(SHEETS, sheet, draft.record)


@contextmanager
def changing_sheets(tournament_file: Path) -> Iterator[tuple[OpenTournament, set[int]]]:
    """Yields the state before the change, and a set for the sheets whose results are meant to change."""
    about: set[int] = set()
    with writing(tournament_file) as opened:
        recall(opened, state_of(opened, tournament_file))
        before = opened.tally
        yield opened, about
        after = keep_assumed_rounds(before, opened, about)
        if others := [result for result in before.results if result.sheet and result.sheet not in about]:
            require_accepted(displaced(others, after))
        state = state_of(after, tournament_file)
    remember(after, state)


def displaced(results: Sequence[Result], after: OpenTournament) -> Consequences:
    """Which of these no longer count, or count otherwise. Another sheet that says the same may take one's place."""

    def by_player(result: Result) -> dict[tuple[int, int], tuple[float, ...]]:
        scores = zip(*result.scores.values(), strict=True)
        return {(result.round, player): own for player, own in zip(result.players, scores, strict=True)}

    counted = {seat: scores for result in after.tally.results for seat, scores in by_player(result).items()}
    lost: list[TableRound] = []
    changed: list[TableRound] = []
    for result in results:
        if not (was := by_player(result)).items() <= counted.items():
            names = tuple(after.field.displayed[player].name for player in result.players)
            (changed if was.keys() <= counted.keys() else lost).append(TableRound(result.round, result.table, names))
    return Consequences(after.rules.terms.round, lost_results=tuple(lost), changed_results=tuple(changed))


def last_in_turn(record: Record, opened: OpenTournament, edit: Edit) -> Record:
    """So that it takes nothing from a sheet that counts already."""
    return replace(record, placed_after=max(opened.tally.sheets), placed_by=edit.id)
