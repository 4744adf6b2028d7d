"""The product's own score sheet: where everything stands on it and what its QR code says.

Printing and reading both take it from here. Lengths are millimetres from the sheet's top left corner.
Sheets are printed long before they are read, so a change of any place needs a new `VERSION`, and the old ones stay.
"""

import math
import re
from dataclasses import astuple, dataclass
from typing import NamedTuple

VERSION = 2
WIDTH, HEIGHT = 210, 297
HALF_HEIGHT = HEIGHT / 2  # a short sheet is half a page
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


class Marker(NamedTuple):
    area: Area
    squares: tuple[str, ...]  # a 4x4 ArUco marker, less its black border; # is black


TOP_MARKERS = (
    Marker(Area(9, 8, 21, 20), (".#..", "#.#.", "##..", "##.#")),
    Marker(Area(189, 8, 201, 20), ("..##", "....", "#.#.", "#..#")),
)
MARKERS = {  # by the sheet's height, clockwise from the top left
    HEIGHT: (
        *TOP_MARKERS,
        Marker(Area(189, 277, 201, 289), ("##.#", "#.##", ".#..", "###.")),
        Marker(Area(9, 277, 21, 289), (".#..", "####", "##.#", ".#..")),
    ),
    HALF_HEIGHT: (
        *TOP_MARKERS,
        Marker(Area(189, 128.5, 201, 140.5), (".#.#", "..##", "..##", "#...")),
        Marker(Area(9, 128.5, 21, 140.5), ("#.##", ".##.", "#.#.", "###.")),
    ),
}
QR = Area(176, 24, 201, 49)
ROUND = Area(27, 23, 45, 34)
TABLE = Area(65, 23, 83, 34)
HEAD = Area(5, 5, 205, 72)
BODY_TOP, FOOT = 74, 24  # the foot holds the signatures and the lower markers

SCORER_LEVEL, LOWEST_LEVEL, NUMBER_LEVEL = 39.5, 46.5, 57
NUMBER_SIZE = 22, 11  # of a start number's box, at most
NAMES_TOP, NAMES_LINE = 63, 70.5
TICK = 5
LABEL_WIDTH, NARROW_LABEL_WIDTH, BLOCK_GAP = 18, 13, 5
BLOCK_WIDTH = (RIGHT - LEFT - BLOCK_GAP) / 2
HAND_BOX_WIDTH = 9
TALLEST_LINE = 13
MOST_ENTRANTS = 5
# Numbers of lines.
HALF_PAGE = 6
ONE_BLOCK = 28  # which leaves each 7 mm
LONGEST_EVENING = 31  # in one block, beside the panel
MOST_LINES = 72
PANEL_LEFT = {1: 140, 2: 128}  # by version: a sheet of several results lists the entrants of each from here on


