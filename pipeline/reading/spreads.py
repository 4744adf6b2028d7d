"""Reads a photo as one sheet or as several, whichever makes more sense.

Own sheets are told apart by their markers. On other paper a gap between two sheets looks much like the gap between two
blocks of one, and a fold like an edge. So each likely parting is tried, and the caller's `weigh` says what a reading is
worth under the game's rules.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, TypeVar

import cv2
import numpy as np

from pipeline.reading.edges import Parting, partings, strokes_outside
from pipeline.reading.entries import Entries, find_ink
from pipeline.reading.markers import find_placements
from pipeline.reading.page import FEWEST_ENTRIES
from pipeline.reading.parts import Fit, Part
from pipeline.reading.photo import read_any_paper, read_own_paper, read_photo
from pipeline.reading.pictures import at_usual_size
from pipeline.reading.pixels import CORNERS, Array, Picture, in_grey
from pipeline.readings import Reading
from pipeline.refusal import Refusal

T = TypeVar("T")

# All chosen, on generated spreads.
CLOSE_LOOK = 1600  # the long side at which the writing of four sheets still shows
QUICK_LOOK = 1200  # the same, for some of it
TRIES, MOST_READS = 3, 16  # partings of one region, and regions of one photo
PARTING_WORTH = {0: -1.0, 1: 1.0, 2: 3.0}  # by its edges, in the unit of `Fit.merit`
LEAST_REGION = 0.5  # of the photo's long side; in less, a short table's digits look too large to be found
MARGIN = 0.3  # around a region's tables, for their head, as a share of their size
MOST_NUMBERS = 600  # on one sheet
FEWEST_OF_TWO = 18  # entries, on two sheets
FEWEST_NUMBERS = 4  # on paper that is worth a mention, though it makes no sheet
SAMPLED = np.s_[::8, ::8]  # the pixels from which the paper's colour is taken


def find_parts(open_picture: Callable[[int], Picture], weigh: Callable[[Reading], Fit[T]]) -> list[Part[T]]:
    """The photo's sheets, in reading order. `open_picture` takes the detail. Raises Refusal where there is no table."""
    return _in_reading_order(_without_scraps(_plain_or_mirrored(open_picture, lambda show: Spread(show, weigh).read())))


def find_one_part(picture: Picture, weigh: Callable[[Reading], Fit[T]]) -> Part[T]:
    """For a picture that a person has said to be of one sheet."""

    def read(show: Callable[[int], Picture]) -> list[Part[T]]:
        photo = read_photo(show(1))
        return [Part(photo, weigh)]

    return _plain_or_mirrored(lambda _: picture, read)[0]


def _plain_or_mirrored(
    open_picture: Callable[[int], Picture], read: Callable[[Callable[[int], Picture]], list[Part[T]]]
) -> list[Part[T]]:
    """A phone's front camera mirrors a photo."""
    parts = read(open_picture)
    if all(part.fit.poor for part in parts):
        with suppress(Refusal):
            mirrored = read(lambda detail: cv2.flip(open_picture(detail), 1))
            if _merit(mirrored) > _merit(parts) and not all(part.fit.poor for part in mirrored):
                return [replace(part, outline=np.abs(part.outline - (1, 0))) for part in mirrored]
    return parts


