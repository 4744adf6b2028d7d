"""What the paper says, and what the audit finds in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

Value = int | float | None
"""An int, a float for half a big point, or None for an empty cell or a lone dash."""

Values = tuple[Value, ...]


class Kind(StrEnum):
    HAND = "hand"
    SUBTOTAL = "subtotal"
    PENALTY = "penalty"
    TOTAL = "total"
    BIG_POINTS = "big-points"


class Role(StrEnum):
    """What a line is for in the arithmetic. Its kind is what the user sees of that."""

    OWN = "own"  # a hand's own values
    RUNNING = "running"  # a hand as running totals
    SECOND = "second"  # the second line of a hand
    PENALTY = "penalty"
    SUM = "sum"  # of all so far
    PART = "part"  # the sum since the last subtotal
    PLUSES = "pluses"
    MINUSES = "minuses"
    TOTAL = "total"
    TIE = "tie"  # the tie point
    BIG = "big"  # the big points


class Status(StrEnum):
    VERIFIED = "verified"
    DISCREPANCY = "discrepancy"
    REVIEW = "review"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Box:
    """A place on a straightened page, in pixels. `page` counts the photos of one sheet from 0."""

    left: int
    top: int
    right: int
    bottom: int
    page: int = 0

    def holds(self, other: "Box") -> bool:
        """Whether the other's middle lies in this one."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left < x < self.right and self.top < y < self.bottom

    def contains(self, other: "Box") -> bool:
        return (
            self.left < other.left and other.right < self.right and self.top < other.top and other.bottom < self.bottom
        )

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin, self.page)


def hull(boxes: Sequence[Box]) -> Box:
    """The smallest box that holds them all, on the first one's page."""
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    return Box(left, top, max(box.right for box in boxes), max(box.bottom for box in boxes), boxes[0].page)


@dataclass(frozen=True)
class Row:
    kind: Kind
    written: Values
    hand: int | None = None  # a hand's number, or the hand that a penalty names as its own
    doubtful: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()
    boxes: tuple[Box, ...] = ()  # one a column; none on a typed row
    role: Role | None = field(default=None, compare=False)  # as the reconciler took it; the audit tries that first


@dataclass(frozen=True)
class Remark:
    """Something in or around the table that the rows do not explain. A person has to look at it."""

    text: str = ""  # as typed, or as far as it could be read
    box: Box | None = None  # where it stands on a photo
    row: int | None = None  # the row that it stands beside


@dataclass(frozen=True)
class Sheet:
    rows: tuple[Row, ...]
    names: tuple[str, ...] = ()  # the column heads of a typed sheet
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class Finding:
    """One slip. Its wording is the message `findings.<code>`, filled from `context`."""

    code: str
    row: int | None = None
    columns: tuple[int, ...] = ()
    suggestion: Values | None = None
    context: Mapping[str, Any] = field(default_factory=dict)
