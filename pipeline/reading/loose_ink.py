"""Finds pen strokes that the entry model passes over: a line through a row, an arrow, a number squeezed in.

It knows no shapes. The rules of the table and the entries are taken out of the page's ink, and this is what is left.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from pipeline.reading.crops import seen
from pipeline.reading.entries import SURE, Entries
from pipeline.reading.pixels import Array, Picture
from pipeline.readings import LIKELY, Cell, Reading, Table
from pipeline.sheet import Box

# All chosen. Lengths are pixels of a page whose digits are this high, and darkness is a share of the pen's.
DIGIT = 16
WIDEST_STROKE = 7
RULE_LENGTH, RULE_SLACK = 2 * DIGIT + 1, 3  # straight for so long, within so much
INK = 0.25
AROUND_ENTRY, AROUND_CIRCLED, AROUND_WORD = (5, 2), (15, 11), (6, 12)  # across and down: tails, rings and loops
MARKED = 0.2  # the probability of a ring or a scribble, from which its ink is expected
JOINED = 7  # pieces of ink this near each other are one
LEAST_INK = 28  # pixels of a piece
BLOT, PAPER = 0.7, 85  # the mean darkness of a scribble's core; the percentile of the light around it that is paper
THIN, LIKE_RULES = 0.3, 3  # so many pieces under each other, each this flat, are rules that bend with the paper
MIDDLE = 3  # above and below the middle of an entry, where a line goes through it rather than under or over it
BESIDE = 6  # how far such a line goes on at either side
PEN_LINE, ABOVE_RULING, USUAL_RULING = 0.45, 2.0, 75  # its darkness; times that percentile of the page's entries


class PageInk:
    """The darkness of a straightened page, at a scale that suits the constants."""

    def __init__(self, grey: Picture, view: Array, entries: Entries) -> None:
        self.scale = DIGIT / float(np.median(entries.size[entries.tabled, 1]))
        zoom = np.diag([self.scale, self.scale, 1])
        self.entries = entries[entries.score > SURE].seen_through(zoom)
        width, height = (self.entries.centre + self.entries.size / 2).max(0).astype(int) + 3 * DIGIT
        page = self.page = seen(grey, zoom @ view, (width, height))
        paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, ones(WIDEST_STROKE, WIDEST_STROKE))
        self.dark = cv2.divide(paper - page, paper, scale=255)
        self.level, self.plumb = (
            cv2.morphologyEx(cv2.dilate(self.dark, ones(*slack)), cv2.MORPH_OPEN, ones(*length))
            for slack, length in (((RULE_SLACK, 1), (1, RULE_LENGTH)), ((1, RULE_SLACK), (RULE_LENGTH, 1)))
        )
        self.pen = float(
            np.median([self.dark[area].max(initial=1) for area in self.areas(self.entries.tabled, (0, 0))])
        )

    def areas(self, chosen: Array, margin: tuple[int, int]) -> list[tuple[slice, slice]]:
        centres, reaches = self.entries.centre[chosen], self.entries.size[chosen] / 2 + margin
        edges = np.maximum(np.c_[centres - reaches, centres + reaches + 1], 0).astype(int).tolist()
        return [np.s_[top:bottom, left:right] for left, top, right, bottom in edges]

    def within(self, cells: Sequence[Cell]) -> Array:
        """For each cell, which entries stand in it."""
        boxes = self.scale * np.reshape([(c.box.left, c.box.top, c.box.right, c.box.bottom) for c in cells], (-1, 1, 4))
        return np.asarray(((self.entries.centre > boxes[..., :2]) & (self.entries.centre < boxes[..., 2:])).all(2))


def ones(rows: int, columns: int) -> Array:
    return np.ones((rows, columns), np.uint8)


def with_loose_ink(reading: Reading, grey: Picture, view: Array, entries: Entries) -> Reading:
    """`view` leads from the photo to the page on which the entries and the reading's cells are placed."""
    ink = PageInk(grey, view, entries)
    cells = [*reading.notes, *(cell for table in reading.tables for row in table for cell in row)]
    crossed = crossed_entries(ink)
    tables = [with_struck_rows(table, ink, crossed) for table in reading.tables]
    return replace(reading, tables=tables, loose_ink=loose_pieces(ink, cells))


