"""Accounts for the strokes within a sheet's cells: strike-outs, second numbers, overwriting and words.

The decoder asks only which values are likeliest. A value that fits the rules may yet have been taken back on the paper,
and only a person can say what was meant.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from math import exp, log

from pipeline.game.roles import HANDS, SCORING
from pipeline.readings import LIKELY, Cell
from pipeline.reconcile.ink import Ink, best_value
from pipeline.reconcile.lattice import Decoded
from pipeline.reconcile.spare_ink import UsualInk
from pipeline.sheet import Role, Value, Values

# Probabilities from which a mark is asked about; chosen with `benchmarks.changed` and `benchmarks.any_paper`.
MAYBE_STRUCK, STRUCK = 0.4, 0.85
OVERWRITTEN_SUM, OVERWRITTEN_HAND, OVERWRITTEN_STRUCK_OFF = 0.9, 0.5, 0.8
CERTAIN = 0.995  # from which it needs no spare ink to bear it out
CHANGED_SUM, CHANGED_HAND = 0.1, 0.02  # of being overwritten, and also saying something else
SPARE_INK, STRIKE_INK, STRIKE_INK_IN_SUM = 0.22, 0.18, -0.1  # natural logs: the least that each leaves in a cell
DOUBTFUL_STRIKE_INK = 0.3  # the same in a hand, where the model is unsure of the strike
STRUCK_OFF_INK = 0.5  # the most that a strike adds to that
DIGIT_INK, SEEN = 0.4, 2.5  # one more digit is there if it has that much ink, or leads by this log-likelihood ratio
PLAIN = 10.0  # log-likelihood ratio: the reader next to never errs by so much
EMPTY = log(0.1)  # a cell that is less likely than this to be empty is not taken so unasked,
ZERO = -5.0  # unless it may be a written 0, which the rules settle as far as they do any digit of a hand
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
        standing = [part for part in cell.parts if part.struck < STRUCK]  # one that stands on a rule looks half struck
        if len(standing) != 1 or not standing[0].text:
            return cell
        return replace(standing[0], box=cell.box, glare=cell.glare, corrected=1.0)

    cancelling, found = cancelling_columns(inks, roles), []
    for ink, role in zip(inks, roles, strict=True):
        if any(cell.parts for cell in ink.cells):
            ink = Ink([c if may_cancel(role) and cancelling[k] else corrected(c) for k, c in enumerate(ink.cells)])
        found.append(ink)
    return found


def unexplained_cells(lines: Sequence[Decoded], roles: Sequence[Role]) -> list[set[int]]:
    """For each line, the columns that hold more than their value explains."""
    found: list[set[int]] = [set() for _ in lines]
    values = [line.ink.shown(line.written.tolist()) for line in lines]
    cancels = cancelling_columns([line.ink for line in lines], roles)
    cells = (
        one for line, row in zip(lines, values, strict=True) for one in zip(line.ink.cells, row, cancels, strict=True)
    )
    usual = cache(lambda: UsualInk([(cell, value) for cell, value, off in cells if not (off and cell.struck > LIKELY)]))
    for column, cancelling in enumerate(cancels):
        remainders: dict[int, float] = {}
        struck_off: float = 0
        for row, (line, role) in enumerate(zip(lines, roles, strict=True)):
            value = values[row][column]
            own, others = own_and_others(line.ink.cells[column], value)
            # In the first line, the loop of a name's g or j reads as 0.
            standing = [other for other in others if other.struck < STRUCK and (row or other.text != "0")]
            may_be_struck_off = cancelling and may_cancel(role)
            is_struck_off = may_be_struck_off and own.struck > LIKELY
            struck_off += is_struck_off * (value or 0)
            if is_struck_off and standing and all(other.text for other in standing):
                remainders[row] = sum(best_value(other) or 0 for other in standing)
            elif (
                standing
                or is_altered(own, value, line, role, usual, is_struck_off)
                or (not may_be_struck_off and is_struck(own, value, role, usual))
                or has_spare_digit(own, value, usual, is_struck_off)
            ):
                found[row].add(column)
        # A number beside a struck-off entry is a remainder only if it is what the struck-off entries leave.
        for row in remainders if sum(remainders.values()) != struck_off else ():
            found[row].add(column)
    return found


def digit_count(value: Value) -> int:
    return len(f"{abs(value or 0):g}")


def is_struck(cell: Cell, value: Value, role: Role, usual: Callable[[], UsualInk]) -> bool:
    """The bar of a scorer's 5 or 7 can look like a strike, but then it is part of the ink that he always needs."""
    if value is None or cell.struck <= MAYBE_STRUCK:
        return False
    in_hand = STRIKE_INK if cell.struck > STRUCK else DOUBTFUL_STRIKE_INK
    return cell.struck > CERTAIN or usual().spare(cell, value) > (in_hand if role in SCORING else STRIKE_INK_IN_SUM)


