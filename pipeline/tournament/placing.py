"""Whose sheet, whose column: by the organiser's word, or else by what the sheet says."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from pipeline.refusal import Refusal
from pipeline.tournament.collected import Collected
from pipeline.tournament.columns import roster_of
from pipeline.tournament.evidence import Evidence
from pipeline.tournament.field import Field
from pipeline.tournament.placing_case import Decision, PlacingCase
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Meeting, Placing


class Arrivals(NamedTuple):
    """What was decided of each sheet when it came. That depends only on the field, itself and the sheets before it."""

    field: Field
    sheets: Sequence[Evidence]
    decisions: Sequence[Decision]

    def still_holding(self, sheets: Sequence[Evidence], field: Field) -> list[Decision]:
        """Those before the first sheet that differs."""
        unchanged = takewhile(bool, map(eq, self.sheets, sheets)) if field == self.field else ()
        return [decision for decision, _ in zip(self.decisions, unchanged, strict=False)]


latest: Arrivals | None = None  # every change places all sheets again, and most changes leave the evidence as it is


def place_all(verdicts: Sequence[Verdict], field: Field) -> list[Decision]:
    """In the order in which the sheets came. One may settle an earlier one's doubt, but moves none that is placed."""
    global latest
    sheets = list(map(Evidence.of, verdicts))
    on_arrival = latest.still_holding(sheets, field) if latest else []
    roster, collected = roster_of(field), Collected(field)
    decisions: list[Decision] = []
    waiting: dict[int, int] = {}  # sheets whose players are in doubt, each with the round that it came in

    def decide(sheet: Evidence, due_round: int) -> Decision:
        given, shape = sheet.placing, sheet.shape(field)
        if given.confirmed and (len(given.meetings), len(given.first.players)) == shape and not fault(given, field):
            return Decision(given)
        return PlacingCase(sheet, field, roster, collected, due_round).decide()

    for at, sheet in enumerate(sheets):
        if at == len(on_arrival):
            on_arrival.append(decide(sheet, collected.round))
        decisions.append(on_arrival[at])
        if decisions[at].why == "players" and decisions[at].waits_for:
            waiting[at] = collected.round
        news = [at]
        while news:
            new = news.pop()
            meeting = decisions[new].likely if decisions[new].why else decisions[new].placing.first
            if not (meeting and holds_seats(sheets[new], decisions[new])):
                continue
            if decisions[new].why:
                collected.add_likely(meeting, sheets[new])
            else:
                collected.add(decisions[new].placing.meetings, sheets[new])
            for earlier in [index for index in waiting if not decisions[index].waits_for.isdisjoint(meeting.players)]:
                again = decide(sheets[earlier], waiting[earlier])
                if not again.why and all(map(collected.is_free, again.placing.meetings)):
                    decisions[earlier] = again
                    del waiting[earlier]
                    news.append(earlier)
    latest = Arrivals(field, sheets, on_arrival)
    return decisions


def holds_seats(sheet: Evidence, decision: Decision) -> bool:
    is_disowned = sheet.misplaced and not decision.placing.confirmed
    return bool(sheet.totals) and not sheet.set_aside and not is_disowned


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
