"""From the number model's scores along a crop to the probability of each way to spell what it shows (CTC)."""

from operator import itemgetter

import numpy as np

from pipeline.reading.crops import SIGNS
from pipeline.reading.pixels import Array

LONGEST = 6  # signs: a minus and five digits
BEAM = 12  # chosen: the prefixes of each length that are followed
LEAST_PROBABILITY = 1e-6  # chosen: of a spelling that is kept


def digit_steps(scores: Array) -> Array:
    """The steps at which each crop's likeliest path begins a digit."""
    path = scores.argmax(2)
    return np.asarray((path < 10) & (np.diff(path, prepend=-1) != 0))


def likeliest(chances: Array, crops: Array) -> Array:
    """The places of each crop's few best."""
    order = np.argsort(crops - chances / 2)
    return order[np.arange(len(order)) - np.searchsorted(crops[order], crops[order]) < BEAM]


def likeliest_first(chances: dict[str, float]) -> dict[str, float]:
    return dict(sorted(chances.items(), key=itemgetter(1), reverse=True))


def spellings(scores: Array) -> list[dict[str, float]]:
    """For each crop, its likely spellings, the likeliest first. A prefix beam search, on all crops at once."""
    chances = np.exp(scores.astype(float) - scores.max(2, keepdims=True))
    chances /= chances.sum(2, keepdims=True)
    signs, blank = chances[..., :-1], chances[..., -1].T
    # For each step and prefix, the chance that it has been spelt by then, ending in a blank or in its last sign.
    after_blank = np.vstack([np.ones(len(scores)), blank.cumprod(0)])
    after_sign = np.zeros_like(after_blank)
    crops, last, texts = np.arange(len(scores)), np.full(len(scores), -1), np.full(len(scores), "", object)
    found = [{"": chance} for chance in after_blank[-1].tolist()]
    for _ in range(LONGEST):
        ends = np.stack([after_blank[:-1].T, after_sign[:-1].T], axis=1) @ signs[crops]
        grown = ends[:, 0] + ends[:, 1] * (last[:, None] != np.arange(len(SIGNS)))
        parent, sign = np.nonzero(grown > LEAST_PROBABILITY)
        kept = likeliest(grown[parent, sign], crops[parent])
        parent, sign = parent[kept], sign[kept]
        begun = grown[parent, sign]  # the chance of all spellings that begin so
        ready = after_blank[:, parent] + after_sign[:, parent] * (last[parent] != sign)
        crops, last, texts = crops[parent], sign, texts[parent] + np.array(list(SIGNS), object)[sign]
        after_blank, after_sign = np.zeros((2, *ready.shape))
        for step, (written, skipped) in enumerate(zip(signs[crops, :, sign].T, blank[:, crops], strict=True)):
            after_sign[step + 1] = (after_sign[step] + ready[step]) * written
            after_blank[step + 1] = (after_blank[step] + after_sign[step]) * skipped
        whole = after_blank[-1] + after_sign[-1]
        likely = whole > LEAST_PROBABILITY
        for crop, text, chance in zip(crops[likely].tolist(), texts[likely], whole[likely].tolist(), strict=True):
            found[crop][text] = chance
        going_on = np.flatnonzero(begun - whole > LEAST_PROBABILITY)
        if not len(going_on):
            break
        crops, last, texts = crops[going_on], last[going_on], texts[going_on]
        after_blank, after_sign = after_blank[:, going_on], after_sign[:, going_on]
    return list(map(likeliest_first, found))
