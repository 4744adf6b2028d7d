"""The command that takes sheets into a tournament."""

from pathlib import Path

from pipeline.cli.options import JSON, PATHS, TOURNAMENT, WHO, command, count, option
from pipeline.cli.terminal import complain, with_progress
from pipeline.refusal import Refusal


@command(
    TOURNAMENT,
    PATHS,
    count("--round"),
    count("--table"),
    option("--scorer", metavar="NAME"),
    option("--lowest", metavar="NAME"),
    option("--column", action="append", metavar="NAME"),
    JSON,
    WHO,
)
def add(
    tournament_file: Path,
    paths: list[Path],
    round: int | None,
    table: int | None,
    scorer: str | None,
    lowest: str | None,
    column: list[str] | None,
    as_json: bool,
    who: str,
) -> int:
    from pipeline.check import unreadable
    from pipeline.cli.report import report, show_report, stored_report
    from pipeline.intake.files import files_at
    from pipeline.usecases import backups, intake, review, sheets
    from pipeline.verdict.judge import judge

    said = intake.said(tournament_file, round, table, column or ())
    files = [file for path in paths for file in files_at(path)]
    # A mistyped path is no sheet, and must not stay in the tournament as one.
    taken = [intake.take(tournament_file, file, said, who) for file in files if not file.refusal]
    if waiting := intake.waiting(tournament_file):
        for warning in set(with_progress(intake.read_now(tournament_file, waiting), len(waiting))) - {""}:
            complain(Refusal(warning))
    sheets_by_file = intake.sheets_of(tournament_file, [file for file, _ in taken])
    ids = list(dict.fromkeys(id for of_file in sheets_by_file for id in of_file))
    known = {id for (_, duplicate), of_file in zip(taken, sheets_by_file, strict=True) if duplicate for id in of_file}

    settled = len(taken) == len(files)
    for view in sheets.views(tournament_file, ids) if said.meetings or scorer or lowest else ():
        try:
            if view.id in known and not view.placing.agrees_with(said):
                raise Refusal("cli.in-file", name=view.record.source, cause=Refusal("cli.added-elsewhere"))
            if scorer or lowest:
                review.name_scorer(tournament_file, view.id, scorer, lowest, who=who)
        except Refusal as refusal:
            complain(refusal)
            settled = False

    views = dict(zip(ids, sheets.views(tournament_file, ids), strict=True))
    stored = zip(taken, sheets_by_file, strict=True)
    for file in files:
        if file.refusal:
            record = unreadable(file.name, 0, file.refusal)
            show_report(report(record, judge(record, None)), as_json)
            continue
        (_, duplicate), of_file = next(stored)
        for id in of_file:
            show_report(stored_report(views[id]) | {"source": file.name, "duplicate": duplicate}, as_json)
            settled &= views[id].state in ("verified", "ruled")
    try:
        backups.back_up_if_changed(tournament_file)
    except Refusal as refusal:
        complain(refusal)
    return 0 if settled else 1
