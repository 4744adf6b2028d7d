"""Who sits where: the Grodzisk rotation, walking pairs, and a search for the fewest repeats."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from pipeline.tournament.model import Seating

SEARCH_STEPS = 1500


def rotation(numbers: Sequence[int], stand_ins: Sequence[int], rounds: Iterable[int], size: int) -> Seating:
    """Level I stays, and each further level moves on by one table more. The first four start at table 1."""
    count = (len(numbers) + len(stand_ins)) // size
    seats = [(table, level) for table in range(count) for level in range(size)]
    # Stand-ins share the last level, so that they don't meet each other.
    spare = sorted(seats, key=lambda seat: seat[::-1])[len(numbers) :]
    start = dict(zip([seat for seat in seats if seat not in spare] + spare, [*numbers, *stand_ins], strict=True))
    return {
        round: {
            table + 1: tuple(start[(table - level * step) % count, level] for level in range(size))
            for table in range(count)
        }
        for step, round in enumerate(rounds)
    }


def walking_pairs(sitting: Sequence[int], walking: Sequence[int], sets: Iterable[int]) -> Seating:
    """Walking pairs move up one table. Those who have walked past the last table have a bye."""
    return {
        round: {table + 1: (pair, walking[(table - step) % len(walking)]) for table, pair in enumerate(sitting)}
        for step, round in enumerate(sets)
    }


def walking_in_turn(numbers: Sequence[int], sets: Sequence[int]) -> Seating:
    """Every second pair walks. In an odd field, once each walker has had a bye, those who sat take over the walking."""
    sitting = list(numbers[:-1:2])
    walking = sorted(set(numbers) - set(sitting))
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
    free = list(seat) if played else [key for key in seat if key[0] != min(seating)]
    chance = random.Random(0)
    tabu: dict[tuple[int, int], int] = {}
    best, cost, lowest = seating, 0, 0

    def troubled(round: int, player: int) -> bool:
        return any(met[player, other] > 1 for other in seat[round, player])

    def change(player: int, old: list[int], new: list[int], leaving: int) -> int:
        gained = sum(met[player, other] > 0 for other in new if other != leaving)
        return gained - sum(met[player, other] > 1 for other in old)

    # Many repeats are quick to mend, so the longer a field is, the more steps it gets, and the fewer it needs.
    trouble: list[tuple[int, int]] = []
    for step in range(SEARCH_STEPS + len(free)):
        trouble = [key for key in trouble if troubled(*key)] if len(trouble) > 200 else []
        trouble = trouble or [key for key in free if troubled(*key)]
        if not trouble:
            break
        swaps = [
            (change(a, seat[round, a], seat[round, b], b) + change(b, seat[round, b], seat[round, a], a), round, a, b)
            for round, a in chance.sample(trouble, min(3, len(trouble)))
            for b in chance.sample(players[round], min(24, len(players[round])))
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
        tabu[round, a] = step + chance.randint(1, 4)
        cost += delta
        if cost < lowest:
            lowest = cost
            best = {round: dict(enumerate(map(tuple, tables[round]), 1)) for round in tables}
    return best


def renumbered(seating: Seating, numbers: dict[int, int], rounds: Collection[int] | None = None) -> Seating:
    """Each key's seats go to its value, in the given rounds or in all."""
    return {
        round: tables
        if rounds is not None and round not in rounds
        else {table: tuple(numbers.get(player, player) for player in players) for table, players in tables.items()}
        for round, tables in seating.items()
    }
