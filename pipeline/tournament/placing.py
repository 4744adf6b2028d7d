"""Whose sheet, whose column: by the organiser's word, or else by what the sheet says."""

from dataclasses import replace

from pipeline.refusal import Refusal
from pipeline.tournament.collected import Collected
from pipeline.tournament.columns import roster_of
from pipeline.tournament.field import Field
from pipeline.tournament.placing_case import Decision, PlacingCase, width
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Meeting, Placing, State


class Placer:
    """Takes a tournament's sheets in the order in which they came. A sheet never moves one that came before it."""

    def __init__(self, field: Field) -> None:
        self.field, self.roster, self.collected = field, roster_of(field), Collected(field)

    def place(self, verdict: Verdict) -> Decision:
        given = verdict.placing
        shape = max(len(verdict.results), 1), width(verdict, self.field)
        if (
            given.confirmed
            and (len(given.meetings), len(given.first.players)) == shape
            and not fault(given, self.field)
        ):
            decision = Decision(given)
        else:
            decision = PlacingCase(verdict, self.field, self.roster, self.collected).decide()
        is_placed = not decision.why and (decision.placing.confirmed or not verdict.misplaced)
        if is_placed and verdict.results and verdict.state is not State.SET_ASIDE:
            self.collected.add(decision.placing.meetings, verdict)
        return decision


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
