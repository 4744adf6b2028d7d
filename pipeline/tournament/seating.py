"""Patterns of who sits where: a rotation by levels, walking pairs, a round robin, and a search for fewest repeats."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from pipeline.tournament.model import Seating

# The tabu search. All are chosen: with them it finds the seatings without repeats of 4, 6 and 9 tables of four.
SEARCH_STEPS = 1500
PLAYERS_TRIED, SWAPS_TRIED = 3, 24  # at each step: so many of those with a repeat, each against so many others
LONGEST_TABU = 4  # steps for which a moved player stays put
LONG_LIST = 200  # players with a repeat; so many are only checked again, not looked for afresh


def rotation(numbers: Sequence[int], stand_ins: Sequence[int], rounds: Iterable[int], size: int) -> Seating:
    """Level I stays, and each further level moves on by one table more. The first `size` start at table 1.

    If there are too few to fill the last level, some tables are one smaller.
    """
    count = -(-(len(numbers) + len(stand_ins)) // size)
    seats = [(table, level) for table in range(count) for level in range(size)]
    # Stand-ins share the last level, so that they don't meet each other.
    spare = sorted(seats, key=lambda seat: seat[::-1])[len(numbers) :]
    start = dict(zip([seat for seat in seats if seat not in spare] + spare, [*numbers, *stand_ins], strict=False))

    def seated(table: int, step: int) -> tuple[int, ...]:
        started_at = (((table - level * step) % count, level) for level in range(size))
        return tuple(start[seat] for seat in started_at if seat in start)

    return {round: {table + 1: seated(table, step) for table in range(count)} for step, round in enumerate(rounds)}


def walking_pairs(sitting: Sequence[int], walking: Sequence[int | None], sets: Iterable[int]) -> Seating:
    """Walking pairs move up one table. Past the last table they have a bye, as has a sitting pair left alone."""
    ring = [*walking, *[None] * (len(sitting) - len(walking))]
    return {
        round: {
            table + 1: (pair, walker)
            for table, pair in enumerate(sitting)
            if (walker := ring[(table - step) % len(ring)]) is not None
        }
        for step, round in enumerate(sets)
    }


def walking_in_turn(numbers: Sequence[int], sets: Sequence[int]) -> Seating:
    """Every second pair walks. In an odd field, once each walker has had a bye, those who sat take over the walking."""
    sitting = list(numbers[:-1:2])
    walking = [number for number in numbers if number not in sitting]
    if len(walking) == len(sitting):
        return walking_pairs(sitting, walking, sets)
    seating: Seating = {}
    for start in range(0, len(sets), len(walking)):
        seating |= walking_pairs(sitting, walking, sets[start : start + len(walking)])
        # The last of the walkers is the first to have a bye.
        sitting, walking = walking[-2::-1], [walking[-1], *sitting[::-1]]
    return seating


def round_robin(numbers: Sequence[int], sets: Iterable[int]) -> Seating:
    """Nobody meets twice, or has a second bye, before he has met everybody."""
    ring = list(numbers[: len(numbers) - 1 + len(numbers) % 2])
    seating: Seating = {}
    for round in sets:
        tables = [(ring[place], ring[-2 - place]) for place in range(len(ring) // 2)]
        if len(numbers) % 2 == 0:
            tables.append((numbers[-1], ring[-1]))
        seating[round] = dict(enumerate(tables, 1))
        ring = ring[-1:] + ring[:-1]
    return seating


def meetings(seating: Seating) -> Counter[tuple[int, int]]:
    return Counter(
        two for tables in seating.values() for table in tables.values() for two in combinations(sorted(table), 2)
    )


def repeats(seating: Seating, stand_ins: Collection[int] = ()) -> int:
    return sum(count - 1 for (a, b), count in meetings(seating).items() if a not in stand_ins and b not in stand_ins)


def fewest_repeats(seating: Seating, played: Seating, stand_ins: Collection[int] = ()) -> Seating:
    """Swaps players within rounds, by a seeded tabu search, until nobody meets twice or the steps run out."""
    met = meetings(played | seating) + Counter(combinations(sorted(stand_ins), 2))
    met.update({(b, a): count for (a, b), count in met.items()})
    tables = {round: [list(table) for table in seating[round].values()] for round in seating}
    seat = {(round, player): table for round in tables for table in tables[round] for player in table}
    players = {round: [player for table in tables[round] for player in table] for round in tables}
    movable = list(seat) if played else [key for key in seat if key[0] != min(seating)]
    generator = random.Random(0)
    tabu: dict[tuple[int, int], int] = {}
    best, cost, lowest = seating, 0, 0

    def has_repeat(round: int, player: int) -> bool:
        return any(met[player, other] > 1 for other in seat[round, player])

    def repeats_added(round: int, player: int, leaving: int) -> int:
        gained = sum(met[player, other] > 0 for other in seat[round, leaving] if other != leaving)
        return gained - sum(met[player, other] > 1 for other in seat[round, player])

    # A large field can start with many repeats that one swap each mends, so it gets a step more for each seat.
    repeating: list[tuple[int, int]] = []
    for step in range(SEARCH_STEPS + len(movable)):
        repeating = [key for key in repeating if has_repeat(*key)] if len(repeating) > LONG_LIST else []
        repeating = repeating or [key for key in movable if has_repeat(*key)]
        if not repeating:
            break
        swaps = [
            (repeats_added(round, a, b) + repeats_added(round, b, a), round, a, b)
            for round, a in generator.sample(repeating, min(PLAYERS_TRIED, len(repeating)))
            for b in generator.sample(players[round], min(SWAPS_TRIED, len(players[round])))
            if seat[round, a] is not seat[round, b] and max(tabu.get((round, one), -1) for one in (a, b)) < step
        ]
        if not swaps:
            continue
        delta, round, a, b = min(swaps, key=lambda swap: swap[0])
        for leaving, coming, table in ((a, b, seat[round, a]), (b, a, seat[round, b])):
            for other in table:
                if other != leaving:
                    met.subtract([(leaving, other), (other, leaving)])
                    met.update([(coming, other), (other, coming)])
            table[table.index(leaving)] = coming
            seat[round, coming] = table
        tabu[round, a] = step + generator.randint(1, LONGEST_TABU)
        cost += delta
        if cost < lowest:
            lowest = cost
            best = {round: dict(enumerate(map(tuple, tables[round]), 1)) for round in tables}
    return best


def renumbered(seating: Seating, numbers: Mapping[int, int], rounds: Collection[int] | None = None) -> Seating:
    """Each key's seats go to its value, in the given rounds or in all."""
    return {
        round: tables
        if rounds is not None and round not in rounds
        else {table: tuple(numbers.get(player, player) for player in players) for table, players in tables.items()}
        for round, tables in seating.items()
    }
