"""Turns a photo upright and takes out its perspective, going by the writing: the paper's edges need not show."""

import numpy as np

from pipeline.reading.entries import SURE, Entries, FoundInk, find_ink, moved, unit
from pipeline.reading.numbers import legibility
from pipeline.reading.pixels import CORNERS, Array, Picture

# All chosen.
FIRST_LOOKS = (512, 1024, 1440)  # pixels of the long side; the later ones are for a table that is small in its photo
DIGIT_HEIGHT, LEAST_PITCH = 12, 17  # pixels: the least at which the entry model sees its best
LARGEST_WINDOW = 1800  # pixels
HEADROOM = 10  # digit heights kept above the table: joined-up names and captions are not always entries
FEWEST_ENTRIES = 6  # of a table
# From here on, lengths are digit heights, unless they say otherwise.
VOTERS, SUREST, CLEAR_VOTE = (6, 40), 0.85, 2  # entries that say which way is up, from that share; a lead in logs
PERSPECTIVE_PRIOR = 1e-6, 0.05  # ridge weights on the tilt and on the nearness of a vanishing point
SLOPE_NOISE, MOST_NEARNESS = 0.03, 0.6
REWEIGHINGS = 4  # of the slopes, in finding a vanishing point
COMPANY, ON_THE_PAGE = 9, 14  # from a table's entry to two others, and to any writing on its page
FEWEST_IN_COMPANY = 3  # entries, itself among them
SMALL_PRINT, LARGE_WRITING = 50, 85  # percentiles of the entries' heights
MOST_ENLARGED = 1.3  # for the sake of narrow rows
MARGIN = np.array([7, 4])  # across and down: a cell's new value may stand in the margin beside a wide column
WIDER, AT_THE_EDGE, SHOWN_MARGIN = 10, 2.5, 3
EDGE_ROOM = 8  # pixels
ASKEW, SCALE_TOLERANCE = 0.14, 0.2  # the slope of rows and columns together; a share of the best scale
MOST_ASKEW = 90  # the percentile of the entries' slopes that is held against ASKEW
MOST_LOOKS = 3  # after the first, each in a better view than the last
SHOWN_DIGITS, LARGEST_PAGE = (18, 32), 2400  # pixels


def framed(
    view: Array, entries: Entries, scale: float, margin: float | Array, largest: int
) -> tuple[Array, tuple[int, int]]:
    """`view`, scaled and shifted to show the entries with a margin of so many digit heights; and its window's size."""
    seen = entries.seen_through(view)
    border = margin * np.median(seen.size[:, 1])
    low, high = (seen.centre - seen.size / 2).min(0) - border, (seen.centre + seen.size / 2).max(0) + border
    scale = min(scale, largest / (high - low).max())
    width, height = (high - low) * scale
    return np.array([[scale, 0, -scale * low[0]], [0, scale, -scale * low[1]], [0, 0, 1]]) @ view, (
        int(width),
        int(height),
    )


def within_photo(view: Array, size: tuple[int, int], grey: Picture) -> tuple[Array, tuple[int, int]]:
    """The same window, less those of its margins that lie wholly outside the photo."""
    corners = moved(CORNERS * grey.shape[::-1], view)
    low, high = np.maximum(corners.min(0) - EDGE_ROOM, 0), np.minimum(corners.max(0) + EDGE_ROOM, size)
    width, height = np.maximum(high - low, 1).astype(int).tolist()
    return np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ view, (width, height)


def upright(grey: Picture, entries: Entries) -> Array:
    """The turn that makes the writing level. The number model says which of the four ways is up."""
    angles = np.angle(entries.score @ entries.heading) / 4 + np.arange(4) * np.pi / 2
    for count in VOTERS:
        voters = entries[np.unique(np.linspace(0, SUREST * len(entries), count).astype(int))]
        votes = legibility(grey, voters, angles)
        if np.diff(np.sort(votes))[-1] > CLEAR_VOTE:
            break
    cos, sin = np.cos(angles[votes.argmax()]), np.sin(angles[votes.argmax()])
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def vanishing_point(points: Array, directions: Array) -> Array:
    """Where the lines through `points` meet, as a direction from the origin and the inverse of its distance."""
    mean = unit(directions.mean(0))
    side = np.array([-mean[1], mean[0]])
    slopes = directions @ side / (directions @ mean)
    terms, weights = np.c_[np.ones(len(points)), slopes * (points @ mean) - points @ side], np.ones(len(points))
    prior = np.diag(PERSPECTIVE_PRIOR)  # few entries, or one line of them, say nothing of perspective
    for _ in range(REWEIGHINGS):  # iteratively reweighted least squares
        tilt, nearness = np.linalg.solve((terms.T * weights) @ terms + prior, (terms.T * weights) @ slopes)
        weights = 1 / (1 + ((terms @ (tilt, nearness) - slopes) / SLOPE_NOISE) ** 2)
    return np.append(unit(mean + tilt * side), nearness)


