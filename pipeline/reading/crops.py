"""What the models are shown. Training uses the same functions."""

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture

CROP_HEIGHT, CROP_WIDTH = 32, 64
DIGIT_HEIGHT = 19  # the rest of a crop's height shows the rules and the neighbours' tails
SIGNS = "0123456789+-,"  # the number model's classes; the blank of CTC comes after them
MARKS = ("word", "struck", "circled", "printed", "corrected", "turned", "overwritten")
STRIDE = 4  # pixels of the page for each point of the entry model's maps
INK_UNIT, CELL_UNIT, SLOPE_GAIN = 14, (56, 22), 5  # what brings the sizes and slopes in those maps near 1


def relief(grey: Picture) -> Array:
    """How much darker each pixel is than those around it, whatever the light. Faint pencil is lifted,
    the more so where the page has nothing darker."""
    picture = grey.astype(np.float32)
    around = cv2.blur(picture, (17, 17))
    depth = (around - picture) / (around + 25)
    knee = np.clip(0.7 * np.percentile(depth[::5, ::3], 99.7), 0.03, 0.15)
    return np.asarray(depth / (np.abs(depth) + np.float32(knee)) * 3)


def seen(grey: Picture, view: Array, size: tuple[int, int]) -> Picture:
    """The photo through `view`. It is first reduced by a whole factor, which is quick and loses no thin stroke."""
    scale = np.sqrt(abs(np.linalg.det(view) / (view[2] @ (*np.array(grey.shape[::-1]) / 2, 1)) ** 3))
    if (factor := int(1 / scale + 0.4)) > 1:
        grey = cv2.resize(grey, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
        view = view @ np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1]])
    return cv2.warpPerspective(grey, view, size, borderMode=cv2.BORDER_REPLICATE)


def cut(grey: Picture, centres: Array, across: Array, sizes: Array) -> Array:
    """Each entry with its surroundings, and as a second channel a band that says which entry is meant.

    `across` holds unit vectors along the writing, and `sizes` the width and height of the ink.
    """
    tall = sizes[:, 1] / DIGIT_HEIGHT
    wide = np.maximum(tall, (sizes[:, 0] + 0.9 * sizes[:, 1]) / CROP_WIDTH)
    fine = 1 + (wide > 1.3)  # sampled twice as finely first, or thin strokes would fall between the pixels
    right, down = across * (wide / fine)[:, None], across[:, ::-1] * (-1, 1) * (tall / fine)[:, None]
    corners = centres - (right * (CROP_WIDTH * fine[:, None] - 1) + down * (CROP_HEIGHT * fine[:, None] - 1)) / 2
    crops = np.empty((len(centres), 2, CROP_HEIGHT, CROP_WIDTH), np.float32)
    for crop, place, times in zip(crops, np.dstack([right, down, corners]), fine.tolist(), strict=True):
        size, flags = (CROP_WIDTH * times, CROP_HEIGHT * times), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        sampled = cv2.warpAffine(grey, place, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        sampled = cv2.resize(sampled, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)
        mean, spread = (figure.item() for figure in cv2.meanStdDev(sampled))
        crop[0] = (np.float32(mean) - sampled) * (1 / (spread + 0.02 * mean + 1))
    from_middle = np.abs(np.arange(CROP_WIDTH) - (CROP_WIDTH - 1) / 2)
    crops[:, 1] = np.clip(((sizes[:, 0] / wide / 2)[:, None] - from_middle) / 3, -1, 1)[:, None]
    return crops
