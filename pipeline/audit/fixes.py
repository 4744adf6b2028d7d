"""What a wrong line was likeliest meant to be."""

from collections.abc import Collection
from functools import lru_cache
from heapq import nsmallest
from math import log

from pipeline.audit.tally import minus
from pipeline.rules import Points, Rules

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
    costs = {hand: distance(written, hand) - 0.02 * log(share) for hand, share in rules.legal.items()}
    for line in rules.second_lines:
        costs.setdefault(line, distance(written, line) + 0.2)
    for penalty in rules.penalties:
        if (hand := minus(written, penalty)) in costs:
            costs[hand] = min(costs[hand], 1.5)
    ranked = sorted(costs, key=lambda hand: (-round(costs[hand], 6), hand), reverse=True)
    return [(round(costs[hand], 6), hand) for hand in ranked[:MOST_FIXES]]
