"""Finds the entries of a page: each number, dash or word, and the cell that it seems to stand in.

The entry model looks at the writing rather than the rules, so a table needs no lines. At each point its maps say:

    0      whether an entry is centred here         6-7    the cosine and sine of four times the writing's angle
    1      whether that stands in a table           8-9    the slope of its row, and the lean of its column
    2-3    its exact centre                         10-11  the centre of its cell
    4-5    its width and height                     12-13  the width and height of its cell
    14     whether loose ink lies here: see `loose_ink`
"""

from dataclasses import dataclass, fields, replace
from functools import partial
from typing import NamedTuple, Self

import cv2
import numpy as np

from pipeline.reading.crops import CELL_UNIT, INK_UNIT, LOOSE_INK_MAP, SLOPE_GAIN, STRIDE, darkness_of, relief, seen
from pipeline.reading.loose_ink import NO_PIECES, LoosePieces, closer_peak, loose_pieces
from pipeline.reading.model import chance, run
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.slopes import along_lines
from pipeline.readings import LIKELY

# All of these are chosen. The first three are scores of the entry model.
FAINT = 0.08  # below this, nothing is taken to be there
SURE = 0.3  # fainter entries are only taken where the table has an empty cell for them
CLEAR, CLEAR_ASKEW = 0.55, 0.47  # the grain of a table top seldom scores so high; writing on its side scores less
TABLE_PRIOR = 1.2  # log odds, added in a first look: a short table on its side looks much like notes
MOST_ENTRIES = 3000
SIDE_STEP = 16  # pixels: the model's input is a multiple of this
SAME_ENTRY = (0.45, 0.4, 0.5)  # a weaker peak within this share of the width or the height across, and the height down
NEIGHBOURHOOD, LEAST_HEIGHT = (12, 6), 10  # digit heights across and down; pixels
CLEAR_NEIGHBOURS = 0.2  # the share of an entry's neighbours that are clear, if it stands in a table
SHOW_THROUGH, USUAL_INK, SURELY_INK = 0.22, 80, 0.8  # a share of the usual darkness; its percentile; a darkness


