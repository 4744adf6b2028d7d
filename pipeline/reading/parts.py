"""A part of a photo that is read as one sheet, and what the rules make of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

import cv2
import numpy as np

from pipeline.reading.entries import Entries, moved
from pipeline.reading.page import FEWEST_ENTRIES
from pipeline.reading.photo import Photo
from pipeline.reading.pixels import CORNERS, Array
from pipeline.readings import LIKELY, Reading
from pipeline.sheet import Box

T = TypeVar("T")

# Chosen.
AROUND_ROWS = 1.5, 5, 2  # cells beside, rows above and rows below a sheet's numbers that are its own
MOST = 0.85  # of the entries in a region


@dataclass(frozen=True)
class Fit(Generic[T]):
    """What the rules make of a reading."""

    outcome: T
    boxes: Sequence[Box] = ()  # of the sheet's cells; none where the reading makes no sheet
    merit: float = 0  # about its right rows, less two for each fault
    complete: bool = False  # no part of another sheet could be in it, and none of its own be missing
    too_short: bool = False  # it lacks hands, so it is not two sheets
    poor: bool = True  # much of it is in doubt


@dataclass(frozen=True)
class Part(Generic[T]):
    photo: Photo
    weigh: Callable[[Reading], Fit[T]]
    outline: Array = field(default_factory=CORNERS.copy)  # four corners, as shares of the photo's width and height

    @cached_property
    def fit(self) -> Fit[T]:
        return self.weigh(self.photo.reading)

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        return tuple((x, y) for x, y in self.outline.astype(float).clip(0, 1).round(3).tolist())

    @property
    def numbers(self) -> int:
        cells = (cell for table in self.photo.reading.tables for row in table for cell in row)
        return sum(bool(cell.text) and cell.printed < LIKELY for cell in cells)

    @property
    def is_all_there_is(self) -> bool:
        """Whether it is at most one sheet, and hardly any other numbers were seen."""
        if not (self.fit.complete or self.fit.too_short):
            return False
        beside, above, below = AROUND_ROWS
        edges = np.array([(box.left, box.top, box.right, box.bottom) for box in self.fit.boxes])
        width, height = np.median(edges[:, 2:] - edges[:, :2], axis=0)
        edges = edges + np.array([-beside * width, -above * height, beside * width, below * height])
        centres = moved(self.photo.entries.centre[self.photo.entries.tabled], self.photo.view)[:, None]
        near = ((centres > edges[:, :2]) & (centres < edges[:, 2:])).all(2).any(1)
        return bool((~near).sum() < FEWEST_ENTRIES)

    @property
    def area(self) -> Array:
        """The polygon on its picture in which writing was seen."""
        entries = self.photo.entries
        return cv2.convexHull(entries.centre[entries.tabled].astype(np.float32))

    def has_most_of(self, entries: Entries) -> bool:
        return bool(self.photo.entries.tabled.sum() > MOST * entries.tabled.sum())
