"""How much more ink a cell holds than this scorer needs for its number. A strike or an overwritten digit adds some."""

from collections.abc import Sequence
from math import inf, log

import numpy as np

from pipeline.readings import LIKELY, Cell
from pipeline.sheet import Value

SIGNS = "0123456789+-"
# Chosen.
FEWEST_EXAMPLES = 8
ALIKE_DIGITS, FREE = 2.0, 0.05  # ridge weights: on each digit's difference from the others, and on all else
LEAST_INK = 0.2  # of the page's usual entry


def signs_of(cell: Cell, value: Value) -> list[int]:
    """How often each sign stands there, how many digits do, and a constant."""
    text = f"{value:+g}" if cell.text.startswith("+") else f"{value:g}"
    return [*map(text.count, SIGNS), sum(map(str.isdigit, text)), 1]


class UsualInk:
    """A ridge regression of the ink of a sheet's plain cells on their signs."""

    def __init__(self, cells: Sequence[tuple[Cell, Value]]) -> None:
        plain = [(cell, value) for cell, value in cells if value is not None and is_plain(cell)]
        self.weights = None
        if len(plain) >= FEWEST_EXAMPLES:
            signs, inks = np.array([signs_of(*one) for one in plain]), np.exp([cell.ink for cell, _ in plain])
            ridge = np.diag([ALIKE_DIGITS if sign.isdigit() else FREE for sign in SIGNS] + [FREE, FREE])
            self.weights = np.linalg.solve(signs.T @ signs + ridge, signs.T @ inks)

    def spare(self, cell: Cell, value: Value) -> float:
        """As a natural log; without limit where nothing shows what is usual."""
        if self.weights is None or value is None:
            return inf
        return cell.ink - log(max(float(self.weights @ signs_of(cell, value)), LEAST_INK))


def is_plain(cell: Cell) -> bool:
    return not cell.parts and max(cell.circled, cell.corrected, cell.overwritten, cell.printed) < LIKELY
