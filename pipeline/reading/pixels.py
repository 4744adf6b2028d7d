"""The reader's pictures and arrays."""

from typing import Any

import cv2
from numpy.typing import NDArray

Picture = NDArray[Any]
"""Bytes: rows x columns when grey, rows x columns x 3 when RGB."""

Array = NDArray[Any]


def in_grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if picture.ndim == 3 else picture
