"""A seating for the rounds that are left, for whoever plays in each."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.tournament.draw import drawn
from pipeline.tournament.field import Field
from pipeline.tournament.model import Entry, Method, Seating
from pipeline.tournament.seating import fewest_repeats, rotation, round_robin, walking_in_turn, walking_pairs
from pipeline.wording import say


def present(field: Field, round: int) -> list[int]:
    return [entry.number for entry in field.ranked if entry.plays(round)]


def stand_in(field: Field, number: int, nth: int) -> Entry:
    return Entry(say("tournament.stand-in", field.tournament.language, number=nth), number=number, stand_in=True)


def with_stand_ins(field: Field, next_number: int) -> Field:
    """With as many stand-ins as it takes to fill the tables of any round."""
    size = 1 if field.by_sets else field.rules.columns
    needed = max(-len(present(field, round)) % size for round in field.rounds)
    more = range(len(field.stand_ins) + 1, needed + 1)
    added = {number: stand_in(field, number, nth) for number, nth in enumerate(more, next_number)}
    return replace(field, entries=field.entries | added)


def planned(field: Field, method: Method, from_round: int = 1, seed: int | None = None) -> Seating:
    """The field must have its stand-ins."""
    rounds = field.rounds[from_round - 1 :]
    played = {round: tables for round, tables in field.seating.items() if round < from_round}
    plans: dict[tuple[int, ...], Seating] = {}
    seating: Seating = {}
    for round in rounds:
        numbers = tuple(present(field, round))
        if numbers not in plans:
            plans[numbers] = plan_for(field, numbers, method, played if seed is None else {}, from_round)
        seating[round] = plans[numbers].get(round, {})
    if not all(seating.values()):
        return seating
    if method is Method.FEWEST_REPEATS and not field.sides and not (played and seed is not None):
        seating = fewest_repeats(seating, played, field.stand_ins)
    if seed is not None:
        always = [entry for entry in field.ranked if all(map(entry.plays, rounds))]
        for side in field.sides.values() or [[entry.number for entry in always]]:
            members = set(side)
            seating = drawn(seating, [entry for entry in always if entry.number in members], seed)
        if method is Method.FEWEST_REPEATS and not field.sides and played:
            seating = fewest_repeats(seating, played, field.stand_ins)
    return seating


def plan_for(field: Field, numbers: Sequence[int], method: Method, played: Seating, from_round: int) -> Seating:
    size = field.rules.columns
    before = [player for players in played.get(from_round - 1, {}).values() for player in players]
    if before and set(before) - set(field.stand_ins) == set(numbers):
        return rotation(before, [], field.rounds[from_round - 2 :], size)  # the same people move on as they would have
    if not field.by_sets:
        return rotation(numbers, field.stand_ins[: -len(numbers) % size], field.rounds, size)
    if field.sides:
        sitting, walking = sorted(
            ([pair for pair in side if pair in numbers] for side in field.sides.values()), key=len
        )
        return walking_pairs(sitting, walking, field.rounds)
    if method is Method.FEWEST_REPEATS:
        return round_robin(numbers, field.rounds)
    return walking_in_turn(numbers, field.rounds)
