"""Whose sheet, whose column. What the sheet and its sender say is taken only when it can mean one thing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from pipeline.refusal import Refusal
from pipeline.tournament.field import Field
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Meeting, Placing

Column = set[int] | None
"""Whom a column's head can mean; None where nothing stands there."""

NOBODY = 0  # an unknown start number, or one that the sheet and its sender disagree on


def place(verdict: Verdict, field: Field) -> tuple[Placing, str]:
    """As much as is certain, and why the organiser must be asked: the `tournament.whose-` message, or ""."""
    given, head = verdict.placing, verdict.head
    count = max(len(verdict.shares), 1)
    if given.confirmed and len(given.meetings) == count and not fault(given, field):
        return given, ""
    said = given.first
    round, table = said.round or head.round, said.table or head.table
    columns = heads(verdict, said, field)
    players = tuple((min(column) or None) if column and len(column) == 1 else None for column in columns)
    known = [Meeting(round, table, players)]
    known += [Meeting(round and round + later, table, (None,) * len(players)) for later in range(1, count)]

    def ask(why: str) -> tuple[Placing, str]:
        return replace(given, meetings=tuple(known), confirmed=False), why

    if head.event and head.event != field.tournament.key:
        return ask("other-tournament")
    if head.round not in (None, round) or head.table not in (None, table):
        return ask("says-otherwise")
    if round is not None and round not in field.rounds:
        return ask("no-such-table")
    if not field.seating.get(round or 1):
        placing = replace(given, meetings=(Meeting(round, table or 0, players),))
        if count > 1 or None in players:
            return ask("players")
        if round is None and len(field.rounds) == 1:
            placing = replace(given, meetings=(Meeting(1, table or 0, players),))
        return ask("round") if fault(placing, field) else (placing, "")
    if round and table and table not in field.seating[round]:
        return ask("no-such-table")

    # It does not matter which stand-in is which.
    ways = {
        (
            way[0].round,
            way[0].table,
            way[1:],
            *(None if field.entries[one or 0].stand_in else one for one in way[0].players),
        ): way
        for way in readings(verdict, field, round, table, columns)
    }
    fitting = set(ways.values())
    if len(fitting) == 1:
        return replace(given, meetings=fitting.pop()), ""
    if fitting and len({meetings[0] for meetings in fitting}) == 1:
        known[0] = fitting.pop()[0]
        return ask("evening")
    if fitting:
        return ask("round" if None not in players else "players")
    return ask("players" if None in players else "evening" if count > 1 else "not-seated")


def heads(verdict: Verdict, said: Meeting, field: Field) -> list[Column]:
    columns: list[Column] = []
    for at in range(field.rules.columns):
        given, written = (
            numbers[at] if at < len(numbers) else None for numbers in (said.players, verdict.head.start_numbers)
        )
        name = verdict.names[at] if at < len(verdict.names) else ""
        named = field.named(name) if name.strip() else None
        if number := given or written:
            agreed = number in field.entries and written in (None, number) and (not named or number in named)
            columns.append({number} if agreed else {NOBODY})
        else:
            columns.append(named)
    return columns


def readings(
    verdict: Verdict, field: Field, round: int | None, table: int | None, columns: list[Column]
) -> Iterator[tuple[Meeting, ...]]:
    """Every way in which the sheet fits the seating."""
    count = len(verdict.shares)
    named = next((column for column in columns if column), set())
    for start in [round] if round else field.seating:
        tables = {table} if table else {field.table_of.get((start, player)) for player in named}
        for at in tables:
            if at is None or not (seated := field.seating[start].get(at)):
                continue
            if any(column and column.isdisjoint(seated) for column in columns):
                continue
            fits = [narrowed(verdict, field, column, columns, seated, bool(table)) for column in range(len(columns))]
            for order in product(*(fit.intersection(seated) for fit in fits)):
                if len(set(order)) < len(order):
                    continue
                if count <= 1:
                    yield (Meeting(start, at, order),)
                else:
                    yield from evenings(verdict, field, Meeting(start, at, order), columns, table_known=bool(table))


def evenings(
    verdict: Verdict, field: Field, first: Meeting, columns: list[Column], *, table_known: bool
) -> Iterator[tuple[Meeting, ...]]:
    """Several sets are the evening of a pair whose name they bear; with two names and a table, the table's."""
    start, table, count = first.round or 0, first.table or 0, len(verdict.shares)
    pairs = [pair or 0 for pair in first.players]
    named = [
        pair
        for pair, column, name in zip(pairs, columns, verdict.names or [""] * len(pairs), strict=True)
        if column or (name.strip() and field.partly_named(name, [pair]))
    ]
    of_table = table_known and len(named) != 1
    for owner in field.seating[start][table][:1] if of_table else named:
        meetings = evening(field, owner, pairs.index(owner), start, count)
        if len(meetings) == count and not (of_table and any(one.table != table for one in meetings)):
            yield meetings


def narrowed(
    verdict: Verdict, field: Field, at: int, columns: list[Column], seated: tuple[int, ...], table_known: bool
) -> set[int]:
    """Whom of those at this table a column can mean."""
    column = columns[at]
    if column:
        return column
    others_known = sum(map(bool, columns)) == len(columns) - 1
    stand_ins = {player for player in seated if field.entries[player].stand_in}
    if column is None:
        # An unread number is not taken from the seating: one misreading beside it would swap two players unnoticed.
        return set(seated) if others_known and verdict.names else stand_ins
    short = field.partly_named(verdict.names[at], seated)
    if short and (table_known or others_known):
        return short
    if others_known and len(verdict.shares) > 1:
        return set(seated)  # such as "opponents", over a pair's whole evening
    return stand_ins


def evening(field: Field, owner: int, column: int, start: int, count: int) -> tuple[Meeting, ...]:
    """A pair's sets from `start` on, with that pair always in the same column."""
    meetings = []
    for round in field.rounds[start - 1 :]:
        if table := field.table_of.get((round, owner)):
            seated = field.seating[round][table]
            meetings.append(Meeting(round, table, seated if seated.index(owner) == column else seated[::-1]))
    return tuple(meetings[:count])


def confirmed(placing: Placing, field: Field) -> Placing:
    if refusal := fault(placing, field):
        raise refusal
    if placing.scorer is not None and placing.scorer == placing.lowest:
        raise Refusal("tournament.scorer-and-lowest")
    meetings = tuple(Meeting(one.round, one.table or 0, tuple(one.players)) for one in placing.meetings)
    return replace(placing, meetings=meetings, confirmed=True)


def fault(placing: Placing, field: Field) -> Refusal | None:
    """What is impossible, whatever the seating says."""
    for meeting in placing.meetings:
        if meeting.round not in field.rounds:
            return Refusal("tournament.no-such-round", rounds=len(field.rounds))
        players = set(meeting.players)
        if not len(players) == len(meeting.players) == field.rules.columns or not players <= field.entries.keys():
            return Refusal("tournament.pick-players", columns=field.rules.columns)
    seats = [(meeting.round, player) for meeting in placing.meetings for player in meeting.players]
    return Refusal("tournament.twice-in-a-round") if len(set(seats)) < len(seats) else None
