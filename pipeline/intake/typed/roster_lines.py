"""The entries in one list of a roster: a line is a player, a pair or a whole team, or it names nobody."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from pipeline.intake.typed.captions import (
    group_named,
    is_bare_sum,
    is_caption,
    is_drawn_line,
    is_footer,
    is_section,
    is_vacancy,
    says_not_playing,
)
from pipeline.intake.typed.cells import is_number
from pipeline.intake.typed.grid import Line
from pipeline.intake.typed.headers import NUMBER_FIELDS, SURNAME_FIRST, TypedList, side_by_side
from pipeline.intake.typed.shorthand import number_and_name, written_out
from pipeline.labels import fold
from pipeline.refusal import Refusal
from pipeline.tournament.consequences import Note
from pipeline.tournament.model import Entry
from pipeline.tournament.names import PARTNERS, group_or_nothing, id_or_nothing

SINGLE_FIELDS = ("name", "first", "infix", "last", "club", "team", "pair", "id", *NUMBER_FIELDS)
SPREADSHEET_ERROR = re.compile(r"#[A-ZŁ/0]+[!?]?")
TICK = "x"  # those under a heading such as "Women" get it in a column of that name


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

    def __init__(self, listed: TypedList, partners: Sequence[range], *, pairs: bool, one_of_several: bool) -> None:
        self.pairs, self.one_of_several = pairs, one_of_several
        self.notes: list[Note] = []
        self.listed = written_out(listed, self.notes, pairs=pairs)
        self.partners = [self.listed.only(columns) for columns in partners]
        columns = self.listed.columns
        self.number_field = next((field for field in NUMBER_FIELDS if field in columns), "")
        self.used = {columns[field][0] for field in SINGLE_FIELDS if field in columns} | set(columns.get("seat", ()))
        for partner in self.partners:
            self.used |= {partner.columns[field][0] for field in (*SINGLE_FIELDS[:4], "id") if field in partner.columns}

    def entries(self) -> list[ListedEntry]:
        lines = [line for line in self.listed.lines if not is_drawn_line(line.cells)]
        found: list[ListedEntry] = []
        entered_lines = []
        above = [cell for cell in self.listed.above.cells if cell]
        heading = above[0] if len(above) == 1 and self.one_of_several else ""  # or else it is the file's title
        group = group_named(heading)
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            filled = [cell for cell in line.cells if cell]
            if len(filled) == 1 and self.has_number(line):
                continue  # a numbered line that was left blank
            if (len(filled) == 1 and self.starts_section(following)) or self.names_nobody(line, following):
                heading = filled[0] if len(filled) == 1 and not is_footer(filled[0]) else heading
                if named := (group_named(filled[0]) or self.own_group(line) if len(filled) == 1 else {}):
                    group |= named
                elif filled == [heading] and is_section(heading):
                    self.notes.append(Note("lists.section", {"text": heading}))
                else:
                    self.notes.append(self.listed.left_out(line))
            elif any(map(says_not_playing, (heading, *(cell.rpartition("(")[2] for cell in filled)))):
                self.notes.append(Note("lists.not-playing", self.listed.left_out(line).context))
            else:
                self.listed.check_width(line)
                entered_lines.append(line)
                found += self.entries_on(line, group, {heading.rstrip(":"): TICK} if is_section(heading) else {})
        headed = {column for column, heading in enumerate(self.listed.header.cells) if heading}
        self.notes += [*self.listed.columns_left_out(headed, entered_lines), *self.doubtful(entered_lines)]
        return _partners_joined(found) if self.pairs else found

    def doubtful(self, entered: Sequence[Line]) -> Iterator[Note]:
        """A bare name that stands apart, where most lines hold more, may be a heading or a footer in unknown words."""
        bare = [line for line in entered if sum(map(bool, line.cells)) == 1]
        numbers = {line.number for line in self.listed.lines}
        for line in bare if 2 * len(bare) < len(entered) else ():
            if line.number - 1 not in numbers:
                yield Note("lists.only-a-name", self.listed.left_out(line).context)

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
        return [
            name for name in names if name.strip("-–?") and not (SPREADSHEET_ERROR.fullmatch(name) or is_vacancy(name))
        ]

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
        official = is_footer(first_cell) and first_cell not in map(partial(self.listed.cell, line), ("club", "team"))
        count = name.isdecimal() and following is None and not self.listed.name(self.listed.lines[0]).isdecimal()
        captioned = (
            is_caption(name) or first_cell.endswith(":") or official or (count and name == self.listed.name(line))
        )
        return captioned or bare_sum or sum_in_number_column or team_heading or self.listed.worksheet.spans(line)

    def entries_on(self, line: Line, group: dict[str, str], section: dict[str, str]) -> list[ListedEntry]:
        listed, names = self.listed, self.names(line)
        club, team, pair = (group_or_nothing(listed.cell(line, field)) for field in ("club", "team", "pair"))
        id = _joint_id([id_or_nothing(one.cell(line, "id")) for one in self.partners if "id" in one.columns])
        number, number_field = listed.cell(line, self.number_field), self.number_field
        if not number_field:
            (number, names[0]), number_field = number_and_name(names[0]), "ordinal"
        headings = enumerate(listed.header.cells)
        others = {
            heading: line[at] for at, heading in headings if heading and line[at] and at not in self.used
        } | section
        entry = Entry(names[0], club or group.get("club", ""), team or group.get("team", ""), pair, columns=others)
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
        return number_and_name(listed.cell(line, "name"))[1].partition(" ")[0].rstrip(",")
    return ""


def _joint_id(ids: Sequence[str]) -> str:
    """One partner's id would make all his pairs one pair."""
    return PARTNERS.join(ids) if all(ids) else ""


def _partners_joined(found: list[ListedEntry]) -> list[ListedEntry]:
    """Two neighbouring lines with the same pair's name or number are one pair."""

    def pair_of(one: ListedEntry) -> object:
        return one.entry.pair or one.number or one.line

    joined = []
    for _, group in groupby(found, pair_of):
        lines = list(group)
        if len(lines) == 2 and not any(PARTNERS in one.entry.name for one in lines):
            name = PARTNERS.join(one.entry.name for one in lines)
            id = _joint_id([one.entry.id for one in lines])
            lines = [replace(lines[0], entry=replace(lines[0].entry, name=name, id=id))]
        joined += [replace(one, entry=replace(one.entry, pair="")) for one in lines]
    return joined
