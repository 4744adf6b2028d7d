"""Draws the samples from the project's own pen strokes, with the verdict that each should get.

python -m training.samples
"""

import csv
import json
from pathlib import Path
from random import Random

import numpy as np

from pipeline import SAMPLES
from pipeline.game import load_rules
from pipeline.sheet import Sheet
from training.pen import Writer
from training.rounds import play
from training.sheets import DUTCH, POLISH, Layout, draw_sheet, photograph, spelt

PAPER_SEED = 60  # one that gives plainly legible photos: the samples show the product, and do not measure it
# Name, game, notation, slip, paper.
PLAN = [
    ("kop-clean.jpg", "kop-a3d", "a3d", None, Layout()),
    ("kop-wrong-sign.jpg", "kop-a3d", "plain", "sign", Layout()),
    ("kop-wrong-total.jpg", "kop-a3d", "plain", "total", Layout("hand-ruled")),
    ("kop-notebook.jpg", "kop-a3d", "running", None, Layout("squared")),
    ("troefcall-clean.jpg", "troefcall", None, None, Layout(blocks=1)),
    ("troefcall-both-score.jpg", "troefcall", None, "both-score", Layout("hand-ruled", blocks=1)),
    ("kop-clean.csv", "kop-a3d", "a3d", None, None),
    ("kop-wrong-sign.csv", "kop-a3d", "a3d", "sign", None),
    ("troefcall-clean.csv", "troefcall", None, None, None),
    ("troefcall-wrong-total.csv", "troefcall", None, "total", None),
]


def write_typed(sheet: Sheet, file: Path) -> None:
    names = (POLISH if len(sheet.rows[0].written) == 4 else DUTCH).names
    lines = [[row.hand or row.kind, *(spelt(value, False, "") for value in row.written)] for row in sheet.rows]
    with file.open("w", newline="", encoding="utf-8") as typed:
        csv.writer(typed, lineterminator="\n").writerows([["hand", *names], *lines])


def main() -> None:
    verdicts = []
    for seed, (name, game, notation, slip, layout) in enumerate(PLAN, 1):
        rules, dice, rng = load_rules(game), Random(seed), np.random.default_rng(PAPER_SEED + seed)
        played = play(rules, dice, notation=notation, slip=slip, extras=False)
        while len(played.sheet.rows) < 16 or any(row.struck for row in played.sheet.rows):
            played = play(rules, dice, notation=notation, slip=slip, extras=False)
        if layout:
            page = draw_sheet(played.sheet, layout, Writer(rng, wildness=0.7), table=seed)
            (SAMPLES / name).write_bytes(photograph(page, rng, roughness=0.8))
        else:
            write_typed(played.sheet, SAMPLES / name)
        verdict = {
            "file": name,
            "game": game,
            "status": "discrepancy" if slip else "verified",
            "slip_row": played.slip_row,
        }
        verdicts.append(json.dumps({**verdict, "written": [row.written for row in played.sheet.rows]}) + "\n")
    (SAMPLES / "expected.jsonl").write_text("".join(verdicts), encoding="utf-8")


if __name__ == "__main__":
    main()
