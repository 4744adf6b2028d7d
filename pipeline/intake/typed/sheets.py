"""A typed score sheet: a header that names the players, then a label and their numbers on each line."""

import re
from dataclasses import replace

from pipeline.intake.typed.cells import ROUND_WORDS, TABLE_WORDS, is_number, read_value, value_on
from pipeline.intake.typed.grid import Grid, Line, read_grids
from pipeline.labels import fold, kind_named
from pipeline.limits import MAX_SHEET_ROWS
from pipeline.readings import Head
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Row, Sheet

__all__ = ["read_sheets", "read_value"]

HAND_WORDS = "hand|game|deal|rozdanie|rozd|gra|spel|nr|lp"
HAND = re.compile(rf"(?:(?:{HAND_WORDS}) )?([0-9]{{1,3}})(?: [ab0]| 00| kop| zol[ao])?")
ANY_SUM = re.compile(r"sum[ay]?|som")  # a subtotal in the middle of a sheet, the total at its end
NOTES = {"note", "notes", "comment", "comments", "remarks", "uwagi", "notatki", "opmerking", "opmerkingen"}
CHECKS = {"sum", "suma", "som", "total", "razem", "totaal", "check", "kontrola", "controle"}


def read_sheets(data: bytes) -> list[tuple[Sheet, Head]]:
    """One sheet for a CSV file, one for each worksheet that has hands."""
    grids = read_grids(data, fit=lambda grid: sum(map(_is_hand, grid)))
    sheets = [_read_sheet(grid) for grid in grids if any(map(_is_hand, grid))]
    if not sheets:
        raise Refusal("typed.no-hands")
    return sheets


def _read_sheet(grid: Grid) -> tuple[Sheet, Head]:
    if len(grid) > MAX_SHEET_ROWS:
        raise Refusal("typed.too-many-rows", limit=MAX_SHEET_ROWS)
    labels = _first_filled(next(filter(_is_hand, grid)))
    first = next(place for place, line in enumerate(grid) if _is_fine(line) or _is_numbered(line, labels))
    header = _header(grid[:first], labels)
    # Under the header may stand a line of clubs, but a line with numbers is never passed over.
    early = [line for line in grid[:first] if line.number > header.number > 0 and any(map(is_number, line.cells))]
    lines = [line for line in early + grid[first:] if line.cells != header.cells]

    named = [column for column in range(labels + 1, len(header.cells)) if header[column]]
    ignored = [column for column in named if fold(header[column]) in NOTES | CHECKS]
    used = {column for line in lines for column in range(labels + 1, len(line.cells)) if is_number(line[column])}
    columns = sorted((set(named) or used) - set(ignored))
    labelled = []
    for line in lines:
        if any(is_number(line[column]) for column in used.difference(columns, ignored)):
            raise Refusal("typed.too-many-cells", line=line.number)
        if row := _read_row(line, labels, columns):
            labelled.append((fold(line[labels]), row))
    names = tuple(header[column] for column in columns) if named else ()
    return Sheet(_settle_sums(labelled), names), _read_head(
        [line for line in grid[:first] if line.number < header.number or not header.cells]
    )


def _header(above: Grid, labels: int) -> Line:
    """The nearest line above the hands with text over their numbers, unless a further one is headed as such."""
    candidates = [line for line in reversed(above) if len(line.cells) > labels + 1]
    if not candidates:
        return Line(0, ())
    headed = (line for line in candidates if re.fullmatch(HAND_WORDS, fold(line[labels])))
    return next((line for line in headed if len(line.cells) >= len(candidates[0].cells)), candidates[0])


def _read_row(line: Line, labels: int, columns: list[int]) -> Row | None:
    label = line[labels]
    kind, hand = _meaning(label)
    if not any(line[column] for column in columns):
        if kind is Kind.PENALTY and re.search(r"\d", label):  # a penalty that names no column must not get lost
            raise Refusal("typed.unknown-label", line=line.number, text=label[:40])
        return None
    written = tuple(value_on(line.number, line[column]) for column in columns)
    if all(value is None for value in written):
        return None
    if kind is None:
        raise Refusal("typed.unknown-label", line=line.number, text=label[:40])
    return Row(kind, written, hand)


def _meaning(label: str) -> tuple[Kind | None, int | None]:
    """A line's kind and its hand number."""
    if not label:
        return Kind.HAND, None
    if label in ("+", "-", "−", "–", "Σ", "="):
        return Kind.SUBTOTAL, None
    if (hand := HAND.fullmatch(fold(label))) and label[0] not in "+-−–":
        return Kind.HAND, int(hand[1])
    return kind_named(label), None


def _settle_sums(labelled: list[tuple[str, Row]]) -> tuple[Row, ...]:
    """People use one word for the subtotal and the total; the place tells which is meant."""
    rows = [row for _, row in labelled]
    end = max((place for place, row in enumerate(rows) if row.kind is Kind.HAND), default=0)
    if not any(row.kind is Kind.TOTAL for row in rows[end:]):
        sums = [place for place in range(end, len(rows)) if ANY_SUM.fullmatch(labelled[place][0])]
        if not sums:
            return tuple(rows)
        rows[sums[-1]] = replace(rows[sums[-1]], kind=Kind.TOTAL)
    early = [replace(row, kind=Kind.SUBTOTAL) if row.kind is Kind.TOTAL else row for row in rows[:end]]
    return (*early, *rows[end:])


def _read_head(lines: Grid) -> Head:
    title = " ".join(cell for line in lines for cell in line.cells if cell and not cell.startswith("sep="))

    def number_after(words: tuple[str, ...]) -> int | None:
        numbers = set(re.findall(rf"\b(?:{'|'.join(words)}) (?:nr |no )?([0-9]{{1,4}})\b", fold(title)))
        return int(numbers.pop()) if len(numbers) == 1 else None

    return Head(title[:200], round=number_after(ROUND_WORDS), table=number_after(TABLE_WORDS))


def _first_filled(line: Line) -> int:
    return next(column for column, cell in enumerate(line.cells) if cell)


def _has_numbers(line: Line, kind: Kind) -> bool:
    labels = _first_filled(line)
    return _meaning(line[labels])[0] is kind and any(map(is_number, line.cells[labels + 1 :]))


def _is_hand(line: Line) -> bool:
    return _has_numbers(line, Kind.HAND)


def _is_numbered(line: Line, labels: int) -> bool:
    return len(line.cells) > labels + 1 and _meaning(line[labels])[1] is not None


def _is_fine(line: Line) -> bool:
    return _has_numbers(line, Kind.PENALTY)
