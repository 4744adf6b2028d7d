"""Numbers that the plan has no place for. One that could be a hand, a sum or a penalty is put to the organiser."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import exp

import numpy as np

from pipeline.game.penalties import single_penalties
from pipeline.game.schema import MOST_HANDS
from pipeline.game.writeup import Setup
from pipeline.labels import kind_named
from pipeline.readings import LIKELY, Cell, Reading
from pipeline.reconcile.blocks import Block, BlockLine
from pipeline.reconcile.ink import best_value, is_a_minus, is_sure
from pipeline.reconcile.options import hand_options, own_values
from pipeline.reconcile.plans import PlannedLine
from pipeline.sheet import Box, Kind, Row, Sheet
from pipeline.verdict.audit import audit

# All of these are chosen.
MOST_MARGIN_NOTES = 4
COULD_BE = -2.0  # the log-likelihood from which a line could be a hand or a penalty
PENALTY_NOTE = 0.4  # the probability from which a note is taken for a penalty
POINTS_COLUMN = 4  # so many minuses make a column one of points
CAPTION_GAP = 4  # a note's heights, between it and the word that introduces it
ROW_WEIGHT = 3  # a note belongs to the row that it stands beside, so distance down counts so many times


def skipped_row(index: int, lines: Sequence[BlockLine], parts: Sequence[PlannedLine], setup: Setup) -> Row | None:
    """The row to ask about for a line that the plan passes over; None if it is plainly nothing of the game's."""
    line, rules = lines[index], setup.rules
    ink, heading = line.ink, parts[index].before.last is None
    if line.withdrawn or line.in_title:
        return None
    kinds = [(Kind.HAND, hand_options(ink, setup))]
    if rules.penalties:
        kinds.append((Kind.PENALTY, own_values(list(single_penalties(rules, setup.width, MOST_HANDS)))))
    for kind, options in kinds:
        likelihoods = ink.likelihoods(options.rows).sum(axis=1)
        if likelihoods.max() > COULD_BE:
            return asked(kind, line, options.rows[likelihoods.argmax()].tolist())
    numbers = sum(map(is_sure, ink.cells))
    # Running totals of any number of hands add up without their first line, so only a top line may be start numbers.
    may_be_first_hand = line.depth > 0 or ink.best.min() < 0
    if heading and not rules.hands_per_result and may_be_first_hand and np.count_nonzero(ink.best) > 1:
        return asked(Kind.HAND, line, ink.best.tolist())
    heads = [above.ink.best for above in lines[: first_used(parts)]]
    repeats_a_head = any(2 * (head == ink.best).sum() > len(head) for head in heads)
    if 2 * numbers >= len(ink.cells) and not heading and not repeats_a_head:
        return asked(Kind.SUBTOTAL, line, ink.best.tolist())
    if rules.penalties and not heading and any(map(is_a_minus, ink.cells)):
        return asked(Kind.PENALTY, line, ink.best.tolist())
    return None


def first_used(parts: Sequence[PlannedLine]) -> int:
    return next(index for index, part in enumerate(parts) if part.role)


def asked(kind: Kind, line: BlockLine, values: Sequence[int]) -> Row:
    doubtful = tuple(column for column, value in enumerate(values) if value)
    return Row(kind, line.ink.shown(values), doubtful=doubtful or (0,), boxes=line.boxes)


def margin_penalties(readings: Sequence[Reading], blocks: Sequence[Block], setup: Setup) -> Iterator[tuple[Box, int]]:
    """Penalties noted outside the players' columns."""
    values = {min(penalty) for penalty in setup.rules.penalties}
    lines = [line for block in blocks for line in block.lines]
    used = {id(cell) for line in lines for cell in line.ink.cells}
    # Hand 3's or hand 6's own number, with a speck before it.
    for above, line in pairwise(lines):
        if above.label and line.label and -1 - (best_value(above.label) or 0) == best_value(line.label):
            used.add(id(line.label))
    # A column of points that belongs to no block is the edge of one, which another photo shows whole.
    tables = [table for reading in readings for table in reading.tables if len(readings) > 1]
    for column in (column for table in tables for column in zip(*table, strict=True)):
        if (
            sum(is_a_minus(cell) and best_value(cell) not in values for cell in column if id(cell) not in used)
            >= POINTS_COLUMN
        ):
            used.update(map(id, column))
    for page, reading in enumerate(readings):
        cells: list[Cell] = [*reading.notes, *(cell for table in reading.tables for row in table for cell in row)]
        top = min((line.boxes[0].top for line in lines if line.page == page and not line.in_title), default=0)
        for cell in cells if values else ():
            if (
                id(cell) in used
                or (1 - cell.word) * sum(exp(cell.likelihood(value)) for value in values) < PENALTY_NOTE
            ):
                continue
            # In "Runda ... 3" the dotted line can pass for a minus.
            if not (cell.box.bottom <= top and any(introduces(other, cell.box) for other in cells)):
                yield replace(cell.box, page=page), max(values, key=cell.likelihood)


def introduces(cell: Cell, box: Box) -> bool:
    """Whether this is a word just before that place, and not the word for a penalty."""
    height = box.bottom - box.top
    beside = (
        cell.box.top < box.bottom
        and box.top < cell.box.bottom
        and -height < box.left - cell.box.right < CAPTION_GAP * height
    )
    return beside and cell.word > LIKELY and kind_named(cell.label) is not Kind.PENALTY


def with_margin_penalty(rows: list[Row], box: Box, value: int, setup: Setup) -> list[Row]:
    """The sheet with a line for that penalty: beside where it stands, for the player whose sums hold it."""

    def distance(other: Box) -> tuple[bool, float]:
        across = abs(other.left + other.right - box.left - box.right)
        return other.page != box.page, across + ROW_WEIGHT * abs(other.top + other.bottom - box.top - box.bottom)

    beside = min(range(len(rows)), key=lambda row: min(map(distance, rows[row].boxes)))
    columns = sorted(range(setup.width), key=lambda column: distance(rows[beside].boxes[column]))
    noted = [row for row in rows[max(beside - 1, 0) : beside + 2] if row.kind is Kind.PENALTY and value in row.written]
    if any(row.boxes[0] != row.boxes[-1] for row in noted):
        return rows  # the note only points at a line that is already there
    tries = []
    for column in columns:
        written = tuple(value if other == column else None for other in range(len(columns)))
        row = Row(Kind.PENALTY, written, doubtful=(column,), boxes=(box,) * len(columns))
        for place in (beside + 1, beside):
            sheet = Sheet((*rows[:place], row, *rows[place:]))
            findings = audit(sheet, setup.rules, scorer=setup.scorer, lowest=setup.lowest).findings
            tries.append((len(findings), place, row))
    fewest, place, row = min(tries, key=lambda one: one[0])
    if len({one[2].written for one in tries if one[0] == fewest}) > 1:  # nothing says whose it is
        row = replace(row, doubtful=tuple(range(len(columns))))
    return [*rows[:place], row, *rows[place:]]
