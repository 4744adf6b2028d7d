"""A new seating for the rounds that are left, for whoever plays in each."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.game import Rules
from pipeline.tournament.draw import drawn
from pipeline.tournament.field import Field
from pipeline.tournament.model import STAND_IN, Method, Seating
from pipeline.tournament.seating import fewest_repeats, rotation, round_robin, walking_in_turn, walking_pairs


def table_sizes(entrants: int, rules: Rules) -> list[int]:
    """As near the game's usual size as can be, the larger first.

    Where no allowed sizes add up to the entrants, they add up to fewer if the game knows byes, and else to more.
    """
    step = -1 if rules.bye else 1
    for seats in range(entrants, entrants + step * (max(rules.seats) + 1), step) if entrants else ():
        fitting = []
        for tables in range(max(1, seats // max(rules.seats)), seats // min(rules.seats) + 1):
            size, larger = divmod(seats, tables)
            if size in rules.seats and (not larger or size + 1 in rules.seats):
                fitting.append([size + 1] * larger + [size] * (tables - larger))
        if fitting:
            return min(fitting, key=lambda sizes: sum(abs(size - rules.table_size) for size in sizes))
    return [] if rules.bye else [rules.table_size] * -(-entrants // rules.table_size)


def tables_for(entrants: int, rules: Rules) -> int:
    return len(table_sizes(entrants, rules))


def stand_ins_needed(entrants: int, rules: Rules) -> int:
    return max(0, sum(table_sizes(entrants, rules)) - entrants)


def with_enough_stand_ins(field: Field, count: int, next_number: int) -> Field:
    """With at least so many."""
    numbers = range(next_number, next_number + count - len(field.stand_ins))
    return replace(field, entries=field.entries | {number: replace(STAND_IN, number=number) for number in numbers})


def with_stand_ins(field: Field, next_number: int) -> Field:
    """With as many stand-ins as it takes to fill the tables of any round."""
    needed = max(stand_ins_needed(len(field.present(round)), field.rules) for round in field.rounds)
    return with_enough_stand_ins(field, needed, next_number)


def planned(field: Field, method: Method, from_round: int = 1, seed: int | None = None) -> Seating:
    """By rotation or fewest repeats, and drawn by lot if there is a seed. The field must have its stand-ins."""
    rounds = field.rounds[from_round - 1 :]
    played = {round: tables for round, tables in field.seating.items() if round < from_round}
    plans: dict[tuple[int, ...], Seating] = {}
    seating: Seating = {}
    for round in rounds:
        numbers = tuple(field.present(round))
        if numbers not in plans:
            plans[numbers] = plan_for(field, numbers, method, from_round, go_on=seed is None)
        seating[round] = plans[numbers].get(round, {})
    if not all(seating.values()):
        return seating
    # A draw only renames the seats, which keeps a plan's repeats as they are, except those with rounds already played.
    search = method is Method.FEWEST_REPEATS and not field.sides
    draw_first = seed is not None and bool(played)
    if search and not draw_first:
        seating = fewest_repeats(seating, played, field.stand_ins)
    if seed is not None:
        always = [entry for entry in field.ranked if all(map(entry.plays, rounds))]
        for members in map(set, field.sides.values() or [[entry.number for entry in always]]):
            seating = drawn(seating, [entry for entry in always if entry.number in members], seed)
    return fewest_repeats(seating, played, field.stand_ins) if search and draw_first else seating


def plan_for(field: Field, numbers: Sequence[int], method: Method, from_round: int, *, go_on: bool) -> Seating:
    """With `go_on`, the same people move on from the round before as they would have."""
    rules, sizes = field.rules, table_sizes(len(numbers), field.rules)
    if not sizes:
        return {}
    last_tables = [players for _, players in sorted(field.seating.get(from_round - 1, {}).items())]
    last_seated = [player for players in last_tables for player in players]
    even_tables = {len(players) for players in last_tables} == {sizes[0]} and len(last_tables) == len(sizes)
    if go_on and even_tables and set(last_seated) - set(field.stand_ins) == set(numbers):
        return rotation(last_seated, [], field.rounds[from_round - 2 :], sizes[0])
    stand_ins = field.stand_ins[: stand_ins_needed(len(numbers), rules)]
    if field.sides:
        return walking_pairs(*sitting_and_walking(field, numbers, from_round), field.rounds)
    if rules.movement == "walking" and method is not Method.FEWEST_REPEATS:
        return walking_in_turn([*numbers, *stand_ins], field.rounds)
    if sizes[0] == 2 and (method is Method.FEWEST_REPEATS or rules.bye):
        return round_robin([*numbers, *stand_ins], field.rounds)
    if (byes := len(numbers) - sum(sizes)) <= 0:
        return rotation(numbers, stand_ins, field.rounds, sizes[0])
    seating = {}
    for round in field.rounds:
        resting = {numbers[(-round * byes + nth) % len(numbers)] for nth in range(byes)}
        seating[round] = rotation([one for one in numbers if one not in resting], [], field.rounds, sizes[0])[round]
    return seating


def sitting_and_walking(field: Field, numbers: Sequence[int], from_round: int) -> tuple[list[int], list[int]]:
    """In a club match the smaller side sits, unless the other has sat so far."""
    one, other = sorted(([pair for pair in side if pair in numbers] for side in field.sides.values()), key=len)
    sat = {players[0] for round in range(1, from_round) for players in field.seating.get(round, {}).values()}
    return (other, one) if len(sat.intersection(other)) > len(sat.intersection(one)) else (one, other)
