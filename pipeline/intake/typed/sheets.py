"""A typed score sheet: a header that names the players, then a label and their numbers on each line."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pipeline.game import Rules
from pipeline.intake.typed.cells import ROUND_WORDS, TABLE_WORDS, is_number, value_on
from pipeline.intake.typed.columns import find_columns, find_header
from pipeline.intake.typed.comments import cell_comments
from pipeline.intake.typed.grid import Grid, Line, read_grids
from pipeline.intake.typed.remarks import as_remark, remarks_in, typed_twice, warnings_in
from pipeline.labels import HAND_WORDS, fold, kind_named
from pipeline.limits import MAX_SHEET_ROWS
from pipeline.readings import Head
from pipeline.refusal import LONGEST_QUOTE, Refusal
from pipeline.sheet import Kind, Remark, Row, Sheet

HAND = re.compile(rf"(?:(?:{HAND_WORDS}) )?([0-9]{{1,3}})(?: [ab0]| 00)?")
PENALTY_HAND = re.compile(rf"\b(?:{HAND_WORDS}) ([0-9]{{1,3}})\b")  # not a bare number, which may count the penalties
ANY_SUM = re.compile(r"sum[ay]?|som")  # a subtotal in the middle of a sheet, the total at its end
LONGEST_TITLE = 200  # characters


def read_sheets(data: bytes, games: Sequence[Rules] = ()) -> list[tuple[Sheet, Head]]:
    """One sheet for a CSV file, one for each worksheet that has hands. A single game says how its columns go."""
    grids = read_grids(data, fit=lambda grid: sum(map(_is_hand, grid)))
    hand_words = {word for rules in games for name in rules.hand_names for word in fold(name).split()}
    grids = [[_without_hand_name(line, hand_words) for line in grid] for grid in grids]
    with_hands = [grid for grid in grids if any(map(_is_hand, grid))]
    if not with_hands:
        raise Refusal("typed.no-hands")
    elsewhere = [remark for grid in grids if grid not in with_hands for remark in warnings_in(grid)]
    elsewhere += map(as_remark, cell_comments(data))
    return [_read_sheet(grid, games[0] if len(games) == 1 else None, elsewhere) for grid in with_hands]


def _without_hand_name(line: Line, hand_words: set[str]) -> Line:
    """Beside its number a hand may be named, as the two lines of a shared hand often are."""
    at = _label_column(line)
    number, *words = fold(line[at]).split() or [""]
    if not (number.isdigit() and words and hand_words.issuperset(words)):
        return line
    return Line(line.number, (*line.cells[:at], number, *line.cells[at + 1 :]))


def _read_sheet(grid: Grid, rules: Rules | None, elsewhere: Sequence[Remark]) -> tuple[Sheet, Head]:
    labels = _label_column(next(filter(_is_hand, grid)))
    first = next(place for place, line in enumerate(grid) if _is_fine(line) or _is_numbered(line, labels))
    if len(grid) - first > MAX_SHEET_ROWS:
        raise Refusal("rules.too-many-rows", limit=MAX_SHEET_ROWS)
    header = find_header(grid[:first], labels)
    # Under the header may stand a line of clubs, but a line with numbers is never passed over.
    early = [line for line in grid[:first] if line.number > header.number > 0 and any(map(is_number, line.cells))]
    above = [line for line in grid[:first] if line not in (header, *early)]
    lines = [line for line in early + grid[first:] if line.cells != header.cells]
    columns = find_columns(header, above, lines, labels, rules)

    labelled: list[tuple[str, Row]] = []
    places = {}
    known = {labels, *columns.points, *columns.checks, *columns.notes}
    for line in lines:
        if row := _read_row(line, labels, columns.points, rules):
            if any(is_number(line[column]) for column in range(labels, len(line.cells)) if column not in known):
                raise Refusal("typed.too-many-cells", line=line.number)
            places[line.number] = len(labelled)
            labelled.append((fold(line[labels]), row))
    corner = Line(header.number, header.cells[: labels + 1])
    remarks = (*warnings_in([*above, corner]), *remarks_in(lines, places, labels, columns), *elsewhere)
    if rules and not rules.hands_per_result:
        remarks += tuple(typed_twice([line for line in lines if line.number in places], places, labels))
    title = [line for line in grid[:first] if line.number < header.number or not header.cells]
    return Sheet(_settle_sums(labelled), columns.names, remarks), _read_head(title)


def _read_row(line: Line, labels: int, columns: list[int], rules: Rules | None) -> Row | None:
    label, cells = line[labels], [line[column] for column in columns]
    kind, hand = _meaning(label)
    if (kind is None or not label or kind is Kind.PENALTY) and not any(map(is_number, cells)):
        return None  # a footnote, which its own commas may have spread over the columns
    written = tuple(value_on(line.number, cell, rules) for cell in cells)
    if all(value is None for value in written):
        return None
    if kind is None:
        raise Refusal("typed.unknown-label", line=line.number, text=label[:LONGEST_QUOTE])
    if kind is Kind.PENALTY and (named := PENALTY_HAND.search(fold(label))):
        hand = int(named[1])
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

    return Head(title[:LONGEST_TITLE], round=number_after(ROUND_WORDS), table=number_after(TABLE_WORDS))


def _label_column(line: Line) -> int:
    return next(column for column, cell in enumerate(line.cells) if cell)


def _has_numbers(line: Line, kind: Kind) -> bool:
    labels = _label_column(line)
    return _meaning(line[labels])[0] is kind and any(map(is_number, line.cells[labels + 1 :]))


def _is_hand(line: Line) -> bool:
    return _has_numbers(line, Kind.HAND)


def _is_numbered(line: Line, labels: int) -> bool:
    return len(line.cells) > labels + 1 and _meaning(line[labels])[1] is not None


def _is_fine(line: Line) -> bool:
    return _has_numbers(line, Kind.PENALTY)
