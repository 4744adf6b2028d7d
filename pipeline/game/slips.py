"""The model of slips: how often a scorer gets a line wrong, and into what. The audit and the reconciler share it.

No filled-in sheets were to be had, so every share here is chosen, not fitted. `python -m benchmarks.slips` measures
what comes of them, on slips that are made in other ways than these.
"""

from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from pipeline.game.roles import SCORING
from pipeline.game.rules import Rules
from pipeline.sheet import Role

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

LARGEST_ERROR = 1001  # points; all larger errors are as probable as this one
ANY_ERROR = 1e-4  # the probability of a given error in a cell, however odd
ANY_LINE = 1e-9  # the probability of a given wrong line, however odd
ONE_CELL, SEVERAL_CELLS = 0.75, 0.1  # shares of slips, where cells go wrong independently
BALANCED_PAIR, BALANCED_MORE = 0.2, 0.05  # the same where errors cancel, because the scorer makes the line balance


@dataclass(frozen=True, eq=False)
class SlipModel:
    rate: float  # slips per line
    carried: float  # the share of slips that the later sums go on from
    sign: float  # the share that are a wrong sign
    sizes: Floats  # the probability of being off by 0, 1, 2... in a given direction

    def cell_chances(self, right: Ints, written: Ints) -> Floats:
        """For a line with a slip, the probability that it makes this of that cell; 1 for a cell that is right."""
        error = np.abs(written - right)
        chances = self.sizes.take(error, mode="clip") + self.sign * (written == -right)
        return np.where(error != 0, chances / right.shape[-1], 1.0)

    def log_chances(self, right: Ints, written: Ints) -> Floats:
        """The log-probability that a right line is written as that other one. Lines run along the last axis."""
        cells, error = self.cell_chances(right, written), written - right
        wrong = (error != 0).sum(axis=-1)
        apart = cells.prod(axis=-1) * np.where(wrong == 1, ONE_CELL, SEVERAL_CELLS)
        balanced = (error.sum(axis=-1) == 0) * cells.min(axis=-1) * np.where(wrong == 2, BALANCED_PAIR, BALANCED_MORE)
        return np.where(wrong > 0, np.log(apart + balanced + ANY_LINE) + log(self.rate), -np.inf)


def error_sizes(usual: dict[int, float], rest: float, mean: float) -> Floats:
    """`usual` errors have shares of their own; the `rest` fall off exponentially, with this `mean` size."""
    chances: Floats = rest / (2 * mean) * np.exp(-np.arange(LARGEST_ERROR + 1) / mean) + ANY_ERROR
    for size, share in usual.items():
        chances[size] += share / 2
    return chances


MISWRITTEN = error_sizes({1: 0.08, 2: 0.12, 10: 0.06}, 0.3, 9.0)
MISWRITTEN_SCORE = error_sizes({1: 0.2, 2: 0.8, 3: 0.3, 5: 0.2}, 0.5, 8.0)  # where one side scores a few points
MISADDED = error_sizes({1: 0.12, 2: 0.16, 4: 0.08, 10: 0.18, 20: 0.05}, 0.35, 12.0)
# Hands that are not listed hold larger numbers, in which any one digit may go wrong.
WRONG_DIGIT = {
    digit * place: share / digit for place, share in ((1, 0.1), (10, 0.12), (100, 0.05)) for digit in range(1, 10)
}
MISADDED_LARGE = error_sizes(WRONG_DIGIT | {1000: 0.02}, 0.25, 40.0)
MISPLACED = error_sizes({1: 0.1, 2: 0.7, 4: 0.25, 6: 0.2, 8: 0.1}, 0.1, 4.0)  # in half big points

SIGNED_HAND = SlipModel(0.006, 0.8, 0.45, MISWRITTEN)
UNSIGNED_HAND = SlipModel(0.008, 0.8, 0.0, MISWRITTEN_SCORE)
RUNNING_TOTALS = SlipModel(0.008, 0.8, 0.1, MISADDED)
SUBTOTAL = SlipModel(0.03, 0.8, 0.08, MISADDED)
TOTAL = SlipModel(0.05, 0.8, 0.08, MISADDED)
BIG_POINTS = SlipModel(0.05, 0.5, 0.001, MISPLACED)
LARGE_HAND = SlipModel(0.012, 0.7, 0.25, MISADDED_LARGE)
LARGE_SUM = SlipModel(0.08, 0.8, 0.08, MISADDED_LARGE)


def slip_model(role: Role, running: bool, rules: Rules) -> SlipModel:
    if role is Role.BIG:
        return BIG_POINTS
    if rules.column_rules:
        return LARGE_HAND if role in SCORING else LARGE_SUM
    if role in SCORING:
        return RUNNING_TOTALS if running else SIGNED_HAND if rules.has_minuses else UNSIGNED_HAND
    return TOTAL if role in (Role.TOTAL, Role.TIE) else SUBTOTAL
