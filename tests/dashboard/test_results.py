"""Prizes, publishing, seasons and leagues, as an organiser and a player's phone meet them."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from dashboard.competition.results import FIRST_LINES
from pipeline.ranking.competition import CompetitionKind
from pipeline.tournament.model import Entry
from pipeline.usecases import competition_site, competitions, publishing, roster, tournaments
from pipeline.usecases.open_competition import open_competition
from pipeline.usecases.trial import accepting
from tests.dashboard.organiser import Organiser
from tests.ranking.events import change_entry, club_match, day
from tests.tournament.club import WHO, kop, kop_rows, send

LONG_NAMES = ["Grzegorz Brzęczyszczykiewicz", "Ewa Wojciechowska-Kaźmierczak", "Jan Nowakowski", "Ola Szczepańska"]
BROKEN_OR_CUT = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), found = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, range = document.createRange();
    for (const word of node.parentElement.checkVisibility() ? node.data.matchAll(/[^\\s-]+/g) : []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()];
      const cell = node.parentElement.closest("td, th, main").getBoundingClientRect();
      const outside = (box) => box.right > Math.min(cell.right + 1, innerWidth) || box.left < cell.left - 1;
      if (new Set(boxes.map((box) => box.top)).size > 1 || boxes.some(outside)) found.push(word[0]);
    }
  }
  return found;
}"""


def named(tournament_file, name):
    with accepting():
        tournaments.change(tournament_file, tournaments.overview(tournament_file).version, name=name, who=WHO)
    return tournament_file


def tab(organiser, name):
    button = organiser.page.locator(".choices").get_by_role("button", name=name, exact=True).first
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def first_line(organiser):
    return organiser.page.locator(".ranking tbody tr").first.locator("th, td")


@pytest.mark.parametrize("language", ["pl", "nl"])
def test_a_phone_shows_whatever_decides_a_place_and_breaks_no_name(browser, tmp_path, language):
    entries = [Entry(name, "LZS Wielkopolski", "AB"[at % 2]) for at, name in enumerate(LONG_NAMES)]
    tournament_file, path = kop(tmp_path, entries, rounds=1, language=language), tmp_path / "winter.competition"
    send(tournament_file, (1, 2, 3, 4), kop_rows())
    competitions.create(path, "Winter", CompetitionKind.SEASON, language, [tournament_file])
    competition_site.publish(path, tmp_path / "site")
    page = browser.new_page(viewport={"width": 320, "height": 600})
    for file in sorted((tmp_path / "site").rglob("*.html")):
        page.goto(file.as_uri())
        assert page.evaluate(BROKEN_OR_CUT) == [], file
        if file.name == "index.html":
            shown = page.locator(".ranking tbody tr").first.locator("td:not(.name)").filter(visible=True)
            assert shown.all_inner_texts() == ["1", "5", "23", "1"]
    page.close()


def test_prizes_are_chosen_and_publish_says_when_its_files_are_out_of_date(organiser):
    entries = [
        Entry(name, club, columns={"Women": "x"} if name in "BD" else {}) for name, club in ("AX", "BY", "CY", "DY")
    ]
    tournament_file, page = day(organiser.server.folder, *entries), organiser.page
    organiser.visit(tournament_file, "publish")
    organiser.click("Publish the final results")
    organiser.sees("These files show the results as they are now")
    expect(page.get_by_role("button", name="Open in Excel")).to_be_visible()

    organiser.step("Standings")
    page.get_by_text("Teams, clubs and other rankings").click()
    page.get_by_label("Rank the clubs as teams").check()
    page.get_by_label("Make rankings by the column “Women”").check()
    best = page.get_by_label("Members who count")
    best.fill("two")
    best.press("Enter")
    expect(page.locator(".notice.bad").filter(visible=True)).to_contain_text("two")
    best.fill("2")
    best.press("Enter")
    tab(organiser, "Clubs")
    expect(first_line(organiser)).to_have_text(["1", "Y", "5", "−5", "0"])
    tab(organiser, "Women")
    change_entry(tournament_file, 2, disqualified=True)
    expect(page.locator(".ranking tbody th")).to_have_text(["D", "B Disqualified"])

    organiser.step("Publish")
    organiser.sees("These files are out of date")
    organiser.click("Publish the final results")
    organiser.sees("Revision 2")
    organiser.sees("These files show the results as they are now")
    assert (publishing.site_folder(tournament_file) / "category-1.csv").is_file()


