"""From readings to a sheet: any layout is found, the rules settle unclear ink, and clear ink is never repaired."""

from dataclasses import replace
from random import Random

import pytest

from pipeline.game import load_rules, recognised_games
from pipeline.game.points import plus
from pipeline.readings import Head, Reading
from pipeline.reconcile import reconcile
from pipeline.refusal import Refusal
from pipeline.sheet import Box, Kind, Row, Sheet, Status
from pipeline.verdict.audit import audit
from training.readings import WORD, blurred_eye, lay_out, placed, seen, sharp_eye
from training.rounds import play, slips_for
from training.slips import MISWRITINGS

GAMES = KOP, TROEFCALL = recognised_games()
ROUND = play(KOP, Random(1), notation="a3d", extras=False).sheet
ROUND = Sheet(tuple(replace(row, struck=()) for row in ROUND.rows))
EVENING = next(s for seed in range(99) if len((s := play(TROEFCALL, Random(seed), extras=False).sheet).rows) == 21)
TOTAL = next(index for index, row in enumerate(ROUND.rows) if row.kind is Kind.TOTAL)


def values(sheet):
    return [[value or 0 for value in row.written] for row in sheet.rows]


def doubts(sheet):
    return [(index, column) for index, row in enumerate(sheet.rows) for column in row.doubtful]


def check(*readings, games=GAMES):
    rules, sheet = reconcile(readings, games)
    return sheet, audit(sheet, rules)


def assert_verified_as(expected, *readings):
    sheet, result = check(*readings)
    assert (result.status, values(sheet)) == (Status.VERIFIED, values(expected))
    return sheet


def table_of(sheet, **layout):
    """The one table of a sheet: a line of names, and a column of hand numbers."""
    return lay_out(sheet, sharp_eye, **layout).tables[0]


def with_ink(sheet, *cells):
    table = table_of(sheet)
    for row, column, chances in cells:
        table[row + 1][column + 1] = seen(chances)
    return Reading([placed(table)])


def line(*cells):
    return [cell if cell is WORD else sharp_eye(cell) for cell in cells]


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize(("blocks", "joined"), [(1, False), (2, False), (2, True), (3, True), (4, False), (4, True)])
def test_any_layout(blocks, joined, numbered):
    for seed, rules in enumerate([KOP, KOP, KOP, TROEFCALL]):
        played = play(rules, Random(seed + 10 * blocks)).sheet if rules is KOP else EVENING
        sheet = assert_verified_as(played, lay_out(played, sharp_eye, blocks=blocks, joined=joined, numbered=numbered))
        assert [(row.kind, row.hand) for row in sheet.rows] == [(row.kind, row.hand) for row in played.rows]


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("overlap", [0, 4])
def test_two_photos_in_either_order(numbered, overlap):
    halves = [Sheet(ROUND.rows[: 22 + overlap]), Sheet(ROUND.rows[22:])]
    readings = [lay_out(half, sharp_eye, numbered=numbered) for half in halves]
    assert assert_verified_as(ROUND, *readings).rows[0].boxes[0].page == 0
    assert assert_verified_as(ROUND, *reversed(readings)).rows[0].boxes[0].page == 1


@pytest.mark.parametrize("numbered", [True, False])
def test_photos_of_the_tops_and_the_feet_of_two_blocks_with_lines_cut_through(numbered):
    table = table_of(ROUND, blocks=2, joined=True, numbered=numbered)
    cut_through = line(*([None] * numbered + [66, None, 221, 6]) * 2)
    tops, feet = (Reading([placed(part)]) for part in ([*table[:15], cut_through], [cut_through, *table[11:]]))
    assert_verified_as(ROUND, tops, feet)
    assert_verified_as(ROUND, feet, tops)


def test_the_edge_of_a_block_that_the_other_photo_shows_holds_no_penalties():
    left, right = lay_out(ROUND, sharp_eye, blocks=2).tables
    edge = [[*cells, sharp_eye([-6, -1, -4, 2][row % 4])] for row, cells in enumerate(left)]
    assert_verified_as(ROUND, Reading([placed(edge)]), Reading([right]))
    assert check(Reading([placed(edge), placed(right, left=900)]))[1].status is Status.REVIEW  # with no other photo


def test_hands_that_repeat_are_no_overlap():
    hands = [Row(Kind.HAND, (sign, sign, -sign, -sign)) for sign in [1, -1] * 22]
    sheet = Sheet((*hands, Row(Kind.TOTAL, (0, 0, 0, 0))))
    halves = Sheet(sheet.rows[:25]), Sheet(sheet.rows[25:])
    assert_verified_as(sheet, *(lay_out(half, sharp_eye, numbered=False) for half in halves))


