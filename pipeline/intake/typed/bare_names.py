"""A roster with no header: a column of names, perhaps with a number before each."""

import re

from pipeline.intake.typed.cells import is_number
from pipeline.intake.typed.grid import DELIMITERS, Grid, Line, read_worksheets
from pipeline.intake.typed.headers import TypedList, fields_of, line_left_out, worksheet_left_out
from pipeline.intake.typed.shorthand import number_and_name
from pipeline.refusal import Refusal
from pipeline.tournament.consequences import Note

BULLETS = "-–•* "
NUMBER_AND_SPACE = re.compile(r"([0-9]{1,4}) (\D.*)")


def read_bare_names(data: bytes) -> tuple[TypedList, list[Note]]:
    """Any further column is refused, since it could as well hold a surname, a partner or a club."""
    worksheets = read_worksheets(data, fit=_numbered_lines)
    filled = [worksheet for worksheet in worksheets if worksheet.lines]
    if len(filled) != 1:
        raise Refusal("typed.no-roster-header")
    [worksheet] = filled
    lines = [_as_number_and_name(line) for line in worksheet.lines]
    spaced = [NUMBER_AND_SPACE.fullmatch(line[1]) for line in lines]
    if 2 * sum(map(bool, spaced)) > len(lines):  # or else the number is part of a name, such as a pair's
        lines = [Line(line.number, one.groups()) if one else line for line, one in zip(lines, spaced, strict=True)]
    numbers = [line[0].rstrip(".)") for line in lines if line[0]]
    count_the_lines = numbers == [str(at + 1) for at in range(len(numbers))]
    header = Line(0, ("" if not numbers else "Lp." if count_the_lines else "No.", "Name"))
    notes = [worksheet_left_out(one) for one in worksheets if one.hidden]
    if numbers and count_the_lines and not lines[0][0] and len(numbers) == len(lines) - 1:
        notes.append(line_left_out(worksheet, lines.pop(0)))  # a title, even if it reads like "Club evening"
    else:
        notes.append(Note("lists.no-header"))
    return TypedList(worksheet, "", header, fields_of(header), lines, Line(0, ())), notes


def _is_list_number(cell: str) -> bool:
    return is_number(cell.rstrip(".)"))


def _numbered_lines(grid: Grid) -> int:
    return sum(_is_list_number(line[0]) for line in grid)


def _as_number_and_name(line: Line) -> Line:
    cells = [cell for cell in line.cells if cell]
    number = cells.pop(0) if _is_list_number(cells[0]) else ""
    name = "\t".join(cells).lstrip(BULLETS).rstrip(DELIMITERS)
    if any(delimiter in name for delimiter in DELIMITERS):
        raise Refusal("typed.more-than-a-name", line=line.number)
    return Line.of(line.number, (number, name) if number else number_and_name(name))
