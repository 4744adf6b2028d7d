from dataclasses import replace
from random import Random

import pytest

from pipeline.rules import load_rules
from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Act, Meeting, Placing, Record, Ruling
from pipeline.tournament.verdict import judge
from pipeline.usecases import corrections, events, keeping, review, sheets, standings, words
from pipeline.usecases.totals import compare_totals, enter_totals
from pipeline.wording import LANGUAGES
from tests.event.club import ORDERED, WHO, asks, card, kop, kop_rows, points, send, set_rows, state, troefcall
from training.rounds import play, slips_for

TABLE = (1, 2, 3, 4)
RIGHT = {1: (5, 23), 2: (3, -1), 3: (2, -9), 4: (1, -13)}
WRONG_SIGN = kop_rows([ORDERED[0], (4, 4, 4, -4), *ORDERED[2:]])
WRONG_TOTAL = kop_rows(total=(23, -1, 9, -13))


@pytest.fixture
def event(tmp_path):
    return kop(tmp_path, 20)


def rule(event, sheet, ruling):
    review.rule(event, sheet, sheets.view(event, sheet).version, ruling, who="judge")


def correct(event, sheet, row, values):
    corrections.correct(event, sheet, sheets.view(event, sheet).version, row, values, who=WHO)


def test_a_ruling_changes_the_result_and_leaves_the_paper(event, refused):
    sheet = send(event, TABLE, WRONG_SIGN)
    assert (state(event, sheet), points(event)) == ("discrepancy", {})
    with refused("event.hands-not-legal"):
        rule(event, sheet, Ruling(Act.RECOMPUTED))
    with refused("event.amended-illegal"):
        rule(event, sheet, Ruling(Act.AMEND, row=1, values=(3, 3, -3, -3)))
    rule(event, sheet, review.questions(event)[0].options[0])
    assert (state(event, sheet), points(event)) == ("ruled", RIGHT)
    (table,) = card(event, 1)
    assert (table.lines[1].written, table.lines[1].counted, table.lines[1].ruled) == ((4, 4, 4, -4), ORDERED[1], True)
    assert table.rulings[0].who == "judge"


def test_a_correction_changes_the_paper_and_is_logged(event):
    sheet = send(event, TABLE, WRONG_TOTAL)
    correct(event, sheet, 44, (23, -1, -9, -13))
    assert (state(event, sheet), points(event)) == ("verified", RIGHT)
    change = keeping.log(event, sheet)[0]
    assert (change.who, change.before, change.after) == (WHO, "45: 23 -1 9 -13", "45: 23 -1 -9 -13")
    assert keeping.undo(event, who=WHO) == sheet
    assert state(event, sheet) == "discrepancy"


def test_undo_goes_back_step_by_step_but_not_over_anothers_change(event, refused):
    sheet = send(event, TABLE, WRONG_TOTAL)
    correct(event, sheet, 44, (1, 1, 1, 1))
    correct(event, sheet, 44, (2, 2, 2, 2))
    keeping.undo(event, who=WHO)
    assert sheets.view(event, sheet).written_totals == (1, 1, 1, 1)
    rule(event, sheet, Ruling(Act.RECOMPUTED))
    with refused("event.cannot-undo"):
        keeping.undo(event, who=WHO)
    with refused("event.nothing-to-undo"):
        keeping.undo(event, who="nobody")


def test_two_people_never_overwrite_each_other(event, refused):
    seen = sheets.view(event, send(event, TABLE, WRONG_TOTAL))
    corrections.correct(event, seen.id, seen.version, 44, (23, -1, -9, -13), who="first")
    with refused("event.changed-meanwhile"):
        corrections.correct(event, seen.id, seen.version, 44, (0, 0, 0, 0), who="second")
    assert points(event) == RIGHT


