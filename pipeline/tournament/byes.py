"""Fits a seating to a changed roster in a game where those without opponents have a bye."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from pipeline.tournament.field import Field, RoundsBegun
from pipeline.tournament.model import Method, Seating, Tables
from pipeline.tournament.seating import meetings, walking_pairs


def refitted_with_byes(
    field: Field, newcomers: Mapping[int, Sequence[int]], progress: RoundsBegun, method: Method
) -> Seating:
    """A newcomer meets whoever had a bye. If nobody had, byes go round from the first round that is not printed."""
    for round in newcomers:
        field = with_tables(field, round, paired_up(field, round, newcomers[round], progress))
    resting = {
        round: late
        for round in newcomers
        if round not in progress.begun and (late := set(newcomers[round]).intersection(field.without_table(round)))
    }
    rounds = [round for round in resting if round not in progress.printed] or list(resting)
    if len(rounds) > 1 and method is Method.ROTATION and field.rules.movement == "walking":
        rounds = [round for round in field.seating if round >= rounds[0] and round not in progress.begun]
        field = replace(field, seating=field.seating | walking_on(field, rounds, resting[rounds[0]]))
        for round in rounds:
            field = with_tables(field, round, paired_up(field, round, field.without_table(round), progress))
        return field.seating
    for round in rounds:
        for number in sorted(resting[round]):
            field = with_tables(field, round, in_turn(field, round, number))
    return field.seating


def with_tables(field: Field, round: int, tables: Tables) -> Field:
    return field if tables == field.seating[round] else replace(field, seating=field.seating | {round: tables})


def paired_up(field: Field, round: int, newcomers: Sequence[int], progress: RoundsBegun) -> Tables:
    """A table that somebody leaves is cleared, and those who then have no table get one together if they can."""
    old = field.seating[round]
    tables = {table: players for table, players in old.items() if all(field.keeps_seat(one, round) for one in players)}
    if not newcomers and (tables == old or round in progress.begun):
        return tables
    seated = {one for players in tables.values() for one in players}
    waiting = sorted(set(field.present(round)) - seated, key=lambda one: (one not in newcomers, one))
    seats = Counter(
        (one, seat) for other in field.seating.values() for two in other.values() for seat, one in enumerate(two)
    )
    met, size = meetings(field.seating | {round: {}}), field.rules.table_size
    while waiting:
        first = waiting.pop(0)
        opponents = [one for one in waiting if not field.same_side(first, one)]
        opponents = sorted(opponents, key=lambda one: met[min(first, one), max(first, one)])[: size - 1]
        if len(opponents) == size - 1:
            waiting = [one for one in waiting if one not in opponents]
            # Who usually sits comes first, and keeps his table.
            players = sorted([first, *opponents], key=lambda one: seats[one, 1] - seats[one, 0])
            own = (field.table_of.get((other, players[0])) for other in (round, round - 1, round + 1))
            taken = {*tables, *(table for at, table in progress.tables_with_sheets if at == round)}
            wishes = [*(own if seats[players[0], 0] else ()), *(field.table_of.get((round, one)) for one in players)]
            table = next(filter(lambda table: table and table not in taken, wishes), None)
            tables[table or next(table for table in count(1) if table not in taken)] = tuple(players)
    return dict(sorted(tables.items()))


def walking_on(field: Field, rounds: Sequence[int], newcomers: set[int]) -> Seating:
    """The walking order goes on with one more stop after the last table: a bye, or a late sitting pair's new table."""
    tables: dict[int, tuple[int, int | None]] = {table: (a, b) for table, (a, b) in field.seating[rounds[0]].items()}
    if not tables:
        return {}
    resting, first_sitting = field.without_table(rounds[0]), tables[min(tables)][0]
    for pair in [pair for pair in resting if field.same_side(pair, first_sitting)]:
        own = next(filter(None, (field.table_of.get((round, pair)) for round in reversed(rounds))), None)
        if own and own not in tables:  # its bye is a gap among the walking pairs
            tables[own] = (pair, None)
            resting.remove(pair)
    numbers = sorted(tables)
    sitting, walking = [tables[table][0] for table in numbers], [tables[table][1] for table in numbers]
    for pair in sorted(resting, key=lambda pair: pair in newcomers):
        if field.same_side(pair, first_sitting):
            numbers.append(max(numbers) + 1)
            sitting.append(pair)
            walking = [None, *walking[1:], walking[0]]
        else:
            walking = [pair, *walking[1:], walking[0]] if pair in newcomers else [*walking, pair]
    return {
        round: {numbers[table - 1]: players for table, players in seated.items()}
        for round, seated in walking_pairs(sitting, walking, rounds).items()
    }


def in_turn(field: Field, round: int, newcomer: int) -> Tables:
    """He takes the seat of one who has had fewer byes than he, so that the bye goes round."""
    byes = Counter(one for other in field.seating for one in field.without_table(other))
    met, tables = meetings(field.seating), field.seating[round]
    options = [
        (byes[one], sum(met[min(newcomer, other), max(newcomer, other)] for other in players if other != one), -one)
        for players in tables.values()
        for one in players
        if byes[one] < byes[newcomer]
        and field.plays(one, round)
        and (not field.sides or field.same_side(one, newcomer))
    ]
    resting = -min(options)[-1] if options else None
    return {table: tuple(newcomer if one == resting else one for one in players) for table, players in tables.items()}
