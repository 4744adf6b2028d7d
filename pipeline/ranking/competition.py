"""A season or a league as plain data: what the organiser has chosen, and what it takes from each tournament."""

from dataclasses import dataclass
from enum import StrEnum

from pipeline.ranking.model import Ranking, Results
from pipeline.tournament.model import Tournament


class CompetitionKind(StrEnum):
    SEASON = "season"  # entrants and teams, by the sum of their tournaments
    LEAGUE = "league"  # clubs, by their club matches


@dataclass(frozen=True)
class Member:
    name: str
    club: str = ""
    team: str = ""
    id: str = ""


@dataclass(frozen=True)
class Fixture:
    """A tournament in a competition. It is known by its key, so that it may be renamed."""

    key: str
    path: str  # where its file was last seen, from the competition's folder


@dataclass(frozen=True)
class Walkover:
    winner: str
    loser: str
    reason: str
    instead_of: str = ""  # the key of a match that then does not count


@dataclass(frozen=True)
class Deduction:
    club: str
    points: float
    reason: str


@dataclass(frozen=True)
class Answers:
    """The organiser's answers to "the same person?", which also serve for teams and clubs. See `identity.py`."""

    same: tuple[tuple[str, str], ...] = ()
    different: tuple[tuple[str, str], ...] = ()
    detached: tuple[str, ...] = ()  # single appearances that are somebody else than their name and club say


@dataclass(frozen=True)
class Competition:
    name: str
    form: CompetitionKind
    language: str = "en"  # of what is published
    fixtures: tuple[Fixture, ...] = ()
    members: tuple[Member, ...] = ()  # those who were listed; whoever plays in a tournament is a member too
    answers: Answers = Answers()
    best: int | None = None  # how many of one's tournaments count
    least: int | None = None  # how many one needs for a place
    clubs: bool = False  # whether a season ranks clubs as teams
    match_points: tuple[float, ...] = ()  # for a win, a draw and a loss, where they differ from the rules'
    walkovers: tuple[Walkover, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    version: int = 0  # counts the changes of the settings, so that a stale form is noticed
    key: str = ""  # random; tells its backups from another's

    @property
    def decisions(self) -> list[Walkover | Deduction]:
        return [*self.walkovers, *self.deductions]


@dataclass(frozen=True)
class Summary:
    """All that a competition needs of one tournament. It is stored, so a new field in it needs a default."""

    tournament: Tournament
    final: bool
    rankings: dict[str, Ranking]
    members: dict[int, Member]  # by start number
    match_points: tuple[int, ...]

    @property
    def key(self) -> str:
        return self.tournament.key


def summary_of(results: Results) -> Summary:
    members = {
        line.number: Member(line.own_name, entry.club, entry.team, entry.id)
        for line in results.players
        for entry in [results.entries[line.number]]
    }
    rankings = {key: one for key, one in results.rankings.items() if key in ("match", "players", "teams", "clubs")}
    return Summary(results.tournament, results.final, rankings, members, results.rules.match_points)
