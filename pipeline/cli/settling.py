"""Commands for taking in sheets and settling them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pipeline.cli.checking import warn_of_tesseract
from pipeline.cli.terminal import (
    WHO,
    Event,
    Json,
    Language,
    Paths,
    Who,
    complain,
    read_file,
    show,
    show_json,
    show_table,
    tell,
    with_progress,
)
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.usecases.shown import SheetView

commands = typer.Typer()
SheetId = Annotated[int, typer.Argument(metavar="SHEET", min=1, max=10**9, help="As `add` and `questions` show it.")]
Number = Annotated[int | None, typer.Option(min=1, max=99_999, metavar="N")]


@commands.command()
def add(
    event: Event,
    paths: Paths,
    round: Number = None,
    table: Number = None,
    scorer: Annotated[str | None, typer.Option(metavar="NAME", help="Who kept the score.")] = None,
    lowest: Annotated[str | None, typer.Option(metavar="NAME", help="Who drew the lowest card.")] = None,
    column: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Each column's player, in order.")] = None,
    as_json: Json = False,
    who: Who = WHO,
    language: Language = "en",
) -> None:
    """Read, audit and store sheets."""
    from pipeline.cli.report import show_report
    from pipeline.reading.files import files_at
    from pipeline.usecases import intake, keeping, review, sheets

    said = intake.said(event, round, table, column or ())
    files = [file for path in paths for file in files_at(path)]
    taken = [intake.take(event, file, said, who) for file in files]
    if waiting := intake.waiting(event):
        warn_of_tesseract()
        list(with_progress(intake.read_now(event, waiting), len(waiting)))
    ids = intake.sheets_of(event, [file for file, _ in taken])
    settled = True
    for id in dict.fromkeys(id for of_file in ids for id in of_file) if scorer or lowest else ():
        try:
            review.name_scorer(event, id, scorer, lowest, who=who)
        except Refusal as refusal:
            complain(refusal)
            settled = False
    views = iter(sheets.views(event, [id for of_file in ids for id in of_file]))
    for file, (_, duplicate), of_file in zip(files, taken, ids, strict=True):
        for _ in of_file:
            sheet = stored_report(next(views)) | {"source": file.name, "duplicate": duplicate}
            show_report(sheet, as_json)
            settled &= sheet["state"] in ("verified", "ruled")
    try:
        keeping.backup_if_changed(event)
    except Refusal as refusal:
        complain(refusal)
    raise typer.Exit(0 if settled else 1)


def stored_report(view: "SheetView") -> dict[str, Any]:
    """As `check` reports it, with what must still be asked in a tournament among the findings."""
    from pipeline.cli.report import described, report
    from pipeline.sheet import Finding

    sheet = report(view.record, view.audit)
    for question in view.questions:
        if question.ask not in ("doubt", "slip", "unreadable"):
            finding = question.finding or Finding(f"event.ask-{question.ask}", question.row, question.columns)
            sheet["notes" if question.ask == "fifteen" else "findings"].append(described(finding, view.names))
    if view.state in ("review", "discrepancy"):
        sheet["status"] = view.state
    first = view.placing.meetings[0] if view.placing.meetings else None
    return sheet | {
        "sheet": view.id,
        "state": view.state,
        "round": first and first.round,
        "table": first and first.table,
        "names": view.names,
        "sets": len(view.audit.sets) if view.audit else 0,
    }


@commands.command()
def questions(event: Event, round: Number = None, as_json: Json = False, language: Language = "en") -> None:
    """List what is still to be settled."""
    from pipeline.usecases import review, words

    asked = review.questions(event, round)
    for question in asked:
        message = words.question(question, language)
        if as_json:
            show_json({"sheet": question.sheet, "ask": question.ask, "row": question.row, "message": message})
        else:
            show(f"{tell('cli.sheet', sheet=question.sheet)}: {message}")
    raise typer.Exit(1 if asked else 0)


@commands.command()
def rule(
    event: Event,
    sheet: SheetId,
    act: Literal["recomputed", "amend", "penalty", "void", "overrule", "shortened", "totals"],
    row: Annotated[int | None, typer.Option(min=0, metavar="N", help="Counted from 0, as in the JSON.")] = None,
    values: Annotated[str, typer.Option(metavar="A,B,...", help="One for each column.")] = "",
    reason: Annotated[str, typer.Option(metavar="TEXT")] = "",
    who: Who = WHO,
    language: Language = "en",
) -> None:
    """Record the judge's ruling on a sheet."""
    from pipeline.tournament.model import Act, Ruling
    from pipeline.typed.sheets import read_value
    from pipeline.usecases import review, sheets, words

    try:
        ruling = Ruling(Act(act), reason, row, tuple(map(read_value, values.split(","))) if values else ())
    except ValueError:
        raise typer.BadParameter("give whole numbers with commas between them", param_hint="--values") from None
    review.rule(event, sheet, sheets.view(event, sheet).version, ruling, who=who)
    show(f"{tell('cli.sheet', sheet=sheet)}: {words.state(sheets.view(event, sheet).state, language)}")


@commands.command()
def set_aside(event: Event, sheet: SheetId, who: Who = WHO, language: Language = "en") -> None:
    """Leave a sheet out, such as a table's second photo."""
    from pipeline.usecases import corrections, sheets

    corrections.set_aside(event, sheet, sheets.view(event, sheet).version, who=who)


@commands.command()
def compare(
    event: Event,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Totals, CSV or XLSX.")],
    round: Number = None,
    language: Language = "en",
) -> None:
    """Compare totals that were handed in with the sheets."""
    from pipeline.usecases import review

    if differences := review.compare_totals(event, file.name, read_file(file), round):
        rows = [(one.name, one.round, one.handed_in, one.counted) for one in differences]
        show_table(["name", "round", "handed-in", "counted"], rows)
        raise typer.Exit(1)
    show(tell("cli.totals-agree"))
