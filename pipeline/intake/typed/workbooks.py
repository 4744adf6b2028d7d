"""The cells of an XLSX, XLS or ODS workbook, and which of them are merged."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

import python_calamine as calamine

from pipeline.intake.files import OLD_OFFICE_START, ZIP_ERRORS
from pipeline.intake.typed.grid import Merge, check_extent
from pipeline.limits import MAX_COLUMNS, MAX_ROWS, MAX_TYPED_BYTES, MAX_WORKBOOK_BYTES, MEGABYTE
from pipeline.refusal import Refusal

FILLED_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?(?:c|row)\s[^<>]*?\br=["']([A-Za-z]*)(\d{1,12})["'][^<>]*(?<!/)>\s*<(?!/|c\s)"""
)
# The DIMENSIONS record of BIFF8: after the first row and column used, one past the last of each.
XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(..[\x00\x01])\x00.\x00(.[\x00\x01])\x00\x00", re.DOTALL)
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


class RawWorksheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[object]]
    merges: list[Merge]
    hidden: bool


def read_workbook(data: bytes) -> list[RawWorksheet]:
    try:
        if is_xls := data.startswith(OLD_OFFICE_START):
            _check_xls(data)
        ods_merges = None if is_xls else _check_archive(data)
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _worksheet(workbook, about, ods_merges)
            for about in workbook.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        ]
    except calamine.PasswordError as error:
        raise Refusal("typed.old-workbook") from error
    except (calamine.CalamineError, ElementTree.ParseError, *ZIP_ERRORS) as error:
        raise Refusal("typed.not-a-table") from error
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # calamine's answer to some damaged XLS files; it has no import
            raise Refusal("typed.not-a-table") from error
        raise


def _worksheet(
    workbook: calamine.CalamineWorkbook, about: calamine.SheetMetadata, ods_merges: dict[str, list[Merge]] | None
) -> RawWorksheet:
    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=ods_merges is None)
    last_row, last_column = sheet.end or (0, 0)
    if about.visible != calamine.SheetVisibleEnum.Visible:
        return RawWorksheet(about.name, [], [], hidden=True)
    check_extent(last_row + 1, last_column + 1)
    if ods_merges is None:
        merges = [Merge(top + 1, left, bottom + 1, right) for (top, left), (bottom, right) in sheet.merged_cell_ranges]
    else:
        merges = ods_merges.get(about.name, [])
    return RawWorksheet(about.name, sheet.to_python(False, preserve_errors=True), merges, hidden=False)


def _check_xls(data: bytes) -> None:
    """A worksheet's dimensions include cells that are only formatted, so only its whole area is held to the limits."""
    for found in XLS_DIMENSIONS.findall(data):
        rows, columns = (int.from_bytes(part, "little") for part in found)
        if rows * columns > MAX_ROWS * MAX_COLUMNS:
            check_extent(rows, columns)


def _check_archive(data: bytes) -> dict[str, list[Merge]] | None:
    """Calamine lays out every cell up to the furthest one, so a stray key at XFD1048576 would take all memory.

    Returns an ODS file's merged cells by worksheet, which calamine does not read.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise Refusal("typed.not-a-table")
        if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise Refusal("typed.too-big", limit=MAX_TYPED_BYTES // MEGABYTE)
        merges = None
        for entry in archive.infolist():
            with archive.open(entry) as part:
                xml = part.read(entry.file_size)
            if entry.filename == "content.xml":
                tables = ElementTree.fromstring(xml).iter(f"{ODS_TABLE}table")
                merges = {table.get(f"{ODS_TABLE}name", ""): list(_ods_merges(table)) for table in tables}
            for letters, row in FILLED_XLSX_CELL.findall(xml):
                column = sum(26**place * (letter - 64) for place, letter in enumerate(letters.upper()[::-1][:4]))
                check_extent(int(row), column)
        return merges


def _ods_merges(table: ElementTree.Element) -> Iterator[Merge]:
    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{ODS_TABLE}number-{what}", 1))

    line = 1
    for row in table.iter(f"{ODS_TABLE}table-row"):
        column = 0
        for cell in row:
            if len(cell) or cell.get(ODS_VALUE_TYPE):
                check_extent(line + count(row, "rows-repeated") - 1, column + count(cell, "columns-repeated"))
                down, across = count(cell, "rows-spanned") - 1, count(cell, "columns-spanned") - 1
                if down or across:
                    yield Merge(line, column, line + down, column + across)
            column += count(cell, "columns-repeated")
        line += count(row, "rows-repeated")
