"""Writes out what a roster's typist spared himself: merged cells, ditto marks, and numbers in front of names."""

import re
from dataclasses import replace

from pipeline.intake.typed.captions import is_caption
from pipeline.intake.typed.cells import is_number
from pipeline.intake.typed.grid import Line
from pipeline.intake.typed.headers import FULL_NAME, NAME_FIELDS, NUMBER_FIELDS, SURNAME_FIRST, TypedList
from pipeline.labels import fold
from pipeline.tournament.consequences import Note
from pipeline.tournament.names import PARTNERS

DITTO = re.compile(r"-? ?(\"|''|,,|\|\||//|[”„〃]) ?-?|j\.? ?w\.?|idem|ditto", re.IGNORECASE)
NUMBERED_NAME = re.compile(r"([0-9]{1,4})[.)] ?(\D.*)")


def written_out(listed: TypedList, notes: list[Note], *, pairs: bool) -> TypedList:
    listed = _with_split_name_joined(_with_pairs_filled_down(listed) if pairs else listed, pairs=pairs)
    for field in ("club", "team"):
        for column in listed.columns.get(field, [])[:1]:
            listed = _with_groups_filled_down(_with_dittos_filled(listed, column), field, notes)
    return listed


def number_and_name(text: str) -> tuple[str, str]:
    """Of a cell such as "12. Jan Nowak". The number is empty if it has none."""
    found = NUMBERED_NAME.fullmatch(text)
    return (found[1], found[2].strip()) if found else ("", text)


def _with_cell(line: Line, column: int, text: str) -> Line:
    return Line.of(line.number, [*map(line.__getitem__, range(column)), text, *line.cells[column + 1 :]])


def _with_dittos_filled(listed: TypedList, column: int) -> TypedList:
    lines: list[Line] = []
    for line in listed.lines:
        lines.append(_with_cell(line, column, lines[-1][column]) if lines and DITTO.fullmatch(line[column]) else line)
    return replace(listed, lines=lines)


def _with_groups_filled_down(listed: TypedList, field: str, notes: list[Note]) -> TypedList:
    """Each team stands only beside its first member, as merged cells do in a CSV file.

    An empty club more often means none, so clubs must also stand to the left of the names.
    """
    [column, *_], lines = listed.columns[field], list(listed.lines)
    name_columns = [at for name in NAME_FIELDS for at in listed.columns.get(name, ())]
    if field == "club" and column > min(name_columns, default=0):
        return listed
    named = [
        at for at, line in enumerate(lines) if any(line[one] and not is_caption(line[one]) for one in name_columns)
    ]
    firsts = [at for at in named if lines[at][column]]
    each_once = len({lines[at][column] for at in firsts}) == len(firsts) > 1
    if not each_once or firsts[0] != named[0] or any(at + 1 in firsts or at + 1 not in named for at in firsts):
        return listed
    for at in named[1:]:
        if not lines[at][column] and lines[at - 1].number == lines[at].number - 1:
            lines[at] = _with_cell(lines[at], column, lines[at - 1][column])
    notes.append(Note("lists.filled-down", {"heading": listed.header[column]}))
    return replace(listed, lines=lines)


def _with_split_name_joined(listed: TypedList, *, pairs: bool) -> TypedList:
    """One heading over two columns of names: merged cells, or what is left of them in a CSV file."""
    [column, *_] = listed.columns.get("name") or listed.columns.get("pair") or [-1]
    if column < 0 or listed.header[column + 1]:
        return listed
    merged = listed.worksheet.is_merged_across(listed.header, column)
    both = [line for line in listed.lines if line[column] and line[column + 1] and not is_number(line[column + 1])]
    mostly_single_words = 2 * sum(" " not in line[column] for line in both) > len(listed.lines)
    if not merged and not (mostly_single_words and column + 1 < len(listed.header.cells)):
        return listed
    one_person = re.fullmatch(f"{FULL_NAME}|{SURNAME_FIRST}", fold(listed.header[column]))
    joint = PARTNERS if pairs and not one_person else " "

    def joined(line: Line) -> Line:
        name = joint.join(filter(None, line.cells[column : column + 2]))
        return _with_cell(_with_cell(line, column, name), column + 1, "")

    return replace(listed, lines=list(map(joined, listed.lines)))


def _with_pairs_filled_down(listed: TypedList) -> TypedList:
    """Each partner has a line, and only the first has the pair's name or number."""
    for field in ("pair", *NUMBER_FIELDS) if listed.columns.keys() & {"name", "last"} else ():
        lines, [column, *_] = list(listed.lines), listed.columns.get(field, [-1])
        firsts = [at for at, line in enumerate(lines[:-1]) if column >= 0 and line[column]]
        if len(firsts) > 1 and all(not lines[at + 1][column] and listed.name(lines[at + 1]) for at in firsts):
            for at in firsts:
                lines[at + 1] = _with_cell(lines[at + 1], column, lines[at][column])
            return replace(listed, lines=lines)
    return listed
