"""Two sheets that claim one result, or seem to be one paper, side by side."""

from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from pipeline.store.facts import SHEETS
from pipeline.usecases.open_tournament import OpenTournament, reading
from pipeline.usecases.sheets import view_of, with_lines
from pipeline.usecases.view_models import SheetView
from pipeline.verdict.record import Question
from pipeline.verdict.result import Result, ResultLine


@dataclass(frozen=True)
class Rival:
    view: SheetView
    result: Result  # with its lines, unless only totals were handed in
    counts: bool  # for the time being


@dataclass(frozen=True)
class Comparison:
    rivals: tuple[Rival, Rival]  # the earlier first
    differing: tuple[tuple[ResultLine | None, ResultLine | None], ...]  # of each; only where both have lines
    same_players: bool
    same_points: bool

    @property
    def by_lines(self) -> bool:
        return all(rival.result.lines for rival in self.rivals)


def compare(tournament_file: Path, question: Question, language: str = "") -> Comparison:
    with reading(tournament_file) as opened:
        later = rival(opened, question.sheet, question.result or 0, language)
        rounds = [meeting.round for meeting in opened.tally.sheets[question.other or 0].placing.meetings]
        index = rounds.index(later.result.round) if later.result.round in rounds else 0
        earlier = rival(opened, question.other or 0, index, language)
        columns_each = opened.rules.columns_each
    one, other = earlier.result, later.result
    same_players = all(one.players) and sorted(one.players) == sorted(other.players)

    def by_player(result: Result, line: ResultLine | None) -> object:
        """The same players may stand in another order on the two sheets."""
        cells = [value or 0 for value in (line.written or line.counted)] if line else []
        own = [cells[first : first + columns_each] for first in range(0, len(cells), columns_each)]
        return dict(zip(result.players, own, strict=False)) if same_players else own

    def hands(result: Result) -> list[ResultLine]:
        return [line for line in result.lines if line.counted or line.ruled]

    pairs = zip_longest(hands(one), hands(other)) if one.lines and other.lines else ()
    points = (dict(zip(result.players, result.points, strict=False)) for result in (one, other))
    return Comparison(
        (earlier, later),
        tuple((first, second) for first, second in pairs if by_player(one, first) != by_player(other, second)),
        same_players,
        next(points) == next(points) if same_players else one.points == other.points,
    )


def rival(opened: OpenTournament, sheet: int, index: int, language: str) -> Rival:
    view = view_of(opened, SHEETS.get(opened.db, sheet), opened.tally.sheets[sheet], language)
    counts = any((result.sheet, result.index) == (sheet, index) for result in opened.tally.results)
    return Rival(view, with_lines(opened, view.results[index]), counts)