def crossed_entries(ink: PageInk) -> Array:
    """Which entries have a pen's line through their middle. The number model takes that for the paper's ruling."""
    centres, half_widths = ink.entries.centre, ink.entries.size[:, :1] / 2 + BESIDE
    x = np.clip(centres[:, :1] + half_widths * (-1, 0, 1), 0, ink.level.shape[1] - 1).astype(int)
    y = np.clip(centres[:, 1:] + np.arange(-MIDDLE, MIDDLE + 1), 0, len(ink.level) - 1).astype(int)
    left, middle, right = ink.level[y[:, :, None], x[:, None]].max(1).T
    lines = np.minimum(middle, np.maximum(left, right))
    return np.asarray(lines > max(PEN_LINE * ink.pen, ABOVE_RULING * np.percentile(lines, USUAL_RULING)))


def with_struck_rows(table: Table, ink: PageInk, crossed: Array) -> Table:
    """One number may have strayed onto a rule, so it takes two neighbours."""
    if crossed.sum() < 2:
        return table
    rows = []
    for row in table:
        through = np.r_[False, (ink.within(row) & crossed).any(1), False]
        struck = through[1:-1] & (through[:-2] | through[2:])
        rows.append([replace(cell, struck=1.0) if one else cell for cell, one in zip(row, struck, strict=True)])
    return rows


def loose_pieces(ink: PageInk, cells: Sequence[Cell]) -> tuple[Box, ...]:
    left_over = (cv2.subtract(ink.dark, cv2.add(ink.level, ink.plumb)) > INK * ink.pen).astype(np.uint8)
    for chosen, margin in (
        (np.arange(len(ink.entries)), AROUND_ENTRY),
        (ink.within([cell for cell in cells if cell.circled > MARKED]).any(0), AROUND_CIRCLED),
        (ink.within([cell for cell in cells if cell.word > LIKELY]).any(0), AROUND_WORD),
    ):
        for area in ink.areas(np.asarray(chosen), margin):
            left_over[area] = 0
    for box in (cell.box for cell in cells if cell.corrected > MARKED):
        left, top, right, bottom = (round(ink.scale * edge) for edge in (box.left, box.top, box.right, box.bottom))
        left_over[top:bottom, left:right] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(left_over, ones(JOINED, JOINED)))
    amounts = np.bincount(labels[left_over > 0], minlength=len(stats))
    left, top, width, height = (stats[:, :4] + JOINED // 2 * np.array([1, 1, -2, -2])).T
    flat = (height < THIN * width) & (width > DIGIT / 2) & (amounts > 0)
    found = []
    for k in np.flatnonzero(amounts >= LEAST_INK).tolist():
        edges = np.array([left[k], top[k], left[k] + width[k], top[k] + height[k]])
        stacked = (flat & (left < edges[2]) & (left + width > edges[0])).sum() >= LIKE_RULES
        alone = (
            (amounts >= LEAST_INK / 2) & (abs(top - top[k]) < DIGIT)
        ).sum() == 1  # a shallow curve leaves both ends
        is_rule = flat[k] and (stacked or alone)
        is_edge = height[k] > DIGIT and width[k] < THIN * height[k]  # of the paper, or a fold
        if not (is_rule or is_edge or is_blot(ink, Box(*edges))):
            found.append(Box(*np.rint(edges / ink.scale).astype(int).tolist()))
    return tuple(found)


def is_blot(ink: PageInk, box: Box) -> bool:
    """What is scribbled out says nothing."""
    x, y = (box.left + box.right) // 2, (box.top + box.bottom) // 2
    around, core = (ink.page[max(y - by, 0) : y + by, max(x - by, 0) : x + by] for by in (2 * DIGIT, DIGIT // 3))
    return bool(255 * (1 - core.mean() / (np.percentile(around, PAPER) + 1)) > BLOT * ink.pen)
