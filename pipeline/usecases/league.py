"""What a league's secretary decides: walkovers and deductions, each with a reason."""

from dataclasses import replace
from pathlib import Path

from pipeline.ranking.competition import Competition, Deduction, Walkover
from pipeline.ranking.season import Season
from pipeline.refusal import Refusal
from pipeline.tournament.names import words_of
from pipeline.usecases.competitions import change, tidied
from pipeline.usecases.open_competition import open_competition

MOST_DEDUCTED = 1000  # match points; chosen, to catch a slip of the hand


def clubs(season: Season) -> list[str]:
    """Those that have a match, and those of the members' list that have none yet."""
    known = {words_of(member.team or member.club): member.team or member.club for member in season.competition.members}
    for club in season.groups.get("match", ()):
        for appearance in club.appearances:
            known.pop(words_of(appearance.member.name), None)
        known[words_of(club.member.name)] = club.member.name
    return sorted(filter(None, known.values()), key=str.casefold)


def club_named(season: Season, name: str) -> str:
    """A typo must not become a club, so only one that the league knows is taken."""
    if not season.is_league:
        raise Refusal("competition.not-a-league")
    name = tidied(name, "competition.needs-club")
    known = next((club for club in clubs(season) if words_of(club) == words_of(name)), None)
    if known is None:
        raise Refusal("competition.no-such-club", name=name, clubs=", ".join(clubs(season)) or "–")
    return known


def give_walkover(path: Path, given: Walkover) -> None:
    def with_walkover(season: Season) -> Competition:
        winner, loser = (club_named(season, name) for name in (given.winner, given.loser))
        walkover = Walkover(winner, loser, tidied(given.reason, "competition.needs-reason"), given.instead_of)
        before = season.competition.walkovers
        if words_of(winner) == words_of(loser):
            raise Refusal("competition.two-clubs")
        if given.instead_of:
            sides = {club.member.name for club in season.groups["match"] if given.instead_of in club.tournaments}
            if sides != {winner, loser}:
                raise Refusal("competition.not-their-match")
        if walkover in before or any(one.instead_of == given.instead_of != "" for one in before):
            raise Refusal("competition.already-recorded")
        return replace(season.competition, walkovers=(*before, walkover))

    change(path, with_walkover)


def deduct(path: Path, given: Deduction) -> None:
    def with_deduction(season: Season) -> Competition:
        if not 0 < given.points < MOST_DEDUCTED:
            raise Refusal("competition.needs-points")
        club = club_named(season, given.club)
        deduction = Deduction(club, given.points, tidied(given.reason, "competition.needs-reason"))
        if deduction in season.competition.deductions:
            raise Refusal("competition.already-recorded")
        return replace(season.competition, deductions=(*season.competition.deductions, deduction))

    change(path, with_deduction)


def withdraw(path: Path, decision: Walkover | Deduction) -> None:
    """Named by what it says and not by its place in the list, so that a second click takes back no other."""

    def without(season: Season) -> Competition:
        before = season.competition
        if decision not in before.decisions:
            raise Refusal("competition.changed-meanwhile")
        return replace(
            before,
            walkovers=tuple(one for one in before.walkovers if one != decision),
            deductions=tuple(one for one in before.deductions if one != decision),
        )

    change(path, without)


def latest_like(path: Path, wanted: Walkover | Deduction) -> Walkover | Deduction:
    """On record with these clubs and points, and with this reason if one is given."""

    def gist(one: Walkover | Deduction) -> object:
        if isinstance(one, Deduction):
            return words_of(one.club), one.points, wanted.reason and one.reason
        return words_of(one.winner), words_of(one.loser), wanted.reason and one.reason

    for decision in reversed(open_competition(path).competition.decisions):
        if gist(decision) == gist(wanted):
            return decision
    raise Refusal("competition.not-recorded")
