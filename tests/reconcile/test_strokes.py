"""Whatever stands in or around the table is either explained or put to the organiser."""

from dataclasses import replace
from random import Random

import pytest

from pipeline.game import recognised_games
from pipeline.readings import Reading
from pipeline.reconcile import reconcile
from pipeline.sheet import Box, Kind, Row, Sheet
from training.readings import WORD, lay_out, placed, seen, sharp_eye
from training.rounds import play

GAMES = KOP, TROEFCALL = recognised_games()
HANDS = [(4, 4, -4, -4), (-4, 4, 4, -4), (6, -6, -6, 6), (-2, -2, 2, 2)] * 11
TOTAL = 44
ROUND = Sheet((*(Row(Kind.HAND, hand, n) for n, hand in enumerate(HANDS, 1)), Row(Kind.TOTAL, (44, 0, -44, 0))))
PRINTED = replace(WORD, printed=1.0)


def struck(value):
    return sharp_eye(value, struck=True)


def both(old, new):
    """A cell with two numbers, as the reader hands it over."""
    return replace(seen({int(old.text): 0.5, int(new.text): 0.5}), struck=old.struck / 2, parts=(old, new))


def read(*cells, notes=(), sheet=ROUND):
    table = lay_out(sheet, sharp_eye).tables[0]
    for row, column, cell in cells:
        table[row + 1][column + 1] = cell
    return reconcile([Reading([placed(table)], notes=tuple(notes))], GAMES)[1]


def asked(sheet):
    return [(index, column) for index, row in enumerate(sheet.rows) for column in row.doubtful] + list(sheet.remarks)


def note(cell, row, left=520):
    return replace(cell, box=Box(left, 145 + 40 * row, left + 60, 175 + 40 * row))


def test_a_struck_total_is_asked_about_although_it_adds_up():
    assert asked(read((TOTAL, 0, struck(44)))) == [(TOTAL, 0)]


@pytest.mark.parametrize(("row", "old"), [(TOTAL, 44), (0, 4)])
def test_the_number_beside_a_struck_one_is_what_the_paper_says(row, old):
    assert read((row, 0, both(struck(old), sharp_eye(24)))).rows[row].written[0] == 24
    corrected = read((row, 0, both(struck(24), sharp_eye(old))))
    assert (corrected.rows[row].written[0], asked(corrected)) == (old, [])


@pytest.mark.parametrize(("row", "fits"), [(TOTAL, 44), (0, 4)])
def test_the_rules_do_not_choose_between_two_numbers_in_a_cell(row, fits):
    assert asked(read((row, 0, both(sharp_eye(fits), sharp_eye(27))))) == [(row, 0)]
    assert asked(read((row, 0, replace(seen({fits: 0.6, 27: 0.4}), overwritten=0.9, ink=0.5)))) == [(row, 0)]


@pytest.mark.parametrize(
    ("chance", "ink", "is_asked"),
    [(0.6, 0.0, False), (0.6, 0.7, True), (0.95, 0.0, True)],
    ids=["unsure", "inky", "sure"],
)
def test_the_rules_do_not_drop_a_digit_that_is_there(chance, ink, is_asked):
    assert asked(read((0, 0, replace(seen({43: chance, 4: 1 - chance}), ink=ink)))) == [(0, 0)] * is_asked


def test_nor_do_they_drop_one_under_a_strike_that_cancels():
    assert asked(read((0, 0, seen({14: 0.98, 4: 0.02}, struck=True)), (1, 0, struck(-4)))) == [(0, 0)]


def test_a_second_number_that_only_may_be_struck_is_asked_about():
    assert asked(read((0, 0, both(replace(sharp_eye(35), struck=0.7), sharp_eye(4))))) == [(0, 0)]


@pytest.mark.parametrize(("ink", "is_asked"), [(0.0, False), (0.5, True)])
def test_a_doubtful_strike_through_a_hand_counts_where_it_has_left_ink(ink, is_asked):
    assert asked(read((0, 0, replace(sharp_eye(4), struck=0.6, ink=ink)))) == [(0, 0)] * is_asked


def test_a_plainly_overwritten_hand_that_reads_as_another_number_needs_no_spare_ink():
    assert asked(read((0, 0, replace(seen({9: 0.7, 4: 0.3}), overwritten=0.999)))) == [(0, 0)]
    assert asked(read((0, 0, replace(seen({4: 0.7, 9: 0.3}), overwritten=0.999)))) == []


def test_digits_far_apart_are_one_number():
    spaced = replace(seen({44: 0.3, 4: 0.7}), parts=(sharp_eye(4), sharp_eye(4)))
    assert asked(read((0, 0, spaced))) == [(0, 0)]
    assert asked(read((TOTAL, 0, replace(spaced, likelihoods=seen({44: 0.99, 4: 0.01}).likelihoods)))) == []


def test_entries_that_cancel_cause_no_question():
    assert asked(read((0, 0, struck(4)), (1, 0, struck(-4)))) == []
    sheets = [play(KOP, Random(seed)).sheet for seed in range(12)]
    reduced = [sheet for sheet in sheets if any(row.struck for row in sheet.rows)]
    assert reduced
    assert not any(asked(read(sheet=sheet)) for sheet in reduced)


def test_a_remainder_is_what_the_struck_entries_leave():
    assert asked(read((1, 0, struck(-4)), (2, 0, both(struck(6), sharp_eye(2))))) == []
    assert asked(read((1, 0, struck(-4)), (2, 0, both(struck(6), sharp_eye(8))))) == [(2, 0)]


def test_a_strike_that_cancels_nothing_takes_the_entry_back():
    assert asked(read((5, 1, struck(4)))) == [(5, 1)]


def test_a_word_in_place_of_a_zero_is_asked_about():
    assert asked(read((TOTAL, 1, WORD))) == [(TOTAL, 1)]


