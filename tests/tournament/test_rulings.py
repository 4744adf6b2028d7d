from dataclasses import replace
from random import Random

import pytest

from pipeline.game import load_rules
from pipeline.sheet import Kind, Row
from pipeline.text import phrases
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, history, intake, review, roster, seating, sheets, standings, tournaments
from pipeline.usecases.totals import compare_totals, enter_totals
from pipeline.verdict.admissible import admitted
from pipeline.verdict.judge import judge
from pipeline.verdict.record import Act, Meeting, Placing, Record, Ruling
from pipeline.wording import LANGUAGES
from tests.tournament.club import (
    ORDERED,
    WHO,
    as_csv,
    asks,
    card,
    kop,
    kop_rows,
    points,
    send,
    set_rows,
    state,
    troefcall,
)
from training.rounds import play, slips_for

TABLE = (1, 2, 3, 4)
RIGHT = {1: (5, 23), 2: (3, -1), 3: (2, -9), 4: (1, -13)}
WRONG_SIGN = kop_rows([ORDERED[0], (4, 4, 4, -4), *ORDERED[2:]])
WRONG_TOTAL = kop_rows(total=(23, -1, 9, -13))


@pytest.fixture
def tournament_file(tmp_path):
    return kop(tmp_path, 20)


def rule(tournament_file, sheet, ruling):
    review.rule(tournament_file, sheet, sheets.view(tournament_file, sheet).version, ruling, who="judge")


def correct(tournament_file, sheet, row, values):
    corrections.correct(tournament_file, sheet, sheets.view(tournament_file, sheet).version, row, values, who=WHO)


def test_a_ruling_changes_the_result_and_leaves_the_paper(tournament_file, refused):
    sheet = send(tournament_file, TABLE, WRONG_SIGN)
    assert (state(tournament_file, sheet), points(tournament_file)) == ("discrepancy", {})
    with refused("tournament.hands-not-legal"):
        rule(tournament_file, sheet, Ruling(Act.RECOMPUTED))
    with refused("tournament.amended-illegal"):
        rule(tournament_file, sheet, Ruling(Act.AMEND, row=1, values=(3, 3, -3, -3)))
    rule(tournament_file, sheet, review.questions(tournament_file)[0].options[0])
    assert (state(tournament_file, sheet), points(tournament_file)) == ("ruled", RIGHT)
    (table,) = card(tournament_file, 1)
    assert (table.lines[1].written, table.lines[1].counted, table.lines[1].ruled) == ((4, 4, 4, -4), ORDERED[1], True)
    assert table.rulings[0].who == "judge"


def test_a_correction_changes_the_paper_and_is_logged(tournament_file):
    sheet = send(tournament_file, TABLE, WRONG_TOTAL)
    correct(tournament_file, sheet, 44, (23, -1, -9, -13))
    assert (state(tournament_file, sheet), points(tournament_file)) == ("verified", RIGHT)
    change = history.log(tournament_file, sheet)[0]
    assert (change.who, change.before, change.after) == (WHO, "Total: 23 -1 9 -13", "Total: 23 -1 -9 -13")
    assert history.undo(tournament_file, who=WHO) == sheet
    assert state(tournament_file, sheet) == "discrepancy"


def test_undo_goes_back_step_by_step_but_not_over_anothers_change(tournament_file, refused):
    sheet = send(tournament_file, TABLE, WRONG_TOTAL)
    correct(tournament_file, sheet, 44, (1, 1, 1, 1))
    correct(tournament_file, sheet, 44, (2, 2, 2, 2))
    history.undo(tournament_file, who=WHO)
    assert sheets.view(tournament_file, sheet).written_totals == (1, 1, 1, 1)
    rule(tournament_file, sheet, Ruling(Act.RECOMPUTED))
    with refused("tournament.cannot-undo"):
        history.undo(tournament_file, who=WHO)
    with refused("tournament.nothing-to-undo"):
        history.undo(tournament_file, who="nobody")


def test_two_people_never_overwrite_each_other(tournament_file, refused):
    seen = sheets.view(tournament_file, send(tournament_file, TABLE, WRONG_TOTAL))
    corrections.correct(tournament_file, seen.id, seen.version, 44, (23, -1, -9, -13), who="first")
    with refused("tournament.changed-meanwhile"):
        corrections.correct(tournament_file, seen.id, seen.version, 44, (0, 0, 0, 0), who="second")
    assert points(tournament_file) == RIGHT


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
def test_each_kind_of_ruling(tournament_file, rows, rulings, third):
    sheet = send(tournament_file, TABLE, rows)
    assert asks(tournament_file) == ["slip"]
    for ruling in rulings:
        rule(tournament_file, sheet, ruling)
    assert points(tournament_file).get(3) == third
    assert asks(tournament_file) == ([] if third else ["tie"])  # without the hand, two are level


