"""Times the dashboard in Chromium, and 100 photos from 8 phones: `python -m benchmarks.dashboard`.

The photos are the product's own sheets, filled in and photographed by the generator, and saved at 12 megapixels.
A few different ones are each sent many times under other bytes, so every one is read. Memory is read from /proc,
and so is measured on Linux only.
"""

import argparse
import io
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import requests
from PIL import Image
from playwright.sync_api import Page

from benchmarks.served import PATIENCE, Server, chromium
from benchmarks.tournament import fill
from pipeline.game import load_rules
from pipeline.tournament.model import Entry
from pipeline.usecases import intake, printing, review, roster, seating, sheets, tournaments
from pipeline.verdict.record import Ask
from training.own_sheets import fill_and_photograph
from training.rounds import play

WHO = "benchmark"
PHONES = 8
DIFFERENT_PHOTOS = 6
READY = {
    "players": "table.list",
    "seating": ".board",
    "collect": ".sheets",
    "review": ".question",
    "standings": ".ranking",
    "publish": "details",
    "settings": "[data-testid=stNumberInput]",
    "projector": ".choices",
    "backup": "[role=tab]",
    "season": ".competition",  # the list; `benchmarks.season` times the pages of a season
}
FROM_COLLECT = {"typing": ".grid", "totals": ".totals", "sheet": ".grid"}
ALL_THERE = """([name, part]) => location.pathname == `/${name}`
  && document.querySelector(`[data-testid=stMain] ${part}`)
  && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-stale=true]")"""
# In the page, so that the driver's own delays are left out. It ends at the frame after the picture is decoded.
TIME_THE_NEXT_CROP = """async (key) => {
  const card = () => document.querySelector(".question");
  const [asked, start] = [card().id, performance.now()];
  card().dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  while (card().id === asked && performance.now() < start + 30000) await new Promise(requestAnimationFrame);
  await card().querySelector("image, img.whole")?.decode();
  await new Promise(requestAnimationFrame);
  return [(performance.now() - start) / 1000, Boolean(card().querySelector("image, img.whole"))];
}"""


def tournament(folder: Path, players: int, chance: Random) -> Path:
    """Three rounds are in, as typed sheets with a slip on every third."""
    tournament_file, rules = tournaments.new_path(folder, "Example"), load_rules("kop-a3d")
    tournaments.create(tournament_file, rules.name, f"Example of {players}", who=WHO)
    roster.enter(
        tournament_file,
        [Entry(f"Example {at}", f"Club {at % 20}", f"Team {at // 4}") for at in range(players)],
        who=WHO,
    )
    seating.seat(tournament_file, who=WHO)
    rounds = [play(rules, chance, slip=None if at % 3 else "any").sheet for at in range(30)]
    fill(
        tournament_file,
        [(table, chance.choice(rounds)) for table in seating.listed(tournament_file).tables if table.round < 4],
        chance,
    )
    return tournament_file


def photos(tournament_file: Path, count: int, chance: Random) -> list[bytes]:
    pdf, tables, made = printing.sheets_pdf(tournament_file, 4), seating.listed(tournament_file, 4).tables, []
    for at, table in enumerate(tables[:DIFFERENT_PHOTOS]):
        sheet = play(load_rules("kop-a3d"), chance, slip="any", extras=False).sheet
        numbers = [player.number for player in table.players]
        jpeg = fill_and_photograph(pdf, at, sheet, start_numbers=numbers, scorer=0, lowest=3, seed=at)
        photo, saved = Image.open(io.BytesIO(jpeg)), io.BytesIO()
        photo.resize((4000, 3000) if photo.width > photo.height else (3000, 4000)).save(saved, "JPEG", quality=95)
        made.append(saved.getvalue())
    return [made[at % len(made)] + str(at).encode() for at in range(count)]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def open_page(page: Page, name: str) -> float:
    """From the click until the page is all there."""

    def go() -> None:
        page.locator(".sheets tr" if name == "sheet" else f"a[href$={name}]").first.dispatch_event("click")
        page.wait_for_function(ALL_THERE, arg=[name, (READY | FROM_COLLECT)[name]])

    return timed(go)


def time_pages(page: Page) -> dict[str, float]:
    visits = [{name: open_page(page, name) for name in READY} for _ in range(2)]
    figures = {f"page “{name}”, s": max(visit[name] for visit in visits) for name in READY}
    for name in FROM_COLLECT:
        open_page(page, "collect")
        figures[f"page “{name}”, s"] = open_page(page, name)
    hall = page.context.new_page()
    figures["the projector's screen, s"] = timed(lambda: hall.goto(page.url.replace("/sheet?", "/live?")))
    hall.locator(".ranking").first.wait_for()
    hall.close()
    return figures


