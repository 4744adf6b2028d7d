"""Listings as XLSX and CSV, for the Excel of the tournament's language. A name never becomes a formula."""

import csv
import io
import re
from collections.abc import Sequence

import xlsxwriter

from pipeline.publish.listing import Listing, ListingCell
from pipeline.wording import number, say

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
LONGEST_SHEET_NAME = 31  # Excel's limit
WIDEST_COLUMN = 90  # characters
TITLE_SIZE = 14  # points
A4 = 9  # Excel's number for that paper


def listing_csv(listing: Listing, language: str, status: str = "") -> bytes:
    """A title line would upset programs that read the file, so the `status` of the results gets a column."""

    def written(cell: ListingCell) -> str:
        if isinstance(cell, str):
            return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
        return "" if cell is None else number(cell, language)

    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if language == "en" else ";")
    writer.writerow([column.heading for column in listing.columns] + [say("results.status", language)] * bool(status))
    writer.writerows([*map(written, row), *[status] * bool(status)] for row in listing.rows)
    return text.getvalue().encode("utf-8-sig")


def workbook(listings: Sequence[Listing], titles: Sequence[str]) -> bytes:
    """A worksheet for each listing, under the lines of `titles`."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        title, bold = book.add_format({"bold": True, "font_size": TITLE_SIZE}), book.add_format({"bold": True})
        head = {"bold": True, "font_color": "white", "bg_color": "#12543d"}
        heads = {True: book.add_format(head), False: book.add_format(head | {"align": "right"})}
        for listing, name in zip(listings, sheet_names(listings), strict=True):
            sheet = book.add_worksheet(name)
            above = [*titles, " · ".join(filter(None, (listing.title * (name != listing.title), listing.note)))]
            top = len(above)
            for line, text in enumerate(above):
                sheet.write_string(line, 0, text, None if line else title)
            for place, column in enumerate(listing.columns):
                if column.link:
                    sheet.write_url(top, place, f"external:{column.link}")
                sheet.write_string(top, place, column.heading, heads[column.is_text])
                longest = max((len(str(row[place])) for row in listing.rows if column.is_text), default=0)
                sheet.set_column(place, place, min(max(longest, len(column.heading)) + 3, WIDEST_COLUMN))
                for line, row in enumerate(listing.rows, top + 1):
                    if listing.links and column.style == "name":
                        sheet.write_url(
                            line, place, f"external:{listing.links[line - top - 1]}", string=str(row[place])
                        )
                    elif isinstance(cell := row[place], str):
                        sheet.write_string(line, place, cell)
                    elif cell is not None:
                        sheet.write_number(line, place, round(cell, 2), bold if column.style == "key" else None)
            sheet.freeze_panes(top + 1, 0)
            sheet.repeat_rows(top)
            sheet.set_paper(A4)
            sheet.fit_to_pages(1, 0)
    return file.getvalue()


def sheet_names(listings: Sequence[Listing]) -> list[str]:
    """A title may be a roster's words, and Excel refuses some characters, long names and two of one name."""
    names: list[str] = []
    for at, listing in enumerate(listings, 1):
        name = " ".join(re.sub(r"[\[\]:*?/\\]", " ", listing.title).split())[:LONGEST_SHEET_NAME].strip("' ")
        taken = name.casefold() in ("", "history", *map(str.casefold, names))
        names.append(f"{name[: LONGEST_SHEET_NAME - 6]} ({at})".strip() if taken else name)
    return names
