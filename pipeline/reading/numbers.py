"""Reads entries with the number model."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import log
from operator import itemgetter

import numpy as np

from pipeline.reading.crops import MARKS, cut
from pipeline.reading.entries import Entries
from pipeline.reading.model import run
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.spelling import LEAST, spellings
from pipeline.readings import Cell
from pipeline.sheet import Box, Value

SETTLED = 0.99
# An unsettled entry is read again, shifted across and down, wider and taller, in digit heights.
SECOND_LOOKS = ((-0.08, 0.04, 0.3, 0.12), (0.04, -0.04, 0.05, -0.1))


@dataclass(frozen=True)
class Sight:
    spellings: dict[str, float]
    marks: Array

    @property
    def sureness(self) -> float:
        return max(self.spellings.values())


def blended(sights: Sequence[Sight], weights: Sequence[float]) -> Sight:
    shares = np.array(weights) / sum(weights)
    chances: dict[str, float] = defaultdict(float)
    for sight, share in zip(sights, shares.tolist(), strict=True):
        for text, chance in sight.spellings.items():
            chances[text] += share * chance
    return Sight(chances, shares @ [sight.marks for sight in sights])


def look(grey: Picture, centres: Array, across: Array, sizes: Array) -> list[Sight]:
    if not len(centres):
        return []
    batches = [slice(k, k + 32) for k in range(0, len(centres), 32)]
    outputs = [run("numbers", cut(grey, centres[batch], across[batch], sizes[batch])) for batch in batches]
    signs, marks = (np.concatenate(output) for output in zip(*outputs, strict=True))
    return [Sight(*sight) for sight in zip(spellings(signs), 1 / (1 + np.exp(-marks.astype(float))), strict=True)]


def read_entries(grey: Picture, entries: Entries) -> list[Sight]:
    sights = look(grey, entries.centre, entries.across, entries.size)
    unsettled = [k for k, sight in enumerate(sights) if sight.sureness < SETTLED and sight.marks[0] < 0.9]
    again = entries[np.repeat(np.array(unsettled, int), len(SECOND_LOOKS))]
    changes = np.tile(SECOND_LOOKS, (len(unsettled), 1)) * again.size[:, 1:]
    seen = iter(look(grey, again.centre + changes[:, :2], again.across, again.size + changes[:, 2:]))
    for k in unsettled:
        sights[k] = blended([sights[k], *(next(seen) for _ in SECOND_LOOKS)], [1.5] + [1] * len(SECOND_LOOKS))
    return sights


def legibility(grey: Picture, entries: Entries, angles: Array) -> Array:
    """For each angle, how well the entries read if the writing is taken to run that way."""
    tried = entries[np.tile(np.arange(len(entries)), len(angles))]
    across = np.repeat(np.c_[np.cos(angles), np.sin(angles)], len(entries), axis=0)
    sights = look(grey, tried.centre, across, tried.size)
    votes = [log(sight.sureness + 0.1) - log(sight.marks[MARKS.index("turned")] + 0.01) for sight in sights]
    return np.asarray(np.reshape(votes, (len(angles), -1)).mean(1))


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
    return Cell(box, text, likelihoods, word, struck, circled, printed, corrected)