def test_a_value_beyond_all_reason_is_not_cut_down_to_fit():
    assert read((TOTAL, 0, seen({1044: 0.99999, 44: 0.00001}))).rows[TOTAL].written[0] == 1044


@pytest.mark.parametrize("cell", [sharp_eye(None), replace(sharp_eye(4), glare=True)])
def test_the_scorer_is_not_blamed_for_what_the_photo_hides(cell):
    assert asked(read((TOTAL, 0, cell))) == [(TOTAL, 0)]


def test_a_number_or_a_word_in_the_margin_is_a_remark():
    [number] = read(notes=[note(sharp_eye(26), TOTAL)]).remarks
    assert (number.text, number.row) == ("26", TOTAL)
    [words] = read(notes=[note(WORD, 7), note(WORD, 7, left=600)]).remarks
    assert (words.row, words.box.left, words.box.right) == (7, 520, 660)


def test_a_number_on_a_line_of_its_own_is_not_dropped():
    table = lay_out(ROUND, sharp_eye).tables[0]
    table.append([sharp_eye(value) for value in (None, None, 26, None, None)])
    assert asked(reconcile([Reading([placed(table)])], GAMES)[1])


def test_a_signature_is_no_remark_but_a_note_under_the_table_is():
    caption, name = note(PRINTED, TOTAL + 3, left=100), note(WORD, TOTAL + 3, left=180)
    assert read(notes=[caption, name]).remarks == ()
    assert len(read(notes=[name]).remarks) == 1
    assert len(read(notes=[caption, name, note(sharp_eye(10), TOTAL + 3, left=260)]).remarks) == 1


def test_many_remarks_are_one_question():
    assert len(read(notes=[note(WORD, row) for row in range(0, 40, 4)]).remarks) == 1


def test_a_faint_number_in_the_margin_is_a_remark_where_neat_words_stand_beside_it():
    number = note(replace(sharp_eye(2), faint=True), 7, left=700)
    assert read(notes=[number]).remarks == ()
    assert [remark.row for remark in read(notes=[note(PRINTED, 7, left=635), number]).remarks] == [7]


def test_a_number_squeezed_in_under_a_total_counts_though_the_rule_seems_to_strike_it():
    squeezed = replace(struck(46), box=Box(110, 165 + 40 * TOTAL, 190, 200 + 40 * TOTAL))
    assert [remark.text for remark in read(notes=[squeezed]).remarks] == ["46"]


def test_a_cell_with_ink_is_not_taken_for_empty_unasked():
    hands = [Row(Kind.HAND, (2, None), hand) for hand in range(1, 5)]
    evening = Sheet((*hands, Row(Kind.TOTAL, (8, 0))))
    assert asked(read(sheet=evening)) == []
    assert asked(read((1, 1, seen({5: 0.6, 3: 0.35, None: 0.05})), sheet=evening)) == [(1, 1)]


def test_a_hand_under_the_total_does_not_pass_for_two_penalties():
    assert asked(read(sheet=Sheet((*ROUND.rows, Row(Kind.HAND, (2, -2, 2, -2), 45)))))


@pytest.mark.parametrize(
    ("left", "row", "height", "remarks"),
    [(505, 7, 24, 1), (160, 7, 24, 1), (160, TOTAL, 24, 1), (700, 7, 24, 0), (160, -1, 24, 0)],
)
def test_loose_ink_is_a_remark_at_any_row_but_not_far_off_or_among_the_names(left, row, height, remarks):
    piece = Box(left, 148 + 40 * row, left + 20, 148 + 40 * row + height)
    sheet = reconcile([replace(lay_out(ROUND, sharp_eye), loose_ink=(piece,))], GAMES)[1]
    assert [remark.row for remark in sheet.remarks] == [row] * remarks


@pytest.mark.parametrize(("ink", "doubts"), [(0.0, []), (0.4, [(4, 0)])])
def test_a_strike_that_is_only_likely_is_asked_about_where_the_cell_has_ink_to_spare(ink, doubts):
    assert asked(read((4, 0, replace(sharp_eye(4), struck=0.9, ink=ink)))) == doubts


def test_loose_ink_in_a_cell_that_is_asked_about_is_no_second_question_but_a_line_through_its_row_is():
    table = lay_out(ROUND, sharp_eye).tables[0]
    table[8][1] = both(sharp_eye(-2), sharp_eye(27))
    small, line = Box(150, 425, 190, 450), Box(110, 435, 490, 445)
    for piece, remarks in ((small, []), (line, [7])):
        sheet = reconcile([Reading([placed(table)], loose_ink=(piece,))], GAMES)[1]
        assert (sheet.rows[7].doubtful, [remark.row for remark in sheet.remarks]) == ((0,), remarks)


def test_a_digit_that_the_scorer_always_writes_with_a_bar_is_not_taken_for_struck():
    def eye(value, _):
        return replace(sharp_eye(value), ink=0.4 * (abs(value or 0) == 6))

    table = lay_out(ROUND, eye).tables[0]
    table[3][1], table[5][1] = (replace(eye(value, False), struck=0.9, ink=0.4) for value in (6, 4))
    assert asked(reconcile([Reading([placed(table)])], GAMES)[1]) == [(4, 0)]


def test_neat_words_in_the_margin_are_a_remark_unless_they_are_surely_printed():
    assert len(read(notes=[note(replace(WORD, printed=0.7), 7)]).remarks) == 1
    assert read(notes=[note(PRINTED, 7)]).remarks == ()


def test_a_total_is_not_read_through_a_scribble():
    assert asked(read((TOTAL, 0, replace(seen({None: 0.6, 44: 0.4}), ink=0.8)))) == [(TOTAL, 0)]
