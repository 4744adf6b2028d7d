"""Fits how far a scorer's proven digits count for his unclear ones, on photos whose values are known.

python -m benchmarks.calibrate FOLDER...

Each folder is as `benchmarks.any_paper` draws it. Use other seeds than for measuring. The constants are those with the
least log loss; they are printed, to be put into the code.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import product
from math import exp, log
from pathlib import Path

from pipeline.check import reading_of_picture
from pipeline.game import load_rules
from pipeline.intake.files import File
from pipeline.readings import Cell, Reading
from pipeline.reconcile import reconcile
from pipeline.reconcile.handwriting import UNCLEAR, by_examples, examples_among
from pipeline.reconcile.ink import BLUNDER
from pipeline.sheet import Value

KnownRows = list[list[tuple[Cell, Value]]]
SHARPNESSES, MODEL_VOTES = (15, 20, 30, 45, 70, 100), (0.01, 0.03, 0.1, 0.3, 1, 3, 10)


def known_rows(reading: Reading, truth: dict[str, object]) -> KnownRows:
    """Each cell with its true value; nothing where the sheet's lines were not all found."""
    cells = {cell.box: cell for table in reading.tables for row in table for cell in row}
    rows, true_rows = reconcile([reading], [load_rules(str(truth["game"]))])[1].rows, truth["rows"]
    assert isinstance(true_rows, list)
    if len(rows) != len(true_rows):
        return []
    return [
        [(cells[box], value) for box, value in zip(row.boxes, true["written"], strict=True) if box in cells]
        for row, true in zip(rows, true_rows, strict=True)
    ]


def sheets_in(folder: Path) -> Iterator[KnownRows]:
    for line in (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines():
        truth = json.loads(line)
        yield known_rows(reading_of_picture(File(truth["file"], folder / truth["file"]), 0, None), truth)


def log_loss(cell: Cell, value: Value) -> float:
    return -log(exp(cell.likelihood(value)) + BLUNDER)


def report(sheets: list[KnownRows]) -> None:
    unclear = [
        (cell, value, index, examples)
        for rows in sheets
        for examples in [examples_among(rows)]
        for index, row in enumerate(rows)
        for cell, value in row
        if value and cell.likelihood(value) < UNCLEAR
    ]
    losses = {
        setting: sum(log_loss(by_examples(cell, row, known, *setting), value) for cell, value, row, known in unclear)
        for setting in product(SHARPNESSES, MODEL_VOTES)
    }
    print(f"{len(unclear)} unclear cells, log loss {sum(log_loss(cell, value) for cell, value, _, _ in unclear):.0f}")
    best = min(losses, key=losses.__getitem__)
    print(f"handwriting.SHARPNESS, MODEL_VOTES = {best}: {losses[best]:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    report([rows for folder in parser.parse_args().folders for rows in sheets_in(folder)])


if __name__ == "__main__":
    main()