def test_titles_start_numbers_signatures_and_empty_lines_are_passed_over():
    names, *rows = table_of(ROUND)
    head = [line(WORD, 2, WORD, 7, None), line(None, 12, 3, 40, 21), names]
    table = [*head, *rows[:9], line(9, None, None, None, None), *rows[9:], line(WORD, WORD, 11, WORD, WORD)]
    speck = replace(seen({1: 0.7, None: 0.3}), faint=True)
    table = [[*row[:3], speck if index == 20 else sharp_eye(None), *row[3:]] for index, row in enumerate(table)]
    assert_verified_as(ROUND, Reading([placed(table)]))


def test_a_round_number_in_the_title_is_no_game():
    assert_verified_as(EVENING, Reading([placed([line(WORD, 2, None), *table_of(EVENING)])]))


def test_a_nought_above_the_first_hand_is_no_sum():
    table = [line(WORD, WORD, 2), line(None, 0, None), *table_of(EVENING)[1:]]
    assert_verified_as(EVENING, Reading([placed(table)]))


def test_a_wrong_label_does_not_overrule_the_numbers():
    table = [[replace(row[0], label="Razem"), *row[1:]] if row[0].word else row for row in table_of(ROUND)]
    assert [row.kind for row in assert_verified_as(ROUND, Reading([table])).rows] == [row.kind for row in ROUND.rows]


def test_a_total_line_set_apart():
    *rows, total = table_of(EVENING)
    assert_verified_as(EVENING, Reading([placed(rows), placed([total], top=2000)]))


def test_a_struck_out_line_written_again_is_a_correction():
    table = table_of(ROUND)
    table.insert(8, [sharp_eye(None), *(sharp_eye(value, struck=True) for value in (10, -10, -10, 10))])
    assert_verified_as(ROUND, Reading([placed(table)]))


def test_the_rules_settle_an_unclear_digit():
    right = ROUND.rows[5].written[0]
    assert_verified_as(ROUND, with_ink(ROUND, (5, 0, {-97: 0.8, right: 0.2})))


def test_a_cell_that_only_the_rules_can_read_is_recovered_and_doubtful():
    right = ROUND.rows[5].written[0]
    sheet, result = check(with_ink(ROUND, (5, 0, {-right: 1, right: 0.0003})))
    assert (values(sheet), doubts(sheet), result.status) == (values(ROUND), [(5, 0)], Status.REVIEW)


def test_a_scorer_who_writes_every_plus_did_not_leave_one_out():
    row, column = next((r, row.written.index(-2)) for r, row in enumerate(ROUND.rows) if -2 in row.written)
    bare = with_ink(ROUND, (row, column, {2: 0.99, -2: 0.01}))
    assert doubts(check(bare)[0]) == [(row, column)]
    table = bare.tables[0]
    signed = [[replace(cell, text=f"+{cell.text}") if cell.text.isdigit() else cell for cell in line] for line in table]
    signed[row + 1] = table[row + 1]
    assert_verified_as(ROUND, Reading([signed]))


def test_the_sums_choose_between_two_legal_games():
    row, column = next((r, row.written.index(2)) for r, row in enumerate(EVENING.rows) if 2 in row.written)
    sheet, _ = check(with_ink(EVENING, (row, column, {5: 0.6, 2: 0.4})))
    assert values(sheet) == values(EVENING)


def test_two_misreadings_that_cancel_are_doubtful():
    games = [(2, None), (5, None), (None, 2), (None, 2)]
    sheet = Sheet((*(Row(Kind.HAND, game, n) for n, game in enumerate(games, 1)), Row(Kind.TOTAL, (7, 4))))
    found, result = check(with_ink(sheet, (0, 0, {5: 0.6, 2: 0.4}), (1, 0, {2: 0.6, 5: 0.4})))
    assert (result.status, doubts(found)) == (Status.REVIEW, [(0, 0), (1, 0)])


def test_a_total_is_not_bent_to_fit():
    right = ROUND.rows[TOTAL].written[1]
    sheet, result = check(with_ink(ROUND, (TOTAL, 1, {right + 10: 0.99, right: 0.01})))
    assert result.status is Status.REVIEW
    assert doubts(sheet) == [(TOTAL, 1)]


@pytest.mark.parametrize(
    ("rules", "slip"),
    [(r, s) for r in GAMES for s in slips_for(r) if s in MISWRITINGS],
    ids=lambda x: getattr(x, "name", x),
)
def test_a_clearly_written_slip_is_never_repaired(rules, slip):
    for seed in range(3):
        played = play(rules, Random(seed), slip=slip)
        sheet, result = check(lay_out(played.sheet, sharp_eye))
        assert values(sheet) == values(played.sheet)
        assert [finding.row for finding in result.findings] == [played.slip_row]


