"""What the two models are shown. Training uses the same functions."""

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture

CROP_HEIGHT, CROP_WIDTH = 32, 64
DIGIT_HEIGHT = 19  # the rest of a crop's height shows the rules and the neighbours' tails
SIGNS = "0123456789+-,"  # the number model's classes; the blank of CTC comes after them
MARKS = ("word", "struck", "circled", "printed", "corrected", "turned")
STRIDE = 4  # pixels of the page for each point of the entry model's maps


def relief(grey: Picture) -> Array:
    """How much darker each pixel is than those around it, whatever the light. Faint pencil is lifted."""
    picture = grey.astype(np.float32)
    around = cv2.blur(picture, (17, 17))
    depth = (around - picture) / (around + 25)
    return np.asarray(depth / (np.abs(depth) + np.float32(0.15)) * 3)


def cut(grey: Picture, centre: Array, across: Array, width: float, height: float) -> Array:
    """An entry with its surroundings, and as a second channel a band that says which entry is meant.

    `across` is the unit vector along the writing; `width` and `height` are those of the ink.
    """
    tall = height / DIGIT_HEIGHT
    wide = max(tall, (width + 0.9 * height) / CROP_WIDTH)
    fine = 2 if wide > 1.3 else 1  # sampled more finely first, or thin strokes would fall between the pixels
    steps = np.array([[across[0] * wide, -across[1] * tall], [across[1] * wide, across[0] * tall]]) / fine
    size = (CROP_WIDTH * fine, CROP_HEIGHT * fine)
    place = np.c_[steps, centre - steps @ (np.array(size) - 1) / 2]
    crop = cv2.warpAffine(grey, place, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE)
    if fine > 1:
        crop = cv2.resize(crop, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)
    mean, spread = (float(value[0, 0]) for value in cv2.meanStdDev(crop))
    shown = np.empty((2, CROP_HEIGHT, CROP_WIDTH), np.float32)
    shown[0] = (mean - crop.astype(np.float32)) / (spread + 0.02 * mean + 1)
    shown[1] = np.clip((width / wide / 2 - np.abs(np.arange(CROP_WIDTH) - (CROP_WIDTH - 1) / 2)) / 3, -1, 1)
    return shown
