"""Sorts the entries of a straightened page into columns, and the columns into rows, following folds and curl."""

from dataclasses import dataclass
from statistics import median

import numpy as np

from pipeline.reading.entries import SURE, Entries
from pipeline.reading.pixels import Array

# All of these are chosen. Distances across are in column widths, and those down in row heights.
SMOOTHING = 3  # rows over which a column's course is averaged
FALL_OFF = 4  # the power of the distance by which an entry's weight in that average falls
SAME_TRACK = 0.4  # an entry this near to a track continues it
TRACK_MEMORY = 4  # entries in a track's running mean
SAME_COLUMN = 0.52  # a track this near to a longer one is a part of it
RAGGED_COLUMN, SHARED_ROWS = 0.78, 0.12  # so is a column this near, if the two share no more of its rows
SAME_CELL, SAME_ROW, FARTHEST_ROW = 0.4, 0.5, 0.6
DRIFT_REACH, DRIFT_DAMPING = 4, 0.3  # rows that bend together; the weight of not bending at all
BENDINGS = 2  # times that the rows are paired with a column's cells and bent towards them
PULL = 0.6  # the share of the way that a row moves towards its entry
TABLES_APART = 5  # so many empty rows part two tables
SECOND_ENTRY = 0.42  # the score from which a filled cell gets one more; a neighbour's tail seldom has it
STRAY = 0.3  # the chance that a number belongs to the next column, where it stands nearer to that


@dataclass
class Slot:
    """A cell of the grid and the entries in it, the surest first."""

    centre: Array
    size: Array
    entries: list[int]
    claim: float = 1.0  # the chance that they belong here, and not in the next cell


class Column:
    def __init__(self, entries: Entries, members: list[int]) -> None:
        self.members = members
        self.xs, self.ys = entries.cell_centre[members].T
        self.slopes = entries.across[members, 1] / entries.across[members, 0]
        self.width, self.pitch = map(median, entries.cell_size[members].T.tolist())

    def around(self, y: Array) -> Array:
        """The weight of each entry in an average taken at these heights."""
        near = 1 / (1 + ((y[:, None] - self.ys) / (SMOOTHING * self.pitch)) ** FALL_OFF)
        return np.asarray(near / near.sum(1, keepdims=True))

    def x(self, y: Array) -> Array:
        return np.asarray(self.around(y) @ self.xs)

    def rise_to(self, other: "Column", y: Array) -> Array:
        slope = (self.around(y) @ self.slopes + other.around(y) @ other.slopes) / 2
        return np.asarray(slope * (other.x(y) - self.x(y)))


def follow_columns(entries: Entries, members: Array) -> list[list[int]]:
    """Walks down the page, adding each entry to the column that has been running above it."""
    tracks: list[list[int]] = []
    running: list[tuple[float, float]] = []  # each track's x and width
    order = members[np.argsort(entries.cell_centre[members, 1])]
    xs, widths = entries.cell_centre[order, 0].tolist(), entries.cell_size[order, 0].tolist()
    for k, x, width in zip(order.tolist(), xs, widths, strict=True):
        off = [abs(track_x - x) / min(track_width, width) for track_x, track_width in running]
        if min(off, default=SAME_TRACK) < SAME_TRACK:
            nearest = off.index(min(off))
            tracks[nearest].append(k)
            (track_x, track_width), count = running[nearest], min(len(tracks[nearest]), TRACK_MEMORY)
            running[nearest] = track_x + (x - track_x) / count, track_width + (width - track_width) / count
        else:
            tracks.append([k])
            running.append((x, width))
    return tracks


def find_columns(entries: Entries, members: Array) -> list[Column]:
    """A short track whose writing lies within a longer one is a part of it."""
    columns: list[Column] = []
    for track in sorted(follow_columns(entries, members), key=len, reverse=True):
        x, y = (entries.centre[track] + entries.cell_centre[track]).T / 2
        off = np.array([np.abs(column.x(y) - x) / column.width for column in columns]).reshape(len(columns), len(track))
        if columns and np.median(off.min(0)) < SAME_COLUMN:
            for k in set(off.argmin(0)):
                joining = [member for member, nearest in zip(track, off.argmin(0), strict=True) if nearest == k]
                columns[k] = Column(entries, columns[k].members + joining)
        else:
            columns.append(Column(entries, track))
    middle = np.median(entries.cell_centre[members, 1], keepdims=True)
    columns.sort(key=lambda column: column.x(middle)[0])
    for k in reversed(range(len(columns) - 1)):
        if are_one(columns[k], columns[k + 1]):
            columns[k : k + 2] = [Column(entries, columns[k].members + columns[k + 1].members)]
    return columns


def are_one(first: Column, second: Column) -> bool:
    """Whether two close columns fill each other's gaps, as those of one wide column with ragged writing do."""
    short, long = sorted((first, second), key=lambda column: len(column.members))
    beside = (np.abs(short.ys[:, None] - long.ys) < SAME_ROW * long.pitch).any(1)
    apart = np.median(np.abs(long.x(short.ys) - short.xs))
    return bool(beside.mean() < SHARED_ROWS and apart < RAGGED_COLUMN * long.width)


def stacked(entries: Entries, column: Column) -> list[list[int]]:
    """The column's cells from the top; two entries that stand side by side share one."""
    cells: list[list[int]] = []
    ys = entries.cell_centre[:, 1].tolist()
    for k in sorted(column.members, key=ys.__getitem__):
        if cells and ys[k] - ys[cells[-1][0]] < SAME_CELL * column.pitch:
            cells[-1] = sorted([*cells[-1], k])
        else:
            cells.append([k])
    return cells


