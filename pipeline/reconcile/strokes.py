"""Accounts for the strokes within a sheet's cells: strike-outs, second numbers, overwriting and words.

The decoder asks only which values are likeliest. A value that fits the rules may yet have been taken back on the paper,
and only a person can say what was meant.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import log

from pipeline.game import Rules
from pipeline.game.roles import SCORING
from pipeline.readings import LIKELY, Cell
from pipeline.reconcile.ink import Ink, best_value
from pipeline.reconcile.lattice import Decoded
from pipeline.sheet import Role, Value, Values

# Probabilities from which a mark is asked about; chosen with `benchmarks.changed` and `benchmarks.any_paper`.
STRUCK_SUM, STRUCK_HAND = 0.7, 0.98
OVERWRITTEN = 0.3
READ_ALONE = log(0.9)  # an overwritten hand that is this clear without the rules' help needs no look
PLAIN = 10.0  # log-likelihood ratio: the reader next to never errs by so much
PLAUSIBLE = log(0.02)  # of a part of a cell, for being the one that holds its value


def may_cancel(role: Role) -> bool:
    """Whether the scorer may strike off this line's entries against others, which leaves them counted."""
    return role in SCORING and role is not Role.RUNNING


def parts_of(cell: Cell) -> tuple[Cell, ...]:
    return cell.parts or (cell,)


def struck_values(cell: Cell) -> list[float]:
    return [best_value(part) or 0 for part in parts_of(cell) if part.struck > LIKELY]


def cancelling_columns(inks: Sequence[Ink], roles: Sequence[Role]) -> list[bool]:
    """For each column, whether both pluses and minuses are struck out in it."""
    lines = [ink.cells for ink, role in zip(inks, roles, strict=True) if may_cancel(role)]
    struck = [[value for cells in lines for value in struck_values(cells[c])] for c in range(len(inks[0].cells))]
    return [min(values, default=0) < 0 < max(values, default=0) for values in struck]


def as_corrected(inks: Sequence[Ink], roles: Sequence[Role]) -> list[Ink]:
    """A struck-out number with one new number beside it says the new one, unless entries cancel in that column."""

    def corrected(cell: Cell) -> Cell:
        standing = [part for part in cell.parts if part.struck < LIKELY]
        if len(standing) != 1 or not standing[0].text:
            return cell
        return replace(standing[0], box=cell.box, glare=cell.glare, corrected=1.0)

    cancelling, found = cancelling_columns(inks, roles), []
    for ink, role in zip(inks, roles, strict=True):
        if any(cell.parts for cell in ink.cells):
            ink = Ink([c if may_cancel(role) and cancelling[k] else corrected(c) for k, c in enumerate(ink.cells)])
        found.append(ink)
    return found


def unexplained_cells(lines: Sequence[Decoded], roles: Sequence[Role], rules: Rules) -> list[set[int]]:
    """For each line, the columns that hold more than their value explains."""
    cancelling = cancelling_columns([line.ink for line in lines], roles)
    words_for_zero = any(rule.zero_words for rule in rules.column_rules)
    found: list[set[int]] = [set() for _ in lines]
    values = [line.ink.shown(line.written.tolist()) for line in lines]
    for column in range(len(cancelling)):
        remainders: dict[int, float] = {}
        struck_off: float = 0
        for row, (line, role) in enumerate(zip(lines, roles, strict=True)):
            cell, value = line.ink.cells[column], values[row][column]
            own, others = own_and_others(cell, value)
            cancels = may_cancel(role) and cancelling[column]
            if cancels and own.struck > LIKELY:
                struck_off += value or 0
                if others and all(other.text for other in others):
                    remainders[row] = sum(best_value(other) or 0 for other in others if other.struck < LIKELY)
                    continue
            if (
                any(other.struck < LIKELY for other in others)
                or (value is not None and not cancels and own.struck > (STRUCK_HAND if role in SCORING else STRUCK_SUM))
                or (own.overwritten > OVERWRITTEN and not is_clear_overwriting(own, value, role))
                or (own.corrected > LIKELY and line.slipped and role not in SCORING)  # perhaps by the judge
                or (own.word > LIKELY and not value and not (words_for_zero and role in SCORING))
            ):
                found[row].add(column)
        # A number beside a struck-off entry is a remainder if it is what the struck-off entries leave.
        for row in remainders if sum(remainders.values()) != struck_off else ():
            found[row].add(column)
    return found


def written_values(line: Decoded) -> Values:
    """The decoded values, except where the ink plainly shows another number, however unlikely a slip that is."""
    return tuple(
        best_value(cell) if cell.text and cell.likelihood(best_value(cell)) - cell.likelihood(value) > PLAIN else value
        for cell, value in zip(line.ink.cells, line.ink.shown(line.written.tolist()), strict=True)
    )


def is_clear_overwriting(cell: Cell, value: Value, role: Role) -> bool:
    """The rules must not choose between the old and the new number: the old one may be the one that fits."""
    return cell.likelihood(value) > READ_ALONE


def own_and_others(cell: Cell, value: Value) -> tuple[Cell, list[Cell]]:
    """The part of a cell that holds its value, and whatever else is written in it."""
    if not cell.parts:
        return cell, []
    own = max(cell.parts, key=lambda part: part.likelihood(value) - part.struck)
    if own.likelihood(value) > PLAUSIBLE:
        return own, [part for part in cell.parts if part is not own]
    if len("".join(part.text for part in cell.parts).lstrip("+-")) <= len(f"{abs(value or 0):g}"):
        return cell, []  # one number, with wide gaps between its digits
    return cell, list(cell.parts)
