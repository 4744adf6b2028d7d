"""The picture of one sheet in, its straightened page and its reading out."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from pipeline.reading.cells import find_in, read_slots
from pipeline.reading.debug import draw_entries, draw_reading
from pipeline.reading.edges import without_sheet_underneath
from pipeline.reading.entries import Entries, FoundInk, moved
from pipeline.reading.flaws import is_too_dark, why_no_table
from pipeline.reading.grid import Slot, find_grids, outside
from pipeline.reading.line_marks import Marks, read_marks, with_second_line_in_place, without_caption
from pipeline.reading.loose_ink import unexplained, without_entries
from pipeline.reading.markers import Placement, find_placements
from pipeline.reading.own_sheet import ENTRY_SCALE, read_own_sheet
from pipeline.reading.page import FEWEST_ENTRIES, straightening, survey
from pipeline.reading.pixels import Array, Picture, in_grey
from pipeline.readings import Head, Reading
from pipeline.sheet import Box

cv2.setNumThreads(1)  # a batch has a process for each core

NEXT_ROW = 1.2  # rows from the middle of the last one to where another would have to show


@dataclass(frozen=True)
class Photo:
    picture: Picture
    straightening: tuple[Array, tuple[int, int]] | None  # None where the picture is the page already
    reading: Reading
    entries: Entries  # on the picture

    @property
    def view(self) -> Array:
        """From the picture to the page."""
        return self.straightening[0] if self.straightening else np.eye(3)

    @cached_property
    def page(self) -> Picture:
        """Upright and straightened, as the reading's boxes have it."""
        if self.straightening is None:
            return self.picture
        page = cv2.warpPerspective(self.picture, *self.straightening, borderValue=(255, 255, 255))
        return without_sheet_underneath(page, self.reading)

    def draw(self, folder: Path) -> None:
        draw_entries(self.picture, self.entries, folder)
        draw_reading(self.page, self.reading, folder)


def read_photo(picture: Picture) -> Photo:
    """A picture of one sheet. Raises Refusal where it shows no table."""
    placements = find_placements(picture)
    return (read_own_paper(picture, placements[0]) if placements else None) or read_any_paper(picture)


def read_own_paper(picture: Picture, placement: Placement) -> Photo | None:
    """None where other paper lies on it."""
    if (own := read_own_sheet(picture, placement)) is None:
        return None
    grey = in_grey(own.page)
    entries, loose = find_in(grey, own.body, ENTRY_SCALE)
    boxes, marks, second_line, notes = read_marks(grey, own.form) if own.form else Marks([], [], None, [])
    in_a_box = [any(box.holds(Box(x, y, x, y)) for box in boxes) for x, y in entries.centre.tolist()]
    entries = entries[~np.array(in_a_box, bool)]
    if entries.tabled.sum() < FEWEST_ENTRIES:
        raise why_no_table(grey)
    reading = read_tables(grey, np.eye(3), FoundInk(entries, loose), own.head)
    reading = replace(reading, marks=tuple(marks), notes=(*reading.notes, *notes))
    if own.form and own.form.caption_line:
        reading = without_caption(reading, own.form)
    if own.form and second_line:
        tables = [with_second_line_in_place(table, second_line, own.form.columns) for table in reading.tables]
        reading = replace(reading, tables=tables)
    return Photo(own.page, None, reading, entries)


def read_any_paper(picture: Picture) -> Photo:
    grey = in_grey(picture)
    if is_too_dark(grey) or (ink := survey(grey)) is None:
        raise why_no_table(grey)
    view, size = straightening(ink.entries)
    return Photo(picture, (view, size), read_tables(grey, view, ink.seen_through(view), Head()), ink.entries)


def read_tables(grey: Picture, view: Array, ink: FoundInk, head: Head) -> Reading:
    entries = ink.entries
    grids = find_grids(entries)
    notes = [Slot(entries.centre[k], entries.size[k], [k]) for k in outside(entries, grids)]
    slots = [slot for grid in grids for row in grid for slot in row]
    read = read_slots(grey, view, entries, slots + notes)
    alone = entries[[slot.entries[0] for slot in slots if len(slot.entries) == 1]]
    loose = unexplained(without_entries(ink.loose, alone.centre, alone.size), read)
    cells = iter(read)
    tables = [[[next(cells) for _ in row] for row in grid] for grid in grids]
    last = max(grids, key=len)[-1]
    below = moved(np.array([slot.centre + slot.size * (0, NEXT_ROW) for slot in last]), np.linalg.inv(view))
    cut_off = bool(((below < 0) | (below > grey.shape[::-1])).any())
    return Reading(tables, head, tuple(cells), cut_off=cut_off, loose_ink=loose)
