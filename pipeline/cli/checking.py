"""Commands that need no tournament."""

import os
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.cli.options import JSON, PATHS, command, flag, option, port_number
from pipeline.cli.terminal import complain, show, show_json, with_progress
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.check import Page
    from pipeline.readings import Cell

DEBUG = option("--debug", type=Path, metavar="FOLDER")


@command(
    option("--port", type=port_number, metavar="N"),
    option("--data", type=Path, metavar="FOLDER"),
    flag("--lan"),
    option("--address", metavar="IP"),
)
def serve(port: int | None, data: Path | None, lan: bool, address: str | None, language: str) -> int:
    given = {"port": port, "data": data, "address": address, "language": language}
    options = [f"--{name}={value}" for name, value in given.items() if value is not None] + ["--lan"] * lan
    start = [sys.executable, "-P", "-m", "dashboard", *options]
    if os.name == "posix":
        os.execv(sys.executable, start)  # whoever stops this process then stops the server
    return subprocess.call(start)


def pages_at(paths: list[Path], debug: Path | None) -> list["Page"]:
    from pipeline.check import pages_of
    from pipeline.intake.files import files_at

    if debug:
        from pipeline.store.disk import on_disk

        with on_disk(debug):
            debug.mkdir(parents=True, exist_ok=True)
    return pages_of([file for path in paths for file in files_at(path)])


@command(PATHS, option("--game", metavar="NAME"), JSON, DEBUG)
def check(paths: list[Path], game: str | None, as_json: bool, debug: Path | None) -> int:
    from pipeline import check as checking
    from pipeline.cli.report import report, show_report
    from pipeline.game import load_rules, recognised_games

    games = {rules.name: rules for rules in ([load_rules(game)] if game else recognised_games())}
    pages = pages_at(paths, debug)
    all_verified = True
    told = {""}
    for judged in with_progress(checking.check(pages, list(games.values()), debug), len(pages)):
        for sheet, verdict in judged:
            show_report(report(sheet.record, verdict), as_json)
            all_verified &= verdict.state == "verified"
        for warning in {sheet.warning for sheet, _ in judged} - told:
            told.add(warning)
            complain(Refusal(warning))
    return 0 if all_verified else 1


@command(PATHS, JSON, DEBUG)
def read(paths: list[Path], as_json: bool, debug: Path | None) -> int:
    from pipeline.check import as_finding, for_each_picture, reading_of_picture
    from pipeline.cli.report import described

    pages = pages_at(paths, debug)
    all_read = True
    for page, reading in with_progress(for_each_picture(reading_of_picture, pages, debug), len(pages)):
        line: dict[str, Any] = {"source": page.file.name, "page": page.number + 1, "tables": []}
        if reading is None or isinstance(reading, Refusal):
            refusal = reading or Refusal("files.not-a-picture")
            complain(Refusal("cli.in-file", name=page.file.name, cause=refusal))
            show_tables(line | {"findings": [described(as_finding(refusal), ())]}, as_json)
            all_read = False
        else:
            tables = [[list(map(cell_as_json, row)) for row in table] for table in reading.tables]
            show_tables(line | {"tables": tables}, as_json)
    return 0 if all_read else 1


def show_tables(line: dict[str, Any], as_json: bool) -> None:
    if as_json:
        show_json(line)
        return
    for table in line["tables"]:
        show(line["source"])
        for row in table:
            show(" ".join(f"{cell['text'] or '.':>5}" for cell in row))


def cell_as_json(cell: "Cell") -> dict[str, Any]:
    from math import exp

    confidence = exp(max(cell.likelihoods.values(), default=0)) if cell.text else cell.word + exp(cell.likelihood(None))
    box = [cell.box.left, cell.box.top, cell.box.right, cell.box.bottom]
    return {"text": cell.text, "confidence": round(min(confidence, 1), 4), "box": box}
