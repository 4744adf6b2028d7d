"""Measures the slope of the paper's lines around each entry, far more finely than the entry model guesses it."""

import cv2
import numpy as np

from pipeline.reading.pixels import Array

STRIP = 16  # pixels along a line that are taken as one
SLOPES = np.linspace(-0.16, 0.16, 17)


def along_lines(relief: Array, points: Array, guesses: Array) -> Array:
    """The slope at which nearly level lines run past each point; the guess where there are none."""
    height, width = relief.shape
    strips = cv2.resize(relief, (width // STRIP, height), interpolation=cv2.INTER_AREA)
    strips = cv2.subtract(strips, cv2.blur(strips, (1, 5)))
    x = np.clip(points[:, 0].astype(int) // STRIP, 0, strips.shape[1] - 1)
    strengths = np.empty((len(points), len(SLOPES)))
    for k, slope in enumerate(SLOPES):
        lift = max(0.0, slope * width)
        shear = np.array([[1, 0, 0], [-slope * STRIP, 1, lift]])
        level = cv2.warpAffine(strips, shear, (strips.shape[1], height + int(abs(slope) * width) + 1))
        sharpness = cv2.blur(cv2.blur(level, (5, 1)) ** 2, (1, 61))
        y = np.clip((points[:, 1] - slope * STRIP * x + lift).astype(int), 0, len(level) - 1)
        strengths[:, k] = np.log(np.maximum(sharpness[y, x], 0) + 1e-6)
    best = strengths.argmax(1).clip(1, len(SLOPES) - 2)
    before, peak, after = (strengths[np.arange(len(points)), best + step] for step in (-1, 0, 1))
    measured = SLOPES[best] + (SLOPES[1] - SLOPES[0]) * (after - before) / (
        2 * np.maximum(2 * peak - before - after, 1e-3)
    )
    clear = (peak - np.median(strengths, axis=1) > 0.6) & (peak >= np.maximum(before, after))
    return np.where(clear & (np.abs(measured - guesses) < 0.12), measured, guesses)
