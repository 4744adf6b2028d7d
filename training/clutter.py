"""What a sheet lies on and among: wood, cloth, carpet, grass and things. None of it is writing."""

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture
from training.paper import clouds


def texture(rng: np.random.Generator, shape: tuple[int, int]) -> Array:
    kind, (height, width) = rng.random(), shape
    if kind < 0.4:  # streaks and rings
        along = np.arange(width, dtype=np.float32) * rng.normal(0, 0.5) + np.arange(height, dtype=np.float32)[
            :, None
        ] * rng.normal(0, 0.5)
        rings = np.sin(
            along
            + rng.uniform(0, 14) * clouds(rng, shape, rng.uniform(30, 150))
            + rng.uniform(0, 1.5) * clouds(rng, shape, 4)
        )
        return np.asarray(
            np.maximum(rings, rng.uniform(-1, 0.8)) * (1 + rng.random() * clouds(rng, shape, rng.uniform(2, 30)))
        )
    if kind < 0.55:  # weave
        rows, columns = (np.sin(np.arange(side) * rng.uniform(0.15, 1.6)) for side in shape)
        return np.asarray(
            rows[:, None] * columns + rng.random() * (rows[:, None] + columns) + 0.4 * clouds(rng, shape, 2)
        )
    grains = sum(rng.random() * clouds(rng, shape, np.exp(rng.uniform(0.2, 3.4))) for _ in range(3))
    return np.asarray(np.tanh(grains * rng.uniform(0.5, 4) + rng.normal(0, 1)) if kind < 0.8 else grains)


def clutter(rng: np.random.Generator, shape: tuple[int, int]) -> Picture:
    level = np.exp(rng.uniform(np.log(12), np.log(220)))
    spread = rng.uniform(0.03, 0.6) * min(level, 90) * rng.choice([-1, 1])
    picture = np.clip(level + spread * texture(rng, shape), 0, 255).astype(np.uint8)
    for _ in range(rng.choice([0, 0, 3, 12])):
        corners = (rng.random(2) * shape[::-1] + rng.normal(0, rng.uniform(4, 60), (4, 2))).astype(np.int32)
        cv2.fillConvexPoly(picture, cv2.convexHull(corners), int(rng.integers(256)), cv2.LINE_AA)
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.1)))
