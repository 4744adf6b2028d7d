"""Which columns of the tables hold points, in blocks of lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from pipeline.game import Rules
from pipeline.readings import Cell, Reading, Table
from pipeline.reconcile.ink import IS_A_WORD, Ink, best_value, number_chance
from pipeline.sheet import Box

# All chosen. A window is a run of columns that may be a block, and its fit counts the lines that look like the game's.
DENSE = 0.15  # a column has at least this share of the fullest one's numbers
WITH_SPARSE = 0.6  # the weight of a window that has a column with fewer
WITH_NUMBERING = 0.3  # the same where a column counts up
BALANCED_LINE, POSITIVE_LINE = 0.8, 0.05  # the fit of what may be a sum, where hands add up to 0 and where they don't
LEAST_FIT_SHARE = {True: 0.15, False: 0.3}  # of a window's lines, likewise
BLANK = 0.02  # the probability of a number or a word, below which a cell is empty
TITLE_LINES = 5  # among which the names are looked for
STRUCK, UNSTRUCK = 0.7, 0.3  # probabilities
PARTLY_STRUCK_SHARE, STRUCK_SHARE, FEWEST_STRUCK = 0.2, 0.3, 4  # lines that show a scorer who cancels entries


@dataclass(frozen=True)
class BlockLine:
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
    lines: list[BlockLine]
    fit: float  # roughly, how many of its lines look like the game's

    @property
    def width(self) -> int:
        return len(self.lines[0].ink.cells)

    @property
    def box(self) -> Box:
        first, last = self.lines[0].boxes, self.lines[-1].boxes
        return Box(first[0].left, first[0].top, first[-1].right, last[0].bottom, first[0].page)


def find_blocks(readings: Sequence[Reading], rules: Rules) -> list[Block]:
    """All of one width: of those that the game allows, the one that explains the most cells."""
    choices = [blocks_as_wide(readings, rules, width) for width in rules.widths]
    return max(choices, key=lambda blocks: sum(block.width * block.fit for block in blocks))


def blocks_as_wide(readings: Sequence[Reading], rules: Rules, width: int) -> list[Block]:
    blocks: list[Block] = []
    for page, reading in enumerate(readings):
        tables = [table for table in reading.tables if table and table[0]]
        found = [blocks_of(table, page, rules, width) for table in tables]
        sure = [block for some in found for block in some]
        for table, some in zip(tables, found, strict=True):
            blocks += some or under_a_block(table, page, sure)
    return [block for block in blocks if block.lines]


def blocks_of(table: Table, page: int, rules: Rules, width: int) -> list[Block]:
    values = [[best_value(cell) or 0 for cell in row] for row in table]
    filled = [sum(map(bool, column)) for column in zip(*values, strict=True)]
    every = list(range(len(filled)))
    # A fold or a double line can put a column of nearly nothing between two players.
    dense = [column for column in every if filled[column] > DENSE * max(filled)]
    # Where the number of players is open, such a column would pass for one more.
    if len(rules.seats) > 1:
        dense = sorted([*dense, *short_blocks(filled, dense, width)])
    runs = [dense] if dense == every or len(rules.seats) > 1 else [every, dense]
    choices = [best_windows(values, columns, rules, width) for columns in runs]
    # Where one side scores at a time, each real column and an empty neighbour would pass for a block.
    windows = max(
        choices, key=lambda choice: sum(fit * (1 if {*run} <= {*dense} else WITH_SPARSE) for fit, run in choice)
    )
    taken = {column for _, window in windows for column in window}
    blocks = []
    for fit, window in windows:
        label = next((c for c in (window[0] - 1, window[0] - 2) if c in dense), None)
        labels = [None if label is None or label in taken else row[label] for row in table]
        rows = [with_words_for_zero([row[c] for c in window], rules) for row in table]
        if rules.allows((0,) * width):  # then a speck would make a hand of a form's unused line
            rows = [row if any(2 * number_chance(cell) > 1 or cell.is_written for cell in row) else [] for row in rows]
        blocks.append(Block(lines_of(rows, labels, page), fit))
    return blocks


def short_blocks(filled: list[int], dense: list[int], width: int) -> list[int]:
    """Sparse columns that stand together, as where a form's second block holds little but the total."""
    groups = groupby(range(len(filled)), key=lambda column: filled[column] > 0 and column not in dense)
    runs = [list(run) for sparse, run in groups if sparse]
    return [column for run in runs if len(run) >= width for column in run]


