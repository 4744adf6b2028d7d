"""Reads what stands over each entrant's column, and the round and the table above that. It knows no roster."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from math import log
from statistics import median

import numpy as np

from pipeline.lettering import ALPHABET, BLANK, COSTS_PER_NAT, SPACE, STRUCK, NumberChances, Writing, WrittenHead, plain
from pipeline.reading import captions
from pipeline.reading.head_marks import has_marks, joins_columns
from pipeline.reading.lines_above import FEWEST_LETTERS, Place, Sightings, read_line, search, sightings
from pipeline.reading.model import chance
from pipeline.reading.pixels import Array, Picture, in_grey
from pipeline.reading.word_model import FIRST_LETTER, HEIGHT, STEP, Strip, StripReading, darkness, read_strip
from pipeline.readings import LIKELY, Cell, Head, Reading
from pipeline.sheet import Box, Row

# What forms and scorers write over a column beside the name, in any game. A game's rules name its own columns.
LABELS = (
    *("gracz", "zawodnik", "imie", "nazwisko", "para", "pkt", "punkty", "my", "wy", "oni", "nr"),
    *("speler", "naam", "namen", "paar", "koppel", "punten", "pnt", "wij", "zij", "tegenstanders"),
    *("player", "name", "pair", "team", "points", "opponents"),
)

# All chosen, by the look of real score sheets.
SEARCH_HEIGHT = 1.35  # of the search's strips, in rows
SMALL_PRINT = 0.6  # of that, for a second search: a form with tall rows has small captions
HIGHEST_ARROW, HIGHEST_NAME, HIGHEST_CAPTION = 3, 4.5, 8  # rows above the first hand
NEXT_LINE = 1.25  # strip heights, within which a line above a name still belongs to it
OVERHANG = 0.25  # of a column's width, by which a name may reach into the next
EDGE = 0.03  # of a column's width, over which letters fade out beyond the name's end
CAPTIONS_LINE = 0.42  # strip heights from a caption's middle, within which writing belongs to it
SAME_LINE = 0.25  # strip heights, within which a line is the one below it, seen again
SAME_LETTER, LEVEL_WITH = 0.2, 0.45  # strip heights across and down, between two names' readings of one letter
TAKEN = 0.1  # the share of such a letter that the name of the other column keeps
INSET = 0.1  # of a column's width
SEARCH_STEPS = 26  # across a column, at least
FIRST_ROWS = 5  # that show where the columns are
CERTAIN = log(0.995)  # of a round or a table
LOWEST_STRIP = 0.4  # rows above the first hand, to the middle of the search's first strip
SEEN_BELOW = 2  # rows under the top of the first hand, as far as which the page is looked at
READ_BEYOND = 1.3  # overhangs, to which a line is read on either side of its column
FADING_ROOM = 4  # times EDGE, from a name's last letter to where it has faded by half
MOST_LOG_ODDS = 30  # either way, so that the fading does not overflow
LONGEST_EXACT_LABEL, LIKE_A_LABEL = 5, 0.85  # letters; a longer word need only come this close, by difflib's ratio
LONGEST_START_NUMBER = 3  # digits
FAINTEST_LETTER = 0.2  # of the chance of a line's surest letter, to be within its box
BOX_LEFT, BOX_RIGHT = 0.6, 0.7  # strip heights from the middle of a name's first and last letter to its box
SURE_BLANK = 0.003  # the chance of a letter, below which a step is a sure blank
LEAST_CHANCE = 1e-12  # so that every sign has a cost


def read_names(
    page: Picture, reading: Reading, rows: Sequence[Row], columns_each: int, column_names: Sequence[str] = ()
) -> Head:
    """The reading's head with its handwriting. `rows` are the sheet's, with `columns_each` cells for each entrant.

    `column_names` are what the game calls those cells. Like `LABELS`, they are no part of a name.
    """
    labels = (*LABELS, *(word for name in column_names for word in plain(name).split() if word.isalpha()))
    if reading.head.name_boxes:
        return replace(reading.head, written=WrittenHead(read_name_lines(page, reading.head.name_boxes, labels)))
    lines = [row.boxes for row in rows[:FIRST_ROWS] if row.boxes]
    if not lines:
        return reading.head
    # A cell's box grows with writing that crosses its lines, so one row alone does not show a column's edges.
    first = lines[0]
    under = [boxes for boxes in lines if abs(boxes[0].left - first[0].left) < (first[0].right - first[0].left) / 2]
    columns = [
        Box(
            round(median(boxes[at].left for boxes in under)),
            first[at].top,
            round(median(boxes[at + columns_each - 1].right for boxes in under)),
            first[at].bottom,
        )
        for at in range(0, len(first), columns_each)
    ]
    return read_above(page, reading, columns, median(box.bottom - box.top for boxes in lines for box in boxes), labels)


def read_above(
    page: Picture, reading: Reading, columns: Sequence[Box], row_height: float, labels: Sequence[str] = LABELS
) -> Head:
    """For a club's own paper. `columns` are each entrant's cells on the first line of numbers."""
    top = min(column.top for column in columns)
    dark = darkness(in_grey(page[: round(top + SEEN_BELOW * row_height)]), row_height)
    height = SEARCH_HEIGHT * row_height
    step = min(height / HEIGHT * STEP, median(column.right - column.left for column in columns) / SEARCH_STEPS)
    lowest = Strip(0, dark.shape[1], top - LOWEST_STRIP * row_height, height, step)
    ceiling = top - HIGHEST_CAPTION * row_height
    found = search(dark, lowest, ceiling)
    seen = sightings(found)
    cells = [*reading.notes, *(cell for table in reading.tables for row in table for cell in row)]
    sighted = [lines_over(seen, column, column.top - HIGHEST_NAME * row_height) for column in columns]
    names_line = median([lines[0][0] for lines in sighted if lines] or [top])
    numbers, caption_lines = captions.read_captions(dark, found, cells, names_line)
    if not caption_lines or len(numbers) == 1:
        finer = lowest._replace(middle=names_line - height / 2, height=SMALL_PRINT * height, step=SMALL_PRINT * step)
        more, more_lines = captions.read_captions(dark, search(dark, finer, ceiling), cells, names_line)
        numbers, caption_lines = more | numbers, caption_lines + more_lines
    names = [
        read_name(dark, column, lines, caption_lines, labels) for column, lines in zip(columns, sighted, strict=True)
    ]
    names = without_neighbours(names, columns)
    highest = min((middle - tall for middle, tall in caption_lines), default=top - HIGHEST_NAME * row_height)
    writings = tuple(as_writing(name, cells) for name in names)
    among_names = [piece for piece in reading.loose_ink if 0 < columns[0].top - piece.top < HIGHEST_ARROW * row_height]
    written = WrittenHead(writings, numbers.get("round", ()), numbers.get("table", ()))
    return replace(
        reading.head,
        written=written,
        altered=has_marks(dark, columns, [writing.box for writing in writings], row_height)
        or any(joins_columns(piece, columns) for piece in among_names),
        round=certain(written.round),
        table=certain(written.table),
        box=Box(0, max(round(highest), 0), page.shape[1], min(round(top + row_height), len(page))),
    )


def read_name_lines(page: Picture, boxes: Sequence[Box], labels: Sequence[str]) -> tuple[Writing, ...]:
    """For one of our own sheets, whose lines for the names are known."""
    height = boxes[0].bottom - boxes[0].top
    dark = darkness(in_grey(page[: boxes[0].bottom + height]), height)
    writings = []
    for box in boxes:
        strip = Strip(box.left, box.right, (box.top + box.bottom) / 2, height, height / HEIGHT * STEP)
        under = replace(box, top=box.bottom)
        lines = lines_over(sightings([read_strip(dark, strip)]), under, box.top)
        writings.append(as_writing(read_name(dark, under, lines, [], labels), []))
    return tuple(writings)


def inner_part(column: Box) -> tuple[float, float]:
    """Left and right, short of the rules and the neighbours' tails."""
    inset = INSET * (column.right - column.left)
    return column.left + inset, column.right - inset


