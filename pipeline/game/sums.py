"""The arithmetic of a write-up, as tables of weights.

A scorer keeps four sums for each column. Every sum line shows a weighted sum of the four, and every line changes them
linearly. `WriteUp` applies these weights to one set of sums, and the reconciler's lattice to an array of them.
"""

from functools import cache
from typing import NamedTuple

from pipeline.game.points import Points, plus
from pipeline.game.roles import HALVES, SCORING, SUBTOTALS
from pipeline.sheet import Role


class Sums(NamedTuple):
    total: Points  # as the scorer believes it: with the slips that he carried on
    part: Points  # the same since the last subtotal
    pluses: Points  # of the entries above 0
    part_pluses: Points


Weights = tuple[int, int, int, int]
"""One for each of the four sums."""

SHOWN: dict[Role, tuple[Weights, ...]] = {
    Role.SUM: ((1, 0, 0, 0),),
    Role.PART: ((0, 1, 0, 0),),
    Role.PLUSES: ((0, 0, 1, 0), (0, 0, 0, 1)),
    Role.MINUSES: ((1, 0, -1, 0), (0, 1, 0, -1), (-1, 0, 1, 0), (0, -1, 0, 1)),  # the last two without their sign
}
"""The forms in which each kind of subtotal may be written."""


class Update(NamedTuple):
    """Each sum becomes kept × itself + of_change × the line's change + of_gains × the part of that above 0.

    Every weight is 0 or 1.
    """

    kept: Weights
    of_change: Weights
    of_gains: Weights = (0, 0, 0, 0)


def ends_part(role: Role, half_open: bool) -> bool:
    """Whether the line completes a subtotal. `half_open`: the line above was the first of the pluses and minuses."""
    return role in SUBTOTALS and (half_open or role not in HALVES)


@cache
def update_of(role: Role, half_open: bool) -> Update:
    if role in SCORING:
        return Update((1, 1, 1, 1), (1, 1, 0, 0), (0, 0, 1, 1))
    if role in (Role.TIE, Role.BIG):
        return Update((1, 1, 1, 1), (0, 0, 0, 0))
    part, pluses = int(not ends_part(role, half_open)), int(role is Role.PLUSES)
    return Update((1, part, 1, part), (1, part, pluses, part * pluses))


def sign_of(role: Role, form: int) -> int:
    """-1 where a line written too high lowers the totals, as the minuses do when they have no sign."""
    return -1 if role in SHOWN and min(SHOWN[role][form][:2]) < 0 else 1


def weighted_sum(sums: Sums, weights: Weights) -> Points:
    a, b, c, d = weights
    return tuple([a * w + b * x + c * y + d * z for w, x, y, z in zip(*sums, strict=True)])


def updated(sums: Sums, update: Update, change: Points) -> Sums:
    gains = tuple([by if by > 0 else 0 for by in change])
    lines = []
    for old, kept, of_change, of_gains in zip(sums, *update, strict=True):
        line = old if kept else (0,) * len(old)
        line = plus(line, change) if of_change else line
        lines.append(plus(line, gains) if of_gains else line)
    return Sums(*lines)