def best_windows(
    values: list[list[float]], columns: list[int], rules: Rules, width: int
) -> list[tuple[float, list[int]]]:
    """The windows, apart from each other, that hold the most right lines: weighted interval scheduling."""
    best: list[list[tuple[float, list[int]]]] = [[] for _ in range(width)]
    for end in range(width, len(columns) + 1):
        window = columns[end - width : end]
        fit = window_fit([tuple(row[column] for column in window) for row in values], rules)
        with_it = [*best[end - width], (fit, window)] if fit else []
        best.append(max(best[-1], with_it, key=lambda choice: sum(fit for fit, _ in choice)))
    return best[-1]


def window_fit(rows: Sequence[tuple[float, ...]], rules: Rules) -> float:
    rows = [row for row in rows if any(row)]
    worth = WITH_NUMBERING if any(map(counts_up, zip(*rows, strict=True))) else 1.0
    may_sit_out = any(rule.playing for rule in rules.column_rules)
    fit, last_sum = 0.0, 0.0
    for above, row in pairwise([rows[0], *rows] if rows else ()):
        # Among running totals, the empty cell of one who sits out stands for the number above it.
        left_out = [over for over, value in zip(above, row, strict=True) if not value] if may_sit_out else []
        if rules.allows(row):
            fit += 1
        elif rules.zero_sum and min(row) < 0 < max(row) and (sum(row) in (0, last_sum) or -sum(row) in left_out):
            fit += BALANCED_LINE  # running totals stay off by the same after a slip or a penalty
        elif not rules.zero_sum and min(row) > 0:
            fit += POSITIVE_LINE
        last_sum = sum(row)
    return worth * fit if fit >= max(BALANCED_LINE, LEAST_FIT_SHARE[rules.zero_sum] * len(rows)) else 0.0


def with_words_for_zero(row: list[Cell], rules: Rules) -> list[Cell]:
    """A game may have a word for nothing scored. It is not read, so it is believed only where the hand adds up so."""
    words = [column for column, cell in enumerate(row) if cell.word > IS_A_WORD] if rules.zero_words else []
    if len(words) != 1 or not (rule := rules.column_rules[words[0] % rules.columns_each]).zero_words:
        return row
    (column,) = words
    values = [best_value(cell) or 0 for cell in row[column % rules.columns_each :: rules.columns_each]]
    if not any(values) or rule.fault(values):
        return row
    zero = replace(row[column], likelihoods={None if rule.playing else 0: 0.0}, word=0.0, text="")
    return [*row[:column], zero, *row[column + 1 :]]


def counts_up(column: Sequence[float]) -> bool:
    """Whether these look like the hands' numbers."""
    steps = [after - before for before, after in pairwise(value for value in column if value)]
    return 2 * steps.count(1) >= max(4, len(steps))


def lines_of(rows: Sequence[Sequence[Cell]], labels: Sequence[Cell | None], page: int) -> list[BlockLine]:
    written = [(row, label) for row, label in zip(rows, labels, strict=True) if not all(map(is_blank, row))]
    names = max((depth for depth, (row, _) in enumerate(written[:TITLE_LINES]) if has_names(row)), default=-1)
    strokes = [[cell.struck for cell in row if 2 * number_chance(cell) > 1] or [0.0] for row, _ in written]
    # Where the scorer strikes out entries that cancel, a line that is all struck out still counts.
    struck = [line for line in strokes if max(line) > STRUCK]
    reduces = sum(min(line) < UNSTRUCK for line in struck) >= PARTLY_STRUCK_SHARE * len(strokes)
    reduces |= len(struck) > max(FEWEST_STRUCK, STRUCK_SHARE * len(strokes))
    return [
        BlockLine(Ink(row), label, page, depth, depth <= names, min(strokes[depth]) > UNSTRUCK and not reduces)
        for depth, (row, label) in enumerate(written)
    ]


def has_names(row: Sequence[Cell]) -> bool:
    return 2 * sum(cell.word > IS_A_WORD for cell in row) >= len(row)


def is_blank(cell: Cell) -> bool:
    return number_chance(cell) + cell.word < BLANK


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
