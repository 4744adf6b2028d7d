"""An A4 document, drawn in millimetres from the top left corner. Text is only ever drawn, never parsed as markup."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pipeline.form import HEIGHT, WIDTH, Area

Align = Literal["left", "centre", "right"]
Colour = tuple[float, float, float]

BLACK, GREY, RULE, SHADE = (0, 0, 0), (0.33, 0.33, 0.33), (0.6, 0.6, 0.6), (0.94, 0.94, 0.94)
SUITS = re.compile("([♣♠♥♦]+)")
CAPITAL = 0.72  # the height of a capital, as a share of the font size
SMALLEST = 0.7  # text that is too long is shrunk to this share of its size, and then cut


@cache
def _font(bold: bool) -> str:
    """ReportLab's own fonts lack the Polish letters."""
    name = "Lato-Bold" if bold else "Lato-Regular"
    pdfmetrics.registerFont(TTFont(name, Path(__file__).parent / "fonts" / f"{name}.ttf"))
    return name


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    return float(sum(pdfmetrics.stringWidth(run, font, size) for run, font in _runs(text, bold)) / mm)


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Card clubs put the suits in their names. Lato lacks them, and every PDF viewer has them."""
    runs = enumerate(SUITS.split(text))
    return [(run, "ZapfDingbats" if number % 2 else _font(bold)) for number, run in runs if run]


class Document:
    def __init__(self, title: str, language: str) -> None:
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, (WIDTH * mm, HEIGHT * mm), lang=language, initialFontName=_font(False))
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Scoresheet")
        self._colour: Colour | None = None

    def text(
        self, text: str, area: Area, size: float, align: Align = "left", *, bold: bool = False, colour: Colour = BLACK
    ) -> None:
        """One line, at the middle of the area's height, made to fit its width."""
        if not (text := " ".join(text[:300].split())):
            return
        if (width := text_width(text, size, bold)) > area.width:
            size *= max(SMALLEST, area.width / width - 0.001)
            while (width := text_width(text, size, bold)) > area.width and len(text) > 2:
                text = text[:-2] + "…"
        left = area.left + (area.width - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._fill(colour)
        line = self._canvas.beginText(left * mm, (HEIGHT - area.centre[1]) * mm - CAPITAL * size / 2)
        for run, font in _runs(text, bold):
            line.setFont(font, size)
            line.textOut(run)
        self._canvas.drawText(line)

    def link(self, address: str, area: Area) -> None:
        corners = (area.left, HEIGHT - area.bottom, area.right, HEIGHT - area.top)
        self._canvas.linkURL(address, tuple(corner * mm for corner in corners))

    def frame(self, area: Area, weight: float = 0.25, colour: Colour = BLACK) -> None:
        """An outline, or a line where the area is flat."""
        self._canvas.setLineWidth(weight * mm)
        self._canvas.setStrokeColorRGB(*colour)
        self._canvas.addLiteral(f"{_rectangle(area)} S")

    def shade(self, area: Area, colour: Colour = SHADE) -> None:
        self._fill(colour)
        self._canvas.addLiteral(f"{_rectangle(area)} f")

    def pattern(self, rows: Sequence[str], area: Area) -> None:
        """A marker or a QR code, in which # is black. It is one path, so that no seams show between its squares."""
        side = area.width / len(rows)
        runs = [
            Area(area.left + run.start() * side, top, area.left + run.end() * side, top + side)
            for row, top in ((row, area.top + number * side) for number, row in enumerate(rows))
            for run in re.finditer("#+", row)
        ]
        self._fill(BLACK)
        self._canvas.addLiteral(" ".join(map(_rectangle, runs)) + " f")

    @contextmanager
    def background(self, name: str) -> Iterator[None]:
        """What is drawn in here is stored once, for `stamp` to put on any number of pages."""
        self._canvas.beginForm(name)
        self._colour = None
        yield
        self._canvas.endForm()
        self._colour = None

    @contextmanager
    def lowered(self, by: float) -> Iterator[None]:
        """What is drawn in here stands that much further down the page."""
        self._canvas.saveState()
        self._canvas.translate(0, -by * mm)
        yield
        self._canvas.restoreState()
        self._colour = None

    def stamp(self, name: str) -> None:
        self._canvas.doForm(name)

    def end_page(self) -> None:
        self._canvas.showPage()
        self._colour = None

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _fill(self, colour: Colour) -> None:
        if colour != self._colour:
            self._canvas.setFillColorRGB(*colour)
            self._colour = colour


def _rectangle(area: Area) -> str:
    return f"{area.left * mm:.2f} {(HEIGHT - area.bottom) * mm:.2f} {area.width * mm:.2f} {area.height * mm:.2f} re"
