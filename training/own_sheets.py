"""Fills in one of the product's printed sheets by hand, and photographs it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np

from pipeline import form as places
from pipeline.form import Area
from pipeline.game import Rules, load_rules
from pipeline.game.blank_form import BlankLine, Purpose
from pipeline.game.files import shipped_games
from pipeline.publish.score_sheets import layout
from pipeline.reading.boxes import SCALE
from pipeline.reading.markers import find_placements
from pipeline.reading.own_sheet import read_qr, straighten
from pipeline.reading.pictures import open_page
from pipeline.reading.pixels import Picture
from pipeline.sheet import Kind, Row, Sheet
from pipeline.wording import number
from training.camera import Camera
from training.paper import Paper, Rect, Text
from training.pen import Writer

SUMS_IN_A_ROW = (Purpose.SUBTOTAL, Purpose.MINUSES, Purpose.PLUSES)  # from the last


class PrintedSheet:
    """Sheet `index` of a PDF, counted from 0, and a pen. Its game is a shipped one unless `rules` are given."""

    def __init__(self, pdf: bytes, index: int = 0, writer: Writer | None = None, rules: Rules | None = None) -> None:
        on_a_page = round(places.HEIGHT / find_placements(open_page(pdf, 0, colour=False))[0].height)
        page = open_page(pdf, index // on_a_page)
        placements = sorted(find_placements(page), key=lambda placement: placement.outline[0, 1])
        self.printed = straighten(page, placements[index % on_a_page])
        if (code := read_qr(self.printed)) is None:
            raise ValueError("this page is not one of the product's score sheets")
        self.form, self.games = code.form, [rules] if rules else map(load_rules, shipped_games())
        writer = writer or Writer(np.random.default_rng(0))
        self.paper = Paper(writer.rng, self.printed.shape[1], self.printed.shape[0], writer)

    @cached_property
    def lines(self) -> list[BlankLine]:
        games = (rules for rules in self.games if rules.several_results or self.form.results == 1)
        layouts = (layout(rules, self.form.entrants, self.form.results) for rules in games)
        return next(lines for form, lines in layouts if form == self.form)

    def write(self, text: Text | str | int, area: Area, height: float = 6) -> None:
        """`height` is a digit's, in millimetres."""
        left, top, right, bottom = (edge * SCALE for edge in area)
        rect: Rect = left, top, right, bottom
        self.paper.put(text if isinstance(text, Text) else Text(str(text)), rect, height * SCALE)

    def tick(self, box: Area) -> None:
        rng = self.paper.rng
        tick, cross = [[[-2, 0], [-0.5, 1.8], [2.6, -2.6]]], [[[-2, -2], [2, 2]], [[2, -2], [-2, 2]]]
        strokes = np.array(tick if rng.random() < 0.5 else cross)
        strokes = strokes + rng.normal(0, 0.3, strokes.shape) + rng.normal(box.centre, 0.35)
        self.paper.stroke(list(strokes * SCALE), self.paper.pen_width * 5 * SCALE)

    def write_rows(self, sheet: Sheet, prizes: Sequence[int] = ()) -> None:
        """`prizes` are the rows to tick."""
        rng, form = self.paper.rng, self.form
        height = min(form.cell_size[1] * rng.uniform(0.5, 0.62), 6)
        plus = bool(rng.integers(2)) and any((value or 0) < 0 for row in sheet.rows for value in row.written)
        for at, (line, row) in enumerate(zip(lines_for(sheet.rows, self.lines), sheet.rows, strict=True)):
            for column, value in enumerate(row.written):
                if value is not None:
                    text = number(value, "pl", signed=plus and row.kind is not Kind.BIG_POINTS)
                    self.write(Text(text, struck=column in row.struck), form.cell(line, column), height)
            if row.hand and (line in form.penalty_lines or line == form.second_line > 0):
                self.write(row.hand, form.hand_box(line), min(height, 3.5))
            if at in prizes:
                self.tick(form.prize_box(line))

    def write_head(self, start_numbers: Sequence[int], scorer: int | None = None, lowest: int | None = None) -> None:
        for entrant, start_number in enumerate(start_numbers):
            self.write(start_number, self.form.number_box(entrant))
        for level, ticked in ((places.SCORER_LEVEL, scorer), (places.LOWEST_LEVEL, lowest)):
            if ticked is not None:
                self.tick(self.form.tick_boxes(level)[ticked])

    def picture(self) -> Picture:
        return self.paper.picture(under=self.printed)

    def photograph(self, roughness: float = 1) -> bytes:
        filled = self.picture()
        size = (2000, 1500) if filled.shape[0] > filled.shape[1] else (1200, 1600)
        return Camera(self.paper.rng, filled.shape, size, roughness).shoot(filled)


def fill_and_photograph(
    pdf: bytes,
    index: int,
    sheet: Sheet,
    *,
    start_numbers: Sequence[int] = (),
    scorer: int | None = None,
    lowest: int | None = None,
    place: tuple[int, int] | None = None,
    seed: int = 0,
    roughness: float = 1,
) -> bytes:
    """A JPEG. `place` is the round and table to write on a sheet that has none."""
    printed = PrintedSheet(pdf, index, Writer(np.random.default_rng(seed)))
    printed.write_rows(sheet)
    printed.write_head(start_numbers, scorer, lowest)
    for box, value in zip((places.ROUND, places.TABLE), place or (), strict=False):
        printed.write(value, box)
    return printed.photograph(roughness)


def lines_for(rows: Sequence[Row], lines: Sequence[BlankLine]) -> Iterator[int]:
    """Each row takes the first free line that is meant for it."""
    free, last = dict(enumerate(line.purpose for line in lines)), 0
    for at, row in enumerate(rows):
        after_total = any(above.kind is Kind.TOTAL for above in rows[:at])
        sums_after = len(list(takewhile(lambda below: below.kind is Kind.SUBTOTAL, rows[at + 1 :])))
        second = at and row.hand and (rows[at - 1].kind, rows[at - 1].hand) == (Kind.HAND, row.hand)
        meant = {
            Kind.HAND: (Purpose.SECOND_LINE if second else Purpose.HAND,),
            Kind.SUBTOTAL: (SUMS_IN_A_ROW[min(sums_after, 2)], Purpose.RESULT),
            Kind.PENALTY: (Purpose.TIE_POINT if after_total else Purpose.PENALTY,),
            Kind.TOTAL: (Purpose.TOTAL, Purpose.FINAL_TOTAL),
            Kind.BIG_POINTS: (Purpose.BIG_POINTS,),
        }[row.kind]
        if (line := next((line for line, purpose in free.items() if purpose in meant), None)) is None:
            raise ValueError(f"the printed sheet has no line for row {at}, a {row.kind}")
        del free[line]
        if lines[line].purpose in (Purpose.HAND, Purpose.SUBTOTAL):
            if line < last:
                raise ValueError(f"row {at} would stand above the one before it")
            last = line
        yield line
