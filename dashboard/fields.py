"""What people type into cells and boxes, as values."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pipeline.intake.typed.cells import read_cell
from pipeline.refusal import Refusal
from pipeline.sheet import Value, Values

if TYPE_CHECKING:
    from pipeline.game import Rules


def value_of(text: str, rules: "Rules | None" = None) -> Value:
    try:
        return read_cell(text, rules)
    except ValueError as error:
        raise Refusal("screen.not-a-number", text=text) from error


def line_of(cells: Sequence[str], rules: "Rules | None") -> Values:
    """A line of a sheet, in which the game's words for 0 and for sitting out may stand."""
    return tuple(value_of(cell, rules) for cell in cells)


def whole(text: str) -> int | None:
    """A round, a table, a column or a start number; None where the box is empty."""
    value = value_of(text)
    if value is not None and (value < 0 or value != int(value)):
        raise Refusal("screen.not-a-number", text=text)
    return None if value is None else int(value)
