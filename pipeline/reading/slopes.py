"""Measures the slope of the paper's lines around each entry, far more finely than the entry model guesses it."""

import cv2
import numpy as np

from pipeline.reading.pixels import Array

# All chosen.
STRIP = 16  # pixels along a line that are taken as one
AROUND = np.arange(-30, 31)  # pixels across the lines
SLOPES = np.linspace(-0.16, 0.16, 17)  # that are tried
CLEAR_PEAK, NEAR_GUESS = 0.6, 0.12  # in logs above the other slopes, and as a slope
THICKEST_LINE = 5  # pixels
LINE_STRIPS = 5  # over which a line must keep its slope
LEAST_STRENGTH, FLATTEST_PEAK = 1e-4, 1e-3  # so that bare paper has a logarithm, and a level peak a top


def along_lines(relief: Array, points: Array, guesses: Array) -> Array:
    """The slope at which nearly level lines run past each point; the guess where there are none."""
    height, width = relief.shape
    # A row for each strip: OpenCV is several times as fast on a few long rows.
    strips = cv2.transpose(cv2.resize(relief, (width // STRIP, height), interpolation=cv2.INTER_AREA))
    strips = cv2.subtract(strips, cv2.blur(strips, (THICKEST_LINE, 1)))
    x = np.clip(points[:, 0].astype(int) // STRIP, 0, len(strips) - 1)
    strengths = np.empty((len(points), len(SLOPES)))
    for k, slope in enumerate(SLOPES):
        lift = max(0.0, slope * width)
        shear = np.array([[1, -slope * STRIP, lift], [0, 1, 0]])
        level = cv2.warpAffine(strips, shear, (height + int(abs(slope) * width) + 1, len(strips)))
        sharpness = cv2.sepFilter2D(level, -1, np.ones(1), np.ones(LINE_STRIPS) / LINE_STRIPS) ** 2
        y = (points[:, 1] - slope * STRIP * x + lift).astype(int) + x * level.shape[1]
        strengths[:, k] = sharpness.take(y[:, None] + AROUND, mode="clip") @ np.ones(len(AROUND), np.float32)
    strengths = np.log(strengths + LEAST_STRENGTH)
    best = strengths.argmax(1).clip(1, len(SLOPES) - 2)
    before, peak, after = (strengths[np.arange(len(points)), best + step] for step in (-1, 0, 1))
    measured = SLOPES[best] + (SLOPES[1] - SLOPES[0]) * (after - before) / (
        2 * np.maximum(2 * peak - before - after, FLATTEST_PEAK)
    )
    clear = (peak - np.median(strengths, axis=1) > CLEAR_PEAK) & (peak >= np.maximum(before, after))
    return np.where(clear & (np.abs(measured - guesses) < NEAR_GUESS), measured, guesses)
