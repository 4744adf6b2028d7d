"""Sets listings on as many pages as they need, with the header repeated on each."""

import textwrap

from pipeline.form import Area
from pipeline.publish.listing import Listing, cell_text, subtitle
from pipeline.publish.pdf import BLACK, GREY, RULE, Align, Document, text_width
from pipeline.tournament.model import Tournament
from pipeline.wording import say

PAGE = Area(14, 14, 196, 280)
PADDING, LOWEST_ROW, REMARK_HEIGHT = 1.6, 5, 3.5  # mm
ROW_PER_POINT = 0.6  # mm of a row's height for each point of its font
HEADING_SHARE = 0.9  # of the font size
LONGEST_TEXT = 60  # letters that a column makes room for
ACCENT = (0.07, 0.33, 0.24)
WHITE = (1, 1, 1)


class ListPdf:
    def __init__(self, tournament: Tournament, title: str, status: str = "") -> None:
        self._document = Document(f"{tournament.name} – {title}", tournament.language)
        self._tournament, self._status = tournament, status
        self._page, self._top = 0, PAGE.bottom

    def new_page(self) -> None:
        document, tournament = self._document, self._tournament
        if self._page:
            document.end_page()
        self._page, self._top = self._page + 1, PAGE.top
        document.text(tournament.name, self._take(9), 19, bold=True, colour=ACCENT)
        document.text(subtitle(tournament, self._status), self._take(6), 11, colour=GREY)
        foot = PAGE._replace(top=284, bottom=288)
        document.text(say("print.page", tournament.language, page=self._page), foot, 9, "right", colour=GREY)

    def paragraph(self, text: str, *, bold: bool = False) -> None:
        for line in textwrap.wrap(text, 105):
            self._room(5.5)
            self._document.text(line, self._take(5.5), 10, bold=bold)

    def heading(self, text: str) -> None:
        self._room(36)
        self._take(3)
        self._document.text(text, self._take(10), 14, bold=True)

    def listing(self, listing: Listing, size: float = 10) -> None:
        places = range(len(listing.columns))
        of_remarks = [place for place in places if listing.columns[place].style == "remark"]
        remarks = [" ".join(str(row[place] or "") for place in of_remarks) for row in listing.rows]
        listing = listing.only([place for place in places if place not in of_remarks])
        rows = [[cell_text(cell, self._tournament.language) for cell in row] for row in listing.rows]
        headings = [column.heading for column in listing.columns]
        edges, fitting = _edges(listing, headings, rows, size)
        if fitting < size:
            headings = [column.short or column.heading for column in listing.columns]
            edges, fitting = _edges(listing, headings, rows, size)
        size, height = fitting, max(fitting * ROW_PER_POINT, LOWEST_ROW)
        self.heading(listing.title)
        if listing.note:
            self.paragraph(listing.note)
            self._take(1)
        for number, (row, remark) in enumerate(zip(rows, remarks, strict=True)):
            whole = height + REMARK_HEIGHT * bool(remark)
            if continued := self._room(whole):
                self.heading(listing.title)
            if continued or number == 0:
                area = self._take(height + 1)
                self._document.shade(area, ACCENT)
                self._row(listing, headings, edges, area, size * HEADING_SHARE, head=True)
            area = self._take(whole)
            if number % 2:
                self._document.shade(area)
            self._row(listing, row, edges, area._replace(bottom=area.top + height), size)
            under = area._replace(left=edges[1] + PADDING, top=area.top + height - 1)
            self._document.text(remark, under, size * HEADING_SHARE, colour=GREY)
            if listing.links:
                self._document.link(listing.links[number], area)
        self._document.frame(self._take(0), 0.2, RULE)
        self._take(2)

    def finish(self) -> bytes:
        self._room(0)
        self._document.end_page()
        return self._document.finish()

    def _row(
        self, listing: Listing, row: list[str], edges: list[float], area: Area, size: float, *, head: bool = False
    ) -> None:
        for column, text, left, right in zip(listing.columns, row, edges, edges[1:], strict=False):
            align: Align = "left" if column.is_text else "right"
            cell = Area(left + PADDING, area.top, right - PADDING, area.bottom)
            bold = head or column.style == "key"
            self._document.text(text, cell, size, align, bold=bold, colour=WHITE if head else BLACK)
            if head and column.link:
                self._document.link(column.link, cell)

    def _room(self, height: float) -> bool:
        """Starts a page if this one is too full, and says so."""
        if full := not self._page or self._top + height > PAGE.bottom:
            self.new_page()
            self._take(3)
        return full

    def _take(self, height: float) -> Area:
        self._top += height
        return PAGE._replace(top=self._top - height, bottom=self._top)


def _edges(listing: Listing, headings: list[str], rows: list[list[str]], size: float) -> tuple[list[float], float]:
    """Where the columns meet, and the font size at which they fit. Spare room goes to the columns of text."""
    widths = []
    for place, (column, heading) in enumerate(zip(listing.columns, headings, strict=True)):
        texts_widths = (text_width(row[place][:LONGEST_TEXT], size, column.style == "key") for row in rows)
        widths.append(max(text_width(heading, size * HEADING_SHARE, bold=True), *texts_widths, 0) + 2 * PADDING + 0.5)
    texts = sum(width for width, column in zip(widths, listing.columns, strict=True) if column.is_text)
    spare = PAGE.width - sum(widths)
    if spare > 0 and texts:
        widths = [w * (1 + spare / texts * column.is_text) for w, column in zip(widths, listing.columns, strict=True)]
    scale = PAGE.width / sum(widths)
    return [PAGE.left + scale * sum(widths[:place]) for place in range(len(widths) + 1)], size * min(scale, 1)