def test_a_ruling_settles_only_its_own_finding(tournament_file):
    rows = [*WRONG_SIGN[:-1], Row(Kind.TOTAL, (40, -1, -1, -13))]
    sheet = send(tournament_file, TABLE, rows)
    for left in (2, 1):
        assert (asks(tournament_file), points(tournament_file)) == (["slip"] * left, {})
        rule(tournament_file, sheet, review.questions(tournament_file)[0].options[0])
    assert points(tournament_file) == RIGHT


def test_a_ruling_does_not_outlive_the_reading_that_it_was_given_on(tournament_file):
    sheet = send(tournament_file, TABLE, WRONG_TOTAL)
    rule(tournament_file, sheet, Ruling(Act.RECOMPUTED))
    rule(tournament_file, sheet, Ruling(Act.PENALTY, values=(-3, 0, 0, 0)))
    correct(tournament_file, sheet, 0, (21, -7, -7, -7))
    assert state(tournament_file, sheet) == "discrepancy"
    assert [ruling.act for ruling in sheets.view(tournament_file, sheet).record.rulings] == [Act.PENALTY]


def test_lines_are_inserted_and_dropped_with_the_rulings_in_step(tournament_file):
    sheet = send(tournament_file, TABLE, WRONG_SIGN)
    rule(tournament_file, sheet, Ruling(Act.AMEND, row=1, values=ORDERED[1]))
    corrections.drop_line(tournament_file, sheet, sheets.view(tournament_file, sheet).version, 0, who=WHO)
    assert (state(tournament_file, sheet), sheets.view(tournament_file, sheet).record.rulings[0].row) == (
        "discrepancy",
        0,
    )
    corrections.insert_line(
        tournament_file, sheet, sheets.view(tournament_file, sheet).version, 0, Kind.HAND, ORDERED[0], who=WHO
    )
    assert points(tournament_file) == RIGHT


def test_a_doubt_comes_before_a_ruling_and_one_answer_ends_it(tournament_file):
    rows = kop_rows()
    rows[2] = replace(rows[2], doubtful=(1,))
    corrections.type_in(tournament_file, rows, Placing((Meeting(1, 1, TABLE),)), who=WHO)
    (question,) = review.questions(tournament_file)
    assert (question.ask, question.row, question.columns, points(tournament_file)) == ("doubt", 2, (1,), {})
    corrections.correct(tournament_file, question.sheet, question.version, question.row, question.written, who=WHO)
    assert points(tournament_file) == RIGHT


def test_slips_that_change_a_result_come_first(tournament_file):
    harmless = send(tournament_file, TABLE, [*WRONG_SIGN[:-1], kop_rows()[-1]])
    serious = send(tournament_file, (5, 6, 7, 8), WRONG_TOTAL)
    assert [question.sheet for question in review.questions(tournament_file)] == [serious, harmless]


def test_totals_only_are_checked_and_stay_labelled(tournament_file, refused):
    good = {1: {1: 23, 2: -1, 3: -9, 4: -13}}
    with refused("tournament.at-table"):
        enter_totals(tournament_file, 1, good | {2: {5: 10, 6: 1, 7: -2, 8: -8}}, who=WHO)
    assert points(tournament_file) == {}
    for _ in range(2):
        enter_totals(tournament_file, 1, good, who=WHO)
    assert (points(tournament_file), asks(tournament_file)) == (RIGHT, [])
    assert standings.results(tournament_file).tables[0].unaudited
    (line,) = sheets.listed(tournament_file)
    corrections.retype(tournament_file, line.id, line.version, kop_rows(), who=WHO)
    assert (state(tournament_file, line.id), standings.results(tournament_file).tables[0].unaudited) == (
        "verified",
        False,
    )


def test_totals_that_were_handed_in_are_compared(tournament_file):
    send(tournament_file, TABLE, kop_rows())
    handed_in = b"name;round;small\nPlayer 1;1;23\nPlayer 2;1;1\nPlayer 5;1;4"
    differences = compare_totals(tournament_file, handed_in)
    assert [(one.name, one.handed_in, one.counted) for one in differences] == [
        ("Player 2", 1, -1),
        ("Player 5", 4, None),
    ]


