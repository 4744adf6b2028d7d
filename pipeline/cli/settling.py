"""Commands for settling what the sheets leave open."""

from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.cli.consequences import YES, confirmed_by
from pipeline.cli.options import JSON, ROUND, TOURNAMENT, WHO, command, count, option, positive
from pipeline.cli.terminal import read_file, show, show_json, show_table, tell
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.usecases.view_models import Difference, SheetView
    from pipeline.verdict.record import Ruling

SHEET = option("sheet", type=positive, metavar="SHEET")


@command(TOURNAMENT, ROUND, JSON)
def questions(tournament_file: Path, round: int | None, as_json: bool, language: str) -> int:
    from pipeline.text import phrases
    from pipeline.usecases import review, sheets

    asked = review.questions(tournament_file, round)
    views = {view.id: view for view in sheets.views(tournament_file, list({question.sheet for question in asked}))}
    for question in asked:
        message = phrases.question(question, language, views[question.sheet].names_of(question.result, question.row))
        if as_json:
            about = {"sheet": question.sheet, "ask": question.ask, "row": question.row, "other": question.other}
            show_json(about | {"message": message})
        else:
            show(f"{tell('cli.sheet', sheet=question.sheet)}: {message}")
    if not asked and not as_json:
        show(tell("cli.no-questions"), error=True)
    return 1 if asked else 0


@command(
    TOURNAMENT,
    SHEET,
    option("act", choices=["recomputed", "amend", "penalty", "void", "overrule", "shortened", "totals"]),
    option("--row", type=int, metavar="N"),
    option("--values", type=int, nargs="+", default=[], metavar="N"),
    count("--round"),
    option("--penalties", action="store_true"),
    option("--reason", default="", metavar="TEXT"),
    YES,
    WHO,
)
def rule(
    tournament_file: Path,
    sheet: int,
    act: str,
    row: int | None,
    values: list[int],
    round: int | None,
    penalties: bool,
    reason: str,
    yes: bool,
    who: str,
    language: str,
) -> None:
    from pipeline.usecases import review, sheets
    from pipeline.verdict.record import Act, Ruling

    view = sheets.view(tournament_file, sheet)
    ruling = Ruling(Act(act), reason, row, tuple(values), result=view.result_in(round) if round else None)
    check_all_used(ruling, view)
    with confirmed_by(yes):
        review.rule(tournament_file, sheet, view.version, ruling, penalties_confirmed=penalties, who=who)
    show_state(tournament_file, sheet, language)


def show_state(tournament_file: Path, sheet: int, language: str) -> None:
    from pipeline.text import phrases
    from pipeline.usecases import sheets

    show(f"{tell('cli.sheet', sheet=sheet)}: {phrases.state(sheets.view(tournament_file, sheet).state, language)}")


def check_all_used(ruling: "Ruling", view: "SheetView") -> None:
    """An option that the ruling passed over would make it count for something else than the judge typed."""
    from pipeline.verdict.admissible import WITH_ROW, WITH_VALUES

    if ruling.values and ruling.act not in WITH_VALUES:
        raise Refusal("cli.takes-no-values", act=ruling.act)
    if ruling.row is None:
        return
    if ruling.values and ruling.act not in WITH_ROW:
        raise Refusal("cli.takes-no-row", act=ruling.act)
    if ruling.row in range(len(view.record.paper.rows)) and ruling.result not in (None, view.result_at(ruling.row)):
        raise Refusal("cli.row-elsewhere", row=ruling.row)


@command(TOURNAMENT, count("--round", required=True), YES, WHO, name="close-round")
def close_round(tournament_file: Path, round: int, yes: bool, who: str) -> None:
    from pipeline.usecases import review

    with confirmed_by(yes):
        show(tell("rulings.closed", count=review.close_round(tournament_file, round, who=who)))


@command(TOURNAMENT, SHEET, YES, WHO)
def dismiss(tournament_file: Path, sheet: int, yes: bool, who: str, language: str) -> None:
    from pipeline.usecases import review, sheets

    view = sheets.view(tournament_file, sheet)
    if not (remarks := [question.remark for question in view.questions if question.remark is not None]):
        raise Refusal("rulings.no-remark")
    for remark in remarks:
        with confirmed_by(yes):
            review.answer_remark(tournament_file, sheet, sheets.view(tournament_file, sheet).version, remark, who=who)
    show_state(tournament_file, sheet, language)


@command(TOURNAMENT, SHEET, YES, WHO, name="set-aside")
def set_aside(tournament_file: Path, sheet: int, yes: bool, who: str, language: str) -> None:
    from pipeline.usecases import corrections, sheets

    with confirmed_by(yes):
        corrections.set_aside(tournament_file, sheet, sheets.view(tournament_file, sheet).version, who=who)
    show_state(tournament_file, sheet, language)


@command(TOURNAMENT, option("file", type=Path, metavar="FILE"), ROUND)
def compare(tournament_file: Path, file: Path, round: int | None) -> int:
    from pipeline.usecases.totals import compare_totals

    if differences := compare_totals(tournament_file, read_file(file), round):
        rows = [(one.name, one.round, one.handed_in, one.counted, what_differs(one)) for one in differences]
        show_table(["name", "round", "handed-in", "counted", "note"], rows)
        return 1
    show(tell("cli.totals-agree"))
    return 0


def what_differs(difference: "Difference") -> str:
    """Where it is not simply the points."""
    if difference.counted is None:
        return tell("screen.not-counted")
    return tell("results.score-big") if difference.big else ""
