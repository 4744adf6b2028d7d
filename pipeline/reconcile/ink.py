"""A line's cells as log-likelihoods of whole numbers, tempered because the reader can be sure and wrong."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import exp, log
from random import Random

import numpy as np

from pipeline.game.slips import Floats as Floats
from pipeline.game.slips import Ints as Ints
from pipeline.readings import Cell
from pipeline.sheet import Value

# These two are chosen on the cautious side of what `python -m benchmarks.trust` fits to writers unknown to the models.
TRUST = 0.9  # the reader's log-likelihoods are scaled by this
BLUNDER = exp(-13.0)  # the probability of any one value that the reader gave no thought to

# The rest are chosen.
NUMBER_IN_WORD = 0.001  # as BLUNDER, where the reader saw letters
ANY_NUMBER = 0.015  # the probability of one given number in a line that is none of the game's
NEGLIGIBLE = 0.37  # a value that adds less than this share to those is left out
IS_A_WORD = 0.5
SURELY_A_NUMBER, SURE_VALUE = 0.9, -0.5  # a probability, and a log-likelihood
READING_DEPTH = (
    7.0  # readings this much less likely than the best, in natural logs, are not offered as what a slip says
)
MOST_READINGS, MOST_VALUES = 16, 4  # of a line, and of each cell in those

COLUMN_STRIDE = 2**32  # more than any value, so that a column and a value make one key
HASH_KEYS = np.frombuffer(Random(0).randbytes(256), np.int64)  # to tell equal rows by one number


def distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """The first of each group of equal rows, and each row's group."""
    _, first, group = np.unique(rows @ HASH_KEYS[: rows.shape[1]], return_index=True, return_inverse=True)
    return first, group


def in_halves(rows: Ints) -> Ints:
    return np.rint(2 * rows).astype(np.int64)


def number_chance(cell: Cell) -> float:
    return max(0.0, 1 - cell.word - exp(cell.likelihood(None)))


def best_value(cell: Cell) -> Value:
    return next(iter(cell.likelihoods), None) if cell.word < IS_A_WORD else None


def is_sure(cell: Cell) -> bool:
    return number_chance(cell) > SURELY_A_NUMBER and cell.likelihood(best_value(cell)) > SURE_VALUE


def is_a_minus(cell: Cell) -> bool:
    return is_sure(cell) and (best_value(cell) or 0) < 0


def floor_of(cell: Cell) -> float:
    return BLUNDER + NUMBER_IN_WORD * cell.word


def ranked(cell: Cell, scale: int) -> list[tuple[float, int]]:
    """A cell's values with their log-likelihoods, best first."""
    floor = floor_of(cell)
    chances = {0: floor}
    for value, likelihood in cell.likelihoods.items():
        scaled = (value or 0) * scale
        if (whole := int(scaled)) == scaled and (chance := exp(TRUST * likelihood)) > NEGLIGIBLE * floor:
            chances[whole] = chances.get(whole, floor) + chance
    return sorted(zip(map(log, chances.values()), chances, strict=True), reverse=True)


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
    def table(self) -> tuple[Ints, Ints, Floats]:
        """A step function over column and value: each column's offset, where the steps begin, and their heights."""
        offsets = [column * COLUMN_STRIDE for column in range(len(self.cells))]
        steps: dict[int, float] = {}
        for offset, cell, values in zip(offsets, self.cells, self.ranked, strict=True):
            floor = log(floor_of(cell))
            steps[offset - COLUMN_STRIDE // 2] = floor
            for likelihood, value in values:
                steps[offset + value] = likelihood
                steps.setdefault(offset + value + 1, floor)
        starts, heights = np.fromiter(steps, np.int64), np.fromiter(steps.values(), float)
        order = starts.argsort()
        return np.array(offsets), starts[order[1:]], heights[order]

    def likelihoods(self, rows: Ints) -> Floats:
        """The log-likelihood of every cell of these rows."""
        if rows is self.best:  # most lines need no table
            return self.best_likelihoods
        offsets, starts, heights = self.table
        return heights.take(starts.searchsorted(rows + offsets, "right"))

    @cached_property
    def readings(self) -> Ints:
        """The likeliest whole lines, with no regard for any rule."""
        near = [
            [one for one in values[:MOST_VALUES] if one[0] > values[0][0] - READING_DEPTH] for values in self.ranked
        ]
        lines = sorted([(sum([c[0] for c in line]), line) for line in product(*near)], reverse=True)[:MOST_READINGS]
        return np.array(
            [[c[1] for c in line] for likelihood, line in lines if likelihood > lines[0][0] - READING_DEPTH]
        )

    @cached_property
    def variants(self) -> Ints:
        """Those, and the best one with any one cell as any other value that the reader thought of."""
        best = self.best.tolist()
        others = ((column, value) for column, values in enumerate(self.ranked) for _, value in values[1:])
        return np.array([*self.readings.tolist(), *([*best[:at], value, *best[at + 1 :]] for at, value in others)])

    @cached_property
    def empty_columns(self) -> list[int]:
        """Those that may well be empty, and likelier so than hold a 0."""
        least = [max(cell.likelihood(0), -READING_DEPTH) for cell in self.cells]
        return [column for column, cell in enumerate(self.cells) if cell.likelihood(None) >= least[column]]

    @cached_property
    def leads(self) -> list[float]:
        """How much likelier each cell's best value is than its next, the closest first."""
        floors = (log(floor_of(cell)) for cell in self.cells)
        pairs = zip(self.ranked, floors, strict=True)
        return sorted(values[0][0] - (values[1][0] if values[1:] else floor) for values, floor in pairs)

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
