"""What the number models recognised in one entry, and the cell that this comes to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import log
from operator import itemgetter

import numpy as np

from pipeline.reading.crops import MARKS
from pipeline.reading.pixels import Array
from pipeline.reading.spelling import LEAST_PROBABILITY
from pipeline.readings import LIKELY, SHAPE_SCALE, Cell
from pipeline.sheet import Box, Value

SETTLED = 0.997  # probability, chosen: a reading surer than this is not worth the larger model's time
PLAIN_MARK = 0.1  # probability, chosen: a mark this near to 0 or 1 is not either
MOST_VALUES = 24  # that a cell keeps


@dataclass(frozen=True)
class Recognition:
    spellings: dict[str, float]  # probabilities
    marks: Array  # the probability of each of MARKS
    shapes: Array = field(default_factory=lambda: np.empty(0))  # a row for each digit, as `likeness` uses them
    swayed: bool = False  # by the shapes of the page's other digits
    ink: float = 0.0  # as a cell has it

    @cached_property
    def best(self) -> str:
        return max(self.spellings, key=self.spellings.__getitem__)

    @property
    def confidence(self) -> float:
        return self.spellings[self.best]

    def mark(self, name: str) -> float:
        return float(self.marks[MARKS.index(name)])

    def is_settled(self, confidence: float = SETTLED) -> bool:
        word = self.mark("word")
        return word > 1 - PLAIN_MARK or (word < PLAIN_MARK and self.confidence > confidence)


def blended(recognitions: Sequence[Recognition], weights: Sequence[float]) -> Recognition:
    """Their weighted mean, with the shapes of the weightiest that has any."""
    shares = np.array(weights) / sum(weights)
    spellings: dict[str, float] = defaultdict(float)
    for recognition, share in zip(recognitions, shares.tolist(), strict=True):
        for text, probability in recognition.spellings.items():
            spellings[text] += share * probability
    shapes = recognitions[int(np.argmax(shares * [len(one.shapes) > 0 for one in recognitions]))].shapes
    marks = shares @ [one.marks for one in recognitions]
    return Recognition(spellings, marks, shapes, any(one.swayed for one in recognitions), recognitions[0].ink)


@cache
def meanings(text: str) -> tuple[Value, ...]:
    """The value of a spelling; none at all if it is no number."""
    if text in ("", "-"):
        return (None,)
    if re.fullmatch(r"[+-]?\d+", text):
        return (int(text),)
    return (float(text.replace(",", ".")),) if re.fullmatch(r"\d+,5", text) else ()


def as_cell(recognition: Recognition, box: Box) -> Cell:
    probabilities: dict[Value, float] = defaultdict(float)
    spelt: dict[Value, str] = {}
    for text, probability in sorted(recognition.spellings.items(), key=itemgetter(1), reverse=True):
        for value in meanings(text):
            probabilities[value] += probability
            spelt.setdefault(value, text)
    best = sorted(probabilities, key=probabilities.__getitem__, reverse=True)[:MOST_VALUES]
    marks = dict(zip(MARKS, recognition.marks.round(4).tolist(), strict=True))
    del marks["turned"]  # it serves only to find which way up the page is
    return Cell(
        box,
        text="" if best[0] is None or marks["word"] > LIKELY else spelt[best[0]],
        likelihoods={v: round(log(probabilities[v]), 3) for v in best if probabilities[v] > LEAST_PROBABILITY},
        ink=round(recognition.ink, 2),
        swayed=recognition.swayed,
        shapes=np.rint(SHAPE_SCALE * recognition.shapes).astype(np.int8).tobytes(),
        **marks,
    )
