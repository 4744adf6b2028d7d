"""Commands for the log, backups and exports."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli.terminal import WHO, Event, Json, Language, Output, show, show_json, write_file

commands = typer.Typer()


@commands.command()
def log(
    event: Event,
    sheet: Annotated[int | None, typer.Option(min=1, max=10**9, metavar="N")] = None,
    as_json: Json = False,
    language: Language = "en",
) -> None:
    """Show every change: who, when, before and after."""
    from pipeline.usecases import keeping, words

    for change in reversed(keeping.log(event, sheet, -1)):
        if as_json:
            show_json(asdict(change))
        else:
            sheet_number = f" {change.sheet}" if change.sheet else ""
            difference = " -> ".join(filter(None, (change.before, change.after)))
            show(f"{change.when}  {change.who}  {words.change(change, language)}{sheet_number}  {difference}")


@commands.command()
def backup(
    event: Event,
    to: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Such as on a USB stick.")] = None,
    language: Language = "en",
) -> None:
    """Back up a tournament, and print the backup's name."""
    from pipeline.usecases import keeping

    show(str(keeping.backup(event, to)))


@commands.command()
def restore(
    backup: Annotated[Path, typer.Argument(metavar="BACKUP", help="A backup, or their folder for the newest.")],
    event: Event,
    language: Language = "en",
) -> None:
    """Make EVENT what it was at a backup."""
    from pipeline.usecases import keeping

    keeping.restore(backup, event, who=WHO)


@commands.command()
def crops(event: Event, output: Output, language: Language = "en") -> None:
    """Export corrected cells as a ZIP of labelled crops."""
    from pipeline.usecases import keeping

    write_file(output, keeping.export_crops(event))
