"""The small boxes on an own sheet's lines: the hand that a penalty or a second line belongs to, and prize ticks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.form import Form
from pipeline.reading.boxes import (
    DRIFT,
    INK,
    SCALE,
    Tick,
    box_of,
    crop,
    depths,
    locate,
    locate_together,
    moved,
    read_tick,
)
from pipeline.reading.cells import read_slots
from pipeline.reading.entries import Entries
from pipeline.reading.grid import Slot
from pipeline.reading.pixels import Picture
from pipeline.readings import LIKELY, Cell, LineMark, Reading, Table
from pipeline.sheet import Box

# All chosen.
TAILS = 2 * SCALE  # pixels by which a tick may stick out of its box
RIM = 4  # pixels that a box's outline takes from its inside
CLEAR_NUMBER = np.log(0.9)  # of a hand's number beside a penalty
LEAST_INK = 25  # pixels
PAPER_LIGHT = 70  # the percentile of a box's light that is its bare paper


class Marks(NamedTuple):
    boxes: list[Box]  # what stands in these is no part of the table
    marks: list[LineMark]
    second_line: LineMark | None
    notes: list[Cell]  # points, written in a box that is for a hand's number


def read_marks(grey: Picture, form: Form) -> Marks:
    boxes, marks, second_line, notes = [], [], None, []
    for result in range(form.results if form.prize_hands else 0):
        lines = list(form.prize_lines(result))
        for box, line in _located(grey, form, lines, [box_of(form.prize_box(line)) for line in lines]):
            boxes.append(Box(box.left - TAILS, box.top - TAILS, box.right + TAILS, box.bottom + TAILS))
            marks += [LineMark(line, ticked=True)] * (read_tick(grey, box) is Tick.TICKED)
    for lines in filter(any, ([form.second_line], list(form.penalty_lines))):
        for box, line in _located(grey, form, lines, [box_of(form.hand_box(line)) for line in lines]):
            boxes.append(box)
            if (cell := _read_small_box(grey, box)) is None or not cell.text:
                continue
            if not cell.text.isdigit():
                notes.append(cell)
                continue
            mark = LineMark(line, hand=int(cell.text))
            if lines == [form.second_line]:  # unsure will do: the rules say which hand has two lines
                second_line = mark
            elif cell.likelihood(mark.hand) > CLEAR_NUMBER:
                marks.append(mark)
    return Marks(boxes, marks, second_line, notes)


def _read_small_box(grey: Picture, expected: Box) -> Cell | None:
    """The entry model takes so small a box and its caption for one word, so the ink is looked for directly.

    It is read without the outline, whose sides would pass for digits.
    """
    box = locate(grey, expected, SCALE) or expected
    ink = depths(crop(grey, box, RIM))[2 * RIM : -2 * RIM, 2 * RIM : -2 * RIM] > INK
    if ink.sum() < LEAST_INK:
        return None
    left, top, width, height = cv2.boundingRect(ink.astype(np.uint8))
    size, one, across = np.array([[width, height]], float), np.ones(1), np.array([[1.0, 0.0]])
    centre = size / 2 + (box.left + RIM + left, box.top + RIM + top)
    entry = Entries(one, one, centre, size, across, across[:, ::-1], centre, size, one)
    inside = np.s_[box.top + RIM : box.bottom - RIM, box.left + RIM : box.right - RIM]
    alone = np.full_like(grey, np.percentile(grey[inside], PAPER_LIGHT))
    alone[inside] = grey[inside]
    return read_slots(alone, np.eye(3), entry, [Slot(centre[0], size[0], [0])])[0]


def _located(grey: Picture, form: Form, lines: list[int], printed: list[Box]) -> Iterator[tuple[Box, Box]]:
    """Where each box really stands, and with it its whole line."""
    for line, place, box in zip(lines, printed, locate_together(grey, printed, DRIFT * SCALE) or (), strict=False):
        yield box, moved(box_of(form.across(line)), box.left - place.left, box.top - place.top)


def without_caption(reading: Reading, form: Form) -> Reading:
    """Its words may pass for handwriting or loose ink, and so for a remark. A number there is kept."""
    line = form.across(form.caption_line)
    near = box_of(line._replace(left=form.label(form.caption_line).right + DRIFT).grown(DRIFT / 2))

    def is_caption(cell: Cell) -> bool:
        return cell.word > LIKELY and near.holds(cell.box)

    tables = [[[_emptied(c) if is_caption(c) else c for c in row] for row in table] for table in reading.tables]
    notes = tuple(cell for cell in reading.notes if not is_caption(cell))
    return replace(reading, tables=tables, notes=notes, loose_ink=tuple(filterfalse(near.holds, reading.loose_ink)))


def with_second_line_in_place(table: Table, mark: LineMark, columns: int) -> Table:
    """Moves the spare line up, under the printed number of its hand. If that is not found, it stays where it is."""
    spare = [(r, c) for r, row in enumerate(table) for c, cell in enumerate(row) if mark.line.holds(cell.box)]
    labels = {0, *(c for _, c in spare[:1])}  # of the two blocks
    hand = [(r, c) for r, row in enumerate(table) for c in labels if row[c].text == str(mark.hand)]
    if len(hand) != 1 or len(spare) != 1 + columns or len({r for r, _ in spare}) != 1:
        return table
    (under, label), table = hand[0], [list(row) for row in table]
    line = list(map(_emptied, table[under]))
    for step, (r, c) in enumerate(spare[1:], 1):
        line[label + step], table[r][c] = table[r][c], _emptied(table[r][c])
    line[label] = table[under][label]
    return [*table[: under + 1], line, *table[under + 1 :]]


def _emptied(cell: Cell) -> Cell:
    return Cell(cell.box, "", {None: 0.0})
