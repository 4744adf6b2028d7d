"""Commands for results."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pipeline.cli.terminal import (
    WHO,
    Event,
    Json,
    Language,
    Who,
    complain,
    show,
    show_json,
    show_table,
    tell,
    write_file,
)
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.tournament.results import Results, Standing

commands = typer.Typer()
Events = Annotated[list[Path], typer.Argument(metavar="EVENT...")]
MOST_LISTED = 12


def kop_fields(line: "Standing") -> dict[str, Any]:
    return {"big": line.big, "small": line.small, "wins": line.wins, "played": line.played}


def troefcall_fields(line: "Standing") -> dict[str, Any]:
    points = {"scored": line.big, "conceded": line.big - line.small, "difference": line.small}
    return points | {"played": line.played} | ({} if line.average is None else {"average": round(line.average, 4)})


def show_ranking(lines: Sequence["Standing"], fields: Sequence[dict[str, Any]], as_json: bool) -> None:
    rows = [{"place": line.place, "name": line.name, **more} for line, more in zip(lines, fields, strict=True)]
    if as_json:
        for row, line in zip(rows, lines, strict=True):
            name = line.name.removesuffix(f" ({line.number})")  # here the number has a field of its own
            show_json(row | {"name": name, "number": line.number or None, "club": line.club})
    elif rows:
        show_table(list(rows[0]), [list(row.values()) for row in rows])


def list_missing(results: "Results", language: str) -> None:
    from pipeline.usecases import words

    for missing in results.missing[:MOST_LISTED]:
        show("  " + words.missing(missing, language, results.by_sets), error=True)
    if len(results.missing) > MOST_LISTED:
        show("  " + tell("cli.and-more", count=len(results.missing) - MOST_LISTED), error=True)


@commands.command()
def standings(
    event: Event,
    as_json: Json = False,
    of: Annotated[Literal["players", "pairs", "teams", "match", "baunies"], typer.Option()] = "players",
    language: Language = "en",
) -> None:
    """Show the ranking, best first."""
    from pipeline.usecases.standings import results

    found = results(event)
    lines = getattr(found, of)
    fields = troefcall_fields if found.by_sets else kop_fields
    show_ranking(lines, [{"baunies": line.big} if of == "baunies" else fields(line) for line in lines], as_json)
    if not found.final:
        show(tell("cli.provisional"), error=True)
    list_missing(found, language)


@commands.command()
def publish(
    event: Event,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    provisional: Annotated[bool, typer.Option("--provisional", help="Although sheets are not settled.")] = False,
    who: Who = WHO,
    language: Language = "en",
) -> None:
    """Write the results as a site, PDF, XLSX and CSV."""
    from pipeline.usecases import standings

    try:
        standings.publish(event, folder, provisional=provisional, who=who)
    except Refusal as refusal:
        if refusal.key != "event.not-final":
            raise
        complain(refusal)
        list_missing(standings.results(event), language)
        show(tell("cli.use-provisional"), error=True)
        raise typer.Exit(1) from None
    show(str(folder / "index.html"))


@commands.command()
def season(
    events: Events,
    best: Annotated[int | None, typer.Option(min=1, metavar="N", help="Count only a player's best N.")] = None,
    as_json: Json = False,
    output: Annotated[Path | None, typer.Option("-o", "--output", metavar="FILE", help=".xlsx or .csv")] = None,
    language: Language = "en",
) -> None:
    """Rank players over several tournaments."""
    from pipeline.usecases import standings
    from pipeline.usecases.events import overview

    lines, by_sets = standings.season(events, best), overview(events[0]).by_sets
    if output:
        from pipeline.publish.spreadsheets import ranking_csv, ranking_xlsx

        write_file(
            output, (ranking_xlsx if output.suffix.lower() == ".xlsx" else ranking_csv)(lines, by_sets, language)
        )
    else:
        show_ranking(lines, list(map(troefcall_fields if by_sets else kop_fields, lines)), as_json)


@commands.command()
def league(events: Events, as_json: Json = False, language: Language = "en") -> None:
    """Rank clubs over several Troefcall club matches."""
    from pipeline.usecases import standings

    lines = standings.league(events)
    show_ranking(lines, [{"points": one.big, "difference": one.small, "played": one.played} for one in lines], as_json)
