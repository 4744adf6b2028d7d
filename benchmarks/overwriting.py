"""Fits `OVERWRITING` in `pipeline/reading/overwriting.py`, on pages where some numbers were written over afterwards.

python -m benchmarks.overwriting HANDWRITING.npz [--pages N]
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from pipeline.reading.cells import find_in
from pipeline.reading.model import chance
from pipeline.reading.numbers import recognise_at
from pipeline.reading.overwriting import evidence_of_overwriting, heaviness
from pipeline.reading.pixels import Array
from pipeline.sheet import Box
from training import changes
from training.camera import Camera
from training.glyphs import Glyphs, written_glyphs
from training.paper import Paper, Text
from training.pen import Writer
from training.ruling import Grid, rule, rule_notebook
from training.sheets import FilledPage, spelt

ROWS, COLUMNS, PITCH, WIDTH, SIDE = 26, 9, 48, 140, 1400
OVERWRITTEN, STRUCK, CIRCLED, CORRECTED = 0.15, 0.15, 0.15, 0.08  # shares of the cells
FOUND_AT = 12.5  # pixels: the digits' height for the entry model


def examples(seed: int, glyphs: Glyphs) -> tuple[Array, Array]:
    """The evidence for each number of one page, and whether it is overwritten."""
    rng = np.random.default_rng(seed)
    paper = Paper(rng, SIDE, SIDE, Writer(rng, glyphs, rng.uniform(0.7, 1.5)))
    grid = Grid(70 + WIDTH * np.arange(COLUMNS + 1.0), 70 + PITCH * np.arange(ROWS + 1.0))
    style, height = ("printed", "hand-ruled", "squared")[seed % 3], PITCH * rng.uniform(0.55, 0.8)
    if style == "squared":
        rule_notebook(paper, style, grid)
    rule(paper, style, grid, True)
    changed = rng.random(ROWS * COLUMNS) < OVERWRITTEN
    for k, change in enumerate(changed):
        value = int(rng.choice([-1, 1]) * rng.integers(1, rng.choice([10, 100])))
        struck, circled, corrected = (rng.random(3) < (STRUCK, CIRCLED, CORRECTED)).tolist()
        text = Text(spelt(value, seed % 2 == 0, ""), struck=struck, circled=circled, corrected=corrected)
        paper.put(text, grid.cell(*divmod(k, COLUMNS)), height)
        if change:
            page = FilledPage(paper, [], paper.written[-1], height)
            changes.write_over(page, paper.written[-1], str(value + rng.choice([-10, -2, -1, 1, 2, 3, 10])))
    side = int(rng.uniform(800, 1500))
    camera = Camera(rng, paper.ink.shape, (side, side), rng.uniform(0.7, 1.6))
    grey = cv2.imdecode(np.frombuffer(camera.shoot(paper.picture(False)), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None
    entries, _ = find_in(grey, Box(0, 0, side, side), FOUND_AT / (height * camera.scale))
    centres = camera.where(np.array([changes.centre_of(written.ink) for written in paper.written]))
    entries = entries[np.linalg.norm(centres[:, None] - entries.centre, axis=2).argmin(1)]
    found, heavy = recognise_at("oddities", grey, entries), heaviness(grey, entries, ~changed)
    return evidence_of_overwriting([one.marks for one in found], heavy), changed | [
        bool(written.text.over) for written in paper.written
    ]


def logistic_regression(evidence: Array, labels: Array) -> Array:
    """By Newton's method."""
    weights = np.zeros(evidence.shape[1])
    for _ in range(12):
        fitted = chance(evidence @ weights)
        weights += np.linalg.solve((evidence.T * fitted * (1 - fitted)) @ evidence, evidence.T @ (labels - fitted))
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("--pages", type=int, default=18)
    arguments = parser.parse_args()
    writers = list(written_glyphs(arguments.handwriting).values())
    pages = [examples(seed, writers[seed % len(writers)]) for seed in range(arguments.pages)]
    evidence, labels = (np.concatenate(part) for part in zip(*pages, strict=True))
    weights = logistic_regression(evidence, labels)
    print("OVERWRITING =", weights.round(2).tolist())
    for threshold in (0.1, 0.3, 0.5, 0.9, 0.97):
        seen = chance(evidence @ weights) > threshold
        print(
            f"above {threshold}: {seen[labels].mean():.1%} of the overwritten, {seen[~labels].mean():.1%} of the rest"
        )


if __name__ == "__main__":
    main()
