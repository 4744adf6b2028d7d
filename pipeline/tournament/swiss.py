"""One round seated by the standings, as in the Swiss system: the leaders at table 1."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from pipeline.tournament.field import Field
from pipeline.tournament.model import Tables
from pipeline.tournament.planning import stand_ins_needed, table_sizes
from pipeline.tournament.seating import meetings

SEARCH_STEPS = 20_000  # chosen: a fifth of a second
REACH = 24  # chosen: how many places down the standings an opponent is looked for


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
    """Branch and bound over the seats. A table starts with the best who is left, and the best new faces join him."""
    first_seats = [end - size for end, size in zip(accumulate(sizes), sizes, strict=True) for _ in range(size)]
    rank = {number: place for place, number in enumerate(order)}
    waiting, seated, repeats = list(order), list[int](), [0]

    def candidates() -> Iterator[tuple[int, int]]:
        table = seated[first_seats[len(seated)] :]
        options = [
            (sum(met.get((min(one, other), max(one, other)), 0) for other in table), one)
            for one in waiting[: REACH if table else 1]
        ]
        # A table without repeats is tried in one order only.
        in_order = len(table) > 1 and repeats[-1] == repeats[-2]
        options = [(added, one) for added, one in options if added or not in_order or rank[one] > rank[table[-1]]]
        return iter(sorted(options, key=lambda option: option[0]))

    best, fewest = list(order), float("inf")
    stack = [candidates()]
    for _ in range(SEARCH_STEPS + len(order)):
        added, number = next(stack[-1], (0, None))
        if number is not None and repeats[-1] + added < fewest:
            seated.append(number)
            waiting.remove(number)
            repeats.append(repeats[-1] + added)
            if not waiting:
                best, fewest = list(seated), repeats[-1]
            stack.append(candidates() if waiting else iter(()))
        elif seated and fewest:
            stack.pop()
            repeats.pop()
            insort(waiting, seated.pop(), key=rank.__getitem__)
        else:
            break
    return best