def flattening(entries: Entries) -> Array:
    """The view in which rows are level and columns plumb, at the photo's own scale."""
    middle, reach = entries.centre.mean(0), np.ptp(entries.centre, axis=0).max() + 1
    points = (entries.centre - middle) / reach
    axes = np.c_[vanishing_point(points, entries.across), vanishing_point(points, entries.down), (0, 0, 1)]
    axes[2, :2] = np.clip(axes[2, :2], -MOST_NEARNESS, MOST_NEARNESS) / reach
    return np.linalg.solve(axes, np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]]))


def on_the_page(entries: Entries) -> Entries:
    """The tables' entries and the writing near them, without what the table top or the floor looks like."""
    sure = entries[entries.score > SURE]
    x, y = (sure.centre / np.median(sure.size[:, 1])).T.astype(np.float32)
    squares = (x[:, None] - x[sure.tabled]) ** 2 + (y[:, None] - y[sure.tabled]) ** 2
    accompanied = (squares < COMPANY**2).sum(1) >= FEWEST_IN_COMPANY
    return sure[((squares < ON_THE_PAGE**2) & accompanied[sure.tabled]).any(1)]


def best_scale(entries: Entries, pitch_known: bool) -> float:
    height = float(np.percentile(entries.size[:, 1], (SMALL_PRINT, LARGE_WRITING)).mean())
    roomy = LEAST_PITCH / float(np.median(entries.cell_size[:, 1])) if pitch_known else 0
    return max(DIGIT_HEIGHT / height, min(roomy, MOST_ENLARGED * DIGIT_HEIGHT / height))


def survey(grey: Picture) -> FoundInk | None:
    """All ink of the photo, found in a level view at the best scale. None where it shows no table."""
    for side in FIRST_LOOKS:
        scale = side / max(grey.shape)
        size = int(grey.shape[1] * scale), int(grey.shape[0] * scale)
        entries = find_ink(grey, np.diag([scale, scale, 1]), size, level=False).entries
        if entries.tabled.sum() >= FEWEST_ENTRIES and len(page := on_the_page(entries)):
            break
    else:
        return None
    view = upright(grey, entries[entries.tabled])
    scale, margin = best_scale(entries[entries.tabled], False), MARGIN
    for _ in range(MOST_LOOKS):
        window, size = within_photo(*framed(view, page, scale, margin, LARGEST_WINDOW), grey)
        entries, loose = find_ink(grey, window, size)
        if entries.tabled.sum() < FEWEST_ENTRIES or not len(page := on_the_page(entries)):
            return None
        table = entries[entries.tabled]
        seen = table.seen_through(window)
        askew = np.percentile(np.abs(seen.across[:, 1]) + np.abs(seen.down[:, 0]), MOST_ASKEW) > ASKEW
        edge = AT_THE_EDGE * DIGIT_HEIGHT
        cut_off = ((seen.centre < edge) | (seen.centre > np.array(size) - edge)).any(1).sum() > 1
        if not (askew or cut_off or abs(best_scale(seen, True) - 1) >= SCALE_TOLERANCE):
            break
        view, scale, margin = flattening(table), best_scale(table, True), margin + WIDER * cut_off
    return FoundInk(entries, loose)


def straightening(entries: Entries) -> tuple[Array, tuple[int, int]]:
    """The view that leads from the photo to the page to show, and the size of that."""
    table = entries[entries.tabled]
    scale = float(np.clip(1, *np.divide(SHOWN_DIGITS, np.median(table.size[:, 1]))))
    view, (width, height) = framed(flattening(table), on_the_page(entries), scale, SHOWN_MARGIN, LARGEST_PAGE)
    cells = table.seen_through(view)
    more = max(int(HEADROOM * np.median(cells.size[:, 1]) - cells.centre[:, 1].min()), 0)
    return np.array([[1, 0, 0], [0, 1, more], [0, 0, 1]]) @ view, (width, height + more)
