"""What the use cases hand to a page."""

from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.game.rules import Rules, Terms
from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Values
from pipeline.tournament.model import Entry, Tournament
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Placing, Question, Record, Ruling, State
from pipeline.verdict.result import Result


@dataclass(frozen=True)
class Overview:
    path: Path
    tournament: Tournament
    version: int
    game_title: str
    rules: Rules | None  # None in the file of loose sheets

    @property
    def terms(self) -> Terms:
        return self.rules.terms if self.rules else Terms()


@dataclass(frozen=True)
class SheetSummary:
    """A sheet in a list."""

    id: int
    version: int
    source: str
    page: int
    game: str
    state: State
    round: int | None
    table: int | None
    questions: int
    unaudited: bool
    part: int = 1


@dataclass(frozen=True)
class SheetView:
    id: int
    version: int
    state: State
    record: Record
    verdict: Verdict
    placing: Placing  # the record's own, completed from its head, its names and the seating
    names: tuple[str, ...]  # one an entrant; "" where unknown
    findings: tuple[Finding, ...]  # all that the audit finds on the paper, ruled or not
    questions: tuple[Question, ...]  # what is still open
    written_totals: Values  # empty where the paper has none
    totals: Values  # recomputed from the paper
    results: tuple[Result, ...]  # what it counts as, or would, after rulings
    result_names: tuple[tuple[str, ...], ...]  # of each result's entrants
    rules: Rules | None  # None for a loose sheet whose game is not known
    proposed: tuple[str, ...] = ()  # the names that one key would confirm, while it is asked whose sheet it is

    @property
    def column_names(self) -> tuple[str, ...]:
        """Of an entrant's columns, where he has several."""
        return self.rules.column_names if self.rules else ()

    @property
    def terms(self) -> Terms:
        return self.rules.terms if self.rules else Terms()

    @property
    def signed(self) -> bool:
        """Whether a hand takes from some what it gives to others."""
        return bool(self.rules and self.rules.zero_sum)

    def result_in(self, round: int) -> int:
        """Which of its results is of that round. Until the sheet is placed, they count from 1."""
        rounds = [result.round or at for at, result in enumerate(self.results, 1)]
        if round not in rounds:
            raise Refusal("rulings.round-not-on-sheet", rounds=", ".join(map(str, rounds)) or "–")
        return rounds.index(round)

    def result_at(self, row: int) -> int:
        """Which of its results a row belongs to."""
        return max((one.index for one in self.results if 0 < one.first_row <= row), default=0)

    def names_of(self, result: int | None = None, row: int | None = None) -> tuple[str, ...]:
        """Those of the result that is given, or that holds the row."""
        result = self.result_at(row) if result is None and row is not None else result
        return self.names if result is None or result >= len(self.results) else self.result_names[result]

    def results_under(self, ruling: Ruling) -> list[Result]:
        """Those for which it is in force. Totals for the whole sheet are divided among them."""
        whole = ruling.gives_totals and ruling.result is None and len(self.results) > 1
        return [
            result
            for result in self.results
            if any(ruling == (replace(one, values=ruling.values) if whole else one) for one in result.rulings)
        ]


@dataclass(frozen=True)
class BoardTable:
    table: int
    state: State
    players: tuple[Entry, ...]
    sheets: tuple[int, ...]
    unaudited: bool = False


@dataclass(frozen=True)
class Progress:
    """Of the files sent since the queue was last empty."""

    waiting: int
    done: int


@dataclass(frozen=True)
class Receipt:
    """What became of one file."""

    file: int
    name: str
    duplicate: bool = False
    read: bool = False
    sheets: tuple[SheetSummary, ...] = ()
    retake: Finding | None = None  # why the photo must be taken again


@dataclass(frozen=True)
class Difference:
    """A total that was handed in, beside the sheets' own."""

    name: str
    round: int | None
    handed_in: float
    counted: float | None  # None where the player is unknown or has no counted sheet
    sheet: int | None = None
    big: bool = False  # the small points agree, and these are the big points
