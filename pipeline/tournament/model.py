"""A tournament as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

HIGHEST_START_NUMBER = 9999  # chosen: what fits the box above a column

Tables = dict[int, tuple[int, ...]]
"""The start numbers at each table of a round. Where pairs walk, the sitting pair comes first."""

Seating = dict[int, Tables]
"""By round."""


@dataclass(frozen=True)
class Tournament:
    key: str  # printed in the QR code, so that another tournament's sheet is noticed
    name: str
    game: str  # "" in the file of loose sheets
    rules: str  # the text of the rules file, so that the tournament does not change when the file does
    settings: dict[str, Any] = field(default_factory=dict)
    rounds: int = 4  # or sets, in the game's own terms
    language: str = "en"  # of what is printed and published
    date: str = ""
    place: str = ""


@dataclass(frozen=True)
class Entry:
    """A player or a pair on the roster. Once there are sheets, its start number never changes."""

    name: str
    club: str = ""
    team: str = ""
    pair: str = ""  # players with the same text here are also ranked as a pair
    number: int = 0  # 0 until entered
    stand_in: bool = False  # fills a table, unranked; stored with no name, since that depends on the language
    first_round: int = 1
    last_round: int | None = None  # set on leaving early
    removed: bool = False  # by the judge: where the rules have a forfeit, every remaining hand is lost
    missed: tuple[int, ...] = ()  # single rounds
    id: str = ""  # a member or licence number, the same in every tournament
    columns: dict[str, str] = field(default_factory=dict, hash=False)  # the roster's other filled cells, by heading
    surname: str = ""  # where the roster shows which part of the name it is
    replaces: int = 0  # of a substitute: the start number of the one whose place in the team he takes
    disqualified: bool = False

    def plays(self, round: int) -> bool:
        left = self.last_round is not None and round > self.last_round
        return self.first_round <= round and not left and round not in self.missed

    def forfeits(self, round: int) -> bool:
        return self.removed and self.last_round is not None and round > self.last_round

    def described(self) -> str:
        others = (f"{heading}: {cell}" for heading, cell in self.columns.items())
        return ", ".join(filter(None, (self.name, self.club, self.team, self.pair, self.id, *others)))


STAND_IN = Entry("", stand_in=True)
ANY_STAND_IN = 0  # in place of a start number, until one is chosen


class Method(StrEnum):
    ROTATION = "rotation"  # the rules' own movement
    FEWEST_REPEATS = "fewest-repeats"
    STANDINGS = "standings"  # the leaders at table 1
    IMPORTED = "imported"
    NONE = "none"  # the club seats itself


@dataclass(frozen=True)
class Plan:
    """How the seating was made."""

    method: Method = Method.NONE
    seed: int | None = None  # of the draw, if there was one
    avoid_repeats: bool = False  # when seating by the standings


@dataclass(frozen=True)
class Printed:
    """A round's seating as it last went to paper, to tell when the paper no longer fits."""

    sheets: Tables = field(default_factory=dict)
    lists: Tables = field(default_factory=dict)
    hands: int | None = None  # for which the score sheets have lines
