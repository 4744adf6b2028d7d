"""Printed boxes and lines on a straightened, grey page: where they really stand, and which boxes are ticked."""

from collections.abc import Sequence
from enum import Enum

import cv2
import numpy as np

from pipeline.form import Area
from pipeline.reading.pixels import Array, Picture
from pipeline.sheet import Box

SCALE = 7  # pixels a millimetre on the straightened page of an own sheet
DRIFT = 7  # mm by which bent paper, or a hidden marker, may move a box from its place

# All chosen. Depths: how much darker than the paper, as a share of its light.
OUTLINE, FAINT_INK, INK = 0.07, 0.1, 0.14
STROKE = 19  # pixels; anything wider is a shadow
PEN_STROKE = 9  # the same beside a crease
OVERLAP = 4  # pixels by which a stroke reaches into both boxes that it joins
# Shares of a box's inside.
SPECKS, LEAST_TICK, MOST_TICK = 0.03, 0.08, 0.85
BLACKED_OUT = 0.6  # of the light of the paper around it
LIGHTEST = 90  # the percentile of a box's inside that is held against that
RIM = 1 / 5  # of a tick box's width: what its outline may take from the inside
DEEPEST_LINE = 3 * OUTLINE  # darker ink counts for no more: a side is long, and a digit's stroke only dark
MEAN_SIDE_DISCOUNT, NEARBY_DISCOUNT = 4, 3  # times less than its faintest side that these count in a place's score
SLACK, LEAST_SLACK = 1 / 13, 5  # a share of a box's width; pixels
RULE_SLACK = 11  # pixels across, within which an upright rule may wander
PAPER_BLUR, INK_BLUR = 2.5, 0.9  # pixels


class Tick(Enum):
    EMPTY = "empty"
    TICKED = "ticked"
    UNCLEAR = "unclear"  # faint, hidden, struck or blacked out, which is as likely a tick taken back


def locate(grey: Picture, box: Box, reach: int) -> Box | None:
    """The outline of this size within `reach` pixels, if all four of its sides show."""
    found = locate_together(grey, [box], reach)
    return found[0] if found else None


def locate_together(grey: Picture, boxes: Sequence[Box], reach: int) -> list[Box] | None:
    """Boxes that have all moved alike. One of a row of equal boxes might be taken for the next; all of them cannot."""
    sides = np.array([_side_depths(grey, box, reach) for box in boxes])
    faintest = sides.min(1).mean(0)
    score = faintest + sides.mean((0, 1)) / MEAN_SIDE_DISCOUNT
    slack = _slack(boxes[0])
    score += cv2.blur(score, (slack, slack)) / NEARBY_DISCOUNT  # of equally good places, the middle one
    top, left = (int(shift) for shift in np.unravel_index(score.argmax(), score.shape))
    return [moved(box, left - reach, top - reach) for box in boxes] if faintest[top, left] > OUTLINE else None


def _side_depths(grey: Picture, box: Box, reach: int) -> list[Array]:
    """For each side, how dark it is at each shift of the box."""
    depth = np.minimum(depths(crop(grey, box, reach)), DEEPEST_LINE)
    width, height, span, slack = box.right - box.left, box.bottom - box.top, 2 * reach, _slack(box)
    across = cv2.blur(cv2.dilate(depth, np.ones((slack, 1), np.uint8)), (width, 1), anchor=(0, 0))
    down = cv2.blur(cv2.dilate(depth, np.ones((1, slack), np.uint8)), (1, height), anchor=(0, 0))
    return [across[:span, :span], across[height:, :span], down[:span, :span], down[:span, width:]]


def _slack(box: Box) -> int:
    """Bent paper tilts and shortens a side by so many pixels."""
    return max(LEAST_SLACK, int(SLACK * (box.right - box.left)) | 1)


def has_rules(grey: Picture, band: Box, places: Sequence[int], reach: int) -> bool:
    """Whether an upright line runs through the band at each of these places, all shifted alike."""
    depth = np.minimum(depths(crop(grey, band, reach)[reach:-reach]), DEEPEST_LINE)
    profile = cv2.dilate(depth, np.ones((1, RULE_SLACK), np.uint8)).mean(0)
    shifted = np.array(places)[:, None] - band.left + np.arange(2 * reach)
    return bool(profile[shifted].min(0).max() > OUTLINE)


def read_tick(grey: Picture, expected: Box) -> Tick:
    rim = int(RIM * (expected.right - expected.left))
    if (box := locate(grey, expected, 2 * rim)) is None:
        return Tick.UNCLEAR
    around = crop(grey, box, 2 * rim)
    inside = np.s_[3 * rim : -3 * rim, 3 * rim : -3 * rim]
    if np.percentile(around[inside], LIGHTEST) < BLACKED_OUT * np.median(around[:rim]):
        return Tick.UNCLEAR
    whole = depths(around)
    depth = whole[inside]
    if (depth > FAINT_INK).mean() <= SPECKS:
        return Tick.EMPTY
    level = whole[3 * rim : -3 * rim] > INK
    if level[:, rim].any() and level[:, -rim - 1].any():
        return Tick.UNCLEAR  # a line runs through the box and out on both sides
    return Tick.TICKED if LEAST_TICK < (depth > INK).mean() < MOST_TICK else Tick.UNCLEAR


def the_ticked(grey: Picture, boxes: Sequence[Box]) -> int | None:
    """The one box with a clear mark, if every other is clearly empty."""
    ticks = [read_tick(grey, box) for box in boxes]
    return ticks.index(Tick.TICKED) if Tick.TICKED in ticks and ticks.count(Tick.EMPTY) == len(ticks) - 1 else None


def are_joined(grey: Picture, one: Box, other: Box, above: int) -> bool:
    """Whether a pen stroke crosses the gap from one box to the next, or passes within so many pixels above it."""
    gap = Box(one.right - OVERLAP, min(one.top, other.top) - above, other.left + OVERLAP, min(one.bottom, other.bottom))
    depth = depths(crop(grey, gap, STROKE), PEN_STROKE)[STROKE:-STROKE, STROKE:-STROKE]
    _, strokes = cv2.connectedComponents((depth > FAINT_INK).astype(np.uint8))
    return bool(np.intersect1d(strokes[:, 0], strokes[:, -1]).any())


def box_of(area: Area) -> Box:
    left, top, right, bottom = (round(edge * SCALE) for edge in area)
    return Box(left, top, right, bottom)


def moved(box: Box, x: int, y: int) -> Box:
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def crop(picture: Picture, box: Box, margin: int) -> Picture:
    return picture[box.top - margin : box.bottom + margin, box.left - margin : box.right + margin]


def depths(grey: Picture, widest: int = STROKE) -> Array:
    blurred = cv2.GaussianBlur(grey, (0, 0), PAPER_BLUR)
    paper = cv2.morphologyEx(blurred, cv2.MORPH_CLOSE, np.ones((widest, widest), np.uint8))
    return np.asarray(1 - cv2.GaussianBlur(grey, (0, 0), INK_BLUR).astype(np.float32) / np.maximum(paper, 1))
