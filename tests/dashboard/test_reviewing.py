"""The review queue and a sheet's page, on sheets whose reading the test sets."""

import pytest
from playwright.sync_api import expect

from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, review, roster, seating, sheets, standings, tournaments
from pipeline.verdict.record import Act, State
from tests.dashboard.tournaments import HANDS, ROWS, hand_in, seats, short_kop, with_row


@pytest.fixture
def tournament_file(server):
    return short_kop(server.folder, players=20)


def test_the_queue_is_settled_without_the_mouse(organiser, tournament_file):
    tied = [*(Row(Kind.HAND, (2, 2, -2, -2), at + 1) for at in range(4)), Row(Kind.TOTAL, (8, 8, -8, -8))]
    right = hand_in(tournament_file, 1, with_row(1, doubtful=(2,)))
    misread = hand_in(tournament_file, 2, with_row(1, written=(15, -5, -3, -5), doubtful=(2,)))
    slipped = hand_in(tournament_file, 3, with_row(4, written=(12, 2, -4, 10)))
    hand_in(tournament_file, 4, tied)
    nameless = corrections.type_in(tournament_file, ROWS, who="test")
    organiser.visit(tournament_file, "review")
    keyboard, order = organiser.page.keyboard, []

    while asked := organiser.asked():
        question, view = asked
        order.append(view.id)
        if view.id == right:
            organiser.answer("Enter")
            if order.count(right) == 1:
                assert sheets.view(tournament_file, right).state is State.VERIFIED
                organiser.answer("u")
                assert organiser.asked()[0].sheet == right
        elif view.id == misread:
            organiser.answer("-", "5", "Enter")
        elif view.id == slipped:
            organiser.answer("1")
        elif question.ask == "tie":
            organiser.answer("2", "3", "Enter")
        else:
            expect(organiser.question.locator("[name=table]")).to_be_focused()  # the round is the one being collected
            keyboard.type("5\n")
            expect(organiser.question.locator("[data-pick]")).to_have_count(4)
            organiser.answer("4", "2", "1", "Enter")

    assert order.index(slipped) < order.index(right)
    assert sheets.view(tournament_file, misread).record.paper.rows[1].written == HANDS[1]
    ruled = sheets.view(tournament_file, slipped).record
    assert ([ruling.act for ruling in ruled.rulings], ruled.paper.rows[4].written[3]) == ([Act.RECOMPUTED], 10)
    results = standings.results(tournament_file)
    assert results.final
    assert results.tables[3].points == (8, 9, -9, -8)
    first, second, third, fourth = seats(tournament_file, 5)
    assert (results.tables[4].sheet, results.tables[4].players) == (nameless, (fourth, second, first, third))


def test_a_change_by_someone_else_is_not_overwritten(organiser, tournament_file):
    sheet = hand_in(tournament_file, 1)
    organiser.visit(tournament_file, "sheet", sheet=sheet)
    organiser.sees_state("verified")
    corrections.correct(
        tournament_file, sheet, sheets.view(tournament_file, sheet).version, 0, (4, 4, -4, -4), who="Zofia"
    )
    cell = organiser.page.locator('input[data-cell="0-0"]')
    cell.fill("6")
    cell.press("Enter")
    organiser.sees("changed in the meantime (Zofia)")
    expect(cell).to_have_value("+4")
    cell.fill("six")
    cell.press("Enter")
    organiser.sees("“six” is not a number")
    assert sheets.view(tournament_file, sheet).record.paper.rows[0].written == (4, 4, -4, -4)


@pytest.mark.long
def test_lines_are_dropped_and_inserted_and_the_judge_adds_a_penalty(organiser, tournament_file):
    sheet, page = hand_in(tournament_file, 1), organiser.page
    organiser.visit(tournament_file, "sheet", sheet=sheet)
    page.locator('[data-row="1"] [data-do=drop]').click()
    organiser.sees_state("discrepancy")
    page.locator('[data-row="1"] [data-do=insert]').click()
    expect(page.locator("[name=new]")).to_have_count(4)
    organiser.type_row(page.locator("[name=new]"), HANDS[1])
    organiser.sees_state("verified")

    organiser.click("Give a ruling")
    organiser.select("The judge's ruling", "Add a penalty")
    page.locator("#ruling-penalty [name=cell]").first.fill("−3")
    page.locator("[name=reason]").fill("![late](x.png) wesele")
    organiser.click("Record the ruling")
    organiser.sees_state("ruled")
    organiser.sees("![late](x.png) wesele")
    assert standings.results(tournament_file).tables[0].points == (9, 2, -4, -10)


