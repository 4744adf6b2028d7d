"""What the ink of a line says for each value, taken with a grain of salt."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from pipeline.readings import Cell
from pipeline.sheet import Value

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

REACH = 2047  # no value on a sheet is further from 0
TRUST = 0.85  # the reader is surer than it is right, so its log-likelihoods are scaled by this
BLUNDER = exp(-13.0)  # the chance of any one value that the reader gave no thought to
NUMBER_IN_WORD = 0.001  # the same where it saw letters
ANY_NUMBER = 0.015  # the chance of one given number in a line that is none of the game's
DEPTH = 7.0  # readings this much less likely than the best are not offered as what a slip says


def number_chance(cell: Cell) -> float:
    return max(0.0, 1 - cell.word - exp(cell.likelihood(None)))


def best_value(cell: Cell) -> Value:
    return next(iter(cell.likelihoods), None) if cell.word < 0.5 else None


class Ink:
    """The cells of one line. An empty cell, a dash and a zero are all 0. With `scale` 2 the values count halves."""

    def __init__(self, cells: Sequence[Cell], scale: int = 1) -> None:
        self.cells = cells
        self.scale = scale
        self.offsets = np.arange(len(cells)) * (2 * REACH + 1) + REACH
        self.table = np.empty(len(cells) * (2 * REACH + 1))
        self.ranked: list[list[tuple[float, int]]] = []
        for cell, offset in zip(cells, self.offsets.tolist(), strict=True):
            floor = BLUNDER + NUMBER_IN_WORD * cell.word
            chances = {0: 0.0}
            for value, likelihood in cell.likelihoods.items():
                scaled = (value or 0) * scale
                if not scaled % 1 and abs(scaled) < REACH:
                    chances[int(scaled)] = chances.get(int(scaled), 0.0) + exp(TRUST * likelihood)
            ranked = sorted(((log(chance + floor), value) for value, chance in chances.items()), reverse=True)
            self.table[offset - REACH : offset + REACH + 1] = log(floor)
            self.table[[offset + value for _, value in ranked]] = [likelihood for likelihood, _ in ranked]
            self.ranked.append(ranked)
        self.best = np.array([ranked[0][1] for ranked in self.ranked])
        self.best_likelihoods = np.array([ranked[0][0] for ranked in self.ranked])

    def likelihoods(self, rows: Ints) -> Floats:
        """The log-likelihood of every cell of these rows."""
        found: Floats = self.table[np.minimum(np.maximum(rows, -REACH), REACH) + self.offsets]
        return found

    def readings(self, most: int = 16) -> Ints:
        """The likeliest whole lines, with no regard for any rule."""
        near = [[choice for choice in ranked[:4] if choice[0] > ranked[0][0] - DEPTH] for ranked in self.ranked]
        lines = sorted(((sum(c[0] for c in line), line) for line in product(*near)), reverse=True)[:most]
        return np.array([[c[1] for c in line] for likelihood, line in lines if likelihood > lines[0][0] - DEPTH])

    def shown(self, row: Sequence[int]) -> tuple[Value, ...]:
        """The values as the paper has them."""
        return tuple(
            None if not value and cell.likelihood(None) >= cell.likelihood(0) else self.unscaled(value)
            for value, cell in zip(row, self.cells, strict=True)
        )

    def unscaled(self, value: int) -> float:
        return value / self.scale if value % self.scale else value // self.scale

    @cached_property
    def in_halves(self) -> "Ink":
        return Ink(self.cells, 2)

    @cached_property
    def as_junk(self) -> float:
        """The log-likelihood that this is a title, names, a signature or dirt."""
        return sum(log(1 - (1 - ANY_NUMBER) * number_chance(cell)) for cell in self.cells)

    @cached_property
    def struck_out(self) -> bool:
        filled = [cell.struck for cell in self.cells if number_chance(cell) > 0.5]
        return bool(filled) and min(filled) > 0.3
