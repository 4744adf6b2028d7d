"""Rankings, and everything that is shown or published of a tournament, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pipeline.game import Rules
from pipeline.tournament.missing import Missing
from pipeline.tournament.model import Entry, Tournament
from pipeline.verdict.result import Result

Scores = Mapping[str, float]
"""By the names that the rules give them, such as "big" and "small"."""


class Unplaced(StrEnum):
    """Why a line stands under the others, with no place. In the order in which they are listed."""

    TOO_FEW = "too-few"  # fewer tournaments than the season asks for
    DISQUALIFIED = "disqualified"


@dataclass(frozen=True)
class Standing:
    """A line of a ranking. Those who are level share a place, and nobody has one before the first result."""

    name: str
    number: int = 0  # the start number; 0 for a group, and in a competition
    club: str = ""
    members: tuple[int, ...] = ()  # of a pair, team or club: start numbers
    unplaced: Unplaced | None = None
    place: int | None = None
    scores: Scores = field(default_factory=dict)  # byes included
    played: int = 0  # counted rounds; in a competition, counted tournaments
    byes: int = 0
    dropped: tuple[int, ...] = ()  # the members, or a season's tournaments from 0, that are not among the best

    @property
    def own_name(self) -> str:
        """Without the start number that tells namesakes apart."""
        return self.name.removesuffix(f" ({self.number})")


@dataclass(frozen=True)
class Ranking:
    key: str  # "players", "match", "pairs", "teams", "clubs", "prize_hands", "category-N" or "league"
    of: str  # who is ranked: "player", "pair", "team" or "club"
    deciding: tuple[str, ...]  # the scores that decide a place, the most important first
    other_scores: tuple[str, ...] = ()
    best: int | None = None  # how many members of a team, or tournaments of a season, count
    category: str = ""  # its name, in the roster's words
    lines: tuple[Standing, ...] = ()
    prize_name: str = ""  # of the hands that it counts, if it counts any

    @property
    def scores(self) -> tuple[str, ...]:
        return self.deciding + self.other_scores


@dataclass(frozen=True)
class Prizes:
    """The organiser's choice of what is ranked besides the entrants."""

    team_best: int | None = None  # the members who count for a team; None is the size of the smallest team
    clubs: bool = False  # whether clubs rank as teams
    columns: tuple[str, ...] = ()  # the roster's columns that make rankings of their own


@dataclass(frozen=True)
class Revision:
    """One publication of final results."""

    number: int
    when: str  # ISO 8601, local time
    digest: str = ""  # of the results, to tell when they have changed


@dataclass(frozen=True)
class Results:
    tournament: Tournament
    rules: Rules
    entries: dict[int, Entry]  # by start number, with the stand-ins; namesakes have their number after the name
    rankings: dict[str, Ranking]  # by key, in the order in which they are shown. "players" is always there
    tables: tuple[Result, ...] = ()  # by round and table
    byes: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # by start number, the rounds that earned one
    missing: tuple[Missing, ...] = ()
    final: bool = False
    revisions: tuple[Revision, ...] = ()  # when publishing final results, the last is this one
    when: str = ""

    @property
    def players(self) -> tuple[Standing, ...]:
        return self.rankings["players"].lines
