"""Draws the samples from the project's own pen strokes, with the verdict that each should get.

python -m training.samples
"""

import csv
import json
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from pipeline import SAMPLES
from pipeline.check import sheets_in_picture
from pipeline.game import Rules, load_rules, open_questions, recognised_games
from pipeline.intake.files import File
from pipeline.sheet import Kind, Sheet
from pipeline.usecases import demo
from pipeline.verdict.judge import judge
from pipeline.verdict.record import Record
from training.letterforms import FORMS, draw_form
from training.pen import Writer
from training.rounds import Round, play
from training.sheets import DUTCH, POLISH, Layout, photograph, spelt, write_sheet
from training.words.cursive import CAPITALS, SMALL

FEWEST_ROWS = 16
LETTERS = {  # those of the demo's names that the writer of numbers lacks
    letter: [draw_form(form, np.zeros((form.count(","), 2)))]
    for letter, (form, *_) in (SMALL | CAPITALS).items()
    if letter not in FORMS
}


class Sample(NamedTuple):
    file: str
    game: str
    notation: str | None = None
    slip: str | None = None
    layout: Layout | None = None  # None for a typed sheet
    demo_table: int | None = None  # in the demo's current round


PLAN = [
    Sample("kop-clean.jpg", "kop-a3d", "a3d", None, Layout(), demo_table=4),
    Sample("kop-wrong-sign.jpg", "kop-a3d", "plain", "sign", Layout(), demo_table=2),
    Sample("kop-wrong-total.jpg", "kop-a3d", "plain", "total", Layout("hand-ruled"), demo_table=3),
    Sample("kop-notebook.jpg", "kop-a3d", "running", None, Layout("squared")),
    Sample("troefcall-clean.jpg", "troefcall", None, None, Layout(blocks=1)),
    Sample("troefcall-both-score.jpg", "troefcall", None, "both-score", Layout("hand-ruled", blocks=1)),
    Sample("kop-clean.csv", "kop-a3d", "a3d"),
    Sample("kop-wrong-sign.csv", "kop-a3d", "a3d", "sign"),
    Sample("troefcall-clean.csv", "troefcall"),
    Sample("troefcall-wrong-total.csv", "troefcall", None, "total"),
]


def is_everyday(played: Round, rules: Rules) -> bool:
    """No strike-outs and no tie; a wrong sign is a forgotten minus in an ordinary hand, and may decide a place."""
    rows = played.sheet.rows
    totals = [int(total or 0) for total in judge(Record("", paper=played.sheet), rules, lone=True).totals]
    if len(rows) < FEWEST_ROWS or any(row.struck for row in rows) or open_questions(totals, rules):
        return False
    if played.slip != "sign" or played.slip_row is None:
        return True
    hand = tuple(int(value or 0) for value in rows[played.slip_row].written)
    close = min(better - worse for worse, better in pairwise(sorted(totals))) < sum(hand)
    return demo.is_everyday(hand) and close and all(row.kind is Kind.HAND for row in rows[: played.slip_row])


def legible_photo(played: Round, layout: Layout, rules: Rules, place: tuple[int, int], seed: int) -> bytes:
    """The first that is read with no doubt: the samples show the product, and do not measure it."""
    for attempt in count():
        rng = np.random.default_rng((seed, attempt))
        page = write_sheet(played.sheet, layout, Writer(rng, glyphs=LETTERS, wildness=0.6), None, *place)
        if any(entry.text.over for entry in page.paper.written):
            continue
        jpeg = photograph(page.paper.picture(), rng, roughness=0.7)
        record = sheets_in_picture(File("", jpeg), 0, None, recognised_games())[0].record
        as_written = [row.written for row in record.paper.rows] == [row.written for row in played.sheet.rows]
        if as_written and judge(record, rules, lone=True).status == ("discrepancy" if played.slip else "verified"):
            break
    return jpeg


def write_typed(sheet: Sheet, file: Path) -> None:
    columns = len(sheet.rows[0].written)
    names = (DUTCH if columns == len(DUTCH.names) else POLISH).names[:columns]
    lines = [[row.hand or row.kind, *(spelt(value, False, "") for value in row.written)] for row in sheet.rows]
    with file.open("w", newline="", encoding="utf-8") as typed:
        csv.writer(typed, lineterminator="\n").writerows([["hand", *names], *lines])


def main() -> None:
    with TemporaryDirectory() as folder:
        tables = {(table.round, table.table): table for table in demo.seat_players(Path(folder, "demo.sqlite"))}
    lines = []
    for seed, sample in enumerate(PLAN, 1):
        rules, dice = load_rules(sample.game), Random(seed)
        rounds = (play(rules, dice, notation=sample.notation, slip=sample.slip, extras=False) for _ in count())
        played = next(played for played in rounds if is_everyday(played, rules))
        place = (demo.CURRENT_ROUND, sample.demo_table) if sample.demo_table else None
        names = tuple(entry.name.split()[0] for entry in tables[place].players) if place else ()
        if sample.layout:
            jpeg = legible_photo(played, replace(sample.layout, names=names), rules, place or (1, seed), seed)
            (SAMPLES / sample.file).write_bytes(jpeg)
        else:
            write_typed(played.sheet, SAMPLES / sample.file)
        expected = {
            "file": sample.file,
            "game": sample.game,
            "status": "discrepancy" if sample.slip else "verified",
            "slip_row": played.slip_row,
            **({"place": place, "names": names} if place else {}),
            "written": [row.written for row in played.sheet.rows],
        }
        lines.append(json.dumps(expected) + "\n")
    (SAMPLES / "expected.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
