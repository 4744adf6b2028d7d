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

REACH = 1000  # a value further from 0 is never read with certainty
TRUST = 0.9  # on strange paper the reader is surer than it is right, so its log-likelihoods are scaled by this
BLUNDER = exp(-13.0)  # the chance of any one value that the reader gave no thought to
NUMBER_IN_WORD = 0.001  # the same where it saw letters
ANY_NUMBER = 0.015  # the chance of one given number in a line that is none of the game's
DEPTH = 7.0  # readings this much less likely than the best are not offered as what a slip says


def number_chance(cell: Cell) -> float:
    return max(0.0, 1 - cell.word - exp(cell.likelihood(None)))


def best_value(cell: Cell) -> Value:
    return next(iter(cell.likelihoods), None) if cell.word < 0.5 else None


def is_sure(cell: Cell) -> bool:
    return number_chance(cell) > 0.9 and cell.likelihood(best_value(cell)) > -0.5


def is_a_minus(cell: Cell) -> bool:
    return is_sure(cell) and (best_value(cell) or 0) < 0


def floor_of(cell: Cell) -> float:
    return BLUNDER + NUMBER_IN_WORD * cell.word


def ranked(cell: Cell, scale: int) -> list[tuple[float, int]]:
    """A cell's values with their log-likelihoods, best first."""
    floor = floor_of(cell)
    least, chances = (log(floor) - 1) / TRUST, {0: floor}
    for value, likelihood in cell.likelihoods.items():
        if likelihood > least and not (scaled := (value or 0) * scale) % 1 and -REACH < scaled < REACH:
            chances[int(scaled)] = chances.get(int(scaled), floor) + exp(TRUST * likelihood)
    return sorted([(log(chance), value) for value, chance in chances.items()], reverse=True)


class Ink:
    """The cells of one line. An empty cell, a dash and a zero are all 0. With `scale` 2 the values count halves.

    Nothing is worked out before it is asked for: the lines of a game that is only considered cost next to nothing.
    """

    def __init__(self, cells: Sequence[Cell], scale: int = 1) -> None:
        self.cells = cells
        self.scale = scale

    @cached_property
    def ranked(self) -> list[list[tuple[float, int]]]:
        return [ranked(cell, self.scale) for cell in self.cells]

    @cached_property
    def best(self) -> Ints:
        return np.array([values[0][1] for values in self.ranked])

    @cached_property
    def best_likelihoods(self) -> Floats:
        return np.array([values[0][0] for values in self.ranked])

    @cached_property
    def table(self) -> tuple[Floats, Ints]:
        """The log-likelihoods of all values, cell after cell, and where each cell's 0 is."""
        width = 2 * REACH + 1
        table = np.repeat([log(floor_of(cell)) for cell in self.cells], width)
        zeros = range(REACH, len(table), width)
        places = [zero + value for zero, values in zip(zeros, self.ranked, strict=True) for _, value in values]
        table[places] = [likelihood for values in self.ranked for likelihood, _ in values]
        return table, np.array(zeros)

    def likelihoods(self, rows: Ints) -> Floats:
        """The log-likelihood of every cell of these rows."""
        table, zeros = self.table
        return table.take(np.minimum(np.maximum(rows, -REACH), REACH) + zeros)

    def readings(self, most: int = 16) -> Ints:
        """The likeliest whole lines, with no regard for any rule."""
        near = [[choice for choice in values[:4] if choice[0] > values[0][0] - DEPTH] for values in self.ranked]
        lines = sorted([(sum([c[0] for c in line]), line) for line in product(*near)], reverse=True)[:most]
        return np.array([[c[1] for c in line] for likelihood, line in lines if likelihood > lines[0][0] - DEPTH])

    @cached_property
    def lead(self) -> float:
        """How much likelier the best reading is than the next."""
        return min(values[0][0] - (values[1][0] if values[1:] else log(BLUNDER)) for values in self.ranked)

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
