"""Commands for taking in sheets and settling them."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.cli.options import EVENT, JSON, PATHS, ROUND, WHO, command, count, option, positive
from pipeline.cli.terminal import complain, read_file, show, show_json, show_table, tell, with_progress
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.usecases.shown import SheetView

SHEET = option("sheet", type=positive, metavar="SHEET", help="as `add` and `questions` show it")


@command(
    EVENT,
    PATHS,
    count("--round", "the round or set"),
    count("--table", "the table"),
    option("--scorer", metavar="NAME", help="who kept the score"),
    option("--lowest", metavar="NAME", help="who drew the lowest card"),
    option("--column", action="append", metavar="NAME", help="each column's player, in order"),
    JSON,
    WHO,
)
def add(
    event: Path,
    paths: list[Path],
    round: int | None,
    table: int | None,
    scorer: str | None,
    lowest: str | None,
    column: list[str] | None,
    as_json: bool,
    who: str,
) -> int:
    """Read, audit and store sheets."""
    from pipeline.cli.report import show_report
    from pipeline.reading.files import files_at
    from pipeline.usecases import intake, keeping, review, sheets

    said = intake.said(event, round, table, column or ())
    files = [file for path in paths for file in files_at(path)]
    taken = [intake.take(event, file, said, who) for file in files]
    if waiting := intake.waiting(event):
        for warning in set(with_progress(intake.read_now(event, waiting), len(waiting))) - {""}:
            complain(Refusal(warning))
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
    return 0 if settled else 1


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


@command(EVENT, ROUND, JSON)
def questions(event: Path, round: int | None, as_json: bool, language: str) -> int:
    """List what is still to be settled."""
    from pipeline.usecases import review, words

    asked = review.questions(event, round)
    for question in asked:
        message = words.question(question, language)
        if as_json:
            show_json({"sheet": question.sheet, "ask": question.ask, "row": question.row, "message": message})
        else:
            show(f"{tell('cli.sheet', sheet=question.sheet)}: {message}")
    return 1 if asked else 0


@command(
    EVENT,
    SHEET,
    option("act", choices=["recomputed", "amend", "penalty", "void", "overrule", "shortened", "totals"]),
    option("--row", type=int, metavar="N", help="counted from 0, as in the JSON"),
    option("--values", type=int, nargs="+", default=[], metavar="N", help="one for each column"),
    option("--reason", default="", metavar="TEXT"),
    WHO,
)
def rule(
    event: Path, sheet: int, act: str, row: int | None, values: list[int], reason: str, who: str, language: str
) -> None:
    """Record the judge's ruling on a sheet."""
    from pipeline.tournament.model import Act, Ruling
    from pipeline.usecases import review, sheets, words

    ruling = Ruling(Act(act), reason, row, tuple(values))
    review.rule(event, sheet, sheets.view(event, sheet).version, ruling, who=who)
    show(f"{tell('cli.sheet', sheet=sheet)}: {words.state(sheets.view(event, sheet).state, language)}")


@command(EVENT, count("--round", "the round", required=True), WHO, name="close-round")
def close_round(event: Path, round: int, who: str) -> None:
    """Let a shortened round's sheets count as they end."""
    from pipeline.usecases import review

    review.close_round(event, round, who=who)


@command(EVENT, SHEET, WHO, name="set-aside")
def set_aside(event: Path, sheet: int, who: str) -> None:
    """Leave a sheet out, such as a table's second photo."""
    from pipeline.usecases import corrections, sheets

    corrections.set_aside(event, sheet, sheets.view(event, sheet).version, who=who)


@command(EVENT, option("file", type=Path, metavar="FILE", help="totals, CSV or XLSX"), ROUND)
def compare(event: Path, file: Path, round: int | None) -> int:
    """Compare totals that were handed in with the sheets."""
    from pipeline.usecases import review

    if differences := review.compare_totals(event, file.name, read_file(file), round):
        rows = [(one.name, one.round, one.handed_in, one.counted) for one in differences]
        show_table(["name", "round", "handed-in", "counted"], rows)
        return 1
    show(tell("cli.totals-agree"))
    return 0
