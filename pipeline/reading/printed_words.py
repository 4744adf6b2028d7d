"""Adds the printed words to a reading: row labels and, on a club's own form, the title."""

from dataclasses import replace
from statistics import median

from pipeline.lettering import plain
from pipeline.reading.captions import caption_in
from pipeline.reading.phrases import Phrase, find_phrases, read_phrases
from pipeline.reading.pixels import Picture
from pipeline.reading.tesseract import PrintedWord
from pipeline.readings import LIKELY, Cell, Reading, Table
from pipeline.refusal import Refusal
from pipeline.sheet import Box

# All chosen.
MOST_LABELS, MOST_HEAD_PHRASES = 20, 8  # Tesseract takes its time for each
SURE, SURE_TITLE = 0.6, 0.85  # Tesseract's confidence: in a word; in the median word of a title
SHORTEST_TITLE = 5  # letters
PERHAPS_PRINTED = 0.3  # the probability of print from which a word is shown to Tesseract
LABEL_OVERHANG, TALLEST_LABEL = 1 / 3, 0.85  # of its cell's height
# Each in rows or as a share of the page's height, whichever is more.
HEAD_ROWS, HEAD_SHARE = 8, 1 / 6  # above the first numbers
TALLEST_TITLE_ROWS, TALLEST_TITLE_SHARE = 1.5, 1 / 40


def read_printed_words(page: Picture, reading: Reading) -> Reading:
    """Without Tesseract the reading is as it was, but for `trouble` and the box of the head."""
    if not reading.tables:
        return reading
    main = max(reading.tables, key=len)
    first = _first_of_numbers(main)
    top = round(median(cell.box.top for cell in main[first]))
    pitch = round(median(cell.box.bottom - cell.box.top for row in main for cell in row))
    labels = _labels(page, [row for table in reading.tables for row in table if row[0].box.bottom > top + pitch / 2])
    head, heading = reading.head, []
    if head.box is None:
        above = Box(0, max(top - max(HEAD_ROWS * pitch, int(HEAD_SHARE * len(page))), 0), page.shape[1], top)
        head = replace(head, box=replace(above, bottom=min(top + pitch, len(page))))
        if any(cell.printed > LIKELY for cell in _cells(reading)):  # a page all by hand has nothing for Tesseract
            heading = _heading(page, above, main[first - 1] if first else [], pitch)
    try:
        words = read_phrases([*labels.values(), *heading])
    except Refusal as refusal:
        return replace(reading, head=head, trouble=refusal.key)
    texts = dict(zip(labels, map(_text, words), strict=False))
    tables = [
        [[replace(cell, label=texts[cell.box]) if cell.box in texts else cell for cell in row] for row in table]
        for table in reading.tables
    ]
    if heading:
        head = replace(head, title=_title(words[len(labels) :]))
    return replace(reading, tables=tables, head=head)


def _cells(reading: Reading) -> list[Cell]:
    return [*reading.notes, *(cell for table in reading.tables for row in table for cell in row)]


def _labels(page: Picture, rows: list[list[Cell]]) -> dict[Box, Phrase]:
    """The printed words among the numbers; the last ones, where a form has too many."""
    labels = {}
    words = [cell for row in rows for cell in row if cell.word > LIKELY and cell.printed > PERHAPS_PRINTED]
    for cell in words[-MOST_LABELS:]:
        height = cell.box.bottom - cell.box.top
        overhang, tallest = int(LABEL_OVERHANG * height), int(TALLEST_LABEL * height)
        wider = replace(cell.box, left=cell.box.left - overhang, right=cell.box.right + overhang)
        phrases = [found for found in find_phrases(page, wider, tallest) if _holds(cell.box, found.box)]
        if phrases:
            labels[cell.box] = max(phrases, key=lambda phrase: phrase.picture.size)
    return labels


def _first_of_numbers(table: Table) -> int:
    """The lines above a table may have been taken for rows of it, and so may its header."""
    numeric = [all(cell.word < LIKELY for cell in row) and any(cell.text for cell in row) for row in table]
    return next((number for number in range(len(table) - 1) if numeric[number] and numeric[number + 1]), 0)


def _heading(page: Picture, area: Box, header: list[Cell], pitch: int) -> list[Phrase]:
    """The largest phrases above the numbers, less the handwritten names in the table's own header."""
    names = [cell.box for cell in header if cell.printed < LIKELY]
    phrases = find_phrases(page, area, max(round(TALLEST_TITLE_ROWS * pitch), int(TALLEST_TITLE_SHARE * len(page))))
    phrases = [phrase for phrase in phrases if not any(_holds(name, phrase.box) for name in names)]
    return sorted(phrases, key=lambda phrase: -phrase.picture.size)[:MOST_HEAD_PHRASES]


def _holds(outer: Box, inner: Box) -> bool:
    x, y = (inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2
    return outer.left < x < outer.right and outer.top < y < outer.bottom


def _text(words: list[PrintedWord]) -> str:
    return " ".join(word.text for word in words if word.confidence > SURE and any(map(str.isalnum, word.text)))


def _title(phrases: list[list[PrintedWord]]) -> str:
    long_enough = [phrase for phrase in phrases if len(_text(phrase)) >= SHORTEST_TITLE]
    printed = [phrase for phrase in long_enough if median(word.confidence for word in phrase) > SURE_TITLE]
    titles = [phrase for phrase in printed if not caption_in(plain(phrase[0].text))]
    return _text(max(titles, key=lambda phrase: phrase[0].bottom - phrase[0].top, default=[]))
