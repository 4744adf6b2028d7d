"""Finds long pen strokes among the names: a line through one, or an arrow that makes two change places.

The word model reads straight through both, and would give the points to the player whose name was taken back.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from pipeline.reading.pixels import Array
from pipeline.reading.word_model import FAINTEST_INK
from pipeline.sheet import Box

# All chosen. Lengths are pixels of a page whose rows are this high, and darkness is a share of the writing's.
ROW = 28
ABOVE, BELOW = 1.3, 0.7  # rows searched above the names, and under the top of the first hand
BESIDE = 2  # rows searched to the left and the right of the columns
INK = 0.4
SLOPES, STRAIGHT = np.linspace(-0.75, 0.75, 11).tolist(), 13  # a smooth stroke keeps to one of these for so long
RULE_SLOPES, RULE_LENGTH = (-0.04, 0, 0.04), 2.5 * ROW
AROUND_RULE, BENT_RULE = (3, 9), 0.13  # down and across; the slope up to which a stroke may be the rest of a rule
LEAST_SPAN = 0.45  # of an arrow, as a share of a column's width
LEAST_RISE, LEAST_SAG, OVERLAP = 6, 5, 5  # the same from top to bottom, off its chord, and beyond a column's edge
CLEARANCE, CLEAR_SHARE, CLEAR_IN_A_NAME = 5, 0.6, 0.88  # so much of an arrow has bare paper this far above and under it
STRIKE_INK, STRIKE_SHARE = 0.5, 0.97  # a line through a name is this dark for that share of its length
BARB, BARB_SLOPES = 5, (0.55, 0.85, 1.2)  # how far an arrowhead goes back from its tip, and how steeply
SHAFT = (0.6 * ROW, 3 * ROW)  # from the shortest to the longest
CENTRED, CLEAR_SHAFT = 0.5, 0.8  # the columns' edge is in its middle half; the share with bare paper beside it
REACH, LEAST_LOOSE_SPAN = 0.15, 0.7  # shares of a column's width
SHORTEST_NAME = 1.4 * ROW
NAME_INSET = 1 / 3  # of a name's height, at either end, which a line through it need not reach
ARROW_INSET = 0.25  # of an arrow's least span, by which it stays within the table's edges
STRIKE_WOBBLE, BARB_WOBBLE, SHAFT_WOBBLE = 2, 2, 3  # the height of the band in which each may waver
BRIDGE = 3  # across, over which the pieces of a curve are joined
# Shares of a name's height, from its middle. Lower down, joined-up letters make a line of their own.
STRIKE_ENDS, STRIKE_MIDDLE, LETTERS = 0.33, (-0.22, 0.09), 0.25


def ones(rows: int, columns: int) -> Array:
    return np.ones((rows, columns), np.uint8)


def has_marks(dark: Array, columns: Sequence[Box], names: Sequence[Box | None], row_height: float) -> bool:
    """`dark` is the page's darkness as the word model has it, and `columns` are the cells of the first hand."""
    written = [name for name in names if name]
    if not written:
        return False
    top = max(round(min(name.top for name in written) - ABOVE * row_height), 0)
    bottom, scale = round(max(column.top for column in columns) + BELOW * row_height), ROW / row_height
    left = max(round(columns[0].left - BESIDE * row_height), 0)
    part = dark[top:bottom, left : round(columns[-1].right + BESIDE * row_height)] / (2 * FAINTEST_INK)
    head = cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)

    def placed(box: Box) -> Box:
        edges = box.left - left, box.top - top, box.right - left, box.bottom - top
        return Box(*(round(scale * edge) for edge in edges))

    cells = list(map(placed, columns))
    spans = [(placed(name), cell) for name, cell in zip(names, cells, strict=True) if name]
    lines = [line for name, cell in spans if (line := share_on_a_line(head, name, cell)) is not None]
    struck = sum(share >= STRIKE_SHARE for share in lines)
    is_a_rule = struck == len(lines) > 1
    return (
        (struck > 0 and not is_a_rule)
        or has_curve(head, cells, [name for name, _ in spans])
        or has_double_arrow(head, cells)
    )


def joins_columns(loose_ink: Box, columns: Sequence[Box]) -> bool:
    """Whether that piece reaches well from one column into the next."""
    width = columns[0].right - columns[0].left
    crosses = any(loose_ink.left + REACH * width < one.left < loose_ink.right - REACH * width for one in columns[1:])
    return crosses and loose_ink.right - loose_ink.left > LEAST_LOOSE_SPAN * width


def share_on_a_line(head: Array, name: Box, column: Box) -> float | None:
    """How much of the inkiest straight line through the name is ink. None where the name is too short to tell."""
    height = name.bottom - name.top
    inset = int(NAME_INSET * height)
    x = np.arange(max(name.left, column.left, 0) + inset, min(name.right, column.right) - inset)
    if len(x) < SHORTEST_NAME:
        return None
    ends = np.arange(-STRIKE_ENDS * height, STRIKE_ENDS * height)
    first, last = (end.ravel() for end in np.meshgrid(ends, ends))
    offset = (first + last) / 2 / height
    near = (offset > STRIKE_MIDDLE[0]) & (offset < STRIKE_MIDDLE[1])
    y = np.rint((name.top + name.bottom) / 2 + np.linspace(first[near], last[near], len(x), axis=1)).astype(int)
    ink = cv2.dilate(head, ones(STRIKE_WOBBLE, 1)) > STRIKE_INK
    return float(ink[y.clip(0, len(ink) - 1), x.clip(0, ink.shape[1] - 1)].mean(1).max(initial=0))


