"""What stands in a typed score sheet besides its labels and points. Someone must read it, since it may be a penalty."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from pipeline.intake.typed.cells import is_number, read_value
from pipeline.intake.typed.columns import Columns, sum_of
from pipeline.intake.typed.grid import Grid, Line
from pipeline.labels import fold, is_plain_label
from pipeline.sheet import Remark

LONGEST = 300  # characters of one remark
MOST_APART = 3  # a column with more remarks than this is asked about once
SIGNED_NUMBER = re.compile(r"(?<![\w.)])[-+−–][0-9]+")
WARNING_WORD = re.compile(
    r"\b(penalt|fined?\b|kar[aey]\b|karn|ukaran|straf|boete|uwaga|let op|nb\b|void|uniewazn|ongeldig|korekt|correct"
    r"|poprawk|blad\b|fout\b|error|wrong|protest|dyskwal|disqual|diskwal)"
)
ALL_RIGHT = {"ok", "true", "prawda", "waar"}
SIGNATURE = re.compile(r"podpisy?( \w+)?|signatures?|signed|handtekening(en)?|paraaf")


def as_remark(text: str, row: int | None = None) -> Remark:
    return Remark(text if len(text) <= LONGEST else f"{text[:LONGEST]}…", row=row)


def text_of(line: Line) -> str:
    return " ".join(filter(None, line.cells))


def warnings_in(lines: Grid) -> Iterator[Remark]:
    """A title, a line of clubs or another worksheet may say anything. Only what sounds like a penalty is a remark."""
    return (as_remark(text) for text in map(text_of, lines) if is_warning(text))


def is_warning(text: str) -> bool:
    return bool(SIGNED_NUMBER.search(text) or WARNING_WORD.search(fold(text)))


def remarks_in(lines: Grid, rows: Mapping[int, int], labels: int, columns: Columns) -> Iterator[Remark]:
    """`rows` leads from the number of each line that holds points to its place among the sheet's rows."""
    by_column: dict[int, list[Remark]] = {}
    for line in lines:
        row = rows.get(line.number)
        if row is None:
            if says_something(line, labels, columns):
                yield as_remark(text_of(line))
            continue
        if label_says_more(line, labels, columns):
            yield as_remark(line[labels], row)
        for column in cells_beside(line, labels, columns):
            by_column.setdefault(column, []).append(as_remark(line[column], row))
    for remarks in by_column.values():
        apart = [remark for remark in remarks if len(remarks) <= MOST_APART or is_warning(remark.text)]
        yield from apart
        if rest := dict.fromkeys(remark.text for remark in remarks if remark not in apart):
            yield as_remark("; ".join(rest))


def typed_twice(lines: Grid, rows: Mapping[int, int], labels: int) -> Iterator[Remark]:
    """The same numbered line again. With any number of hands no count shows it, nor does a spreadsheet's own sum."""
    for above, line in pairwise(lines):
        if line.cells == above.cells and is_number(line[labels]):
            yield as_remark(text_of(line), rows[line.number])


def says_something(line: Line, labels: int, columns: Columns) -> bool:
    """Of a line with no points: an unused hand, a heading such as "Set 2" and a place to sign say nothing."""
    label = line[labels]
    unused = is_plain_label(label) and not (is_warning(label) and re.search("[0-9]", label))
    words = any(fold(line[column]) for column in columns.points)
    return words or bool(cells_beside(line, labels, columns)) or not (unused or SIGNATURE.fullmatch(fold(label)))


def label_says_more(line: Line, labels: int, columns: Columns) -> bool:
    written = {read_value(line[column]) for column in columns.points if is_number(line[column])}
    numbers = (read_value(text[:6]) for text in SIGNED_NUMBER.findall(line[labels]))
    return not is_plain_label(line[labels]) or any(number not in written for number in numbers)


def cells_beside(line: Line, labels: int, columns: Columns) -> list[int]:
    """The columns, other than the label and the points, whose cells the points do not explain."""
    sums = (sum_of(line, columns.points), sum_of(line, columns.points[:: columns.each]))

    def is_explained(column: int) -> bool:
        text = line[column]
        if column in columns.checks:
            return read_value(text) in sums if is_number(text) else fold(text) in {"", *ALL_RIGHT}
        return column == labels or column in columns.points or not text.strip("-–—")

    return [column for column in range(len(line.cells)) if not is_explained(column)]
