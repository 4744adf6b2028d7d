"""What happens to a finished sheet that no model of slips expects: entries are changed, remarked on or covered.

All of it is done to the paper afterwards, often by another hand and pen. It knows nothing of the rules or the reader.
"""

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture
from training.letterforms import Glyph, curve
from training.paper import Rect, Text, Written, clouds
from training.pen import middle
from training.sheets import FilledPage

PLACES = ("beside", "above", "below", "margin")
REMARKS = ("Adam -3", "kara Ewa", "Jan +10", "protest", "zle 2 rozdanie", "Wij 5 erbij", "niet geteld", "+ 4 dla Ewy")


def centre_of(area: Rect) -> Array:
    return np.array([(area[0] + area[2]) / 2, (area[1] + area[3]) / 2])


def draw(page: FilledPage, strokes: Glyph, centre: Array) -> None:
    paper = page.paper
    paper.stroke([stroke * page.digit_height + centre for stroke in strokes], paper.pen_width * page.digit_height)


def strike_out(page: FilledPage, entry: Written) -> None:
    writer, width = page.paper.writer, (entry.ink[2] - entry.ink[0]) / page.digit_height
    styles = [writer.cancel(width), writer.cancel(width), writer.strike(width, writer.rng.random())]
    draw(page, [*styles, writer.scribble(width)][writer.rng.integers(4)], centre_of(entry.ink))


def write_over(page: FilledPage, entry: Written, text: str) -> None:
    """The new number is gone over two to four times, or nobody could tell that it is the new one."""
    writer = page.paper.writer
    strokes = writer.write(text)
    strokes = [stroke - middle(strokes) for stroke in strokes] * int(writer.rng.integers(2, 5))
    draw(page, [stroke + writer.rng.normal(0, 0.035, 2) for stroke in strokes], centre_of(entry.ink))


def write_near(page: FilledPage, entry: Written, text: str, place: str) -> None:
    """`place` is one of PLACES."""
    if place == "margin":
        page.paper.put(Text(text), margin_beside(page, entry), page.digit_height, in_table=False)
    elif place == "below" and any(entry is other for other in page.cells[-1]) and entry.cell:
        left, top, right, bottom = entry.cell
        page.paper.put(Text(text), (left, bottom, right, 2 * bottom - top), page.digit_height, in_table=False)
    else:
        page.paper.put_near(Text(text), entry, place, page.digit_height)


def table_area(page: FilledPage) -> Rect:
    cells = np.array([entry.cell for row in page.cells for entry in row])
    return (*cells[:, :2].min(0), *cells[:, 2:].max(0))


def margin_beside(page: FilledPage, entry: Written, widest: float = 110) -> Rect:
    left, y = table_area(page)[2] + 8, centre_of(entry.ink)[1]
    return left, y - page.digit_height, min(left + widest, page.paper.ink.shape[1] - 5), y + page.digit_height


def write_remark(page: FilledPage, entry: Written) -> None:
    """Some words beside an entry's row, or under the table."""
    rng, height = page.paper.rng, page.digit_height
    text, area = str(rng.choice(REMARKS)), margin_beside(page, entry, 380)
    if rng.random() < 0.5 or area[2] - area[0] < 0.4 * height * len(text):
        left, _, right, bottom = table_area(page)
        left, top = rng.uniform(left, max(left, right - 450)), bottom + height * rng.uniform(0.3, 2)
        top = min(top, len(page.paper.ink) - 1.7 * height)
        area = (left, top, left + 450, top + 1.5 * height)
    page.paper.put(Text(text), area, 0.9 * height, 0, in_table=False)


def squeeze_in_hand(page: FilledPage, row: int, texts: list[str]) -> None:
    """A forgotten hand, small, on the line under that row."""
    size = page.paper.rng.uniform(0.55, 0.75)
    for entry, text in zip(page.cells[row], texts, strict=True):
        if text and entry.cell:
            strokes = page.paper.writer.write(text)
            centre = np.array([centre_of(entry.cell)[0], entry.cell[3]]) + page.paper.rng.normal(0, (8, 2))
            draw(page, [size * (stroke - middle(strokes)) for stroke in strokes], centre)


def strike_row(page: FilledPage, row: int) -> None:
    cells = np.array([entry.cell for entry in page.cells[row]])
    area = cells[0, 0], cells[:, 1].mean(), cells[-1, 2], cells[:, 3].mean()
    half, level = (area[2] - area[0]) / page.digit_height / 2 - 0.3, page.paper.rng.normal(0, 0.1, 2)
    draw(page, [page.paper.writer.line((-half, level[0]), (half, level[1]), 0.06)], centre_of(area))


def swap_by_arrow(page: FilledPage, one: Written, other: Written) -> None:
    """A bow under two entries of a row, with a head at either end."""
    centre = (centre_of(one.ink) + centre_of(other.ink)) / 2
    half, sag = abs(centre_of(one.ink) - centre)[0] / page.digit_height, page.paper.rng.uniform(1, 1.6)
    heads = [np.array([(x - way * 0.5, 0.6), (x, 0.65), (x - way * 0.15, 1.1)]) for way, x in ((1, half), (-1, -half))]
    draw(page, [curve(np.array([(-half, 0.65), (0, sag), (half, 0.65)])), *heads], centre)


def with_glare(picture: Picture, entry: Written, rng: np.random.Generator) -> Picture:
    """A lamp's reflection washes out an entry, or a part of it."""
    size = np.array([entry.ink[2] - entry.ink[0], entry.ink[3] - entry.ink[1]])
    centre, reach = centre_of(entry.ink) + size * rng.normal(0, 0.3, 2), size[1] * rng.uniform((1, 0.7), (3.5, 2))
    across, down = (((np.arange(picture.shape[1 - k]) - centre[k]) / reach[k]) ** 2 for k in (0, 1))
    shine = np.minimum(1, 1.8 * np.outer(np.exp(-down), np.exp(-across)).astype(np.float32))
    dimmed = picture * np.float32(rng.uniform(0.72, 0.9))  # the camera exposes for the reflection
    return np.asarray(dimmed + (255 - dimmed) * shine, np.uint8)


def with_thumb(picture: Picture, entry: Written, rng: np.random.Generator) -> Picture:
    """A thumb that holds the page from its nearer side or its foot, with its tip over an entry."""
    tip, (height, width) = centre_of(entry.ink) + rng.normal(0, 20, 2), picture.shape
    edges = np.array([(0, tip[1] + 80), (width, tip[1] + 80), (tip[0] + 40, height)])
    root = edges[np.linalg.norm(edges - tip, axis=1).argmin()]
    cover = np.zeros_like(picture)
    cv2.line(cover, tip.astype(int).tolist(), root.astype(int).tolist(), 255, int(rng.uniform(90, 170)))
    skin = np.clip(rng.uniform(70, 200) + 8 * clouds(rng, picture.shape, 40), 0, 255).astype(np.uint8)
    return np.where(cover > 0, skin, picture)


def on_a_pile(picture: Picture, under: Picture, rng: np.random.Generator) -> Picture:
    """The page on another of its size, whose head or side shows."""
    height, width = picture.shape[:2]
    down, across = (int(rng.uniform(0.1, 0.22) * height), 15) if rng.random() < 0.6 else (15, int(0.2 * width))
    pile = np.full((height + down, width + across, *picture.shape[2:]), 70, np.uint8)
    pile[:height, :width] = under
    pile[down - 3 :, across - 3 :] //= 2  # the upper page's shadow
    pile[down:, across:] = picture
    return pile
