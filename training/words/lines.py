"""Puts words of the pool on a line as a photo shows it: distorted, on ruled or squared paper, between other lines."""

from typing import NamedTuple

import cv2
import numpy as np

from pipeline.lettering import STRUCK
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.word_model import HEIGHT, SPREAD, STEP, stretched_contrast
from training.words import pool
from training.words.pool import Word

WIDTH = 192
FINE = 2  # ink is drawn so many times finer than the model sees it
SHARES = {
    "real": 0.24,
    "joined": 0.17,
    "cursive": 0.19,
    "unjoined": 0.09,
    "capitals": 0.16,
    "printed": 0.04,
    "digits": 0.11,
}
STRUCK_SHARE = 0.04  # of the words
NARROWEST_LETTER = 6.6  # pixels; a letter needs a step of its own, and a double letter a step between


class Lesson(NamedTuple):
    picture: Array
    text: str
    place: Array  # at each step: whether it is in a word, the line's pixels below the middle, the log of its size


def noise(rng: np.random.Generator, cell: tuple[int, int], shape: tuple[int, int], planes: int = 1) -> Array:
    """Smooth, with a standard deviation of about 1."""
    coarse = rng.standard_normal((shape[0] // cell[0] + 2, shape[1] // cell[1] + 2, planes), np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


def ruling(rng: np.random.Generator, shape: tuple[int, int]) -> Array:
    """Squared or lined paper, 1 being as dark as ink."""
    paper = np.zeros((shape[0] * FINE, shape[1] * FINE), np.uint8)
    pitch, stretch, lean = FINE * rng.uniform(11, 32), np.exp(rng.normal(0.1, 0.25)), rng.normal(0, 0.015)
    height, width = paper.shape
    thick = int(rng.integers(1, 4))
    for y in np.arange(0, height, pitch):
        cv2.line(paper, (0, int(y)), (width, int(y + lean * width)), 255, thick, cv2.LINE_AA)
    for x in np.arange(0, width, pitch * stretch) if rng.random() < 0.85 else ():
        cv2.line(paper, (int(x), 0), (int(x - 2 * lean * height), height), 255, thick, cv2.LINE_AA)
    return cv2.resize(paper, shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def strike(ink: Picture, rng: np.random.Generator) -> Picture:
    """Ruled through, slashed, crossed or scribbled out."""
    height, width = ink.shape
    if rng.random() < 0.6:
        levels = height * rng.normal(0.5, 0.04) + np.array([[0], [-4, 4]][rng.random() < 0.3])
        lines = [np.c_[np.linspace(0, width, 3), level + rng.normal(0, 2, 3)].astype(np.int32) for level in levels]
        return cv2.polylines(ink.copy(), lines, False, int(rng.uniform(170, 256)), int(rng.integers(2, 4)))
    turns = rng.choice([2, 3, 6, 10, 16])
    points = np.c_[np.resize([0, width], turns), np.linspace(0.72, 0.28, turns) * height]
    if turns > 5 and rng.random() < 0.5:
        points = np.c_[np.linspace(0, width, 2 * turns), np.resize([0.28 * height, 0.72 * height], 2 * turns)]
    points = points + rng.normal(0, 2.5, points.shape)
    return cv2.polylines(ink.copy(), [points.astype(np.int32)], False, 255, int(rng.integers(2, 5)))


class Lines:
    """Makes lessons. What is slow to draw afresh is drawn once, large, and cut from at random."""

    def __init__(self, words: dict[str, list[Word]], rng: np.random.Generator) -> None:
        self.words, self.rng = words, rng
        self.kinds = [kind for kind in words for _ in range(round(100 * SHARES[kind]))]
        large = (400, 2400)
        self.warps = [2.2 * noise(rng, (44, 50), large, 2) + 1.05 * noise(rng, (15, 13), large, 2) for _ in range(4)]
        self.pressure, self.grain = noise(rng, (14, 14), large), rng.standard_normal(large, np.float32)
        self.rulings = [ruling(rng, (2 * HEIGHT, WIDTH + 64)) for _ in range(300)]
        self.grid = np.dstack(np.meshgrid(np.arange(WIDTH * FINE), np.arange(HEIGHT * FINE))).astype(np.float32)

    def cut(self, large: Array, fine: int = 1) -> Array:
        y, x = (
            int(self.rng.random() * (have - fine * need))
            for have, need in zip(large.shape, (HEIGHT, WIDTH), strict=False)
        )
        return large[y : y + HEIGHT * fine, x : x + WIDTH * fine]

    def word(self) -> Word:
        words = self.words[self.kinds[self.rng.integers(len(self.kinds))]]
        return words[self.rng.integers(len(words))]

    def stamp(self, ink: Picture, word: Picture, left: float, middle: float, scale: Array, slant: float) -> None:
        """Positions in the model's pixels; `scale` from the word's own pixels to those."""
        start = max(int(FINE * left) - 24, 0)
        window = ink[:, start : int(FINE * (left + scale[0] * word.shape[1])) + 24]
        shape = FINE * np.array([[scale[0], -slant * scale[1]], [self.rng.normal(0, 0.02) * scale[0], scale[1]]])
        centre = FINE * np.array([left + scale[0] * word.shape[1] / 2, middle]) - (start, 0)
        view = np.c_[shape, centre - shape @ (word.shape[1] / 2, pool.HEIGHT / 2)]
        cv2.max(window, cv2.warpAffine(word, view, window.shape[::-1]), window)

    def write(self, ink: Picture, middle: float, size: float) -> tuple[str, Array]:
        """Fills the line with words."""
        rng, text, place = self.rng, "", np.zeros((WIDTH // STEP, 3), np.float32)
        x, gap = rng.uniform(1, 12) if rng.random() < 0.9 else rng.uniform(0, 120), 0.0
        for _ in range(6):
            word = self.word()
            own_size, own_middle = size * np.exp(rng.normal(0, 0.07)), middle + rng.normal(0, 0.7)
            tall = own_size * SPREAD / pool.SPREAD
            narrowest = (NARROWEST_LETTER * len(word.text) + 2) / word.ink.shape[1]
            wide = min(max(tall * np.exp(rng.normal(0, 0.27)), narrowest), (WIDTH - 1 - x) / word.ink.shape[1])
            if wide < max(narrowest, 0.55 * tall):
                continue
            if rng.random() < STRUCK_SHARE:
                word = Word(STRUCK, strike(word.ink, rng))
            self.stamp(ink, word.ink, x, own_middle, np.array([wide, tall]), rng.normal(0, 0.2))
            end = x + wide * word.ink.shape[1]
            place[int(x) // STEP : int(end) // STEP + 1] = 1, own_middle - HEIGHT / 2, np.log(own_size)
            text += " " * (gap > 3) + word.text
            gap = rng.uniform(0, 3) if rng.random() < 0.15 else rng.uniform(5, 14) + rng.exponential(6)
            if rng.random() < 0.07:  # as after a form's caption
                gap += rng.uniform(10, 60)
                self.dots(ink, end + 3, end + gap + rng.uniform(-10, 25), own_middle + own_size * rng.uniform(3, 8))
            x = end + gap
            if rng.random() < 0.35 * (gap > 9 or gap < 3):
                self.rule(ink, (end + gap * rng.uniform(-0.2, 1.2), 0), (rng.normal(0, 1), HEIGHT))
        return text, place

    def rule(self, ink: Picture, start: tuple[float, float], run: tuple[float, float]) -> None:
        x, y = FINE * start[0], FINE * start[1]
        end = int(x + FINE * run[0]), int(y + FINE * run[1])
        cv2.line(ink, (int(x), int(y)), end, int(self.rng.uniform(90, 255)), int(self.rng.integers(1, 4)))

    def dots(self, ink: Picture, left: float, right: float, level: float) -> None:
        thick = int(self.rng.integers(2, 7))
        along = np.arange(ink.shape[1])
        dotted = (along % (thick + self.rng.integers(2, 7)) < thick) & (along > FINE * left) & (along < FINE * right)
        ink[int(FINE * level) : int(FINE * level) + thick, dotted] = 255

    def lesson(self) -> Lesson:
        rng = self.rng
        ink: Picture = np.zeros((HEIGHT * FINE, WIDTH * FINE), np.uint8)
        aimed = rng.random() < 0.78  # as once the line is found; else as in the search for it
        off, size = (
            (rng.normal(0, 1.3), np.exp(rng.normal(0, 0.11)))
            if aimed
            else (rng.uniform(-8, 8), np.exp(rng.uniform(-0.5, 0.45)))
        )
        middle, is_empty = HEIGHT / 2 + off, rng.random() < 0.03
        text, place = ("", np.zeros((WIDTH // STEP, 3), np.float32)) if is_empty else self.write(ink, middle, size)
        for side in (-1, 1):
            away = max(side * off + size * rng.uniform(16, 28), abs(off) + 4, 12)
            for _ in range(rng.integers(1, 3) if rng.random() < 0.4 else 0):
                scale = size * SPREAD / pool.SPREAD * np.exp(rng.normal(0, 0.12, 2))
                self.stamp(ink, self.word().ink, rng.uniform(0, WIDTH - 30), HEIGHT / 2 + side * away, scale, 0)
        warp = cv2.scaleAdd(
            self.cut(self.warps[rng.integers(len(self.warps))], FINE), size * rng.uniform(0.1, 0.95), self.grid
        )
        ink = cv2.remap(ink, warp, None, cv2.INTER_LINEAR)
        if rng.random() < 0.45:  # a thicker pen
            ink = cv2.dilate(ink, np.ones((rng.integers(2, 4), rng.integers(2, 5)), np.uint8))
        for side in (-1, 1):
            if rng.random() < 0.4:
                self.rule(ink, (0, middle + side * size * rng.uniform(5.5, 14)), (WIDTH, rng.normal(0, 2)))
        if rng.random() < 0.03:  # written across a rule, which strikes nothing out
            self.rule(ink, (0, middle + rng.normal(0, 3)), (WIDTH, rng.normal(0, 2)))
        if rng.random() < 0.05:
            self.dots(ink, rng.uniform(0, WIDTH), WIDTH, middle + size * rng.uniform(4, 9))
        return Lesson(self.photographed(ink), text.strip(), place)

    def photographed(self, ink: Picture) -> Array:
        rng = self.rng
        dark: Array = cv2.resize(ink, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32) / 220
        dark *= np.clip(1 + rng.uniform(0, 0.35) * self.cut(self.pressure), 0.25, 1.3)
        if rng.random() < 0.6:
            squares = self.cut(self.rulings[rng.integers(len(self.rulings))]) * rng.uniform(0.08, 0.65)
            dark = dark + squares * np.maximum(1 - dark, 0.3)
        dark = cv2.GaussianBlur(dark, (5, 5), rng.uniform(0.2, 0.6) if rng.random() < 0.8 else rng.uniform(0.6, 1.05))
        dark = dark + rng.uniform(0, 0.06) * self.cut(self.grain) + rng.uniform(0, 0.04) * self.cut(self.pressure)
        return stretched_contrast(0.5 * np.maximum(dark + rng.uniform(0, 0.08), 0))
