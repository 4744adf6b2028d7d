"""A competition's rankings: entrants and teams by the sum of their best tournaments, and a league's table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.ranking.competition import Competition, CompetitionKind, Member, Summary
from pipeline.ranking.identity import LISTED, Appearance, Person, persons
from pipeline.ranking.likeness import look_alikes
from pipeline.ranking.model import Ranking, Standing, Unplaced
from pipeline.ranking.places import Contribution, with_places

USUAL_MATCH_POINTS = (2, 1, 0)
OUTCOMES = ("won", "drawn", "lost")


@dataclass(frozen=True)
class CompetitionRanking:
    ranking: Ranking  # a line's `number` is an index into `by_tournament`, plus 1
    by_tournament: list[dict[int, Standing]]  # one's line in each tournament that he played, by its index

    def results_of(self, line: Standing) -> dict[int, Standing]:
        return self.by_tournament[line.number - 1]


@dataclass(frozen=True)
class Season:
    """A competition with its tournaments' results. A league is a season that also has a table of clubs."""

    competition: Competition
    tournaments: Sequence[Summary]  # the earliest first

    @property
    def is_league(self) -> bool:
        return self.competition.form is CompetitionKind.LEAGUE

    @property
    def keys(self) -> list[str]:
        return [one.key for one in self.tournaments]

    @cached_property
    def replaced(self) -> set[str]:
        """The keys of the matches whose place a walkover takes."""
        return {walkover.instead_of for walkover in self.competition.walkovers}

    @cached_property
    def counted(self) -> dict[int, Summary]:
        """By index. A league counts only finished matches, and none that a walkover replaces."""
        return {
            at: one
            for at, one in enumerate(self.tournaments)
            if not self.is_league or (one.final and "match" in one.rankings and one.key not in self.replaced)
        }

    @property
    def provisional(self) -> bool:
        return not all(one.final for one in self.counted.values())

    @cached_property
    def members(self) -> list[Person]:
        listed = [Appearance(LISTED, at, member) for at, member in enumerate(self.competition.members)]
        entered = [
            Appearance(one.key, number, member)
            for one in reversed(self.tournaments)
            for number, member in one.members.items()
        ]
        return persons(listed + entered, self.competition.answers)

    @cached_property
    def groups(self) -> dict[str, list[Person]]:
        """Teams and clubs, by the key of the tournaments' ranking that they stand in."""
        keys = {"match": "club"} if self.is_league else {"teams": "team"}
        if self.competition.clubs and not self.is_league:
            keys["clubs"] = "club"
        return {
            key: persons(list(self.appearances_in(key, kind)), self.competition.answers) for key, kind in keys.items()
        }

    def appearances_in(self, key: str, kind: str) -> Iterator[Appearance]:
        for one in reversed(self.tournaments):
            for line in one.rankings[key].lines if key in one.rankings else ():
                yield Appearance(one.key, line.members[0], Member(line.name), kind)
        if self.is_league:  # a club may be named in a walkover before it has played
            named = [club for one in self.competition.walkovers for club in (one.winner, one.loser)]
            for at, club in enumerate([*named, *(one.club for one in self.competition.deductions)]):
                yield Appearance(f"decision-{at}", 0, Member(club), kind)

    @cached_property
    def everybody(self) -> list[Person]:
        return [*(group for groups in self.groups.values() for group in groups), *self.members]

    @cached_property
    def questions(self) -> list[tuple[Person, Person]]:
        """Those who may be the same, and count as two until the organiser says so."""
        answers = self.competition.answers
        return [pair for among in (*self.groups.values(), self.members) for pair in look_alikes(among, answers)]

    @cached_property
    def rankings(self) -> dict[str, CompetitionRanking]:
        found = [self.league_table()] if self.is_league else []
        found.append(self.summed("players", self.members))
        found += [self.summed(key, groups) for key, groups in self.groups.items() if not self.is_league]
        return {one.ranking.key: one for one in found if one and one.ranking.lines}

    def results_of(self, key: str, among: Sequence[Person]) -> list[dict[int, Standing]]:
        lines = {
            (one.key, line.number or line.members[0]): (at, line)
            for at, one in self.counted.items()
            for line in (one.rankings[key].lines if key in one.rankings else ())
            if line.played or line.unplaced or key == "match"
        }
        return [
            dict(
                lines[one.tournament, one.number] for one in person.appearances if (one.tournament, one.number) in lines
            )
            for person in among
        ]

    def summed(self, key: str, among: Sequence[Person]) -> CompetitionRanking | None:
        """A tournament in which one was disqualified gives him nothing, and is none of his least number."""
        model = next((one.rankings[key] for one in self.tournaments if key in one.rankings), None)
        if model is None:
            return None
        by_tournament = self.results_of(key, among)
        lines: list[Standing] = []
        contributions = []
        for number, (person, results) in enumerate(zip(among, by_tournament, strict=True), 1):
            if not results:
                continue
            own = [
                Contribution(len(lines), one.scores, 1, (at,))
                for at, one in sorted(results.items())
                if not one.unplaced
            ]
            too_few = Unplaced.TOO_FEW if len(own) < (self.competition.least or 0) else None
            unplaced = too_few if own else Unplaced.DISQUALIFIED
            lines.append(Standing(person.member.name, number, person.member.club, unplaced=unplaced))
            contributions += own
        ranking = replace(model, best=self.competition.best, lines=tuple(lines))
        return CompetitionRanking(with_places(ranking, contributions, self.competition.language), by_tournament)

    @property
    def match_points(self) -> Sequence[float]:
        of_rules = next((one.match_points for one in self.tournaments), ())
        return self.competition.match_points or of_rules or USUAL_MATCH_POINTS

    def league_table(self) -> CompetitionRanking | None:
        """By match points, then by points scored less points conceded, which a walkover leaves as they are."""
        clubs = self.groups["match"]
        by_tournament = self.results_of("match", clubs)
        line_of = {one.member.name: at for at, club in enumerate(clubs) for one in club.appearances}
        nothing = dict.fromkeys(("match_points", "difference", *OUTCOMES), 0.0)

        def match(club: str, outcome: str, lead: float = 0) -> Contribution:
            points = self.match_points[OUTCOMES.index(outcome)]
            return Contribution(line_of[club], nothing | {"match_points": points, "difference": lead, outcome: 1})

        contributions = []
        for one in self.counted.values():
            sides, (score,) = one.rankings["match"].lines, one.rankings["match"].deciding
            for side, other in (sides, sides[::-1]):
                lead = side.scores[score] - other.scores[score]
                contributions.append(match(side.name, "won" if lead > 0 else "lost" if lead else "drawn", lead))
        for walkover in self.competition.walkovers:
            contributions += [match(walkover.winner, "won"), match(walkover.loser, "lost")]
        for deduction in self.competition.deductions:
            contributions.append(
                Contribution(line_of[deduction.club], nothing | {"match_points": -deduction.points}, 0)
            )
        lines = tuple(Standing(club.member.name, number) for number, club in enumerate(clubs, 1))
        table = Ranking("league", "club", ("match_points", "difference"), OUTCOMES, lines=lines)
        return CompetitionRanking(with_places(table, contributions, self.competition.language), by_tournament)
