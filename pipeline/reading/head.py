"""Adds the printed words to a reading: row labels and, on a club's own form, the title, the round and the table."""

import re
from dataclasses import replace
from statistics import median

from pipeline.reading.own_sheet import certain_number
from pipeline.reading.phrases import Phrase, find_phrases, read_phrases
from pipeline.reading.pixels import Picture
from pipeline.reading.words import Word
from pipeline.readings import Cell, Head, Reading
from pipeline.refusal import Refusal
from pipeline.sheet import Box
from pipeline.wording import alphabetical

MOST_LABELS, MOST_HEAD_PHRASES = 20, 8  # Tesseract takes its time for each
SURE = 0.6
ROUND = re.compile(r"(runda|ronde|round)(?![a-z0-9])")
TABLE = re.compile(r"(sto[lt]|stolik|tafel|table)(?![a-z0-9])")  # a faint ł looks like a t


def read_words(page: Picture, reading: Reading) -> Reading:
    """Without Tesseract the reading is as it was, but for `trouble` and the box of the head."""
    rows = [row for table in reading.tables for row in table if sum(cell.word < 0.5 for cell in row) > 1]
    if not rows:
        return reading
    pitch = round(median(cell.box.bottom - cell.box.top for row in rows for cell in row))
    labels = _labels(page, rows)
    head, heading = reading.head, []
    if head.box is None:
        top = min(cell.box.top for row in max(reading.tables, key=len) if row in rows for cell in row)
        head = replace(head, box=Box(0, max(top - 8 * pitch, 0), page.shape[1], min(top + pitch, page.shape[0])))
        heading = _heading(page, reading, Box(0, max(top - 8 * pitch, 0), page.shape[1], top), pitch)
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
        head = _read_head(head, words[len(labels) :], _cells(reading))
    return replace(reading, tables=tables, head=head)


def _cells(reading: Reading) -> list[Cell]:
    return [*reading.notes, *(cell for table in reading.tables for row in table for cell in row)]


def _labels(page: Picture, rows: list[list[Cell]]) -> dict[Box, Phrase]:
    """The printed words in rows that have numbers; the last ones, where a form has too many."""
    labels = {}
    for cell in [cell for row in rows for cell in row if cell.word > 0.5 and cell.printed > 0.3][-MOST_LABELS:]:
        phrases = find_phrases(page, cell.box, int(0.85 * (cell.box.bottom - cell.box.top)))
        if phrases:
            labels[cell.box] = max(phrases, key=lambda phrase: phrase.picture.size)
    return labels


def _heading(page: Picture, reading: Reading, area: Box, pitch: int) -> list[Phrase]:
    """The phrases above the numbers, less the table's own header, which holds handwritten names."""
    header = [cell.box for row in max(reading.tables, key=len)[:3] if len(row) > 2 for cell in row]
    phrases = [
        phrase
        for phrase in find_phrases(page, area, max(round(1.5 * pitch), page.shape[0] // 40))
        if not any(_holds(box, phrase.box) for box in header)
    ]
    return sorted(phrases, key=lambda phrase: -phrase.picture.size)[:MOST_HEAD_PHRASES]


def _holds(outer: Box, inner: Box) -> bool:
    x, y = (inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2
    return outer.left < x < outer.right and outer.top < y < outer.bottom


def _text(words: list[Word]) -> str:
    return " ".join(word.text for word in words if word.confidence > SURE and any(map(str.isalnum, word.text)))


def _read_head(head: Head, phrases: list[list[Word]], cells: list[Cell]) -> Head:
    words = [word for phrase in phrases for word in phrase]
    rounds, tables = ([word for word in words if pattern.match(alphabetical(word.text))] for pattern in (ROUND, TABLE))
    titles = [phrase for phrase in phrases if len(_text(phrase)) > 4 and phrase[0] not in rounds + tables]
    title = max(titles, key=lambda phrase: phrase[0].bottom - phrase[0].top, default=[])
    others = [word for word in words if word.confidence > SURE and sum(map(str.isalpha, word.text)) > 2]
    return replace(
        head,
        title=_text(title),
        round=_number_after(rounds, [*others, *tables], cells),
        table=_number_after(tables, [*others, *rounds], cells),
    )


def _number_after(captions: list[Word], others: list[Word], cells: list[Cell]) -> int | None:
    """The one number between a caption and the next word on its line."""
    numbers = []
    for caption in captions:
        height, middle = caption.bottom - caption.top, (caption.top + caption.bottom) / 2
        start = caption.left + 1.5 * height  # Tesseract's box may take in the dotted line, and the number on it
        further = [word.left for word in others if word.left > start and word.top < middle < word.bottom]
        end = min([caption.left + 12 * height, *further])
        numbers += [
            cell
            for cell in cells
            if start < (cell.box.left + cell.box.right) / 2 < end
            and abs((cell.box.top + cell.box.bottom) / 2 - middle) < 0.9 * height
            and cell.text
            and cell.word < 0.9
        ]
    return certain_number(numbers[0]) if len(numbers) == 1 else None
