"""The product's own score sheet: where everything stands on it and what its QR code says.

Printing and reading both take it from here. Lengths are millimetres from the top left corner of an A4 page.
Sheets are printed long before they are read, so a change of any place needs a new `VERSION`.
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

VERSION = "S1"
WIDTH, HEIGHT = 210, 297
LEFT, RIGHT = 9, 201


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Area":
        return Area(self.left - by, self.top - by, self.right + by, self.bottom + by)


def around(x: float, y: float, width: float, height: float) -> Area:
    return Area(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


MARKERS = {  # four of ArUco's 4x4 markers, less their black border; # is black
    Area(9, 8, 21, 20): (".#..", "#.#.", "##..", "##.#"),
    Area(189, 8, 201, 20): ("..##", "....", "#.#.", "#..#"),
    Area(189, 277, 201, 289): ("##.#", "#.##", ".#..", "###."),
    Area(9, 277, 21, 289): (".#..", "####", "##.#", ".#.."),
}
QR = Area(176, 24, 201, 49)
ROUND = Area(27, 23, 45, 34)
TABLE = Area(65, 23, 83, 34)
HEAD = Area(5, 5, 205, 72)
BODY = Area(LEFT, 74, RIGHT, 273)

SCORER_LEVEL, LOWEST_LEVEL, NUMBER_LEVEL = 39.5, 46.5, 57
TICK = 5
LABEL_WIDTH, BLOCK_GAP = 18, 5
ONE_BLOCK = 28  # lines, which leaves each 7 mm
MOST_LINES = 72
MOST_COLUMNS = 4
PANEL_LEFT = 140  # a sheet for a whole evening lists the pairs of each set from here on


@dataclass(frozen=True)
class Form:
    columns: int
    lines: int  # hands, sums and penalties
    panel: bool = False

    @property
    def blocks(self) -> int:
        return 1 if self.lines <= ONE_BLOCK else 2

    @property
    def rows(self) -> int:
        return math.ceil(self.lines / self.blocks)

    @property
    def cell_size(self) -> tuple[float, float]:
        block = min((self.body.width + BLOCK_GAP) / self.blocks - BLOCK_GAP, (BODY.width - BLOCK_GAP) / 2)
        return (block - LABEL_WIDTH) / self.columns, min(BODY.height / self.rows, 13)

    @property
    def body(self) -> Area:
        """Where the scorer may write: the table, and the blank paper beside and under it."""
        return BODY._replace(right=PANEL_LEFT - 8) if self.panel else BODY

    def label(self, line: int, block: int | None = None) -> Area:
        width, height = self.cell_size
        block = line // self.rows if block is None else block
        left, top = (
            LEFT + block * (LABEL_WIDTH + self.columns * width + BLOCK_GAP),
            BODY.top + line % self.rows * height,
        )
        return Area(left, top, left + LABEL_WIDTH, top + height)

    def cell(self, line: int, column: int, block: int | None = None) -> Area:
        label, width = self.label(line, block), self.cell_size[0]
        return Area(label.right + column * width, label.top, label.right + (column + 1) * width, label.bottom)

    def number_box(self, column: int) -> Area:
        cell = self.cell(0, column)
        return around(cell.centre[0], NUMBER_LEVEL, min(cell.width - 2, 22), 11)

    def tick_boxes(self, level: float) -> list[Area]:
        return [around(self.cell(0, column).centre[0], level, TICK, TICK) for column in range(self.columns)]


@dataclass(frozen=True)
class Code:
    """The QR code. A round or table of 0 is left for the players to write."""

    event: str
    round: int
    table: int
    form: Form
    players: tuple[int, ...] = ()  # the start numbers printed on the sheet, in no order of columns

    def __str__(self) -> str:
        numbers = (self.round, self.table, self.form.columns, self.form.lines, int(self.form.panel), *self.players)
        return f"{VERSION} {self.event} {'.'.join(map(str, numbers))}"


def read_code(text: str) -> Code | None:
    if not (match := re.fullmatch(rf"{VERSION} (.*) ((?:[0-9]{{1,6}}\.){{4,}}[0-9]{{1,6}})", text)):
        return None
    round_, table, columns, lines, panel, *players = map(int, match[2].split("."))
    if not (2 <= columns <= MOST_COLUMNS and 1 <= lines <= MOST_LINES and len(players) in (0, columns)):
        return None
    return Code(match[1], round_, table, Form(columns, lines, bool(panel)), tuple(players))