def time_totals(page: Page) -> dict[str, float]:
    """The last of a whole round's totals, until its table's verdict."""
    open_page(page, "collect")
    open_page(page, "totals")
    cells = page.locator(".totals [name=cell]")
    cells.evaluate_all("cells => cells.forEach((cell) => (cell.value = 0))")
    cells.last.fill("0")

    def enter() -> None:
        cells.last.press("Enter")
        page.locator(".totals tr:last-child .verified").wait_for()

    return {"the last total of a round checked, s": timed(enter)}


def family(pid: int) -> Iterator[int]:
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in children.read_text().split():
                yield from family(int(child))


def megabytes(pid: int) -> float:
    """Of a process and all that it started, with what they share counted once."""
    kilobytes = 0
    for member in family(pid):
        with suppress(OSError, IndexError):
            kilobytes += int(Path(f"/proc/{member}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return kilobytes / 1000


def phone(server: Server, tournament_file: Path, photos: list[bytes]) -> None:
    with requests.Session() as session:
        session.trust_env = False
        session.get(f"{server.url}/enter", params={"code": server.codes["helper"]}, allow_redirects=False)
        address = f"{server.url}/upload?tournament={tournament_file.name}"
        tickets = [session.post(address, files={"file": ("photo.jpg", photo)}).json()["ticket"] for photo in photos]
        for ticket in tickets:
            while (
                session.get(f"{server.url}/outcome?tournament={tournament_file.name}&ticket={ticket}").json()["state"]
                == "waiting"
            ):
                time.sleep(0.7)


def time_phones(server: Server, page: Page, tournament_file: Path, photos: list[bytes]) -> dict[str, float]:
    answers: list[float] = []
    memory, before, start = [0.0], len(sheets.listed(tournament_file)), time.perf_counter()
    with ThreadPoolExecutor(PHONES) as pool:
        phones = [pool.submit(phone, server, tournament_file, photos[first::PHONES]) for first in range(PHONES)]
        while not all(one.done() for one in phones):
            if len(memory) % 20 == 10:
                answers.append(open_page(page, ("standings", "collect")[len(answers) % 2]))
            memory.append(megabytes(server.process.pid))
            time.sleep(0.25)
    seconds = time.perf_counter() - start
    assert not any(one.exception() for one in phones) and not intake.progress(tournament_file).waiting
    assert len(sheets.listed(tournament_file)) == before + len(photos)
    return {
        f"{len(photos)} photos from {PHONES} phones, upload to verdicts, s": seconds,
        "meanwhile: the slowest page, s": max(answers, default=0),
        "meanwhile: the server and its readers, MB": max(memory),
    }


def time_keys(page: Page, tournament_file: Path) -> dict[str, float]:
    """Real answers, of which those count that bring up a crop or, for a second sheet, its photo."""
    open_page(page, "review")
    spans: list[float] = []
    for _ in range(min(150, len(review.questions(tournament_file)) - 1)):
        ask = str(page.locator(".question").get_attribute("data-question")).split("-")[1]
        key = {Ask.DOUBT: "Enter", Ask.SLIP: "1", Ask.SECOND: "1"}.get(Ask(ask), "l")
        seconds, photo = page.evaluate(TIME_THE_NEXT_CROP, key)
        spans += [seconds] if photo and key != "l" else []
        if len(spans) == 20:
            break
    return {"key to the next crop, median, s": statistics.median(spans), "key to the next crop, slowest, s": max(spans)}


def measure(players: int, count: int, seed: int) -> dict[str, float]:
    chance = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        tournament_file = tournament(Path(folder), players, chance)
        made = photos(tournament_file, count, chance) if count else []
        with Server(Path(folder), lan=True) as server, chromium() as browser:
            page = browser.new_context(viewport={"width": 1366, "height": 768}, locale="en").new_page()
            page.set_default_timeout(1000 * PATIENCE)
            page.goto(f"{server.url}/enter?code={server.codes['organiser']}&tournament={tournament_file.name}")
            page.locator("table.list").wait_for()
            figures = time_pages(page) | time_totals(page)
            if made:
                figures |= time_phones(server, page, tournament_file, made) | time_keys(page, tournament_file)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[40, 400, 4000])
    parser.add_argument("--photos", type=int, default=100, help="sent at 400 players")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    columns = [measure(players, options.photos if players == 400 else 0, options.seed) for players in options.players]
    print("| In the browser |", *(f"{players} players |" for players in options.players))
    print("| --- |", *("---: |" for _ in columns))
    for name in max(columns, key=len):
        print(
            f"| {name} |",
            *(f"{column[name]:.{0 if column[name] > 99 else 2}f} |" if name in column else "|" for column in columns),
        )


if __name__ == "__main__":
    main()
