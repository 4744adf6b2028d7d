"""Print, fill in, photograph, read."""

import math
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.examples import example_seating
from pipeline import form as places
from pipeline.check import sheets_in_picture
from pipeline.form import Code, Form, read_code
from pipeline.game import load_rules
from pipeline.game.blank_form import BlankLine, Purpose
from pipeline.intake.files import File
from pipeline.publish.score_sheets import sheets_pdf
from pipeline.reading.boxes import locate
from pipeline.reading.markers import find_placements
from pipeline.reading.own_sheet import SCALE, read_own_sheet, read_qr, start_numbers, straighten
from pipeline.reading.pictures import open_page
from pipeline.readings import Cell, Head
from pipeline.sheet import Box, Kind, Row, Sheet
from pipeline.tournament.seating_list import SeatedTable
from pipeline.verdict.judge import judge
from training import loose_ink
from training.own_sheets import PrintedSheet, fill_and_photograph
from training.paper import Text
from training.pen import Writer
from training.rounds import play

KOP, TROEFCALL = load_rules("kop-a3d"), load_rules("troefcall")
RELEASE_1 = Path(__file__).with_name("printed-by-release-1.pdf")  # a sheet of Kop, one set, and eight sets
MARKERS = [marker.area for marker in places.MARKERS[places.HEIGHT]]
SEATING = example_seating(KOP, 40, "pl", rounds=2)
HEAD = Head(event="a1b2c3d4", round=2, table=3, start_numbers=(21, 3, 40, 12), scorer=1, lowest=3)


@cache
def photo():
    sheet = play(KOP, random.Random(1), notation="a3d", extras=False).sheet
    pdf = sheets_pdf(SEATING, KOP)
    return open_page(fill_and_photograph(pdf, 12, sheet, start_numbers=HEAD.start_numbers, scorer=1, lowest=3))


def head_of(picture):
    picture = np.ascontiguousarray(picture)
    (placement,) = find_placements(picture)
    return replace(read_own_sheet(picture, placement).head, box=None, name_boxes=())


def straightened():
    return straighten(photo(), *find_placements(photo()))


def painted(*areas, colour=(200, 200, 200)):
    page = straightened()
    for area in areas:
        left, top, right, bottom = (round(edge * SCALE) for edge in area)
        page[top:bottom, left:right] = colour
    return page


@pytest.mark.parametrize("turns", range(4))
def test_the_head_is_read_however_the_photo_is_turned(turns):
    assert head_of(np.rot90(photo(), turns)) == HEAD


def test_a_photo_of_one_megapixel_is_enough():
    assert head_of(cv2.resize(photo(), (900, 1200), interpolation=cv2.INTER_AREA)) == HEAD


@pytest.mark.parametrize("marker", MARKERS)
def test_a_thumb_may_cover_one_marker(marker):
    assert head_of(painted(marker.grown(1))) == HEAD


def test_with_two_markers_it_is_read_as_any_other_sheet():
    assert find_placements(painted(*(marker.grown(1) for marker in MARKERS[:2]))) == []


def test_the_corner_of_a_sheet_underneath_does_not_mislead():
    page = straightened()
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


def test_a_tick_that_is_struck_out_names_nobody():
    x, y = Form(4, 50).tick_boxes(places.LOWEST_LEVEL)[HEAD.lowest].centre
    assert head_of(painted(places.around(x, y, 10, 0.4), colour=(30, 30, 90))) == replace(HEAD, lowest=None)


