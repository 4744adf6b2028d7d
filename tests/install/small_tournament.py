"""A whole small tournament through an installed program, by the browser alone."""

from playwright.sync_api import expect

from pipeline.sheet import Sheet
from tests.dashboard.days import printed
from tests.tournament.club import kop_rows
from training.own_sheets import fill_and_photograph

PLAYERS = ("Łucja Żak", "Żaneta Ćwik", "Zoë Daniëls", "Anand Ram")


def confirm_doubtful_rows(organiser):
    """Processors round differently, so a cell that is clear on one may be asked about on another."""
    organiser.step("Review")
    while "doubt" in (organiser.question.get_attribute("data-question") or ""):
        organiser.answer("Enter")


def play(organiser, stick):
    """Leaves the downloaded tournament at `stick`."""
    page = organiser.page
    page.goto(organiser.server.url)
    organiser.click("New tournament")
    page.get_by_label("Name of the tournament").fill("Puchar Łodzi")
    page.get_by_label("Number of rounds").fill("1")
    page.keyboard.press("Enter")
    organiser.click("Create the tournament")
    organiser.sees("Nobody is entered yet")
    organiser.give("lista.csv", "\n".join(("name", *PLAYERS)))
    organiser.click("Go ahead")
    organiser.click("Next: seat and print")
    organiser.click("Seat the players")
    organiser.sees("The seating is saved")

    pdf = printed(organiser, "Round", 1)
    photo = fill_and_photograph(pdf, 0, Sheet(tuple(kop_rows())), start_numbers=(2, 1, 3, 4), seed=1)
    organiser.click("Next: collect the sheets")
    page.locator('[data-test-script-state="notRunning"] .choices').wait_for(state="attached")
    page.locator(".drop input").set_input_files({"name": "stół 1.jpg", "mimeType": "image/jpeg", "buffer": photo})
    page.locator(".tile.verified, .tile.review").wait_for()
    confirm_doubtful_rows(organiser)

    organiser.step("Publish")
    organiser.click("Publish the final results")
    link = page.get_by_role("link", name="Open the website").get_attribute("href")
    winner = page.request.get(organiser.server.url + link.replace("index.html", "results.csv")).text().splitlines()[1]
    assert PLAYERS[1] in winner
    assert page.request.get(organiser.server.url + link.replace("index.html", "results.pdf")).body().startswith(b"%PDF")

    organiser.step("Backup and log")
    organiser.click("Make a backup now")
    organiser.sees("The backup is made")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the tournament").click()
    download.value.save_as(stick)
    organiser.step("Tournaments")
    page.locator('[data-test-script-state="notRunning"] #restore').wait_for()
    page.get_by_label("Choose its file").set_input_files(stick)
    organiser.sees("It will take the place of")
    organiser.click("Restore this backup")
    expect(page.locator(".tile.verified")).to_have_count(1)


def quit_dashboard(organiser):
    organiser.page.get_by_text("Quit", exact=True).click()
    organiser.click("Quit Scoresheet")
