"""The reader's pictures and arrays."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
"""Bytes: rows x columns when grey, rows x columns x 3 when RGB."""

Array = NDArray[Any]

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
"""Of any rectangle, as shares of its width and height."""

LOG_FLOOR = 10
"""Chosen: the grey levels that are added before a logarithm is taken, so that noise in deep shadow stays small."""


def in_grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if picture.ndim == 3 else picture


def reduced(picture: Picture, long_side: int) -> Picture:
    """To about that many pixels. It is first reduced by a whole factor, which is several times as quick."""
    if (factor := max(picture.shape) // long_side) > 1:
        picture = cv2.resize(picture, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    scale = long_side / max(picture.shape)
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR) if scale < 1 else picture
