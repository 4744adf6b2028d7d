"""Fills in one of the product's printed sheets by hand, and photographs it."""

from collections.abc import Sequence

import numpy as np

from pipeline import form as places
from pipeline.form import Area, Form
from pipeline.reading.own_sheet import SCALE, read_qr, straighten
from pipeline.reading.pictures import open_page
from pipeline.reading.pixels import Picture
from pipeline.sheet import Kind, Sheet
from pipeline.wording import number
from training.camera import Camera
from training.paper import Paper, Rect, Text
from training.pen import Writer


def fill_and_photograph(
    pdf: bytes,
    page: int,
    sheet: Sheet,
    *,
    start_numbers: Sequence[int] = (),
    scorer: int | None = None,
    lowest: int | None = None,
    place: tuple[int, int] | None = None,
    seed: int = 0,
    roughness: float = 1,
) -> bytes:
    """A JPEG of page `page`, counted from 0. `place` is the round and table to write on a sheet that has none."""
    rng = np.random.default_rng(seed)
    printed = straighten(open_page(pdf, page))
    if printed is None or (code := read_qr(printed)) is None:
        raise ValueError("this page is not one of the product's score sheets")
    form = code.form
    paper = Paper(rng, printed.shape[1], printed.shape[0], Writer(rng))
    height, plus = min(form.cell_size[1] * rng.uniform(0.5, 0.62), 6) * SCALE, bool(rng.integers(2))
    for line, row in zip(_lines_for(sheet, form), sheet.rows, strict=True):
        for column, value in enumerate(row.written):
            if value is not None:
                text = number(value, "pl", signed=plus and form.columns > 2 and row.kind is not Kind.BIG_POINTS)
                paper.put(Text(text, struck=column in row.struck), _rect(form.cell(line, column)), height)
    boxes = [*zip(map(form.number_box, range(form.columns)), start_numbers, strict=False)]
    for box, value in [*boxes, *zip((places.ROUND, places.TABLE), place or (), strict=False)]:
        paper.put(Text(str(value)), _rect(box), 6 * SCALE)
    for level, ticked in ((places.SCORER_LEVEL, scorer), (places.LOWEST_LEVEL, lowest)):
        if ticked is not None:
            _tick(paper, form.tick_boxes(level)[ticked])
    filled: Picture = paper.picture(under=printed)
    return Camera(rng, filled.shape, (2000, 1500), roughness).shoot(filled)


def _lines_for(sheet: Sheet, form: Form) -> list[int]:
    """Each row takes the next free line, except that the total and the big points stand at the foot."""
    if len(sheet.rows) > form.lines:
        raise ValueError(f"{len(sheet.rows)} rows do not fit on a sheet of {form.lines} lines")
    kinds = [row.kind for row in sheet.rows]
    if Kind.TOTAL not in kinds:
        return list(range(len(kinds)))
    total = kinds.index(Kind.TOTAL)
    foot = max(len(kinds) - total, 2 if form.columns > 2 else 1)
    start = max(total, form.lines - foot)
    return [*range(total), *range(start, start + len(kinds) - total)]


def _tick(paper: Paper, box: Area) -> None:
    tick, cross = [[[-2, 0], [-0.5, 1.8], [2.6, -2.6]]], [[[-2, -2], [2, 2]], [[2, -2], [-2, 2]]]
    strokes = np.array(tick if paper.rng.random() < 0.5 else cross)
    strokes = strokes + paper.rng.normal(0, 0.3, strokes.shape) + paper.rng.normal(box.centre, 0.35)
    paper.stroke(list(strokes * SCALE), paper.pen_width * 5 * SCALE)


def _rect(area: Area) -> Rect:
    return area.left * SCALE, area.top * SCALE, area.right * SCALE, area.bottom * SCALE