def has_spare_digit(cell: Cell, value: Value, usual: Callable[[], UsualInk], is_struck_off: bool) -> bool:
    """The rules may settle what a digit is, but not that it is not there: it may be a second number."""
    if value is None or len(cell.text.lstrip("+-")) <= digit_count(value):
        return False
    is_seen = cell.likelihood(best_value(cell)) - cell.likelihood(value) > SEEN
    has_other_ink = is_struck_off or cell.corrected > LIKELY
    return is_seen or (not has_other_ink and usual().spare(cell, value) > DIGIT_INK)


def is_altered(
    cell: Cell, value: Value, line: Decoded, role: Role, usual: Callable[[], UsualInk], is_struck_off: bool
) -> bool:
    """Whether the cell may have come to say something else than that value."""
    # The rules must not choose between an old and a new number: the old one may be the one that fits.
    changed = cell.overwritten * (1 - exp(cell.likelihood(value)))
    if role in SCORING:
        least = OVERWRITTEN_STRUCK_OFF if is_struck_off else OVERWRITTEN_HAND
        overwritten = cell.overwritten > least and changed > CHANGED_HAND
        overwritten &= cell.corrected < LIKELY or not cell.text  # the ink is that of the scribble beside it
    else:
        overwritten = cell.overwritten > OVERWRITTEN_SUM or changed > CHANGED_SUM
    blotted = cell.corrected > LIKELY and role not in SCORING
    return (
        (
            overwritten and usual().spare(cell, value) > SPARE_INK + STRUCK_OFF_INK * is_struck_off
        )  # or its digits only run together
        or (cell.overwritten > CERTAIN and (role not in SCORING or (changed > LIKELY and not is_struck_off)))
        or (blotted and (line.slipped or not cell.text))  # a wrong correction may be the judge's
        or (role not in HANDS and bool(value) and best_value(cell) is None and cell.ink > SPARE_INK)  # scribbled out
        or (not value and (cell.word > LIKELY or (cell.likelihood(None) < EMPTY and cell.likelihood(0) < ZERO)))
    )


def written_values(line: Decoded) -> Values:
    """The decoded values, except where the ink plainly shows another number, however unlikely a slip that is."""
    return tuple(
        best_value(cell) if cell.text and cell.likelihood(best_value(cell)) - cell.likelihood(value) > PLAIN else value
        for cell, value in zip(line.ink.cells, line.ink.shown(line.written.tolist()), strict=True)
    )


def own_and_others(cell: Cell, value: Value) -> tuple[Cell, list[Cell]]:
    """The part of a cell that holds its value, and whatever else is written in it."""
    if not cell.parts:
        return cell, []
    own = max(cell.parts, key=lambda part: part.likelihood(value) - part.struck)
    if own.likelihood(value) > PLAUSIBLE:
        return own, [part for part in cell.parts if part is not own]
    if len("".join(part.text for part in cell.parts).lstrip("+-")) <= digit_count(value):
        return cell, []  # one number, with wide gaps between its digits
    return cell, list(cell.parts)
