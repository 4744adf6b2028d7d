"""The edges of paper between and above tables, and writing that lies outside the sheets already read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.reading.entries import SURE, Entries
from pipeline.reading.page import FEWEST_ENTRIES
from pipeline.reading.pixels import LOG_FLOOR, Array, Picture, in_grey, reduced
from pipeline.readings import LIKELY, Reading
from pipeline.sheet import Box

# All chosen, on generated spreads and piles.
SMALL = 500  # pixels; edges are looked for in a picture of this size
EDGE = 0.006  # the change of light across an edge, in logs a pixel
TILTS = np.radians(np.arange(-14, 15))  # by which an edge may differ from the writing's direction
LEAST_GAP = 1.5  # digit heights between the writing on either side of a parting
TWO_MARGINS = 4  # digit heights between the writing on two sheets, at least
WIDE_GAP = 1.4  # times the gaps between columns or rows
SAME_PARTING = 0.08  # the share of the smaller side by which two partings may differ and be one
AROUND = 30  # pixels around a table that hold its own head and margins
ROOM = 0.13  # half the width of the smallest sheet, as a share of the picture's short side
STROKE_DEPTH, SMOOTH, PAPER_LIGHT = 0.07, 0.05, 0.55  # shares of the paper's light
LEAST_WRITING = 5e-4  # share of the picture
OWN_HEAD = 2.5  # rows above the first numbers that are surely the same sheet
FEW_LINES = 3  # printed lines above a table, each with two edges; more are a notebook's ruling
WIDEST_STROKE, BLUR, SMOOTH_PATCH = 5, 1.0, 7  # pixels; paper is smooth if its light hardly changes within a patch
TABLE_ENDS = (1, 99)  # percentiles of the entries' places along a parting
PARTING_SAMPLES, TOP_EDGE_SAMPLES = 31, 15  # places along a line at which the light is taken
PAGE_RIM = 2  # pixels at the top of a page, in which no edge is looked for
MOST_TOP_TILT = 0.1  # radians, of a straightened sheet's top edge
MIDDLE, LEFT_MARGIN, RIGHT_MARGIN = (-0.8, 0.8), (-0.99, -0.93), (0.93, 0.99)  # of a page that spans -1 to 1


class Parting(NamedTuple):
    """A straight line with writing on both sides: the points for which `point @ normal == offset`."""

    normal: Array
    offset: float
    edges: int  # that run along it: two where the table top shows between sheets, one for a fold or touching sheets
    wide: bool

    @property
    def likeliness(self) -> int:
        """A rank. One edge alone says less than a wide gap: a shaded row has one too."""
        return 4 if self.edges == 2 else 2 * self.wide + self.edges


def bare(grey: Picture) -> Picture:
    """The paper without what is written on it."""
    return cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8))


def _changes(grey: Picture) -> Array:
    """The gradient of the logarithm of the light: rows x columns x 2."""
    light = cv2.GaussianBlur(np.log(grey.astype(np.float32) + LOG_FLOOR), (0, 0), BLUR)
    return np.dstack([cv2.Sobel(light, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1))])


def _profile(changes: Array, normal: Array, offsets: Array, along: Array) -> Array:
    """For each offset, the median change of light across that line, taken at these places along it."""
    points = (offsets[:, None, None] * normal + along[:, None] * (-normal[1], normal[0])).astype(np.float32)
    return np.asarray(np.median(cv2.remap(changes, points, None, cv2.INTER_LINEAR) @ normal, axis=1))


def partings(grey: Picture, entries: Entries, direction: float) -> list[Parting]:
    """The lines that may part two sheets, the likeliest first. `direction` is the writing's, or square to it."""
    table = entries[entries.tabled]
    if len(table) < 2 * FEWEST_ENTRIES:
        return []
    small = reduced(grey, SMALL)
    scale, changes = max(small.shape) / max(grey.shape), _changes(bare(small))
    found = [
        candidate
        for angle in (direction + turn + tilt for turn in (0, np.pi / 2) for tilt in TILTS)
        for candidate in _partings_at(np.array([np.cos(angle), np.sin(angle)]), entries, table, changes, scale)
    ]
    kept: list[tuple[Parting, Array]] = []
    for _, parting in sorted(found, key=lambda candidate: (-candidate[1].likeliness, -candidate[0])):
        side = table.centre @ parting.normal < parting.offset
        few = SAME_PARTING * min(side.sum(), (~side).sum())
        if all(min((side != other).sum(), (side == other).sum()) > few for _, other in kept):
            kept.append((parting, side))
    return [parting for parting, _ in kept]


