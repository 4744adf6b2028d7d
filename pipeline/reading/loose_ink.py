"""Ink in a table that stands in no cell of its own: a number squeezed in, a line through a row, an arrow.

The entry model has a map of it. Here that map is cut into pieces, and the model is shown each piece again, enlarged.
"""

from collections.abc import Callable, Sequence
from itertools import starmap
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.reading.crops import LOOSE_INK_MAP, STRIDE, depth_of, relief
from pipeline.reading.model import run
from pipeline.reading.pixels import CORNERS, Array, Picture
from pipeline.readings import LIKELY, Cell
from pipeline.sheet import Box

# All chosen, with `benchmarks.changed` and `benchmarks.any_paper`. Lengths are pixels of the model's picture.
OUTLINE, CORE = -3.0, -1.6  # log odds: down to which a piece is followed, and from which it must lie on ink
HALO = 2.5  # log odds below a high peak, beyond which the map has only spread around the ink
ZOOMS, WINDOW = (1.25, 1.5), (128, 96)  # of the closer looks at a piece's peak
NEAR_PEAK = (3, 2)  # points of the map, across and down, by which the peak may have moved in those
# A piece's strength is the mean of its peaks in all looks, plus a bonus for ink outside the entries and rules: two
# rows that touch have none.
CLEAR, SURE = 1.3, 2.8  # the strength from which it counts, and from which it counts even at a ring or a scribble
OWN_INK, MOST_BONUS = 14, 1.5  # so many pixels add 1
AROUND_ENTRY = 1  # an entry's margin
LONG_STROKE, THIN = 30, 3  # a stroke of that width, and at most so thick, counts whole
MARKED, AROUND_MARK = 0.2, 0.5  # the probability of a ring or a scribble; how many rows its ink leaves its cell by
CENTRED = 0.3  # a piece that is just an entry is off its middle by less than this share of its size,
AS_WIDE = (-0.4, 1.6)  # and wider than it by between so many of its heights
PEN = 0.36  # of the writing's darkness: a crease through a row has less
RULE = 33  # straight for so long
JOINED = np.ones((3, 3), np.uint8)  # a stroke fades where it crosses a digit or a rule


class LoosePieces(NamedTuple):
    corners: Array  # four for each
    sure: Array  # whether it is beyond doubt; the ink of the others may be that of a ring or a scribble


NO_PIECES = LoosePieces(np.empty((0, len(CORNERS), 2)), np.empty(0, bool))