@pytest.mark.parametrize(
    ("rows", "rulings", "third"),
    [
        (WRONG_TOTAL, [Ruling(Act.RECOMPUTED)], (2, -9)),
        (WRONG_TOTAL, [Ruling(Act.OVERRULE)], (3, 9)),
        (WRONG_TOTAL, [Ruling(Act.OVERRULE, values=(1, 2, 3, -6))], (4, 3)),
        (WRONG_TOTAL, [Ruling(Act.RECOMPUTED), Ruling(Act.PENALTY, values=(0, 0, -6, 0))], (1, -15)),
        (WRONG_SIGN, [Ruling(Act.VOID, row=1)], None),
        (kop_rows(length=30), [Ruling(Act.SHORTENED)], (2, -9)),
        (kop_rows(length=43), [Ruling(Act.AMEND, values=(-1, -1, 1, 1))], (2, -9)),
    ],
)
def test_each_kind_of_ruling(event, rows, rulings, third):
    sheet = send(event, TABLE, rows)
    assert asks(event) == ["slip"]
    for ruling in rulings:
        rule(event, sheet, ruling)
    assert points(event).get(3) == third
    assert asks(event) == ([] if third else ["tie"])  # without the hand, two are level


def test_a_ruling_settles_only_its_own_finding(event):
    rows = [*WRONG_SIGN[:-1], Row(Kind.TOTAL, (40, -1, -1, -13))]
    sheet = send(event, TABLE, rows)
    for left in (2, 1):
        assert (asks(event), points(event)) == (["slip"] * left, {})
        rule(event, sheet, review.questions(event)[0].options[0])
    assert points(event) == RIGHT


def test_a_ruling_does_not_outlive_the_reading_that_it_was_given_on(event):
    sheet = send(event, TABLE, WRONG_TOTAL)
    rule(event, sheet, Ruling(Act.RECOMPUTED))
    rule(event, sheet, Ruling(Act.PENALTY, values=(-3, 0, 0, 0)))
    correct(event, sheet, 0, (21, -7, -7, -7))
    assert state(event, sheet) == "discrepancy"
    assert [ruling.act for ruling in sheets.view(event, sheet).record.rulings] == [Act.PENALTY]


def test_lines_are_inserted_and_dropped_with_the_rulings_in_step(event):
    sheet = send(event, TABLE, WRONG_SIGN)
    rule(event, sheet, Ruling(Act.AMEND, row=1, values=ORDERED[1]))
    corrections.drop_line(event, sheet, sheets.view(event, sheet).version, 0, who=WHO)
    assert (state(event, sheet), sheets.view(event, sheet).record.rulings[0].row) == ("discrepancy", 0)
    corrections.insert_line(event, sheet, sheets.view(event, sheet).version, 0, Kind.HAND, ORDERED[0], who=WHO)
    assert points(event) == RIGHT


def test_a_doubt_comes_before_a_ruling_and_one_answer_ends_it(event):
    rows = kop_rows()
    rows[2] = replace(rows[2], doubtful=(1,))
    corrections.type_in(event, rows, Placing((Meeting(1, 1, TABLE),)), who=WHO)
    (question,) = review.questions(event)
    assert (question.ask, question.row, question.columns, points(event)) == ("doubt", 2, (1,), {})
    corrections.correct(event, question.sheet, question.version, question.row, question.written, who=WHO)
    assert points(event) == RIGHT


def test_slips_that_change_a_result_come_first(event):
    harmless = send(event, TABLE, [*WRONG_SIGN[:-1], kop_rows()[-1]])
    serious = send(event, (5, 6, 7, 8), WRONG_TOTAL)
    assert [question.sheet for question in review.questions(event)] == [serious, harmless]


def test_totals_only_are_checked_and_stay_labelled(event, refused):
    good = {1: {1: 23, 2: -1, 3: -9, 4: -13}}
    with refused("event.at-table"):
        enter_totals(event, 1, good | {2: {5: 10, 6: 1, 7: -2, 8: -8}}, who=WHO)
    assert points(event) == {}
    for _ in range(2):
        enter_totals(event, 1, good, who=WHO)
    assert (points(event), asks(event)) == (RIGHT, [])
    assert standings.results(event).tables[0].unaudited
    (line,) = sheets.listed(event)
    corrections.retype(event, line.id, line.version, kop_rows(), who=WHO)
    assert (state(event, line.id), standings.results(event).tables[0].unaudited) == ("verified", False)


