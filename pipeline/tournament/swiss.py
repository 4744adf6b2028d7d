"""One round seated by the standings, as in the Swiss system: the leaders at table 1."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from pipeline.tournament.field import Field
from pipeline.tournament.model import Tables
from pipeline.tournament.planning import stand_ins_needed, table_sizes
from pipeline.tournament.seating import meetings

SEARCH_STEPS, TABU_STEPS = 400, 5  # chosen: enough for 40 players in four rounds to meet nobody twice
REACH = 32  # chosen: how many places down the standings an opponent is looked for


def by_standings(field: Field, round: int, best_first: Sequence[int], *, avoid_repeats: bool) -> Tables:
    """Byes go to the lowest of those who have had fewest. The field's stand-ins go to the last tables."""
    present = set(field.present(round))
    order = [number for number in best_first if number in present]
    sizes = sorted(table_sizes(len(order), field.rules), key=lambda size: size != field.rules.table_size)
    earlier = {before: tables for before, tables in field.seating.items() if before < round}
    byes = Counter(number for before in earlier for number in field.without_table(before))
    for resting in sorted(order, key=lambda number: -byes[number])[::-1][: max(0, len(order) - sum(sizes))]:
        order.remove(resting)
    stand_ins: list[list[int]] = [[] for _ in sizes]
    for nth, number in enumerate(field.stand_ins[: stand_ins_needed(len(order), field.rules)]):
        stand_ins[-1 - nth % len(sizes)].append(number)
    own_sizes = [size - len(filling) for size, filling in zip(sizes, stand_ins, strict=True)]
    if avoid_repeats:
        order = fewest_repeats_in_order(order, own_sizes, meetings(earlier))
    ends = accumulate(own_sizes)
    return {
        table: (*order[end - size : end], *filling)
        for table, (end, size, filling) in enumerate(zip(ends, own_sizes, stand_ins, strict=True), 1)
    }


def fewest_repeats_in_order(order: Sequence[int], sizes: Sequence[int], met: Counter[tuple[int, int]]) -> list[int]:
    """Greedy from the top, each seat for the best new face. A tabu search then mends the last tables."""
    tables = [range(end - size, end) for end, size in zip(accumulate(sizes), sizes, strict=True) for _ in range(size)]
    waiting, seated = list(order), list[int]()

    def repeats(number: int, seat: int) -> int:
        others = [seated[other] for other in tables[seat] if other != seat and other < len(seated)]
        return sum(met.get((min(number, other), max(number, other)), 0) for other in others)

    for seat in range(len(order)):
        seated.append(min(waiting[:REACH], key=lambda number: repeats(number, seat)))
        waiting.remove(seated[-1])

    best, added, least = list(seated), 0, 0
    tabu_until: dict[int, int] = {}
    repeating: list[int] = []
    for step in range(SEARCH_STEPS):
        # The leader, in seat 0, stays.
        if not (repeating := repeating or [seat for seat in range(1, len(order)) if repeats(seated[seat], seat)]):
            break
        seat = repeating.pop()
        one, now = seated[seat], repeats(seated[seat], seat)
        swaps = [
            (repeats(one, other) + repeats(two, seat) - now - repeats(two, other), abs(other - seat), other)
            for other in (range(max(1, seat - REACH), min(len(order), seat + REACH)) if now else ())
            if other not in tables[seat] and tabu_until.get(two := seated[other], 0) <= step
        ]
        if swaps:
            change, _, other = min(swaps)
            seated[seat], seated[other] = seated[other], one
            tabu_until[one] = tabu_until[seated[seat]] = step + TABU_STEPS
            if (added := added + change) < least:
                best, least = list(seated), added
    return best
