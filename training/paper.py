"""A flat page that is printed and written on, and remembers what stands where."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pipeline.reading.pixels import Array, Picture
from training.letterforms import Glyph, curve
from training.pen import Writer, bounds, middle

Rect = tuple[float, float, float, float]
"""Left, top, right, bottom."""

WORD_CAPITAL = 32
INKS = [(30, 45, 140), (20, 30, 100), (25, 25, 30), (50, 70, 170), (105, 105, 110), (170, 35, 40), (25, 105, 65)]


@dataclass(frozen=True)
class Text:
    text: str
    printed: bool = False
    struck: bool = False
    circled: bool = False
    corrected: bool = False  # a scribbled-out first try stands beside it
    over: str = ""  # the number that it is written over
    cancelled: bool = False  # struck out to take it back, which is done more heavily than striking off what cancels
    sideways: bool = False  # a part of a heading that runs up the page


@dataclass(frozen=True)
class Written:
    """What a reader should find: an entry, or an empty cell."""

    text: Text
    ink: Rect
    cell: Rect | None  # None outside the tables


@lru_cache(maxsize=4000)
def type_set(text: str, font: Path | None, height: int) -> Picture:
    face = ImageFont.truetype(font, round(height * 1.4)) if font else ImageFont.load_default(round(height * 1.4))
    left, top, right, bottom = map(int, face.getbbox(text))
    image = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(image).text((-left, -top), text, 255, face)
    return np.array(image)


def clouds(rng: np.random.Generator, shape: tuple[int, ...], grain: float) -> Array:
    """Smooth noise of about unit spread, with features `grain` pixels across."""
    coarse = rng.standard_normal((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]))


class Paper:
    def __init__(self, rng: np.random.Generator, width: int, height: int, writer: Writer, font: Path | None = None):
        self.rng, self.writer, self.font = rng, writer, font
        self.ink, self.print, self.ruling = np.zeros((3, height, width), np.uint8)
        self.ink_colour = INKS[rng.integers(len(INKS))]
        self.pen_width = rng.uniform(0.045, 0.11)  # in digit heights
        self.strike_style = rng.random()
        self.spill = 1.0  # how far writing may reach, in widths of its cell
        self.written: list[Written] = []
        self.loose: list[Array] = []  # points on the ink that stands in no cell of its own

    def stroke(self, strokes: Glyph, thickness: float, layer: Picture | None = None, strength: int = 255) -> None:
        points = [(stroke * 8).astype(np.int32) for stroke in strokes]
        layer = self.ink if layer is None else layer
        cv2.polylines(layer, points, False, strength, max(1, round(thickness)), cv2.LINE_AA, 3)

    def draw_line(self, start: tuple[float, float], end: tuple[float, float], wobble: float, thickness: float) -> None:
        points = np.linspace(start, end, 5) + self.rng.normal(0, wobble, (5, 2))
        self.stroke([curve(points)], thickness, strength=int(self.rng.integers(170, 256)))

    def put(self, text: Text, cell: Rect, height: float, place: float = 0.5, in_table: bool = True) -> None:
        """Print or write in a cell, with digits `height` pixels high, from its left (`place` 0) to its right (1)."""
        if text.printed:
            ink = self.set_type(text.text, cell, height, place)
        elif text.text:
            text, ink = self.write(text, cell, height, place)
        else:
            x, y = cell[0] + (cell[2] - cell[0]) * (0.3 + 0.4 * place), (cell[1] + cell[3]) / 2
            ink = (x - height * 0.3, y - height / 2, x + height * 0.3, y + height / 2)
            if text.corrected:
                self.stroke([s * height + (x, y) for s in self.writer.scribble(0.9)], self.pen_width * height)
        self.written.append(Written(text, ink, cell if in_table else None))

    def set_type(self, text: str, cell: Rect, height: float, place: float) -> Rect:
        left, top, right, bottom = cell
        image = type_set(text, self.font, round(height))
        if image.shape[1] > (room := 0.88 * (right - left)):
            image = cv2.resize(
                image, (int(room), int(image.shape[0] * (room / image.shape[1]) ** 0.5) + 1), interpolation=3
            )
        x = max(0, int(left + 0.06 * (right - left) + place * (room - image.shape[1])))
        y = max(0, int((top + bottom - image.shape[0]) / 2))
        under = self.print[y : y + image.shape[0], x : x + image.shape[1]]
        shown = image[: under.shape[0], : under.shape[1]]
        under[:] = np.minimum(under, 255 - shown) if under.size and under.mean() > 140 else np.maximum(under, shown)
        level, half = y + image.shape[0] / 2, max(image.shape[0], 0.8 * height) / 2
        return x, level - half, x + image.shape[1], level + half

    def write(self, text: Text, cell: Rect, height: float, place: float) -> tuple[Text, Rect]:
        """What came to be written, since the pen may go over a digit by itself, and where its ink is."""
        left, top, right, bottom = cell
        writer, thickness = self.writer, self.pen_width * height
        height *= np.exp(writer.shake(0.04))
        strokes, bold = writer.overwrite(text.over, text.text) if text.over else (writer.write(text.text), [])
        low, high = bounds(strokes + bold)
        strokes, bold = ([stroke - (low + high) / 2 for stroke in some] for some in (strokes, bold))
        width, tall = high - low
        if self.rng.random() < 0.006 * writer.wildness:  # gone over a second time
            strokes += [stroke + self.rng.normal(0, 0.05, 2) for stroke in strokes * 2]
            if self.rng.random() < 0.5 and text.text[-1].isdigit():  # to cover another digit
                digit = str(self.rng.integers(10))
                strokes += [stroke + np.array([width / 2 - 0.6, -0.5]) for stroke in writer.write(digit)]
                text = replace(text, over=text.text[:-1] + digit)
        if text.cancelled:
            bold += writer.cancel(width)
        elif text.struck:
            strokes += writer.strike(width, self.strike_style)
        if text.circled:
            strokes += writer.circle(width)
        spoiled = self.rng.uniform(0.7, 1.3) if text.corrected else 0
        beside = (spoiled + self.rng.uniform(0.1, 0.7)) * text.corrected
        if text.corrected and self.rng.random() < 0.4:
            beside = max(beside, self.rng.uniform(0.6, 0.9) * (right - left) / height - width)
        side = -1 if self.rng.random() < 0.8 else 1
        if text.corrected:
            old = [(s - 0.45) * 0.9 for s in writer.write(str(self.rng.integers(10)))] + writer.scribble(spoiled)
            strokes += [stroke + np.array([side * (width / 2 + beside - spoiled / 2), 0]) for stroke in old]
        room = self.spill * (right - left) * self.rng.uniform(0.84, 0.9 + 0.05 * writer.wildness)
        squeeze = min(1, room / ((width + beside) * height))
        scale = height * np.array([squeeze, squeeze**0.45])
        x = (left + right) / 2 + (place - 0.5) * (room - (width + beside) * scale[0]) - side * beside * scale[0] / 2
        y = (top + bottom) / 2 + np.clip(writer.shake(0.04), -0.25, 0.25) * (bottom - top)
        self.stroke([s * scale + (x, y) for s in strokes], thickness, strength=int(self.rng.integers(205, 256)))
        if bold:  # perhaps pressed harder, or with another pen; one line is enough to take a number back
            weight = self.rng.choice([1, 1, 1.3, 1.7, 0.6 if text.cancelled else 1])
            strength = self.rng.integers(130, 256) if text.cancelled and self.rng.random() < 0.3 else 255
            self.stroke([s * scale + (x, y) for s in bold], thickness * weight, strength=int(strength))
        half = scale * (width / 2, max(tall, 0.85) / 2)
        return text, (x - half[0], y - half[1], x + half[0], y + half[1])

    def put_word(self, text: str, ink: Picture, cell: Rect, height: float, place: float, in_table: bool) -> None:
        """A word from the picture of one, whose capitals are WORD_CAPITAL pixels high."""
        left, top, right, bottom = cell
        x, y, width, tall = cv2.boundingRect((ink > 40).astype(np.uint8))
        scale = height / WORD_CAPITAL
        squeeze = min(1, 0.95 * self.spill * (right - left) / (width * scale))
        size = max(2, int(width * scale * squeeze)), max(2, int(tall * scale * squeeze**0.45))
        word = cv2.resize(ink[y : y + tall, x : x + width], size, interpolation=cv2.INTER_AREA)
        x, y = max(0, int(left + place * (right - left - size[0]))), max(0, int((top + bottom - size[1]) / 2))
        under = self.ink[y : y + size[1], x : x + size[0]]
        np.maximum(under, word[: under.shape[0], : under.shape[1]], out=under)
        level, half = y + size[1] / 2, np.clip(size[1], 0.85 * height, 1.2 * height) / 2
        self.written.append(
            Written(Text(text), (x, level - half, x + size[0], level + half), cell if in_table else None)
        )

    def put_symbol(self, cell: Rect, height: float, place: float = 0.5) -> None:
        """A cross or a tick, which is no number."""
        x, y = cell[0] + (cell[2] - cell[0]) * (0.3 + 0.4 * place), (cell[1] + cell[3]) / 2
        strokes = [stroke * height + (x, y) for stroke in self.writer.symbol()]
        self.stroke(strokes, self.pen_width * height)
        (left, top), (right, bottom) = bounds(strokes)
        half = max(bottom - top, 0.85 * height) / 2
        self.written.append(Written(Text(""), (left, y - half, right, y + half), cell))

    def cross_out(self, area: Rect, height: float) -> None:
        """Cancels unused lines with a big X, a Z, a slash or a wavy line."""
        rng, (left, top, right, bottom) = self.rng, area
        corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
        corners = corners + (corners.mean(0) - corners) * rng.uniform(0.02, 0.3, (4, 2))
        if rng.random() < 0.35:
            turns = rng.integers(5, 16)
            along, swing = np.linspace(0.03, 0.97, turns), np.resize([-1, 1], turns) * rng.uniform(0.1, 0.45)
            shares = np.c_[along, 0.5 + swing * rng.uniform(0.6, 1, turns)][:, :: rng.choice([1, -1])]
            lines = [curve(shares * (right - left, bottom - top) + (left, top))]
        else:
            ends = [[(0, 3), (1, 2)], [(0, 3), (1, 2)], [(0, 1), (1, 2), (2, 3)], [(1, 2)]][rng.integers(4)]
            lines = [curve(np.linspace(corners[a], corners[b], 4) + rng.normal(0, 2, (4, 2))) for a, b in ends]
        self.stroke(lines, self.pen_width * height)
        points = np.concatenate(lines)
        for x, y in points[rng.integers(len(points), size=8)]:
            half = height * rng.uniform(0.2, 0.9)
            self.written.append(Written(Text(""), (x - half, y - height / 2, x + half, y + height / 2), None))

    def put_sideways(self, text: Text, cell: Rect, height: float) -> None:
        """A heading that runs up a tall cell. It is remembered in parts of a digit's height, as it may be found."""
        left, top, right, bottom = map(int, cell)
        flat = Paper(self.rng, bottom - top, right - left, self.writer, self.font)
        flat.put(text, (0, 0, bottom - top, right - left), min(height, 0.7 * (right - left)), self.rng.random())
        for layer, drawn in ((self.ink, flat.ink), (self.print, flat.print)):
            np.maximum(layer[top:bottom, left:right], np.rot90(drawn), out=layer[top:bottom, left:right])
        start, near, end, far = flat.written[0].ink
        for y in bottom - self.rng.uniform(start, end, 2):
            half = height * self.rng.uniform(0.5, 1.1)
            part = (left + near, y - half, left + far, y + half)
            self.written.append(Written(replace(text, sideways=True), part, cell))

    def put_near(self, text: Text, host: Written, side: str, height: float) -> None:
        """A second number, squeezed in "beside", "above" or "below" one that is written already."""
        assert host.cell is not None
        rng, (left, top, right, bottom) = self.rng, host.ink
        height *= rng.uniform(0.7, 1) if side == "beside" else rng.uniform(0.55, 0.85)
        width = height * (0.8 * len(text.text) + 0.2)
        if side == "beside":
            gap, y = height * rng.uniform(0.25, 1), (top + bottom) / 2 + height * rng.uniform(-0.3, 0.1)
            to_the_right = host.cell[2] - right > left - host.cell[0] - height
            x = right + gap if to_the_right else left - gap - width
        else:
            x, clear = rng.uniform(left - 0.3 * width, right), height * rng.uniform(0.35, 0.6)
            y = top - clear if side == "above" else bottom + clear
        text, ink = self.write(text, (x, y - height / 2, x + width, y + height / 2), height, 0.5)
        self.written.append(Written(text, ink, host.cell))

    def rub_out(self, text: str, host: Written, height: float) -> None:
        """The pale trace of an erased number, under one that is written already."""
        strokes, trace = self.writer.write(text), np.zeros_like(self.ink)
        centre = np.reshape(host.ink, (2, 2)).mean(0) + self.rng.normal(0, 0.15 * height, 2)
        strokes = [(stroke - middle(strokes)) * height + centre for stroke in strokes]
        self.stroke(strokes, 1.5 * self.pen_width * height, trace, int(self.rng.integers(12, 45)))
        np.maximum(self.ink, trace, out=self.ink)

    def crease(self) -> None:
        """Where the page was folded and smoothed out again: a thin shadow from edge to edge."""
        rng, shadow = self.rng, np.zeros_like(self.print)
        size = np.array(shadow.shape[::-1])
        shares = np.c_[np.linspace(0, 1, 5), rng.uniform(0.1, 0.9) + rng.normal(0, 0.003, 5).cumsum()]
        line = curve(shares[:, :: rng.choice([1, 1, -1])] * size)
        self.stroke([line], rng.uniform(1, 5), shadow, int(rng.integers(25, 110)))
        cv2.add(self.print, cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.7, 2.5)), self.print)

    def picture(self, colour: bool = True, under: Picture | None = None) -> Picture:
        """The page as it lies on the table. `under` is a printed form to write on, in place of blank paper."""
        rng, shape = self.rng, self.ink.shape
        pressure = np.clip(0.95 + rng.uniform(0.03, 0.22) * clouds(rng, shape, rng.uniform(2, 12)), 0.25, 1)
        ink = self.ink.astype(np.float32)
        if rng.random() < 0.4:  # strokes swell and taper
            swell = np.clip(rng.uniform(0.2, 0.7) * clouds(rng, shape, rng.uniform(6, 20)), -1, 1)
            thicker, thinner = (change(ink, np.ones((2, 2))) for change in (cv2.dilate, cv2.erode))
            ink += np.where(swell > 0, thicker - ink, 0.8 * (ink - thinner)) * swell
        ink *= pressure
        if rng.random() < 0.15:  # the other side shows through
            ink = np.maximum(ink, cv2.blur(self.ink[:, ::-1], (5, 5)) * np.float32(rng.uniform(0.04, 0.14)))
        ruling = np.array([70, 130, 170]) if rng.random() < 0.6 else np.array([110, 110, 115])
        layers: list[tuple[Array, Array]] = [
            (ink, np.array(self.ink_colour)),
            (self.print, np.full(3, 20)),
            (self.ruling, ruling),
        ]
        channels = []
        for weights in np.eye(3) if colour else [np.array([0.3, 0.59, 0.11])]:
            light = np.full(shape, 245, np.float32) if under is None else (under @ (weights * 0.96)).astype(np.float32)
            for cover, tint in layers:
                light *= 1 - cover * np.float32((1 - tint @ weights / 255) / 255)
            channels.append(light.astype(np.uint8))
        return cv2.merge(channels)
