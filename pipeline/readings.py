"""What the reader saw: plain data, with no pixels and no game."""

from dataclasses import dataclass

from pipeline.lettering import NOTHING_WRITTEN, WrittenHead
from pipeline.sheet import Box, Value

UNSEEN = -20.0
"""The log-likelihood of a value that the ink gives no ground for."""

LIKELY = 0.5
"""The probability from which a mark counts as seen."""

SHAPE_LENGTH, SHAPE_SCALE = 32, 127
"""A digit's shape is a unit vector of this length, kept in signed bytes at this scale."""


@dataclass(frozen=True)
class Cell:
    box: Box
    text: str  # the likeliest number as written ("+4", "2,5"), or "" where that is no number
    likelihoods: dict[Value, float]  # natural logs, best first; None is an empty cell, a lone dash or a lone scribble
    word: float = 0.0  # the probability of letters; what is left of 1 is shared by `likelihoods`
    struck: float = 0.0  # the probability that the number has a stroke through it
    circled: float = 0.0
    printed: float = 0.0
    corrected: float = 0.0  # the probability of a scribbled-out number beside the one that was read
    label: str = ""  # printed words, where Tesseract read them
    swayed: bool = False  # the likelihoods hold only if one person wrote this and the rest of the page
    overwritten: float = 0.0  # the probability that one number is written over another
    parts: tuple["Cell", ...] = ()  # each number or word by itself, from the left, where the cell holds several
    glare: bool = False  # a reflection may hide some of it
    ink: float = 0.0  # the natural log of how much ink it holds, against the page's usual entry
    faint: bool = False  # the entry model is not sure that anything is written here
    shapes: bytes = b""  # of its digits, to compare them with the writer's others: see reading/likeness.py

    @property
    def is_written(self) -> bool:
        """Whether it holds a number or a word."""
        return bool(self.text) or self.word > LIKELY

    def likelihood(self, value: Value) -> float:
        return self.likelihoods.get(value, UNSEEN)


Table = list[list[Cell]]
"""Rows top to bottom, each with a cell for every column, left to right.

Blocks that stand side by side may be one table or several. Rows and columns with no writing are left out.
"""


@dataclass(frozen=True)
class Head:
    """What a sheet says of itself. Each field but `written` is empty unless it was read with certainty."""

    title: str = ""
    written: WrittenHead = NOTHING_WRITTEN  # the names, the round and the table, however uncertain
    event: str = ""  # the tournament's key, from the QR code of one of our own sheets
    round: int | None = None
    table: int | None = None
    start_numbers: tuple[int | None, ...] = ()  # one a column
    scorer: int | None = None  # the ticked column
    lowest: int | None = None
    box: Box | None = None  # the part of the page to show when asking whose sheet it is
    name_boxes: tuple[Box, ...] = ()  # on an own sheet, where each entrant's name may be written
    altered: bool = False  # something in the head is struck out, changed, doubled or swapped by an arrow


@dataclass(frozen=True)
class LineMark:
    """What the small box on a line of an own sheet holds."""

    line: Box
    hand: int | None = None
    ticked: bool = False


@dataclass(frozen=True)
class Reading:
    """One photo, or one page of a scan."""

    tables: list[Table]
    head: Head = Head()
    notes: tuple[Cell, ...] = ()  # numbers and words that stand in no table, such as a penalty in the margin
    trouble: str = ""  # the key of a message, where printed words could not be read
    cut_off: bool = False  # the photo ends so close under the last row that the table may go on
    marks: tuple[LineMark, ...] = ()
    loose_ink: tuple[Box, ...] = ()  # ink in no cell of its own, such as an arrow or a number squeezed in
