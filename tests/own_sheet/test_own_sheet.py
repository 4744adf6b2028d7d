"""Print, fill in, photograph, read."""

import math
import random
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.examples import example_seating
from pipeline import form as places
from pipeline.form import Code, Form, read_code
from pipeline.game import load_rules, recognised_games
from pipeline.publish.score_sheets import sheets_pdf
from pipeline.reading.boxes import locate
from pipeline.reading.own_sheet import SCALE, find_own_sheet, start_numbers, straighten
from pipeline.reading.photo import read_photo
from pipeline.reading.pictures import open_page
from pipeline.readings import Cell, Head
from pipeline.reconcile import reconcile
from pipeline.sheet import Box, Kind, Row, Sheet, Status
from pipeline.tournament.seating_list import SeatedTable
from pipeline.verdict.audit import audit
from training.own_sheets import fill_and_photograph
from training.rounds import play

KOP = load_rules("kop-a3d")
SEATING = example_seating(KOP, 40, "pl", rounds=2)
HEAD = Head(event="a1b2c3d4", round=2, table=3, start_numbers=(21, 3, 40, 12), scorer=1, lowest=3)


@cache
def photo():
    sheet = play(KOP, random.Random(1), notation="a3d", extras=False).sheet
    pdf = sheets_pdf(SEATING, KOP)
    return open_page(fill_and_photograph(pdf, 12, sheet, start_numbers=HEAD.start_numbers, scorer=1, lowest=3))


def head_of(picture):
    return replace(find_own_sheet(np.ascontiguousarray(picture)).head, box=None)


def painted(*areas, colour=(200, 200, 200)):
    page = straighten(photo())
    for area in areas:
        left, top, right, bottom = (round(edge * SCALE) for edge in area)
        page[top:bottom, left:right] = colour
    return page


@pytest.mark.parametrize("turns", range(4))
def test_the_head_is_read_however_the_photo_is_turned(turns):
    assert head_of(np.rot90(photo(), turns)) == HEAD


def test_a_photo_of_one_megapixel_is_enough():
    assert head_of(cv2.resize(photo(), (900, 1200), interpolation=cv2.INTER_AREA)) == HEAD


@pytest.mark.parametrize("marker", places.MARKERS)
def test_a_thumb_may_cover_one_marker(marker):
    assert head_of(painted(marker.grown(1))) == HEAD


def test_with_two_markers_it_is_read_as_any_other_sheet():
    assert find_own_sheet(painted(*(marker.grown(1) for marker in list(places.MARKERS)[:2]))) is None


def test_the_corner_of_a_sheet_underneath_does_not_mislead():
    page = straighten(photo())
    pile = np.full((page.shape[0] + 200, page.shape[1] + 200, 3), 90, np.uint8)
    pile[:-200, :-200] = page
    pile[200:, 200:] = page
    assert head_of(pile) == HEAD


def test_without_its_qr_code_nothing_is_said_of_a_sheet():
    assert head_of(painted(places.QR)) == Head()


def test_two_ticks_in_a_row_or_a_blacked_out_box_name_nobody():
    scorer, lowest = (Form(4, 50).tick_boxes(level) for level in (places.SCORER_LEVEL, places.LOWEST_LEVEL))
    page = painted(scorer[2].grown(-1.7), lowest[3].grown(0.3), colour=(30, 30, 90))
    assert head_of(page) == replace(HEAD, scorer=None, lowest=None)


def test_the_upright_strokes_of_digits_are_not_taken_for_the_sides_of_a_box():
    grey = np.full((300, 600), 220, np.uint8)
    for left in (100, 226, 352):  # a fold has made them narrower than they were printed
        cv2.rectangle(grey, (left + 3, 100), (left + 115, 177), 130, 2)
        cv2.line(grey, (left + 45 - (left - 226) // 16, 115), (left + 45 - (left - 226) // 16, 165), 20, 4)
    assert locate(grey, Box(226, 100, 344, 177), 49).left == pytest.approx(226, abs=3)


def test_a_sheet_left_blank_names_nobody():
    assert head_of(open_page(sheets_pdf(SEATING, KOP))) == Head("", "a1b2c3d4", 1, 1, (None,) * 4)


def test_round_and_table_may_be_written_by_hand():
    pdf = sheets_pdf(replace(SEATING, tables=(SeatedTable(0, 0, ()),)), KOP)
    head = head_of(open_page(fill_and_photograph(pdf, 0, Sheet(()), place=(3, 24))))
    assert (head.round, head.table) == (3, 24)


def evening(sets):
    rng, rows = random.Random(sets), []
    for _ in range(sets):
        games = [rng.choice([(2, None), (None, 2), (5, None), (None, 15)]) for _ in range(4)]
        rows += [Row(Kind.HAND, game) for game in games] + [Row(Kind.SUBTOTAL, added(games))] * (sets > 1)
    return Sheet((*rows, Row(Kind.TOTAL, added([row.written for row in rows if row.kind is Kind.HAND]))))


def added(games):
    return tuple(sum(filter(None, column)) for column in zip(*games, strict=True))


@pytest.mark.parametrize(
    ("game", "sets", "language"),
    [("kop-a3d", 1, "pl"), ("troefcall", 1, "nl"), ("troefcall", 4, "nl"), ("troefcall", 8, "en")],
)
def test_what_was_written_on_a_printed_sheet_is_read_back(game, sets, language):
    rules = load_rules(game)
    sheet = evening(sets) if rules.set_length else play(rules, random.Random(2), notation="a3d", extras=False).sheet
    pdf = sheets_pdf(example_seating(rules, rules.columns, language, sets), rules, evening=True)
    numbers = tuple(range(rules.columns, 0, -1))
    reading = read_photo(open_page(fill_and_photograph(pdf, 0, sheet, start_numbers=numbers, seed=sets))).reading
    found, read = reconcile([reading], recognised_games())
    assert (found.name, reading.head.start_numbers) == (game, numbers)
    assert [(row.kind, row.written) for row in read.rows] == [(row.kind, row.written) for row in sheet.rows]
    assert audit(read, found).status is not Status.DISCREPANCY


def written(*chances):
    box = Box(0, 0, 1, 1)
    return [Cell(box, "", {value: math.log(chance) for value, chance in cell.items()}) for cell in chances]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (written({17: 0.6, 11: 0.4}, {4: 0.7, 9: 0.3}), (17, 4)),
        (written({17: 0.9, 4: 0.1}, {4: 0.9, 17: 0.1}), (None, None)),
        (written({11: 0.999, 17: 0.001}, {4: 0.999}), (11, 4)),
        (written({11: 0.9, 17: 0.1}, {4: 0.999}), (None, 4)),
        (written({4: 0.999}, {4: 0.999}), (None, None)),
        (written({None: 0.999}, {4: 0.999}), (None, 4)),
    ],
)
def test_the_printed_players_settle_an_unclear_number_but_never_a_clear_one(cells, numbers):
    assert start_numbers(cells, (4, 17)) == numbers


def test_a_code_comes_back_as_it_was_printed_and_a_foreign_one_is_ignored():
    code = Code("a1b2c3d4", 2, 1000, Form(2, 26, panel=True), (7, 4000))
    assert read_code(str(code)) == code
    assert [read_code(text) for text in ("menu", "S1 key 1.1.9.50.0", "S1 key 1.1.4.50.0.7", "S2 key 1.1.4.50.0")] == [
        None
    ] * 4