def pair_off(rows: Array, cells: Array, pitch: float) -> list[tuple[int, int]]:
    """The closest pairing of two rising lists of heights that keeps their order (Needleman-Wunsch alignment)."""
    worth = FARTHEST_ROW**2 - ((rows[:, None] - cells) / pitch) ** 2
    best = np.zeros((len(rows) + 1, len(cells) + 1))
    for i in range(len(rows)):
        best[i + 1, 1:] = np.maximum.accumulate(np.maximum(best[i, 1:], best[i, :-1] + worth[i]))
    pairs, i, j = [], len(rows), len(cells)
    while i and j:
        if best.item(i, j) == best.item(i - 1, j):
            i -= 1
        elif best.item(i, j) == best.item(i, j - 1):
            j -= 1
        else:
            i, j = i - 1, j - 1
            pairs.append((i, j))
    return pairs[::-1]


def drift(at: Array, heights: Array, shifts: Array, pitch: float) -> Array:
    """The shifts, smoothed by a Gaussian kernel and taken at other heights."""
    near = np.exp(-(((at[:, None] - heights) / (DRIFT_REACH * pitch)) ** 2))
    return np.asarray(near @ shifts / (near.sum(1) + DRIFT_DAMPING))


def find_grid(entries: Entries, members: Array) -> list[list[Slot]]:
    """Carries the rows across the page a column at a time, each time bending them to meet its entries."""
    columns = find_columns(entries, members)
    rows: list[dict[int, list[int]]] = []
    heights = np.empty((0, len(columns)))
    for c, column in enumerate(columns):
        cells = stacked(entries, column)
        ys, expected = entries.cell_centre[[cell[0] for cell in cells], 1], heights[:, c - 1].copy()
        expected += columns[c - 1].rise_to(column, expected)
        for _ in range(BENDINGS):
            order = np.argsort(expected)
            pairs = np.array(pair_off(expected[order], ys, column.pitch), int).reshape(-1, 2)
            met, meeting = order[pairs[:, 0]], pairs[:, 1]
            expected += drift(expected, ys[meeting], ys[meeting] - expected[met], column.pitch)
        expected[met] += PULL * (ys[meeting] - expected[met])
        heights[:, c] = expected
        for row, cell in zip(met, meeting, strict=True):
            rows[row][c] = cells[cell]
        for cell in sorted(set(range(len(cells))) - set(meeting)):
            bend = heights[np.abs(expected - ys[cell]).argmin()] if len(expected) else np.zeros(len(columns))
            heights = np.vstack([heights, bend - bend[c] + ys[cell]])
            rows.append({c: cells[cell]})
    xs = np.array([column.x(heights[:, c]) for c, column in enumerate(columns)]).T
    centres, sizes = np.dstack([xs, heights]), [np.array([column.width, column.pitch]) for column in columns]
    return [
        [Slot(centres[r, c], sizes[c], rows[r].get(c, [])) for c in range(len(columns))]
        for r in np.argsort(heights.mean(1))
    ]


def find_grids(entries: Entries) -> list[list[list[Slot]]]:
    """The page's tables from the top. A cell also gets the sure entries within it that seemed to stand in no table, and
    an empty one gets an entry that was too faint to shape the table."""
    members = np.flatnonzero(entries.tabled)
    members = members[np.argsort(entries.cell_centre[members, 1])]
    gaps = np.diff(entries.cell_centre[members, 1]) > TABLES_APART * np.median(entries.cell_size[members, 1])
    grids = [find_grid(entries, band) for band in np.split(members, np.flatnonzero(gaps) + 1)]
    slots = [slot for grid in grids for row in grid for slot in row]
    others = np.flatnonzero(~entries.tabled)
    for k, holding in zip(others.tolist(), held_by(slots, entries.centre[others]), strict=True):
        around = [slots[at] for at in np.flatnonzero(holding)]
        slot = min(around, key=lambda slot: len(slot.entries), default=None)
        if slot and (not slot.entries or entries.score[k] > SECOND_ENTRY):
            slot.entries.append(k)
    for grid in grids:
        share_strays(entries, grid)
    return grids


def held_by(slots: list[Slot], points: Array) -> Array:
    """For each point and each slot, whether it lies within."""
    centres, sizes = np.array([slot.centre for slot in slots]), np.array([slot.size for slot in slots])
    across, down = (np.abs(points[:, [axis]] - centres[:, axis]) < sizes[:, axis] / 2 for axis in (0, 1))
    return np.asarray(across & down)


def share_strays(entries: Entries, grid: list[list[Slot]]) -> None:
    """With no line between two columns, a number that stands nearer to the writing of the other may be its."""
    x = np.array([[entries.centre[slot.entries[0], 0] if slot.entries else np.nan for slot in row] for row in grid])
    middles = np.array([[slot.centre[0] for slot in row] for row in grid])
    usual = middles + np.nanmedian(x - middles, axis=0)
    for step in (1, -1):
        nearer = np.abs(x - np.roll(usual, -step, axis=1)) < np.abs(x - usual)
        for r, c in np.argwhere(nearer).tolist():
            if 0 <= c + step < len(grid[r]) and not (other := grid[r][c + step]).entries:
                other.entries, other.claim, grid[r][c].claim = grid[r][c].entries[:1], STRAY, 1 - STRAY


def outside(entries: Entries, grids: list[list[list[Slot]]]) -> list[int]:
    """The sure entries that stand in no cell."""
    slots = [slot for grid in grids for row in grid for slot in row]
    taken = {k for slot in slots for k in slot.entries}
    left = np.array([k for k in np.flatnonzero(entries.score > SURE).tolist() if k not in taken], int)
    return list(left[~held_by(slots, entries.centre[left]).any(1)].tolist())
