"""The lines of a table: printed, drawn by hand, or those of a notebook."""

from dataclasses import dataclass

import numpy as np

from pipeline.reading.pixels import Array
from training.paper import Paper, Rect

STYLES = ("printed", "hand-ruled", "squared", "lined", "blank")


@dataclass(frozen=True)
class Grid:
    xs: Array
    ys: Array

    @property
    def pitch(self) -> float:
        return float(np.median(np.diff(self.ys)))

    def cell(self, row: int, column: int) -> Rect:
        return self.xs[column], self.ys[row], self.xs[column + 1], self.ys[row + 1]


def rule_notebook(paper: Paper, style: str, grid: Grid) -> None:
    rng, (height, width) = paper.rng, paper.ink.shape
    step = grid.pitch / (rng.choice([1, 1, 1, 1.2, 1.5, 2]) if style == "squared" else 1)
    top = (grid.ys[1] + step * rng.choice([0, 0, rng.random()])) % step
    lines = [np.array([[0, y], [width, y]]) for y in np.arange(top, height, step)]
    if style == "squared":
        lines += [np.array([[x, 0], [x, height]]) for x in np.arange(rng.uniform(0, step), width, step)]
    paper.stroke(lines, rng.choice([1, 1, 2]), paper.ruling, int(rng.integers(45, 200)))


def rule_printed(paper: Paper, grid: Grid, columns_ruled: bool) -> None:
    rng, xs, ys = paper.rng, grid.xs, grid.ys
    strength, thickness = int(rng.choice([255, 255, int(rng.integers(45, 255))])), rng.choice([1, 1, 2, 2, 3])
    shading, grey = rng.random(), int(rng.integers(15, 80))
    for row in range(len(ys) - 1):
        if shading < 0.12 and row % 2:
            paper.print[int(ys[row]) : int(ys[row + 1]), int(xs[0]) : int(xs[-1])] = grey
        elif 0.12 < shading < 0.3 and (row == 0 or rng.random() < 0.1):
            paper.print[int(ys[row]) : int(ys[row + 1]), int(xs[0]) : int(xs[-1])] = rng.integers(20, 110)
    if 0.25 < shading < 0.35:
        column = rng.integers(len(xs) - 1)
        paper.print[int(ys[0]) : int(ys[-1]), int(xs[column]) : int(xs[column + 1])] = grey
    lines = [np.array([[xs[0], y], [xs[-1], y]]) for y in (ys if rng.random() < 0.94 else ys[:2])]
    lines += [np.array([[x, ys[0]], [x, ys[-1]]]) for x in xs if columns_ruled]
    heavy = rng.choice([0, 0.1, 0.33])
    for line in lines:
        if strength < 255 and thickness == 3:  # dotted
            dots = np.linspace(line[0], line[1], int(np.ptp(line, axis=0).max() / 10) * 2)
            paper.stroke(list(dots.reshape(-1, 2, 2)), 1, paper.print, 220)
        else:
            paper.stroke([line], thickness + rng.integers(1, 4) * (rng.random() < heavy), paper.print, strength)


def rule(paper: Paper, style: str, grid: Grid, columns_ruled: bool) -> None:
    if style == "printed":
        rule_printed(paper, grid, columns_ruled)
        return
    rng, xs, ys = paper.rng, grid.xs, grid.ys
    wobble, thickness = grid.pitch * rng.uniform(0.01, 0.06), max(1, paper.pen_width * grid.pitch * 0.55)
    whole = style == "hand-ruled" or rng.random() < 0.1
    for row, y in enumerate(ys):
        if whole or rng.random() < (0.8 if row == 1 else 0.08):
            for double in (0, 0.1 * grid.pitch)[: 1 + (rng.random() < 0.04)]:
                paper.draw_line(
                    (xs[0] - rng.normal(3, 5), y + double), (xs[-1] + rng.normal(3, 5), y + double), wobble, thickness
                )
    for x in (xs if whole else xs[1:-1]) if columns_ruled else []:
        paper.draw_line((x, ys[0] - rng.normal(3, 5)), (x, ys[-1] + rng.normal(3, 5)), wobble, thickness)
