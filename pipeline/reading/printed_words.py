"""Adds the printed words to a reading: row labels and, on a club's own form, the title."""

from dataclasses import replace
from statistics import median

from pipeline.lettering import plain
from pipeline.reading.captions import caption_in
from pipeline.reading.phrases import Phrase, find_phrases, read_phrases
from pipeline.reading.pixels import Picture
from pipeline.reading.tesseract import PrintedWord
from pipeline.readings import Cell, Reading, Table
from pipeline.refusal import Refusal
from pipeline.sheet import Box

MOST_LABELS, MOST_HEAD_PHRASES = 20, 8  # Tesseract takes its time for each
SURE = 0.6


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
        above = Box(0, max(top - max(8 * pitch, len(page) // 6), 0), page.shape[1], top)
        head = replace(head, box=replace(above, bottom=min(top + pitch, len(page))))
        if any(cell.printed > 0.5 for cell in _cells(reading)):  # a page all by hand has nothing for Tesseract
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
    for cell in [cell for row in rows for cell in row if cell.word > 0.5 and cell.printed > 0.3][-MOST_LABELS:]:
        height = cell.box.bottom - cell.box.top
        wider = replace(cell.box, left=cell.box.left - height // 3, right=cell.box.right + height // 3)
        phrases = [found for found in find_phrases(page, wider, int(0.85 * height)) if _holds(cell.box, found.box)]
        if phrases:
            labels[cell.box] = max(phrases, key=lambda phrase: phrase.picture.size)
    return labels


def _first_of_numbers(table: Table) -> int:
    """The lines above a table may have been taken for rows of it, and so may its header."""
    numeric = [all(cell.word < 0.5 for cell in row) and any(cell.text for cell in row) for row in table]
    return next((number for number in range(len(table) - 1) if numeric[number] and numeric[number + 1]), 0)


def _heading(page: Picture, area: Box, header: list[Cell], pitch: int) -> list[Phrase]:
    """The largest phrases above the numbers, less the handwritten names in the table's own header."""
    names = [cell.box for cell in header if cell.printed < 0.5]
    phrases = find_phrases(page, area, max(round(1.5 * pitch), len(page) // 40))
    phrases = [phrase for phrase in phrases if not any(_holds(name, phrase.box) for name in names)]
    return sorted(phrases, key=lambda phrase: -phrase.picture.size)[:MOST_HEAD_PHRASES]


def _holds(outer: Box, inner: Box) -> bool:
    x, y = (inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2
    return outer.left < x < outer.right and outer.top < y < outer.bottom


def _text(words: list[PrintedWord]) -> str:
    return " ".join(word.text for word in words if word.confidence > SURE and any(map(str.isalnum, word.text)))


def _title(phrases: list[list[PrintedWord]]) -> str:
    printed = [phrase for phrase in phrases if len(_text(phrase)) > 4 and median(w.confidence for w in phrase) > 0.85]
    titles = [phrase for phrase in printed if not caption_in(plain(phrase[0].text))]
    return _text(max(titles, key=lambda phrase: phrase[0].bottom - phrase[0].top, default=[]))
