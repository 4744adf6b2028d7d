"""Loose ink for the practice pages: what is added to a filled table and stands in no cell of its own.

The entry model learns to mark it. What scorers draw that changes nothing is here too, and is left unmarked.
"""

from dataclasses import replace

import numpy as np

from pipeline.reading.pixels import Array
from training.letterforms import Glyph, curve
from training.paper import Paper, Text, Written

SPACING = 3  # pixels between the points by which a loose stroke is remembered


def centre(entry: Written) -> Array:
    return np.asarray(np.reshape(entry.ink, (2, 2)).mean(0))


def draw_loose(paper: Paper, strokes: Glyph, height: float) -> None:
    """With the scorer's pen, or a finer, paler or thicker one."""
    rng = paper.rng
    thickness = paper.pen_width * height * rng.choice([0.6, 1, 1, 1, 1.5])
    paper.stroke(strokes, thickness, strength=int(rng.choice([255, 255, int(rng.integers(130, 255))])))
    for stroke in strokes:
        lengths = np.r_[0, np.linalg.norm(np.diff(stroke, axis=0), axis=1).cumsum()]
        steps = np.arange(0, lengths[-1], SPACING)
        paper.loose.append(np.c_[np.interp(steps, lengths, stroke[:, 0]), np.interp(steps, lengths, stroke[:, 1])])


def squeeze_in(paper: Paper, text: str, at: Array, height: float) -> None:
    """A number or a word between two rows."""
    half = np.array([0.8 * len(text) + 0.2, 1]) * height / 2
    written, (left, top, right, bottom) = paper.write(Text(text), (*(at - half), *(at + half)), height, 0.5)
    paper.written.append(Written(written, (left, top, right, bottom), None))
    across, down = (
        np.arange(left + 0.1 * height, right, SPACING),
        (top + bottom) / 2 + np.array([-0.2, 0, 0.2]) * height,
    )
    paper.loose.append(np.dstack(np.meshgrid(across, down)).reshape(-1, 2))


def squeeze_in_at(paper: Paper, text: str, host: Written, height: float, above: bool) -> None:
    rng, (left, top, right, bottom) = paper.rng, host.ink
    small = height * rng.uniform(0.5, 0.9)
    clear = small * rng.uniform(0.3, 0.65)
    at = rng.uniform(left, right + 0.9 * height), top - clear if above else bottom + clear
    squeeze_in(paper, text, np.array(at), small)


def squeeze_in_beside(paper: Paper, text: str, host: Written, height: float) -> None:
    """Whether or not the cell has room for it."""
    rng, small = paper.rng, height * paper.rng.uniform(0.6, 1)
    away = (host.ink[2] - host.ink[0]) / 2 + small * (0.35 * len(text) + rng.uniform(0.35, 1.1))
    shift = np.array([rng.choice([1, 1, -1]) * away, small * rng.uniform(-0.35, 0.1)])
    squeeze_in(paper, text, centre(host) + shift, small)


def squeeze_in_row(paper: Paper, texts: list[str], row: list[Written], height: float) -> None:
    """A forgotten hand, on the line under a row."""
    rng = paper.rng
    small, shift = height * rng.uniform(0.5, 0.8), rng.normal(0.2, 0.5) * height
    for text, entry in zip(texts, row, strict=True):
        assert entry.cell is not None
        at = (entry.cell[0] + entry.cell[2]) / 2 + shift, entry.cell[3]
        squeeze_in(paper, text, at + rng.normal(0, 0.08, 2) * height, small)


def trailing_minus(paper: Paper, host: Written, height: float) -> None:
    """Bookkeepers put the sign after the number."""
    rng = paper.rng
    start = np.array([host.ink[2] + rng.uniform(0.1, 0.4) * height, centre(host)[1] + rng.normal(0, 0.08) * height])
    dash = paper.writer.line((0, 0), (rng.uniform(0.35, 0.8), rng.normal(-0.02, 0.04)), 0.012)
    draw_loose(paper, [start + dash * height], height)


def bracket(paper: Paper, host: Written, side: int, height: float) -> Array:
    """Left of an entry where `side` is -1, and right of it where it is 1."""
    rng = paper.rng
    x, tall = host.ink[side + 1] + side * rng.uniform(0.05, 0.3) * height, rng.uniform(0.5, 0.75)
    points = np.array([(0, -tall), (side * rng.uniform(0.1, 0.3), 0), (0, tall)]) + rng.normal(0, 0.04, (3, 2))
    return curve(points * height + (x, centre(host)[1]))


def put_in_brackets(paper: Paper, entries: list[Written], height: float) -> None:
    draw_loose(paper, [bracket(paper, entries[0], -1, height), bracket(paper, entries[-1], 1, height)], height)


