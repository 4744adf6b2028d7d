"""What people type into cells and boxes, as values."""

from pipeline.intake.typed.cells import read_value
from pipeline.refusal import Refusal
from pipeline.sheet import Value


def value_of(text: str) -> Value:
    try:
        return read_value(text)
    except ValueError as error:
        raise Refusal("screen.not-a-number", text=text) from error


def whole(text: str) -> int | None:
    """A round, a table, a column or a start number; None where the box is empty."""
    value = value_of(text)
    if value is not None and (value < 0 or value != int(value)):
        raise Refusal("screen.not-a-number", text=text)
    return None if value is None else int(value)
