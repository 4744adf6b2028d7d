"""A ruling does what it says, on the result that it was given for."""

from dataclasses import replace

import pytest

from pipeline.game import load_rules
from pipeline.sheet import Finding, Kind, Remark, Row, Sheet
from pipeline.text import phrases
from pipeline.usecases import corrections, history, intake, review, roster, sheets, standings
from pipeline.usecases.sheet_change import changing
from pipeline.usecases.totals import enter_totals
from pipeline.usecases.trial import Unconfirmed, accepting
from pipeline.verdict.judge import judge
from pipeline.verdict.record import Act, Meeting, Placing, Record, Ruling
from pipeline.wording import LANGUAGES
from tests.tournament.club import (
    ORDERED,
    WHO,
    added,
    as_csv,
    asks,
    kop,
    kop_rows,
    send,
    set_rows,
    state,
    tournament,
    troefcall,
)

TABLE = (1, 2, 3, 4)
WRONG_TOTAL = kop_rows(total=(23, -1, 9, -13))
FINE = Ruling(Act.PENALTY, values=(0, -3, 0, 0))
EVENING = set_rows((2, 2, 5, -2), (12, -2, -2, -2), (2, 2, -2, -2))


@pytest.fixture
def day(tmp_path):
    return kop(tmp_path, 20)


@pytest.fixture
def evening(tmp_path):
    """The tournament, and the sheet that stayed on table 1."""
    file = troefcall(tmp_path, 6, rounds=3)
    return file, send(file, (1, 2), EVENING, 1, 1)


def rule(file, sheet, *rulings, **options):
    review.rule(file, sheet, sheets.view(file, sheet).version, *rulings, **options, who="judge")


def counted(file):
    """Each result's points, once it is shown that its published lines add up to them."""
    results = standings.results(file, hands=True).tables
    for result in results:
        columns = tuple(map(sum, zip(*(line.counted for line in result.lines if line.counted), strict=True)))
        assert not result.lines or roster.rules(file).by_entrant(columns) == result.totals
    return [result.points for result in results]


@pytest.mark.parametrize(
    ("rulings", "points"),
    [
        ([FINE, Ruling(Act.OVERRULE)], (23, -4, 9, -13)),
        ([Ruling(Act.OVERRULE), FINE], (23, -4, 9, -13)),
        ([FINE, Ruling(Act.OVERRULE, values=(10, 5, -5, -10))], (10, 2, -5, -10)),
        ([FINE, Ruling(Act.TOTALS, values=(10, 5, -5, -10))], (10, 2, -5, -10)),
        ([Ruling(Act.VOID, row=0), Ruling(Act.OVERRULE)], (8, 4, 14, -8)),
        ([Ruling(Act.OVERRULE), Ruling(Act.VOID, row=0)], (8, 4, 14, -8)),
    ],
)
def test_a_penalty_or_a_void_hand_counts_whatever_is_overruled(day, rulings, points):
    rule(day, send(day, TABLE, WRONG_TOTAL), *rulings)
    assert counted(day) == [points]


def test_a_ruling_that_a_later_one_replaced_is_not_published(day):
    rule(day, send(day, TABLE, WRONG_TOTAL), Ruling(Act.RECOMPUTED), Ruling(Act.OVERRULE, values=(10, 5, -5, -10)))
    assert [ruling.act for ruling in standings.results(day).tables[0].rulings] == [Act.OVERRULE]


def test_a_penalty_inside_a_hand_gets_a_line_of_its_own_and_counts_once(day):
    hands = [(15, -8, -5, -5), *ORDERED[1:]]
    sheet = send(day, TABLE, kop_rows(hands, total=(23, -4, 9, -13)))
    [hidden] = [option for option in review.questions(day)[0].options if option.act is Act.PENALTY and option.row == 0]
    rule(day, sheet, hidden, Ruling(Act.OVERRULE))
    assert counted(day) == [(23, -4, 9, -13)]
    [result] = standings.results(day, hands=True).tables
    assert [(line.kind, line.counted) for line in result.lines[:2]] == [("hand", ORDERED[0]), ("penalty", FINE.values)]
    assert phrases.ruled(result, result.rulings[0], "en", ["Ann", "Ben", "Cy", "Di"]) == "Penalty given (#1): Ben -3"


