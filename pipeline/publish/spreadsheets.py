"""Listings as XLSX and CSV, for the Excel of the tournament's language. A name never becomes a formula."""

import csv
import io
from collections.abc import Sequence

import xlsxwriter

from pipeline.publish.listing import Field, Listing
from pipeline.publish.rankings import standings_listing
from pipeline.tournament.results import Standing
from pipeline.wording import number, say

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def ranking_csv(standings: Sequence[Standing], by_sets: bool, language: str, key: str = "season") -> bytes:
    return listing_csv(standings_listing(key, standings, by_sets, language), language)


def ranking_xlsx(standings: Sequence[Standing], by_sets: bool, language: str, key: str = "season") -> bytes:
    return workbook([standings_listing(key, standings, by_sets, language)], [])


def listing_csv(listing: Listing, language: str, status: str = "") -> bytes:
    """A title line would upset programs that read the file, so the `status` of the results gets a column."""

    def cell(field: Field) -> str:
        if isinstance(field, str):
            return f"'{field}" if field.lstrip(" ").startswith(FORMULA_STARTS) else field
        return "" if field is None else number(field, language)

    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if language == "en" else ";")
    writer.writerow([column.heading for column in listing.columns] + [say("results.status", language)] * bool(status))
    writer.writerows([*map(cell, row), *[status] * bool(status)] for row in listing.rows)
    return text.getvalue().encode("utf-8-sig")


def workbook(listings: Sequence[Listing], titles: Sequence[str]) -> bytes:
    """A worksheet for each listing, under the lines of `titles`."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        title, bold = book.add_format({"bold": True, "font_size": 14}), book.add_format({"bold": True})
        head = {"bold": True, "font_color": "white", "bg_color": "#12543d"}
        heads = {True: book.add_format(head), False: book.add_format(head | {"align": "right"})}
        top = len(titles) + bool(titles)
        for listing in listings:
            sheet = book.add_worksheet(listing.title[:31])
            for line, text in enumerate(titles):
                sheet.write_string(line, 0, text, None if line else title)
            for place, column in enumerate(listing.columns):
                sheet.write_string(top, place, column.heading, heads[column.is_text])
                longest = max((len(str(row[place])) for row in listing.rows if column.is_text), default=0)
                sheet.set_column(place, place, min(max(longest, len(column.heading)) + 3, 90))
                for line, row in enumerate(listing.rows, top + 1):
                    if isinstance(field := row[place], str):
                        sheet.write_string(line, place, field)
                    elif field is not None:
                        sheet.write_number(line, place, round(field, 2), bold if column.role == "key" else None)
            sheet.freeze_panes(top + 1, 0)
            sheet.repeat_rows(top)
            sheet.set_paper(9)  # A4
            sheet.fit_to_pages(1, 0)
    return file.getvalue()
