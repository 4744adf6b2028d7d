"""One sheet as it is stored, with the judge's rulings, and the questions that can be asked about it."""

from dataclasses import dataclass, field
from enum import StrEnum

from pipeline.readings import Head
from pipeline.sheet import Box, Finding, Sheet, Value, Values

NO_PAPER = Sheet(())


@dataclass(frozen=True)
class Meeting:
    """Who met where. None is what is not known yet."""

    round: int | None = None
    table: int | None = None
    players: tuple[int | None, ...] = ()  # a start number for each column

    def seats(self) -> list[tuple[int, str, int]]:
        """What no other meeting can have: its table and its players, in its round."""
        taken = [("table", self.table), *(("player", player) for player in self.players)]
        return [(self.round, kind, number) for kind, number in taken if self.round and number]


@dataclass(frozen=True)
class Placing:
    """Whose sheet it is: a meeting for each of its results."""

    meetings: tuple[Meeting, ...] = ()
    scorer: int | None = None  # a column
    lowest: int | None = None
    confirmed: bool = False  # by the organiser, so it stands even against the seating

    @property
    def first(self) -> Meeting:
        return self.meetings[0] if self.meetings else Meeting()

    def seats(self) -> set[tuple[int, str, int]]:
        return {seat for meeting in self.meetings for seat in meeting.seats()}

    def agrees_with(self, other: "Placing") -> bool:
        """On all that both know of their first meeting."""
        facts = ((one.round, one.table, *one.players) for one in (self.first, other.first))
        return all(a == b for a, b in zip(*facts, strict=False) if a and b)


class Act(StrEnum):
    RECOMPUTED = "recomputed"  # the hands count, not the scorer's sums
    AMEND = "amend"  # `row` counts as `values`; with no row, they are a hand that was left out
    FORFEIT = "forfeit"  # the hands that were not played go to the opponents, and `values` are their sum
    PENALTY = "penalty"  # `values` are added; with a `row`, they were hidden in that line
    VOID = "void"  # `row` does not count
    OVERRULE = "overrule"  # `values` are the result; with none, the scorer's totals
    SHORTENED = "shortened"  # the round is closed with the hands played
    TOTALS = "totals"  # `values` were entered without the hands, and stay unaudited


@dataclass(frozen=True)
class Ruling:
    """`values` of an amendment are by the paper's columns; all others have one for each entrant."""

    act: Act
    reason: str = ""  # the judge's words; when empty, the preset reason of the act
    row: int | None = None
    values: Values = ()
    who: str = ""
    when: str = ""
    result: int | None = None  # which of the sheet's results, from 0; None where it was given for the sheet as a whole
    hands: int | None = None  # how many missing hands it stands for; None for all of them

    @property
    def adds_hands(self) -> bool:
        return self.act in (Act.AMEND, Act.FORFEIT) and self.row is None

    @property
    def gives_totals(self) -> bool:
        return self.act in (Act.OVERRULE, Act.TOTALS) and bool(self.values)


@dataclass(frozen=True)
class Record:
    """One sheet. What the reader saw is kept with its photos; here are the paper and, apart from it, the rulings."""

    source: str
    game: str = ""
    page: int = 1
    photos: tuple[int, ...] = ()
    paper: Sheet = NO_PAPER
    head: Head = field(default_factory=Head)
    troubles: tuple[Finding, ...] = ()  # of the reading, such as why the file was refused
    looked_at: tuple[tuple[Box, Value], ...] = ()  # cells that a person has confirmed or corrected
    placing: Placing = Placing()
    rulings: tuple[Ruling, ...] = ()
    prizes: dict[int, bool] = field(default_factory=dict)  # by row that pays the prize's value: whether it earned one
    yielded: tuple[int, ...] = ()  # results, counted from 0, for which another sheet was chosen
    set_aside: bool = False
    answered_remarks: tuple[int, ...] = ()  # places among the paper's remarks
    not_copy_of: tuple[int, ...] = ()  # sheets with the same lines, which the organiser says are other papers
    misplaced: bool = False  # the organiser says that it is not the table's that it seems to be, and must say whose
    placed_after: int = 0  # the newest sheet when this one was placed anew; it gives way to all up to that one
    placed_by: int = 0  # the change that placed it anew; of two such sheets, the later gives way
    part: int = 1  # which of the sheets in its photo, in reading order
    outline: tuple[tuple[float, float], ...] = ()  # its corners in a photo of several, as shares of width and height
    # Of a short sheet: how far each number stands off a regular grid, across and down, and its width and height,
    # in hundredths of the mean height. Two photos of one paper agree on these.
    ink: tuple[int, ...] = ()


class State(StrEnum):
    """Worst first."""

    UNREADABLE = "unreadable"
    DISCREPANCY = "discrepancy"
    REVIEW = "review"
    READING = "reading"
    MISSING = "missing"
    RULED = "ruled"
    VERIFIED = "verified"
    SET_ASIDE = "set-aside"


class Ask(StrEnum):
    DOUBT = "doubt"  # what does this row say?
    REMARK = "remark"  # does what stands beside the table change the result?
    SLIP = "slip"  # the scorer slipped: what does the judge rule?
    WHOSE = "whose"  # which round, table and players?
    TIE = "tie"  # who kept the score, and who drew the lowest card?
    PRIZE = "fifteen"  # did this hand earn the prize, or was it a penalty? The JSON and stored logs have this value
    SECOND = "second"  # two sheets claim one result: which counts?
    COPY = "copy"  # two tables' photos have the same lines: is it one paper?
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Question:
    ask: Ask
    sheet: int = 0
    version: int = 0
    row: int | None = None
    columns: tuple[int, ...] = ()
    written: Values = ()
    suggestion: Values | None = None
    finding: Finding | None = None
    options: tuple[Ruling, ...] = ()  # for a slip: rulings ready to be given, the likeliest first
    changes_result: bool = True
    other: int | None = None  # the rival sheet
    result: int | None = None  # which of the sheet's results it is about
    remark: int | None = None  # its place among the paper's remarks
    prize_name: str = ""
    proposed: tuple[Meeting, ...] = ()  # whose sheet it most likely is
