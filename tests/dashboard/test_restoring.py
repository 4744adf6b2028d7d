"""A tournament's life beyond its day: to a stick and back, into the archive, and away."""

from playwright.sync_api import expect

from benchmarks.served import Server
from pipeline.usecases import backups, tournaments
from tests.dashboard.organiser import Organiser
from tests.tournament.club import kop, kop_rows, points, send


def test_a_download_is_restored_on_an_empty_laptop_and_mended_archived_and_deleted_there(organiser, tmp_path):
    page, tournament_file = organiser.page, kop(organiser.server.folder, 20)
    send(tournament_file, (1, 2, 3, 4), kop_rows())
    organiser.visit(tournament_file, "backup")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the tournament").click()
    download.value.save_as(stick := tmp_path / "stick.sqlite")

    with Server(tmp_path / "other") as server:
        organiser = Organiser(page, server)
        page.goto(server.url)
        page.locator('[data-test-script-state="notRunning"] #restore').wait_for()
        page.get_by_label("Choose its file").set_input_files(stick)
        organiser.sees("This file holds “Test”")
        organiser.click("Restore this backup")
        organiser.sees("with 1 sheet.")
        organiser.until(lambda: tournaments.files_in(server.folder))
        (restored,) = tournaments.files_in(server.folder)
        assert points(restored) == points(tournament_file)

        page.goto("about:blank")
        backups.back_up(restored)
        restored.write_bytes(b"wreck" * 1000)
        page.goto(server.url)
        organiser.sees("is damaged or gone")
        organiser.click("Restore this backup")
        organiser.sees("Restored: “Test”")
        assert points(restored) == points(tournament_file)

        page.goto(server.url)
        organiser.click("Archive")
        page.get_by_text("Archived tournaments (1)").click()
        organiser.click("Delete…")
        organiser.click("Delete for good")
        organiser.sees("The tournament is deleted.")
        expect(page.get_by_text("is damaged or gone")).to_have_count(0)
        assert tournaments.files_in(server.folder) == []
