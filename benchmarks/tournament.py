"""Times a Kop tournament's features at 40, 400 and 4,000 players: `python -m benchmarks.tournament`.

The rounds are random and typed, with a slip on every third sheet. Reading photos has a benchmark of its own.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random

from pipeline import SAMPLES
from pipeline.game import load_rules
from pipeline.sheet import Sheet
from pipeline.store.facts import SHEETS, Edit
from pipeline.tournament.seating_list import SeatedTable
from pipeline.usecases import backups, intake, printing, publishing, review, seating, sheets, standings, tournaments
from pipeline.usecases.open_tournament import writing
from pipeline.usecases.roster_import import import_roster
from pipeline.usecases.trial import accepting
from pipeline.verdict.record import Ask, Placing, Record
from training.rounds import play

WHO = "benchmark"
DIFFERENT_ROUNDS = 120
REPEATS = 5


def fill(tournament_file: Path, tables: list[tuple[SeatedTable, Sheet]], chance: Random) -> None:
    """In one go, since only the last few sheets are timed."""
    with writing(tournament_file) as opened:
        edit = Edit(opened.db, WHO, "read")
        for id, (table, paper) in enumerate(tables, 1):
            names = tuple(entry.name for entry in chance.sample(table.players, 4))
            record = Record(
                f"{id}.csv", "kop-a3d", paper=replace(paper, names=names), placing=Placing(scorer=0, lowest=3)
            )
            edit.put(SHEETS, id, record)


def as_csv(table: SeatedTable, paper: Sheet) -> bytes:
    lines = [["hand", *(entry.name for entry in table.players)]]
    lines += [
        [str(row.hand or row.kind), *("" if cell is None else str(cell) for cell in row.written)] for row in paper.rows
    ]
    return "\n".join(map(";".join, lines)).encode()


def measure(players: int, seed: int, cpu: bool) -> dict[str, float]:
    clock = time.process_time if cpu else time.perf_counter
    figures = {}

    def timed(name: str, work: Callable[[], object], repeats: int = 1) -> None:
        """The median, so where there are repeats it is without the loading of libraries."""
        spans = []
        for _ in range(repeats):
            with writing(tournament_file) as opened:
                Edit(opened.db, WHO, "settings")  # so that nothing is remembered from the last time
            start = clock()
            work()
            spans.append(clock() - start)
        figures[name] = statistics.median(spans)

    chance, rules = Random(seed), load_rules("kop-a3d")
    papers = [play(rules, chance, slip=None if at % 3 else "any").sheet for at in range(DIFFERENT_ROUNDS)]
    lines = [
        f"Player {n} Example;Club {chance.randrange(players // 6)};Team {n // 4};Pair {n // 2}" for n in range(players)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        tournament_file = Path(scratch) / "day.sqlite"
        tournaments.create(tournament_file, "kop-a3d", "Benchmark", who=WHO)
        listed = "\n".join(["name;club;team;pair", *lines]).encode()
        timed("import the roster", lambda: accepting()(import_roster)(tournament_file, listed, who=WHO))
        timed("draw and seat", lambda: seating.seat(tournament_file, draw=True, who=WHO))
        timed("offer a better seating", lambda: seating.offer(tournament_file))
        timed("print a round's sheets", lambda: printing.sheets_pdf(tournament_file, 1))
        timed("print the seating lists", lambda: printing.seating_pdf(tournament_file))

        tables = [(table, papers[at % len(papers)]) for at, table in enumerate(seating.listed(tournament_file).tables)]
        fill(tournament_file, tables[:-REPEATS], chance)
        late = iter(tables[-REPEATS:])
        timed(
            "add a typed sheet",
            lambda: intake.receive(tournament_file, "late.csv", as_csv(*next(late)), who=WHO),
            REPEATS,
        )
        timed("the round's board", lambda: sheets.board(tournament_file, 4), REPEATS)
        timed("the list of sheets", lambda: sheets.listed(tournament_file), REPEATS)
        slips = [question for question in review.questions(tournament_file) if question.ask is Ask.SLIP]

        def rule_and_go_on() -> None:
            slip = slips.pop()
            review.rule(tournament_file, slip.sheet, slip.version, slip.options[0], who=WHO)
            sheets.view(tournament_file, review.questions(tournament_file)[0].sheet)

        timed("a ruling, and the next question", rule_and_go_on, REPEATS)

        timed("standings", lambda: standings.results(tournament_file), REPEATS)
        timed(
            "publish everything",
            lambda: publishing.publish(tournament_file, Path(scratch) / "site", provisional=True, who=WHO),
        )
        version = tournaments.overview(tournament_file).version
        timed(
            "change a rule, audit all",
            accepting()(lambda: tournaments.change(tournament_file, version, settings={"plus_bonus": "off"}, who=WHO)),
        )
        timed("back up", lambda: backups.back_up(tournament_file))
    if sys.platform == "linux":
        import resource

        figures["peak memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return figures


def command_time(*arguments: str) -> float:
    spans = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "pipeline.cli", *arguments], capture_output=True, check=True)
        spans.append(time.perf_counter() - start)
    return statistics.median(spans)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", type=int, default=[40, 400, 4000])
    parser.add_argument("--seed", type=int, default=int(time.time()), help="new rounds on every run unless given")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        columns = [pool.submit(measure, players, options.seed, options.cpu).result() for players in options.players]
    print("| Seconds | " + " | ".join(f"{players:,} players" for players in options.players) + " |")
    print("| --- |" + " ---: |" * len(columns))
    for name in columns[0]:
        print(f"| {name} | " + " | ".join(f"{column[name]:.{0 if 'MB' in name else 3}f}" for column in columns) + " |")
    print("\n| Command | Seconds |\n| --- | ---: |")
    print(f"| `scoresheet --help` | {command_time('--help'):.2f} |")
    print(f"| `scoresheet check` of one typed sheet | {command_time('check', str(SAMPLES / 'kop-clean.csv')):.2f} |")


if __name__ == "__main__":
    main()
