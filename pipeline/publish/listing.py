"""A titled table, the same for the site, the PDFs and the spreadsheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pipeline.tournament.model import Tournament
from pipeline.wording import typeset

ListingCell = str | float | None
ColumnStyle = Literal["number", "key", "detail", "name", "text", "remark"]
"""A key is the number that ranks first, and a detail one that a phone leaves out. On a page, a remark stands under its
row's name."""


@dataclass(frozen=True)
class ListingColumn:
    heading: str
    style: ColumnStyle = "number"
    short: str = ""  # the heading where there is little room
    link: str = ""  # where the heading leads, in the site

    @property
    def is_text(self) -> bool:
        return self.style in ("name", "text", "remark")


@dataclass(frozen=True)
class Listing:
    key: str
    title: str
    columns: list[ListingColumn]
    rows: list[list[ListingCell]]
    note: str = ""  # under the title
    links: Sequence[str] = ()  # where each row's name leads, in the site

    def only(self, places: Sequence[int]) -> "Listing":
        """With the columns at these places."""
        rows = [[row[place] for place in places] for row in self.rows]
        return replace(self, columns=[self.columns[place] for place in places], rows=rows)

    def with_columns(self, columns: list[ListingColumn], rows: list[list[ListingCell]]) -> "Listing":
        joined = [own + more for own, more in zip(self.rows, rows, strict=True)]
        return replace(self, columns=self.columns + columns, rows=joined)


def cell_text(cell: ListingCell, language: str) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return typeset(cell, language)


def subtitle(tournament: Tournament, *more: str) -> str:
    return " · ".join(filter(None, (*more, tournament.place, tournament.date)))