def test_the_upright_strokes_of_digits_are_not_taken_for_the_sides_of_a_box():
    grey = np.full((300, 600), 220, np.uint8)
    for left in (100, 226, 352):  # a fold has made them narrower than they were printed
        cv2.rectangle(grey, (left + 3, 100), (left + 115, 177), 130, 2)
        cv2.line(grey, (left + 45 - (left - 226) // 16, 115), (left + 45 - (left - 226) // 16, 165), 20, 4)
    assert locate(grey, Box(226, 100, 344, 177), 49).left == pytest.approx(226, abs=3)


def test_a_sheet_left_blank_names_nobody():
    assert head_of(open_page(sheets_pdf(SEATING, KOP))) == Head(
        event="a1b2c3d4", round=1, table=1, start_numbers=(None,) * 4
    )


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


def printed(rules, rounds=1, language="en", seed=0, entrants=None):
    seating = example_seating(rules, 8, language, rounds)
    if entrants:
        everybody = [player for table in seating.tables for player in table.players]
        seating = replace(seating, tables=(SeatedTable(1, 1, tuple(everybody[:entrants])),))
    return PrintedSheet(sheets_pdf(seating, rules, evening=True), 0, Writer(np.random.default_rng(seed), wildness=0.7))


def read_back(paper, rules):
    (found,) = sheets_in_picture(File("photo", paper.photograph(0.7)), 0, None, [rules], keep=True)
    return found.record, judge(found.record, rules, lone=True)


def lines(sheet):
    return [(row.kind, row.written) for row in sheet.rows]


def klaverjas():
    rng = random.Random(1)
    points = [rng.randrange(20, 140) for _ in range(16)]
    hands = [(own, rng.choice([None, None, 20, 50]), 162 - own, rng.choice([None, 20, 40])) for own in points]
    sums = added(hands)
    total = Row(Kind.TOTAL, (sums[0] + sums[1], None, sums[2] + sums[3], None))
    return Sheet((*(Row(Kind.HAND, hand) for hand in hands), Row(Kind.SUBTOTAL, sums), total))


def zero_sum(players, hands):
    rng, rows = random.Random(players), []
    for hand in range(hands):
        stake = rng.choice([10, 20, 30, 50])
        values = [stake * (min(players, 4) - 1), *[-stake] * (min(players, 4) - 1)]
        rng.shuffle(values)
        values[hand % 5 : hand % 5] = [None] * (players == 5)
        rows.append(tuple(values))
    return Sheet((*(Row(Kind.HAND, row) for row in rows), Row(Kind.TOTAL, added(rows))))


@pytest.mark.parametrize(
    ("game", "sets", "entrants", "language", "sheet"),
    [
        ("kop-a3d", 1, 4, "pl", play(KOP, random.Random(2), notation="a3d", extras=False).sheet),
        ("troefcall", 1, 2, "nl", evening(1)),
        ("troefcall", 6, 2, "en", evening(6)),
        ("klaverjas", 1, 2, "nl", klaverjas()),
        ("zero-sum", 1, 3, "pl", zero_sum(3, 12)),
        ("zero-sum", 1, 5, "en", zero_sum(5, 35)),
    ],
    ids=lambda value: "" if isinstance(value, Sheet) else None,
)
def test_what_was_written_on_a_printed_sheet_is_read_back(game, sets, entrants, language, sheet):
    rules = load_rules(game)
    paper = printed(rules, sets, language, entrants=entrants if game == "zero-sum" else None)
    numbers = read_qr(paper.printed).players[::-1]
    paper.write_rows(sheet)
    paper.write_head(numbers)
    record, verdict = read_back(paper, rules)
    assert (record.head.start_numbers, lines(record.paper), verdict.findings) == (numbers, lines(sheet), ())


@pytest.mark.parametrize(
    ("page", "sheet", "skipped"),
    [(0, play(KOP, random.Random(2), notation="a3d", extras=False).sheet, 3), (1, evening(1), 0), (2, evening(8), 0)],
    ids=["kop", "one-set", "evening"],
)
def test_sheets_printed_by_release_1_are_still_read(page, sheet, skipped):
    paper = PrintedSheet(RELEASE_1.read_bytes(), page)
    total = [row.kind for row in sheet.rows].index(Kind.TOTAL)
    paper.lines = [BlankLine(Purpose(row.kind)) for row in sheet.rows]
    paper.lines[total:total] = [BlankLine(Purpose.PENALTY)] * skipped
    numbers = tuple(range(paper.form.entrants, 0, -1))
    paper.write_rows(sheet)
    paper.write_head(numbers)
    record, _ = read_back(paper, TROEFCALL if page else KOP)
    assert (record.head.round, record.head.table, record.head.start_numbers) == (1, 1, numbers)
    assert lines(record.paper) == lines(sheet)


def test_a_tick_beside_a_fifteen_marks_the_prize_and_any_other_is_a_remark():
    games = [(15, None), (None, 15), (2, None), (None, 5)]
    sheet = Sheet((*(Row(Kind.HAND, game) for game in games), Row(Kind.TOTAL, added(games))))
    paper = printed(TROEFCALL)
    paper.write_rows(sheet, prizes=[1, 3])
    record, _ = read_back(paper, TROEFCALL)
    assert (record.prizes, [remark.row for remark in record.paper.remarks]) == ({1: True}, [3])


@pytest.mark.parametrize(("kop_in", "penalty_in", "faults"), [(7, 43, 0), (33, 12, 1)])
def test_the_spare_lines_belong_to_the_hands_in_their_boxes(kop_in, penalty_in, faults):
    """Six points may be given only in the last four hands."""
    rng = random.Random(kop_in)
    hands = [Row(Kind.HAND, tuple(rng.sample([2, 2, -2, -2], 4)), hand) for hand in range(1, 45)]
    hands[kop_in - 1 : kop_in] = [Row(Kind.HAND, line, kop_in) for line in ((24, -8, -8, -8), (0, 10, -5, -5))]
    own = [row.written for row in hands]
    sums = [Row(Kind.SUBTOTAL, added([[max(0, way * v) * way for v in row] for row in own[:41]])) for way in (1, -1)]
    running = [Row(Kind.HAND, added(own[: hand + 1]), hand) for hand in range(41, 45)]
    penalty = Row(Kind.PENALTY, (None, None, -6, None), penalty_in)
    total = Row(Kind.TOTAL, added([*own, penalty.written]))
    sheet = Sheet((*hands[:41], *sums, Row(Kind.SUBTOTAL, added(own[:41])), *running, penalty, total))
    paper = printed(KOP, language="pl", seed=kop_in)
    paper.write_rows(sheet)
    record, verdict = read_back(paper, KOP)
    assert (lines(record.paper), record.paper.rows[-2].hand) == (lines(sheet), penalty_in)
    assert [finding.row for finding in verdict.findings] == [len(sheet.rows) - 2] * faults


def test_points_in_the_box_for_a_penaltys_hand_are_asked_about():
    sheet = play(KOP, random.Random(1), notation="a3d", extras=False).sheet
    paper = printed(KOP)
    paper.write_rows(sheet)
    assert read_back(paper, KOP)[1].status == "verified"
    paper.write(-6, paper.form.hand_box(paper.form.penalty_lines[0]), 3.5)
    assert read_back(paper, KOP)[1].status == "review"


def under(area, by=11):
    return area._replace(top=area.top + by, bottom=area.bottom + by)


def arrow(paper, one, other):
    """From just over one start number to just over the other."""
    start, end = (SCALE * np.array([box.centre[0], box.top + 1]) for box in (one, other))
    loose_ink.arrow(paper.paper, start, end, np.array([0, -3 * SCALE]), 5 * SCALE)


CHANGES = {
    "struck": lambda paper, box: paper.write(Text("5", struck=True), box),
    "scribbled": lambda paper, box: paper.write(Text("5", corrected=True), box),
    "doubled": lambda paper, box: (
        paper.write(5, box._replace(right=box.centre[0] - 2)),
        paper.write(1, box._replace(left=box.centre[0] + 2)),
    ),
    "another-under-it": lambda paper, box: (paper.write(5, box), paper.write(1, under(box), 5)),
    "arrow": lambda paper, box: (paper.write(5, box), arrow(paper, paper.form.number_box(0), box)),
    "round": lambda paper, box: (paper.write(5, box), paper.write(2, places.ROUND._replace(left=38))),
    "table": lambda paper, box: (paper.write(5, box), paper.write(2, places.TABLE._replace(left=85, right=97))),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_in_the_head_names_nobody(change):
    paper = printed(TROEFCALL)
    paper.write_rows(evening(1))
    paper.write(1, paper.form.number_box(0))
    CHANGES[change](paper, paper.form.number_box(1))
    head = head_of(open_page(paper.photograph()))
    assert (head.altered, head.start_numbers) == (True, (None, None))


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
    code = Code("a1b2c3d4", 2, 1000, Form(2, 26, results=5, prize_hands=4), (7, 4000))
    assert read_code(str(code)) == code
    foreign = ("menu", "S1 key 1.1.9.50.0", "S1 key 1.1.4.50.0.7", "S2 key 1.1.4.50.0", "S3 key 1.1.4.50.1.1.0.0.0.0")
    assert [read_code(text) for text in foreign] == [None] * 5