def lines_over(seen: Sightings, column: Box, highest: float) -> list[Place]:
    """From the bottom up."""
    return sorted((line for line in seen.lines(*inner_part(column)) if highest < line[0] < column.top), reverse=True)


def read_name(
    dark: Array, column: Box, lines: list[Place], caption_lines: list[Place], labels: Sequence[str]
) -> list[StripReading]:
    """Of the lines over a column, those that make its name, from the top, each without the neighbours' letters."""
    kept: list[StripReading] = []
    below = np.inf
    spare = (INSET + READ_BEYOND * OVERHANG) * (column.right - column.left)
    for middle, height in lines:
        if any(abs(middle - caption) < CAPTIONS_LINE * tall for caption, tall in caption_lines):
            break
        if kept and place_of(kept[0])[0] - middle > NEXT_LINE * min(height, place_of(kept[0])[1]):
            break
        if below - middle < SAME_LINE * height:
            continue
        line = within(read_line(dark, *inner_part(column), middle, height, spare), column)
        if line.letters.sum() > FEWEST_LETTERS and place_of(line)[0] < min(column.top, below - SAME_LINE * height):
            below = place_of(line)[0]
            if (name := without_labels(line, labels)).letters.sum() > FEWEST_LETTERS:
                kept.insert(0, name)
    return kept


