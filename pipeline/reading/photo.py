"""One picture in, its straightened page and its reading out."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from pipeline.reading.cells import find_in, read_slots
from pipeline.reading.debug import draw_entries, draw_reading
from pipeline.reading.entries import Entries, moved
from pipeline.reading.grid import Slot, find_grids, outside
from pipeline.reading.own_sheet import find_own_sheet
from pipeline.reading.page import FEWEST_ENTRIES, straightening, survey
from pipeline.reading.pixels import Array, Picture, in_grey
from pipeline.readings import Head, Reading
from pipeline.refusal import Refusal


@dataclass(frozen=True)
class Photo:
    picture: Picture
    straightening: tuple[Array, tuple[int, int]] | None  # None where the picture is the page already
    reading: Reading

    @cached_property
    def page(self) -> Picture:
        """Upright and straightened, as the reading's boxes have it."""
        if self.straightening is None:
            return self.picture
        return cv2.warpPerspective(self.picture, *self.straightening, borderValue=(255, 255, 255))


def read_tables(grey: Picture, view: Array, entries: Entries, head: Head) -> Reading:
    grids = find_grids(entries)
    notes = [Slot(entries.centre[k], entries.size[k], [k]) for k in outside(entries, grids)]
    cells = iter(read_slots(grey, view, entries, [slot for grid in grids for row in grid for slot in row] + notes))
    tables = [[[next(cells) for _ in row] for row in grid] for grid in grids]
    last = max(grids, key=len)[-1]
    below = moved(np.array([slot.centre + slot.size * (0, 1.2) for slot in last]), np.linalg.inv(view))
    return Reading(tables, head, tuple(cells), cut_off=bool(((below < 0) | (below > grey.shape[::-1])).any()))


def why_no_table(grey: Picture) -> Refusal:
    small = cv2.resize(grey, None, fx=800 / max(grey.shape), fy=800 / max(grey.shape), interpolation=cv2.INTER_AREA)
    darkest, lightest = np.percentile(small, (0.5, 99.5))
    if lightest < 40:
        return Refusal("photo.too-dark")
    if lightest - darkest > 30 and np.percentile(np.abs(cv2.Laplacian(small, cv2.CV_16S)), 99.9) < 12:
        return Refusal("photo.blurred")
    return Refusal("photo.no-table")


def read_photo(picture: Picture, debug: Path | None = None) -> Photo:
    """Raises Refusal where there is no table."""
    cv2.setNumThreads(1)  # a batch has a process for each core
    own = find_own_sheet(picture)
    picture = own.page if own else picture
    grey = in_grey(picture)
    entries = find_in(grey, own.body, 900 / len(grey)) if own else survey(grey)
    if entries is None or entries.tabled.sum() < FEWEST_ENTRIES:
        raise why_no_table(grey)
    to_page = None if own else straightening(entries)
    view = to_page[0] if to_page else np.eye(3)
    photo = Photo(picture, to_page, read_tables(grey, view, entries.seen_through(view), own.head if own else Head()))
    if debug:
        draw_entries(picture, entries, debug)
        draw_reading(photo.page, photo.reading, debug)
    return photo
