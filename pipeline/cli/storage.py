"""Commands for the log, backups and exports."""

from dataclasses import asdict
from pathlib import Path

from pipeline.cli.options import JSON, TOURNAMENT, command, count, option, output_file
from pipeline.cli.terminal import chosen_language, ending_of, show, show_json, tell, write_file
from pipeline.refusal import Refusal
from pipeline.text.defaults import COMMAND_LINE


@command(TOURNAMENT, count("--sheet"), JSON)
def log(tournament_file: Path, sheet: int | None, as_json: bool, language: str) -> None:
    from pipeline.text import defaults
    from pipeline.usecases import history

    changes = history.log(tournament_file, sheet, -1, language)
    if sheet and not changes:
        raise Refusal("cli.no-such-sheet", sheet=sheet)
    for change in reversed(changes):
        if as_json:
            show_json(asdict(change))
        else:
            sheet_number = f" {change.sheet}" if change.sheet else ""
            what = tell(f"tournament.did-{change.what}")
            difference = " -> ".join(filter(None, (change.before, change.after)))
            show(f"{change.when}  {defaults.who(change.who, language)}  {what}{sheet_number}  {difference}")


@command(TOURNAMENT, option("--to", type=Path, metavar="FOLDER"))
def backup(tournament_file: Path, to: Path | None) -> None:
    from pipeline.usecases import backups, competition_backups, competitions

    if competitions.is_competition(tournament_file):
        show(str(competition_backups.back_up(tournament_file, to).path))
        return
    made = backups.back_up(tournament_file, to)
    show(str(made.path))
    backups.check_photos(tournament_file, made)


@command(option("backup", type=Path, metavar="BACKUP"), TOURNAMENT)
def restore(backup: Path, tournament_file: Path) -> None:
    from pipeline.text.backups import describe, describe_competition
    from pipeline.usecases import backups, competition_backups, competitions

    if competitions.is_competition(tournament_file):
        taken = competition_backups.restore(backup, tournament_file)
        show(tell("backup.restored", backup=f"{describe_competition(taken, chosen_language.get())} ({taken.path})"))
        return
    for path in backups.unreadable_in(backup):
        show(tell("store.passed-over", path=str(path)), error=True)
    restored = backups.restore(backup, tournament_file, who=COMMAND_LINE)
    show(tell("backup.restored", backup=f"{describe(restored, chosen_language.get())} ({restored.path})"))


@command(TOURNAMENT, output_file(required=True))
def crops(tournament_file: Path, output: Path) -> None:
    from pipeline.usecases import crops

    ending_of(output, ".zip")
    write_file(output, crops.export_crops(tournament_file))
