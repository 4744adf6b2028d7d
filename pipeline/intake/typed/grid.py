"""A CSV file or a workbook as lines of tidy text."""

import csv
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from pipeline.intake.files import OLD_OFFICE_START, ZIP_START, is_typed
from pipeline.limits import MAX_COLUMNS, MAX_ROWS, MAX_TYPED_BYTES, MEGABYTE
from pipeline.refusal import Refusal

DELIMITERS = "\t;,|"  # where two fit equally well the comma loses, since it also stands in names and in 2,5
TRIAL_LINES = 60
LAST_LINE = "\udfff"  # no decoded text holds this
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


@dataclass(frozen=True)
class Line:
    number: int  # as an editor or a spreadsheet shows it
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @classmethod
    def of(cls, number: int, cells: Sequence[str]) -> "Line":
        """Without empty cells at the end."""
        return cls(number, tuple(cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)]))


Grid = list[Line]
"""The lines that are not empty."""


class Merge(NamedTuple):
    """Merged cells, by their first and last line numbers and columns. Only the top left one holds the text."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True, eq=False)
class Worksheet:
    lines: Grid  # none if it is hidden
    name: str = ""  # none for a CSV file
    merges: Sequence[Merge] = ()
    hidden: bool = False

    def unmerged(self) -> Grid:
        """The lines, with the text of cells that are merged downwards on each of them."""
        cells = {line.number: dict(enumerate(line.cells)) for line in self.lines}
        for top, left, bottom, _ in self.merges:
            for number in range(top + 1, min(bottom, MAX_ROWS) + 1) if left in cells.get(top, ()) else ():
                if number in cells:
                    cells[number][left] = cells[top][left]
        return [Line.of(number, [row.get(at, "") for at in range(max(row) + 1)]) for number, row in cells.items()]

    @cached_property
    def _merged_across(self) -> set[tuple[int, int]]:
        return {(merge.top, merge.left) for merge in self.merges if merge.right > merge.left}

    def is_merged_across(self, line: Line, column: int) -> bool:
        return (line.number, column) in self._merged_across

    def spans(self, line: Line) -> bool:
        """Whether a line is one text across merged cells, as a heading is."""
        filled = [column for column, cell in enumerate(line.cells) if cell]
        return len(filled) == 1 and self.is_merged_across(line, filled[0])


def read_grids(data: bytes, fit: Callable[[Grid], int]) -> list[Grid]:
    return [worksheet.lines for worksheet in read_worksheets(data, fit) if not worksheet.hidden]


def read_worksheets(data: bytes, fit: Callable[[Grid], int]) -> list[Worksheet]:
    """A CSV file is one, split at the delimiter that `fit` scores best."""
    if not data:
        raise Refusal("files.empty")
    if not is_typed(data):
        raise Refusal("typed.not-a-table")
    if len(data) > MAX_TYPED_BYTES:
        raise Refusal("typed.too-big", limit=MAX_TYPED_BYTES // MEGABYTE)
    if data.startswith((ZIP_START, OLD_OFFICE_START)):
        from pipeline.intake.typed.workbooks import read_workbook

        return [Worksheet(list(_tidy(raw.rows)), raw.name, raw.merges, raw.hidden) for raw in read_workbook(data)]
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, or Excel's "Unicode text" by its byte order mark
    except UnicodeDecodeError as error:
        raise Refusal("typed.not-utf-8", line=data.count(b"\n", 0, error.start) + 1) from error
    text = text.rstrip(DELIMITERS + "\r\n")  # Excel also saves empty lines that were once formatted
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_ROWS)
    check_extent(len(lines), 0)

    def fit_of(delimiter: str) -> int:
        start: list[list[str]] = []
        with suppress(Refusal):
            start.extend(islice(filter(any, _split(lines, delimiter)), TRIAL_LINES))
        return fit(list(_tidy(start)))

    return [Worksheet(list(_tidy(_split(lines, max(DELIMITERS, key=fit_of)))))]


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


def check_extent(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal("typed.too-many-rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise Refusal("typed.too-many-columns", limit=MAX_COLUMNS)


def _tidy(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        if any(cell != "" for cell in row[MAX_COLUMNS:]):
            check_extent(number, len(row))
        if (line := Line.of(number, [_text(cell) for cell in row[:MAX_COLUMNS]])).cells:
            yield line


def _text(cell: object) -> str:
    text = f"{round(cell, 2):.12g}" if isinstance(cell, float) else str(getattr(cell, "value", cell))  # or #REF!
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())
