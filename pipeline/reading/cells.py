"""Reads the cells of a grid, or boxes whose place is known."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, log
from typing import NamedTuple

import numpy as np

from pipeline.reading.crops import EntryMarks
from pipeline.reading.entries import CLEAR, SURE, Entries, FoundInk, find_ink, moved
from pipeline.reading.grid import Slot
from pipeline.reading.numbers import read_entries
from pipeline.reading.pixels import Array, Picture, in_grey
from pipeline.reading.recognition import Recognition, as_cell, blended
from pipeline.readings import LIKELY, Cell
from pipeline.sheet import Box

EMPTY = Recognition({"": 1.0}, EntryMarks())
# All of these are chosen. Weights are against 1 for an entry that was found with certainty.
OVERLOOKED = 0.01  # the weight of what is read in a cell in which no entry was found
BLOT = 0.01  # the weight that a blot or a dash keeps beside a number
NEAR_GAP = 0.8  # digit heights: entries nearer than this may well be one number
JOINED_NEAR, JOINED_FAR = 0.5, 0.02  # the weights of reading a cell's entries as one number
DIGIT_TO_CELL, DIGIT_WIDTH = 0.6, 0.6  # a usual digit's height in cell heights, and its width in its own height
GLARE = 1.08  # a cell this many times as bright as the paper around it reflects a lamp
NEARLY_WHITE = 230  # grey levels, which a reflection reaches and a gap between shadows does not
TABLE_TOP = 0.6  # of the cells' usual brightness
GLARE_PLACES = ((0, 0), (0, -3), (0, 3), (-2, 0), (2, 0))  # in cell sizes: the cell itself, and the paper around it
GLARE_SAMPLES = np.array(
    [(x + dx, y + dy) for x, y in GLARE_PLACES for dx in np.linspace(-0.4, 0.4, 9) for dy in (-0.3, 0, 0.3)]
)
AREA_MARGIN, BOX_HEIGHT = 16, 24  # pixels, as the entry model is shown a part of a page and a box in it


class Crop(NamedTuple):
    """A place to read, and how far to believe that it holds the cell's value."""

    centre: Array
    size: Array
    across: Array
    weight: float


def crops_of(slot: Slot, entries: Entries, digit_height: float) -> list[Crop]:
    """One for each entry in the cell. Several may be an old and a new number, or one in parts, so they are also read
    together."""
    found = slot.entries
    if not found:
        return [Crop(slot.centre, np.array([DIGIT_WIDTH, 1]) * digit_height, np.array([1.0, 0.0]), OVERLOOKED)]
    centres, sizes, across, scores = (
        entries.centre[found],
        entries.size[found],
        entries.across[found],
        entries.score[found],
    )
    if len(found) == 1:
        return [Crop(centres[0], sizes[0], across[0], slot.claim * min(1.0, scores[0] / SURE) ** 2)]
    low, high = (centres - sizes / 2).min(0), (centres + sizes / 2).max(0)
    width, height = (high - low)[0], sizes[:, 1].max()
    near = width - sizes[:, 0].sum() < NEAR_GAP * digit_height
    together = Crop((low + high) / 2, np.array([width, height]), across[0], JOINED_NEAR if near else JOINED_FAR)
    return [*map(Crop, centres, sizes, across, scores**2), together]


def box_around(places: Sequence[Slot | Crop]) -> Box:
    left, top, right, bottom = inf, inf, 0.0, 0.0
    for place in places:
        (x, y), (width, height) = place.centre.tolist(), place.size.tolist()
        left, top = min(left, x - width / 2), min(top, y - height / 2)
        right, bottom = max(right, x + width / 2), max(bottom, y + height / 2)
    return Box(max(0, int(left)), max(0, int(top)), int(right), int(bottom))


def cell_of(slot: Slot, crops: Sequence[Crop], found: Sequence[Recognition]) -> Cell:
    box = box_around([slot, *crops[: len(slot.entries)]])  # grown to hold writing that crosses the cell's lines
    if len(crops) == 1:
        weight = crops[0].weight
        return as_cell(blended([found[0], EMPTY], [weight, 1 - weight]) if weight < 1 else found[0], box)
    weights = [crop.weight * (1 + BLOT - one.emptiness) for crop, one in zip(crops, found, strict=True)]
    parts: list[Cell] = []
    for crop, recognition in zip(crops[:-1], found, strict=False):
        part = as_cell(recognition, box_around([crop]))
        if part.is_written and not any(is_echo(part, other, crop.weight < CLEAR**2) for other in parts):
            parts.append(part)
    parts.sort(key=lambda part: part.box.left)
    return replace(as_cell(blended(found, weights), box), parts=tuple(parts) if len(parts) > 1 else ())