def moved(points: Array, view: Array) -> Array:
    placed = points @ view[:, :2].T + view[:, 2]
    return np.asarray(placed[..., :2] / placed[..., 2:])


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@dataclass(frozen=True)
class Entries:
    """A row of each array for each entry. Sizes are width, height."""

    score: Array
    in_table: Array
    centre: Array
    size: Array
    across: Array
    down: Array
    cell_centre: Array
    cell_size: Array
    heading: Array  # maps 6-7 as a complex number; only of use in the picture that was looked at

    def __len__(self) -> int:
        return len(self.score)

    def __getitem__(self, chosen: Array | np.bool | list[int] | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def tabled(self) -> Array:
        return np.asarray((self.score > SURE) & (self.in_table > LIKELY))

    def seen_through(self, view: Array) -> "Entries":
        centre = moved(self.centre, view)
        across, down = (moved(self.centre + step, view) - centre for step in (self.across, self.down))
        scale = np.linalg.norm([across, down], axis=2).T
        cell = moved(self.cell_centre, view), self.cell_size * scale
        return Entries(
            self.score, self.in_table, centre, self.size * scale, unit(across), unit(down), *cell, self.heading
        )


class FoundInk(NamedTuple):
    entries: Entries
    loose: LoosePieces

    def seen_through(self, view: Array) -> "FoundInk":
        return FoundInk(self.entries.seen_through(view), self.loose._replace(corners=moved(self.loose.corners, view)))


def find_ink(grey: Picture, view: Array, size: tuple[int, int], level: bool = True) -> FoundInk:
    """What shows when the photo is seen through `view` in a window of `size`; placed on the photo.

    `level` says that the view is nearly upright, so that slopes and loose ink are worth looking for.
    """
    width, height = (-(-side // SIDE_STEP) * SIDE_STEP for side in size)
    depths = relief(seen(grey, view, (width, height)))
    maps = run("entries", depths[None, None])[0][0]
    heat = np.ascontiguousarray(maps[..., 0])
    rows, columns = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > np.log(FAINT)))
    best = np.argsort(-heat[rows, columns], kind="stable")[:MOST_ENTRIES]
    found = maps[rows[best], columns[best]].astype(float)
    spots = (np.c_[columns, rows][best] + 0.5) * STRIDE - 0.5
    slope, lean = found[:, 8] / SLOPE_GAIN, found[:, 9] / SLOPE_GAIN
    if level:
        slope, lean = along_lines(depths, spots, slope), along_lines(cv2.transpose(depths), spots[:, ::-1], lean)
    score, in_table = chance((found[:, :2] + (0, 0 if level else TABLE_PRIOR)).T)
    entries = Entries(
        score=score,
        in_table=in_table,
        centre=spots + found[:, 2:4] * STRIDE,
        size=np.exp(found[:, 4:6]) * INK_UNIT,
        across=np.c_[np.cos(slope), np.sin(slope)],
        down=np.c_[np.sin(lean), np.cos(lean)],
        cell_centre=spots + found[:, 10:12] * (4 * STRIDE, STRIDE),
        cell_size=np.exp(found[:, 12:14]) * CELL_UNIT,
        heading=found[:, 6] + 1j * found[:, 7],
    )
    entries = entries[distinct(entries)]
    edges = np.maximum(np.c_[entries.centre - entries.size / 2, entries.centre + entries.size / 2 + 1], 0).astype(int)
    darkness, sure = ink_darkness(edges, depths), entries.score > SURE
    writing = float(np.percentile(darkness[sure], USUAL_INK)) if sure.any() else 0.0
    shows_through = darkness < min(SHOW_THROUGH * writing, SURELY_INK)  # from the back of the paper
    entries = replace(entries, score=np.where(shows_through, FAINT, entries.score))
    entries = replace(
        entries, in_table=entries.in_table * has_clear_neighbours(entries, CLEAR if level else CLEAR_ASKEW)
    )
    loose = NO_PIECES
    if level:
        peak_at = partial(closer_peak, grey, view)
        loose = loose_pieces(maps[..., LOOSE_INK_MAP], depths, edges[entries.tabled], writing, peak_at)
    entries, loose = FoundInk(entries, loose).seen_through(np.linalg.inv(view))
    return FoundInk(entries[((entries.centre > 0) & (entries.centre < grey.shape[::-1])).all(1)], loose)


def distinct(entries: Entries) -> Array:
    """Non-maximum suppression: which entries are more than a weaker peak on another's ink."""
    x, y = entries.centre.T.astype(np.float32)
    width, height = entries.size.T.astype(np.float32)
    across, down = np.maximum(SAME_ENTRY[0] * width, SAME_ENTRY[1] * height), SAME_ENTRY[2] * height
    within = (np.abs(x[:, None] - x) < across) & (np.abs(y[:, None] - y) < down)
    return np.asarray(~np.tril(within, -1).any(1))


def has_clear_neighbours(entries: Entries, clear: float) -> Array:
    """Which entries have clear ones near them. What the grain of a table top suggests is many, but never clear."""
    sure = np.flatnonzero(entries.score > SURE)
    (x, y), height = (
        entries.centre.T.astype(np.float32),
        np.maximum(entries.size[:, 1:], LEAST_HEIGHT, dtype=np.float32),
    )
    across, down = (reach * height for reach in NEIGHBOURHOOD)
    near = (np.abs(x[:, None] - x[sure]) < across) & (np.abs(y[:, None] - y[sure]) < down)
    return np.asarray((near & (entries.score[sure] > clear)).sum(1) >= np.maximum(1, CLEAR_NEIGHBOURS * near.sum(1)))


def ink_darkness(edges: Array, depths: Array) -> Array:
    """Of the darkest pixel within each entry's edges."""
    deepest = [depths[top:bottom, left:right].max(initial=0) for left, top, right, bottom in edges.tolist()]
    return darkness_of(np.array(deepest))
