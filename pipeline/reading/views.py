"""Pictures for people: pages as JPEG, the part within dragged corners, and single cells."""

from collections.abc import Sequence

import cv2
import numpy as np

from pipeline.reading.pixels import Picture
from pipeline.refusal import Refusal
from pipeline.sheet import Box

# All chosen.
LEAST_SIDE = 100  # pixels between dragged corners
MARGIN = 0.02  # of the size within them, so that a table's outer lines stay whole
CELL_MARGIN = 0.25  # of a cell's height, around its crop
JPEG_QUALITY = 82


def jpeg(picture: Picture, longest: int | None = None) -> bytes:
    """With no metadata."""
    if longest and (scale := longest / max(picture.shape)) < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    colours = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR) if picture.ndim == 3 else picture
    return cv2.imencode(".jpg", colours, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def within(picture: Picture, corners: Sequence[tuple[float, float]]) -> Picture:
    """The corners are fractions of the width and the height, in any order."""
    points = np.clip(np.nan_to_num(np.array(corners, np.float32)), 0, 1) * np.array(picture.shape[1::-1], np.float32)
    around = points - points.mean(axis=0)
    points = points[np.argsort(np.arctan2(around[:, 1], around[:, 0]))]  # clockwise from the top left
    sides = np.linalg.norm(points - np.roll(points, -1, axis=0), axis=1)
    if len(points) != 4 or sides.min() < LEAST_SIDE or not cv2.isContourConvex(points):
        raise Refusal("tournament.bad-corners")
    size = np.array([max(sides[0], sides[2]), max(sides[1], sides[3])])
    upright = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) + MARGIN) * size
    width, height = (size * (1 + 2 * MARGIN)).astype(int).tolist()
    warp = cv2.getPerspectiveTransform(points, upright.astype(np.float32))
    return cv2.warpPerspective(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)


def cells(page: bytes, boxes: Sequence[Box]) -> list[bytes]:
    """PNG crops of a stored page, with the lines and the neighbours' tails around each."""
    picture = cv2.imdecode(np.frombuffer(page, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    crops = []
    for box in boxes:
        spare = int(CELL_MARGIN * (box.bottom - box.top)) + 1
        size = (box.right - box.left + 2 * spare, box.bottom - box.top + 2 * spare)
        crop = cv2.getRectSubPix(picture, size, ((box.left + box.right) // 2, (box.top + box.bottom) // 2))
        crops.append(cv2.imencode(".png", crop)[1].tobytes())
    return crops
