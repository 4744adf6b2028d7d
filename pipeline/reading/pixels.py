"""The array types of the reader."""

from typing import Any

from numpy.typing import NDArray

Picture = NDArray[Any]
"""Bytes: rows x columns when grey, rows x columns x 3 when RGB."""

Array = NDArray[Any]
