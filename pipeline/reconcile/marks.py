"""What the small boxes on an own sheet's lines say of its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.game import Rules
from pipeline.readings import LineMark, Reading
from pipeline.sheet import Kind, Remark, Sheet


def with_marks(sheet: Sheet, readings: Sequence[Reading], rules: Rules) -> Sheet:
    """A penalty gets its hand. A prize tick beside any other value is a remark."""
    rows, remarks = list(sheet.rows), list(sheet.remarks)
    for at, mark in _marked_rows(sheet, readings):
        if mark.hand and rows[at].kind is Kind.PENALTY:
            rows[at] = replace(rows[at], hand=mark.hand)
        elif mark.ticked and rules.prize not in rows[at].written:
            remarks.append(Remark("✓", replace(mark.line, page=rows[at].boxes[0].page), at))
    return replace(sheet, rows=tuple(rows), remarks=tuple(remarks))


def ticked_prizes(sheet: Sheet, reading: Reading, rules: Rules) -> dict[int, bool]:
    """An empty box says nothing: the scorer may have overlooked it."""
    marked = _marked_rows(sheet, [reading])
    return {at: True for at, mark in marked if mark.ticked and rules.prize in sheet.rows[at].written}


def _marked_rows(sheet: Sheet, readings: Sequence[Reading]) -> Iterator[tuple[int, LineMark]]:
    for at, row in enumerate(sheet.rows):
        for box in row.boxes[-1:]:
            yield from ((at, mark) for mark in readings[box.page].marks if mark.line.holds(box))
