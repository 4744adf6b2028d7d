"""A titled table, the same for the site, the PDFs and the spreadsheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pipeline.tournament.model import Tournament
from pipeline.wording import typeset

Field = str | float | None
Role = Literal["number", "key", "detail", "name", "text", "remark"]
"""A key is the number that ranks first, and a detail one that a phone leaves out. On a page, a remark stands under its
row's name."""


@dataclass(frozen=True)
class ListingColumn:
    heading: str
    role: Role = "number"
    short: str = ""  # the heading where there is little room
    link: str = ""  # where the heading leads, in the site

    @property
    def is_text(self) -> bool:
        return self.role in ("name", "text", "remark")


@dataclass(frozen=True)
class Listing:
    key: str
    title: str
    columns: list[ListingColumn]
    rows: list[list[Field]]
    note: str = ""  # under the title
    links: Sequence[str] = ()  # where each row's name leads, in the site

    def only(self, places: Sequence[int]) -> "Listing":
        """With the columns at these places."""
        rows = [[row[place] for place in places] for row in self.rows]
        return replace(self, columns=[self.columns[place] for place in places], rows=rows)

    def with_columns(self, columns: list[ListingColumn], rows: list[list[Field]]) -> "Listing":
        joined = [own + more for own, more in zip(self.rows, rows, strict=True)]
        return replace(self, columns=self.columns + columns, rows=joined)


def shown(field: Field, language: str) -> str:
    if field is None or isinstance(field, str):
        return field or ""
    return typeset(field, language)


def subtitle(tournament: Tournament, *more: str) -> str:
    return " · ".join(filter(None, (*more, tournament.place, tournament.date)))