@pytest.mark.parametrize(
    ("ruling", "refusal"),
    [
        (Ruling(Act.OVERRULE, values=(10, None, None, None)), "tournament.values-needed"),
        (Ruling(Act.AMEND, values=(2, 2, -2, -2)), "rulings.nothing-missing"),
        (Ruling(Act.SHORTENED), "rulings.nothing-missing"),
        (Ruling(Act.PENALTY, values=(None, 3, None, None)), "rulings.penalty-is-minus"),
        (Ruling(Act.PENALTY, values=(0, 0, 0, 0)), "rulings.penalty-needed"),
        (replace(FINE, row=5), "rulings.not-hidden-there"),
        (Ruling(Act.TOTALS, values=(40, -15, -20, -35)), "rulings.totals-short"),
    ],
)
def test_a_ruling_that_is_incomplete_or_would_do_nothing_is_refused(day, refused, ruling, refusal):
    sheet = send(day, TABLE, kop_rows())
    with refused(refusal):
        rule(day, sheet, Ruling(Act.VOID, row=7), ruling)
    assert state(day, sheet) == "verified"


def test_hands_that_were_left_out_are_added_one_by_one_and_must_be_legal(day, refused):
    sheet = send(day, TABLE, kop_rows(length=42))
    with refused("tournament.amended-illegal"):
        rule(day, sheet, Ruling(Act.AMEND, values=(3, 3, -3, -3)))
    for left in (["slip"], []):
        rule(day, sheet, Ruling(Act.AMEND, values=(2, 2, -2, -2)))
        assert asks(day) == left
    with refused("rulings.nothing-missing"):
        rule(day, sheet, Ruling(Act.AMEND, values=(2, 2, -2, -2)))
    assert counted(day) == [(27, 3, -13, -17)]


def test_totals_that_only_penalties_explain_count_once_that_is_confirmed(day, refused):
    totals = {1: dict(zip(TABLE, (40, -15, -20, -35), strict=True))}
    with refused("tournament.at-table"):
        enter_totals(day, 1, totals, who=WHO)
    enter_totals(day, 1, totals, with_penalties=[1], who=WHO)
    assert counted(day) == [(40, -15, -20, -35)]


def test_a_ruling_on_an_evening_belongs_to_one_set(evening, refused):
    file, sheet = evening
    for ruling in (Ruling(Act.PENALTY, values=(0, 2)), Ruling(Act.OVERRULE, values=(8, 0))):
        with refused("rulings.which-set"):
            rule(file, sheet, ruling)
    rule(file, sheet, Ruling(Act.PENALTY, values=(0, 2), result=0), Ruling(Act.OVERRULE, values=(8, 0), result=1))
    assert counted(file) == [(9, 4), (8, 0), (4, 4)]
    results = standings.results(file).tables
    assert [[ruling.act for ruling in result.rulings] for result in results] == [["penalty"], ["overrule"], []]


def test_a_set_for_which_another_sheet_was_chosen_takes_no_ruling(evening, refused):
    file, sheet = evening
    review.choose(file, send(file, (1, 2), set_rows((2, 2, 2, 2)), 1, 1), sheet, who=WHO)
    with refused("rulings.counts-elsewhere"):
        rule(file, sheet, Ruling(Act.PENALTY, values=(0, 2), result=0))
    assert counted(file) == [(8, 0), (12, 6), (4, 4)]


def test_a_ruling_follows_its_set_when_lines_are_typed_above_it(tmp_path):
    file = troefcall(tmp_path, 6, rounds=3)
    sheet = corrections.type_in(file, set_rows((12, -2, -2, -2), (2, 2, -2, -2)), who=WHO)
    rule(file, sheet, Ruling(Act.PENALTY, values=(0, 2), result=0))
    corrections.retype(file, sheet, sheets.view(file, sheet).version, EVENING, who=WHO)
    assert [result.points for result in sheets.view(file, sheet).results] == [(9, 2), (12, 8), (4, 4)]


def test_rulings_stored_for_a_whole_evening_keep_their_meaning():
    def points(*rulings, rows=EVENING):
        record = Record("", paper=Sheet(tuple(rows)), rulings=rulings)
        return [result.points for result in judge(record, load_rules("troefcall")).results]

    assert points(Ruling(Act.PENALTY, values=(0, 2))) == [(9, 2), (12, 6), (4, 6)]
    assert points(Ruling(Act.OVERRULE, values=(1, 2, 3, 4, 5, 6))) == [(1, 2), (3, 4), (5, 6)]
    wrong_subtotal = [*EVENING[:4], Row(Kind.SUBTOTAL, (10, 2)), *EVENING[5:]]
    assert points(Ruling(Act.OVERRULE), rows=wrong_subtotal)[0] == (9, 2)
    assert points(Ruling(Act.OVERRULE, result=0), rows=wrong_subtotal)[0] == (10, 2)


