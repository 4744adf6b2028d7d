"""Phones in the hall: the switch, what a phone keeps, and what it is told. The hall's Wi-Fi is a loopback address."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect
from starlette.responses import PlainTextResponse

from benchmarks.served import HALL, PATIENCE
from dashboard.server.codes import Codes, Visitor
from dashboard.server.phones import Phones
from pipeline import SAMPLES
from pipeline.usecases import corrections, sheets
from tests.dashboard.conftest import watched
from tests.dashboard.organiser import Organiser
from tests.dashboard.test_access import let_in, send
from tests.dashboard.tournaments import hand_in, short_kop

PHONE = {"viewport": {"width": 360, "height": 700}}
HANDS = "hand,Ala,Ben,Cas,Dik\n1,2,2,-2,-2\n2,15,-5,-5,-5\n3,-1,1,-1,1\n4,-4,4,4,-4\n"
CLEAN, SLIPPED = (f"{HANDS}total,12,2,-4,{last}\n".encode() for last in (-10, 10))


@pytest.fixture
def laptop(new_page, tmp_path):
    with watched(tmp_path) as server:
        organiser = Organiser(new_page(), server)
        organiser.visit(short_kop(server.folder), "phones")
        yield organiser


def listens(server):
    with socket.socket() as probe:
        return probe.connect_ex((HALL, server.port)) == 0


def come_in(page, laptop):
    page.goto(f"http://{HALL}:{laptop.server.port}/")
    page.get_by_label("Access code").fill(laptop.page.locator(".code").inner_text())
    page.get_by_role("button", name="Come in").click()


def test_a_photo_waits_on_the_phone_through_an_outage_a_reload_and_new_codes(laptop, new_page, tmp_path):
    laptop.sees("Phones are off")
    assert not listens(laptop.server)
    laptop.click("Switch phones on")
    laptop.sees("No phone has got through yet")
    phone, tournament_file = new_page(**PHONE), laptop.tournament_file
    come_in(phone, laptop)
    laptop.sees("1 device has got through")
    expect(phone.get_by_role("heading")).to_have_text("Example cup")

    laptop.click("Switch phones off")
    laptop.until(lambda: not listens(laptop.server))
    Image.new("RGB", (1500, 2000), "white").save(tmp_path / "blank.jpg")
    phone.get_by_label("Take a photo").set_input_files(tmp_path / "blank.jpg")
    expect(phone.get_by_text("The laptop does not answer")).to_be_visible()
    expect(phone.locator("li img")).to_be_visible()
    phone.goto("about:blank")

    laptop.click("Switch phones on")
    old_code = laptop.page.locator(".code").inner_text()
    laptop.page.get_by_text("Has a code got into the wrong hands?").click()
    laptop.click("Make new codes")
    expect(laptop.page.locator(".code")).not_to_have_text(old_code)
    assert sheets.listed(tournament_file) == []
    come_in(phone, laptop)
    expect(phone.locator("li")).to_contain_text("Take this photo again")
    phone.reload()
    expect(phone.locator("li")).to_contain_text("Take this photo again")
    expect(phone.locator("li img")).to_be_visible()

    let_in(laptop.server, None).post(f"{laptop.server.url}/renew")
    phone.get_by_label("Choose photos").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": SLIPPED})
    expect(phone.get_by_text("code no longer holds")).to_be_visible()
    laptop.page.reload()
    come_in(phone, laptop)
    expect(phone.locator("li").first).to_contain_text("There is a slip on this sheet")
    expect(phone.locator(".slip td.wrong")).to_have_text("10")
    assert {sheet.source for sheet in sheets.listed(tournament_file)} == {"blank.jpg", "a.csv"}


def test_a_second_organiser_is_shut_out_of_a_page_that_is_open(laptop, new_page):
    laptop.click("Switch phones on")
    laptop.page.get_by_text("A second organiser").click()
    laptop.sees("This code opens everything")
    second, tournament_file = Organiser(new_page(), laptop.server), laptop.tournament_file
    come_in(second.page, laptop)
    second.sees("Run a tournament")
    expect(second.page.get_by_text("Quit", exact=True)).to_have_count(0)
    expect(second.page.get_by_role("button", name="folder")).to_have_count(0)
    assert second.page.request.post(f"http://{HALL}:{laptop.server.port}/quit").status == 403

    sheet = hand_in(tournament_file, 1)
    second.page.goto(f"http://{HALL}:{laptop.server.port}/sheet?tournament={tournament_file.name}&sheet={sheet}")
    cell = second.page.locator('input[data-cell="0-0"]')
    second.page.get_by_role("button", name="Set it aside").wait_for()
    cell.fill("4")
    let_in(laptop.server, None).post(f"{laptop.server.url}/renew")
    cell.press("Enter")
    second.sees("Access code")
    assert sheets.view(tournament_file, sheet).record.paper.rows[0].written[0] == 2
    laptop.step("Collect sheets")
    laptop.sees("Table 1")


def outcome(session, server, tournament_file, ticket):
    return session.get(f"{server.url}/outcome", params={"tournament": tournament_file.name, "ticket": ticket})


def test_only_the_sender_hears_the_verdict_and_nothing_of_another_sheet(hall):
    tournament_file, one, other = short_kop(hall.folder), let_in(hall, "helper"), let_in(hall, "helper")
    first = send(one, hall, tournament_file, "a.csv", CLEAN).json()["ticket"]
    before = outcome(one, hall, tournament_file, first).json()
    assert "This sheet adds up" in before["html"]
    second = send(other, hall, tournament_file, "b.csv", SLIPPED.replace(b"Dik", b"Eva")).json()["ticket"]
    assert "Eva" in outcome(other, hall, tournament_file, second).json()["html"]
    assert outcome(one, hall, tournament_file, first).json() == before
    for ticket in (second, "2", "2-", "2-" + first.split("-")[1], "99-0", "żółć"):
        assert outcome(one, hall, tournament_file, ticket).status_code == 404


def test_a_file_that_is_set_aside_is_not_said_to_count(hall):
    tournament_file, helper = short_kop(hall.folder), let_in(hall, "helper")
    send(helper, hall, tournament_file, "a.csv", CLEAN)
    assert "It counts once" in send(helper, hall, tournament_file, "a.csv", CLEAN).json()["note"]
    [sheet] = sheets.listed(tournament_file)
    corrections.set_aside(tournament_file, sheet.id, sheet.version, who="test")
    again = send(helper, hall, tournament_file, "a.csv", CLEAN).json()
    assert "does not count" in again["note"]
    assert "does not count" in outcome(helper, hall, tournament_file, again["ticket"]).json()["html"]


@pytest.mark.parametrize("code_from", ["the Phones page", "the terminal"])
def test_a_phone_that_typed_its_code_stays_with_its_tournament(hall, code_from):
    real, demo, phone = short_kop(hall.folder, "Real"), short_kop(hall.folder, "Demo"), let_in(hall, None)
    last_opened = hall.folder / "last-opened.txt"
    last_opened.write_text(real.name if code_from == "the terminal" else demo.name)
    code = hall.codes["helper"] if code_from == "the terminal" else Codes(hall.folder).code(Visitor.HELPER, real.name)
    phone.get(f"{hall.url}/enter", params={"code": code})
    last_opened.write_text(demo.name)
    assert "<h1>Real</h1>" in phone.get(hall.url).text
    phone.post(f"{hall.url}/upload", files={"file": ("a.csv", (SAMPLES / "kop-clean.csv").read_bytes())})
    assert (len(sheets.listed(real)), len(sheets.listed(demo))) == (1, 0)


def test_a_photo_that_is_chosen_before_the_page_has_loaded_is_sent(hall, new_page):
    tournament_file, phone, held = short_kop(hall.folder), new_page(**PHONE), []
    phone.route("**/phone.js", lambda route: held.append(route))
    code = Codes(hall.folder).code(Visitor.HELPER, tournament_file.name)
    with phone.expect_request("**/phone.js"):
        phone.goto(f"{hall.url}/enter?code={code}", wait_until="commit")
    phone.get_by_label("Choose photos").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": CLEAN})
    held[0].continue_()
    expect(phone.locator("li")).to_contain_text("This sheet adds up")


def test_a_phone_sends_each_photo_to_its_own_tournament_once_it_has_that_code(hall, new_page):
    first, second, phone = short_kop(hall.folder, "First"), short_kop(hall.folder, "Second"), new_page(**PHONE)

    def enter(tournament_file):
        phone.goto(f"{hall.url}/enter?code={Codes(hall.folder).code(Visitor.HELPER, tournament_file.name)}")

    def choose(name):
        phone.get_by_label("Choose photos").set_input_files({"name": name, "mimeType": "text/csv", "buffer": CLEAN})

    def sources():
        return [[sheet.source for sheet in sheets.listed(one)] for one in (first, second)]

    enter(first)
    phone.context.clear_cookies()
    choose("first.csv")
    expect(phone.get_by_text("code no longer holds")).to_be_visible()
    enter(second)
    expect(phone.locator("li")).to_contain_text("This photo is for another tournament")
    choose("second.csv")
    expect(phone.locator("li").first).to_contain_text("This sheet adds up")
    expect(phone.get_by_text("code no longer holds")).to_be_hidden()
    assert sources() == [[], ["second.csv"]]

    phone.route("**/upload?*", lambda route: route.abort())
    choose("again.csv")
    expect(phone.locator("li")).to_have_count(3)
    enter(first)
    expect(phone.locator("li")).to_have_count(2)
    phone.unroute("**/upload?*")
    expect(phone.get_by_text("This sheet adds up")).to_have_count(2)
    assert sources() == [["first.csv"], ["second.csv"]]


def test_the_data_folder_opens_with_a_click(new_page, tmp_path):
    opener = tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\nprintf %s "$1" > "{tmp_path}/opened"\n')
    opener.chmod(0o755)
    with watched(tmp_path, PATH=str(tmp_path)) as server:
        organiser = Organiser(new_page(), server)
        organiser.page.goto(server.url)
        organiser.click("folder")
        organiser.until(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())
        assert (tmp_path / "opened").read_text() == str(server.folder)
        organiser.page.close()  # it may still be fetching its scripts when the server stops


def test_listening_follows_the_laptops_addresses_and_sleep_is_held_off_meanwhile(monkeypatch):
    addresses, awake = [], []

    @contextmanager
    def running(**_):
        awake.append(True)
        yield SimpleNamespace(active=True)
        awake.clear()

    monkeypatch.setattr("dashboard.server.network.addresses", lambda: addresses)
    monkeypatch.setattr("dashboard.server.phones.keep.running", running)
    monkeypatch.setattr("dashboard.server.phones.RESCAN_SECONDS", 0)

    async def until(condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.02)

    async def a_day(phones):
        serving = asyncio.create_task(phones.serve(PlainTextResponse("here")))
        phones.switch(True)
        await until(lambda: phones.addresses == [])
        addresses.append(HALL)
        await until(lambda: phones.addresses == [HALL])
        assert listens(phones) and awake
        addresses.clear()
        await until(lambda: phones.addresses == [])
        assert not listens(phones)
        phones.switch(False)
        await until(lambda: not awake)
        serving.cancel()

    with socket.create_server(("127.0.0.1", 0)) as laptop, ThreadPoolExecutor() as thread:  # Playwright has this one
        thread.submit(asyncio.run, a_day(Phones(laptop.getsockname()[1], None, on=False))).result()