@pytest.mark.parametrize("sheets", [30, pytest.param(600, marks=pytest.mark.long)])
def test_with_blurred_ink_only_an_unclear_cell_that_no_sum_carries_can_hide_a_slip(sheets):
    verified = hidden = 0
    for seed in range(sheets):
        rng = Random(seed)
        played = play(GAMES[seed % 5 == 0], rng, slip="any" if seed % 2 else None)
        reading = lay_out(played.sheet, blurred_eye(rng))
        sheet, result = check(reading)
        if result.status is Status.VERIFIED and played.slip:
            hidden += 1
            cells = {cell.box: cell for table in reading.tables for line in table for cell in line}
            row = sheet.rows[played.slip_row]
            assert played.slip == "uncarried", seed
            assert min(cells[box].likelihood(v) for box, v in zip(row.boxes, row.written, strict=True)) > -3, seed
        elif result.status is Status.VERIFIED:
            verified += 1
            assert values(sheet) == values(played.sheet), seed
    assert verified >= 0.6 * sheets / 2
    assert hidden <= sheets // 600


def test_a_line_that_the_reader_lost_is_for_review_where_the_numbers_skip():
    sheet, result = check(lay_out(Sheet(ROUND.rows[:12] + ROUND.rows[13:]), sharp_eye))
    assert (result.status, [(f.code, f.row) for f in result.findings]) == (Status.REVIEW, [("missing-hand", 12)])
    assert sheet.rows[12].hand == 14


@pytest.mark.parametrize("sheet", [ROUND, EVENING], ids=["kop", "troefcall"])
def test_a_line_that_stands_twice_is_one_finding(sheet):
    found, result = check(lay_out(Sheet(sheet.rows[:7] + sheet.rows[6:]), sharp_eye))
    assert [(finding.code, finding.row) for finding in result.findings] == [("extra-hand", 7)]
    assert (7, 0) in doubts(found)


@pytest.mark.parametrize("lost", [1, 2, 6, 17])
def test_a_game_left_out_is_found_by_the_numbers_and_its_subtotal_is_no_game(lost):
    _, result = check(lay_out(Sheet(EVENING.rows[:lost] + EVENING.rows[lost + 1 :]), sharp_eye))
    assert [(finding.code, finding.row) for finding in result.findings] == [("missing-hand", lost)]


def test_a_hand_left_out_is_found_although_a_digit_of_the_subtotal_is_unclear():
    short = Sheet(ROUND.rows[:12] + ROUND.rows[13:])
    value = short.rows[39].written[0]
    _, result = check(with_ink(short, (39, 0, {value + 1: 0.9, value: 0.1})))
    assert [(finding.code, finding.row) for finding in result.findings] == [("missing-hand", 12)]


def test_sums_may_stand_on_numbered_lines():
    table = table_of(ROUND)
    for number, cells in enumerate(table[1:], 1):
        cells[0] = sharp_eye(number)
    assert_verified_as(ROUND, Reading([placed(table)]))


def test_one_set_with_a_slip_and_stray_numbers_is_still_a_sheet():
    rows = [(1, 0, 15), (2, 0, 2), (3, 5, 0), (4, 1, 0), (WORD, 7, 17), (None, 7, None), (WORD, 7, 17)]
    table = [line(None, 1, None), line(None, WORD, WORD), *(line(*row) for row in rows)]
    _, result = check(Reading([placed(table)]))
    assert result.findings[0].row == 3


def test_two_pairs_between_columns_of_specks_are_one_block():
    rows = [(0, 2), (5, 0), (0, 2), (12, 0), (17, 4), (0, 2), (0, 2), (2, 0), (0, 2), (2, 6), (19, 10)]
    table = [line(None, WORD, WORD, 1), *(line(None, *row, None) for row in rows)]
    assert_verified_as(Sheet(tuple(Row(Kind.HAND, row) for row in rows)), Reading([placed(table)]))


def test_where_nearly_all_is_struck_out_a_doubled_hand_is_no_correction():
    rows = [replace(row, struck=(0, 1, 2, 3)) for row in (*ROUND.rows[:6], *ROUND.rows[5:40])]
    _, result = check(lay_out(Sheet((*rows, *ROUND.rows[40:])), sharp_eye))
    assert [(finding.code, finding.row) for finding in result.findings] == [("extra-hand", 6)]


def test_a_first_game_written_twice_is_no_subtotal():
    assert check(lay_out(Sheet(EVENING.rows[:1] + EVENING.rows), sharp_eye))[1].status is Status.REVIEW


def test_a_subtotal_that_the_running_totals_ignore_may_be_misread():
    sheet, result = check(with_ink(ROUND, (40, 0, {ROUND.rows[40].written[0] + 1: 1.0})))
    assert (result.status, doubts(sheet)) == (Status.REVIEW, [(40, 0)])


