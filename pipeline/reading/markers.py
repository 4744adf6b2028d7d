"""Finds the corner markers of one of our own sheets, and from them how the page lies on the photo."""

from functools import cache
from itertools import product

import cv2
import numpy as np

from pipeline.form import MARKERS, Area
from pipeline.reading.pixels import Array, Picture, in_grey

SEARCH_SIZE = 700  # the least long side, in pixels, at which a marker can still be told
TOLERANCE = 1.5  # mm that bent paper moves a marker's corner from where a flat page would have it


def corners_of(area: Area) -> Array:
    left, top, right, bottom = area
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def find_view(picture: Picture) -> Array | None:
    """The homography from the photo to the page in millimetres, if three or four markers agree on one."""
    factor = max(1, max(picture.shape) // SEARCH_SIZE)
    grey = in_grey(picture)
    small = cv2.resize(grey, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    found = _detect(small, (15,))
    if not any(found):
        return None
    if not all(found):  # only now is a closer look worth its time
        found, factor = _detect(grey, (21, 41, 61)), 1
    # Sheets lie in piles, so a corner may show twice: take the markers that make one page.
    choices = product(*([None, *((corners + 0.5) * factor - 0.5 for corners in seen[:3])] for seen in found))
    fits = [fit for choice in choices if (fit := _fit(choice))]
    return max(fits, key=lambda fit: fit[:2])[2] if fits else None


def _fit(choice: tuple[Array | None, ...]) -> tuple[int, float, Array] | None:
    pairs = [(seen, corners_of(area)) for seen, area in zip(choice, MARKERS, strict=True) if seen is not None]
    if len(pairs) < 3:
        return None
    on_photo, on_page = (np.concatenate(points) for points in zip(*pairs, strict=True))
    view = cv2.findHomography(on_photo, on_page)[0]
    if view is None:
        return None
    error = float(np.linalg.norm(cv2.perspectiveTransform(on_photo[None], view)[0] - on_page, axis=1).mean())
    return (len(pairs), -error, view) if error < TOLERANCE else None


def _detect(grey: Picture, windows: tuple[int, ...]) -> list[list[Array]]:
    """For each marker, the corners of every place where it shows."""
    parameters = cv2.aruco.DetectorParameters()
    parameters.adaptiveThreshWinSizeMin, parameters.adaptiveThreshWinSizeMax = windows[0], windows[-1]
    parameters.adaptiveThreshWinSizeStep = 20
    parameters.adaptiveThreshConstant = 18  # markers are black, and this leaves out most rules and all grain
    parameters.minMarkerPerimeterRate, parameters.maxMarkerPerimeterRate = 0.05, 0.4
    parameters.polygonalApproxAccuracyRate = 0.05
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    corners, ids, _ = cv2.aruco.ArucoDetector(_dictionary(), parameters).detectMarkers(grey)
    found: list[list[Array]] = [[] for _ in MARKERS]
    for number, seen in enumerate(corners):
        found[int(ids.ravel()[number])].append(seen.reshape(4, 2))
    return found


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    bits = [np.array([[square != "#" for square in row] for row in rows], np.uint8) for rows in MARKERS.values()]
    return cv2.aruco.Dictionary(np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(b) for b in bits]), 4, 2)