@dataclass
class Spread(Generic[T]):
    open_picture: Callable[[int], Picture]
    weigh: Callable[[Reading], Fit[T]]
    taken: list[Array] = field(default_factory=list)  # the outlines of own sheets
    regions: dict[bytes, list[Part[T]]] = field(default_factory=dict)  # by the entries in them

    @cached_property
    def picture(self) -> Picture:
        return self.open_picture(1)

    @cached_property
    def grey(self) -> Picture:
        return in_grey(self.picture)

    @cached_property
    def detailed(self) -> Picture:
        return self.open_picture(2)

    @property
    def size(self) -> Array:
        return np.array(self.picture.shape[1::-1])

    @property
    def zoom(self) -> float:
        return len(self.detailed) / len(self.picture)

    def read(self) -> list[Part[T]]:
        if own := self.own_sheets():
            if not self.has_table_outside(self.taken):
                return own
            return own + self.parted(*self.close_look(), None)
        try:
            photo = read_any_paper(self.picture)
        except Refusal as refusal:
            if refusal.key == "photo.no-table" and (parts := self.parted(*self.close_look(), None)):
                return parts
            raise
        whole = Part(photo, self.weigh)
        if whole.numbers > MOST_NUMBERS / 2 or whole.fit.poor or self.has_table_outside([whole.area]):
            return self.parted(*self.close_look(), whole)
        if whole.is_all_there_is:
            return [whole]
        across = photo.entries.across[photo.entries.tabled].mean(0)
        return self.parted(photo.entries, float(np.arctan2(across[1], across[0])), whole)

    def own_sheets(self) -> list[Part[T]]:
        placements, parts = find_placements(self.grey), []
        for placement in placements:
            picture, outline = self.picture, placement.outline
            if len(placements) > 1:
                picture = self.detailed
                placement = placement._replace(view=placement.view @ np.diag([1 / self.zoom, 1 / self.zoom, 1]))
            try:
                photo = read_own_paper(picture, placement)
            except Refusal:
                if len(placements) == 1:
                    raise
                self.taken.append(outline)
                continue
            if photo:
                self.taken.append(outline)
                parts.append(Part(photo, self.weigh, outline / self.size))
        return parts

    def has_table_outside(self, outlines: Sequence[Array]) -> bool:
        if (box := strokes_outside(self.grey, outlines)) is None:
            return False
        scale = QUICK_LOOK / max(self.grey.shape)
        view = np.array([[scale, 0, -scale * box.left], [0, scale, -scale * box.top], [0, 0, 1]])
        size = int(scale * (box.right - box.left)) + 1, int(scale * (box.bottom - box.top)) + 1
        entries = find_ink(self.grey, view, size, level=False).entries
        centres, polygons = entries.centre[entries.tabled].tolist(), [one.astype(np.float32) for one in outlines]
        outside = [all(cv2.pointPolygonTest(one, centre, False) < 0 for one in polygons) for centre in centres]
        return sum(outside) >= FEWEST_ENTRIES

    def close_look(self) -> tuple[Entries, float]:
        """The entries of the whole photo but for its own sheets, and the direction of their writing."""
        grey, scale = self.grey.copy(), CLOSE_LOOK / max(self.grey.shape)
        for outline in self.taken:
            cv2.fillConvexPoly(grey, outline.astype(np.int32), int(np.median(grey[SAMPLED])))
        width, height = (self.size * scale).astype(int).tolist()
        entries = find_ink(grey, np.diag([scale, scale, 1]), (width, height), level=False).entries
        table = entries[entries.tabled]
        return entries, float(np.angle(table.score @ table.heading) / 4)

    def parted(self, entries: Entries, direction: float, whole: Part[T] | None) -> list[Part[T]]:
        frame = CORNERS * self.size.astype(np.float32)
        return self.best_of(entries, direction, frame, [whole] if whole else self.read_region(entries, frame))

    def best_of(self, entries: Entries, direction: float, region: Array, whole: list[Part[T]]) -> list[Part[T]]:
        """`whole` is the region read as one sheet; it stands unless a parting gives more."""
        found = partings(self.grey, entries, direction)[:TRIES]
        apart = bool(found) and found[0].edges == 2
        # Weighing several sheets as one is slow, so it is put off.
        crowded = sum(part.numbers for part in whole) > (MOST_NUMBERS / 2 if apart else MOST_NUMBERS)
        if not (crowded or apart) and any(part.is_all_there_is and part.has_most_of(entries) for part in whole):
            return whole
        best, gain = whole, 0.0
        for parting in found:
            if len(self.regions) >= MOST_READS:
                break
            # Only an edge, and only where nothing else helps, may cut off writing that makes no sheet.
            may_trim = parting.edges == 2 or bool(parting.edges and (crowded or all(part.fit.poor for part in whole)))
            parts = self.sides(entries, direction, region, parting, may_trim)
            sheets = [part for part in parts if part.fit.boxes]
            complete = sum(part.fit.complete for part in sheets)
            if len(sheets) > 1 and ((crowded and complete) or (parting.edges == 2 and complete == len(sheets))):
                return parts
            worth = PARTING_WORTH[parting.edges] + (parting.wide and not parting.edges) if len(sheets) > 1 else 0
            if sheets and _merit(parts) + worth - _merit(whole) > gain:
                best, gain = parts, _merit(parts) + worth - _merit(whole)
                if not any(part.fit.poor or part.fit.too_short for part in sheets):
                    break
        return best

    def sides(
        self, entries: Entries, direction: float, region: Array, parting: Parting, may_trim: bool
    ) -> list[Part[T]]:
        """The parts on both sides; none if one side has no sheet, unless that may be trimmed off."""
        both = parting, parting._replace(normal=-parting.normal, offset=-parting.offset)
        halves = [(entries[entries.centre @ side.normal < side.offset], _clipped(region, side)) for side in both]
        parts: list[Part[T]] = []
        for inside, half in sorted(halves, key=lambda one: len(one[0])):
            found = self.read_region(inside, half)
            if inside.tabled.sum() >= FEWEST_OF_TWO:
                found = self.best_of(inside, direction, half, found)
            if not (may_trim or any(part.fit.boxes for part in found)):
                return []
            parts += found
        return parts

    def read_region(self, entries: Entries, region: Array) -> list[Part[T]]:
        """One part, or none where there is no table."""
        centres = entries.centre[entries.tabled].astype(np.float32)
        if len(centres) < FEWEST_ENTRIES:
            return []
        if (key := centres.tobytes()) not in self.regions:
            middle, size, angle = cv2.minAreaRect(centres)
            spare = max(2 * MARGIN * max(size), LEAST_REGION * self.size.max() - max(size))
            around = cv2.boxPoints((middle, (size[0] + spare, size[1] + spare), angle))
            region = cv2.intersectConvexConvex(region, around)[1][:, 0]
            try:
                photo = read_any_paper(at_usual_size(self.cut_out(region)))
                self.regions[key] = [Part(photo, self.weigh, _four_corners(region) / self.size)]
            except Refusal:
                self.regions[key] = []
        return self.regions[key]

    def cut_out(self, region: Array) -> Picture:
        """The region in full detail, with all else in the colour of its paper."""
        left, top, width, height = cv2.boundingRect(np.maximum(region * self.zoom, 0).astype(np.int32))
        piece = self.detailed[top : top + height, left : left + width].copy()
        inside = np.zeros(piece.shape[:2], np.uint8)
        for polygon, shown in ((region, 1), *((outline, 0) for outline in self.taken)):
            cv2.fillConvexPoly(inside, (polygon * self.zoom - (left, top)).astype(np.int32), shown)
        if (paper := piece[SAMPLED][inside[SAMPLED] > 0]).size:
            piece[inside == 0] = np.median(paper, axis=0)
        return piece


