"""Rulings, rivals and remarks as the judge meets them in the browser, typos and double clicks included."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pipeline.sheet import Kind, Row
from pipeline.store import uploads
from pipeline.usecases import corrections, intake, review, roster, sheets, standings
from pipeline.usecases.sheet_change import changing
from pipeline.usecases.totals import enter_totals
from pipeline.usecases.trial import accepting
from pipeline.verdict.record import Act, Meeting, Placing, Ruling
from tests.dashboard.tournaments import ROWS, hand_in, seats, short_kop, with_row
from tests.tournament import club

pytestmark = pytest.mark.long

SAMPLES = Path(__file__).parents[2] / "samples"
WRONG_TOTAL = with_row(4, written=(12, 2, -4, 10))
WRONG_HAND = with_row(1, written=(15, -5, -5, 5))
PENALTY = Ruling(Act.PENALTY, values=(-3, 0, 0, 0))


@pytest.fixture
def tournament_file(server):
    return short_kop(server.folder, players=20)


def points(tournament_file):
    return [result.points for result in standings.results(tournament_file).tables]


def rulings(tournament_file, sheet):
    return sheets.view(tournament_file, sheet).record.rulings


def test_a_typo_in_a_correction_never_becomes_a_ruling(organiser, tournament_file):
    sheet, keyboard = hand_in(tournament_file, 1, WRONG_HAND), organiser.page.keyboard
    organiser.visit(tournament_file, "review")
    organiser.asked()
    keyboard.press("m")
    keyboard.type("o24-o\n")
    organiser.sees("“o24-o” is not a number")
    keyboard.type("24")
    expect(organiser.question.locator("input:focus")).to_have_value("24")
    keyboard.press("Escape")
    expect(organiser.question.locator(".fixes")).to_be_visible()
    organiser.answer("m", "-", "5", "Enter")
    assert (rulings(tournament_file, sheet), points(tournament_file)) == ((), [(12, 2, -4, -10)])


def test_an_answer_to_what_another_has_settled_is_refused_by_name(organiser, tournament_file):
    first, second = (hand_in(tournament_file, table, WRONG_TOTAL) for table in (1, 2))
    organiser.visit(tournament_file, "review")
    view = organiser.asked()[1]
    review.rule(tournament_file, first, view.version, Ruling(Act.OVERRULE), who="Zofia")
    organiser.answer("1")
    organiser.sees("changed in the meantime (Zofia)")
    assert (len(rulings(tournament_file, first)), rulings(tournament_file, second)) == (1, ())


def test_the_judge_sees_totals_and_places_under_each_fix_and_undoes_many_times(organiser, tournament_file):
    for table in (1, 2, 3):
        hand_in(tournament_file, table, WRONG_TOTAL)
    organiser.visit(tournament_file, "review")
    fixes = organiser.question.locator(".fixes tbody tr")
    expect(fixes.first.locator("td").last).to_contain_text("−10 place 4")
    expect(fixes.filter(has_text="as written").locator("td").last).to_contain_text("10 place 2")
    for key in "111uuu":
        organiser.answer(key)
    assert (points(tournament_file), len(review.questions(tournament_file))) == ([], 3)


def test_a_penalty_outlasts_an_overruling_and_a_double_click_withdraws_one_ruling(organiser, tournament_file):
    sheet, page = hand_in(tournament_file, 1, WRONG_TOTAL), organiser.page
    organiser.visit(tournament_file, "sheet", sheet=sheet, tool="ruling")
    page.locator("#ruling-penalty [name=cell]").first.fill("-3")
    organiser.click("Record the ruling")
    organiser.click("Give a ruling")
    organiser.select("The judge's ruling", "Overrule")
    organiser.sees("This counts on top")
    boxes = page.locator("#ruling-overrule [name=cell]")
    boxes.first.fill("20")
    organiser.click("Record the ruling")
    organiser.sees("Fill in a number for each of the 4")
    organiser.type_row(boxes, (20, 5, -5, -20))
    organiser.click("Record the ruling")
    organiser.sees_state("ruled")
    assert points(tournament_file) == [(17, 5, -5, -20)]

    page.locator("[data-do=unrule]").first.dblclick()
    expect(page.locator("[data-do=unrule]")).to_have_count(1)
    assert points(tournament_file) == [(20, 5, -5, -20)]
    for left in (2, 1, 0):
        page.locator(".log [data-do=undo]").first.click()
        expect(page.locator("[data-do=unrule]")).to_have_count(left)


def test_a_correction_under_a_ruling_asks_first(organiser, tournament_file):
    sheet = hand_in(tournament_file, 1)
    review.rule(
        tournament_file, sheet, sheets.view(tournament_file, sheet).version, Ruling(Act.VOID, row=0), who="Zofia"
    )
    organiser.visit(tournament_file, "sheet", sheet=sheet)
    cell = organiser.page.locator('input[data-cell="0-0"]')
    cell.fill("4")
    cell.press("Enter")
    organiser.sees("This withdraws a ruling by Zofia")
    organiser.page.get_by_role("dialog").get_by_test_id("stBaseButton-primary").click()
    organiser.sees_state("discrepancy")
    assert rulings(tournament_file, sheet) == ()


def test_an_undo_that_would_displace_a_later_sheet_asks_first(organiser, tournament_file):
    first, second = (hand_in(tournament_file, 1) for _ in range(2))
    organiser.visit(tournament_file, "review")
    organiser.asked()
    organiser.answer("2")
    corrections.set_aside(tournament_file, second, sheets.view(tournament_file, second).version, who="Zofia")
    third = hand_in(tournament_file, 1)
    review.rule(tournament_file, third, sheets.view(tournament_file, third).version, PENALTY, who="Zofia")
    organiser.page.keyboard.press("u")
    organiser.sees("Round 1, table 1: Player")
    organiser.page.get_by_role("dialog").get_by_test_id("stBaseButton-primary").click()
    organiser.sees("Which sheet counts?")
    assert [result.sheet for result in standings.results(tournament_file).tables] == [first]


def test_a_ruling_on_an_evening_goes_to_the_set_that_is_chosen(organiser):
    file, page = club.troefcall(organiser.server.folder, 6, rounds=3), organiser.page
    sheet = club.send(file, (1, 2), club.set_rows((2, 2, 5, -2), (12, -2, -2, -2), (2, 2, -2, -2)), 1, 1)
    organiser.visit(file, "sheet", sheet=sheet, tool="ruling")
    organiser.select("Set", "Set 1: Pair 1 – Pair 2")
    page.get_by_label("Pair 2 now 2").fill("2")
    organiser.click("Record the ruling")
    expect(page.locator(".rulings tr")).to_contain_text("Set 1 Add a penalty: Pair 2 +2")
    assert points(file) == [(9, 4), (12, 6), (4, 4)]


def test_the_games_left_to_a_removed_pair_go_to_its_opponents_with_one_key(organiser):
    file = club.troefcall(organiser.server.folder, rounds=2)
    with accepting():
        roster.withdraw(file, 1, 1, removed=True, who="test")
    club.send(file, (1, 2), club.set_rows((5, -2)), 1, 1)
    organiser.visit(file, "review")
    expect(organiser.question.locator(".fixes .primary")).to_contain_text("Award the games that are left: Pair 2 +4")
    organiser.answer("1")
    assert points(file)[0] == (5, 6)


def test_games_at_a_wrong_table_are_said_to_be_void(organiser):
    file = club.troefcall(organiser.server.folder, rounds=2)
    sheet = club.send(file, (1, 4), club.set_rows((2, 2, 2, 2)), 1, 1)
    organiser.visit(file, "review")
    organiser.sees("played at a wrong table are void")
    organiser.answer("x")
    assert club.state(file, sheet) == "set-aside"


def test_typed_totals_stand_beside_their_rival_which_may_be_another_tables(organiser, tournament_file):
    enter_totals(tournament_file, 1, {1: dict(zip(seats(tournament_file, 1), (9, 1, -4, -6), strict=True))}, who="test")
    sheet = hand_in(tournament_file, 1)
    organiser.visit(tournament_file, "review")
    organiser.sees("The results differ.")
    expect(organiser.question.locator(".rivals .points")).to_have_text(["Result91−4−6", "Result122−4−10"])
    organiser.answer("4")
    organiser.sees("You said that this sheet is another table's")
    assert (organiser.asked()[0].sheet, points(tournament_file)) == (sheet, [(9, 1, -4, -6)])


def test_two_photos_with_the_same_writing_both_count_if_they_are_two_papers(organiser, tournament_file):
    for table in (1, 2):
        view = sheets.view(tournament_file, hand_in(tournament_file, table))
        with changing(tournament_file, view.id, view.version, "test", "correct") as draft:
            file, _ = uploads.keep_file(draft.opened.db, "photo.jpg", bytes([table]), 0, "test", Placing())
            photo = uploads.keep_photo(draft.opened.db, file, 0, (SAMPLES / "kop-clean.jpg").read_bytes(), None)
            draft.record = replace(draft.record, photos=(photo,))
    organiser.visit(tournament_file, "review")
    organiser.sees("Is this the same paper?")
    assert len(points(tournament_file)) == 1
    organiser.answer("3")
    assert len(points(tournament_file)) == 2


def test_a_remark_is_dismissed_with_one_key_or_becomes_a_penalty(organiser, tournament_file):
    for table in (1, 2):
        typed = club.as_csv([f"Player {number}" for number in seats(tournament_file, table)], ROWS)
        intake.receive(tournament_file, "sheet.csv", typed + b"\n<b>late</b> -3 for the second", who="helper")
    organiser.visit(tournament_file, "review")
    organiser.sees("<b>late</b> -3 for the second")
    organiser.answer("1")
    for key in ("2", "Tab", "3", "Enter"):
        organiser.page.keyboard.press(key)
    organiser.sees("Type it with a minus")
    organiser.answer("-", "3", "Enter")
    assert points(tournament_file) == [(12, 2, -4, -10), (12, -1, -4, -10)]


def test_a_field_of_23_that_seats_itself_misses_six_results_and_has_six_lines_for_totals(organiser):
    file = club.kop(organiser.server.folder, 23, "none", rounds=1)
    organiser.visit(file, "totals")
    expect(organiser.page.locator(".totals tr")).to_have_count(6)
    organiser.click("add a stand-in")
    organiser.sees("Their start numbers: 24")
    organiser.page.locator("#table-6 [name=player]").first.click()
    organiser.page.keyboard.type("21\n9\n22\n1\n23\n-4\n24\n-6\n")
    organiser.click("Save the totals")
    organiser.sees("The totals of 1 table are saved")
    organiser.visit(file, "standings")
    organiser.page.get_by_text("Provisional: 5 ").click()
    organiser.sees("some players have no result yet (5 tables)")


def test_closing_a_shortened_round_says_what_it_did(organiser, tournament_file):
    hand_in(tournament_file, 1, [*ROWS[:3], Row(Kind.TOTAL, (16, -2, -8, -6))])
    organiser.visit(tournament_file, "collect")
    organiser.page.get_by_text("Did the judge stop this round early?").click()
    organiser.page.locator("[data-do=close-round]").click()
    organiser.sees("1 result now counts as it ends")
    assert points(tournament_file) == [(16, -2, -8, -6)]


@pytest.mark.parametrize(
    ("game", "rows", "after"),
    [
        ("klaverjas", [(100, 20, 62, None), (90, None, 82, 50), (210, None, 184, None)], (210, 184)),
        ("zero-sum", [(30, -10, -10, -10, None), (None, 5, 5, 5, -25), (30, -5, -5, -5, -15)], (30, -5, -5, -5, -15)),
    ],
)
def test_other_games_are_reviewed_alike(organiser, game, rows, after):
    settings = {"hands": 2} if game == "klaverjas" else {}
    entries = [roster.Entry(name) for name in "ABCDE"[: len(after)]]
    file = club.tournament(organiser.server.folder, game, entries, "rotation", settings=settings, rounds=1)
    lines = [*(Row(Kind.HAND, row) for row in rows[:-1]), Row(Kind.TOTAL, rows[-1])]
    corrections.type_in(file, lines, Placing((Meeting(1, 1, seats(file, 1)),)), who="test")
    organiser.visit(file, "review")
    expect(organiser.question.locator(".fixes tbody tr").first.locator("td")).to_have_count(len(after))
    organiser.answer("1")
    assert points(file) == [after]