@dataclass(frozen=True)
class Form:
    """Lines count from 0."""

    entrants: int
    lines: int
    results: int = 1
    columns_each: int = 1
    second_line: int = 0  # the spare line for a hand that takes two, if any; it has a box for that hand's number
    first_penalty: int = 0  # the first of the penalty lines that have such a box
    penalties: int = 0
    prize_hands: int = 0  # the hands of each result, where each has a box to tick for the prize
    caption_line: int = 0  # a line with printed words in place of cells, if any
    version: int = VERSION

    @property
    def columns(self) -> int:
        return self.entrants * self.columns_each

    @property
    def height(self) -> float:
        return HALF_HEIGHT if self.version > 1 and self.lines <= HALF_PAGE else HEIGHT

    @property
    def blocks(self) -> int:
        return 1 if self.lines <= ONE_BLOCK or (self.version > 1 and self.results > 1) else 2

    @property
    def rows(self) -> int:
        return math.ceil(self.lines / self.blocks)

    @property
    def body(self) -> Area:
        """Where the scorer may write: the table, and the blank paper beside and under it."""
        return body_of(self.height)._replace(right=PANEL_LEFT[self.version] - 8 if self.results > 1 else RIGHT)

    @property
    def label_width(self) -> float:
        return LABEL_WIDTH if self.columns < MOST_ENTRANTS else NARROW_LABEL_WIDTH

    @property
    def cell_size(self) -> tuple[float, float]:
        block = min((self.body.width + BLOCK_GAP) / self.blocks - BLOCK_GAP, BLOCK_WIDTH)
        return (block - self.label_width) / self.columns, min(self.body.height / self.rows, TALLEST_LINE)

    def label(self, line: int) -> Area:
        width, height = self.cell_size
        left = LEFT + line // self.rows * (self.label_width + self.columns * width + BLOCK_GAP)
        top = BODY_TOP + line % self.rows * height
        return Area(left, top, left + self.label_width, top + height)

    def cell(self, line: int, column: int) -> Area:
        label, width = self.label(line), self.cell_size[0]
        return Area(label.right + column * width, label.top, label.right + (column + 1) * width, label.bottom)

    def across(self, line: int) -> Area:
        """The whole line, with its label."""
        return self.label(line)._replace(right=self.cell(line, self.columns - 1).right)

    def name_area(self, entrant: int, block: int = 0) -> Area:
        """Over all of an entrant's columns."""
        first = self.cell(block * self.rows, entrant * self.columns_each)
        return Area(first.left, NAMES_TOP, first.left + first.width * self.columns_each, NAMES_LINE + 1)

    def number_box(self, entrant: int) -> Area:
        name, (width, height) = self.name_area(entrant), NUMBER_SIZE
        return around(name.centre[0], NUMBER_LEVEL, min(name.width - 2, width), height)

    def tick_boxes(self, level: float) -> list[Area]:
        return [around(self.name_area(entrant).centre[0], level, TICK, TICK) for entrant in range(self.entrants)]

    def hand_box(self, line: int) -> Area:
        """In the line's label, for the number of the hand that the line belongs to."""
        label = self.label(line).grown(-0.8)
        return label._replace(left=label.right - HAND_BOX_WIDTH)

    @property
    def penalty_lines(self) -> range:
        return range(self.first_penalty, self.first_penalty + self.penalties)

    def prize_lines(self, result: int) -> range:
        first = result * (self.prize_hands + 1)
        return range(first, first + self.prize_hands)

    def prize_box(self, line: int) -> Area:
        across = self.across(line)
        return around(across.right + 1.4 * TICK, across.centre[1], *[min(TICK, across.height - 2)] * 2)


def body_of(height: float) -> Area:
    return Area(LEFT, BODY_TOP, RIGHT, height - FOOT)


@dataclass(frozen=True)
class Code:
    """The QR code. A round or table of 0 is left for the players to write."""

    event: str
    round: int
    table: int
    form: Form
    players: tuple[int, ...] = ()  # the start numbers printed on the sheet, in no order of columns

    def __str__(self) -> str:
        *layout, version = astuple(self.form)
        return f"S{version} {self.event} {'.'.join(map(str, (self.round, self.table, *layout, *self.players)))}"


LAYOUT_NUMBERS = {1: 3, 2: 9}  # by version


def read_code(text: str) -> Code | None:
    if not (match := re.fullmatch(r"S([12]) (.*) ((?:[0-9]{1,6}\.){4,}[0-9]{1,6})", text)):
        return None
    version, (round_, table, *numbers) = int(match[1]), map(int, match[3].split("."))
    layout, players = numbers[: LAYOUT_NUMBERS[version]], numbers[LAYOUT_NUMBERS[version] :]
    if len(layout) < LAYOUT_NUMBERS[version]:
        return None
    form = Form(layout[0], layout[1], layout[2] + 1, version=1) if version == 1 else Form(*layout)
    lines_named = (
        form.second_line,
        form.caption_line,
        form.first_penalty + form.penalties,
        form.results * form.prize_hands,
    )
    fits = (
        2 <= form.entrants <= MOST_ENTRANTS and form.columns_each and max(1, *lines_named) <= form.lines <= MOST_LINES
    )
    return Code(match[2], round_, table, form, tuple(players)) if fits and len(players) in (0, form.entrants) else None