@pytest.mark.long
def test_voided_hands_are_marked_and_named_where_they_can_be_withdrawn(organiser, tournament_file):
    page = organiser.page
    organiser.visit(tournament_file, "sheet", sheet=hand_in(tournament_file, 1), tool="ruling")
    organiser.select("The judge's ruling", "Void games")
    page.locator(".ticks").wait_for()
    organiser.click("Record the ruling")
    organiser.sees("First tick the lines")
    for line in ("2: 15", "4: −4"):
        page.get_by_label(line).check()
    organiser.click("Record the ruling")
    expect(page.locator('.grid [data-row="1"]')).to_contain_text("§ Void this line")
    page.locator("tr", has_text="Void this line (2: 15 | −5 | −5 | −5)").get_by_role("button").click()
    expect(page.locator('.grid [data-row="1"]')).not_to_contain_text("§")
    assert standings.results(tournament_file).tables[0].points == (16, -2, -8, -6)


@pytest.mark.long
def test_the_board_and_an_empty_queue_follow_what_comes_in_and_outlive_a_restart(organiser, tournament_file):
    organiser.visit(tournament_file, "collect")
    expect(organiser.page.locator(".tile.missing")).to_have_count(5)
    hand_in(tournament_file, 1)
    expect(organiser.page.locator(".tile.verified")).to_contain_text("Table 1")
    organiser.step("Review")
    organiser.sees("Nothing to review")
    hand_in(tournament_file, 2, with_row(1, doubtful=(2,)))
    organiser.sees("What does the paper say?")
    organiser.server.crash_and_restart()
    # With no reload. A key that comes before the page is back is ignored, so it is pressed until it counts.
    organiser.until(lambda: organiser.page.keyboard.press("Enter") or not review.questions(tournament_file))
    organiser.sees("Nothing to review")


@pytest.mark.long
def test_a_troefcall_evening_follows_its_table_or_its_pair(organiser):
    tournament_file = tournaments.new_path(organiser.server.folder, "Avond")
    tournaments.create(tournament_file, "troefcall", "Avond", rounds=2, who="test")
    roster.enter(tournament_file, [Entry(f"Koppel {letter}") for letter in "ABCDEF"], who="test")
    seating.seat(tournament_file, who="test")
    rows = [*(Row(Kind.HAND, (2, None)) for _ in range(8)), Row(Kind.TOTAL, (16, 0))]
    sheet = corrections.type_in(tournament_file, rows, who="test")
    sitting, walking = seats(tournament_file, 1)
    organiser.visit(tournament_file, "review")
    organiser.asked()
    organiser.page.keyboard.type("1\n1\n")
    expect(organiser.question.locator("[data-owner]")).to_have_count(2)
    players = organiser.question.locator("[name=player]")

    organiser.page.keyboard.press("2")
    expect(players.nth(3)).to_have_value(str(sitting))
    organiser.page.keyboard.press("4")
    expect(players.nth(2)).to_have_value(str(walking))
    organiser.answer("Enter")
    assert [(one.round, one.table, one.players) for one in sheets.view(tournament_file, sheet).placing.meetings] == [
        (1, 1, (walking, sitting)),
        (2, 2, (walking, seats(tournament_file, 2, round=2)[0])),
    ]


def one_table(folder, game, entrants, rows, **settings):
    tournament_file = tournaments.new_path(folder, game)
    tournaments.create(tournament_file, game, game, settings=settings, rounds=1, who="test")
    roster.enter(tournament_file, [Entry(f"Entrant {number + 1}") for number in range(entrants)], who="test")
    seating.seat(tournament_file, who="test")
    return tournament_file, hand_in(tournament_file, 1, rows)


