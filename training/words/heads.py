"""Writes a name over a column of squared paper and has it read, as the benchmark of heads needs."""

import cv2
import numpy as np

from pipeline.lettering import Writing
from pipeline.reading.names import read_above
from pipeline.reading.pixels import Picture
from pipeline.readings import Reading
from pipeline.sheet import Box
from training.words import pool
from training.words.lines import noise

ROW, TOP, WIDTH = 40, 104, 340  # pixels: a row's height, the top of the first hand, the page's width


def photographed(ink: Picture, rng: np.random.Generator) -> tuple[Picture, Box]:
    """A piece of the page with that word of the pool over a column, and the column's first cell."""
    half = int(rng.uniform(75, 120))
    column = Box(WIDTH // 2 - half, TOP, WIDTH // 2 + half, TOP + ROW)
    tall = rng.uniform(0.65, 1.15)
    wide = min(tall * rng.uniform(0.85, 1.2), 2 * half * rng.uniform(0.85, 1.0) / ink.shape[1])
    shape = np.array([[wide, rng.normal(0, 0.12)], [rng.normal(0, 0.015), min(tall, 1.5 * wide)]])
    centre = np.array([WIDTH / 2 + rng.normal(0, 4), TOP - ROW * rng.uniform(0.5, 0.8)])
    size = (TOP + ROW, WIDTH)
    page: Picture = np.zeros(size, np.uint8)
    for beside in (-2 * half, 0, 2 * half):  # the neighbours' names are as long, and may touch it
        shift = centre + np.array([beside, 0]) - shape @ (ink.shape[1] / 2, pool.HEIGHT / 2)
        page = np.maximum(page, cv2.warpAffine(ink, np.c_[shape, shift], size[::-1]))
    grid = np.dstack(np.meshgrid(np.arange(WIDTH), np.arange(size[0]))).astype(np.float32)
    page = cv2.remap(
        page, grid + 1.2 * noise(rng, (30, 30), size, 2) + 0.5 * noise(rng, (11, 11), size, 2), None, cv2.INTER_LINEAR
    )
    for start, end in (
        ((0, TOP), (WIDTH, TOP)),
        *(((x, TOP - 2 * ROW), (x, size[0])) for x in (column.left, column.right)),
    ):
        cv2.line(page, start, end, 220, 2, cv2.LINE_AA)
    squares = np.zeros_like(page)
    squares[rng.integers(ROW) :: ROW], squares[:, rng.integers(ROW) :: ROW] = 255, 255
    light = (1 - rng.uniform(0.45, 0.8) * page / 255) * (1 - rng.uniform(0.15, 0.45) * squares / 255)
    grey = cv2.GaussianBlur(light * rng.uniform(130, 230), (0, 0), rng.uniform(0.5, 1.1)) + rng.normal(0, 3, size)
    return np.clip(grey, 0, 255).astype(np.uint8), column


def read_back(ink: Picture, rng: np.random.Generator) -> Writing:
    page, column = photographed(ink, rng)
    return read_above(page, Reading([]), [column], ROW).written.columns[0]
