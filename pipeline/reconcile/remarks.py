"""Accounts for the handwriting around a sheet's rows. What is no usual part of a score sheet becomes a remark."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median

from pipeline.readings import LIKELY, Cell, Reading, Table
from pipeline.reconcile.blocks import Block, BlockLine
from pipeline.reconcile.ink import best_value, is_a_minus, number_chance
from pipeline.reconcile.leftovers import POINTS_COLUMN
from pipeline.sheet import Box, Kind, Remark, Row, hull

# All of these are chosen. Lengths are in the heights of the sheet's rows.
WRITTEN = 0.8  # the probability from which a number or a word is taken to be there
PRINTED_WORD = 0.9  # the same for a word to be the form's own: neat handwriting can look half printed
FORM_COLUMN = 0.4  # a column filled in on this share of the lines belongs to the form, as the hands' numbers do
FEWEST_IN_COLUMN = 4
CLOSE_BY = 1.5  # further from the rows, what is faint is the grain of the table top
WORD_GAP = 2.5  # between the words of one remark
FIELD_GAP = 3.0  # between a printed caption and the signature that it asks for
SIGNATURE_WORDS = 2
INK_AROUND = 0.7  # how far from a row loose ink still belongs to it
DESCENDERS = 0.35  # how far the names' tails reach into the first row
SAME_INK = 0.6  # how far it may reach out of a cell that is asked about, and still show in that question
SQUEEZED = 0.8  # between the middles of two numbers that are not on lines of their own
MOST_REMARKS = 3  # on a page; any more are shown as one


def find_remarks(
    readings: Sequence[Reading], blocks: Sequence[Block], lines: Sequence[BlockLine], rows: Sequence[Row]
) -> tuple[Remark, ...]:
    """`lines` are those of the blocks, less any that a second photo shows again; `rows` what the sheet made of them."""
    kept = set(map(id, lines))
    remarks: list[Remark] = []
    for page, reading in enumerate(readings):
        here = {index: row for index, row in enumerate(rows) if row.boxes[0].page == page}
        if not here:
            continue
        pitch = median(row.boxes[0].bottom - row.boxes[0].top for row in here.values())
        on_page = [line for block in blocks for line in block.lines if line.page == page]
        taken = {replace(box, page=0) if page else box for row in here.values() for box in row.boxes}
        taken |= {cell.box for cell in usual_writing(reading, on_page, several_photos=len(readings) > 1)}
        taken |= {cell.box for line in on_page if id(line) not in kept for cell in line.ink.cells}
        cells = [*reading.notes, *(cell for table in reading.tables for row in table for cell in row)]
        foot = max(middle(row.boxes[0])[1] for row in here.values()) + pitch / 2  # above it, print labels the rows
        captions = [c.box for c in cells if c.word > LIKELY and is_printed(c) and middle(c.box)[1] > foot]
        top = min(box.top for row in here.values() for box in row.boxes)
        sums = [box for row in here.values() if row.kind is not Kind.HAND for box in row.boxes]
        cells = [replace(c, struck=0.0) if c.struck > LIKELY and is_against(c.box, sums, pitch) else c for c in cells]
        loose = [c for c in cells if is_handwriting(c) and c.box not in taken and middle(c.box)[1] > top - pitch / 4]
        found = []
        for phrase in phrases(loose, pitch):
            box = hull([cell.box for cell in phrase])
            index = min(here, key=lambda index: distance(box, hull(here[index].boxes)))
            beside = distance(box, hull(here[index].boxes), across=False) < pitch
            far = distance(box, hull(here[index].boxes)) > CLOSE_BY * pitch
            if far and all(cell.faint for cell in phrase) and not (beside and is_among_words(box, cells, pitch)):
                continue
            if not (is_label(phrase, rows, index) if beside else is_signature(phrase, captions, pitch)):
                text = "" if any(cell.word > LIKELY for cell in phrase) else " ".join(cell.text for cell in phrase)
                found.append(Remark(text, replace(box, page=page), index if beside else None))
        explained = [remark.box for remark in found if remark.box]
        explained += [row.boxes[column] for row in here.values() for column in row.doubtful]
        explained += [part.box for cell in cells if cell.box in taken for part in cell.parts]
        explained += [cell.box for cell in cells if cell.word > LIKELY and cell.box.top < top]  # the names' tails
        found += loose_remarks(reading.loose_ink, here, explained, pitch, page)
        whole = hull([remark.box for remark in found if remark.box]) if found else None
        remarks += found if len(found) <= MOST_REMARKS else [Remark(box=whole)]
    return tuple(remarks)


def loose_remarks(
    pieces: Sequence[Box], rows: Mapping[int, Row], explained: Sequence[Box], pitch: float, page: int
) -> list[Remark]:
    """One remark for each row that has loose ink, unless that lies within writing that is `explained` otherwise."""
    spans = {index: hull(row.boxes) for index, row in rows.items()}
    by_row: dict[int, list[Box]] = {}
    for piece in pieces:
        index = min(spans, key=lambda index: distance(piece, spans[index]))
        top = min(
            span.top for span in spans.values() if span.left < spans[index].right and spans[index].left < span.right
        )
        at_the_row = overlap(piece, spans[index], INK_AROUND * pitch) and middle(piece)[1] > top + DESCENDERS * pitch
        if at_the_row and not any(box.grown(round(SAME_INK * pitch)).contains(piece) for box in explained):
            by_row.setdefault(index, []).append(piece)
    return [Remark(box=replace(hull(some), page=page), row=index) for index, some in sorted(by_row.items())]


def overlap(one: Box, other: Box, margin: float) -> bool:
    return max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom) < margin


def is_against(box: Box, sums: Sequence[Box], pitch: float) -> bool:
    """A number squeezed in over or under a sum stands on the rule, and so looks struck out."""
    return any(distance(box, other) < SQUEEZED * pitch for other in sums)


def is_handwriting(cell: Cell) -> bool:
    """A lone 0 says nothing, and a number that is struck out has been taken back."""
    says_something = cell.word > LIKELY or (bool(best_value(cell)) and cell.struck < LIKELY)
    return says_something and number_chance(cell) + cell.word > WRITTEN and not is_printed(cell)


def is_printed(cell: Cell) -> bool:
    return cell.printed > (PRINTED_WORD if cell.word > LIKELY else LIKELY)


def usual_writing(reading: Reading, lines: Sequence[BlockLine], several_photos: bool) -> Iterator[Cell]:
    """Headings, also when they are written again further down, the lines' labels, and the form's other columns."""
    heads = [line.ink.best.tolist() for line in lines if line.in_title or line.depth == 0]
    for line in lines:
        cells = line.ink.cells
        # Each entrant's name, over the next set or as his signature. Two words at the foot may as well be a remark.
        names = all(cell.is_written for cell in cells) and 2 * sum(cell.word > LIKELY for cell in cells) > len(cells)
        names &= len(cells) > SIGNATURE_WORDS or line is not lines[-1]
        numbers = any(all(head) and head == line.ink.best.tolist() for head in heads)
        if line.in_title or names or numbers:
            yield from cells
    in_blocks = {cell.box for line in lines for cell in line.ink.cells}
    for table in reading.tables:
        yield from form_columns(table, in_blocks, several_photos)


def form_columns(table: Table, in_blocks: set[Box], several_photos: bool) -> Iterator[Cell]:
    """With several photos, a column of points may be the edge of a block that another photo shows whole."""
    for column in zip(*table, strict=True):
        if not any(cell.box in in_blocks for cell in column):
            filled = sum(cell.is_written for cell in column)
            of_points = sum(map(is_a_minus, column)) >= POINTS_COLUMN
            if several_photos if of_points else filled >= max(FORM_COLUMN * len(table), FEWEST_IN_COLUMN):
                yield from column


def is_label(phrase: Sequence[Cell], rows: Sequence[Row], index: int) -> bool:
    """Left of a row may stand its number, and left of a sum or of the hand after it a word or two."""
    row = rows[index]
    if middle(hull([cell.box for cell in phrase]))[0] > row.boxes[0].left or any(map(is_a_minus, phrase)):
        return False
    if all(cell.word < LIKELY for cell in phrase):
        return len(phrase) == 1 and (best_value(phrase[0]) or 0) <= len(rows)
    return row.kind is not Kind.HAND or index == 0 or rows[index - 1].kind is Kind.SUBTOTAL


def is_among_words(box: Box, cells: Sequence[Cell], pitch: float) -> bool:
    """Neat handwriting can pass for print, which leaves only the number of a remark."""
    return any(cell.word > LIKELY and not cell.faint and distance(box, cell.box) < pitch / 2 for cell in cells)


def is_signature(phrase: Sequence[Cell], captions: Sequence[Box], pitch: float) -> bool:
    """A name, with no number, where the form has a caption for it."""
    box = hull([cell.box for cell in phrase])
    asked_for = any(distance(box, caption) < FIELD_GAP * pitch for caption in captions)
    return asked_for and len(phrase) <= SIGNATURE_WORDS and all(cell.word > LIKELY for cell in phrase)


def phrases(cells: Sequence[Cell], pitch: float) -> list[list[Cell]]:
    """The cells that follow each other on one line."""
    found: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell.box.left):
        for phrase in found:
            last = phrase[-1].box
            if abs(middle(last)[1] - middle(cell.box)[1]) < pitch / 2 and cell.box.left - last.right < WORD_GAP * pitch:
                phrase.append(cell)
                break
        else:
            found.append([cell])
    return sorted(found, key=lambda phrase: phrase[0].box.top)


def middle(box: Box) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def distance(one: Box, other: Box, across: bool = True) -> float:
    """How far their middles are apart down the page, plus the gap between them across it."""
    return abs(middle(one)[1] - middle(other)[1]) + across * max(one.left - other.right, other.left - one.right, 0)
