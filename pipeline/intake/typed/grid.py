"""A CSV or XLSX file as lines of tidy text."""

import csv
import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from pipeline.intake.files import OLD_OFFICE_START, ZIP_ERRORS, ZIP_START, is_typed
from pipeline.limits import MAX_COLUMNS, MAX_ROWS, MAX_TYPED_BYTES, MAX_WORKBOOK_BYTES, MEGABYTE
from pipeline.refusal import Refusal

DELIMITERS = "\t;,|"  # where two fit equally well the comma loses, since it also stands in names and in 2,5
TRIAL_LINES = 60
LAST_LINE = "\udfff"  # no decoded text holds this
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?(?:c|row)\s[^<>]*?\br=["']([A-Za-z]*)(\d{1,12})["'][^<>]*(?<!/)>\s*<(?!/|c\s)"""
)


@dataclass(frozen=True)
class Line:
    number: int  # as an editor or a spreadsheet shows it
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


Grid = list[Line]
"""The lines that are not empty."""


def read_grids(data: bytes, fit: Callable[[Grid], int]) -> list[Grid]:
    """One grid for a CSV file, split at the delimiter that `fit` scores best; one for each visible worksheet."""
    if not data:
        raise Refusal("files.empty")
    if not is_typed(data):
        raise Refusal("typed.not-a-table")
    if len(data) > MAX_TYPED_BYTES:
        raise Refusal("typed.too-big", limit=MAX_TYPED_BYTES // MEGABYTE)
    if data.startswith(OLD_OFFICE_START):
        raise Refusal("typed.old-workbook")
    if data.startswith(ZIP_START):
        return _worksheets(data)
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, or Excel's "Unicode text" by its byte order mark
    except UnicodeDecodeError as error:
        raise Refusal("typed.not-utf-8", line=data.count(b"\n", 0, error.start) + 1) from error
    text = text.rstrip(DELIMITERS + "\r\n")  # Excel also saves empty lines that were once formatted
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_ROWS)
    _check_extent(len(lines), 0)

    def fit_of(delimiter: str) -> int:
        start: list[list[str]] = []
        with suppress(Refusal):
            start.extend(islice(filter(any, _split(lines, delimiter)), TRIAL_LINES))
        return fit(list(_tidy(start)))

    return [list(_tidy(_split(lines, max(DELIMITERS, key=fit_of))))]


def _split(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    # A quotation mark left open swallows the lines after it, and the players on them; the last line shows that.
    reader = csv.reader(chain((f"{line}\n" for line in lines), [LAST_LINE]), delimiter=delimiter, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [LAST_LINE]:
                return
            if any(cell.endswith(LAST_LINE) or cell.count("\n") > 3 for cell in cells):
                break
            yield cells
            number = reader.line_num + 1
    raise Refusal("typed.open-quote", line=number)


def _worksheets(data: bytes) -> list[Grid]:
    import python_calamine as calamine

    try:
        _check_workbook(data)
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            list(
                _tidy(
                    workbook.get_sheet_by_name(about.name, load_merged_cells=False).to_python(
                        False, preserve_errors=True
                    )
                )
            )
            for about in workbook.sheets_metadata
            if about.visible == calamine.SheetVisibleEnum.Visible and about.typ == calamine.SheetTypeEnum.WorkSheet
        ]
    except (calamine.CalamineError, *ZIP_ERRORS) as error:
        raise Refusal("typed.not-a-table") from error


def _check_workbook(data: bytes) -> None:
    """Calamine lays out every cell up to the furthest one, so a stray key at XFD1048576 would take all memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("typed.not-a-table")
        if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise Refusal("typed.too-big", limit=MAX_TYPED_BYTES // MEGABYTE)
        for entry in archive.infolist():
            with archive.open(entry) as part:
                for letters, row in FILLED_CELL.findall(part.read(entry.file_size)):
                    column = sum(26**place * (letter - 64) for place, letter in enumerate(letters.upper()[::-1][:4]))
                    _check_extent(int(row), column)


def _check_extent(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal("typed.too-many-rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise Refusal("typed.too-many-columns", limit=MAX_COLUMNS)


def _tidy(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        if any(cell != "" for cell in row[MAX_COLUMNS:]):
            _check_extent(number, len(row))
        cells = [_text(cell) for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(number, tuple(cells))


def _text(cell: object) -> str:
    text = f"{round(cell, 2):.12g}" if isinstance(cell, float) else str(getattr(cell, "value", cell))  # or #REF!
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())
