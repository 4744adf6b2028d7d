"""Photographs a flat page as a phone would: on a table, tilted, bent, shadowed, blurred and compressed."""

import cv2
import numpy as np

from pipeline.reading.pixels import Array, Picture
from training.clutter import clutter
from training.paper import clouds

STEP = 8  # light and bends are smooth, so they are worked out on a grid this much coarser than the photo


class Camera:
    """`roughness` 0 is a scan, 1 a careful photo, 2 a careless one."""

    def __init__(
        self,
        rng: np.random.Generator,
        page: tuple[int, ...],
        photo: tuple[int, int],
        roughness: float = 1,
        fill: float = 0.88,
    ) -> None:
        """Both sizes are rows, columns. `fill` is the share of the frame that the page spans."""
        self.rng, self.size, self.roughness = rng, photo, roughness
        self.page = np.array([page[1], page[0]])
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * self.page
        self.scale = fill * min(photo[0] / page[0], photo[1] / page[1])
        turn = rng.normal(0, 0.025 * roughness)
        seen = (corners - self.page / 2) @ np.array([[1, turn], [-turn, 1]])
        seen = seen + rng.normal(0, 0.013 * roughness, (4, 2)) * self.page
        seen *= self.scale * min(1, (np.array(photo[::-1]) / 2 * max(fill, 0.98) / np.abs(seen * self.scale)).min())
        self.view = cv2.getPerspectiveTransform(
            corners.astype(np.float32), (seen + np.array(photo[::-1]) / 2).astype(np.float32)
        )
        self.waves, self.phase = rng.normal(0, 4, (2, 2)) / self.page.max(), rng.uniform(0, 6.3, 2)
        self.curl = rng.normal(0, 0.0035 * roughness, 2) * self.page.max()
        self.fold_axis, self.fold_at = rng.integers(2), rng.uniform(0.35, 0.65)
        self.kink = rng.normal(0, 0.015 * roughness, 2) * (rng.random() < 0.3)

    def from_fold(self, points: Array) -> Array:
        return np.asarray(points[..., self.fold_axis] - self.fold_at * self.page[self.fold_axis])

    def bend(self, points: Array) -> Array:
        folded = np.abs(self.from_fold(points))[..., None] * self.kink
        return np.asarray(self.curl * np.sin(points @ self.waves + self.phase) + folded)

    def where(self, points: Array) -> Array:
        """Where points of the page lie on the photo."""
        bent = points
        for _ in range(4):
            bent = points - self.bend(bent)
        return cv2.perspectiveTransform(bent.reshape(1, -1, 2), self.view).reshape(points.shape)

    def table_top(self, channels: int) -> Picture:
        height, width = self.size
        grey = cv2.resize(clutter(self.rng, (height // 2, width // 2)), (width, height))
        return cv2.merge([cv2.convertScaleAbs(grey, alpha=tint) for tint in self.rng.uniform(0.6, 1, channels)])

    def light(self, on_page: Array) -> Array:
        rng, shape = self.rng, on_page.shape[:2]
        light = rng.uniform(0.68, 1.02) + 0.04 * self.roughness * clouds(rng, shape, max(shape) / 2)
        if self.kink.any():
            across = self.from_fold(on_page)
            light *= 1 - rng.uniform(0, 0.14) * (across > 0) - rng.uniform(0, 0.25) * np.exp(-((across / 7) ** 2))
        if rng.random() < 0.3 * self.roughness:
            shadow = np.zeros(shape, np.float32)
            centre, axes = rng.random(2) * shape[::-1], rng.uniform(0.2, 0.9, 2) * max(shape)
            cv2.ellipse(shadow, (tuple(centre), tuple(axes), rng.uniform(0, 180)), 1, -1)
            light *= 1 - rng.uniform(0.2, 0.6) * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.4, 4))
        return light.astype(np.float32)

    def shoot(self, page: Picture) -> bytes:
        """A JPEG file of a grey or RGB page."""
        rng, (height, width), channels = self.rng, self.size, page.ndim * 2 - 3
        xs, ys = ((np.arange(n // STEP) + 0.5) * n / (n // STEP) - 0.5 for n in (width, height))
        on_page = cv2.perspectiveTransform(np.dstack(np.meshgrid(xs, ys)), np.linalg.inv(self.view))
        on_page = (on_page + self.bend(on_page)).astype(np.float32)
        if self.scale < 0.9:
            page = cv2.GaussianBlur(page, (0, 0), 0.42 / self.scale)
        photo = self.table_top(channels)
        cv2.remap(page, cv2.resize(on_page, (width, height)), None, cv2.INTER_LINEAR, photo, cv2.BORDER_TRANSPARENT)
        light = cv2.resize(self.light(on_page), (width, height))
        photo = photo * cv2.merge([light * np.float32(tint) for tint in rng.uniform(0.9, 1, channels)])
        photo = cv2.GaussianBlur(photo, (0, 0), rng.uniform(0.3, 0.5 + 0.4 * self.roughness))
        if rng.random() < 0.06 * self.roughness:  # the hand moved
            photo = cv2.blur(photo, (3, 1) if rng.random() < 0.5 else (1, 3))
        photo = photo + rng.standard_normal(photo.shape, np.float32) * np.float32(
            rng.uniform(0.5, 1 + 2.5 * self.roughness)
        )
        if rng.random() < 0.35:  # phones sharpen
            amount = rng.uniform(0.3, 1.3)
            photo = cv2.addWeighted(photo, 1 + amount, cv2.GaussianBlur(photo, (0, 0), 1.6), -amount, 0)
        photo = np.clip(photo, 0, 255).astype(np.uint8)
        quality = int(rng.uniform(max(30, 80 - 22 * self.roughness), 92))
        return cv2.imencode(".jpg", photo[..., ::-1] if channels == 3 else photo, [cv2.IMWRITE_JPEG_QUALITY, quality])[
            1
        ].tobytes()
