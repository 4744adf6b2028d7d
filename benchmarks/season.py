"""Times the pages of a season of 20 tournaments of 400 players, in Chromium: `python -m benchmarks.season`.

Every tournament has four whole rounds of typed sheets. Its players are drawn from half as many members again, who have
no ids; one name in a hundred is misspelt, so there are questions to ask.
"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from playwright.sync_api import Page

from benchmarks.served import PATIENCE, Server, chromium
from pipeline.game import load_rules
from pipeline.ranking.competition import CompetitionKind
from pipeline.store.facts import ENTRIES, SHEETS, TOURNAMENT, Edit
from pipeline.tournament.model import Entry
from pipeline.usecases import competition_site, competitions, roster, seating, tournaments
from pipeline.usecases.open_tournament import writing
from pipeline.usecases.publishing import site_folder
from pipeline.verdict.record import Meeting, Placing, Record
from training.rounds import play

WHO = "benchmark"
DIFFERENT_ROUNDS = 30
MISSPELT = 0.01
FIRST_NAMES = [
    "Jan",
    "Piotr",
    "Adam",
    "Marek",
    "Zenon",
    "Ewa",
    "Anna",
    "Maria",
    "Józef",
    "Stanisław",
    "Henryk",
    "Tadeusz",
    "Roman",
    "Leszek",
    "Paweł",
]
SURNAME_PARTS = (
    ["Kowal", "Wojt", "Grzel", "Mich", "Sob", "Pawl", "Kacz", "Bor", "Szym", "Dud", "Lew", "Gór", "Zaj", "Wrób"],
    ["ak", "ski", "czyk", "owicz"],
)
TABS = {
    "tournaments": "[data-do=remove]",
    "members": ".findable",
    "settings": "[data-do=save]",
    "publish": "[data-testid=stButton]",
    "standings": ".ranking",
}
# From the click to the frame after the tab is drawn, in the page, so that the driver's own delays are left out.
TIME_A_CLICK = """async ([button, drawn, gone]) => {
  const start = performance.now();
  const main = (selector) => document.querySelector(`[data-testid=stMain] :is(${selector})`);
  const before = gone && main(gone);
  main(button).click();
  while (!main(drawn) || before?.isConnected) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def played_tournament(folder: Path, players: int, chance: Random) -> Path:
    tournament_file, rules = folder / "first.sqlite", load_rules("kop-a3d")
    tournaments.create(tournament_file, rules.name, "Example", who=WHO)
    roster.enter(tournament_file, [Entry(f"Player {at}") for at in range(players)], who=WHO)
    seating.seat(tournament_file, who=WHO)
    papers = [play(rules, chance).sheet for _ in range(DIFFERENT_ROUNDS)]
    tables = seating.listed(tournament_file).tables
    with writing(tournament_file) as opened:
        edit = Edit(opened.db, WHO, "read")
        for id, table in enumerate(tables, 1):
            meeting = Meeting(table.round, table.table, tuple(entry.number for entry in table.players))
            placing = Placing((meeting,), scorer=0, lowest=3, confirmed=True)
            edit.put(SHEETS, id, Record(f"{id}.csv", rules.name, paper=chance.choice(papers), placing=placing))
    return tournament_file


def season(folder: Path, count: int, players: int, chance: Random) -> list[Path]:
    """Copies of one played tournament, each with a key and players of its own."""
    names = [f"{first} {stem}{ending}" for first, stem, ending in product(FIRST_NAMES, *SURNAME_PARTS)]
    drawn = chance.choices(names, k=players * 3 // 2)
    members = [Entry(name, f"Club {at // 12}", f"Team {at // 4}") for at, name in enumerate(drawn)]
    first, files = played_tournament(folder, players, chance), []
    for at in range(1, count + 1):
        files.append(Path(shutil.copy(first, folder / f"day-{at}.sqlite")))
        with writing(files[-1]) as opened:
            edit = Edit(opened.db, WHO, "settings")
            edit.put(TOURNAMENT, 0, replace(opened.tournament, key=f"{at:08x}", name=f"Example {at}"))
            for number, member in enumerate(chance.sample(members, players), 1):
                name = member.name[:-1] if chance.random() < MISSPELT else member.name
                edit.put(ENTRIES, number, replace(member, name=name, number=number))
    first.unlink()
    return files


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_pages(page: Page, changing: Path) -> dict[str, float]:
    def click(button: str, drawn: str, gone: str = "") -> float:
        page.wait_for_selector("[data-test-script-state=notRunning]")
        page.wait_for_timeout(1000)  # a second click within a double click's time is ignored
        return float(page.evaluate(TIME_A_CLICK, [button, drawn, gone]))

    def tab(name: str) -> float:
        return click(f".choices [data-tool={name}]", TABS[name])

    figures = {"opening the season": click("table [data-competition]", ".ranking")}
    figures |= {f"page “{name}”": tab(name) for name in TABS}
    if page.locator("[data-lines]").count():
        figures["all lines of the standings"] = click("[data-lines]", ".ranking", "[data-lines]")
    figures["the teams"] = click("[data-ranking=teams]", "[data-ranking=teams][aria-pressed=true]")
    tab("members")
    figures["an answer to “the same person?”"] = click("[data-same=yes]", ".findable", ".alike")
    figures["a member's card"] = click(".findable [data-player]", "[data-do=join]")
    with writing(changing) as opened:
        Edit(opened.db, WHO, "settings")
    figures["page “standings”, after a tournament has changed"] = tab("standings")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=20)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--seed", type=int, default=int(time.time()), help="new players on every run unless given")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = season(folder, options.tournaments, options.players, Random(options.seed))
        path = competitions.new_path(folder, "Example season")
        figures = {
            "adding all tournaments, once": timed(
                lambda: competitions.create(path, "Example", CompetitionKind.SEASON, "en", files)
            )
        }
        competitions.configure(path, best=len(files) // 2 or None)
        figures["publishing it, with every tournament's site"] = timed(
            lambda: competition_site.publish(path, site_folder(path))
        )
        with Server(folder) as server, chromium() as browser:
            page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="en")
            page.set_default_timeout(1000 * PATIENCE)
            page.goto(f"{server.url}/season?tournament={files[-1].name}")
            page.wait_for_selector("table [data-competition]")
            figures = time_pages(page, files[-1]) | figures
    print(f"| A season of {options.tournaments} tournaments of {options.players} players | Seconds |\n| --- | ---: |")
    for name, seconds in figures.items():
        print(f"| {name} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