def along(ink: Array, slopes: Sequence[float], length: float) -> Array:
    """The ink that lies on straight lines of that length: the union of openings by each."""
    found = np.zeros_like(ink)
    for slope in slopes:
        x = np.arange(-(length // 2), length // 2 + 1)
        y = np.rint(slope * x).astype(int)
        line = np.zeros((2 * abs(y[0]) + 1, len(x)), np.uint8)
        line[y + abs(y[0]), np.arange(len(x))] = 1
        found |= cv2.morphologyEx(ink, cv2.MORPH_OPEN, line)
    return found


def has_curve(head: Array, columns: Sequence[Box], names: Sequence[Box]) -> bool:
    """A smooth stroke from one column into another that is no rule, and stands clear of the writing."""
    ink = (head > INK).astype(np.uint8)
    rules = cv2.dilate(along(ink, RULE_SLOPES, RULE_LENGTH), ones(*AROUND_RULE)).astype(np.uint8)
    rest, smooth = ink & ~rules, along(ink, SLOPES, STRAIGHT) & ~rules
    bare = np.roll(rest, CLEARANCE, 0) + np.roll(rest, -CLEARANCE, 0) == 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(smooth, ones(1, BRIDGE)))
    least = LEAST_SPAN * min(column.right - column.left for column in columns)
    inset = ARROW_INSET * least  # a rule runs from edge to edge
    first, last = columns[0].left + inset, columns[-1].right - inset
    for k in np.flatnonzero((stats[:, 2] > max(least, ROW)) & (stats[:, 3] >= LEAST_RISE)).tolist():
        left, top, width, height, _ = stats[k].tolist()
        crosses = any(left + OVERLAP < column.left < left + width - OVERLAP for column in columns[1:])
        if not (k and crosses and first < left and left + width < last and top < columns[0].top + CLEARANCE):
            continue
        y, x = np.nonzero(labels == k)
        in_a_name = any(abs(y.mean() - (n.top + n.bottom) / 2) < LETTERS * (n.bottom - n.top) for n in names)
        sag = abs(np.polyfit(x, y, 2)[0]) * (width / 2) ** 2
        is_curved = sag > LEAST_SAG or height > BENT_RULE * width
        if is_curved and bare[y, x].mean() > (CLEAR_IN_A_NAME if in_a_name else CLEAR_SHARE):
            return True
    return False


def tips(ink: Array) -> Array:
    """The tips of arrowheads that point left: ink along both barbs, and none in front of them (hit-or-miss)."""
    found, back = np.zeros_like(ink), np.arange(BARB // 2 + 1, BARB + 1)
    reach = int(np.ceil(BARB * max(BARB_SLOPES)))
    for slope in BARB_SLOPES:
        barbs, rise = np.zeros((2 * reach + 1, 2 * BARB + 1), np.uint8), np.rint(slope * back).astype(int)
        barbs[reach + rise, BARB + back] = barbs[reach - rise, BARB + back] = 1
        found |= cv2.erode(cv2.dilate(ink, ones(BARB_WOBBLE, 1)), barbs, borderValue=(0,))
    in_front = np.roll(ink, (BARB, 1), (0, 1)) + np.roll(ink, (-BARB, 1), (0, 1))
    return np.asarray(found * (in_front == 0))


def has_double_arrow(head: Array, columns: Sequence[Box]) -> bool:
    """A straight line from one column into the next with a head at either end, even where it lies on a rule."""
    ink = (head > INK).astype(np.uint8)
    barbs = ink.copy()
    for line in (ones(STRAIGHT, 1), ones(1, STRAIGHT)):  # rules, the shaft and the stems of letters
        barbs[cv2.morphologyEx(ink, cv2.MORPH_OPEN, line) > 0] = 0
    (ys, xs), (other_ys, other_xs) = np.nonzero(tips(barbs)), np.nonzero(tips(barbs[:, ::-1].copy())[:, ::-1])
    shaft, lengths = cv2.dilate(ink, ones(SHAFT_WOBBLE, 1)), other_xs - xs[:, None]
    pairs = (np.abs(other_ys - ys[:, None]) <= 1) & (lengths > SHAFT[0]) & (lengths < SHAFT[1])
    for one, other in np.argwhere(pairs).tolist():
        y, left, right = ys[one], xs[one], other_xs[other]
        if y < columns[0].top and any(abs(left + right - 2 * c.left) < CENTRED * (right - left) for c in columns[1:]):
            beside = ink[[max(y - CLEARANCE, 0), min(y + CLEARANCE, len(ink) - 1)], left + BARB : right - BARB]
            if shaft[y, left:right].all() and 1 - beside.mean() > CLEAR_SHAFT:
                return True
    return False
