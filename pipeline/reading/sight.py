"""What the number models made of one entry, and the cell that this comes to."""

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
from pipeline.reading.spelling import LEAST
from pipeline.readings import Cell
from pipeline.sheet import Box, Value

SETTLED = 0.997


@dataclass(frozen=True)
class Sight:
    spellings: dict[str, float]
    marks: Array
    shapes: Array = field(default_factory=lambda: np.empty(0))  # a row for each digit, as `likeness` uses them
    swayed: bool = False  # by them

    @cached_property
    def best(self) -> str:
        return max(self.spellings, key=self.spellings.__getitem__)

    @property
    def sureness(self) -> float:
        return self.spellings[self.best]

    def mark(self, name: str) -> float:
        return float(self.marks[MARKS.index(name)])

    def is_settled(self, sureness: float = SETTLED) -> bool:
        word = self.mark("word")
        return word > 0.9 or (word < 0.1 and self.sureness > sureness)


def blended(sights: Sequence[Sight], weights: Sequence[float]) -> Sight:
    shares = np.array(weights) / sum(weights)
    chances: dict[str, float] = defaultdict(float)
    for sight, share in zip(sights, shares.tolist(), strict=True):
        for text, chance in sight.spellings.items():
            chances[text] += share * chance
    return Sight(
        chances, shares @ [sight.marks for sight in sights], sights[0].shapes, any(sight.swayed for sight in sights)
    )


@cache
def meanings(text: str) -> tuple[Value, ...]:
    """The value of a spelling; none at all if it is no number."""
    if text in ("", "-"):
        return (None,)
    if re.fullmatch(r"[+-]?\d+", text):
        return (int(text),)
    return (float(text.replace(",", ".")),) if re.fullmatch(r"\d+,5", text) else ()


def as_cell(sight: Sight, box: Box) -> Cell:
    chances: dict[Value, float] = defaultdict(float)
    spelt: dict[Value, str] = {}
    for text, chance in sorted(sight.spellings.items(), key=itemgetter(1), reverse=True):
        for value in meanings(text):
            chances[value] += chance
            spelt.setdefault(value, text)
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:24]
    likelihoods = {value: round(log(chances[value]), 3) for value in best if chances[value] > LEAST}
    word, struck, circled, printed, corrected, _ = sight.marks.round(4).tolist()
    text = "" if best[0] is None or word > 0.5 else spelt[best[0]]
    return Cell(box, text, likelihoods, word, struck, circled, printed, corrected, swayed=sight.swayed)