def test_a_correction_asks_before_it_withdraws_a_ruling_that_gave_points(day):
    sheet = send(day, TABLE, kop_rows())
    rule(day, sheet, Ruling(Act.VOID, row=0))
    correction = (day, sheet, sheets.view(day, sheet).version, 0, (12, -4, -4, -4))
    with pytest.raises(Unconfirmed) as asked:
        corrections.correct(*correction, who=WHO)
    assert [note.key for note in asked.value.consequences.warnings] == ["rulings.lapses-void"]
    with accepting(asked.value.consequences):
        corrections.correct(*correction, who=WHO)
    assert state(day, sheet) == "discrepancy"


@pytest.mark.parametrize("removed", [1, 2])
@pytest.mark.parametrize("from_round", [1, 2])
def test_the_first_ruling_for_a_pair_removed_in_mid_set_gives_the_games_left_to_its_opponents(
    tmp_path, removed, from_round
):
    file = troefcall(tmp_path, rounds=2)
    with accepting():
        roster.withdraw(file, removed, from_round, removed=True, who=WHO)
    sheet = send(file, (1, 2), set_rows((5, -2)), 1, 1)
    first = review.questions(file)[0].options[0]
    assert all(phrases.ruling(first, language) for language in LANGUAGES)
    rule(file, sheet, first)
    assert counted(file)[0] == {1: (5, 6), 2: (9, 2)}[removed]


def test_an_upload_only_raises_a_question_about_a_forfeit_or_a_set_that_counts(evening):
    file, _ = evening
    with accepting():
        roster.withdraw(file, 3, 1, removed=True, who=WHO)
    before = counted(file)
    send(file, (3, 4), set_rows((-2, -2, -2, -2)), 1, 2)
    send(file, (2, 1), set_rows((2, 2, 2, 2)), 1, 1)
    assert (counted(file), sorted(asks(file))) == (before, ["second", "whose"])


def test_a_file_that_is_sent_again_for_a_table_that_counts_takes_nothing_from_it(day):
    early = as_csv(["Player 1", "Player 2", "Player 3", "Player 4"], kop_rows(ORDERED * 2))
    added(day, "early.csv", early, round=2, table=3, who="helper")
    send(day, TABLE, kop_rows(), 1, 1)
    added(day, "early.csv", early, round=1, table=1, who="helper")
    assert (counted(day), asks(day)) == ([(23, -1, -9, -13)], ["second"])


def test_a_rival_can_be_another_tables(day):
    send(day, TABLE, kop_rows(), 1, 1)
    second = send(day, TABLE, kop_rows(ORDERED * 2), 1, 1)
    review.another_tables(day, second, sheets.view(day, second).version, who=WHO)
    assert asks(day) == ["whose"]
    review.place(day, second, sheets.view(day, second).version, Placing((Meeting(1, 2, (5, 6, 7, 8)),)), who=WHO)
    assert (counted(day), asks(day)) == ([(23, -1, -9, -13), (46, -2, -18, -26)], [])


@pytest.mark.parametrize(
    ("total", "penalty", "points"),
    [(None, None, (23, -1, -9, -13)), (None, FINE, (23, -4, -9, -13)), ((23, -4, -9, -13), FINE, (23, -4, -9, -13))],
)
def test_a_remark_changes_nothing_or_becomes_a_penalty_that_counts_once(day, total, penalty, points):
    typed = (
        as_csv([f"Player {number}" for number in TABLE], kop_rows(total=total)) + b"\nPlayer 2 gets -3 for a misdeal"
    )
    intake.receive(day, "sheet.csv", typed, who=WHO)
    [question] = review.questions(day)
    assert (counted(day), "-3 for a misdeal" in phrases.question(question)) == ([], True)
    review.answer_remark(day, question.sheet, question.version, question.remark, penalty, who=WHO)
    assert (counted(day), asks(day)) == ([points], [])


def test_a_lone_sheet_with_a_remark_is_not_verified():
    paper = Sheet(tuple(kop_rows()), remarks=(Remark(row=3),))
    verdict = judge(Record("", paper=paper), load_rules("kop-a3d"), lone=True)
    assert (verdict.status, verdict.state, [finding.row for finding in verdict.findings]) == ("review", "review", [3])


def test_the_judge_sees_each_total_and_place_as_written_and_under_each_fix(day):
    view = sheets.view(day, send(day, TABLE, WRONG_TOTAL))
    written, recomputed, *_ = review.outcomes(day, view.record, view.questions[0])
    assert (written.points, written.places) == ((23, -1, 9, -13), (1, 3, 2, 4))
    assert (recomputed.points, recomputed.places) == ((23, -1, -9, -13), (1, 2, 3, 4))


