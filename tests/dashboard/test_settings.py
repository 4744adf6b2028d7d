from playwright.sync_api import expect

from pipeline.usecases import sheets, standings, tournaments
from pipeline.wording import say
from tests.dashboard.tournaments import hand_in, short_kop, with_row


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
    expect(page.get_by_label("Date").first).to_have_value("13.03.2027")  # the old box lingers while the page is drawn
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
    expect(page.get_by_label("Place", exact=True)).to_have_value("Grodzisk")
    assert stored(tournament_file).name == "Example cup"


def test_a_club_changes_its_stakes_and_big_points_and_goes_back_to_the_usual(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    house = with_row(4, with_row(1, written=(18, -6, -6, -6)), written=(15, 1, -5, -11))
    sheet = hand_in(tournament_file, 1, house)
    assert sheets.view(tournament_file, sheet).state == "discrepancy"
    organiser.visit(tournament_file, "settings")
    page.get_by_text("Our stakes and big points").click()
    zola = page.get_by_role("textbox", name="zola (won or lost)").first
    zola.fill("18 -6 -6")
    organiser.click("Save")
    expect(page.locator(".flash.bad")).to_contain_text("18 -6 -6")
    zola.fill("18 -6 -6 -6")
    page.get_by_role("spinbutton", name="Place 1").fill("6")
    organiser.click("Save")
    organiser.until(lambda: "stakes" in stored(tournament_file).settings or page.get_by_role("dialog").count())
    if "stakes" not in stored(tournament_file).settings:  # a sheet that begins to count may be asked about first
        page.get_by_role("dialog").get_by_role("button", name=say("changes.go-ahead")).click()
    organiser.sees("Saved.")
    assert standings.results(tournament_file).tables[0].scores["big"] == (6, 3, 2, 1)

    organiser.click("Fill in the usual values")
    expect(zola).to_have_value("15 -5 -5 -5")
    organiser.click("Save")
    page.get_by_role("dialog").get_by_role("button", name=say("changes.go-ahead")).click()
    organiser.sees("Saved.")
    assert sheets.view(tournament_file, sheet).state == "discrepancy"