def test_void_games_and_a_set_that_was_broken_off(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    whole, broken = (
        send(tournament_file, (1, 2), set_rows((2, 5, -2, 2))),
        send(tournament_file, (3, 4), set_rows((2, -5))),
    )
    rule(tournament_file, whole, Ruling(Act.VOID, row=1))
    rule(
        tournament_file,
        broken,
        next(one for one in review.questions(tournament_file)[0].options if one.values == (4, 0)),
    )
    assert points(tournament_file) == {1: (4, 2), 2: (2, -2), 3: (6, 1), 4: (5, -1)}


def test_loose_sheets_of_either_game_are_kept_and_nobody_is_asked_whose(tmp_path):
    tournament_file = tournaments.loose(tmp_path)
    first, second = send(tournament_file, "abcd", WRONG_TOTAL), send(tournament_file, "ab", set_rows((2, 15, 2, 2)))
    assert [(line.id, line.game) for line in sheets.listed(tournament_file)] == [
        (first, "kop-a3d"),
        (second, "troefcall"),
    ]
    correct(tournament_file, first, 44, (23, -1, -9, -13))
    assert (asks(tournament_file), tournaments.listed(tmp_path)) == ([], [])


def test_a_sheet_is_checked_while_it_is_typed(tournament_file):
    rows = [Row(Kind.HAND, (4, 4, 4, -4), hand + 1) for hand in range(4)]
    assert "unbalanced-hand" in {finding.code for finding in sheets.try_rows(tournament_file, rows).findings}
    assert sheets.listed(tournament_file) == []


@pytest.mark.parametrize("game", ["kop-a3d", "troefcall", "klaverjas", "zero-sum"])
def test_every_ruling_offered_for_a_slip_can_be_given_and_the_first_settles_it(game):
    rules, chance = load_rules(game), Random(5)
    for slip in slips_for(rules) * 4:
        played = play(rules, chance, slip=slip)
        record = Record("", game, paper=played.sheet)
        unruled = judge(record, rules, lone=True)
        (question,) = unruled.questions
        for option in question.options:
            assert all(phrases.question(question, one) and phrases.ruling(option, one) for one in LANGUAGES)
            verdict = judge(replace(record, rulings=(admitted(option, record, rules),)), rules, lone=True)
            totals = tuple(map(sum, zip(*(result.totals for result in verdict.results), strict=True)))
            if option.act is Act.RECOMPUTED or (option.act is Act.AMEND and option.row is None):
                assert played.totals in (totals, *(one.values for one in question.options if one.gives_totals))
            elif (
                option.act is Act.OVERRULE
                and not option.values
                and len(verdict.results) == 1
                and unruled.written_totals
            ):
                assert unruled.written_totals in (totals, verdict.results[0].points)
            # A running total leaps over a hand that was left out, which is for the judge to see.
            if option is question.options[0] and option.act is not Act.SHORTENED:
                assert verdict.state == "ruled", (slip, question)


def test_fixes_that_are_equally_likely_are_all_offered(tournament_file):
    send(tournament_file, TABLE, WRONG_SIGN)
    (question,) = review.questions(tournament_file)
    amended = {option.values for option in question.options if option.act is Act.AMEND}
    assert amended == {(4, 4, -4, -4), (4, -4, 4, -4), (-4, 4, 4, -4)}


def test_closing_a_round_passes_over_a_sheet_with_a_gap(tournament_file):
    send(tournament_file, TABLE, kop_rows(length=30))
    gap = send(tournament_file, (5, 6, 7, 8), [row for row in kop_rows(length=30) if row.hand != 9])
    review.close_round(tournament_file, 1, who="judge")
    assert (points(tournament_file), state(tournament_file, gap)) == (RIGHT, "discrepancy")


def test_the_scorers_own_big_points_can_be_upheld(tournament_file):
    sheet = send(tournament_file, TABLE, [*kop_rows(), Row(Kind.BIG_POINTS, (4, 3, 2, 1))])
    rule(tournament_file, sheet, Ruling(Act.OVERRULE))
    assert points(tournament_file)[1] == (4, 23)


def test_undo_with_no_change_named_never_reaches_the_seating(tournament_file, refused):
    with refused("tournament.nothing-to-undo"):
        history.undo(tournament_file, who=WHO)


def test_a_remarks_penalty_stays_in_its_set_though_another_sets_sum_hides_the_same(tmp_path):
    rules_file = tmp_path / "fines.toml"
    rules_file.write_text(f"{load_rules('troefcall').text}\n[[penalties]]\npoints = 3\n", encoding="utf-8")
    pairs = [Entry(f"Pair {number}") for number in range(1, 5)]
    file = tmp_path / "evening.sqlite"
    tournaments.create(file, str(rules_file), "Test", rounds=2, who=WHO)
    roster.enter(file, pairs, who=WHO)
    seating.seat(file, "rotation", who=WHO)
    rows = set_rows((2, 2, 2, -2), (5, 5, 2, -2))
    rows[-2:] = [Row(Kind.SUBTOTAL, (9, 2)), Row(Kind.TOTAL, (15, 4))]
    data = as_csv(["Pair 1", "Pair 2"], rows) + b"\nPenalty for Pair 1: -3"
    [view] = intake.receive(file, "evening.csv", data, who=WHO).sheets
    review.answer_remark(file, view.id, view.version, 0, Ruling(Act.PENALTY, values=(-3, 0), result=0), who=WHO)
    assert [result.totals for result in sheets.view(file, view.id).results] == [(3, 2), (12, 2)]
