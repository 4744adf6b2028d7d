"""Whose sheet, whose column: by the organiser's word, or else by what the sheet says."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.refusal import Refusal
from pipeline.tournament.collected import Collected
from pipeline.tournament.columns import roster_of
from pipeline.tournament.field import Field
from pipeline.tournament.placing_case import Decision, PlacingCase, width
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Meeting, Placing, State


def place_all(verdicts: Sequence[Verdict], field: Field) -> list[Decision]:
    """In the order in which the sheets came. One may settle an earlier one's doubt, but moves none that is placed."""
    roster, collected = roster_of(field), Collected(field)
    decisions: list[Decision] = []
    waiting: dict[int, int] = {}  # sheets whose players are in doubt, each with the round that it came in

    def decide(verdict: Verdict, due_round: int) -> Decision:
        given, shape = verdict.placing, (max(len(verdict.results), 1), width(verdict, field))
        if given.confirmed and (len(given.meetings), len(given.first.players)) == shape and not fault(given, field):
            return Decision(given)
        return PlacingCase(verdict, field, roster, collected, due_round).decide()

    for at, verdict in enumerate(verdicts):
        decisions.append(decide(verdict, collected.round))
        if decisions[at].why == "players" and decisions[at].waits_for:
            waiting[at] = collected.round
        news = [at]
        while news:
            new = news.pop()
            meeting = decisions[new].likely if decisions[new].why else decisions[new].placing.first
            if not (meeting and holds_seats(verdicts[new], decisions[new])):
                continue
            if decisions[new].why:
                collected.add_likely(meeting, verdicts[new])
            else:
                collected.add(decisions[new].placing.meetings, verdicts[new])
            for earlier in [index for index in waiting if not decisions[index].waits_for.isdisjoint(meeting.players)]:
                again = decide(verdicts[earlier], waiting[earlier])
                if not again.why and all(map(collected.is_free, again.placing.meetings)):
                    decisions[earlier] = again
                    del waiting[earlier]
                    news.append(earlier)
    return decisions


def holds_seats(verdict: Verdict, decision: Decision) -> bool:
    is_disowned = verdict.misplaced and not decision.placing.confirmed
    return bool(verdict.results) and verdict.state is not State.SET_ASIDE and not is_disowned


def confirmed(placing: Placing, field: Field) -> Placing:
    if refusal := fault(placing, field):
        raise refusal
    if placing.scorer is not None and placing.scorer == placing.lowest:
        raise Refusal("tournament.scorer-and-lowest")
    meetings = tuple(
        Meeting(one.round, one.table or table_of(one, field), tuple(one.players)) for one in placing.meetings
    )
    return replace(placing, meetings=meetings, confirmed=True)


def table_of(meeting: Meeting, field: Field) -> int:
    """At which the seating has just these entrants; 0 if at none."""
    tables = field.seating.get(meeting.round or 0, {})
    return next((table for table, seated in tables.items() if set(seated) == set(meeting.players)), 0)


def fault(placing: Placing, field: Field) -> Refusal | None:
    """What is impossible, whatever the seating says."""
    for meeting in placing.meetings:
        if meeting.round not in field.rounds:
            return Refusal("tournament.no-such-round", rounds=len(field.rounds))
        players = set(meeting.players)
        columns = len(meeting.players) if len(meeting.players) in field.rules.seats else field.rules.table_size
        if not len(players) == len(meeting.players) == columns or not players <= field.entries.keys():
            return Refusal("tournament.pick-players", columns=columns)
    seats = [(meeting.round, player) for meeting in placing.meetings for player in meeting.players]
    return Refusal("tournament.twice-in-a-round") if len(set(seats)) < len(seats) else None