def is_echo(part: Cell, other: Cell, faint: bool) -> bool:
    """The crop of a sign, a blot or a tail shows the number beside it too, which is then read twice."""
    gap = max(part.box.left - other.box.right, other.box.left - part.box.right)
    reach = NEAR_GAP * (other.box.bottom - other.box.top) if faint else 0
    digits, others = part.text.lstrip("+-"), other.text.lstrip("+-")
    is_unclear = max(part.likelihoods.values(), default=0) < log(LIKELY)
    return (digits == others and gap < reach) or (bool(others) and others in digits and is_unclear and gap < 0)


def lighting(grey: Picture, view: Array, slots: Sequence[Slot]) -> tuple[list[bool], list[bool]]:
    """Which cells are under glare: brighter than the paper on all sides, as no shadow's edge is. And which are too
    dark to be on the paper."""
    centres, sizes = np.array([slot.centre for slot in slots]), np.array([slot.size for slot in slots])
    points = moved(centres[:, None] + sizes[:, None] * GLARE_SAMPLES, np.linalg.inv(view)).astype(int)
    x, y = np.clip(points, 0, np.array(grey.shape[::-1]) - 1).T
    within, *around = np.median(grey[y, x].reshape(len(GLARE_PLACES), 3, -1, len(slots)), axis=2)
    glare, dark = (
        (within > np.maximum(GLARE * np.max(around, axis=0), NEARLY_WHITE)).any(0),
        within.max(0) < TABLE_TOP * np.median(within),
    )
    return glare.tolist(), dark.tolist()


def read_slots(grey: Picture, view: Array, entries: Entries, slots: Sequence[Slot]) -> list[Cell]:
    """`view` leads from the photo to the page on which the entries and slots are placed."""
    heights = entries.size[entries.score > SURE, 1]
    digit_height = float(np.median(heights)) if len(heights) else DIGIT_TO_CELL * slots[0].size[1]
    crops = [crops_of(slot, entries, digit_height) for slot in slots]
    centre, size, across, _ = map(np.array, zip(*(crop for some in crops for crop in some), strict=True))
    ones = np.ones(len(centre))
    places = Entries(ones, ones, centre, size, across, across[:, ::-1] * (-1, 1), centre, size, ones)
    found = iter(read_entries(grey, places.seen_through(np.linalg.inv(view))))
    cells = [cell_of(slot, some, [next(found) for _ in some]) for slot, some in zip(slots, crops, strict=True)]
    scores = entries.score.tolist()
    for k, (slot, glare, dark) in enumerate(zip(slots, *lighting(grey, view, slots), strict=True)):
        # A long word has no clear centre, so it scores low however plainly it is written.
        faint = bool(slot.entries) and scores[slot.entries[0]] < CLEAR and (dark or cells[k].word < LIKELY)
        if faint or glare:
            cells[k] = replace(cells[k], glare=glare, faint=faint)
    return cells


def find_in(grey: Picture, area: Box, scale: float) -> FoundInk:
    """The ink in a part of an upright page."""
    margin = AREA_MARGIN
    view = np.array([[scale, 0, margin - scale * area.left], [0, scale, margin - scale * area.top], [0, 0, 1]])
    size = int((area.right - area.left) * scale) + 2 * margin, int((area.bottom - area.top) * scale) + 2 * margin
    entries, loose = find_ink(grey, view, size)
    inside = ((entries.centre > (area.left, area.top)) & (entries.centre < (area.right, area.bottom))).all(1)
    return FoundInk(entries[inside], loose)


def read_boxes(page: Picture, boxes: Sequence[Box]) -> list[Cell]:
    """What is written in boxes of about one height on an upright page."""
    grey = in_grey(page)
    corners = np.array([[(box.left, box.top), (box.right, box.bottom)] for box in boxes])
    centres, sizes = corners.mean(1), corners[:, 1] - corners[:, 0]
    entries, _ = find_in(grey, Box(*corners[:, 0].min(0), *corners[:, 1].max(0)), BOX_HEIGHT / np.median(sizes[:, 1]))
    slots = []
    for centre, size in zip(centres, sizes, strict=True):
        inside = np.flatnonzero((np.abs(entries.centre - centre) < size / 2).all(1)).tolist()
        slots.append(Slot(centre, size, [k for k in inside if k == inside[0] or entries.score[k] > SURE]))
    return read_slots(grey, np.eye(3), entries, slots)
