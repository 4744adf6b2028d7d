"""Sheets that claim the same result. The one that came first keeps it, so a later one can only raise a question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pipeline.game import Rules
from pipeline.sheet import Finding
from pipeline.tournament.tallied import TalliedSheet
from pipeline.verdict.record import Ask, Meeting, Question, State
from pipeline.verdict.result import Result

Seat = tuple[int, str, int]


@dataclass(frozen=True, eq=False)
class Claim:
    """One of a sheet's results."""

    sheet: TalliedSheet
    index: int

    @property
    def meeting(self) -> Meeting:
        return self.sheet.placing.meetings[self.index]

    @property
    def result(self) -> Result:
        return self.sheet.verdict.results[self.index]

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.meeting.seats() if self.sheet.placed or seat[1] == "table"]

    @property
    def precedence(self) -> tuple[object, ...]:
        """A sheet of unknown players, or a photo that is to be taken again, keeps nothing from a better one."""
        return not self.sheet.placed, self.sheet.verdict.retake is not None, self.sheet.turn


def counting_claims(claims: Sequence[Claim], rules: Rules) -> list[Claim]:
    """At most one for each table and each player of a round. The others' sheets are asked about."""
    holders: dict[Seat, Claim] = {}
    for claim in sorted(claims, key=lambda claim: claim.precedence):
        seats = claim.seats
        holder = next((holders[seat] for seat in seats if seat in holders), None)
        if holder is None or takes_over(claim, holder, rules):
            holders.update(dict.fromkeys(seats, claim))
    return [claim for claim in dict.fromkeys(holders.values()) if claim.sheet.settled]


def takes_over(later: Claim, holder: Claim, rules: Rules) -> bool:
    """Only where each side may keep a sheet of its own, and never so that a counted result changes."""
    both_settled = later.sheet.settled and holder.sheet.settled
    agreeing = both_settled and agree(later, holder)
    question = Question(
        Ask.SECOND,
        finding=Finding("tournament.second-sheet"),
        other=holder.sheet.id,
        changes_result=not agreeing,
        result=later.index,
    )
    if rules.several_results and set(later.seats) == set(holder.seats):
        if agreeing:
            return unmarked_prizes(later) < unmarked_prizes(holder) and not holder.result.rulings
        if both_settled:
            finding = Finding("rulings.sets-disagree", context={"round": later.meeting.round})
            later.sheet.ask(
                replace(question, finding=finding, row=later.result.first_row), State.DISCREPANCY, first=True
            )
            return False
        if later.sheet.placing.meetings != holder.sheet.placing.meetings:  # they are compared once both are settled
            return later.sheet.settled
    if all(asked.other != holder.sheet.id for asked in later.sheet.questions):
        later.sheet.ask(question, State.REVIEW, first=True)
    return False


def unmarked_prizes(claim: Claim) -> int:
    return sum(hand.earned is None for hand in claim.result.prize_hands)


def agree(one: Claim, other: Claim) -> bool:
    """On every player's scores, and hand by hand where both have their hands."""
    with_hands = bool(one.result.hands and other.result.hands)

    def by_player(claim: Claim) -> dict[int | None, tuple[float, ...]]:
        lines = (*claim.result.scores.values(), *(claim.result.hands if with_hands else ()))
        return dict(zip(claim.meeting.players, zip(*lines, strict=True), strict=False))

    return by_player(one) == by_player(other)
