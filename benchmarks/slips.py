"""How often a sheet with a slip is called verified, from the readings on.

python -m benchmarks.slips HANDWRITING.npz [--slipped N] [--clean N] [--seed N] [--pools FILE] [--game NAME]

Random rounds are filled with what the reader really made of each value, as written by one writer of the set. Give it
writers that the models were not trained on. `--pools` keeps those readings in a file for the next run.
"""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from random import Random
from time import process_time

from benchmarks.pool import Pool, kept_pools
from pipeline.game import Rules, load_rules, recognised_games
from pipeline.readings import Cell, Reading
from pipeline.reconcile import reconcile
from pipeline.refusal import Refusal
from pipeline.sheet import Sheet, Status, Value
from pipeline.verdict.audit import audit
from training.readings import Eye, lay_out
from training.rounds import Round, play

MOST_ROWS_MARKED = 5
WORKERS = 2


def eye_of(pool: Pool, rng: Random) -> Eye:
    def eye(value: Value, struck: bool) -> Cell:
        if cells := pool.get((value, struck)) or pool.get((value, False)):
            return rng.choice(cells)
        # A sum beyond the pool is read as well or as badly as a number a few hundreds nearer to 0.
        assert value is not None
        shift = max(100, abs(value) // 100 * 100 - 100) * (1 if value > 0 else -1)
        near = eye(value - shift, False)
        moved = {v and v + (shift if v * shift > 0 else -shift): chance for v, chance in near.likelihoods.items()}
        return replace(near, likelihoods=moved)

    return eye


def sheet_of(seed: int, slipped: bool, pools: list[Pool], games: list[Rules]) -> tuple[Round, Reading]:
    rng = Random(2 * seed + slipped)
    played = play(games[-1 if seed % 5 == 4 else 0], rng, slip="any" if slipped else None)
    blocks = rng.randint(1, 3) if len(played.sheet.rows) > 24 else 1
    eye = eye_of(rng.choice(pools), rng)
    return played, lay_out(played.sheet, eye, blocks=blocks, joined=rng.random() < 0.5, numbered=rng.random() < 0.75)


def values(sheet: Sheet) -> list[list[float]]:
    return [[value or 0 for value in row.written] for row in sheet.rows]


def judge(played: Round, reading: Reading, games: list[Rules]) -> Counter[str]:
    started = process_time()
    try:
        rules, sheet = reconcile([reading], games)
    except Refusal:
        return Counter(sheets=1)
    spent = process_time() - started
    result = audit(sheet, rules)
    marked = {finding.row for finding in result.findings} | {k for k, row in enumerate(sheet.rows) if row.doubtful}
    verified, right = result.status is Status.VERIFIED, not played.slip and values(sheet) == values(played.sheet)
    return Counter(
        sheets=1,
        rightly=verified and right,
        wrongly=verified and not right,
        discrepancy=result.status is Status.DISCREPANCY,
        located=played.slip_row in marked and len(marked) <= MOST_ROWS_MARKED,
        doubtful=sum(len(row.doubtful) for row in sheet.rows),
        microseconds=round(1e6 * spent),
    )


def run(cases: list[tuple[int, bool]], pools: list[Pool], games: list[Rules]) -> list[tuple[str, Counter[str]]]:
    sheets = (sheet_of(seed, slipped, pools, games) for seed, slipped in cases)
    return [(played.slip or "clean", judge(played, reading, games)) for played, reading in sheets]


def table_line(name: str, n: Counter[str]) -> str:
    def share(key: str) -> str:
        return f"{100 * n[key] / n['sheets']:.1f}%"

    clean = name == "clean"
    cells = [name, n["sheets"], n["wrongly"], share("rightly") if clean else "", share("discrepancy")]
    cells += ["" if clean else share("located"), f"{n['doubtful'] / n['sheets']:.2f}"]
    return "| " + " | ".join(map(str, [*cells, round(n["microseconds"] / n["sheets"] / 1000)])) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("--slipped", type=int, default=5000)
    parser.add_argument("--clean", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pools", type=Path)
    parser.add_argument("--game", help="else the recognised games, the second on one sheet in five")
    arguments = parser.parse_args()
    games = [load_rules(arguments.game)] if arguments.game else recognised_games()
    pools = kept_pools(arguments.handwriting, arguments.pools)
    counts = ((False, arguments.clean), (True, arguments.slipped))
    cases = [(arguments.seed + seed, slipped) for slipped, count in counts for seed in range(count)]
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    with ProcessPoolExecutor(WORKERS) as workers:
        for results in workers.map(run, [cases[k::WORKERS] for k in range(WORKERS)], repeat(pools), repeat(games)):
            for name, result in results:
                groups[name] += result
                if name != "clean":
                    groups["any slip"] += result
    print("| Slip | Sheets | Wrongly verified | Verified | Discrepancy | Located | Doubtful cells | CPU ms |")
    print("| --- " * 8 + "|")
    for name in sorted(groups, key=lambda name: (name != "clean", name != "any slip", name)):
        print(table_line(name, groups[name]))


if __name__ == "__main__":
    main()