def _partings_at(
    normal: Array, entries: Entries, table: Entries, changes: Array, scale: float
) -> Iterator[tuple[float, Parting]]:
    """Each with how clear it is."""
    height = float(np.median(table.size[:, 1]))
    places = np.sort(table.centre @ normal)
    gaps = np.diff(places)
    first, last = np.percentile(table.centre @ (-normal[1], normal[0]), TABLE_ENDS)
    along = np.linspace(first, last, PARTING_SAMPLES) * scale
    open_gaps = np.flatnonzero(gaps > LEAST_GAP * height)
    for at in open_gaps[(open_gaps >= FEWEST_ENTRIES - 1) & (open_gaps < len(places) - FEWEST_ENTRIES)]:
        low, high = places[at] + height / 2, places[at + 1] - height / 2
        offsets = np.arange(low * scale, high * scale + 1)
        profile = _profile(changes, normal, offsets, along)
        peaks = [k for k in (profile.argmax(), profile.argmin()) if abs(profile[k]) > EDGE]
        if len(peaks) == 2 and (profile[peaks].prod() > 0 or gaps[at] < TWO_MARGINS * height):
            peaks = peaks[:1]  # one edge, or those of a shaded row
        others = gaps[open_gaps[open_gaps != at]]
        wide = bool(gaps[at] > WIDE_GAP * np.median(others)) if len(others) else bool(gaps[at] > TWO_MARGINS * height)
        if peaks:
            yield np.abs(profile[peaks]).sum(), Parting(normal, offsets[peaks].mean() / scale, len(peaks), wide)
        elif wide:  # a head stays with its table: part them where nothing at all is written
            writing = entries.centre[entries.score > SURE] @ normal
            stops = np.sort([low, high, *writing[(writing > low) & (writing < high)]])
            widest = np.diff(stops).argmax()
            yield gaps[at], Parting(normal, stops[widest : widest + 2].mean(), 0, wide)


def strokes_outside(grey: Picture, outlines: Sequence[Array]) -> Box | None:
    """Where there is room for another sheet beside these, the box around any strokes on smooth, light paper."""
    scale = min(1.0, SMALL / max(grey.shape))
    free = np.ones([round(side * scale) for side in grey.shape], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(free, (outline * scale).astype(np.int32), 0)
    free = cv2.erode(free, np.ones((2 * AROUND + 1,) * 2, np.uint8)).astype(np.uint8)
    side = round(2 * ROOM * min(free.shape))
    square = np.ones((side, side), np.uint8)
    room = cv2.dilate(cv2.erode(free, square, borderValue=0), square) > 0
    if not room.any():
        return None
    small = cv2.resize(reduced(grey, SMALL), free.shape[::-1])
    paper = bare(small)
    patch = np.ones((SMOOTH_PATCH, SMOOTH_PATCH), np.uint8)
    smooth = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, patch) < SMOOTH * paper
    strokes = (small < (1 - STROKE_DEPTH) * paper) & smooth & (paper > PAPER_LIGHT * np.median(paper[free == 0]))
    if (strokes & room).mean() < LEAST_WRITING:
        return None
    left, top, width, height = (round(side / scale) for side in cv2.boundingRect((strokes & room).astype(np.uint8)))
    return Box(left, top, left + width, top + height)


def without_sheet_underneath(page: Picture, reading: Reading) -> Picture:
    """Whitens what lies above the sheet's top edge. In a pile, that is the head of another table's sheet."""
    rows = [row for table in reading.tables for row in table]
    written = [row for row in rows if 2 * sum(bool(cell.text) for cell in row) >= len(row) > 1]
    if not written:
        return page
    pitch = np.median([row[0].box.bottom - row[0].box.top for row in rows])
    main = [row for row in max(reading.tables, key=len) if row in written and all(c.word < LIKELY for c in row)]
    small = reduced(in_grey(page), SMALL)
    scale = max(small.shape) / max(page.shape)
    offsets = np.arange(PAGE_RIM, ((main or written)[0][0].box.top - OWN_HEAD * pitch) * scale)
    if len(offsets) < 2:
        return page
    edges = [edge for edge in (_lowest_edge(small, offsets), _lowest_edge(bare(small), offsets)) if edge]
    if not edges:
        return page
    offset, normal = max(edges, key=lambda edge: edge[0])
    width = page.shape[1]
    ends = [(x, (offset / scale - (x - width / 2) * normal[0]) / normal[1]) for x in (width, 0)]
    return cv2.fillConvexPoly(page, np.array([(0, 0), (width, 0), *ends], np.int32), (255, 255, 255))


def _lowest_edge(small: Picture, offsets: Array) -> tuple[float, Array] | None:
    """Its height at the middle of the page, and its normal. Unlike a printed line, it runs on into a margin."""
    changes, width, found = _changes(small), small.shape[1], []
    spans = [np.linspace(*ends, TOP_EDGE_SAMPLES) * width / 2 for ends in (MIDDLE, LEFT_MARGIN, RIGHT_MARGIN)]
    for tilt in TILTS[np.abs(TILTS) < MOST_TOP_TILT]:
        normal = np.array([np.sin(tilt), np.cos(tilt)])
        centre = np.array([width / 2, 0])
        middle, left, right = (
            _profile(changes, normal, offsets + centre @ normal, span + centre @ (-normal[1], normal[0]))
            for span in spans
        )
        margin = np.maximum(left * np.sign(middle), right * np.sign(middle))
        on_edge = (np.abs(middle) > EDGE) & (margin > EDGE)
        if np.count_nonzero(np.diff(on_edge.astype(int)) > 0) > 2 * FEW_LINES:
            return None  # a notebook's ruling
        found += [(float(offsets[on_edge].max()), normal)] if on_edge.any() else []
    return max(found, key=lambda edge: edge[0], default=None)