def test_closing_a_round_says_how_many_it_closed_or_why_none(tmp_path, refused):
    file = troefcall(tmp_path, 6, rounds=2)
    send(file, (1, 2), set_rows((2, 2, 2, 2), (2, -5)), 1, 1)
    with refused("rulings.none-ends-early"):
        review.close_round(file, 1, who=WHO)
    assert (review.close_round(file, 2, who=WHO), counted(file)) == (1, [(8, 0), (2, 5)])


def missing(file):
    return [(one.round, one.table, one.why, one.count) for one in standings.results(file).missing]


def test_what_is_missing_goes_by_result_on_an_evenings_sheet(tmp_path):
    file = troefcall(tmp_path, rounds=2)
    rows = set_rows((2, 2, 2, 2), (2, 2, 2, 2))
    send(file, (1, 2), [*rows[:-1], Row(Kind.TOTAL, (17, 0))], 1, 1)
    assert missing(file) == [
        (round, table, why, 1) for round in (1, 2) for table, why in enumerate(("discrepancy", "sheet"), 1)
    ]


def test_a_field_that_seats_itself_misses_a_result_for_each_table_that_it_needs(tmp_path):
    file = kop(tmp_path, 23, "none", rounds=1)
    assert missing(file) == [(1, None, "players", 6)]
    send(file, TABLE, kop_rows())
    send(file, (5, 6, 7, 8), WRONG_TOTAL)
    assert missing(file) == [(1, None, "discrepancy", 1), (1, None, "players", 4)]


def test_in_a_game_of_two_columns_a_hand_is_amended_by_column_and_all_else_by_pair(tmp_path, refused):
    file = tournament(
        tmp_path, "klaverjas", [roster.Entry(name) for name in "AB"], "rotation", settings={"hands": 2}, rounds=1
    )
    rows = [
        Row(Kind.HAND, (100, 20, 62, None)),
        Row(Kind.HAND, (90, None, 82, 50)),
        Row(Kind.TOTAL, (210, None, 194, None)),
    ]
    sheet = corrections.type_in(file, rows, Placing((Meeting(1, 1, (1, 2)),)), who=WHO)
    with refused("tournament.amended-illegal"):
        rule(file, sheet, Ruling(Act.AMEND, row=1, values=(90, 0, 73, 50)))
    with refused("rulings.totals-impossible"):
        rule(file, sheet, Ruling(Act.TOTALS, values=(210, 185)))
    rule(file, sheet, Ruling(Act.AMEND, row=1, values=(90, 0, 72, 50)), Ruling(Act.PENALTY, values=(None, -20)))
    assert counted(file) == [(210, 164)]


def photographed(file, table, rows, **changes):
    """Stands in for a photo of that table's sheet that was read as these rows."""
    players = tuple(range(4 * table - 3, 4 * table + 1))
    sheet = corrections.type_in(file, rows, Placing((Meeting(1, table, players),)), who=WHO)
    with changing(file, sheet, sheets.view(file, sheet).version, WHO, "correct") as draft:
        draft.record = replace(draft.record, photos=(sheet,), **changes)
    return sheet


def test_one_paper_counts_for_a_second_table_only_if_it_is_said_to_be_another(day):
    first, second = (photographed(day, table, kop_rows()) for table in (1, 2))
    [question] = review.questions(day)
    assert (question.ask, question.sheet, question.other, len(counted(day))) == ("copy", second, first, 1)
    review.choose(day, second, first, who=WHO)
    assert [result.table for result in standings.results(day).tables] == [2]
    history.undo(day, who=WHO)
    review.not_a_copy(day, second, question.version, first, who=WHO)
    assert (asks(day), len(counted(day))) == ([], 2)


def test_a_photo_that_was_to_be_taken_again_gives_way_to_its_retake(day):
    cut_off = photographed(day, 1, kop_rows()[:30], troubles=(Finding("photo.cut-off"),))
    photographed(day, 1, kop_rows())
    assert (state(day, cut_off), asks(day), counted(day)) == ("set-aside", [], [(23, -1, -9, -13)])


def test_a_sheet_that_is_moved_to_a_table_takes_nothing_from_the_one_that_counts_there(day):
    moved = send(day, (5, 6, 7, 8), kop_rows(ORDERED * 2))
    send(day, TABLE, kop_rows())
    review.place(day, moved, sheets.view(day, moved).version, Placing((Meeting(1, 1, TABLE),)), who=WHO)
    assert (counted(day), asks(day)) == ([(23, -1, -9, -13)], ["second"])
