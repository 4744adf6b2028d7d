"""Everything that is shown, printed or published of a tournament, as plain data."""

from dataclasses import dataclass

from pipeline.tournament.missing import Missing as Missing
from pipeline.tournament.model import Entry, Tournament
from pipeline.tournament.seating_list import SeatedTable as SeatedTable
from pipeline.tournament.seating_list import SeatingList as SeatingList
from pipeline.verdict.result import Result


@dataclass(frozen=True)
class Standing:
    """A line of any ranking. Those who are level share a place."""

    place: int
    name: str
    number: int = 0  # the start number; 0 for a group
    club: str = ""
    big: float = 0  # Kop: big points. Troefcall: points scored. A league: match points
    small: float = 0  # Kop: small points. Troefcall and a league: points scored less points conceded
    wins: int = 0
    played: int = 0  # counted rounds or sets; tournaments in a season; matches in a league
    members: tuple[int, ...] = ()  # the start numbers of a pair, team or club
    average: float | None = None  # points a set, where unequal numbers of sets make that the ranking

    @property
    def own_name(self) -> str:
        """Without the start number that tells namesakes apart."""
        return self.name.removesuffix(f" ({self.number})")


TableResult = Result


@dataclass(frozen=True)
class Revision:
    number: int
    when: str  # ISO 8601, local time
    digest: str = ""  # of the results, to tell when they have changed


@dataclass(frozen=True)
class Results:
    tournament: Tournament
    by_sets: bool  # Troefcall: pairs and sets, and no big points
    entries: dict[int, Entry]  # by start number, with the stand-ins; namesakes have their number after the name
    players: tuple[Standing, ...]  # players, or Troefcall pairs
    pairs: tuple[Standing, ...] = ()
    teams: tuple[Standing, ...] = ()
    match: tuple[Standing, ...] = ()  # the two clubs of a club match
    baunies: tuple[Standing, ...] = ()  # `big` is the number of baunies
    tables: tuple[TableResult, ...] = ()  # by round and table
    missing: tuple[Missing, ...] = ()
    final: bool = False
    revisions: tuple[Revision, ...] = ()  # of the final results; when publishing, the last is this one
    when: str = ""
