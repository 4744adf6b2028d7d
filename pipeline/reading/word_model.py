"""Runs the word model, which reads the line of writing that passes through the middle of a strip of the page."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.lettering import ALPHABET, BLANK, SPACE
from pipeline.reading.model import run
from pipeline.reading.pixels import Array, Picture

HEIGHT, STEP = 32, 4  # pixels: of a strip, and from one step along it to the next
SPREAD = 4.6  # pixels: the standard deviation of a line's ink about its middle, at the size that is read best
FAINTEST_INK = 0.12  # of the paper's brightness. Chosen: less than that is the paper's grain, and is not brought out
WIDEST_LETTER = 0.8  # of a strip's height. Chosen: letters that stand farther apart are in two words
LETTER_MIDDLE = 1.4  # steps. Seen: the model names a letter at its left edge, about one step early
LEAST_REACH = 3  # pixels. Chosen: the paper's light is taken over at least so many
INK_RANK = 0.99  # of a strip's pixels. Chosen: so many are lighter than what is taken for its ink
FEWEST_STEPS = 2  # of a strip. Chosen
FIRST_LETTER = ALPHABET.index(SPACE) + 1


class Strip(NamedTuple):
    """A part of the page, in its pixels."""

    left: float
    right: float
    middle: float
    height: float
    step: float  # the width that each of the model's steps covers


class Word(NamedTuple):
    text: str  # the likeliest letter at each step
    left: float
    right: float
    steps: slice


@dataclass(frozen=True)
class StripReading:
    """A row of each array for each step."""

    chances: Array  # of each sign of the alphabet
    x: Array
    middle: Array  # of the line that is read there
    height: Array  # of the strip that would show that line best

    @property
    def letters(self) -> Array:
        """The chance of a letter or a digit."""
        return np.asarray(self.chances[:, FIRST_LETTER:].sum(1))

    @cached_property
    def words(self) -> list[Word]:
        signs = self.chances.argmax(1).tolist()
        words: list[Word] = []
        apart = True
        for at, sign in enumerate(signs):
            if sign >= FIRST_LETTER:
                x, letter = float(self.x[at]), ALPHABET[sign] * (at == 0 or sign != signs[at - 1])
                apart = apart or x - words[-1].right > WIDEST_LETTER * self.height[at]
                last = Word("", x, x, slice(at, at)) if apart else words.pop()
                words.append(Word(last.text + letter, last.left, x, slice(last.steps.start, at + 1)))
            apart = ALPHABET[sign] == SPACE or (apart and ALPHABET[sign] == BLANK)
        return words

    def faded(self, share: Array) -> "StripReading":
        """With only that share of each step's letters, and blanks for the rest."""
        chances = self.chances * share[:, None]
        chances[:, ALPHABET.index(BLANK)] += 1 - share
        return replace(self, chances=chances)


def darkness(grey: Picture, tallest: float) -> Array:
    """From 0 for the paper, whatever its light. `tallest` is about the height of a line of writing.

    The darkest writing comes to twice FAINTEST_INK, so that a strip of bare squared paper stays faint.
    """
    reach = max(int(tallest / 2), LEAST_REACH) | 1
    paper = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8)), (reach, reach))
    return 2 * FAINTEST_INK * stretched_contrast(np.maximum(1 - grey / np.maximum(paper, 1, dtype=np.float32), 0))


def stretched_contrast(dark: Array) -> Array:
    """From 0 for paper to about 1 for this strip's ink."""
    values = dark[::2, ::2].ravel()
    rank = int(INK_RANK * len(values))
    return dark / max(float(np.partition(values, rank)[rank]), FAINTEST_INK)


def picture_of(dark: Array, strip: Strip) -> Array:
    """Sampled twice as finely first, or thin strokes would fall between the pixels."""
    width = STEP * max(round((strip.right - strip.left) / strip.step), FEWEST_STEPS)
    across, down = strip.step / STEP / 2, strip.height / HEIGHT / 2
    view = np.array([[across, 0, strip.left], [0, down, strip.middle - strip.height / 2]])
    fine = cv2.warpAffine(dark, view, (2 * width, 2 * HEIGHT), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return stretched_contrast(cv2.resize(fine, (width, HEIGHT), interpolation=cv2.INTER_AREA))


def read_strip(dark: Array, strip: Strip, views: tuple[tuple[float, float], ...] = ((0, 1),)) -> StripReading:
    """The mean of several views: each is the strip lowered by a share of its height, and made taller by a factor."""
    strips = [strip._replace(middle=strip.middle + down * strip.height, height=by * strip.height) for down, by in views]
    scores, places = run("words", np.stack([picture_of(dark, one) for one in strips])[:, None])
    odds = np.exp(scores - scores.max(2, keepdims=True))
    return StripReading(
        (odds / odds.sum(2, keepdims=True)).mean(0),
        strip.left + (np.arange(scores.shape[1]) + LETTER_MIDDLE) * strip.step,
        strips[0].middle + places[0, :, 0] * strips[0].height / HEIGHT,
        strips[0].height * np.exp(places[0, :, 1]),
    )