def test_a_photo_that_ends_under_a_set_may_have_lost_the_rest():
    first_set = lay_out(Sheet(EVENING.rows[:5]), sharp_eye)
    assert check(first_set)[1].status is Status.VERIFIED
    assert check(replace(first_set, cut_off=True))[1].status is Status.REVIEW
    assert_verified_as(EVENING, replace(lay_out(EVENING, sharp_eye), cut_off=True))


def test_two_whole_sheets_are_not_one():
    other = play(KOP, Random(2), notation="running").sheet
    assert check(lay_out(ROUND, sharp_eye), lay_out(other, sharp_eye))[1].status is not Status.VERIFIED


def test_an_unfinished_round():
    hands = ROUND.rows[:30]
    total = Row(Kind.TOTAL, tuple(map(sum, zip(*(row.written for row in hands), strict=True))))
    _, result = check(lay_out(Sheet((*hands, total)), sharp_eye))
    assert (result.status, [finding.code for finding in result.findings]) == (Status.DISCREPANCY, ["missing-hand"])


def test_a_penalty_among_running_totals_that_is_a_legal_hand_as_well_is_told_by_the_next_line():
    hands = [(-5, -5, -5, 15), (-2, 2, 2, -2), *[(-6, 6, 6, -6), (6, -6, -6, 6), (2, -2, 2, -2)] * 14]
    rows, total = [], (0, 0, 0, 0)
    for number, hand in enumerate(hands, 1):
        if number == 3:
            rows.append(Row(Kind.PENALTY, (-3, 1, 1, 1)))
            total = plus(total, rows[-1].written)
        total = plus(total, hand)
        rows.append(Row(Kind.HAND, total, number))
    sheet = Sheet((*rows, Row(Kind.TOTAL, total)))
    assert_verified_as(sheet, lay_out(sheet, sharp_eye, numbered=False))


def first_penalty(sheet):
    return next((set(row.written) for row in sheet.rows[:30] if row.kind is Kind.PENALTY), None)


def test_a_penalty_in_the_margin_is_asked_about():
    rounds = (play(KOP, Random(seed)) for seed in range(99))
    played = next(one for one in rounds if first_penalty(one.sheet) == {-3, None})
    rows = list(played.sheet.rows)
    place = next(index for index, row in enumerate(rows) if row.kind is Kind.PENALTY)
    del rows[place]
    note = replace(sharp_eye(-3), box=Box(520, 100 + 40 * place, 600, 140 + 40 * place))
    sheet, result = check(replace(lay_out(Sheet(tuple(rows)), sharp_eye), notes=(note,)))
    assert (result.status, result.findings, values(sheet)) == (Status.REVIEW, (), values(played.sheet))
    assert check(replace(lay_out(ROUND, sharp_eye), notes=(note,)))[1].status is Status.REVIEW


def test_a_round_number_on_a_dotted_line_is_no_penalty():
    title = replace(WORD, box=Box(0, 30, 90, 60)), replace(sharp_eye(-3), box=Box(110, 30, 150, 60))
    assert_verified_as(ROUND, replace(lay_out(ROUND, sharp_eye), notes=title))


def test_numbers_that_fit_nowhere_are_not_dropped():
    table = table_of(ROUND)
    table.insert(20, line(None, 31, 8, 77, 12))
    assert check(Reading([placed(table)]))[1].status is not Status.VERIFIED


def test_the_ticked_scorer_gets_the_tie_point():
    hands = [Row(Kind.HAND, (1, 1, -1, -1), number) for number in range(1, 45)]
    reading = lay_out(Sheet((*hands, Row(Kind.TOTAL, (44, 45, -45, -44)))), sharp_eye)
    rules, sheet = reconcile([replace(reading, head=Head(scorer=1, lowest=2))], GAMES)
    assert audit(sheet, rules, scorer=1, lowest=2).status is Status.VERIFIED


def test_a_game_from_a_rules_file():
    rules = load_rules("kop-koscian")
    played = play(rules, Random(3)).sheet
    sheet, result = check(lay_out(played, sharp_eye, blocks=2), games=[rules])
    assert (result.status, values(sheet)) == (Status.VERIFIED, values(played))


@pytest.mark.parametrize("width", [1, 2, 4, 9])
def test_a_table_of_another_game_is_refused(width):
    rng = Random(width)
    table = [line(*(rng.choice([None, *range(1, 10)]) for _ in range(width))) for _ in range(18)]
    for tables in ([placed(table)], []):
        with pytest.raises(Refusal, match="no-sheet"):
            reconcile([Reading(tables)], GAMES)