def _clipped(polygon: Array, parting: Parting) -> Array:
    """The part of a convex polygon on the side that the parting's normal points away from."""
    far = 2 * float(np.abs(polygon).max())
    along = np.array([-parting.normal[1], parting.normal[0]])
    steps = np.array([(0, -far), (0, far), (-2 * far, far), (-2 * far, -far)])
    side = (parting.offset + steps[:, :1]) * parting.normal + steps[:, 1:] * along
    return np.asarray(cv2.intersectConvexConvex(polygon, side.astype(np.float32))[1][:, 0])


def _four_corners(polygon: Array) -> Array:
    fits = len(polygon) >= 4
    return np.asarray(cv2.approxPolyN(polygon, 4) if fits else cv2.boxPoints(cv2.minAreaRect(polygon))).reshape(4, 2)


def _merit(parts: Sequence[Part[T]]) -> float:
    return sum(part.fit.merit for part in parts)


def _without_scraps(parts: list[Part[T]]) -> list[Part[T]]:
    """Beside a sheet, a blank form or the corner of another is not worth a word; as much writing again is."""
    if not (sheets := [part for part in parts if part.fit.boxes]):
        return [max(parts, key=lambda part: part.numbers)]
    least = max(FEWEST_NUMBERS, min(part.numbers for part in sheets) / 2)
    return [part for part in parts if part.fit.boxes or part.numbers >= least]


def _in_reading_order(parts: list[Part[T]]) -> list[Part[T]]:
    """As the photo shows them: rows from the top, each from the left."""
    outlines = [part.outline for part in parts]
    rows = [sum(other[:, 1].mean() < outline[:, 1].min() for other in outlines) for outline in outlines]
    return [parts[k] for k in np.lexsort(([outline[:, 0].mean() for outline in outlines], rows))]
