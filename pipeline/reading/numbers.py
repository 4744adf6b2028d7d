"""Reads entries with the number model."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import log

import numpy as np

from pipeline.reading.crops import MARKS, cut
from pipeline.reading.entries import Entries
from pipeline.reading.model import run
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.spelling import spellings
from pipeline.readings import UNSEEN, Cell
from pipeline.sheet import Box, Value

SETTLED = 0.995
# An unsettled entry is read again, shifted across and down, wider and taller, in digit heights.
SECOND_LOOKS = ((-0.08, 0.04, 0.2, 0.1), (0.06, -0.05, 0, -0.1), (0, 0.03, 0.3, -0.04), (0, -0.03, -0.05, 0.16))


@dataclass(frozen=True)
class Sight:
    spellings: dict[str, float]
    marks: Array


def blended(sights: Sequence[Sight], weights: Sequence[float]) -> Sight:
    shares = np.array(weights) / sum(weights)
    chances: dict[str, float] = defaultdict(float)
    for sight, share in zip(sights, shares.tolist(), strict=True):
        for text, chance in sight.spellings.items():
            chances[text] += share * chance
    return Sight(chances, shares @ [sight.marks for sight in sights])


def score(crops: list[Array]) -> tuple[Array, Array]:
    batches = [run("numbers", np.stack(crops[k : k + 32])) for k in range(0, len(crops), 32)]
    signs, marks = (np.concatenate(outputs) for outputs in zip(*batches, strict=True))
    return signs, 1 / (1 + np.exp(-marks.astype(float)))


def look(grey: Picture, entries: Entries, change: Sequence[float] = (0, 0, 0, 0)) -> list[Sight]:
    if not len(entries):
        return []
    heights = entries.size[:, 1:]
    centres, sizes = entries.centre + heights * change[:2], entries.size + heights * change[2:]
    signs, marks = score([cut(grey, c, across, *size) for c, across, size in zip(centres, entries.across, sizes, strict=True)])
    return [Sight(*sight) for sight in zip(spellings(signs), marks, strict=True)]


def read_entries(grey: Picture, entries: Entries) -> list[Sight]:
    sights = look(grey, entries)
    unsettled = [k for k, sight in enumerate(sights) if max(sight.spellings.values()) < SETTLED and sight.marks[0] < 0.9]
    for k, *again in zip(unsettled, *(look(grey, entries[unsettled], change) for change in SECOND_LOOKS), strict=True):
        sights[k] = blended([sights[k], *again], [1.5] + [1] * len(again))
    return sights


def turned(grey: Picture, entries: Entries, angle: float) -> float:
    """How surely the entries lie on their side or their head, if the writing is taken to run at `angle`."""
    across = np.array([np.cos(angle), np.sin(angle)])
    signs, marks = score([cut(grey, centre, across, *size) for centre, size in zip(entries.centre, entries.size, strict=True)])
    sureness = np.array([max(found.values()) for found in spellings(signs)])
    return float((np.log(marks[:, MARKS.index("turned")] + 0.01) - np.log(sureness + 0.1)).mean())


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
    for text, chance in sorted(sight.spellings.items(), key=lambda item: -item[1]):
        for value in meanings(text):
            chances[value] += chance
            spelt.setdefault(value, text)
    best = sorted(chances, key=lambda value: -chances[value])[:30]
    likelihoods = {value: round(log(chances[value]), 3) for value in best if log(chances[value] + 1e-30) > UNSEEN}
    word, struck, circled, printed, corrected, _ = sight.marks.round(4).tolist()
    text = "" if best[0] is None or word > 0.5 else spelt[best[0]]
    return Cell(box, text, likelihoods, word, struck, circled, printed, corrected)