def test_a_season_is_saved_asks_who_is_who_and_gives_the_next_tournament_its_players(organiser, new_page):
    folder, page = organiser.server.folder, organiser.page
    days = [named(day(folder, name, "Bea", "Cyryl", "<b>Dora"), "Friday of a season") for name in ("Jan Kot", "J. Kot")]
    organiser.visit(days[0], "season")
    page.get_by_label("Name", exact=True).fill("Winter *cup*")
    page.get_by_role("button", name="Create").dblclick()
    for tournament_file in days:
        page.locator(f"[value='{tournament_file.name}']").check()
    organiser.click("Add the ticked ones")
    organiser.sees("Won by J. Kot")
    assert [one.name for one in competitions.listed(folder).values()].count("Winter *cup*") == 1
    tab(organiser, "Standings")
    page.reload()
    expect(first_line(organiser)).to_have_text(["1", "Bea", "6", "10", "0", "2", "3/5", "3/5"])

    organiser.click("Answer now")
    organiser.sees("The same person?")
    second = Organiser(new_page(), organiser.server)
    second.page.goto(page.url)
    second.sees("The same person?")
    organiser.click("Yes, the same")
    organiser.sees("Your answers (1)")
    second.click("No, two")
    second.sees("Somebody has just changed this")

    tab(organiser, "Settings")
    page.get_by_label("How many of one's best").fill("1")
    organiser.click("Save")
    organiser.sees("Saved.")
    tab(organiser, "Standings")
    expect(first_line(organiser)).to_have_text(["1", "J. Kot", "4", "20", "1", "2", "4/20", "(4/20)"])
    tab(organiser, "Publish")
    organiser.click("Publish the standings")
    second.page.goto(organiser.server.url + page.get_by_role("link", name="Open the website").get_attribute("href"))
    second.page.get_by_role("link", name="T1", exact=True).click()
    second.sees("Jan Kot")

    tab(organiser, "Members")
    page.get_by_label("Tick all").check()
    page.get_by_label("Cyryl").uncheck()
    page.get_by_text("Add a member").click()
    page.get_by_label("Name", exact=True).fill("Żaneta")
    page.keyboard.press("Enter")
    page.get_by_label("Żaneta").check()
    organiser.click("New tournament with the ticked")
    page.wait_for_url("**/players*")
    assert [entry.name for entry in roster.entries(organiser.tournament_file)] == ["<b>Dora", "Bea", "J. Kot", "Żaneta"]


def test_a_league_takes_a_members_list_walkovers_and_deductions(organiser):
    folder, page = organiser.server.folder, organiser.page
    matches = [club_match(folder, "North", "South", (9, 2)), club_match(folder, "South", "North", (20, 0), rounds=2)]
    path = competitions.new_path(folder, "League")
    competitions.create(path, "League", CompetitionKind.LEAGUE, "en", matches)
    matches[0].unlink()
    organiser.visit(matches[1], "season", competition=path.name)
    organiser.sees("Not counted, as not finished")
    organiser.sees("Its results count as they were last seen")
    expect(first_line(organiser)).to_have_text(["1", "North", "2", "7", "1", "0", "0", "1", "9:2"])

    tab(organiser, "Members")
    organiser.give("members.csv", "name;club\nSmit & Mol;West")
    organiser.click("Put this 1 member on the list")
    expect(page.get_by_label("Smit & Mol")).to_be_visible()
    tab(organiser, "Walkovers and deductions")
    page.get_by_label("Winner").select_option("West")
    page.get_by_label("Loser").select_option("North")
    organiser.click("Give the walkover")
    organiser.sees("Give a reason")
    page.get_by_label("Reason").first.fill("Did not come")
    page.get_by_role("button", name="Give the walkover").dblclick()
    organiser.sees("Walkover for West against North: Did not come")
    page.locator("[name=club]").select_option("North")
    page.get_by_label("Match points to take off").fill("0,5")
    page.get_by_label("Reason").last.fill("Late result")
    page.keyboard.press("Enter")
    organiser.sees("North, match points −0.5: Late result")
    tab(organiser, "Standings")
    expect(page.locator(".ranking tbody b")).to_have_text(["2", "1.5", "0"])
    tab(organiser, "Walkovers and deductions")
    page.get_by_role("button", name="Take back").first.dblclick()
    expect(page.get_by_role("button", name="Take back")).to_have_count(1)
    assert [one.reason for one in open_competition(path).competition.decisions] == ["Late result"]


def test_a_long_season_shows_its_first_lines_and_all_on_request(organiser):
    tournament_file = day(organiser.server.folder, *(f"Player {n}" for n in range(FIRST_LINES + 2)))
    path = competitions.new_path(organiser.server.folder, "Long")
    competitions.create(path, "Long", CompetitionKind.SEASON, "en", [tournament_file])
    organiser.visit(tournament_file, "season", competition=path.name)
    expect(organiser.page.locator(".ranking tbody tr")).to_have_count(FIRST_LINES)
    organiser.click("Show all")
    expect(organiser.page.locator(".ranking tbody tr")).to_have_count(FIRST_LINES + 2)


def test_a_season_goes_onto_a_stick_and_comes_back(organiser):
    folder, page = organiser.server.folder, organiser.page
    tournament_file = day(folder, "Ada", "Bea", "Cyryl", "Dora")
    path = competitions.new_path(folder, "Stick")
    competitions.create(path, "Stick", CompetitionKind.SEASON, "en", [tournament_file])
    organiser.visit(tournament_file, "season", competition=path.name)
    tab(organiser, "Backups")
    link = page.get_by_role("link", name="Download this season or league").get_attribute("href")
    data = page.request.get(urljoin(page.url, link)).body()
    competitions.delete(path)
    organiser.visit(tournament_file, "season")
    organiser.give("other.competition", "no competition")
    organiser.sees("other.competition is no season or league")
    page.locator("input[type=file]").set_input_files({"name": path.name, "mimeType": "", "buffer": data})
    organiser.sees("This file holds “Stick”")
    organiser.click("Restore this backup")
    expect(first_line(organiser)).to_have_text(["1", "Ada", "4", "20", "1", "1", "4/20"])
