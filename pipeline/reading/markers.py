"""Finds the corner markers of our own sheets, and from them how each sheet lies on the photo."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.form import HEIGHT, MARKERS, WIDTH, Area, Marker
from pipeline.reading.entries import moved
from pipeline.reading.pixels import Array, Picture, in_grey

KINDS = list(dict.fromkeys(marker for markers in MARKERS.values() for marker in markers))
MOST_OF_A_KIND = 8  # four pages of two short sheets each
SQUARES = 4  # of a marker's code, across and down

# All chosen, on generated photos.
SEARCH_SIZE = 700  # the least long side, in pixels, at which a marker can still be told
TOLERANCE = 1.5  # mm that bent paper moves a marker's corner from where a flat page would have it
ROUGHLY = 0.4  # how far from where one marker expects another that may lie, as a share of the way there
SIZE_TOLERANCE = 0.25  # between the markers of sheets in one pile
IN_PLACE = 10  # mm from its place within which a marker that fits badly is still the sheet's own
WINDOW_STEP = 20  # pixels, from one size of the window in which black is told from white to the next
QUICK_WINDOWS, CLOSE_WINDOWS = (15,), (21, 41, 61)  # those sizes, for a first and for a closer look
BLACK_DEPTH = 18  # grey levels under a window's mean. Markers are black, and this leaves out most rules and all grain
PERIMETERS = 0.04, 0.4  # of a marker, from the least to the most, as shares of the picture's long side
CROOKEDNESS = 0.05  # of its perimeter, by which a marker's outline may depart from four straight sides
WRONG_SQUARES = 2  # the most that a marker's code may have corrected


class Sighting(NamedTuple):
    marker: Marker
    corners: Array  # on the photo


class Placement(NamedTuple):
    """How one sheet lies on the photo."""

    view: Array  # the homography from the photo to the sheet, in millimetres
    height: float
    rough: bool = False  # only its top markers show, so the view holds only near them

    @property
    def outline(self) -> Array:
        """The sheet's corners on the photo."""
        return moved(corners_of(Area(0, 0, WIDTH, self.height)), np.linalg.inv(self.view))


def corners_of(area: Area) -> Array:
    left, top, right, bottom = area
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def find_placements(picture: Picture) -> list[Placement]:
    """Each sheet of which three or four markers show, or the top two, unless it lies under another."""
    factor = max(1, max(picture.shape) // SEARCH_SIZE)
    grey = in_grey(picture)
    small = cv2.resize(grey, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    sightings = [Sighting(marker, (corners + 0.5) * factor - 0.5) for marker, corners in _detect(small, QUICK_WINDOWS)]
    placements = _placements(sightings)
    if sightings and not len(sightings) == 4 * len(placements) == 4:  # only now is a closer look worth its time
        placements = _placements(_detect(grey, CLOSE_WINDOWS))
    return placements


def _placements(sightings: list[Sighting]) -> list[Placement]:
    """The best fits first, each marker serving one sheet."""
    fits = []
    for height in MARKERS:
        for chosen in _choices(sightings, height):
            if fit := _fit([sightings[k] for k in chosen]):
                error, placement = fit[0], Placement(fit[1], height, rough=len(chosen) == 2)
                if not any(_lies_on(other, placement) for k, other in enumerate(sightings) if k not in chosen):
                    fits.append((-len(chosen), error, set(chosen), placement))
    placements = []
    taken: set[int] = set()
    for _, _, markers, placement in sorted(fits, key=lambda fit: fit[:2]):
        if taken.isdisjoint(markers):
            taken |= markers
            placements.append(placement)
    return placements


def _choices(sightings: list[Sighting], height: float) -> Iterator[list[int]]:
    """The sets of markers that lie roughly as those of one sheet do."""
    neighbours = [[_expects(one, other) for other in sightings] for one in sightings]
    by_corner = [[k for k, seen in enumerate(sightings) if seen.marker == marker] for marker in MARKERS[height]]
    for choice in product(*([None, *seen[:MOST_OF_A_KIND]] for seen in by_corner)):
        chosen = [k for k in choice if k is not None]
        top_two = height == HEIGHT and list(choice[:2]) == chosen
        if (len(chosen) >= 3 or top_two) and all(neighbours[a][b] for a in chosen for b in chosen if a != b):
            yield chosen


def _expects(one: Sighting, other: Sighting) -> bool:
    sides = np.array([one.corners[1:3] - one.corners[[0, 3]], one.corners[2:] - one.corners[[1, 0]]]).mean(1)
    way = np.subtract(other.marker.area.centre, one.marker.area.centre) / one.marker.area.width @ sides
    return bool(np.linalg.norm(one.corners.mean(0) + way - other.corners.mean(0)) < ROUGHLY * np.linalg.norm(way))


def _fit(sightings: list[Sighting]) -> tuple[float, Array] | None:
    """The mean error in millimetres, and the homography."""
    on_photo = np.concatenate([seen.corners for seen in sightings])
    on_page = np.concatenate([corners_of(seen.marker.area) for seen in sightings])
    if len(sightings) > 2:
        view = cv2.findHomography(on_photo, on_page)[0]
    else:  # two small markers say nothing of perspective
        view = cv2.estimateAffinePartial2D(on_photo, on_page, ransacReprojThreshold=WIDTH)[0]
    if view is None:
        return None
    view = np.vstack([view, (0, 0, 1)])[:3]
    error = float(np.linalg.norm(moved(on_photo, view) - on_page, axis=1).mean())
    return (error, view) if error < TOLERANCE else None


def _lies_on(other: Sighting, sheet: Placement) -> bool:
    """A marker that shows within a sheet is of another one on top; or the markers that were taken are of two."""
    corners, place = moved(other.corners, sheet.view), other.marker.area
    centre, side = corners.mean(0), np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).mean()
    own = other.marker in MARKERS[sheet.height] and np.linalg.norm(centre - place.centre) < IN_PLACE
    inside = ((centre > 0) & (centre < (WIDTH, sheet.height))).all()
    return bool(inside and not own and abs(side / place.width - 1) < SIZE_TOLERANCE)


def _detect(grey: Picture, windows: tuple[int, ...]) -> list[Sighting]:
    parameters = cv2.aruco.DetectorParameters()
    parameters.adaptiveThreshWinSizeMin, parameters.adaptiveThreshWinSizeMax = windows[0], windows[-1]
    parameters.adaptiveThreshWinSizeStep = WINDOW_STEP
    parameters.adaptiveThreshConstant = BLACK_DEPTH
    parameters.minMarkerPerimeterRate, parameters.maxMarkerPerimeterRate = PERIMETERS
    parameters.polygonalApproxAccuracyRate = CROOKEDNESS
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    corners, ids, _ = cv2.aruco.ArucoDetector(_dictionary(), parameters).detectMarkers(grey)
    return [Sighting(KINDS[int(ids.ravel()[k])], seen.reshape(4, 2)) for k, seen in enumerate(corners)]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    bits = [np.array([[square != "#" for square in row] for row in marker.squares], np.uint8) for marker in KINDS]
    codes = np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(b) for b in bits])
    return cv2.aruco.Dictionary(codes, SQUARES, WRONG_SQUARES)
