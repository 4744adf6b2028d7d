"""Lays several sheets side by side, or one on another, and photographs them."""

from collections.abc import Sequence
from math import ceil

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture
from training.camera import Camera

PAGE = 1680  # pixels, the long side of a sheet on the table


def lay(table: Picture, page: Picture, centre: Array, degrees: float, tint: float = 1) -> None:
    """Puts a page on the table, with the thin shadow of its edge."""
    height, width = page.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    turn[:, 2] += centre - (width / 2, height / 2)
    outline = np.array([(0, 0, 1), (width, 0, 1), (width, height, 1), (0, height, 1)]) @ turn.T
    shadow = cv2.fillConvexPoly(np.zeros(table.shape[:2], np.uint8), outline.astype(np.int32) + 1, 40)
    table[:] = cv2.multiply(table, cv2.merge([255 - cv2.GaussianBlur(shadow, (0, 0), 2)] * 3), scale=1 / 255)
    page = cv2.convertScaleAbs(page, alpha=tint)
    cv2.warpAffine(page, turn, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)


def _at_scale(page: Picture) -> Picture:
    scale = PAGE / max(page.shape)
    return cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def photograph_spread(
    pages: Sequence[Picture],
    rng: np.random.Generator,
    *,
    gap: float = 0.06,
    colour: tuple[int, int, int] = (110, 80, 50),
    long_side: int = 4000,
) -> bytes:
    """Upright or turned pages, in rows from the top left. `gap` is a share of a page's length; at 0 they touch."""
    pages = [_at_scale(page) for page in pages]
    height, width = np.max([page.shape[:2] for page in pages], axis=0) + gap * PAGE
    across = 2 if len(pages) > 3 or width < height else 1 if len(pages) == 2 else 2
    size = (np.array([ceil(len(pages) / across) * height, across * width]) + 0.05 * PAGE).astype(int)
    table = np.full((*size, 3), colour, np.uint8)
    for at, page in enumerate(pages):
        centre = (np.array([at % across, at // across]) + 0.5) * (width, height) + 0.025 * PAGE
        lay(table, page, centre, rng.uniform(-30, 30) * gap, rng.uniform(0.96, 1))
    return _shoot(table, rng, long_side)


def photograph_pile(top: Picture, under: Picture, shift: tuple[float, float], rng: np.random.Generator) -> bytes:
    """The top page lies that share of a page's length to the right and down from the one under it."""
    top, under, offset = _at_scale(top), _at_scale(under), np.array(shift) * PAGE
    size = np.maximum(top.shape[1::-1], under.shape[1::-1]) + np.abs(offset) + 0.04 * PAGE
    table = np.full((int(size[1]), int(size[0]), 3), 90, np.uint8)
    for page, way in ((under, -1), (top, 1)):
        lay(table, page, (size + way * offset) / 2, rng.normal(0, 0.7), rng.uniform(0.95, 1))
    return _shoot(table, rng, 2400)


def _shoot(table: Picture, rng: np.random.Generator, long_side: int) -> bytes:
    size = (long_side, long_side * 3 // 4)
    return Camera(rng, table.shape, size if table.shape[0] > table.shape[1] else size[::-1], 0.8, 0.97).shoot(table)