def loose_pieces(
    log_odds: Array, depths: Array, entry_edges: Array, writing: float, peak_at: Callable[[Array, float], float]
) -> LoosePieces:
    """Placed in the relief that the model was shown. `writing` is the usual darkness there, and `peak_at` takes a
    closer look at a point of it."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate((log_odds > OUTLINE).astype(np.uint8), JOINED))
    found = np.unique(labels[log_odds > CORE]).astype(int)
    ink = (depths > depth_of(PEN * writing)).astype(np.uint8)

    def strength_of(label: int) -> float:
        if (bonus := bonus_of(stats[label, :4].tolist(), log_odds, ink, entry_edges)) is None:
            return 0.0
        _, peak, _, spot = cv2.minMaxLoc(log_odds, (labels == label).astype(np.uint8))
        point = STRIDE * (np.array(spot) + 0.5) - 0.5
        return float(np.mean([peak, *(peak_at(point, zoom) for zoom in ZOOMS)])) + bonus

    strengths = np.array([strength_of(label) for label in found])
    pieces, strengths = stats[found[strengths > CLEAR], None, :4], strengths[strengths > CLEAR]
    return LoosePieces(STRIDE * (pieces[..., :2] + 0.5 + CORNERS * (pieces[..., 2:] - 1)), strengths > SURE)


def closer_peak(grey: Picture, view: Array, point: Array, zoom: float) -> float:
    """The log odds of loose ink at a point of the photo as it is seen through `view`, enlarged."""
    left, top = np.divide(WINDOW, 2) - zoom * point
    closer = np.array([[zoom, 0, left], [0, zoom, top], [0, 0, 1]]) @ view
    window = cv2.warpPerspective(grey, closer, WINDOW, borderMode=cv2.BORDER_REPLICATE)
    log_odds = run("entries", relief(window)[None, None])[0][0, ..., LOOSE_INK_MAP]
    (y, x), (across, down) = np.array(log_odds.shape) // 2, NEAR_PEAK
    return float(log_odds[y - down : y + down, x - across : x + across].max())


def bonus_of(piece: list[int], log_odds: Array, ink: Array, entry_edges: Array) -> float | None:
    """None where it is too pale for a pen. `piece` is its left, top, width and height on the map."""
    x, y, width, height = piece
    odds = log_odds[y : y + height, x : x + width]
    left, top = max(STRIDE * x - RULE, 0), max(STRIDE * y - RULE, 0)
    around = ink[top : STRIDE * (y + height) + RULE, left : STRIDE * (x + width) + RULE]
    own = np.s_[STRIDE * y - top : STRIDE * (y + height) - top, STRIDE * x - left : STRIDE * (x + width) - left]
    points = np.s_[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE]
    near_ink = cv2.dilate(around, np.ones((STRIDE + 1,) * 2, np.uint8))[own][points]
    if near_ink[odds > max(CORE, odds.max() - HALO)].mean() <= LIKELY:
        return None
    rest = outside_entries_and_rules(around, entry_edges - (left, top, left, top))
    _, strokes, stats, _ = cv2.connectedComponentsWithStats(rest)
    touched = stats[np.unique(strokes[own][rest[own] > 0])]
    long = touched[(touched[:, 2] >= LONG_STROKE) & (touched[:, 4] <= THIN * touched[:, 2]), 4]
    return float(min(max(rest[own].sum(), long.sum()) / OWN_INK, MOST_BONUS))


def outside_entries_and_rules(ink: Array, entry_edges: Array) -> Array:
    rest = ink.copy()
    for slack, line in (((2, 1), (1, RULE)), ((1, 2), (RULE, 1))):
        rules = cv2.morphologyEx(cv2.dilate(ink, np.ones(slack, np.uint8)), cv2.MORPH_OPEN, np.ones(line, np.uint8))
        rest[cv2.dilate(rules, JOINED) > 0] = 0
    edges = np.maximum(entry_edges + AROUND_ENTRY * np.array([-1, -1, 1, 1]), 0)
    shown = (edges[:, 2:] > 0).all(1) & (edges[:, :2] < ink.shape[::-1]).all(1)
    for left, top, right, bottom in edges[shown].tolist():
        rest[top:bottom, left:right] = 0
    return rest


def without_entries(pieces: LoosePieces, centres: Array, sizes: Array) -> LoosePieces:
    """Less those that are just one of these entries. A number at the side of its cell looks squeezed in."""
    low, high = pieces.corners.min(1)[:, None], pieces.corners.max(1)[:, None]
    is_centred = (np.abs((low + high) / 2 - centres) < CENTRED * sizes).all(2)
    beyond = ((high - low)[..., 0] - sizes[:, 0]) / sizes[:, 1]
    others = ~(is_centred & (beyond > AS_WIDE[0]) & (beyond < AS_WIDE[1])).any(1)
    return LoosePieces(pieces.corners[others], pieces.sure[others])


def unexplained(pieces: LoosePieces, cells: Sequence[Cell]) -> tuple[Box, ...]:
    """The pieces and the cells are placed on one page."""
    marked = [cell.box for cell in cells if max(cell.circled, cell.corrected) > MARKED]
    marked = [box.grown(round(AROUND_MARK * (box.bottom - box.top))) for box in marked]
    edges = np.maximum(np.c_[pieces.corners.min(1), pieces.corners.max(1)], 0).round().astype(int)
    boxes = zip(starmap(Box, edges.tolist()), pieces.sure, strict=True)
    return tuple(box for box, sure in boxes if sure or not any(mark.contains(box) for mark in marked))
