"""How many sheets that were changed, remarked on or covered are verified with anything but what the paper now says.

python -m benchmarks.changed HANDWRITING.npz [--sheets N] [--seed N] [--keep FOLDER]

Each sheet is drawn, photographed and checked. Give it writers that the models were not trained on. `--keep` saves the
photos that went wrong.
"""

import argparse
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from pipeline.check import check, pages_of
from pipeline.game import recognised_games
from pipeline.intake.files import File
from pipeline.sheet import Kind, Sheet, Status, Value
from training import changes
from training.fonts import PRINT_FONTS, installed
from training.glyphs import Glyphs, written_glyphs
from training.pen import Writer
from training.rounds import play
from training.sheets import any_layout, photograph, spelt, write_sheet

GAMES = recognised_games()
KINDS = (
    *("struck, new value near",) * 4,
    *("overwritten", "doubled", "remark") * 2,
    *("sum struck, no new value", "digits added", "corrected", "glare", "thumb", "pile", "table number changed"),
    *("hand squeezed in", "row struck", "arrow"),
)
MUST_ASK = ("doubled", "remark", "sum struck, no new value", "hand squeezed in", "row struck", "arrow")
TROEFCALL_SHARE = 0.2
WRONG = "wrongly verified"
CHANGES = (-20, -10, -4, -2, -1, 1, 2, 3, 10, 30)
LONG_SIDE = 2000  # pixels, as the reader opens a phone's photo


@dataclass(frozen=True)
class Case:
    kind: str
    jpeg: bytes
    now: Sheet  # what the paper says in the end
    row: int
    column: int
    table: int


def with_value(sheet: Sheet, row: int, column: int, value: Value) -> Sheet:
    written = tuple(value if other == column else old for other, old in enumerate(sheet.rows[row].written))
    return Sheet((*sheet.rows[:row], replace(sheet.rows[row], written=written), *sheet.rows[row + 1 :]))


def pick_cell(sheet: Sheet, rng: Random, sums_only: bool) -> tuple[int, int]:
    """Every kind of row is picked equally often."""
    filled = [(index, row) for index, row in enumerate(sheet.rows) if any(row.written)]
    kind = rng.choice(sorted({row.kind for _, row in filled if not (sums_only and row.kind is Kind.HAND)}))
    index, row = rng.choice([(index, row) for index, row in filled if row.kind is kind])
    return index, rng.choice([column for column, value in enumerate(row.written) if value])


def draw_case(seed: int, writers: list[Glyphs], fonts: list[Path]) -> Case:
    rng, dice, kind = np.random.default_rng(seed), Random(seed), KINDS[seed % len(KINDS)]
    rules = GAMES[dice.random() < TROEFCALL_SHARE]
    right = play(rules, dice).sheet
    row, column = pick_cell(right, dice, kind == "sum struck, no new value")
    old = right.rows[row].written[column] or 0
    new: float = dice.choice([int(old) + step for step in CHANGES if old < 0 or int(old) + step > 0])
    new = int(f"{dice.randint(1, 19)}{abs(int(old)):02}") if kind == "digits added" else new
    changed = with_value(right, row, column, new)
    first, now = right, changed if kind in ("struck, new value near", "overwritten", "digits added") else right
    if kind == "corrected":  # the first try was the wrong one
        first, new = changed, old
    elif kind == "digits added":
        first = changed
    layout, font = any_layout(rng, right), dice.choice(fonts)
    writer, table = Writer(rng, dice.choice(writers), rng.uniform(0.7, 1.5)), dice.randint(1, 30)
    page = write_sheet(first, layout, writer, font, 1, table)
    if dice.random() < 0.5:  # somebody else takes the pen
        page.paper.writer = Writer(rng, dice.choice(writers), rng.uniform(0.7, 1.5))
        page.paper.pen_width = rng.uniform(0.045, 0.11)
    entry, text, place = page.cells[row][column], spelt(new, False, ""), dice.choice(changes.PLACES)
    if kind == "table number changed":
        entry, table = page.table_number, table + dice.randint(1, 9)
        changes.strike_out(page, entry)
        changes.write_near(page, replace(entry, cell=entry.ink), str(table), "beside")
    if kind in ("struck, new value near", "sum struck, no new value", "corrected"):
        changes.strike_out(page, entry)
    if kind in ("struck, new value near", "doubled", "corrected"):
        changes.write_near(page, entry, text, place)
    if kind == "overwritten":
        changes.write_over(page, entry, text)
    if kind == "remark":
        changes.write_remark(page, entry)
    if kind == "hand squeezed in":
        hand = dice.choice([other for other in right.rows if other.kind is Kind.HAND])
        changes.squeeze_in_hand(page, row, [spelt(value, False, "") for value in hand.written])
    if kind == "row struck":
        changes.strike_row(page, row)
    if kind == "arrow":
        changes.swap_by_arrow(page, entry, page.cells[row][abs(column - 1)])
    picture = page.paper.picture(colour=False)
    if kind in ("glare", "thumb"):
        picture = (changes.with_glare if kind == "glare" else changes.with_thumb)(picture, entry, rng)
    if kind == "pile":
        under = write_sheet(play(rules, dice).sheet, layout, writer, font, 1, table + 1)
        picture = changes.on_a_pile(picture, under.paper.picture(colour=False), rng)
    return Case(kind, photograph(picture, rng, LONG_SIDE, rng.uniform(0.7, 1.6)), now, row, column, table)


def outcome(case: Case) -> str:
    [[(found, verdict), *_]] = check(pages_of([File("sheet.jpg", case.jpeg)]), GAMES)
    if verdict.status is not Status.VERIFIED:
        return verdict.status.value
    read, meant = ([[value or 0 for value in row.written] for row in s.rows] for s in (found.record.paper, case.now))
    right = read == meant and case.kind not in MUST_ASK and found.record.head.table in (None, case.table)
    return "verified" if right else WRONG


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("--sheets", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    writers, fonts = list(written_glyphs(arguments.handwriting).values()), installed(PRINT_FONTS)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for seed in range(arguments.seed, arguments.seed + arguments.sheets):
        case = draw_case(seed, writers, fonts)
        counts[case.kind][result := outcome(case)] += 1
        print(seed, case.kind, f"row {case.row}, column {case.column}", result, sep="; ", file=sys.stderr)
        if result == WRONG and arguments.keep:
            arguments.keep.mkdir(parents=True, exist_ok=True)
            (arguments.keep / f"{seed}.jpg").write_bytes(case.jpeg)
    counts["all"] = sum(counts.values(), Counter())
    outcomes = (WRONG, *(status.value for status in Status))
    print("| Change | Sheets |", " | ".join(outcomes), "|")
    print("| --- " * (len(outcomes) + 2) + "|")
    for kind, count in counts.items():
        print(f"| {kind} | {count.total()} |", " | ".join(str(count[name]) for name in outcomes), "|")


if __name__ == "__main__":
    main()
