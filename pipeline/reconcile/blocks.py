"""Which columns of the tables hold points, in blocks of lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pipeline.game import Rules
from pipeline.readings import Cell, Reading, Table
from pipeline.reconcile.ink import Ink, best_value, number_chance
from pipeline.sheet import Box


@dataclass(frozen=True)
class Line:
    ink: Ink
    label: Cell | None  # where the hand's number may stand
    page: int
    depth: int  # how many lines of its block stand above it
    in_title: bool  # it is the line of names, or above it
    withdrawn: bool  # it is struck out as a whole, and may have been written again

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(replace(cell.box, page=self.page) if self.page else cell.box for cell in self.ink.cells)


@dataclass(frozen=True)
class Block:
    lines: list[Line]
    fit: float  # roughly, how many of its lines look like the game's

    @property
    def box(self) -> Box:
        first, last = self.lines[0].boxes, self.lines[-1].boxes
        return Box(first[0].left, first[0].top, first[-1].right, last[0].bottom, first[0].page)


def find_blocks(readings: Sequence[Reading], rules: Rules) -> list[Block]:
    blocks: list[Block] = []
    for page, reading in enumerate(readings):
        tables = [table for table in reading.tables if table and table[0]]
        found = [blocks_of(table, page, rules) for table in tables]
        sure = [block for some in found for block in some]
        for table, some in zip(tables, found, strict=True):
            blocks += some or under_a_block(table, page, sure)
    return [block for block in blocks if block.lines]


def blocks_of(table: Table, page: int, rules: Rules) -> list[Block]:
    values = [[best_value(cell) or 0 for cell in row] for row in table]
    filled = [sum(map(bool, column)) for column in zip(*values, strict=True)]
    every = list(range(len(filled)))
    # A fold or a double line can put a column of nearly nothing between two players.
    dense = [column for column in every if filled[column] > 0.15 * max(filled)]
    choices = [best_windows(values, columns, rules) for columns in ([every] if dense == every else [every, dense])]
    # Where one side scores at a time, each real column and an empty neighbour would pass for a block.
    windows = max(choices, key=lambda choice: sum(fit * (1 if {*run} <= {*dense} else 0.6) for fit, run in choice))
    taken = {column for _, window in windows for column in window}
    blocks = []
    for fit, window in windows:
        label = next((c for c in (window[0] - 1, window[0] - 2) if c in dense), None)
        labels = [None if label is None or label in taken else row[label] for row in table]
        blocks.append(Block(lines_of([[row[c] for c in window] for row in table], labels, page), fit))
    return blocks


def best_windows(values: list[list[float]], columns: list[int], rules: Rules) -> list[tuple[float, list[int]]]:
    """Runs of as many columns as there are players, apart from each other, that hold the most right lines."""
    width = rules.columns
    best: list[list[tuple[float, list[int]]]] = [[] for _ in range(width)]
    for end in range(width, len(columns) + 1):
        window = columns[end - width : end]
        fit = window_fit([tuple(row[column] for column in window) for row in values], rules)
        with_it = [*best[end - width], (fit, window)] if fit else []
        best.append(max(best[-1], with_it, key=lambda choice: sum(fit for fit, _ in choice)))
    return best[-1]


def window_fit(rows: Sequence[tuple[float, ...]], rules: Rules) -> float:
    rows = [row for row in rows if any(row)]
    worth = 0.3 if any(map(counts_up, zip(*rows, strict=True))) else 1.0
    fit, last_sum = 0.0, 0.0
    for row in rows:
        if row in rules.legal:
            fit += 1
        elif rules.zero_sum and min(row) < 0 < max(row) and sum(row) in (0, last_sum):
            fit += 0.8  # a sum; running totals stay off by the same after a slip or a penalty
        elif not rules.zero_sum and min(row) > 0:
            fit += 0.05
        last_sum = sum(row)
    return worth * fit if fit >= max(0.8, (0.15 if rules.zero_sum else 0.3) * len(rows)) else 0.0


def counts_up(column: Sequence[float]) -> bool:
    """Whether these look like the hands' numbers."""
    steps = [after - before for before, after in pairwise(value for value in column if value)]
    return steps.count(1) >= max(2, 0.5 * len(steps))


def lines_of(rows: Sequence[Sequence[Cell]], labels: Sequence[Cell | None], page: int) -> list[Line]:
    written = [(row, label) for row, label in zip(rows, labels, strict=True) if not all(map(is_blank, row))]
    names = max((depth for depth, (row, _) in enumerate(written[:5]) if has_names(row)), default=-1)
    strokes = [[cell.struck for cell in row if number_chance(cell) > 0.5] or [0.0] for row, _ in written]
    # Where the scorer strikes out entries that cancel, a line that is all struck out still counts.
    struck = [line for line in strokes if max(line) > 0.7]
    reduces = sum(min(line) < 0.3 for line in struck) >= 0.2 * len(strokes) or len(struck) > max(4, 0.3 * len(strokes))
    return [
        Line(Ink(row), label, page, depth, depth <= names, min(strokes[depth]) > 0.3 and not reduces)
        for depth, (row, label) in enumerate(written)
    ]


def has_names(row: Sequence[Cell]) -> bool:
    return 2 * sum(cell.word > 0.5 for cell in row) >= len(row)


def is_blank(cell: Cell) -> bool:
    return number_chance(cell) + cell.word < 0.02


def under_a_block(table: Table, page: int, blocks: Sequence[Block]) -> list[Block]:
    """A table too small to show what it is, such as a total line set apart, goes by the columns above it."""
    top = table[0][0].box.top
    found = []
    above = sorted((block for block in blocks if block.box.top < top), key=lambda block: -block.box.bottom)
    taken: set[int | None] = set()
    for block in above:
        heads = block.lines[-1].boxes
        columns = [column_under(head, table[0]) for head in heads]
        if 2 * columns.count(None) <= len(columns) and not (taken & set(columns)) - {None}:
            taken |= set(columns)
            rows = [
                [blank_under(head, row[0]) if c is None else row[c] for head, c in zip(heads, columns, strict=True)]
                for row in table
            ]
            found.append(Block(lines_of(rows, [None] * len(rows), page), 0.0))
    return found


def column_under(head: Box, row: Sequence[Cell]) -> int | None:
    under = [c for c, cell in enumerate(row) if head.left <= (cell.box.left + cell.box.right) / 2 < head.right]
    return under[0] if len(under) == 1 else None


def blank_under(head: Box, beside: Cell) -> Cell:
    return Cell(replace(head, top=beside.box.top, bottom=beside.box.bottom), "", {None: 0.0})