def within(line: StripReading, column: Box) -> StripReading:
    """A name ends at the gap that is nearest to the column's edge, or else about at that edge."""
    width = column.right - column.left
    room = FADING_ROOM * EDGE * width
    starts, stops = [-np.inf, *(word.right for word in line.words)], [*(word.left for word in line.words), np.inf]
    gaps = [(start, stop) for start, stop in zip(starts, stops, strict=True) if line.words]

    def end_near(edge: float) -> float:
        ends = [min(max(edge, a + room), b - room) if b - a > 2 * room else (a + b) / 2 for a, b in gaps]
        nearest = min(ends, key=lambda end: abs(end - edge), default=edge)
        return nearest if abs(nearest - edge) < OVERHANG * width else edge

    inside = np.minimum(line.x - end_near(column.left), end_near(column.right) - line.x)
    return line.faded(chance(np.clip(inside / (EDGE * width), -MOST_LOG_ODDS, MOST_LOG_ODDS)))


def without_neighbours(names: list[list[StripReading]], columns: Sequence[Box]) -> list[list[StripReading]]:
    """Where two names touch, both may be read with the same letter. It belongs to the one in whose column it stands."""

    def trimmed(line: StripReading, own: Box) -> StripReading:
        middle, height = place_of(line)
        share = np.ones(len(line.x))
        for lines, column in zip(names, columns, strict=True):
            for other in lines if column is not own else ():
                letters = other.x[other.letters > LIKELY]
                if len(letters) and abs(place_of(other)[0] - middle) < LEVEL_WITH * height:
                    is_read_there = np.abs(line.x[:, None] - letters).min(1) < SAME_LETTER * height
                    share[is_read_there & (line.x > column.left) & (line.x < column.right)] = TAKEN
        return line.faded(share)

    return [[trimmed(line, own) for line in lines] for lines, own in zip(names, columns, strict=True)]


def place_of(line: StripReading) -> Place:
    middle, height = (float(np.average(values, weights=line.letters)) for values in (line.middle, line.height))
    return middle, height


def is_label(word: str, labels: Sequence[str]) -> bool:
    may_be_misread = len(word) > LONGEST_EXACT_LABEL
    return word in labels or (may_be_misread and bool(get_close_matches(word, labels, 1, LIKE_A_LABEL)))


def without_labels(line: StripReading, labels: Sequence[str]) -> StripReading:
    """The number of "Gracz 1" goes with it: it is the column's, not a start number."""
    share, numbered = np.ones(len(line.x)), False
    for word in line.words:
        if is_label(word.text, labels) or (numbered and word.text in "12345"):
            share[max(word.steps.start - 1, 0) : word.steps.stop + 1] = 0
        numbered = word.text in ("gracz", "speler", "player")
    return line.faded(share)


def as_writing(lines: list[StripReading], cells: Sequence[Cell]) -> Writing:
    if not lines:
        return Writing()
    words = [word for line in lines for word in line.words]
    chances = np.vstack([line.chances for line in lines])
    struck = bool(chances[:, ALPHABET.index(STRUCK)].max() > LIKELY)
    numbers: NumberChances = ()
    box = box_around(lines)
    if len(lines) == 1 and sum(len(word.text) for word in words) <= LONGEST_START_NUMBER:
        middle, height = place_of(lines[0])
        cell = captions.number_between(cells, box.left - height / 2, box.right + height / 2, middle, height)
        numbers = captions.chances_of(cell)
        struck |= cell is not None and max(cell.struck, cell.corrected, cell.overwritten) > LIKELY
    return Writing(packed(chances), numbers, struck, box)


def box_around(lines: list[StripReading]) -> Box:
    (top, first_height), (bottom, last_height) = place_of(lines[0]), place_of(lines[-1])
    inked = np.hstack([line.x[line.letters >= FAINTEST_LETTER * line.letters.max()] for line in lines])
    left, right = inked.min() - BOX_LEFT * last_height, inked.max() + BOX_RIGHT * last_height
    return Box(*(max(round(edge), 0) for edge in (left, top - first_height / 2, right, bottom + last_height / 2)))


def packed(chances: Array) -> bytes:
    """Gaps count as blanks, since nobody spaces a name reliably, and a run of sure blanks is kept as one step."""
    chances = chances.copy()
    chances[:, ALPHABET.index(BLANK)] += chances[:, ALPHABET.index(SPACE)]
    chances[:, ALPHABET.index(SPACE)] = 0
    idle = chances[:, FIRST_LETTER:].sum(1) < SURE_BLANK
    costs = -COSTS_PER_NAT * np.log(chances[~(idle & np.r_[True, idle[:-1]])] + LEAST_CHANCE)
    return bytes(np.clip(np.rint(costs), 0, 255).astype(np.uint8).tobytes())


def certain(chances: NumberChances) -> int | None:
    return chances[0][0] if chances and chances[0][1] > CERTAIN else None
