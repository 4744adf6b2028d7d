"""Writes a played round on a club's paper, and photographs it."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np

from pipeline.reading.pixels import Picture
from pipeline.sheet import Kind, Row, Sheet, Value
from training.camera import Camera
from training.paper import Paper, Text, Written
from training.pen import Writer
from training.ruling import STYLES, Grid, rule, rule_notebook

A4 = (1654, 2339)
MARGIN, TOP = 110, 290


@dataclass(frozen=True)
class Wording:
    title: str
    round: str
    table: str
    names: tuple[str, ...]
    labels: dict[Kind, str]


POLISH = Wording(
    "KOP SPORTOWY",
    "Runda",
    "Stolik",
    ("Adam", "Ewa", "Jan", "Piotr", "Maria"),
    {Kind.SUBTOTAL: "Suma", Kind.PENALTY: "Kara", Kind.TOTAL: "Razem", Kind.BIG_POINTS: "Punkty"},
)
DUTCH = Wording("TROEFCALL", "Ronde", "Tafel", ("Wij", "Zij"), {Kind.SUBTOTAL: "Set", Kind.TOTAL: "Totaal"})


@dataclass(frozen=True)
class Layout:
    style: str = "printed"
    blocks: int = 2
    landscape: bool = False
    numbered: bool = True
    columns_ruled: bool = True
    skipped: float = 0  # the share of lines that the scorer leaves empty
    corrected: float = 0  # the share of cells with a scribbled-out first try
    names: tuple[str, ...] = ()  # over the columns, in place of the usual ones


@dataclass(frozen=True)
class FilledPage:
    """A sheet on its paper, which can still be written on."""

    paper: Paper
    cells: list[list[Written]]  # by the sheet's rows and columns
    table_number: Written
    digit_height: float


def any_layout(rng: np.random.Generator, sheet: Sheet) -> Layout:
    style = str(rng.choice(STYLES, p=[0.4, 0.2, 0.22, 0.13, 0.05]))
    landscape = rng.random() < 0.25
    blocks = int(rng.integers(2, 5) if landscape else rng.integers(1, 3))
    return Layout(
        style,
        blocks if len(sheet.rows) > 24 else 1,
        landscape,
        numbered=style == "printed" or rng.random() < 0.6,
        columns_ruled=style in ("printed", "hand-ruled") or blocks > 2 or rng.random() < 0.6,
        skipped=rng.choice([0, 0, 0.03]),
        corrected=rng.choice([0, 0.015]),
    )


def spelt(value: Value, plus: bool, nothing: str) -> str:
    return nothing if value is None else f"{value:{'+' if plus and value else '-'}g}".replace(".", ",")


def write_rows(
    paper: Paper, grid: Grid, rows: list[Row | None], layout: Layout, wording: Wording, habits: int
) -> tuple[list[list[Written]], float]:
    """The cells of each row, and the height of their digits. `habits` seeds what the scorer does in every block."""
    rng, habit, printed = paper.rng, np.random.default_rng(habits), layout.style == "printed"
    height, place = min(grid.pitch * habit.uniform(0.55, 0.8), 48), habit.uniform(0.35, 0.65)
    plus, circles = habit.random() < 0.5 and wording is POLISH, habit.random() < 0.3
    nothing = "-" if wording is DUTCH and habit.random() < 0.7 else ""
    columns, cells = len(grid.xs) - 1 - layout.numbered, []
    for column, name in enumerate(layout.names or wording.names[:columns], layout.numbered):
        paper.put(Text(name), grid.cell(0, column), height * 0.9)
    for line, row in enumerate(rows, 1):
        if row is None:
            continue
        if layout.numbered:
            label = str(row.hand) if row.hand else wording.labels.get(row.kind, "") * printed
            paper.put(
                Text(label, printed), grid.cell(line, 0), min(20, 0.42 * grid.pitch) if printed else height * 0.85
            )
        for column, value in enumerate(row.written):
            written = spelt(value, plus and row.kind != Kind.BIG_POINTS, nothing)
            corrected = value is not None and rng.random() < layout.corrected
            text = Text(written, False, column in row.struck, circles and row.kind == Kind.TOTAL, corrected)
            paper.put(text, grid.cell(line, column + layout.numbered), height, np.clip(rng.normal(place, 0.13), 0, 1))
        cells.append(paper.written[-columns:])
    return cells, height


def write_head(paper: Paper, wording: Wording, printed: bool, round_: int, table: int) -> None:
    if printed:
        paper.put(Text(wording.title, True), (MARGIN, 80, paper.ink.shape[1] - MARGIN, 160), 36, in_table=False)
    for x, word, value in ((MARGIN + 40, wording.round, round_), (MARGIN + 560, wording.table, table)):
        if printed:
            paper.put(Text(f"{word}:", True), (x, 185, x + 170, 255), 24, 1, False)
        paper.put(Text(str(value)), (x + 175, 180, x + 300, 255), 38, 0.2, False)


def draw_sheet(
    sheet: Sheet, layout: Layout, writer: Writer, font: Path | None = None, round_: int = 1, table: int = 1
) -> Picture:
    return write_sheet(sheet, layout, writer, font, round_, table).paper.picture()


def write_sheet(
    sheet: Sheet, layout: Layout, writer: Writer, font: Path | None = None, round_: int = 1, table: int = 1
) -> FilledPage:
    rng, columns = writer.rng, len(sheet.rows[0].written)
    width, height = A4[::-1] if layout.landscape else A4
    paper, wording = Paper(rng, width, height, writer, font), DUTCH if columns == 2 else POLISH
    lines = [line for row in sheet.rows for line in ([None, row] if rng.random() < layout.skipped else [row])]
    each, gap = ceil(len(lines) / layout.blocks), rng.choice([0, 50]) if layout.numbered else 70
    pitch = min((height - TOP - MARGIN) / (each + 1.3), rng.uniform(52, 78))
    shares = np.array([0.0] + [0.75] * layout.numbered + [1] * columns)
    block_width = min((width - 2 * MARGIN + gap) / layout.blocks - gap, shares.sum() * rng.uniform(150, 220))
    habits, cells = int(rng.integers(2**31)), []
    for block in range(layout.blocks):
        rows = lines[block * each : (block + 1) * each]
        xs = MARGIN + block * (block_width + gap) + shares.cumsum() / shares.sum() * block_width
        grid = Grid(xs, TOP + pitch * np.array([0, *np.arange(len(rows) + 1) + 1.3]))
        if layout.style in ("squared", "lined") and not block:
            rule_notebook(paper, layout.style, grid)
        rule(paper, layout.style, grid, layout.columns_ruled)
        written, digit_height = write_rows(paper, grid, rows, layout, wording, habits)
        cells += written
    write_head(paper, wording, layout.style == "printed", round_, table)
    return FilledPage(paper, cells, paper.written[-1], digit_height)


def photograph(
    page: Picture, rng: np.random.Generator, long_side: int = 1600, roughness: float = 1, turns: int = 0
) -> bytes:
    page = np.ascontiguousarray(np.rot90(page, turns))
    size = (long_side, long_side * 3 // 4)
    return Camera(rng, page.shape, size if page.shape[0] > page.shape[1] else size[::-1], roughness).shoot(page)
