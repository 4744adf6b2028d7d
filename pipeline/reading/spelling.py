"""From the number model's scores along a crop to the probability of each way to spell what it shows (CTC)."""

import numpy as np

from pipeline.reading.crops import SIGNS
from pipeline.reading.pixels import Array

LONGEST, BEAM, LEAST = 5, 12, 2e-7


def spellings(scores: Array) -> list[dict[str, float]]:
    """For each crop, its likely spellings. All crops grow their likeliest beginnings together, a sign at a time."""
    chances = np.exp(scores.astype(float) - scores.max(2, keepdims=True))
    chances /= chances.sum(2, keepdims=True)
    signs, blank = chances[..., :-1], chances[..., -1]
    count, steps, _ = signs.shape
    crops = np.arange(count)[:, None]
    # The chance that a beginning has been spelt after each step, ending in a blank or in its last sign.
    after_blank = np.c_[np.ones(count), blank.cumprod(1)][:, None]
    after_sign, last, texts = np.zeros_like(after_blank), np.full((count, 1), -1), np.full((count, 1), "", object)
    found = [{"": float(chance)} for chance in after_blank[:, 0, -1]]
    for _ in range(LONGEST):
        repeats = last[..., None] == np.arange(len(SIGNS))
        grown = after_blank[..., :-1] @ signs + ~repeats * (after_sign[..., :-1] @ signs)
        parent, sign = np.divmod(np.argsort(-grown.reshape(count, -1), axis=1)[:, :BEAM], len(SIGNS))
        ready = after_blank[crops, parent] + after_sign[crops, parent] * (last[crops, parent] != sign)[..., None]
        written = signs[crops, :, sign]
        after_blank, after_sign = np.zeros((2, *ready.shape))
        for step in range(steps):
            after_sign[..., step + 1] = (after_sign[..., step] + ready[..., step]) * written[..., step]
            after_blank[..., step + 1] = (after_blank[..., step] + after_sign[..., step]) * blank[:, step, None]
        last, texts = sign, texts[crops, parent] + np.array(list(SIGNS), object)[sign]
        whole = after_blank[..., -1] + after_sign[..., -1]
        likely = whole > LEAST
        for crop, text, chance in zip(
            np.nonzero(likely)[0].tolist(), texts[likely], whole[likely].tolist(), strict=True
        ):
            found[crop][text] = chance
    return found
