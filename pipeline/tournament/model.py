"""A tournament as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pipeline.readings import Head
from pipeline.sheet import Box, Finding, Sheet, Value, Values

Seating = dict[int, dict[int, tuple[int, ...]]]
"""Round, then table, then start numbers. In Troefcall a round is a set, and the sitting pair comes first."""

NO_PAPER = Sheet(())


@dataclass(frozen=True)
class Tournament:
    key: str  # printed in the QR code, so that another tournament's sheet is noticed
    name: str
    game: str  # "" in the file of loose sheets
    rules: str  # the text of the rules file, so that the tournament does not change when the file does
    settings: dict[str, Any] = field(default_factory=dict)
    rounds: int = 4  # sets, in Troefcall
    language: str = "en"  # of what is printed and published
    date: str = ""
    place: str = ""


@dataclass(frozen=True)
class Entry:
    """A player, or a Troefcall pair. A start number is never changed or given out again."""

    name: str
    club: str = ""
    team: str = ""
    pair: str = ""  # Kop players with the same text here are also ranked as a pair
    number: int = 0  # 0 until entered
    stand_in: bool = False
    first_round: int = 1
    last_round: int | None = None  # set on leaving early
    removed: bool = False  # by the judge: in Troefcall every remaining game is lost
    missed: tuple[int, ...] = ()  # single rounds

    def plays(self, round: int) -> bool:
        left = self.last_round is not None and round > self.last_round
        return self.first_round <= round and not left and round not in self.missed

    def forfeits(self, round: int) -> bool:
        return self.removed and self.last_round is not None and round > self.last_round


class Method(StrEnum):
    ROTATION = "rotation"  # Grodzisk, or walking pairs
    FEWEST_REPEATS = "fewest-repeats"
    IMPORTED = "imported"
    NONE = "none"  # the club seats itself


@dataclass(frozen=True)
class Plan:
    """How the seating was made."""

    method: Method = Method.NONE
    seed: int | None = None  # of the draw, if there was one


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
    """Whose sheet it is. A Kop sheet is one meeting; a Troefcall sheet has one for each set."""

    meetings: tuple[Meeting, ...] = ()
    scorer: int | None = None  # a column
    lowest: int | None = None
    confirmed: bool = False  # by the organiser, so it stands even against the seating

    @property
    def first(self) -> Meeting:
        return self.meetings[0] if self.meetings else Meeting()

    def agrees_with(self, other: "Placing") -> bool:
        """On all that both know of their first meeting."""
        facts = ((one.round, one.table, *one.players) for one in (self.first, other.first))
        return all(a == b for a, b in zip(*facts, strict=False) if a and b)


class Act(StrEnum):
    RECOMPUTED = "recomputed"  # the hands count, not the scorer's sums
    AMEND = "amend"  # `row` counts as `values`; with no row, a hand that was left out
    PENALTY = "penalty"  # `values` are added; with a `row`, they were hidden in that line
    VOID = "void"  # `row` does not count
    OVERRULE = "overrule"  # `values` are the result; with none, the scorer's totals
    SHORTENED = "shortened"  # the round is closed with the hands played
    TOTALS = "totals"  # `values` were entered without the hands, and stay unaudited


@dataclass(frozen=True)
class Ruling:
    act: Act
    reason: str = ""  # the judge's words; when empty, the preset reason of the act
    row: int | None = None
    values: Values = ()
    who: str = ""
    when: str = ""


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
    baunies: dict[int, bool] = field(default_factory=dict)  # for each row with a 15: a baunie, or a penalty
    yielded: tuple[int, ...] = ()  # sets, counted from 0, for which another sheet was chosen
    set_aside: bool = False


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
    SLIP = "slip"  # the scorer slipped: what does the judge rule?
    WHOSE = "whose"  # which round, table and players?
    TIE = "tie"  # who kept the score, and who drew the lowest card?
    FIFTEEN = "fifteen"  # a baunie or a penalty?
    SECOND = "second"  # two sheets for one table, or a set on which two sheets disagree: which counts?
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
