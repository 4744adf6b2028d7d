import json

import numpy as np
import pytest
from playwright.sync_api import expect

from pipeline import SAMPLES
from pipeline.reading.pictures import open_page
from pipeline.sheet import Kind
from pipeline.usecases import history, sheets, tournaments
from tests.dashboard.organiser import same_values
from tests.dashboard.tournaments import short_kop
from training.spreads import photograph_spread

EXPECTED = [json.loads(line) for line in (SAMPLES / "expected.jsonl").read_text(encoding="utf-8").splitlines()]


def test_a_slip_on_a_photo_is_flagged_corrected_and_verified_after_a_restart(organiser):
    sample = next(sample for sample in EXPECTED if sample["file"] == "kop-wrong-total.jpg")
    page, written, slip = organiser.page, sample["written"], sample["slip_row"]
    page.goto(organiser.server.url)
    organiser.click("Just check some sheets")
    organiser.upload({"not a sheet.jpg": b"\xff\xd8\xff", "Stół 7.JPG": (SAMPLES / sample["file"]).read_bytes()})
    expect(page.locator(".sheets tr").first).to_contain_text("not a sheet.jpg")
    expect(page.locator(".sheets tr").first).to_contain_text("unreadable")
    organiser.click("Stół 7.JPG")

    expect(page.locator(".grid .group")).to_have_count(len(written))
    tournament_file, sheet = (
        organiser.tournament_file,
        int(page.locator("[data-sheet][data-version]").first.get_attribute("data-sheet")),
    )
    rows = sheets.view(tournament_file, sheet).record.paper.rows
    for at, row in enumerate(rows):
        if row.doubtful or not same_values(row.written, written[at]):
            organiser.correct(at, written[at])
    organiser.sees_state("discrepancy")
    expect(page.locator(".question.slip")).to_contain_text("The total says")
    expect(page.locator(f'[data-row="{slip}"] input.wrong')).to_be_visible()
    expect(page.locator(f'.photo rect.wrong[data-cell^="{slip}-"]')).to_be_visible()
    assert page.request.get(organiser.server.url + page.locator(".photo image").get_attribute("href")).ok

    right = sheets.view(tournament_file, sheet).findings[0].suggestion
    organiser.correct(slip, right)
    organiser.sees_state("verified")

    organiser.server.crash_and_restart()
    page.reload()
    organiser.sees_state("verified")
    total = sheets.view(tournament_file, sheet).record.paper.rows[slip]
    assert (total.kind, total.written) == (Kind.TOTAL, right)
    assert history.log(tournament_file, sheet)[0].who == "Organiser"


@pytest.mark.long
def test_the_demo_and_the_samples_are_one_click_away(organiser):
    page = organiser.page
    page.goto(organiser.server.url)
    organiser.sees(str(organiser.server.folder))
    organiser.click("Open the demo tournament")
    expect(page.locator(".tile.discrepancy").first).to_contain_text("discrepancy")
    expect(page.locator(".tile.missing")).to_contain_text("missing")
    organiser.step("Tournaments")
    organiser.click("Check the sample sheets")
    expect(page.locator(".sheets tr", has_text="kop-clean.csv")).to_contain_text("verified")


@pytest.mark.long
def test_corners_are_dragged_and_a_second_page_is_joined(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    tournaments.change(
        tournament_file, tournaments.overview(tournament_file).version, settings={"hands": 44}, who="test"
    )
    organiser.visit(tournament_file, "collect")
    organiser.upload({name: (SAMPLES / name).read_bytes() for name in ("kop-clean.jpg", "kop-wrong-total.jpg")})
    first, second = (
        sheets.view(tournament_file, sheet.id)
        for sheet in sorted(sheets.listed(tournament_file), key=lambda one: one.source)
    )
    organiser.click("kop-clean.jpg")
    organiser.click("Drag the corners")
    photo = page.locator(".corners img")
    organiser.until(lambda: photo.evaluate("photo => photo.naturalWidth"))
    box = photo.bounding_box()
    for handle, (x, y) in zip(page.locator(".handle").all(), [(0, 0), (1, 0), (1, 1), (0, 1)], strict=True):
        handle.hover()
        page.mouse.down()
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        page.mouse.up()
    dragged = [round(float(field.input_value()), 2) for field in page.locator(".handle input").all()]
    assert dragged == [0, 0, 1, 0, 1, 1, 0, 1]
    organiser.click("Read it again")
    organiser.sees("Read the photo again")
    assert sheets.view(tournament_file, first.id).record.photos != first.record.photos

    organiser.click("Join a second page")
    organiser.click("Join them into one sheet")
    expect(page.locator(".pages .photo")).to_have_count(2)
    assert sheets.view(tournament_file, second.id).state == "set-aside"


def test_two_sheets_in_one_photo_are_listed_apart_and_the_corners_start_on_their_own(organiser):
    tournament_file, page = tournaments.loose(organiser.server.folder), organiser.page
    pages = [open_page((SAMPLES / f"troefcall-{name}.jpg").read_bytes()) for name in ("clean", "both-score")]
    organiser.visit(tournament_file, "collect")
    organiser.upload({"two.jpg": photograph_spread(pages, np.random.default_rng(1), gap=0, long_side=3200)})
    organiser.click("two.jpg · 2")
    organiser.click("Drag the corners")
    expect(page.locator(".handle")).to_have_count(4)
    across = [float(field.input_value()) for field in page.locator(".handle input[name=x]").all()]
    assert min(across) > 0.4
    organiser.click("Read it again")
    organiser.sees("Read the photo again")
    truth = next(sample for sample in EXPECTED if sample["file"] == "troefcall-both-score.jpg")
    sheet = int(page.locator("[data-sheet][data-version]").first.get_attribute("data-sheet"))
    assert [list(row.written) for row in sheets.view(tournament_file, sheet).record.paper.rows] == truth["written"]
