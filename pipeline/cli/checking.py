"""Commands that need no tournament."""

import os
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pipeline.cli.terminal import Json, Language, Paths, complain, show, show_json, with_progress
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.check import Page
    from pipeline.readings import Cell

commands = typer.Typer()
Debug = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Draw every stage of the reading there.")]


@commands.command()
def serve(
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="8501 unless given.")] = None,
    data: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Where the tournaments are kept.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let in phones on this network, with access codes.")] = False,
    address: Annotated[str | None, typer.Option(metavar="IP", help="With --lan: listen on this address only.")] = None,
) -> None:
    """Start the dashboard."""
    given = {"port": port, "data": data, "address": address}
    options = [f"--{name}={value}" for name, value in given.items() if value is not None] + ["--lan"] * lan
    command = [sys.executable, "-P", "-m", "dashboard", *options]
    if os.name == "posix":
        os.execv(sys.executable, command)  # whoever stops this process then stops the server
    raise typer.Exit(subprocess.call(command))


def pages_at(paths: list[Path], debug: Path | None) -> list["Page"]:
    from pipeline.check import pages_of
    from pipeline.reading.files import files_at

    if debug:
        from pipeline.store.database import on_disk

        with on_disk(debug):
            debug.mkdir(parents=True, exist_ok=True)
    pages = pages_of([file for path in paths for file in files_at(path)])
    if not all(page.typed or page.refusal for page in pages):
        warn_of_tesseract()
    return pages


def warn_of_tesseract() -> None:
    from pipeline.reading.words import tesseract_trouble

    if trouble := tesseract_trouble():
        complain(trouble)


@commands.command()
def check(
    paths: Paths,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="A game or a rules file; else recognised.")] = None,
    as_json: Json = False,
    debug: Debug = None,
    language: Language = "en",
) -> None:
    """Read and audit sheets, and store nothing."""
    from pipeline import check as checking
    from pipeline.audit import audit
    from pipeline.cli.report import report, show_report
    from pipeline.rules import load_rules, recognised_games

    games = {rules.name: rules for rules in ([load_rules(game)] if game else recognised_games())}
    pages = pages_at(paths, debug)
    all_verified = True
    for records in with_progress(checking.check(pages, list(games.values()), debug), len(pages)):
        for record in records:
            sheet = report(record, audit(record.paper, games[record.game]) if record.paper.rows else None)
            show_report(sheet, as_json)
            all_verified &= sheet["status"] == "verified"
    raise typer.Exit(0 if all_verified else 1)


@commands.command()
def read(paths: Paths, as_json: Json = False, debug: Debug = None, language: Language = "en") -> None:
    """Show the numbers of any table, with no game's rules."""
    from pipeline.check import each_picture, see_tables, trouble
    from pipeline.cli.report import described

    pages = pages_at(paths, debug)
    all_read = True
    for page, seen in with_progress(each_picture(see_tables, pages, debug), len(pages)):
        line: dict[str, Any] = {"source": page.file.name, "page": page.number + 1, "tables": []}
        if seen is None or isinstance(seen, Refusal):
            refusal = seen or Refusal("files.not-a-picture")
            complain(Refusal("cli.in-file", name=page.file.name, cause=refusal))
            line["findings"] = [described(trouble(refusal), ())]
            all_read = False
        else:
            line["tables"] = [[list(map(cell_as_json, row)) for row in table] for table in seen.tables]
        if as_json:
            show_json(line)
            continue
        for table in line["tables"]:
            show(page.file.name)
            for row in table:
                show(" ".join(f"{cell['text'] or '.':>5}" for cell in row))
    raise typer.Exit(0 if all_read else 1)


def cell_as_json(cell: "Cell") -> dict[str, Any]:
    from math import exp

    confidence = exp(max(cell.likelihoods.values(), default=0)) if cell.text else cell.word + exp(cell.likelihood(None))
    box = [cell.box.left, cell.box.top, cell.box.right, cell.box.bottom]
    return {"text": cell.text, "confidence": round(min(confidence, 1), 4), "box": box}
