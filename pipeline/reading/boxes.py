"""Printed boxes on a straightened, grey page: where they really stand, and which one is ticked."""

from collections.abc import Sequence

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture
from pipeline.sheet import Box

# Depths: how much darker than the paper, as a share of its light.
OUTLINE, FAINT_INK, INK = 0.07, 0.1, 0.14
STROKE = 19  # pixels; anything wider is a shadow


def locate(grey: Picture, box: Box, reach: int) -> Box | None:
    """The outline of this size within `reach` pixels, if all four of its sides show."""
    depth = np.minimum(_depth(crop(grey, box, reach)), 3 * OUTLINE)  # a side is long; a digit's stroke only dark
    width, height, span = box.right - box.left, box.bottom - box.top, 2 * reach
    slack = max(5, width // 13 | 1)  # bent paper tilts and shortens a side
    across = cv2.blur(cv2.dilate(depth, np.ones((slack, 1), np.uint8)), (width, 1), anchor=(0, 0))
    down = cv2.blur(cv2.dilate(depth, np.ones((1, slack), np.uint8)), (1, height), anchor=(0, 0))
    sides = [across[:span, :span], across[height:, :span], down[:span, :span], down[:span, width:]]
    faintest = np.min(sides, axis=0)
    score = faintest + np.mean(sides, axis=0) / 4
    score += cv2.blur(score, (slack, slack)) / 3  # of equally good places, the middle one
    top, left = (int(shift) for shift in np.unravel_index(score.argmax(), score.shape))
    return moved(box, left - reach, top - reach) if faintest[top, left] > OUTLINE else None


def ticked(grey: Picture, boxes: Sequence[Box]) -> int | None:
    """The one box with a clear mark, if every other is clearly empty."""
    marked = []
    for column, expected in enumerate(boxes):
        rim = (expected.right - expected.left) // 5
        if (box := locate(grey, expected, 2 * rim)) is None:  # hidden, or this game has none
            return None
        around = crop(grey, box, 2 * rim)
        inside = np.s_[3 * rim : -3 * rim, 3 * rim : -3 * rim]
        if np.percentile(around[inside], 90) < 0.6 * np.median(around[:rim]):
            return None  # blacked out, which is as likely a tick taken back
        depth = _depth(around)[inside]
        if (depth > FAINT_INK).mean() > 0.03:
            marked.append((column, (depth > INK).mean()))
    return marked[0][0] if len(marked) == 1 and 0.08 < marked[0][1] < 0.85 else None


def moved(box: Box, x: int, y: int) -> Box:
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def crop(picture: Picture, box: Box, margin: int) -> Picture:
    return picture[box.top - margin : box.bottom + margin, box.left - margin : box.right + margin]


def _depth(grey: Picture) -> Array:
    paper = cv2.morphologyEx(cv2.GaussianBlur(grey, (0, 0), 2.5), cv2.MORPH_CLOSE, np.ones((STROKE, STROKE), np.uint8))
    return np.asarray(1 - cv2.GaussianBlur(grey, (0, 0), 0.9).astype(np.float32) / np.maximum(paper, 1))
