"""The word model on drawn pages. Its accuracy on hands that it never saw is measured by `benchmarks.heads`."""

import cv2
import numpy as np
import pytest

from pipeline.lettering import ALPHABET
from pipeline.reading.names import read_names, without_neighbours
from pipeline.reading.word_model import StripReading
from pipeline.readings import Head, Reading
from pipeline.sheet import Box, Kind, Row
from pipeline.tournament.columns import fits_in
from pipeline.tournament.lexicon import Lexicon
from training.words import cursive

ROW, TOP, LEFT, WIDTH = 40, 260, 80, 220
SURNAMES = ["Kowalski", "Nowak", "Mazurek", "Sikora"]
OTHERS = ["Kowal", "Nowicki", "Mazur", "Sroka", "Adam", "Marek"]


def write(page, text, left, baseline, height=24):
    if text.replace(" ", "").isalpha():
        strokes, _ = cursive.write(text, np.random.default_rng(3))
        lines = [np.rint(stroke * height + (left, baseline - height)).astype(np.int32) for stroke in strokes]
        cv2.polylines(page, lines, False, 60, 2, cv2.LINE_AA)
    else:
        cv2.putText(page, text, (left, baseline), cv2.FONT_HERSHEY_SIMPLEX, height / 26, 40, 2, cv2.LINE_AA)


def squared_page(*lines, columns_each=1):
    """`lines` stand over the columns, from the top."""
    page = np.full((TOP + 3 * ROW, 2 * LEFT + 4 * WIDTH), 225, np.uint8)
    page[::ROW], page[:, ::ROW] = 180, 180
    for above, texts in enumerate(reversed(lines)):
        for column, text in enumerate(texts):
            if text:
                write(page, text, LEFT + column * WIDTH + 15, TOP - 14 - above * ROW)
    cell = WIDTH // columns_each
    boxes = [Box(left, TOP, left + cell, TOP + ROW) for left in range(LEFT, LEFT + 4 * WIDTH, cell)]
    for box in boxes:
        write(page, "+2", box.left + 30, box.bottom - 8)
    return page, [Row(Kind.HAND, (2,) * len(boxes), 1, boxes=tuple(boxes))]


def chosen(head, candidates):
    lexicon = Lexicon(name.lower() for name in candidates)
    likelihoods = [fits_in(lexicon, writing) if writing.costs else {"": 0} for writing in head.written.columns]
    return [max(column, key=column.get) for column in likelihoods]


@pytest.mark.parametrize("columns_each", [1, 2])
def test_joined_up_names_are_told_from_their_look_alikes(columns_each):
    page, rows = squared_page(SURNAMES, columns_each=columns_each)
    head = read_names(page, Reading([]), rows, columns_each)
    assert chosen(head, SURNAMES + OTHERS) == ["kowalski", "nowak", "mazurek", "sikora"]


def test_two_lines_are_one_name_and_an_empty_column_is_empty():
    page, rows = squared_page(["ADAM", "", "MAREK", ""], ["NOWAK", "", "SIKORA", "MAZUR"])
    candidates = [*SURNAMES, *OTHERS, "adamnowak", "mareksikora"]
    assert chosen(read_names(page, Reading([]), rows, 1), candidates) == ["adamnowak", "", "mareksikora", "mazur"]


@pytest.mark.parametrize("captions", [("Runda: 3", "Stol: 17"), ("Ronde 3", "Tafel 17"), ("R3", "T17")])
def test_the_round_and_the_table_are_no_part_of_a_name(captions):
    page, rows = squared_page([captions[0], "", captions[1], ""], SURNAMES)
    head = read_names(page, Reading([]), rows, 1)
    assert (head.written.round[0][0], head.written.table[0][0]) == (3, 17)
    assert all(writing.box.top > TOP - 1.5 * ROW for writing in head.written.columns)


def test_a_forms_own_words_under_a_name_are_left_out():
    page, rows = squared_page(SURNAMES, ["punten:"] * 4)
    candidates = [*SURNAMES, *(f"{name}punten" for name in SURNAMES)]
    assert chosen(read_names(page, Reading([]), rows, 1), candidates) == ["kowalski", "nowak", "mazurek", "sikora"]


