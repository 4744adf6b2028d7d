"""What a wrong line was likeliest meant to be."""

from collections.abc import Collection
from functools import lru_cache
from heapq import nsmallest
from math import log
from operator import eq, mul

from pipeline.game import Points, Rules
from pipeline.verdict.audit.tally import minus

MOST_FIXES = 12


def distance(written: Points, meant: Points) -> float:
    """Roughly, how many things went wrong. One wrong value, written for every player, is one thing."""
    cost, swaps = 0.0, set()
    for one, other in zip(written, meant, strict=True):
        if one == other:
            continue
        if one == -other:
            cost += 0.9
        elif one * other > 0:
            swaps.add((abs(one), abs(other)))
            cost += 0.1 + 0.005 * min(abs(one - other), 20)
        else:
            cost += 1.3
    return cost + len(swaps)


def nearest(written: Points, right_values: Collection[Points]) -> list[tuple[float, Points]]:
    return nsmallest(MOST_FIXES, ((distance(written, meant), meant) for meant in right_values))


@lru_cache(maxsize=4096)
def nearest_hands(written: Points, rules: Rules) -> list[tuple[float, Points]]:
    # Only hands that have something in common with the line are worth measuring, if there are any.
    near = [hand for hand in rules.legal if any(map(eq, hand, written)) or min(map(mul, hand, written)) > 0]
    costs = {hand: distance(written, hand) - 0.02 * log(rules.legal[hand]) for hand in near or rules.legal}
    for line in rules.second_lines:
        if line not in costs and 2 * sum(map(eq, line, written)) >= len(line):
            costs[line] = distance(written, line) + 0.2
    for penalty in rules.penalties:
        if (hand := minus(written, penalty)) in costs:
            costs[hand] = min(costs[hand], 1.5)
    ranked = sorted(costs, key=lambda hand: (-round(costs[hand], 6), hand), reverse=True)
    return [(round(costs[hand], 6), hand) for hand in ranked[:MOST_FIXES]]
