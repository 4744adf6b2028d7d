"""A sheet's verdict, as JSON and as text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pipeline.cli.terminal import chosen_language, show, show_json, tell
from pipeline.game.rules import Terms
from pipeline.sheet import Finding
from pipeline.text import phrases
from pipeline.text.findings import outcome_table
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Ask, Question, Record, State

if TYPE_CHECKING:
    from pipeline.usecases.view_models import SheetView


def described(finding: Finding, names: Sequence[str]) -> dict[str, Any]:
    return with_message(finding, phrases.finding(finding, chosen_language.get(), names))


def described_question(question: Question, names: Sequence[str]) -> dict[str, Any]:
    finding = question.finding or Finding(f"ask-{question.ask}", question.row, question.columns)
    return with_message(finding, phrases.question(question, chosen_language.get(), names))


def with_message(finding: Finding, message: str) -> dict[str, Any]:
    return {
        "code": finding.code.rpartition(".")[2],
        "row": finding.row,
        "columns": finding.columns,
        "message": message,
        "suggestion": finding.suggestion,
        "outcomes": finding.context.get("outcomes", []),
    }


def report(record: Record, verdict: Verdict, names: Sequence[str] = ()) -> dict[str, Any]:
    names = names or record.paper.names
    rows = [
        {
            "kind": row.kind,
            "hand": hand if row.kind == "hand" else None,
            "written": row.written,
            "doubtful": row.doubtful,
        }
        for row, hand in zip(record.paper.rows, verdict.hand_numbers, strict=True)
    ]
    return {
        "source": record.source,
        "page": record.page,
        "part": record.part,
        "game": record.game or None,
        "status": verdict.status,
        "rows": rows,
        "totals": verdict.totals,
        "findings": [described(finding, names) for finding in verdict.findings],
        "notes": [described(note, names) for note in verdict.notes],
        "big_points": verdict.big_points,
        "names": names,
        "round": record.head.round,
        "table": record.head.table,
    }


def stored_report(view: "SheetView") -> dict[str, Any]:
    """As `check` reports it, with what must still be asked in a tournament among the findings."""
    sheet = report(view.record, view.verdict, view.names)
    if view.state in (State.REVIEW, State.DISCREPANCY):
        sheet["status"] = view.state
    for question in view.questions:
        if question.ask not in (Ask.DOUBT, Ask.REMARK, Ask.SLIP, Ask.UNREADABLE):
            sheet["notes" if question.ask is Ask.PRIZE else "findings"].append(described_question(question, view.names))
    return sheet | {
        "sheet": view.id,
        "state": view.state,
        "proposed": view.proposed,
        "round": view.placing.first.round,
        "table": view.placing.first.table,
        "sets": len(view.results) if view.terms.round == "set" else 0,
    }


def show_report(sheet: dict[str, Any], as_json: bool) -> None:
    if as_json:
        return show_json(sheet)
    language = chosen_language.get()
    source = sheet["source"] if sheet["page"] == 1 else tell("cli.page", source=sheet["source"], page=sheet["page"])
    source = source if sheet["part"] == 1 else tell("photo.part", source=source, part=sheet["part"])
    state = tell(f"tournament.state-{sheet.get('state', sheet['status'])}")
    totals = f" ({phrases.values(sheet['totals'], language)})" if sheet["totals"] else ""
    show(f"{source}: {state}{totals}")
    if "sheet" in sheet:
        place = phrases.where(sheet["round"], sheet["table"], language, Terms("set" if sheet["sets"] else "round"))
        again = tell("photo.again-set-aside" if sheet["state"] is State.SET_ASIDE else "cli.duplicate")
        parts = (tell("cli.sheet", sheet=sheet["sheet"]), place, again * sheet["duplicate"])
        show("  " + ". ".join(filter(None, parts)))
    for finding in (*sheet["findings"], *sheet["notes"]):
        show(f"  {finding['message']}")
        for line in outcome_table(finding["outcomes"], language, sheet["names"]):
            show(f"    {line}")
    for at, row in enumerate(sheet["rows"]):
        if row["doubtful"]:
            columns = ", ".join(str(column + 1) for column in row["doubtful"])
            name = tell("cli.hand", hand=row["hand"]) if row["hand"] else tell("cli.line", line=at + 1)
            show("  " + tell("cli.doubt", name=name, values=phrases.values(row["written"], language), columns=columns))
    return None
