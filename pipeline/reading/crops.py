"""What the models are shown. Training uses the same functions."""

from typing import NamedTuple

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture

CROP_HEIGHT, CROP_WIDTH = 32, 64
DIGIT_HEIGHT = 19  # the rest of a crop's height shows the rules and the neighbours' tails
SIGNS = "0123456789+-,"  # the number model's classes; the blank of CTC comes after them
MOST_CROPS = 512  # in memory at once: a page of scattered writing can make a grid of many thousands of cells
STRIDE = 4  # pixels of the page for each point of the entry model's maps
LOOSE_INK_MAP = 14  # the last of them
INK_UNIT, CELL_UNIT, SLOPE_GAIN = 14, (56, 22), 5  # what brings the sizes and slopes in those maps near 1
# These are chosen, and the models are trained on them: a change needs `make train`.
SURROUNDINGS = 17  # pixels, over which the paper's brightness is taken
DARK_FLOOR = 25  # grey levels, so that noise in deep shadow does not count as ink
DARKEST_INK, KNEE_SHARE, KNEE_RANGE = 99.7, 0.7, (0.03, 0.15)  # a percentile; where the lift levels off against it
SAMPLED = np.s_[::5, ::3]  # the pixels over which that percentile is taken
DEEPEST = 3  # what the darkest ink comes to in a relief
CROP_MARGIN = 0.9  # digit heights, on both sides of an entry together
FINE_FROM = 1.3  # pixels of the photo for one of the crop
NOISE_FLOOR = 0.02  # of a crop's brightness, so that blank paper's grain is not stretched into ink
BAND_EDGE = 3  # pixels
ROUND_UP_FROM = 0.6  # the fraction from which a reduction goes to the next whole factor


class EntryMarks(NamedTuple):
    """What the number models say of an entry beside its signs, each as a probability."""

    word: float = 0.0
    struck: float = 0.0
    circled: float = 0.0
    printed: float = 0.0
    corrected: float = 0.0
    turned: float = 0.0  # it serves only to find which way up the page is
    overwritten: float = 0.0  # only the oddities model gives it


MARKS = EntryMarks._fields


def relief(grey: Picture) -> Array:
    """How much darker each pixel is than those around it, whatever the light. Faint pencil is lifted,
    the more so where the page has nothing darker."""
    picture = grey.astype(np.float32)
    around = cv2.blur(picture, (SURROUNDINGS, SURROUNDINGS))
    depth = (around - picture) / (around + DARK_FLOOR)
    knee = np.clip(KNEE_SHARE * np.percentile(depth[SAMPLED], DARKEST_INK), *KNEE_RANGE)
    return np.asarray(depth / (np.abs(depth) + np.float32(knee)) * DEEPEST)


def darkness_of(depths: Array) -> Array:
    """Undoes the lift of `relief`."""
    return np.asarray(depths / (DEEPEST - depths))


def depth_of(darkness: float) -> float:
    return DEEPEST * darkness / (darkness + 1)


def seen(grey: Picture, view: Array, size: tuple[int, int]) -> Picture:
    """The photo through `view`. It is first reduced by a whole factor, which is quick and loses no thin stroke."""
    scale = np.sqrt(abs(np.linalg.det(view) / (view[2] @ (*np.array(grey.shape[::-1]) / 2, 1)) ** 3))
    if (factor := int(1 / scale + 1 - ROUND_UP_FROM)) > 1:
        grey = cv2.resize(grey, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
        view = view @ np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1]])
    return cv2.warpPerspective(grey, view, size, borderMode=cv2.BORDER_REPLICATE)


def cut(grey: Picture, centres: Array, across: Array, sizes: Array) -> Array:
    """Each entry with its surroundings, and as a second channel a band that says which entry is meant.

    `across` holds unit vectors along the writing, and `sizes` the width and height of the ink.
    """
    tall = sizes[:, 1] / DIGIT_HEIGHT
    wide = np.maximum(tall, (sizes[:, 0] + CROP_MARGIN * sizes[:, 1]) / CROP_WIDTH)
    fine = 1 + (wide > FINE_FROM)  # sampled twice as finely first, or thin strokes would fall between the pixels
    right, down = across * (wide / fine)[:, None], across[:, ::-1] * (-1, 1) * (tall / fine)[:, None]
    corners = centres - (right * (CROP_WIDTH * fine[:, None] - 1) + down * (CROP_HEIGHT * fine[:, None] - 1)) / 2
    crops = np.empty((len(centres), 2, CROP_HEIGHT, CROP_WIDTH), np.float32)
    for crop, place, times in zip(crops, np.dstack([right, down, corners]), fine.tolist(), strict=True):
        size, flags = (CROP_WIDTH * times, CROP_HEIGHT * times), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        sampled = cv2.warpAffine(grey, place, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        sampled = cv2.resize(sampled, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)
        mean, spread = (figure.item() for figure in cv2.meanStdDev(sampled))
        crop[0] = (np.float32(mean) - sampled) * (1 / (spread + NOISE_FLOOR * mean + 1))
    from_middle = np.abs(np.arange(CROP_WIDTH) - (CROP_WIDTH - 1) / 2)
    crops[:, 1] = np.clip(((sizes[:, 0] / wide / 2)[:, None] - from_middle) / BAND_EDGE, -1, 1)[:, None]
    return crops
