"""Photos of games whose hands are not listed: only ranges and sums can settle unclear ink."""

from dataclasses import replace
from random import Random

import pytest

from pipeline.game import load_rules
from pipeline.readings import Reading
from pipeline.reconcile import reconcile
from pipeline.sheet import Kind, Role, Row, Sheet, Status
from pipeline.verdict.audit import audit
from training.readings import WORD, lay_out, placed, seen, sharp_eye
from training.rounds import play, slips_for
from training.slips import MISWRITINGS

GAMES = KLAVERJAS, ZERO_SUM = load_rules("klaverjas"), load_rules("zero-sum")
KOP = load_rules("kop-a3d")


def values(sheet):
    return [[value or 0 for value in row.written] for row in sheet.rows]


def check(sheet, rules, *cells, **layout):
    """`cells` are read otherwise than they are written: a row, a column, and the cell."""
    reading = lay_out(sheet, sharp_eye, **layout)
    if cells:
        for row, column, cell in cells:
            reading.tables[0][row + 1][column + 1] = cell
        reading = Reading([placed(reading.tables[0])])
    found = reconcile([reading], [rules])[1]
    return found, audit(found, rules)


def with_total(*hands):
    total = tuple(sum(value or 0 for value in column) for column in zip(*hands, strict=True))
    return Sheet((*(Row(Kind.HAND, hand, number) for number, hand in enumerate(hands, 1)), Row(Kind.TOTAL, total)))


def test_a_total_that_repeats_the_last_hand_is_not_verified_as_running_totals():
    *hands, total = with_total((2, 2, -2, -2), (15, -5, -5, -5), (-4, 4, -4, 4), (-3, 9, -3, -3)).rows
    _, result = check(Sheet((*hands, replace(total, written=hands[-1].written))), ZERO_SUM)
    assert ([finding.code for finding in result.findings], result.totals) == (["wrong-total"], total.written)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_a_clean_sheet_is_verified_whatever_its_seats_stakes_and_blocks(rules, seed):
    played = play(rules, Random(seed))
    sheet, result = check(played.sheet, rules, blocks=1 + seed % 2, joined=seed % 4 == 1)
    assert (result.status, values(sheet), result.totals) == (Status.VERIFIED, values(played.sheet), played.totals)


@pytest.mark.parametrize(
    ("rules", "slip"),
    [(rules, slip) for rules in GAMES for slip in slips_for(rules) if slip in MISWRITINGS],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_clearly_written_slip_is_never_repaired(rules, slip):
    for seed in range(3):
        played = play(rules, Random(seed), slip=slip)
        sheet, result = check(played.sheet, rules)
        assert (values(sheet), [finding.row for finding in result.findings]) == (
            values(played.sheet),
            [played.slip_row],
        )


def test_the_row_and_the_column_together_settle_an_unclear_digit():
    played = play(KLAVERJAS, Random(1), extras=False).sheet
    points = played.rows[3].written[0] or 0
    sheet, result = check(played, KLAVERJAS, (3, 0, seen({points + 7: 0.7, points: 0.3})))
    assert (result.status, values(sheet)) == (Status.VERIFIED, values(played))


def test_unclear_roem_is_asked_about_where_the_sums_are_unclear_too():
    played = play(KLAVERJAS, Random(1), extras=False).sheet
    roem = [(row, played.rows[row].written[1]) for row in range(16) if played.rows[row].written[1]][:2]
    unclear = [(row, 1, seen({value: 0.5, value + 30: 0.5})) for row, value in roem]
    row = roem[0][0]
    unclear.append((16, 1, seen({played.rows[16].written[1]: 0.5, played.rows[16].written[1] + 30: 0.5})))
    unclear.append((17, 0, seen({played.rows[17].written[0]: 0.5, played.rows[17].written[0] + 30: 0.5})))
    sheet, result = check(played, KLAVERJAS, *unclear)
    assert (result.status, sheet.rows[row].doubtful) == (Status.REVIEW, (1,))


def test_a_word_is_nat_only_beside_all_the_points():
    sheets = (play(KLAVERJAS, Random(seed), extras=False).sheet for seed in range(99))
    played = next(sheet for sheet in sheets if any(row.written[2] == 162 for row in sheet.rows))
    nat = next(row for row in range(16) if played.rows[row].written[2] == 162)
    sheet, result = check(played, KLAVERJAS, (nat, 0, WORD))
    assert (result.status, values(sheet)) == (Status.VERIFIED, values(played))
    shared = next(row for row in range(16) if all(played.rows[row].written[::2]))
    assert check(played, KLAVERJAS, (shared, 0, WORD))[1].status is Status.REVIEW


def test_totals_of_five_digits():
    played = with_total(*[(3000 + 7 * hand, -1000, -2000 - 7 * hand) for hand in range(9)])
    assert check(played, ZERO_SUM)[1].totals == (27252, -9000, -18252)


def test_a_line_of_running_totals_that_the_reader_lost_is_asked_about():
    rows = play(ZERO_SUM, Random(2), notation="running", extras=False).sheet.rows
    sheet, result = check(Sheet(rows[:3] + rows[4:]), ZERO_SUM)
    assert (result.status, bool(sheet.rows[3].doubtful)) == (Status.REVIEW, True)


def test_a_penalty_at_the_foot_that_the_subtotal_already_holds():
    rows = [replace(row, struck=()) for row in play(KOP, Random(1), notation="a3d", extras=False).sheet.rows[:46]]
    rows[40:] = [replace(row, written=(row.written[0] - 3, *row.written[1:])) for row in rows[40:]]
    rows.insert(45, Row(Kind.PENALTY, (-3, None, None, None)))
    sheet, result = check(Sheet(tuple(rows)), KOP)
    assert (result.status, values(sheet)) == (Status.VERIFIED, values(Sheet(tuple(rows))))
    assert [row.role for row in sheet.rows[39:42]] == [Role.OWN, Role.SUM, Role.RUNNING]


def test_a_pair_without_any_roem_still_has_its_column():
    points = [(40 + 5 * hand, None, 122 - 5 * hand, 20 if hand == 3 else None) for hand in range(16)]
    *hands, sums = with_total(*points).rows
    sheet = Sheet((*hands, replace(sums, kind=Kind.SUBTOTAL), Row(Kind.TOTAL, (1240, None, 1372, None))))
    result = check(sheet, KLAVERJAS)[1]
    assert (result.status, result.totals) == (Status.VERIFIED, (1240, 1372))


@pytest.mark.parametrize("first", [(-21, 26, 47), (21, 26, 47)])
def test_a_wrong_first_line_of_running_totals_is_no_heading(first):
    lines = [
        first,
        *((-54 - 41 * hand, -10 + 22 * hand**2, 64 + 41 * hand - 22 * hand**2) for hand in range(8)),
    ]
    sheet = Sheet((*(Row(Kind.HAND, line) for line in lines), Row(Kind.TOTAL, lines[-1])))
    found, result = check(sheet, ZERO_SUM, numbered=False)
    assert (values(found), result.status is Status.VERIFIED) == (values(sheet), False)
