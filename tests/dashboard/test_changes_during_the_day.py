"""The roster and the seating in the browser, from the import to the last break."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from pipeline.tournament.model import Entry
from pipeline.usecases import review, roster, seating, sheets, standings
from pipeline.verdict.record import Act, Ruling
from tests.dashboard.organiser import Organiser
from tests.tournament.club import kop, kop_rows, play_round, points, seats, send, set_rows, troefcall

pytestmark = pytest.mark.long


def dialog(organiser):
    return organiser.page.get_by_role("dialog")


def go_ahead(organiser, *texts):
    for text in texts:
        expect(dialog(organiser)).to_contain_text(text)
    dialog(organiser).get_by_role("button", name="Go ahead").dblclick()
    expect(dialog(organiser)).to_have_count(0)


def settled(organiser):
    organiser.page.locator('[data-test-script-state="notRunning"]').wait_for(state="attached")


def choose(organiser, label, option):
    organiser.page.get_by_role("combobox", name=label).filter(visible=True).click()
    organiser.page.get_by_role("option", name=option).first.click()


def change(organiser, entry, action):
    page = organiser.page
    page.get_by_role("tab", name="Change").click()
    page.get_by_role("combobox", name="Who").fill(entry)
    page.get_by_role("option", name=entry, exact=True).click()
    page.get_by_text(action, exact=True).click()


def box(organiser, label):
    return organiser.page.get_by_label(label, exact=True).filter(visible=True)


def row(organiser, name):
    return organiser.page.locator(".roster tr", has=organiser.page.get_by_text(name, exact=True))


def pdf_pages(organiser, link):
    address = organiser.page.get_by_role("link", name=link).get_attribute("href")
    document = pypdfium2.PdfDocument(organiser.page.request.get(organiser.server.url + address).body())
    return [page.get_textpage().get_text_range() for page in document]


def test_an_import_shows_what_it_found_first_and_a_corrected_list_adds_only_the_new(organiser):
    tournament_file = kop(organiser.server.folder, [], "none")
    first = "Nr;Zawodnik;Klub;Kategoria\n5;Ala Lis;<b>KS</b>;kobiety\n2;Jan Suma;LZS;\n;Razem: 2;;\n"
    organiser.visit(tournament_file, "players")
    organiser.give("list.csv", first)
    expect(dialog(organiser)).to_contain_text("Left out: line 4, “Razem: 2”")
    organiser.click("Change nothing")
    expect(dialog(organiser)).to_have_count(0)
    assert roster.names(tournament_file) == {}
    organiser.give("list.csv", first)
    go_ahead(organiser, "5. Ala Lis, <b>KS</b>")
    organiser.sees("2 players")
    organiser.give("list.csv", first.replace("Ala Lis", "Alla Lis") + "9;Ola Kot;LZS;\n")
    go_ahead(organiser, "New: 1", "Corrected: Ala Lis")
    organiser.sees("3 players")
    assert roster.names(tournament_file) == {2: "Jan Suma", 5: "Alla Lis", 9: "Ola Kot"}
    organiser.click("Take back")
    organiser.sees("2 players")


def test_a_change_does_not_overwrite_what_a_second_browser_saved(organiser, new_page):
    tournament_file, colleague = kop(organiser.server.folder), Organiser(new_page(), organiser.server)
    for browser in (organiser, colleague):
        browser.visit(tournament_file, "players")
        change(browser, "1. Player 1", "Correct the name or club")
        expect(box(browser, "Name")).to_have_value("Player 1")
    box(colleague, "Club").fill("Owls")
    colleague.click("Save")
    colleague.sees("Saved.")
    box(organiser, "Name").fill("Ala Lis")
    organiser.click("Save")
    organiser.sees("This was changed in the meantime")
    organiser.page.get_by_text("Close", exact=True).click()
    expect(box(organiser, "Club")).to_have_value("Owls")
    for name in ("Ala Lis", "Alla Lis"):
        box(organiser, "Name").fill(name)
        box(organiser, "Name").press("Enter")
        expect(row(organiser, name)).to_contain_text("Owls")
        expect(organiser.page.get_by_role("combobox", name="Who")).to_have_value(f"1. {name}")
        settled(organiser)


def test_a_25th_player_after_printing_opens_one_more_table_and_can_be_taken_back(organiser):
    tournament_file = kop(organiser.server.folder, 24)
    before = [seats(tournament_file, round) for round in (1, 2)]
    organiser.visit(tournament_file, "seating")
    assert len(pdf_pages(organiser, "Print the score sheets")) == 6
    organiser.step("Players")
    organiser.page.get_by_role("tab", name="Add one").click()
    box(organiser, "Name").fill("Late Example")
    organiser.click("Add to the list")
    go_ahead(organiser, "Round 1: table 7", "Others are moved too")
    organiser.sees("Late Example has start number 25")
    assert seats(tournament_file, 1) == [*before[0], (25, 26, 27, 28)]
    organiser.step("Seat and print")
    organiser.sees("since the score sheets were printed: table 7")
    (sheet,) = pdf_pages(organiser, "Print just those again")
    assert "Late Example" in sheet
    organiser.click("Take back")
    go_ahead(organiser, "Round 1: table 7")
    organiser.until(lambda: [seats(tournament_file, round) for round in (1, 2)] == before)


def test_leaving_missing_and_a_substitute_with_changes_of_mind(organiser):
    tournament_file = kop(organiser.server.folder, 20)
    before = seats(tournament_file, 2)
    organiser.visit(tournament_file, "players")
    change(organiser, "1. Player 1", "Leaves, or did not come")
    expect(organiser.page.get_by_role("combobox", name="Last plays in")).to_have_value("Round 1")
    organiser.click("Save")
    expect(row(organiser, "Player 1")).to_contain_text("last plays: round 1")
    play_round(tournament_file, 1, kop_rows())
    assert points(tournament_file)[1] == (5, 23)
    choose(organiser, "Last plays in", "Stays to the end")
    organiser.click("Save")
    expect(row(organiser, "Player 1")).not_to_contain_text("last plays")
    assert seats(tournament_file, 2) == before

    organiser.page.get_by_text("Misses a round", exact=True).click()
    for ticked, missed in ((["Round 3"], "misses: round 3"), (["Round 3", "Round 2"], "misses: round 2")):
        for round in ticked:
            organiser.page.locator("label", has=organiser.page.get_by_role("checkbox", name=round)).click()
        organiser.click("Save")
        expect(row(organiser, "Player 1").locator("span")).to_have_text([missed])
        settled(organiser)
    organiser.page.get_by_text("Someone else takes the seat").click()
    expect(organiser.page.get_by_role("checkbox", name="Just this once")).to_be_checked()
    box(organiser, "Name").fill("Reserve")
    organiser.click("Save")
    expect(row(organiser, "Reserve")).to_contain_text("in place of no. 1")
    assert [roster.names(tournament_file)[seats(tournament_file, round)[0][0]] for round in (2, 3)] == [
        "Reserve",
        "Player 1",
    ]


def test_a_late_pair_and_a_removed_pair(organiser):
    tournament_file = troefcall(organiser.server.folder, 6, rounds=3)
    play_round(tournament_file, 1, set_rows((2, 2, 2, -5)))
    organiser.visit(tournament_file, "players")
    organiser.page.get_by_role("tab", name="Add one").click()
    box(organiser, "Name").fill("Ann & Bob")
    organiser.click("Add to the list")
    go_ahead(organiser, "Set 2, Pair 6: table 1 → no table")
    organiser.sees("Ann & Bob has start number 7")
    change(organiser, "3. Pair 3", "Removed by the judge: loses every remaining game")
    choose(organiser, "Removed before or during", "Set 3")
    organiser.click("Save")
    expect(row(organiser, "Pair 3")).to_contain_text("removed: set 3")
    assert [(table.round, table.players) for table in standings.results(tournament_file).tables if table.forfeit] == [
        (3, (3, 7))
    ]


@pytest.mark.parametrize(("players", "method"), [(19, "rotation"), (24, "fewest-repeats")])
def test_the_default_seating_is_the_rotation_wherever_that_has_no_repeats(organiser, players, method):
    tournament_file = kop(organiser.server.folder, players, "none")
    organiser.visit(tournament_file, "seating")
    organiser.click("Seat the players")
    organiser.sees("The seating is saved")
    assert (seating.plan(tournament_file).method, seating.listed(tournament_file).repeats) == (method, 0)
    first, *later = (seats(tournament_file, round) for round in (1, 2, 3, 4))
    rotates = all(
        tables[(table + step * level) % len(first)][level] == player
        for step, tables in enumerate(later, 1)
        for table, players in enumerate(first)
        for level, player in enumerate(players)
    )
    assert rotates == (method == "rotation")


def test_the_break_seats_by_the_standings_and_prints_every_list(organiser):
    names = [f"{first} {last}" for first in ("Zofia", "Adam", "Ola", "Jan") for last in ("Wilk", "Bąk", "Lis", "Kot")]
    tournament_file = kop(organiser.server.folder, list(map(Entry, names)), rounds=2)
    play_round(tournament_file, 1, kop_rows())
    organiser.visit(tournament_file, "seating")
    organiser.page.get_by_text("Seat by the standings", exact=True).click()
    organiser.page.get_by_text("Keep apart those who have met already").click()
    organiser.click("Round 2: seat by the standings")
    organiser.sees("The seating is saved")
    assert (sorted(seats(tournament_file, 2)[0]), seating.listed(tournament_file).repeats) == ([1, 5, 9, 13], 0)
    for round, page in enumerate(pdf_pages(organiser, "Lists of all rounds"), 1):
        by_surname = page.partition(f"Round {round}, by surname")[2]
        assert sorted(names, key=by_surname.index) == sorted(names, key=lambda name: name.split()[::-1])
    assert round == 2


def test_a_seating_import_names_whom_it_omits(organiser):
    tournament_file = kop(organiser.server.folder, 8, "none")
    organiser.visit(tournament_file, "seating")
    organiser.page.get_by_text("Import a seating").click()
    organiser.give("tables.csv", "round;table;player 1;player 2;player 3;player 4\n1;1;1;2;3;4\n1;2;5;6;7\n")
    go_ahead(organiser, "Round 1: the file gives no table to Player 8")
    expect(organiser.page.locator(".tile", has_text="No table")).to_contain_text("Player 8")


def test_an_open_card_follows_a_ruling_and_disqualifies(organiser):
    tournament_file = kop(organiser.server.folder, 20)
    sheet = send(tournament_file, (1, 2, 3, 4), kop_rows(), 1, 1)
    organiser.visit(tournament_file, "standings", player=1)
    organiser.sees("+23")
    penalty = Ruling(Act.PENALTY, values=(-3, 0, 0, 0))
    review.rule(tournament_file, sheet, sheets.view(tournament_file, sheet).version, penalty, who="judge")
    organiser.sees("+20")
    organiser.page.get_by_text("Disqualify", exact=True).first.click()
    organiser.page.get_by_role("button", name="Disqualify", exact=True).click()
    go_ahead(organiser, "Player 1 gets no place in any ranking")
    organiser.until(lambda: standings.results(tournament_file).players[-1].number == 1)
    assert points(tournament_file)[2] == (3, -1)
