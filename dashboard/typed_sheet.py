"""A sheet while it is being typed: its cells as text, typos and all, and what the audit says of it so far."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from dashboard.trouble import explain
from dashboard.visit import Visit
from pipeline.intake.typed.cells import read_cell
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Row, Value
from pipeline.usecases import sheets, typing
from pipeline.usecases.view_models import SheetView

if TYPE_CHECKING:
    from pipeline.game import Rules

SPARE_HANDS = 10  # chosen: empty lines kept ahead of the typist, in a game of any number of hands
STILL_TO_COME = ("missing-hand", "missing-total")  # findings that are no fault of the last line typed so far


@dataclass(frozen=True)
class TypedLine:
    kind: Kind
    hand: int | None
    cells: tuple[str, ...]

    @property
    def is_blank(self) -> bool:
        return not "".join(self.cells).strip()


@dataclass(frozen=True)
class TypedSheet:
    lines: tuple[TypedLine, ...]
    opened_at: int  # the version of the stored sheet that it is to replace
    cursor: int | None = None  # a line

    @property
    def width(self) -> int:
        return len(self.lines[0].cells)

    @property
    def is_blank(self) -> bool:
        return all(line.is_blank for line in self.lines)

    def inserted(self, at: int, kind: Kind) -> "TypedSheet":
        return replace(self, lines=(*self.lines[:at], TypedLine(kind, None, ("",) * self.width), *self.lines[at:]))

    def dropped(self, at: int) -> "TypedSheet":
        return replace(self, lines=(*self.lines[:at], *self.lines[at + 1 :]) or self.lines)

    def resized(self, width: int) -> "TypedSheet":
        if any(cell.strip() for line in self.lines for cell in line.cells[width:]):
            raise Refusal("typing.column-in-use")
        return replace(self, lines=tuple(replace(one, cells=(*one.cells, *[""] * width)[:width]) for one in self.lines))

    def with_room(self, rules: "Rules") -> "TypedSheet":
        hands = [at for at, line in enumerate(self.lines) if line.kind is Kind.HAND]
        if rules.hands_per_result or all(self.lines[at].is_blank for at in hands[-SPARE_HANDS:]):
            return self
        last, end = max(line.hand or 0 for line in self.lines), hands[-1] + 1
        more = (TypedLine(Kind.HAND, last + 1 + at, ("",) * self.width) for at in range(SPARE_HANDS))
        return replace(self, lines=(*self.lines[:end], *more, *self.lines[end:]))

    def read(self, rules: "Rules") -> tuple[dict[int, Row], dict[tuple[int, int], str]]:
        """The lines that hold numbers, by their place, and the cells that are no numbers, by line and column."""
        rows, typos = {}, {}
        for at, line in enumerate(self.lines):
            values: list[Value] = []
            for column, text in enumerate(line.cells):
                try:
                    values.append(read_cell(text, rules))
                except ValueError:
                    typos[at, column] = text
            if len(values) == self.width and any(value is not None for value in values):
                rows[at] = Row(line.kind, tuple(values), line.hand if line.kind is Kind.HAND else None)
        return rows, typos


@dataclass(frozen=True)
class Checked:
    view: SheetView | None  # its findings' rows are the typed lines' places
    typos: dict[tuple[int, int], str]
    trouble: str = ""  # why the audit cannot take it


def blank(rules: "Rules", entrants: int, version: int) -> TypedSheet:
    width = (entrants if entrants in rules.seats else rules.table_size) * rules.columns_each
    return TypedSheet(tuple(TypedLine(kind, hand, ("",) * width) for kind, hand in typing.blank_lines(rules)), version)


def checked(visit: Visit, typed: TypedSheet, rules: "Rules", game: str) -> Checked:
    """The line under the cursor is left out while its last cell is still to come."""
    rows, typos = typed.read(rules)
    rows = {at: row for at, row in rows.items() if at != typed.cursor or row.written[-1] is not None}
    if not rows:
        return Checked(None, typos)
    try:
        view = sheets.try_rows(visit.tournament_file, list(rows.values()), game)
    except Refusal as refusal:
        return Checked(None, typos, explain(refusal, visit.language))
    places: dict[int | None, int] = dict(enumerate(rows))
    unfinished = not any(row.kind is Kind.TOTAL for row in rows.values())
    findings = tuple(
        replace(finding, row=None if unfinished and finding.code in STILL_TO_COME else places.get(finding.row))
        for finding in view.findings
    )
    return Checked(replace(view, findings=findings), typos)
