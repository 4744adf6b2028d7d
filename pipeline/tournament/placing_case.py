"""Weighs what one sheet and its sender say. It is taken only when one way to read it wins clearly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import Literal

from pipeline.lettering import NumberChances, Writing
from pipeline.tournament import seat_search
from pipeline.tournament.collected import Collected
from pipeline.tournament.columns import (
    BLANK,
    ColumnHead,
    RosterNames,
    numbers_the_columns,
    typed_column,
    written_column,
)
from pipeline.tournament.evidence import Evidence
from pipeline.tournament.field import Field
from pipeline.tournament.seat_search import LEAD, Way
from pipeline.verdict.record import Meeting, Placing

# All chosen, in nats. Each of the first three settles a tie, and none outweighs a name that is clearly written.
OTHER_NUMBER = -10.0  # a round or a table that is not the one given
TAKEN = -10.0  # a table that has another sheet
BEING_COLLECTED = LEAD + 1
DISAGREES = log(0.03)  # the chance below which a written number is not the seating's
TIED = 0.05  # ways this close are not told apart, even for a proposal

Why = Literal[
    "",
    "other-tournament",
    "says-otherwise",
    "no-such-table",
    "altered",
    "name-and-number",
    "players",
    "not-seated",
    "round",
    "evening",
]
"""The organiser is asked with the message `tournament.whose-<why>`."""


@dataclass(frozen=True)
class Decision:
    placing: Placing  # as much as is certain
    why: Why = ""
    proposed: tuple[Meeting, ...] = ()  # the likeliest answer; an entrant is None where nothing speaks for any
    doubtful: tuple[int, ...] = ()  # columns, counted by entrant
    waits_for: frozenset[int] = frozenset()  # other entrants whom it may mean: their own sheets may settle it
    likely: Meeting | None = None  # those of the best way whom their own column fits better than anybody


class PlacingCase:
    """One sheet that is being placed."""

    def __init__(
        self, sheet: Evidence, field: Field, roster: RosterNames, collected: Collected, due_round: int
    ) -> None:
        self.due_round = due_round  # that was being collected when the sheet came
        self.field, self.roster, self.collected, self.sheet = field, roster, collected, sheet
        self.head, self.said = sheet.head, sheet.placing.first
        self.round, self.table = self.said.round or self.head.round, self.said.table or self.head.table
        self.count, entrants = sheet.shape(field)
        self.totals = sheet.totals_of()
        self.clashing: list[int] = []
        self.columns = [self.column(at) for at in range(entrants)]
        # Where each side may keep a sheet of its own, a table that has one says nothing of the round.
        self.narrows = bool(self.round) or not self.field.rules.several_results

    def column(self, at: int) -> ColumnHead:
        given, boxed = (
            numbers[at] if at < len(numbers) else None for numbers in (self.said.players, self.head.start_numbers)
        )
        if self.sheet.names:
            named = typed_column(self.sheet.names[at], self.field, self.roster) if at < len(self.sheet.names) else BLANK
        elif numbers_the_columns(self.head.written.columns):
            named = BLANK
        else:
            named = written_column(self.writing(at), self.roster)
        if not (number := given or boxed):
            return named
        # What the sender says may be his reading of a nickname, but not of another entrant's name.
        if boxed not in (None, number) or (named.contradicts(number) and (named.fitting or not given)):
            self.clashing.append(at)
        return ColumnHead.of({number} & self.field.entries.keys())

    def writing(self, at: int) -> Writing:
        return self.head.written.columns[at] if at < len(self.head.written.columns) else Writing()

    def decide(self) -> Decision:
        best = self.ways[0].meetings if self.ways else ()
        doubtful = self.doubtful()
        if not (why := self.wrong_head() or self.wrong_seats(doubtful)):
            return Decision(replace(self.sheet.placing, meetings=best, confirmed=False))
        players = tuple(None if at in self.clashing else column.only for at, column in enumerate(self.columns))
        known = self.whole_evening(best[0] if why == "evening" and best else Meeting(self.round, self.table, players))
        placing = replace(self.sheet.placing, meetings=known, confirmed=False)
        in_due_round = self.whole_evening(replace(known[0], round=known[0].round or self.due_round))
        return Decision(
            placing, why, self.proposal(doubtful) or in_due_round, doubtful, self.others(doubtful), self.likely()
        )

    def likely(self) -> Meeting | None:
        if not (self.is_seated and self.ways):
            return None
        best = self.ways[0].meetings[0]
        if any(way.meetings[0].seats()[0] != best.seats()[0] for way in self.ways):
            return None
        columns = zip(best.players, self.columns, strict=True)
        return replace(best, players=tuple(one if one and column.favours(one) else None for one, column in columns))

    def is_out_of_the_way(self, rival: int, round: int, is_favoured: bool) -> bool:
        """Two look-alikes who swapped tables are missed only if both their columns are misread."""
        elsewhere = self.collected.is_elsewhere(round, rival, self.totals)
        return elsewhere or (is_favoured and self.collected.is_likely_elsewhere(round, rival, self.totals))

    def others(self, doubtful: Sequence[int]) -> frozenset[int]:
        columns = [self.columns[at] for at in doubtful]
        return frozenset().union(
            *(others for column in columns for others in (column.fitting, *column.rivals.values()))
        )

    def whole_evening(self, first: Meeting) -> tuple[Meeting, ...]:
        nobody = (None,) * len(self.columns)
        return first, *(
            Meeting(first.round and first.round + later, self.table, nobody) for later in range(1, self.count)
        )

    @cached_property
    def is_seated(self) -> bool:
        return bool(self.field.seating.get(self.round or self.due_round))

    @cached_property
    def ways(self) -> list[Way]:
        """The best, and all that come within its lead. It does not matter which stand-in is which."""
        found = self.seated_ways() if self.is_seated else self.unseated_ways()
        distinct: dict[object, Way] = {}
        ranked = sorted(found, key=lambda way: (-way.score, way.meetings[0].round))
        for way in (way for way in ranked if way.score > ranked[0].score - LEAD):
            first, *later = way.meetings
            entrants = (0 if one in self.field.stand_ins else one for one in first.players)
            distinct.setdefault((first.round, first.table, *entrants, *later), way)
        return list(distinct.values())

    def seated_ways(self) -> Iterator[Way]:
        stated = (self.round or self.due_round, self.table) if self.table else None
        for score, (first,) in seat_search.at_tables(self.columns, self.field, stated, self.prior):
            named = [
                one for one, column in zip(first.players, self.columns, strict=True) if one and one in column.fitting
            ]
            evenings = (
                [(first,)]
                if self.count == 1
                else list(seat_search.evenings(self.field, first, self.count, named, bool(self.table)))
            )
            yield from (Way(score, meetings) for meetings in evenings)
            if not evenings:
                yield Way(score - LEAD - 1, self.whole_evening(first))

    def unseated_ways(self) -> Iterator[Way]:
        round = self.round or self.due_round

        def prior(entrant: int) -> float:
            return TAKEN * (self.narrows and self.collected.is_elsewhere(round, entrant, self.totals))

        for score, (first,) in seat_search.from_roster(self.columns, Meeting(round, self.table or 0), prior):
            yield Way(score, self.whole_evening(first))

    def prior(self, round: int, table: int) -> float:
        score = likelihood(round, self.round, self.head.written.round) + likelihood(
            table, self.table, self.head.written.table
        )
        if not self.narrows or not (seated := self.field.seating.get(round, {}).get(table)):
            return score
        if self.collected.is_elsewhere(round, seated[0], self.totals):
            score += TAKEN
        is_due = round == self.due_round or self.collected.is_repeat(round, seated[0], self.totals)
        return score + BEING_COLLECTED * (is_due and not self.round)

    def doubtful(self) -> tuple[int, ...]:
        if not self.ways:
            return tuple(at for at, column in enumerate(self.columns) if not column.only)
        best = self.ways[0].meetings[0]
        return tuple(
            at
            for at, entrant in enumerate(best.players)
            if not (entrant and self.vouches(at, entrant, best))
            or any(way.meetings[0].players[at] != entrant for way in self.ways)
        )

    def vouches(self, at: int, entrant: int, meeting: Meeting) -> bool:
        """Whether the column itself says so. The seating does not speak for it: a stranger may have sat there."""
        column = self.columns[at]
        if at in self.clashing or self.writing(at).struck:
            return False
        if entrant in column.fitting:
            rivals = column.rivals.get(entrant, frozenset()).difference(meeting.players)
            is_clear = self.is_seated or column.odds[entrant] > log(len(self.field.entries))
            round, is_favoured = meeting.round or 0, column.favours(entrant)
            return is_clear and all(self.is_out_of_the_way(one, round, is_favoured) for one in rivals)
        is_last = sum(bool(other.fitting) for other in self.columns) == len(self.columns) - 1
        is_typed = bool(self.sheet.names)
        is_opponents = self.count > 1 and (column.is_blank or is_typed)  # over a pair's whole evening
        left_over = is_last and (is_opponents or (is_typed and column.is_blank))
        return not column.fitting and (left_over or self.field.entries[entrant].stand_in)

    def wrong_head(self) -> Why:
        head, field = self.head, self.field
        if head.event and head.event != field.tournament.key:
            return "other-tournament"
        for given, read, written in (
            (self.round, head.round, head.written.round),
            (self.table, head.table, head.written.table),
        ):
            if given and likelihood(given, read, written) < DISAGREES:
                return "says-otherwise"
        if self.round and self.round not in field.rounds:
            return "no-such-table"
        if self.round and self.table and self.table not in field.seating.get(self.round, [self.table]):
            return "no-such-table"
        if head.altered or any(writing.struck for writing in head.written.columns):
            return "altered"
        return "name-and-number" if self.clashing else ""

    def wrong_seats(self, doubtful: Sequence[int]) -> Why:
        if doubtful or not self.ways:
            return "not-seated" if self.is_seated and all(column.only for column in self.columns) else "players"
        best = self.ways[0].meetings
        round, table = best[0].round or 0, best[0].table or 0
        if any(way.meetings[0] != best[0] for way in self.ways):
            return "round"
        if likelihood(round, self.round, self.head.written.round) < DISAGREES:
            return "not-seated" if self.is_seated else "round"
        if self.is_seated and likelihood(table, self.table, self.head.written.table) < DISAGREES:
            return "not-seated"
        if len(self.ways) > 1 or None in best[-1].players:
            return "evening"
        if not (self.is_seated or self.round or len(self.field.rounds) == 1):
            has_played = any(one in self.collected.totals[round] for one in best[0].players)
            if has_played or not self.narrows or self.collected.is_repeat(round - 1, best[0].players[0], self.totals):
                return "round"
        return ""

    def proposal(self, doubtful: Sequence[int]) -> tuple[Meeting, ...]:
        """Never the seating's order for want of a better one. Somebody else's name, clearly written, is kept."""
        if not self.ways:
            return ()
        best, *later = self.ways[0].meetings
        fitting = sum(one in column.fitting for one, column in zip(best.players, self.columns, strict=True))
        if 2 * fitting < len(self.columns) and best.table != self.table:
            return ()
        tied = [way.meetings for way in self.ways if way.score > self.ways[0].score - TIED]
        players = [
            one if all(other[0].players[at] == one for other in tied) else None for at, one in enumerate(best.players)
        ]
        for at in doubtful:
            if (written := self.columns[at].only) and written not in players:
                players[at] = written
        first = Meeting(
            best.round, best.table if all(other[0].table == best.table for other in tied) else None, tuple(players)
        )
        return (
            (first, *later)
            if first == best and all(other[1:] == tuple(later) for other in tied)
            else self.whole_evening(first)
        )


def likelihood(number: int, given: int | None, written: NumberChances) -> float:
    """Of a round or a table, by what is given for certain, or else by what seems to be written."""
    if given:
        return OTHER_NUMBER * (number != given)
    return max(dict(written).get(number, OTHER_NUMBER), OTHER_NUMBER) if written else 0