def test_a_games_word_for_zero_is_taken_wherever_a_hand_is_typed(organiser):
    nat, page = (0, None, 162, 20), organiser.page
    rows = [Row(Kind.HAND, (10, None, 162, 20), hand) for hand in (1, 2)] + [Row(Kind.TOTAL, (0, None, 364, None))]
    tournament_file, sheet = one_table(organiser.server.folder, "klaverjas", 2, rows, hands=2)

    def record():
        return sheets.view(tournament_file, sheet).record

    organiser.visit(tournament_file, "review")
    organiser.asked()
    organiser.answer("m", "n", "a", "t", "Enter")
    assert record().paper.rows[0].written == nat

    organiser.visit(tournament_file, "sheet", sheet=sheet, tool="ruling")
    organiser.select("The judge's ruling", "Amend")
    cells = page.locator("#ruling-amend [name=cell]")
    for at, text in enumerate(("Nat", "", "162", "20")):
        cells.nth(at).fill(text)
    organiser.click("Record the ruling")
    organiser.sees_state("ruled")
    assert record().rulings[0].values == (0, 0, 162, 20)


def test_a_word_for_sitting_out_is_an_empty_cell_in_a_sheets_grid(organiser):
    first, second, page = (None, 5, 5, -5, -5), (4, None, 4, -4, -4), organiser.page
    rows = [Row(Kind.HAND, (7, *first[1:]), 1), Row(Kind.TOTAL, (4, 5, 9, -9, -9))]
    tournament_file, sheet = one_table(organiser.server.folder, "zero-sum", 5, rows)
    organiser.visit(tournament_file, "sheet", sheet=sheet)
    cell = page.locator('input[data-cell="0-0"]')
    cell.fill("x")
    cell.press("Enter")
    expect(cell).to_have_value("")

    page.locator('[data-row="1"] [data-do=insert]').click()
    for at, text in enumerate(("4", "pauza", "4", "-4", "-4")):
        page.locator("[name=new]").nth(at).fill(text)
    page.keyboard.press("Enter")
    organiser.sees_state("verified")
    assert [row.written for row in sheets.view(tournament_file, sheet).record.paper.rows[:2]] == [first, second]


@pytest.mark.parametrize("word", ["stil", "Out"])
def test_a_word_for_zero_that_is_typed_on_a_row_in_doubt_presses_no_button(organiser, word):
    hands, page = [(4, 4, None, -4, -4), (7, 5, 5, -5, -5), (2, None, 2, -2, -2)], organiser.page
    rows = [Row(Kind.HAND, hand, at, doubtful=(0,)) for at, hand in enumerate(hands, 1)]
    total = Row(Kind.TOTAL, (6, 9, 7, -11, -11))
    tournament_file, sheet = one_table(organiser.server.folder, "zero-sum", 5, [*rows, total])
    organiser.visit(tournament_file, "review")
    while organiser.asked()[0].row != 0:  # one answer first, so that there is something to undo
        with organiser.moving_on():
            organiser.question.locator("[data-do=skip]").click()
    organiser.answer("Enter")
    asked, view = organiser.asked()
    assert asked.row == 1
    expect(organiser.question.locator("kbd")).to_have_text(["Enter"])
    expect(
        organiser.question.locator("[data-do=suggestion], [data-do=go], [data-do=skip], [data-do=undo]")
    ).to_have_count(4)

    cell = organiser.question.locator("input.doubtful")
    for place in (organiser.question, cell):
        place.focus()
        page.keyboard.type(word)
    expect(cell).to_have_value(word)
    assert sheets.view(tournament_file, sheet).version == view.version
    organiser.answer("Enter")
    assert sheets.view(tournament_file, sheet).record.paper.rows[1].written == (None, 5, 5, -5, -5)
    organiser.answer("Control+z")
    assert sheets.view(tournament_file, sheet).record.paper.rows[1].written == hands[1]


def test_a_prize_hand_is_marked_with_one_key(organiser):
    rows = [*(Row(Kind.HAND, (points, None)) for points in (2, 15, 2, 2)), Row(Kind.TOTAL, (21, 0))]
    tournament_file, sheet = one_table(organiser.server.folder, "troefcall", 2, rows)
    organiser.visit(tournament_file, "review")
    organiser.sees("Baunie or penalty?")
    organiser.answer("1")
    assert sheets.view(tournament_file, sheet).record.prizes == {1: True}
