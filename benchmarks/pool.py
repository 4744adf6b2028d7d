"""What the reader really makes of each value, as written by writers that it was not trained on."""

import pickle
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from pipeline.game import load_rules
from pipeline.reading.cells import read_slots
from pipeline.reading.grid import Slot
from pipeline.reading.page import survey
from pipeline.reading.pictures import open_page
from pipeline.readings import Cell
from pipeline.sheet import Value
from training.camera import Camera
from training.glyphs import written_glyphs
from training.paper import Paper, Text
from training.pen import Writer
from training.ruling import Grid, rule, rule_notebook
from training.sheets import spelt

Pool = dict[tuple[Value, bool], list[Cell]]
"""One writer's cells, by the value that he wrote and whether he struck it out."""

ROWS, COLUMNS, PITCH = 26, 9, 48


def read_page(values: list[tuple[Value, bool]], writer: Writer) -> list[Cell]:
    rng = writer.rng
    paper, style = Paper(rng, 1400, 1400, writer), str(rng.choice(["printed", "hand-ruled", "squared"]))
    grid = Grid(70 + 140 * np.arange(COLUMNS + 1.0), 70 + PITCH * np.arange(ROWS + 1.0))
    if style == "squared":
        rule_notebook(paper, style, grid)
    rule(paper, style, grid, True)
    plus, height = rng.random() < 0.5, PITCH * rng.uniform(0.55, 0.8)
    for k, (value, struck) in enumerate(values):
        text = Text(spelt(value, plus and not isinstance(value, float), "-" * (k % 2)), struck=struck)
        paper.put(text, grid.cell(*divmod(k, COLUMNS)), height, rng.uniform(0.25, 0.75))
    side = int(rng.uniform(900, 1500))
    camera = Camera(rng, paper.ink.shape, (side, side), rng.uniform(0.7, 1.8))
    grey = cv2.cvtColor(open_page(camera.shoot(paper.picture(False))), cv2.COLOR_RGB2GRAY)
    ink = survey(grey)
    assert ink is not None
    entries = ink.entries
    size = np.array([140, PITCH]) * camera.scale
    centres = camera.where(np.array([written.cell for written in paper.written]).reshape(-1, 2, 2).mean(1))
    inside = [np.flatnonzero((np.abs(entries.centre - centre) < size / 2).all(1)).tolist() for centre in centres]
    slots = [
        Slot(centre, size, found[:1] + [k for k in found[1:] if entries.tabled[k]])
        for centre, found in zip(centres, inside, strict=True)
    ]
    return read_slots(grey, np.eye(3), entries, slots)


def cell_pools(handwriting: Path, pages: int = 12) -> list[Pool]:
    """A pool for each writer in a handwriting set, from so many photographed pages each."""
    hands = sorted({value for row in load_rules("kop-a3d").legal for value in row})
    usual = [value for value in hands if abs(value) <= 8] + [12, -12, 15, -15, 21, -21]
    every: list[tuple[Value, bool]] = [
        (value, False) for value in [*range(-200, 201), 1.5, 2.5, 3.5, 4.5, *[None] * 30]
    ]
    every += [(value, struck) for value in [*hands, *usual * 6] for struck in (False, False, True)]
    pools = []
    for seed, glyphs in enumerate(written_glyphs(handwriting).values()):
        rng = np.random.default_rng(seed)
        order = np.concatenate([rng.permutation(len(every)) for _ in range(pages)])
        pool: Pool = defaultdict(list)
        for chosen in order[: pages * ROWS * COLUMNS].reshape(pages, -1):
            values = [every[k] for k in chosen]
            for value, cell in zip(values, read_page(values, Writer(rng, glyphs, rng.uniform(0.7, 1.5))), strict=True):
                pool[value].append(cell)
        pools.append(dict(pool))
    return pools


def kept_pools(handwriting: Path, kept: Path | None) -> list[Pool]:
    """Read once, and kept in that file for the next run."""
    if kept and kept.exists():
        return list(pickle.loads(kept.read_bytes()))
    pools = cell_pools(handwriting)
    if kept:
        kept.write_bytes(pickle.dumps(pools))
    return pools
