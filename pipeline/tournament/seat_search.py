"""The ways in which a sheet's columns can be given to entrants, each with its score in nats."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from math import inf
from typing import NamedTuple

from pipeline.tournament.columns import ColumnHead
from pipeline.tournament.field import Field
from pipeline.verdict.record import Meeting

# All chosen.
LEAD = 6.0  # by which the best way must beat the next, to be taken unasked
STRANGER = -4.0  # the score of a column that is not the entrant's who should sit there
HINT, NO_HINT = 0.05, -16.0  # below that, odds down to NO_HINT still count this much, to order a proposal
MOST_CANDIDATES = 4  # for each column, with no seating


class Way(NamedTuple):
    score: float
    meetings: tuple[Meeting, ...]


def score(column: ColumnHead, entrant: int, field: Field) -> float:
    odds = column.odds.get(entrant, NO_HINT)
    if odds < 0 and (column.is_blank or field.entries[entrant].stand_in):
        return 0
    return odds if odds > STRANGER else STRANGER + HINT * max(odds, NO_HINT)


def at_tables(
    columns: Sequence[ColumnHead], field: Field, stated: tuple[int, int] | None, prior: Callable[[int, int], float]
) -> Iterator[Way]:
    """Every order at each table that can come near the best. `prior` scores a round and a table."""
    gains: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0.0] * len(columns))
    if stated:
        gains[stated] = [0.0] * len(columns)
    for at, column in enumerate(columns):
        for entrant, round in product(column.fitting, field.seating):
            if table := field.table_of.get((round, entrant)):
                gains[round, table][at] = max(gains[round, table][at], column.odds[entrant])
    best = -inf
    for bound, (round, table) in sorted(((sum(gains[one]) + prior(*one), one) for one in gains), reverse=True):
        seated = field.seating.get(round, {}).get(table, ())
        if bound < best - 2 * LEAD:
            return
        if len(seated) == len(columns):
            scores = [{entrant: score(column, entrant, field) for entrant in seated} for column in columns]
            base = prior(round, table)
            for order in permutations(seated):
                total = base + sum(map(dict.__getitem__, scores, order))
                best = max(best, total)
                if total >= best - 2 * LEAD:
                    yield Way(total, (Meeting(round, table, order),))


def from_roster(columns: Sequence[ColumnHead], place: Meeting, prior: Callable[[int], float]) -> Iterator[Way]:
    """With no seating, anybody may have played. `prior` scores an entrant; a column of nobody's has None."""
    choices = []
    for column in columns:
        scores = sorted(((column.odds[entrant] + prior(entrant), entrant) for entrant in column.fitting), reverse=True)
        choices.append([*scores[:MOST_CANDIDATES], (STRANGER - 2 * LEAD, 0)])
    for choice in product(*choices):
        entrants = [entrant for _, entrant in choice]
        if all(entrants.count(entrant) == 1 for entrant in entrants if entrant):
            players = tuple(entrant or None for entrant in entrants)
            yield Way(sum(score for score, _ in choice), (Meeting(place.round, place.table, players),))


def evenings(
    field: Field, first: Meeting, count: int, named: list[int], table_known: bool
) -> Iterator[tuple[Meeting, ...]]:
    """Several results are the evening of a pair whose name they bear; with two names and a table, the table's."""
    start, table = first.round or 0, first.table or 0
    of_table = table_known and len(named) != 1
    for owner in field.seating[start][table][:1] if of_table else named:
        meetings = evening(field, owner, first.players.index(owner), start, count)
        if len(meetings) == count and not (of_table and any(one.table != table for one in meetings)):
            yield meetings


def evening(field: Field, owner: int, column: int, start: int, count: int) -> tuple[Meeting, ...]:
    """An entrant's meetings from round `start` on, with that entrant always in the same column."""
    meetings = []
    for round in field.rounds[start - 1 :]:
        if table := field.table_of.get((round, owner)):
            others = [entrant for entrant in field.seating[round][table] if entrant != owner]
            meetings.append(Meeting(round, table, (*others[:column], owner, *others[column:])))
    return tuple(meetings[:count])
