"""A club's form, with a reading made for it, and a Tesseract that works, is missing, crashes or hangs."""

import math
import sys
from dataclasses import replace

import pytest

from pipeline.form import Area
from pipeline.publish.pdf import Document
from pipeline.reading import tesseract
from pipeline.reading.names import read_names
from pipeline.reading.pictures import USUAL, open_page
from pipeline.reading.printed_words import read_printed_words
from pipeline.readings import Cell, Reading
from pipeline.sheet import Box, Kind, Row
from pipeline.wording import say


def cell(area, value=None, chance=0.999, **marks):
    box = Box(*(round(edge * USUAL / 297) for edge in area))
    return Cell(box, str(value or ""), {value: math.log(chance)}, **marks)


def club_form(title="Protokół stolika", captions=("Runda:", "Stół:"), labels=("Suma", "Razem")):
    document = Document("", "pl")
    document.text(title, Area(30, 15, 180, 25), 20, "centre")
    for caption, left in zip(captions, (40, 110), strict=True):
        document.text(f"{caption} ..........", Area(left, 30, left + 60, 38), 12)
    table = []
    for number, label in enumerate(("1", "2", labels[0], "3", labels[1])):
        areas = [Area(left, 45 + 8 * number, left + 25, 53 + 8 * number) for left in (40, 65, 90)]
        for area in areas:
            document.frame(area)
        document.text(label, areas[0], 11, "centre")
        first = cell(areas[0], int(label), printed=1) if label.isdigit() else cell(areas[0], word=1, printed=1)
        table.append([first, cell(areas[1], 2), cell(areas[2], 5)])
    document.end_page()
    notes = (cell(Area(58, 30, 62, 37), 4), cell(Area(124, 30, 131, 37), 17))
    return open_page(document.finish()), Reading([table], notes=notes)


@pytest.mark.parametrize(
    "form",
    [
        ("Protokół stolika", ("Runda:", "Stół:"), ("Suma", "Razem")),
        ("Wedstrijdformulier Troefcall", ("Ronde", "Tafel"), ("Set", "Totaal")),
        ("Score sheet", ("ROUND", "TABLE"), ("Subtotal", "Total")),
    ],
)
def test_the_title_and_the_labels_are_read(form):
    reading = read_printed_words(*club_form(*form))
    assert [row[0].label for row in reading.tables[0]] == ["", "", form[2][0], "", form[2][1]]
    assert (reading.head.title, reading.trouble) == (form[0], "")


def read_captions(page, reading):
    rows = [Row(Kind.HAND, (2, 5), boxes=tuple(cell.box for cell in reading.tables[0][0][1:]))]
    head = read_names(page, reading, rows, 1)
    return head.round, head.table


@pytest.mark.parametrize("captions", [("Runda:", "Stół:"), ("Ronde", "Tafel"), ("ROUND", "TABLE")])
def test_the_round_and_the_table_need_no_tesseract(monkeypatch, captions):
    monkeypatch.setenv("PATH", "")
    assert read_captions(*club_form(captions=captions)) == (4, 17)


def test_an_unclear_number_or_two_after_one_word_are_not_certain():
    page, reading = club_form()
    notes = (cell(Area(58, 30, 62, 37), 4, 0.9), reading.notes[1], cell(Area(133, 30, 138, 37), 3))
    assert read_captions(page, replace(reading, notes=notes)) == (None, None)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize(
    ("script", "trouble"),
    [
        ("exit 1", "files.tesseract-failed"),
        ("exec /bin/sleep 30", "files.tesseract-failed"),
        ("echo osd", "files.tesseract-languages"),
        ("[ $1 = --list-langs ] && echo pol nld || kill -SEGV $$", "files.tesseract-failed"),
        ("[ $1 = --list-langs ] && echo pol nld || exec /bin/sleep 30", "files.tesseract-failed"),
    ],
)
def test_the_numbers_outlive_a_broken_tesseract(tmp_path, monkeypatch, script, trouble):
    (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tesseract, "TIMEOUT", 1 if "sleep" in script else tesseract.TIMEOUT)
    monkeypatch.setattr(tesseract, "_resting_until", 0.0)
    page, reading = club_form()
    after = read_printed_words(page, reading)
    assert (after.tables, after.trouble) == (reading.tables, trouble)
    assert "nstall" in say(trouble)


def test_without_tesseract_nothing_is_amiss(monkeypatch):
    monkeypatch.setenv("PATH", "")
    page, reading = club_form()
    after = read_printed_words(page, reading)
    assert (after.tables, after.trouble) == (reading.tables, "")
