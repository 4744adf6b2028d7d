"""A titled table, the same for the site, the PDFs and the spreadsheets."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.tournament.model import Tournament
from pipeline.wording import typeset

Field = str | float | None


@dataclass(frozen=True)
class Column:
    heading: str
    role: str = "number"  # or "key", the number that ranks; "name"; "text"; "detail", a number that a phone leaves out
    short: str = ""  # the heading on a phone
    link: str = ""  # where the heading leads, in the site

    @property
    def is_text(self) -> bool:
        return self.role in ("name", "text")


@dataclass(frozen=True)
class Listing:
    key: str
    title: str
    columns: list[Column]
    rows: list[list[Field]]
    note: str = ""  # under the title
    links: Sequence[str] = ()  # where each row's name leads, in the site


def shown(field: Field, language: str) -> str:
    if field is None or isinstance(field, str):
        return field or ""
    return typeset(field, language)


def subtitle(tournament: Tournament, *more: str) -> str:
    return " · ".join(filter(None, (*more, tournament.place, tournament.date)))
