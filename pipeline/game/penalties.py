"""The lines of penalties that the rules allow."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import product

from pipeline.game.points import Points, plus
from pipeline.game.rules import Rules


@lru_cache(maxsize=1024)
def single_penalties(rules: Rules, width: int, hand: int) -> tuple[Points, ...]:
    """One entrant's penalty, given at any time up to this hand."""
    return tuple(line for line, first in rules.penalties.items() if first <= hand and len(line) == width)


@lru_cache(maxsize=1024)
def penalty_lines(rules: Rules, width: int, hand: int, in_that_hand: bool = False) -> dict[Points, tuple[Points, ...]]:
    """Each line that holds the penalties of one entrant or of several, with each of those by itself.

    They were given up to this hand or, with `in_that_hand`, in it: then only the tariff of that hand applies.
    """
    singles = single_penalties(rules, width, hand)
    if in_that_hand and singles:
        latest = max(rules.penalties[line] for line in singles)
        singles = tuple(line for line in singles if rules.penalties[line] == latest)
    return shared_lines(singles)


@lru_cache(maxsize=64)
def shared_lines(singles: Iterable[Points]) -> dict[Points, tuple[Points, ...]]:
    """The penalties on one line are all one-sided or all paid to the table, and at most one for each entrant."""
    lines: dict[Points, tuple[Points, ...]] = {line: (line,) for line in singles}
    for paid in (False, True):
        by_offender: dict[int, list[Points]] = defaultdict(list)
        for line in singles:
            if paid == (sum(line) == 0):
                by_offender[line.index(min(line))].append(line)
        for choice in product(*([(), *own] for own in by_offender.values())):
            if (given := tuple(filter(None, choice))) and any(line := reduce(plus, given)):
                lines[line] = min(given, lines.get(line, given), key=len)
    return lines
