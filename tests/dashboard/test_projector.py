import re

import pytest
from playwright.sync_api import expect

from dashboard.display import Clock
from tests.dashboard.test_typing import tournament
from tests.dashboard.tournaments import hand_in, seats


def test_a_clock_is_paused_extended_and_runs_out(monkeypatch):
    now = [1000]
    monkeypatch.setattr("time.time", lambda: now[0])
    clock = Clock.started(1, 10)
    now[0] += 100
    clock = clock.paused()
    now[0] += 500
    assert clock.extended(1).seconds_left == 560
    clock = clock.resumed()
    now[0] += 900
    assert (clock.seconds_left, clock.extended(5).seconds_left) == (0, 300)


def test_the_hall_follows_the_round_and_is_told_when_it_cannot(organiser, new_page):
    tournament_file = tournament(organiser.server.folder, "kop-a3d", 12, rounds=2, hands=4)
    hall = new_page()
    hall.goto(f"{organiser.server.url}/live?tournament={tournament_file.name}")
    expect(hall.locator("#seats h2")).to_have_text("Round 1: who sits where")
    expect(hall.locator("#missing")).to_be_empty()

    organiser.visit(tournament_file, "projector")
    organiser.page.get_by_label("minutes").fill("45")
    organiser.click("Start the clock")
    expect(hall.locator("time")).to_have_text(re.compile(r"4[34]:\d\d"))
    organiser.click("Pause")
    hand_in(tournament_file, 2)
    expect(hall.locator(".clock")).to_contain_text("paused")
    expect(hall.locator("#missing")).to_contain_text("sheets of tables 1, 3")
    expect(hall.locator("#seats h2")).to_have_text("Round 2: who sits where")
    player = seats(tournament_file, 3, round=2)[0]
    expect(hall.get_by_role("row", name=f"Player {player} table 3", exact=True)).to_be_visible()
    expect(hall.locator("#standings tbody tr")).to_have_count(12)
    organiser.click("None")
    expect(hall.locator("#seats")).to_have_count(0)

    hall.context.set_offline(True)
    expect(hall.get_by_text("No connection to the laptop")).to_be_visible()
    hall.context.set_offline(False)
    expect(hall.get_by_text("No connection to the laptop")).to_be_hidden()


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (800, 600), (360, 700)])
def test_long_lists_turn_their_pages_at_any_width(server, new_page, width, height):
    tournament_file = tournament(server.folder, "kop-a3d", 60, rounds=2, hands=4)
    hand_in(tournament_file, 1)
    hall = new_page(viewport={"width": width, "height": height})
    hall.clock.install()
    hall.goto(f"{server.url}/live?tournament={tournament_file.name}")
    hall.evaluate("void (Element.prototype.scrollTo = function ({ top }) { this.scrollTop = top })")  # no animation
    last_lines = [hall.locator(f"#{name} tbody tr").last for name in ("seats", "standings")]
    in_view = "line => (({ top, bottom }) => top > 0 && bottom <= innerHeight + 1)(line.getBoundingClientRect())"
    assert not any(line.evaluate(in_view) for line in last_lines)
    for _ in range(20):
        hall.clock.fast_forward(8000)
        last_lines = [line for line in last_lines if not line.evaluate(in_view)]
    assert last_lines == []
    assert hall.evaluate("document.documentElement.scrollWidth") <= width
