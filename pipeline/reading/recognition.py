"""What the number models recognised in one entry, and the cell that this comes to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import log
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from pipeline.reading.crops import EntryMarks
from pipeline.reading.pixels import Array
from pipeline.reading.spelling import LEAST_PROBABILITY, likeliest_first
from pipeline.readings import LIKELY, SHAPE_SCALE, Cell
from pipeline.sheet import Box, Value

SETTLED = 0.997  # probability, chosen: a reading surer than this is not worth the larger model's time
PLAIN_MARK, PLAIN_PRINT = 0.1, 0.97  # chosen: nor is a mark this near to 0 or 1, or print that is so sure
MOST_VALUES = 24  # that a cell keeps
STEPS = 10_000  # to which its figures are rounded, to keep them short when stored; `round(x, 4)` is far slower


class Recognition(NamedTuple):
    spellings: dict[str, float]  # probabilities, the likeliest first
    marks: EntryMarks
    shapes: Array = np.empty(0)  # a row for each digit, as `likeness` uses them
    swayed: bool = False  # by the shapes of the page's other digits
    ink: float = 0.0  # as a cell has it

    @property
    def best(self) -> str:
        return next(iter(self.spellings))

    @property
    def confidence(self) -> float:
        return next(iter(self.spellings.values()))

    @property
    def emptiness(self) -> float:
        """The probability that it is a blot, a dash or nothing."""
        return self.spellings[""] + self.spellings.get("-", 0.0)

    def is_settled(self, confidence: float = SETTLED) -> bool:
        if self.marks.word > 1 - PLAIN_MARK:  # a form's words say nothing of the game, but written ones may
            return not PLAIN_MARK < self.marks.printed < PLAIN_PRINT
        return self.marks.word < PLAIN_MARK and self.confidence > confidence


def blended(recognitions: Sequence[Recognition], weights: Sequence[float]) -> Recognition:
    """Their weighted mean, with the shapes of the weightiest that has any."""
    shares = [weight / sum(weights) for weight in weights]
    spellings: dict[str, float] = defaultdict(float)
    for recognition, share in zip(recognitions, shares, strict=True):
        for text, probability in recognition.spellings.items():
            spellings[text] += share * probability
    weightiest, _ = max(zip(recognitions, shares, strict=True), key=lambda one: one[1] * bool(len(one[0].shapes)))
    marks = EntryMarks(*np.dot(shares, [one.marks for one in recognitions]).tolist())
    swayed = any(one.swayed for one in recognitions)
    return Recognition(likeliest_first(spellings), marks, weightiest.shapes, swayed, recognitions[0].ink)


@cache
def meanings(text: str) -> tuple[Value, ...]:
    """The value of a spelling; none at all if it is no number."""
    if text in ("", "-"):
        return (None,)
    if re.fullmatch(r"[+-]?\d+", text):
        return (int(text),)
    return (float(text.replace(",", ".")),) if re.fullmatch(r"\d+,5", text) else ()


def as_cell(recognition: Recognition, box: Box) -> Cell:
    probabilities: dict[Value, float] = {}
    for text, probability in recognition.spellings.items():
        for value in meanings(text):
            probabilities[value] = probabilities[value] + probability if value in probabilities else probability
    best = sorted(probabilities.items(), key=itemgetter(1), reverse=True)[:MOST_VALUES]
    spelt = next(text for text in recognition.spellings if best[0][0] in meanings(text))
    marks = [round(mark * STEPS) / STEPS for mark in recognition.marks]
    word, struck, circled, printed, corrected, _, overwritten = marks
    return Cell(
        box,
        text="" if best[0][0] is None or word > LIKELY else spelt,
        likelihoods={value: round(log(p) * STEPS) / STEPS for value, p in best if p > LEAST_PROBABILITY},
        word=word,
        struck=struck,
        circled=circled,
        printed=printed,
        corrected=corrected,
        overwritten=overwritten,
        ink=round(recognition.ink, 2),
        swayed=recognition.swayed,
        shapes=np.rint(SHAPE_SCALE * recognition.shapes).astype(np.int8).tobytes(),
    )
