from playwright.sync_api import expect

from pipeline.usecases import tournaments
from tests.dashboard.tournaments import short_kop


def stored(tournament_file):
    return tournaments.overview(tournament_file).tournament


def test_a_date_is_understood_or_refused(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    organiser.visit(tournament_file, "settings")
    page.get_by_label("Date").fill("31 February 2027")
    organiser.click("Save")
    expect(page.locator(".flash.bad")).to_contain_text("not understood as a date")
    page.get_by_label("Date").fill("za 13 maart 2027")
    organiser.click("Save")
    organiser.sees("Saved.")
    expect(page.get_by_label("Date")).to_have_value("13.03.2027")
    expect(page.locator(".flash.bad")).to_have_count(0)
    assert stored(tournament_file).date == "2027-03-13"


def test_a_form_that_another_has_overtaken_is_refused_aloud(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    organiser.visit(tournament_file, "settings")
    page.get_by_role("button", name="Save").wait_for()
    tournaments.change(tournament_file, tournaments.overview(tournament_file).version, place="Grodzisk", who="Zofia")
    page.get_by_label("Name of the tournament").fill("Another name")
    organiser.click("Save")
    expect(page.locator(".flash.bad")).to_contain_text("Zofia")
    expect(page.get_by_label("Place")).to_have_value("Grodzisk")
    assert stored(tournament_file).name == "Example cup"
