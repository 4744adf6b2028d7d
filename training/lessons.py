"""Cuts batches for the models out of the practice pages, each time a little differently."""

import pickle
from pathlib import Path

import cv2
import numpy as np

from pipeline.reading.crops import (
    CELL_UNIT,
    INK_UNIT,
    LOOSE_INK_MAP,
    MARKS,
    SIGNS,
    SLOPE_GAIN,
    STRIDE,
    cut,
    relief,
    seen,
)
from pipeline.reading.numbers import recognise
from pipeline.reading.pixels import Array, Picture
from training.clutter import clutter
from training.practice import PracticePage

TILE, AT_LOOSE_INK = 224, 0.4  # pixels; the share of tiles that are placed to show some
OVERWRITTEN, EASY_SHARE = MARKS.index("overwritten"), 0.12
Example = tuple[Array, list[int] | None, list[bool]]
"""An entry as its crop, its signs (None where it is no number) and its marks."""


class Pages:
    def __init__(self, folder: Path, seed: int, one_hand: bool = False, plain: bool = False) -> None:
        self.rng = np.random.default_rng(seed)
        self.folder, self.one_hand, self.plain = folder, one_hand, plain
        self.unseen: list[Path] = []

    def next(self) -> tuple[PracticePage, Picture]:
        while True:
            if not self.unseen:
                files = sorted(self.folder.glob("*.page"))
                self.unseen = [files[k] for k in self.rng.permutation(len(files))]
            page = PracticePage(**pickle.loads(self.unseen.pop().read_bytes()))
            if (page.one_hand or not self.one_hand) and not (page.odd and self.plain):
                break
        grey = cv2.imdecode(np.frombuffer(page.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
        assert grey is not None
        return page, grey


def sizes(points: Array) -> Array:
    """Ink width, ink height, cell width, cell height."""
    return np.asarray(np.linalg.norm(points[:, 1::2] - points[:, ::2], axis=2))


def number_examples(pages: Pages) -> list[Example]:
    rng, (page, grey) = pages.rng, pages.next()
    places, answers = [], []
    for text, points, (width, height, _, _) in zip(page.texts, page.points, sizes(page.points), strict=True):
        word = any(sign.isalpha() for sign in text.text)
        if rng.random() > (0.3 if text.printed else 0.6 if word or not text.text else 1):
            continue
        turns = rng.choice([1, 2, 2, 2, 3]) if text.text and not text.sideways and rng.random() < 0.07 else 0
        along, loose = points[5] - points[4], rng.choice([1, 1, 2])
        angle = np.arctan2(along[1], along[0]) + rng.normal(0, 0.025 * loose) + turns * np.pi / 2
        width, height = (height, width * 0.7 + height * 0.3) if turns % 2 else (width, height)
        centre = points[:2].mean(0) + rng.normal(0, 0.055 * loose, 2) * height
        width = max(2, width + rng.normal(0, 0.1 * loose) * height)
        if rng.random() < 0.08:  # the entry model overlooked a sign, or took in a stray mark
            missed = rng.uniform(-0.5, min(0.7, width / height - 0.6)) * height if width > 0.6 * height else 0
            centre, width = (
                centre + missed / 2 * rng.choice([1, 1, -1]) * np.array([np.cos(angle), np.sin(angle)]),
                width - missed,
            )
        places.append((*centre, np.cos(angle), np.sin(angle), width, height * np.exp(rng.normal(0, 0.07 * loose))))
        spelt = text.text.rstrip(".").replace(".", ",").replace("/", "-")
        signs = None if word or turns else [SIGNS.index(sign) for sign in spelt]
        overwritten = text.over.lstrip("+-") not in ("", text.text.lstrip("+-"))  # a plus is read as one anyway
        answers.append((signs, [word, text.struck, text.circled, text.printed, text.corrected, turns > 0, overwritten]))
    crops = cut(grey, *np.split(np.reshape(places, (-1, 6)), 3, axis=1))
    return [(crop, *answer) for crop, answer in zip(crops, answers, strict=True)]


def hard_examples(pages: Pages) -> list[Example]:
    """Those that the product's glance leaves to a closer look, the overwritten ones, and a few of the rest."""
    examples = number_examples(pages)
    found = recognise("glance", np.array([crop for crop, _, _ in examples]))
    return [
        (crop, signs, marks)
        for (crop, signs, marks), read in zip(examples, found, strict=True)
        if not read.is_settled() or marks[OVERWRITTEN] or pages.rng.random() < EASY_SHARE
    ]


def entry_example(page: PracticePage, grey: Picture, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """A tile's relief, its target maps, and the weight of each of their points.

    Most tiles are nearly upright and of the size of the reader's second look; the rest are as at its first.
    """
    height = float(np.median(sizes(page.points)[:, 1]))
    first_look = rng.random() < 0.22
    scale = np.exp(rng.uniform(*np.log((3.8, 30) if first_look else (9.5, 20)))) / height
    angle = rng.normal(0, 0.04)
    if first_look:
        angle = rng.choice([rng.uniform(0, 2 * np.pi), rng.integers(4) * np.pi / 2 + angle])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) @ (
        np.eye(2) + rng.normal(0, 0.04, (2, 2))
    )
    margin = min(0.4, 0.3 * TILE / scale / len(grey))
    middle = rng.uniform(margin, 1 - margin, 2) * len(grey)
    if len(page.loose) and not first_look and rng.random() < AT_LOOSE_INK:
        middle = rng.choice(page.loose) + rng.uniform(-0.3, 0.3, 2) * TILE / scale
    shift = TILE / 2 - scale * turn @ middle
    tile = seen(grey, np.vstack([np.c_[scale * turn, shift], (0, 0, 1)]), (TILE, TILE))
    written = np.array([bool(text.text) and not text.sideways for text in page.texts])
    points = page.points @ (scale * turn).T + shift
    shown = written & (np.abs(points[:, :2].mean(1) - TILE / 2) < TILE / 2 + 8).all(1)
    loose = page.loose @ (scale * turn).T + shift
    if rng.random() < 0.22:  # the page ends within the tile
        normal, spots = (
            np.exp(1j * rng.choice([rng.uniform(0, 6.3), rng.integers(4) * np.pi / 2])),
            np.arange(TILE) - TILE / 2,
        )
        edge = rng.uniform(-0.45, 0.25) * TILE
        tile = np.where(spots * normal.real + spots[:, None] * normal.imag > edge, clutter(rng, (TILE, TILE)), tile)
        shown &= (points[:, :2].mean(1) - TILE / 2) @ (normal.real, normal.imag) < edge
        loose = loose[(loose - TILE / 2) @ (normal.real, normal.imag) < edge]
    targets, weights = entry_targets(points[shown], page.in_table[shown], first_look)
    loose_map, counted = loose_targets(loose)
    return relief(tile)[None], np.dstack([targets, loose_map]), np.dstack([weights, counted * (not first_look)])


def loose_targets(loose: Array) -> tuple[Array, Array]:
    """The map of loose ink, and where it counts: everywhere but right beside such ink."""
    side = TILE // STRIDE
    x, y = np.floor((loose + 0.5) / STRIDE).astype(int).T
    loose_map, inside = np.zeros((side, side), np.float32), (x >= 0) & (x < side) & (y >= 0) & (y < side)
    loose_map[y[inside], x[inside]] = 1
    return loose_map, 1 - cv2.dilate(loose_map, np.ones((3, 3), np.uint8)) + loose_map


def entry_targets(points: Array, in_table: Array, first_look: bool) -> tuple[Array, Array]:
    side = TILE // STRIDE
    if not len(points):
        return np.zeros((side, side, LOOSE_INK_MAP), np.float32), np.zeros((side, side, LOOSE_INK_MAP), np.float32)
    size, centre = sizes(points), points[:, :2].mean(1)
    along, down = points[:, 5] - points[:, 4], points[:, 7] - points[:, 6]
    angle = np.arctan2(along[:, 1], along[:, 0])
    spots = (np.dstack(np.meshgrid(np.arange(side), np.arange(side))).astype(np.float32) + 0.5) * STRIDE - 0.5
    nearest_spot = np.clip(np.floor((centre + 0.5) / STRIDE), -9, side + 9) * STRIDE + STRIDE / 2 - 0.5
    spread = np.maximum(
        2.4,
        0.2
        * size[:, 1:2]
        * np.c_[
            np.ones(len(size)) if first_look else np.maximum(1, size[:, 0] / size[:, 1]) ** 0.7, np.ones(len(size))
        ],
    )
    dx, dy = ((((spots[0, :, 0, None] - nearest_spot[:, k]) / spread[:, k]) ** 2).astype(np.float32) for k in (0, 1))
    distance = dy[:, None] + dx[None]
    nearest, heat = distance.argmin(2), np.exp(-distance.min(2) / 2)
    values = np.c_[
        np.zeros(len(size)),
        in_table,
        centre,
        np.log(np.maximum(size[:, :2], 2) / INK_UNIT),
        np.cos(4 * angle), np.sin(4 * angle),
        SLOPE_GAIN * np.clip(angle, -0.4, 0.4),
        SLOPE_GAIN * np.clip(np.arctan2(down[:, 0], down[:, 1]), -0.4, 0.4),
        points[:, 4:6].mean(1),
        np.log(size[:, 2:] / CELL_UNIT),
    ]  # fmt: skip
    targets = values.astype(np.float32)[nearest]
    targets[..., 0] = heat
    targets[..., 2:4] = (targets[..., 2:4] - spots) / STRIDE
    targets[..., 10:12] = (targets[..., 10:12] - spots) / (4 * STRIDE, STRIDE)
    weights = np.array([0, 0.5, 0.5, 0.7, 1, 2, 0.7, 0.7, 1, 0.7, 1, 0.8, 1, 1], np.float32)
    weights[8:] *= not first_look
    weights[6:8] *= 1.5 if first_look else 0.1
    weights = (heat * (heat > 0.2))[..., None] * weights
    weights[..., 10:] *= targets[..., 1:2]
    return targets, weights
