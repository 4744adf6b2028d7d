"""The entries in one list of a roster: a line is a player, a pair or a whole team, or it names nobody."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pipeline.intake.typed.captions import group_named, is_bare_sum, is_caption, is_drawn_line
from pipeline.intake.typed.cells import is_number
from pipeline.intake.typed.grid import Line
from pipeline.intake.typed.headers import FULL_NAME, SURNAME_FIRST, TypedList, side_by_side
from pipeline.labels import fold
from pipeline.limits import MAX_COLUMNS
from pipeline.refusal import Refusal
from pipeline.tournament.consequences import Note
from pipeline.tournament.model import Entry

NUMBER_FIELDS = ("number", "any number", "ordinal")  # the surest start number first
SINGLE_FIELDS = ("name", "first", "infix", "last", "club", "team", "pair", "id", *NUMBER_FIELDS)
SPREADSHEET_ERROR = re.compile(r"#[A-ZŁ/0]+[!?]?")
PARTNERS = " & "


@dataclass(frozen=True)
class ListedEntry:
    entry: Entry
    line: int
    number: str = ""  # as typed
    number_field: str = ""  # one of NUMBER_FIELDS


def separate_lists(listed: TypedList, *, pairs: bool) -> Iterator[tuple[TypedList, list[range]]]:
    """Each of the lists that stand side by side, with the columns of each partner where a line is a pair."""
    groups: list[list[range]] = []
    for part in side_by_side(listed):
        after_gap = not any(line[part.start - 1] for line in [listed.header, *listed.lines])
        numbered = not listed.only(part).columns.keys().isdisjoint(NUMBER_FIELDS)
        if not groups or after_gap or numbered:
            groups.append([part])
        elif pairs:
            groups[-1].append(part)
        elif listed.header[part.start] == listed.header[part.start - 1] and len(part) > 1:
            raise Refusal("lists.two-name-columns", heading=listed.header[part.start])
        else:
            groups.append([part])
    for parts in groups:
        yield listed.only(range(parts[0].start, parts[-1].stop)), parts


class ListReader:
    """Collects what it leaves out in `notes`."""

    def __init__(self, listed: TypedList, partners: Sequence[range], *, pairs: bool) -> None:
        self.pairs = pairs
        self.notes: list[Note] = []
        self.listed = _with_split_name_joined(_with_pairs_filled_down(listed) if pairs else listed, pairs=pairs)
        self.partners = [self.listed.only(columns) for columns in partners]
        columns = self.listed.columns
        self.number_field = next((field for field in NUMBER_FIELDS if field in columns), "")
        self.used = {columns[field][0] for field in SINGLE_FIELDS if field in columns} | set(columns.get("seat", ()))
        for partner in self.partners:
            self.used |= {partner.columns[field][0] for field in SINGLE_FIELDS[:4] if field in partner.columns}

    def entries(self) -> list[ListedEntry]:
        lines = [line for line in self.listed.lines if not is_drawn_line(line.cells)]
        found: list[ListedEntry] = []
        entered_lines = []
        group: dict[str, str] = {}
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            filled = [cell for cell in line.cells if cell]
            if len(filled) == 1 and self.has_number(line):
                continue  # a numbered line that was left blank
            if (len(filled) == 1 and self.starts_section(following)) or self.names_nobody(line, following):
                if named := (group_named(filled[0]) or self.own_group(line) if len(filled) == 1 else {}):
                    group |= named
                else:
                    self.notes.append(self.listed.left_out(line))
                continue
            self.listed.check_width(line)
            entered_lines.append(line)
            found += self.entries_on(line, group)
        headed = {column for column, heading in enumerate(self.listed.header.cells) if heading}
        self.notes += self.listed.columns_left_out(headed, entered_lines)
        return _partners_joined(found) if self.pairs else found

    def has_number(self, line: Line) -> bool:
        return is_number(self.listed.cell(line, self.number_field).rstrip(".)"))

    def starts_section(self, line: Line | None) -> bool:
        """Whether an unnumbered line above this one is a heading, and not somebody who still lacks a start number."""
        number = self.listed.cell(line, self.number_field).rstrip(".)") if line else ""
        return number == "1" or (self.number_field == "ordinal" and is_number(number))

    def own_group(self, line: Line) -> dict[str, str]:
        """A club or team on a line of its own holds for those under it."""
        if self.listed.worksheet.spans(line) or is_caption(" ".join(line.cells)):
            return {}
        return {field: cell for field in ("club", "team") if (cell := self.listed.cell(line, field))}

    def names(self, line: Line) -> list[str]:
        names = [*(partner.name(line) for partner in self.partners), *self.listed.cells(line, "seat")]
        if not self.listed.columns.keys() & {"name", "first", "last", "seat"}:
            names = [self.listed.cell(line, "pair")]
        return [name for name in names if name.strip("-–") and not SPREADSHEET_ERROR.fullmatch(name)]

    def names_nobody(self, line: Line, following: Line | None) -> bool:
        if not (name := " ".join(self.names(line))):
            return True
        if self.has_number(line):
            return False
        first_cell = next(filter(None, line.cells))
        words_beside = sum(bool(cell) and not is_number(cell) for cell in line.cells) > 1
        last = following is None or following.number > line.number + 1 or is_caption(" ".join(following.cells))
        sum_in_number_column = is_bare_sum(self.listed.cell(line, self.number_field))
        bare_sum = is_bare_sum(first_cell) and not words_beside and last
        team_heading = not self.pairs and not words_beside and bool(group_named(name))
        captioned = is_caption(name) or first_cell.endswith(":")
        return captioned or bare_sum or sum_in_number_column or team_heading or self.listed.worksheet.spans(line)

    def entries_on(self, line: Line, group: dict[str, str]) -> list[ListedEntry]:
        listed, names = self.listed, self.names(line)
        club, team, pair, id = (listed.cell(line, field) for field in ("club", "team", "pair", "id"))
        headings = enumerate(listed.header.cells)
        others = {heading: line[at] for at, heading in headings if heading and line[at] and at not in self.used}
        entry = Entry(names[0], club or group.get("club", ""), team or group.get("team", ""), pair, columns=others)
        number, number_field = listed.cell(line, self.number_field), self.number_field
        if not self.pairs and len(names) > 1:  # a pair or a team on one line
            pair = pair or (PARTNERS.join(names) if len(names) == 2 else "")
            team = entry.team or (PARTNERS.join(names) if len(names) > 2 else "")
            return [ListedEntry(replace(entry, name=name, pair=pair, team=team), line.number) for name in names]
        if self.pairs and pair.rstrip(".").isdecimal() and number_field != "number":
            number, number_field = pair, "number"
        elif self.pairs and pair and "seat" in listed.columns and not self.partners[0].name(line):
            partners = zip(listed.cells(listed.header, "seat"), listed.cells(line, "seat"), strict=True)
            names, entry = [pair], replace(entry, columns=dict(partners) | others)  # the pair has a name of its own
        entry = replace(entry, name=PARTNERS.join(names), id=id, surname=_surname(self.partners[0], line))
        return [
            ListedEntry(replace(entry, pair="") if entry.name == pair else entry, line.number, number, number_field)
        ]


def _surname(listed: TypedList, line: Line) -> str:
    if listed.cell(line, "last") and listed.columns.keys() & {"first", "name"}:
        return listed.cell(line, "last")
    if re.fullmatch(SURNAME_FIRST, fold(listed.cell(listed.header, "name"))):
        return listed.cell(line, "name").partition(" ")[0].rstrip(",")
    return ""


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
        return Line.of(line.number, [*map(line.__getitem__, range(column)), name, "", *line.cells[column + 2 :]])

    return replace(listed, lines=list(map(joined, listed.lines)))


def _with_pairs_filled_down(listed: TypedList) -> TypedList:
    """Each partner has a line, and only the first has the pair's name or number."""
    for field in ("pair", *NUMBER_FIELDS) if listed.columns.keys() & {"name", "last"} else ():
        lines, [column, *_] = list(listed.lines), listed.columns.get(field, [-1])
        firsts = [at for at, line in enumerate(lines[:-1]) if column >= 0 and line[column]]
        if len(firsts) > 1 and all(not lines[at + 1][column] and listed.name(lines[at + 1]) for at in firsts):
            for at in firsts:
                second = lines[at + 1]
                cells = [lines[at][column] if other == column else second[other] for other in range(MAX_COLUMNS)]
                lines[at + 1] = Line.of(second.number, cells)
            return replace(listed, lines=lines)
    return listed


def _partners_joined(found: list[ListedEntry]) -> list[ListedEntry]:
    """Two neighbouring lines with the same pair's name or number are one pair."""

    def pair_of(one: ListedEntry) -> object:
        return one.entry.pair or one.number or one.line

    joined = []
    for _, group in groupby(found, pair_of):
        lines = list(group)
        if len(lines) == 2 and not any(PARTNERS in one.entry.name for one in lines):
            name = PARTNERS.join(one.entry.name for one in lines)
            id = PARTNERS.join(filter(None, (one.entry.id for one in lines)))
            lines = [replace(lines[0], entry=replace(lines[0].entry, name=name, id=id))]
        joined += [replace(one, entry=replace(one.entry, pair="")) for one in lines]
    return joined