@pytest.mark.parametrize(("column_names", "kept"), [(("Punten", "Roem"), ""), (("punten", "slagen"), "roem")])
def test_a_games_column_names_are_left_out_in_that_game_alone(column_names, kept):
    page, rows = squared_page(SURNAMES, ["roem:"] * 4, columns_each=2)
    head = read_names(page, Reading([]), rows, 2, column_names)
    candidates = [*SURNAMES, *(f"{name}roem" for name in SURNAMES)]
    assert chosen(head, candidates) == [name.lower() + kept for name in SURNAMES]


def test_an_own_sheets_names_are_read_on_their_lines():
    page, rows = squared_page(["Nowak", "", "Sikora", ""])
    lines = tuple(Box(box.left, TOP - ROW - 4, box.right, TOP - 4) for box in rows[0].boxes)
    head = read_names(page, Reading([], Head(table=3, name_boxes=lines)), rows, 1)
    assert (chosen(head, SURNAMES), head.table) == (["nowak", "", "sikora", ""], 3)


DOUBLE_ARROW = [(-20, -9), (-30, 0), (-20, 9), (-30, 0), (30, 0), (20, -9), (30, 0), (20, 9)]


def read_as(text, left, middle=50):
    """A letter every 20 pixels."""
    chances = np.eye(len(ALPHABET))[[ALPHABET.index(letter) for letter in text]]
    return StripReading(chances, left + 20.0 * np.arange(len(text)), np.full(len(text), middle), np.full(len(text), 40))


@pytest.mark.parametrize(
    ("next_name", "first"),
    [(read_as("sikora", 110), "nowak"), (read_as("sikora", 150), "nowaks"), (read_as("sikora", 110, 85), "nowaks")],
)
def test_a_letter_over_the_next_column_stays_with_a_name_unless_the_next_name_has_it_too(next_name, first):
    names = without_neighbours([[read_as("nowaks", 10)], [next_name]], [Box(0, 90, 100, 130), Box(100, 90, 300, 130)])
    assert [line.words[0].text for (line,) in names] == [first, "sikora"]


def test_small_printed_captions_over_tall_rows_are_read_and_are_no_part_of_a_name():
    page, rows = squared_page(SURNAMES)
    page[: TOP - 55] = 225
    for text, left in (("Runda: 2", LEFT), ("Tafel: 14", LEFT + 2 * WIDTH)):
        write(page, text, left, TOP - 62, height=14)
    tall = [Box(box.left, box.top, box.right, box.top + 56) for box in rows[0].boxes]
    head = read_names(page, Reading([]), [Row(Kind.HAND, (2,) * 4, 1, boxes=tuple(tall))], 1)
    assert [written[0][0] for written in (head.written.round, head.written.table) if written] == [2, 14]
    assert chosen(head, SURNAMES + OTHERS) == ["kowalski", "nowak", "mazurek", "sikora"]


def curve(start, end, y, rise):
    along = np.linspace(0, 1, 20)
    return np.c_[LEFT + WIDTH * (start + along * (end - start)), y - rise * np.sin(np.pi * along)]


@pytest.mark.parametrize(
    ("stroke", "altered"),
    [
        (curve(0.5, 1.5, TOP - 52, 22), True),  # from one name to the next
        (curve(1.5, 3.5, TOP - 52, 36), True),
        (np.add(DOUBLE_ARROW, (LEFT + WIDTH, TOP - 62)), True),
        (curve(0.03, 0.95, TOP - 22, 0), True),  # through the first name
        (curve(0, 4, TOP - 52, 8), False),  # a rule, drawn by hand
        (curve(0, 4, TOP - 22, 0), False),  # a rule that all the names are written across
    ],
)
def test_an_arrow_between_names_or_a_line_through_one_alters_the_head(stroke, altered):
    page, rows = squared_page(SURNAMES)
    assert not read_names(page, Reading([]), rows, 1).altered
    cv2.polylines(page, [np.int32(stroke)], False, 60, 2, cv2.LINE_AA)
    assert read_names(page, Reading([]), rows, 1).altered is altered


@pytest.mark.parametrize(
    ("left", "right", "top", "altered"),
    [(200, 400, TOP - 30, True), (270, 330, TOP - 30, False), (100, 290, TOP - 30, False), (200, 400, TOP + 10, False)],
)
def test_loose_ink_alters_the_head_where_it_reaches_from_one_name_to_the_next(left, right, top, altered):
    page, rows = squared_page(SURNAMES)
    assert read_names(page, Reading([], loose_ink=(Box(left, top, right, top + 20),)), rows, 1).altered is altered
