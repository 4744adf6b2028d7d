"""Finds the lines of writing above a table. The word model is slid up the page, and says where it sees letters."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pipeline.reading.pixels import Array
from pipeline.reading.word_model import FAINTEST_INK, HEIGHT, STEP, Strip, StripReading, read_strip

# All chosen, from the offsets and sizes that the model is taught to follow.
STRIDE = 0.34  # of a strip's height, from one to the next
SAME_LINE = 0.17  # of a strip's height: letters whose middles are closer stand on one line
FEWEST_LETTERS = 0.55  # added up by their chances
LEAST_INK = 0.08  # of a strip's height, in one column of pixels, for the strip to be worth reading
LETTER_STEPS = 2.6  # steps for each letter, at which a line is read best
STRETCH = (0.75, 2.0)  # by how much a line may be widened to come near that
VIEWS = ((0, 1), (-0.03, 0.9), (0.03, 1.12))  # see `read_strip`
OTHER_LINE = 1.7 * SAME_LINE  # letters that are farther from a line may make another
SEARCH_INK = 0.8 * FAINTEST_INK  # the darkness from which a search takes a pixel for ink
LEVEL_RULE = 1.5  # strip heights: a level line this long is a rule
INK_REACH = 0.25  # of a strip's height, above and under its middle, in which its ink is looked for
FAINTEST_LETTER = 0.2  # the chance from which a step is a sighting
FIRST_STRETCH = 1.3  # by which a line is widened for a first look
SHORTEST_WORD = 3  # letters, to show how wide a letter is

Place = tuple[float, float]
"""A line's middle, and the height of the strip that shows it best."""


@dataclass(frozen=True)
class Sightings:
    """The letters that a search saw: an item of each array for each."""

    x: Array
    middle: Array
    height: Array
    weight: Array

    def lines(self, left: float, right: float) -> Iterator[Place]:
        """Each line that has letters between those two, the longest first."""
        weight = self.weight * (self.x > left) * (self.x < right)
        middle, height, weight = (values[weight > 0] for values in (self.middle, self.height, weight))
        distance = np.abs(middle[:, None] - middle) / height[:, None]
        while len(weight) and (support := (distance < SAME_LINE) @ weight).max() > FEWEST_LETTERS:
            best = support.argmax()
            own = weight * (distance[best] < SAME_LINE)
            yield float(np.average(middle, weights=own)), float(np.average(height, weights=own))
            weight = weight * (distance[best] > OTHER_LINE)


def search(dark: Array, lowest: Strip, top: float) -> list[StripReading]:
    """Each strip is cut to the part that has ink other than long rules, which spares much of the work."""
    ink = (dark > SEARCH_INK).astype(np.uint8)
    for rule in ((1, int(LEVEL_RULE * lowest.height)), (int(lowest.height), 1)):
        ink[cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(rule, np.uint8)) > 0] = 0
    found, reach = [], INK_REACH * lowest.height
    for middle in np.arange(lowest.middle, max(top, 0), -STRIDE * lowest.height).tolist():
        band = ink[max(int(middle - reach), 0) : int(middle + reach)]
        if len(inked := np.flatnonzero(band.sum(0) > LEAST_INK * lowest.height)):
            left, right = max(inked[0] - lowest.height, lowest.left), min(inked[-1] + lowest.height, lowest.right)
            found.append(read_strip(dark, lowest._replace(left=float(left), right=float(right), middle=middle)))
    return found


def sightings(found: list[StripReading]) -> Sightings:
    parts = [np.array([one.x, one.middle, one.height, one.letters])[:, one.letters > FAINTEST_LETTER] for one in found]
    return Sightings(*np.hstack([np.empty((4, 0)), *parts]))


def read_line(dark: Array, left: float, right: float, middle: float, height: float, spare: float) -> StripReading:
    """The line near there, with `spare` pixels on either side. A first look gives its exact place, size and width."""
    natural = height / HEIGHT * STEP
    strip = Strip(left - spare, right + spare, middle, height, natural / FIRST_STRETCH)
    first = read_strip(dark, strip)
    weight = first.letters * (first.x > left) * (first.x < right)
    if weight.sum() < FEWEST_LETTERS / 2:
        return first
    middle, height = (float(np.average(values, weights=weight)) for values in (first.middle, first.height))
    natural = step = height / HEIGHT * STEP
    words = [
        word for word in first.words if len(word.text) >= SHORTEST_WORD and word.right > left and word.left < right
    ]
    if words:
        letter = sum(word.right - word.left for word in words) / sum(len(word.text) - 1 for word in words)
        step = float(np.clip(letter / LETTER_STEPS, natural / STRETCH[1], natural / STRETCH[0]))
    return read_strip(dark, strip._replace(middle=middle, height=height, step=step), VIEWS)
