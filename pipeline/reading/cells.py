"""Reads the cells of a grid, or boxes whose place is known."""

from collections.abc import Sequence

import numpy as np

from pipeline.reading.crops import MARKS
from pipeline.reading.entries import SURE, Entries, find_entries
from pipeline.reading.grid import Slot
from pipeline.reading.numbers import read_entries
from pipeline.reading.pixels import Array, Picture, in_grey
from pipeline.reading.sight import Sight, as_cell, blended
from pipeline.readings import Cell
from pipeline.sheet import Box

EMPTY = Sight({"": 1.0}, np.zeros(len(MARKS)))
OVERLOOKED = 0.01  # the weight of what is read in a cell in which no entry was found


def targets(entries: Entries, slots: Sequence[Slot]) -> tuple[Entries, list[list[float]]]:
    """What to read for each slot, and how far to believe each reading.

    Two entries in a cell may be an old and a new number, or one in two parts. All are read, and the rules choose.
    """
    usual = np.median(entries.size[entries.score > SURE, 1]) if (entries.score > SURE).any() else 0.6 * slots[0].size[1]
    places, weights = [], []
    for slot in slots:
        found = slot.entries[:2]
        here = [(*entries.centre[k], *entries.size[k], *entries.across[k]) for k in found]
        belief = [slot.claim * min(1.0, float(entries.score[k]) / SURE) ** 2 for k in found]
        if not found:
            here, belief = [(*slot.centre, 0.6 * usual, usual, 1, 0)], [OVERLOOKED]
        elif len(found) == 2:
            low, high = (
                (entries.centre[found] - entries.size[found] / 2).min(0),
                (entries.centre[found] + entries.size[found] / 2).max(0),
            )
            gap = (high - low)[0] - entries.size[found, 0].sum()
            here.append((*(low + high) / 2, (high - low)[0], entries.size[found, 1].max(), *entries.across[found[0]]))
            belief = [*entries.score[found] ** 2, 0.5 if gap < 0.8 * usual else 0.02]
        places += here
        weights.append(belief)
    centre, size, across = np.split(np.array(places), 3, axis=1)
    ones = np.ones(len(places))
    return Entries(ones, ones, centre, size, across, across[:, ::-1] * (-1, 1), centre, size, ones), weights


def box_of(slot: Slot, entries: Entries) -> Box:
    """The cell, grown to hold writing that crosses its lines."""
    parts = [(slot.centre, slot.size), *((entries.centre[k], entries.size[k]) for k in slot.entries)]
    edges = [
        (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        for (x, y), (width, height) in ((centre.tolist(), size.tolist()) for centre, size in parts)
    ]
    left, top, right, bottom = zip(*edges, strict=True)
    return Box(*(max(0, int(edge)) for edge in (min(left), min(top), max(right), max(bottom))))


def read_slots(grey: Picture, view: Array, entries: Entries, slots: Sequence[Slot]) -> list[Cell]:
    """`view` leads from the photo to the page on which the entries and slots are placed."""
    places, weights = targets(entries, slots)
    sights = iter(read_entries(grey, places.seen_through(np.linalg.inv(view))))
    cells = []
    for slot, belief in zip(slots, weights, strict=True):
        seen = [next(sights) for _ in belief]
        if len(seen) > 1:  # a blot beside a number takes nothing from it
            belief = [weight * (1.01 - sight.spellings[""]) for weight, sight in zip(belief, seen, strict=True)]
        elif belief[0] < 1:
            seen, belief = [*seen, EMPTY], [*belief, 1 - belief[0]]
        cells.append(as_cell(blended(seen, belief) if len(seen) > 1 else seen[0], box_of(slot, entries)))
    return cells


def find_in(grey: Picture, area: Box, scale: float) -> Entries:
    """The entries in a part of an upright page."""
    margin = 16
    view = np.array([[scale, 0, margin - scale * area.left], [0, scale, margin - scale * area.top], [0, 0, 1]])
    size = int((area.right - area.left) * scale) + 2 * margin, int((area.bottom - area.top) * scale) + 2 * margin
    entries = find_entries(grey, view, size)
    return entries[((entries.centre > (area.left, area.top)) & (entries.centre < (area.right, area.bottom))).all(1)]


def read_boxes(page: Picture, boxes: Sequence[Box]) -> list[Cell]:
    """What is written in boxes of about one height on an upright page."""
    grey = in_grey(page)
    corners = np.array([[(box.left, box.top), (box.right, box.bottom)] for box in boxes])
    centres, sizes = corners.mean(1), corners[:, 1] - corners[:, 0]
    entries = find_in(grey, Box(*corners[:, 0].min(0), *corners[:, 1].max(0)), 24 / np.median(sizes[:, 1]))
    slots = []
    for centre, size in zip(centres, sizes, strict=True):
        inside = np.flatnonzero((np.abs(entries.centre - centre) < size / 2).all(1)).tolist()
        slots.append(Slot(centre, size, [k for k in inside if k == inside[0] or entries.score[k] > SURE]))
    return read_slots(grey, np.eye(3), entries, slots)
