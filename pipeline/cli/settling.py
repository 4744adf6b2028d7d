"""Commands for settling what the sheets leave open."""

from pathlib import Path

from pipeline.cli.options import EVENT, JSON, ROUND, WHO, command, count, option, positive
from pipeline.cli.terminal import read_file, show, show_json, show_table, tell

SHEET = option("sheet", type=positive, metavar="SHEET", help="as `add` and `questions` show it")


@command(EVENT, ROUND, JSON)
def questions(event: Path, round: int | None, as_json: bool, language: str) -> int:
    """List what is still to be settled."""
    from pipeline.usecases import review, sheets, words

    asked = review.questions(event, round)
    names = {view.id: view.names for view in sheets.views(event, list({question.sheet for question in asked}))}
    for question in asked:
        message = words.question(question, language, names[question.sheet])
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
    from pipeline.usecases.totals import compare_totals

    if differences := compare_totals(event, read_file(file), round):
        rows = [(one.name, one.round, one.handed_in, one.counted) for one in differences]
        show_table(["name", "round", "handed-in", "counted"], rows)
        return 1
    show(tell("cli.totals-agree"))
    return 0
