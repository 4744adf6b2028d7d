"""Hasty hands on any page: typos, typing ahead, clicks at once, double clicks and Back."""

import pytest
from playwright.sync_api import expect

from pipeline.usecases import backups, corrections, sheets
from tests.dashboard.organiser import Organiser
from tests.dashboard.tournaments import HANDS, hand_in, short_kop


@pytest.fixture
def tournament_file(server):
    return short_kop(server.folder)


@pytest.fixture
def sheet(organiser, tournament_file):
    sheet = hand_in(tournament_file, 1)
    organiser.visit(tournament_file, "sheet", sheet=sheet)
    organiser.sees_state("verified")
    organiser.page.get_by_role("button", name="Set it aside").wait_for()
    return sheet


def cell(organiser, place):
    return organiser.page.locator(f'input[data-cell="{place}"]')


def written(tournament_file, sheet):
    return [row.written for row in sheets.view(tournament_file, sheet).record.paper.rows]


def test_a_refused_line_says_so_until_it_is_mended(organiser, tournament_file, sheet):
    page, refusal = organiser.page, organiser.page.locator(".flash.bad")
    cell(organiser, "0-3").click()
    page.keyboard.type("2-\n12\n")
    organiser.until(lambda: written(tournament_file, sheet)[1][0] == 12)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(refusal).to_contain_text("The line +2 | +2 | −2 | 2- is not saved")
    expect(cell(organiser, "0-3")).to_have_value("2-")
    cell(organiser, "0-3").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("-3\n")
    organiser.until(lambda: written(tournament_file, sheet)[0] == (2, 2, -2, -3))
    expect(refusal).to_have_count(0)
    expect(page.locator(".unsaved")).to_have_count(0)


@pytest.mark.parametrize("where", ["another widget", "the sidebar"])
def test_a_cell_is_saved_before_the_click_that_leaves_it(organiser, tournament_file, sheet, where):
    cell(organiser, "0-0").fill("4")
    if where == "the sidebar":
        organiser.step("Standings")
        organiser.page.locator(".ranking").or_(organiser.page.get_by_text("Provisional")).first.wait_for()
    else:
        organiser.click("Set it aside")
        organiser.sees_state("set-aside")
    assert written(tournament_file, sheet)[0] == (4, 2, -2, -2)
    expect(organiser.page.locator(".flash.bad")).to_have_count(0)


def test_a_click_waits_for_a_cell_that_is_then_refused(organiser, tournament_file, sheet):
    version = sheets.view(tournament_file, sheet).version
    corrections.correct(tournament_file, sheet, version, 1, (12, -4, -4, -4), who="Zofia")
    cell(organiser, "0-0").fill("4")
    organiser.step("Standings")
    organiser.sees("The line 4 | +2 | −2 | −2 is not saved")
    expect(cell(organiser, "1-0")).to_have_value("+12")


@pytest.mark.parametrize("waits", [False, True])
def test_typing_after_a_line_that_is_dropped_lands_on_the_right_line(organiser, tournament_file, sheet, waits):
    cell(organiser, "1-0").click()
    for _ in range(4):
        organiser.page.keyboard.press("Delete")
        organiser.page.keyboard.press("Enter")
    if waits:
        expect(organiser.page.locator(".grid .group")).to_have_count(len(HANDS))
    organiser.page.keyboard.type("-2\n2\n-2\n2\n")
    organiser.until(lambda: written(tournament_file, sheet)[:3] == [HANDS[0], (-2, 2, -2, 2), HANDS[3]])
    expect(organiser.page.locator(".flash.bad")).to_have_count(0)


def test_a_double_click_does_one_thing(organiser, tournament_file, sheet):
    page = organiser.page
    page.locator('[data-row="1"] [data-do=drop]').dblclick(delay=150)
    organiser.sees_state("discrepancy")
    organiser.step("Backup")
    page.get_by_role("button", name="Make a backup now").dblclick(delay=150)
    page.locator(".flash.good").wait_for()
    organiser.step("Settings")
    page.get_by_label("Name of the tournament").wait_for()
    assert len(written(tournament_file, sheet)) == len(HANDS)
    assert len(backups.listed(tournament_file)) == 1


def test_back_needs_one_press(organiser, tournament_file, sheet):
    page, heading = organiser.page, organiser.page.get_by_role("heading", level=1)
    organiser.step("Seat and print")
    page.get_by_role("radio", name="Round 1").wait_for()
    organiser.step("Collect sheets")
    page.locator(".tile.verified").click()
    organiser.click("Give a ruling")
    organiser.sees("Back to the sheet")
    page.go_back()
    page.locator(".grid").wait_for()
    for title in ("Collect sheets", "Seat and print", "Round 1, table 1"):
        page.go_back()
        expect(heading).to_have_text(title)
    page.go_forward()
    expect(heading).to_have_text("Seat and print")


def test_the_language_and_the_name_hold_in_a_new_tab(organiser, tournament_file):
    organiser.visit(tournament_file, "collect")
    organiser.page.get_by_label("Your name").fill("Żaneta; Kot")
    organiser.select("Language", "Polski")
    organiser.sees("Turnieje")
    other = Organiser(organiser.page.context.new_page(), organiser.server)
    other.page.goto(organiser.server.url)
    other.sees("Turnieje")
    expect(other.page.get_by_role("textbox").first).to_have_value("Żaneta; Kot")