def strike_through(paper: Paper, row: list[Written], height: float) -> None:
    """One or two lines through the numbers of a row, by ruler or freehand."""
    rng = paper.rng
    points = np.array([centre(entry) for entry in row])
    points[0, 0], points[-1, 0] = (
        row[0].ink[0] - rng.uniform(0, 2) * height,
        row[-1].ink[2] + rng.uniform(0, 2) * height,
    )
    if rng.random() < 0.5:
        start, end = points[:, 1].mean() + rng.normal(0, 0.14, 2) * height
        points[:, 1] = np.linspace(start, end, len(points))
    points[:, 1] += rng.normal(0, rng.choice([0.01, 0.1]), len(points)) * height
    line = curve(points) if len(points) > 2 else points
    draw_loose(paper, [line, line + np.array([0, 0.25 * height])][: 1 + (rng.random() < 0.2)], height)
    struck = set(map(id, row))
    paper.written = [
        replace(one, text=replace(one.text, struck=True)) if id(one) in struck else one for one in paper.written
    ]


def strike_word(paper: Paper, word: Written, height: float) -> None:
    width = (word.ink[2] - word.ink[0]) / height
    draw_loose(paper, [stroke * height + centre(word) for stroke in paper.writer.cancel(width)], height)


def arrow(paper: Paper, start: Array, end: Array, bow: Array, height: float) -> None:
    """`bow` leads from the middle of the chord to that of the shaft. There is a head at one end or at both.

    A well-bowed one may have none.
    """
    rng = paper.rng
    share = np.linspace(0, 1, 7)[:, None]
    shaft = curve(start + (end - start) * share + bow * np.sin(np.pi * share) + rng.normal(0, 0.03 * height, (7, 2)))
    strokes, is_bowed = [shaft], np.linalg.norm(bow) > 0.4 * height
    heads = 0 if is_bowed and rng.random() < 0.45 else 1 + (rng.random() < 0.7)
    for tip, before in ((shaft[-1], shaft[-3]), (shaft[0], shaft[2]))[:heads]:
        back = np.arctan2(*(before - tip)[::-1]) + np.array([1, -1]) * rng.uniform(0.35, 0.8, 2)
        barbs = tip + np.c_[np.cos(back), np.sin(back)] * height * rng.uniform(0.25, 0.6)
        strokes.append(np.array([barbs[0], tip, barbs[1]]))
    draw_loose(paper, strokes, height)


def arrow_between(paper: Paper, one: Written, other: Written, height: float) -> None:
    """Two entries of a row change places."""
    rng = paper.rng
    if other.ink[0] - one.ink[2] > 1.5 * height and rng.random() < 0.35:
        gap, y = rng.uniform(0.1, 0.3) * height, centre(one)[1]
        ends = np.array([(one.ink[2] + gap, y), (other.ink[0] - gap, y)]) + rng.normal(0, 0.08 * height, (2, 2))
        arrow(paper, ends[0], ends[1], np.array([0, rng.normal(0, 0.1) * height]), height)
        return
    side = np.array([0, rng.choice([-1, 1]) * height])
    start, end = (
        centre(entry) + side * rng.uniform(0.45, 1) + rng.normal(0, 0.2 * height, 2) for entry in (one, other)
    )
    arrow(paper, start, end, side * rng.uniform(0, 1.3), height)


def arrow_down(paper: Paper, one: Written, other: Written, height: float) -> None:
    """An entry belongs on another row."""
    side = np.array([height, 0])
    start, end = (np.array([entry.ink[2] + 0.3 * height, centre(entry)[1]]) for entry in (one, other))
    arrow(paper, start, end, side * paper.rng.uniform(0.3, 1.2), height)


def strike_across(paper: Paper, first: Written, last: Written, height: float) -> None:
    """A slash or a cross over several filled rows."""
    (left, top), (right, bottom) = first.ink[:2], last.ink[2:]
    ends = np.array([[(left, bottom), (right, top)], [(left, top), (right, bottom)]])[: paper.rng.integers(1, 3)]
    draw_loose(paper, [curve(np.linspace(a, b, 4) + paper.rng.normal(0, 2, (4, 2))) for a, b in ends], height)


def underline(paper: Paper, row: list[Written], height: float) -> None:
    """What sets off a sum, and is no loose ink: one or two lines under each number or under the row, or a box."""
    rng, thickness = paper.rng, paper.pen_width * height
    style, lines = rng.random(), rng.integers(1, 3)
    spans = [entry.ink for entry in row]
    if style < 0.35:
        spans = [(spans[0][0] - height, 0, spans[-1][2] + height, max(span[3] for span in spans))]
    for left, top, right, bottom in spans:
        gap, reach = rng.uniform(0.08, 0.3) * height, rng.uniform(0, 0.4) * height
        if style > 0.85:
            corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
            paper.stroke([corners + np.sign(corners - corners[:4].mean(0)) * gap + rng.normal(0, 1, (5, 2))], thickness)
            continue
        for y in bottom + gap + np.arange(lines) * rng.uniform(0.12, 0.25) * height:
            paper.draw_line((left - reach, y), (right + reach, y), 0.03 * height, thickness)
