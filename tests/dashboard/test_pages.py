import re
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import dashboard
from dashboard.shell import DAY, MORE
from pipeline import SAMPLES
from pipeline.tournament.model import Entry
from pipeline.usecases import roster, seating, sheets, tournaments
from pipeline.usecases.seating_import import import_seating
from pipeline.usecases.trial import accepting
from pipeline.wording import LANGUAGES, messages, say
from tests.dashboard.organiser import Organiser
from tests.dashboard.tournaments import hand_in, short_kop, with_row

MARKUP = "![x](x.png) <img src=x.png> **b** :smile: www.example.test"


def test_every_message_that_the_dashboard_names_exists():
    sources = [*Path(dashboard.__file__).parent.rglob("*.py"), *Path(dashboard.__file__).parent.rglob("*.html")]
    text = "".join(source.read_text(encoding="utf-8") for source in sources)
    named = {("screen", key) for key in re.findall(r"""\bt\(["']([a-z0-9-]*[a-z0-9])["']""", text)}
    named |= set(re.findall(r"""\b(?:t|say|Refusal|_forbidden)\(["']([a-z]+)\.([a-z0-9_-]*[a-z0-9])["']""", text))
    assert len(named) > 150
    for language in LANGUAGES:
        assert {(area, key) for area, key in named if key not in messages(language, area)} == set()


@pytest.mark.parametrize("language", ["pl", pytest.param("nl", marks=pytest.mark.long)])
def test_every_page_speaks_the_browsers_language_and_keeps_text_as_text(new_page, server, language):
    tournament_file = short_kop(server.folder, MARKUP, seated=False, players=7)
    roster.enter(tournament_file, [Entry(MARKUP, club=MARKUP)], who=MARKUP)
    seating.seat(tournament_file, who=MARKUP)
    hand_in(tournament_file, 1)
    hand_in(tournament_file, 2, with_row(0, written=(2, 2, -2, 2)))
    organiser = Organiser(new_page(locale=language), server)
    page, main = organiser.page, organiser.page.get_by_test_id("stMain")
    organiser.visit(tournament_file, "")
    for name in (*DAY, *MORE, "start"):
        title = say(f"screen.page-{name}", language)
        organiser.step(title)
        expect(main.get_by_role("heading", level=1)).to_have_text([title])
        expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
        if name in ("players", "seating", "standings", "start"):
            expect(main).to_contain_text(MARKUP)
        expect(main.locator(".notice.bad:visible")).to_have_count(0)
        expect(page.locator("img[src*='x.png'], a[href*='example.test']")).to_have_count(0)


def test_a_helper_scans_the_code_and_hears_whether_a_photo_will_do(new_page, hall, tmp_path):
    tournament_file = short_kop(hall.folder)
    organiser = Organiser(new_page(), hall)
    organiser.page.goto(hall.url)
    organiser.page.get_by_label("Access code").fill(hall.codes["organiser"].lower())
    organiser.click("Come in")
    organiser.page.get_by_test_id("stSidebar").wait_for()
    organiser.visit(tournament_file, "phones")
    organiser.page.get_by_alt_text("QR code").screenshot(path=tmp_path / "code.png")

    phone = new_page(viewport={"width": 360, "height": 700}, locale="nl")
    phone.goto(zxingcpp.read_barcode(Image.open(tmp_path / "code.png")).text)
    Image.new("RGB", (1500, 2000), "white").save(tmp_path / "blank.jpg")
    phone.get_by_label("Maak een foto").set_input_files(tmp_path / "blank.jpg")
    expect(phone.locator("ol li").first).to_contain_text("Maak deze foto opnieuw")
    phone.get_by_label("Kies foto's").set_input_files(SAMPLES / "kop-clean.csv")
    expect(phone.locator("ol li").first).to_contain_text("44 in plaats van 4")
    assert {sheet.source for sheet in sheets.listed(tournament_file)} == {"blank.jpg", "kop-clean.csv"}


@pytest.mark.long
def test_settings_late_entries_and_going_back_to_a_backup(organiser):
    tournament_file, page = short_kop(organiser.server.folder, players=7), organiser.page
    organiser.visit(tournament_file, "players")
    page.get_by_role("tab", name="Add one").click()
    page.get_by_label("Name", exact=True).fill("Late Example")
    organiser.click("Add to the list")
    organiser.sees("Late Example has start number")
    sheet = hand_in(tournament_file, 1)

    organiser.step("Backup")
    organiser.click("Make a backup now")
    organiser.sees("The backup is made")
    organiser.step("Settings")
    page.get_by_label("Hands in a round").fill("5")
    organiser.click("Save")
    organiser.click("Go ahead")  # although a result stops counting
    organiser.sees("Every sheet has been checked again")
    assert sheets.view(tournament_file, sheet).state == "discrepancy"

    organiser.step("Backup")
    page.get_by_role("combobox", name="Backup").click()
    page.get_by_role("option").last.click()
    organiser.click("Restore this backup")
    organiser.sees("Restored:")
    assert tournaments.overview(tournament_file).tournament.settings["hands"] == 4


@pytest.mark.long
def test_a_swap_is_made_once_and_a_round_with_no_seating_says_so(organiser):
    tournament_file, page = short_kop(organiser.server.folder, seated=False), organiser.page
    tournaments.change(tournament_file, tournaments.overview(tournament_file).version, rounds=2, who="test")
    accepting()(import_seating)(
        tournament_file, b"round;table;player 1;player 2;player 3;player 4\n1;1;1;2;3;4\n1;2;5;6;7;8", who="test"
    )
    organiser.visit(tournament_file, "seating")
    page.get_by_text("Swap two seats").click()
    for box, player in (("Who moves?", "1. Player 1"), ("With whom?", "5. Player 5")):
        page.get_by_role("combobox", name=box).fill(player)
        page.get_by_role("option", name=player).click()
    swap = page.get_by_role("button", name="Swap", exact=True)
    swap.click()
    expect(page.locator(".tile").first).to_contain_text("Player 5")
    expect(swap).to_have_count(0)
    page.get_by_role("radio", name="Round 2").click()
    organiser.sees("Nobody has a table here yet")