def test_totals_that_were_handed_in_are_compared(event):
    send(event, TABLE, kop_rows())
    handed_in = b"name;round;small\nPlayer 1;1;23\nPlayer 2;1;1\nPlayer 5;1;4"
    differences = compare_totals(event, handed_in)
    assert [(one.name, one.handed_in, one.counted) for one in differences] == [
        ("Player 2", 1, -1),
        ("Player 5", 4, None),
    ]


def test_void_games_and_a_set_that_was_broken_off(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    whole, broken = send(event, (1, 2), set_rows((2, 5, -2, 2))), send(event, (3, 4), set_rows((2, -5)))
    rule(event, whole, Ruling(Act.VOID, row=1))
    rule(event, broken, next(one for one in review.questions(event)[0].options if one.values == (4, 0)))
    assert points(event) == {1: (4, 2), 2: (2, -2), 3: (6, 1), 4: (5, -1)}


def test_loose_sheets_of_either_game_are_kept_and_nobody_is_asked_whose(tmp_path):
    event = events.loose(tmp_path)
    first, second = send(event, "abcd", WRONG_TOTAL), send(event, "ab", set_rows((2, 15, 2, 2)))
    assert [(line.id, line.game) for line in sheets.listed(event)] == [(first, "kop-a3d"), (second, "troefcall")]
    correct(event, first, 44, (23, -1, -9, -13))
    assert (asks(event), events.listed(tmp_path)) == ([], [])


def test_a_sheet_is_checked_while_it_is_typed(event):
    rows = sheets.blank_rows(event)
    rows[:4] = [replace(row, written=(4, 4, 4, -4)) for row in rows[:4]]
    assert "unbalanced-hand" in {finding.code for finding in sheets.try_rows(event, rows).findings}
    assert sheets.listed(event) == []


@pytest.mark.parametrize("game", ["kop-a3d", "troefcall"])
def test_the_first_ruling_offered_settles_any_one_slip(game):
    rules, chance = load_rules(game), Random(5)
    for slip in slips_for(rules) * 4:
        played = play(rules, chance, slip=slip)
        record = Record("", game, paper=played.sheet)
        (question,) = judge(record, rules, lone=True).questions
        assert all(words.question(question, one) and words.ruling(question.options[0], one) for one in LANGUAGES)
        verdict = judge(replace(record, rulings=question.options[:1]), rules, lone=True)
        if question.options[0].act is Act.SHORTENED and verdict.questions:
            continue  # a running total leaps over the hand that was left out, which is for the judge to see
        assert verdict.state == "ruled", (slip, question)
        if question.options[0].act is Act.RECOMPUTED or "counted" in question.finding.context:
            before_tie = [
                [small - point for small, point in zip(one.small, one.tie_point or (0,) * rules.columns, strict=True)]
                for one in verdict.shares
            ]
            assert tuple(map(sum, zip(*before_tie, strict=True))) == played.totals


def test_fixes_that_are_equally_likely_are_all_offered(event):
    send(event, TABLE, WRONG_SIGN)
    (question,) = review.questions(event)
    amended = {option.values for option in question.options if option.act is Act.AMEND}
    assert amended == {(4, 4, -4, -4), (4, -4, 4, -4), (-4, 4, 4, -4)}


def test_closing_a_round_passes_over_a_sheet_with_a_gap(event):
    send(event, TABLE, kop_rows(length=30))
    gap = send(event, (5, 6, 7, 8), [row for row in kop_rows(length=30) if row.hand != 9])
    review.close_round(event, 1, who="judge")
    assert (points(event), state(event, gap)) == (RIGHT, "discrepancy")


def test_the_scorers_own_big_points_can_be_upheld(event):
    sheet = send(event, TABLE, [*kop_rows(), Row(Kind.BIG_POINTS, (4, 3, 2, 1))])
    rule(event, sheet, Ruling(Act.OVERRULE))
    assert points(event)[1] == (4, 23)


def test_undo_with_no_change_named_never_reaches_the_seating(event, refused):
    with refused("event.nothing-to-undo"):
        keeping.undo(event, who=WHO)
