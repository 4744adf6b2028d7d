"""Generated photos of two to four sheets, and of one sheet in two blocks: are they told apart rightly?

python -m benchmarks.spreads [PHOTOS] [--seed N]
"""

import argparse
from collections.abc import Sequence
from difflib import SequenceMatcher
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.examples import example_seating
from pipeline.check import sheets_in_picture
from pipeline.game import Rules, recognised_games
from pipeline.intake.files import File
from pipeline.intake.workers import guarded
from pipeline.publish.score_sheets import sheets_pdf
from pipeline.reading.pixels import Picture
from pipeline.refusal import Refusal
from pipeline.sheet import Sheet
from training.own_sheets import PrintedSheet
from training.pen import Writer
from training.rounds import play
from training.sheets import Layout, any_layout, draw_sheet, photograph
from training.spreads import photograph_spread

WHITE = (240, 240, 240)
KINDS = ("apart", "touching", "white table", "turned", "with an own sheet", "one sheet of two blocks")


class Example(NamedTuple):
    jpeg: bytes
    sheets: list[Sheet]


def club_page(rules: Rules, rng: np.random.Generator, blocks: int | None = None) -> tuple[Sheet, Picture]:
    dice = Random(int(rng.integers(2**31)))
    sheet = play(rules, dice, slip="any" if dice.random() < 0.3 else None).sheet
    while len(sheet.rows) < 5 * (blocks or 1):
        sheet = play(rules, dice).sheet
    drawn = any_layout(rng, sheet)
    layout = Layout(drawn.style, blocks or min(drawn.blocks, 2), False, drawn.numbered, drawn.columns_ruled)
    return sheet, draw_sheet(sheet, layout, Writer(rng))


def own_page(rules: Rules, rng: np.random.Generator) -> tuple[Sheet, Picture]:
    sheet = play(rules, Random(int(rng.integers(2**31))), notation=rules.notations[0], extras=False).sheet
    printed = PrintedSheet(sheets_pdf(example_seating(rules, rules.table_size), rules), 0, Writer(rng))
    printed.write_rows(sheet)
    return sheet, printed.picture()


def example(kind: str, seed: int) -> Example:
    rng, games = np.random.default_rng(seed), recognised_games()
    if kind == "one sheet of two blocks":
        sheet, page = club_page(games[rng.random() < 0.7], rng, blocks=2)
        return Example(photograph(page, rng, roughness=1.5), [sheet])
    drawn = [club_page(games[rng.random() < 0.4], rng) for _ in range(rng.integers(2, 5))]
    if kind == "with an own sheet":
        drawn[-1] = own_page(games[0], rng)
    pages = [np.rot90(page, int(rng.integers(4)) * (kind == "turned")).copy() for _, page in drawn]
    colour = WHITE if kind == "white table" else (110, 80, 50)
    jpeg = photograph_spread(pages, rng, gap=0 if kind == "touching" else 0.05, colour=colour)
    return Example(jpeg, [sheet for sheet, _ in drawn])


def sheets_in(jpeg: bytes) -> list[Sheet]:
    found = guarded(sheets_in_picture, File("photo", jpeg), 0, None, recognised_games())
    return [] if isinstance(found, Refusal) else [sheet.record.paper for sheet in found]


def cells_right(truth: Sheet, read: Sequence[Sheet]) -> int:
    """On the sheet that is most like it."""

    def on(sheet: Sheet) -> int:
        ours, true = ([tuple(value or 0 for value in row.written) for row in one.rows] for one in (sheet, truth))
        runs = SequenceMatcher(None, ours, true, autojunk=False).get_opcodes()
        rows = (pair for _, a, b, c, d in runs for pair in zip(ours[a:b], true[c:d], strict=False))
        return sum(x == y for one, other in rows for x, y in zip(one, other, strict=False))

    return max(map(on, read), default=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=int, nargs="?", default=10, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print("| Photos | With the right number of sheets | Cells right |\n| --- | --- | --- |")
    for number, kind in enumerate(KINDS):
        counted = right = cells = 0
        for photo in range(arguments.photos):
            jpeg, sheets = example(kind, arguments.seed + 1000 * number + photo)
            read = sheets_in(jpeg)
            counted += len(read) == len(sheets)
            right += sum(cells_right(sheet, read) for sheet in sheets)
            cells += sum(len(row.written) for sheet in sheets for row in sheet.rows)
        print(f"| {kind} | {counted} of {arguments.photos} | {100 * right / cells:.1f}% |", flush=True)


if __name__ == "__main__":
    main()
