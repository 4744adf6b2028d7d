"""What is wrong with a photo, for telling its sender why to take it again."""

from collections.abc import Sequence

import cv2
import numpy as np

from pipeline.reading.entries import Entries
from pipeline.reading.pixels import LOG_FLOOR, Picture, in_grey, reduced
from pipeline.refusal import Refusal
from pipeline.sheet import Box

# All chosen. Grey levels, on a picture of SMALL pixels.
SMALL = 800
DARK, LEAST_CONTRAST, SHARP_EDGE = 40, 30, 12
SAMPLE_STEP = 16  # pixels of the photo
STROKE_DEPTH = 0.16  # of the paper's light; what shows through from the back is paler
SPECKS = 2e-4  # the share of a blank page that dust may cover
SCANNER_EDGE = 20  # pixels that a scanner's lid may darken
WIDEST_STROKE = 7  # pixels
DARKEST, LIGHTEST, SHARPEST = 0.5, 99.5, 99.9  # percentiles, which leave out stray pixels
PAPER_RANGE = (2, 98)  # percentiles of a blank page's light

NEXT_CELL = 0.9  # cells from the middle of one to the writing in the next
AT_THE_EDGE = 3  # so many cells without room for a neighbour
ROW_PIXELS = 14  # the height of a row, as a cover is looked for
WIDEST_STROKE_IN_ROW = 5  # pixels, at that height
FAINT_STROKE = 0.05  # of the paper's light
WRITTEN_PAPER_RANGE = (5, 95)  # percentiles of the light of the paper under the strokes
UNLIKE_PAPER = 0.12  # in logs, in any colour
LEAST_COVER = 1.5  # rows, across and down


def is_too_dark(grey: Picture) -> bool:
    """The grain of such a photo can pass for writing."""
    return bool(np.percentile(grey[::SAMPLE_STEP, ::SAMPLE_STEP], LIGHTEST) < DARK)


def why_no_table(grey: Picture) -> Refusal:
    if is_too_dark(grey):
        return Refusal("photo.too-dark")
    small = reduced(grey, SMALL)
    darkest, lightest = np.percentile(small, (DARKEST, LIGHTEST))
    if (
        lightest - darkest > LEAST_CONTRAST
        and np.percentile(np.abs(cv2.Laplacian(small, cv2.CV_16S)), SHARPEST) < SHARP_EDGE
    ):
        return Refusal("photo.blurred")
    return Refusal("photo.no-table")


def is_blank(picture: Picture) -> bool:
    """Evenly light, with not a stroke on it."""
    small = reduced(in_grey(picture), SMALL)[SCANNER_EDGE:-SCANNER_EDGE, SCANNER_EDGE:-SCANNER_EDGE]
    if not small.size:
        return False
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8))
    darkest, lightest = np.percentile(paper, PAPER_RANGE)
    even = darkest > DARK and lightest - darkest < LEAST_CONTRAST
    return bool(even and (small < (1 - STROKE_DEPTH) * paper).mean() < SPECKS)


def reaches_the_edge(entries: Entries, picture: Picture) -> bool:
    """Whether the table may go on outside the picture."""
    table = entries[entries.tabled]
    steps = table.across * table.cell_size[:, :1], table.down * table.cell_size[:, 1:]
    next_cells = np.array([table.cell_centre + way * step for step in steps for way in (NEXT_CELL, -NEXT_CELL)])
    return bool(((next_cells < 0) | (next_cells > picture.shape[1::-1])).any((0, 2)).sum() >= AT_THE_EDGE)


def covered(page: Picture, table: Sequence[Box], suspects: Sequence[Box]) -> Box | None:
    """A suspect cell at or beside which lies a patch of the table with neither strokes nor the paper's colour."""
    pitch = float(np.median([box.bottom - box.top for box in table]))
    scale = min(1.0, ROW_PIXELS / pitch)
    small = reduced(page, round(max(page.shape) * scale))
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE_IN_ROW, WIDEST_STROKE_IN_ROW), np.uint8))
    strokes = in_grey(small) < (1 - FAINT_STROKE) * in_grey(paper)
    inside = np.zeros(small.shape[:2], np.uint8)
    corners = [(x, y) for box in table for x in (box.left, box.right) for y in (box.top, box.bottom)]
    cv2.fillConvexPoly(inside, cv2.convexHull((np.array(corners) * scale).astype(np.int32)), 1)
    light = np.log(np.atleast_3d(paper) + np.float32(LOG_FLOOR))
    light = np.dstack([light, light[..., 0] - light[..., -1]])  # its redness, which a shadow hardly changes
    if not (written := strokes & (inside > 0)).any():
        return None
    lowest, highest = np.percentile(light[written], WRITTEN_PAPER_RANGE, axis=0)
    unlike = ((light < lowest - UNLIKE_PAPER) | (light > highest + UNLIKE_PAPER / 2)).any(2)
    side = round(LEAST_COVER * pitch * scale)
    patches = cv2.morphologyEx((unlike & ~strokes).astype(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    near = cv2.dilate(cv2.bitwise_and(patches, inside), np.ones((side, side), np.uint8))
    for box in suspects:
        left, top, right, bottom = (round(edge * scale) for edge in (box.left, box.top, box.right, box.bottom))
        if near[top:bottom, left:right].any():
            return box
    return None
