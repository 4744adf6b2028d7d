"""Commands for results."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.cli.options import EVENT, FOLDER, JSON, WHO, command, count, flag, option, output_file
from pipeline.cli.terminal import complain, show, show_json, show_table, tell, working, write_file
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.tournament.results import Results, Standing

EVENTS = option("tournament_files", type=Path, nargs="+", metavar="EVENT")
SPREADSHEET = output_file("write .xlsx or .csv")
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
            show_json(row | {"name": line.own_name, "number": line.number or None, "club": line.club})
    elif rows:
        show_table(list(rows[0]), [list(row.values()) for row in rows])


def list_missing(results: "Results", language: str) -> None:
    from pipeline.text import phrases

    for missing in results.missing[:MOST_LISTED]:
        show("  " + phrases.missing(missing, language, results.by_sets), error=True)
    if len(results.missing) > MOST_LISTED:
        show("  " + tell("cli.and-more", count=len(results.missing) - MOST_LISTED), error=True)


@command(EVENT, JSON, option("--of", choices=["players", "pairs", "teams", "match", "baunies"], default="players"))
def standings(tournament_file: Path, as_json: bool, of: str, language: str) -> None:
    """Show the ranking, best first."""
    from pipeline.usecases.standings import results

    found = results(tournament_file)
    lines = getattr(found, of)
    fields = troefcall_fields if found.by_sets else kop_fields
    show_ranking(lines, [{"baunies": line.big} if of == "baunies" else fields(line) for line in lines], as_json)
    if not found.final:
        show(tell("cli.provisional"), error=True)
    list_missing(found, language)


@command(EVENT, FOLDER, flag("--provisional", "although not every sheet is settled"), WHO)
def publish(tournament_file: Path, folder: Path, provisional: bool, who: str, language: str) -> int:
    """Write the results as a site, PDF, XLSX and CSV."""
    from pipeline.usecases import standings

    try:
        with working():
            standings.publish(tournament_file, folder, provisional=provisional, who=who)
    except Refusal as refusal:
        if refusal.key != "tournament.not-final":
            raise
        complain(refusal)
        list_missing(standings.results(tournament_file), language)
        show(tell("cli.use-provisional"), error=True)
        return 1
    show(str(folder / "index.html"))
    return 0


def write_ranking(path: Path, key: str, lines: Sequence["Standing"], by_sets: bool, language: str) -> None:
    from pipeline.publish.spreadsheets import ranking_csv, ranking_xlsx

    write_file(path, (ranking_xlsx if path.suffix.lower() == ".xlsx" else ranking_csv)(lines, by_sets, language, key))


@command(EVENTS, count("--best", "count only each player's best N"), JSON, SPREADSHEET)
def season(tournament_files: list[Path], best: int | None, as_json: bool, output: Path | None, language: str) -> None:
    """Rank players over several tournaments."""
    from pipeline.usecases import standings
    from pipeline.usecases.tournaments import overview

    lines, by_sets = standings.season(tournament_files, best), overview(tournament_files[0]).by_sets
    if output:
        write_ranking(output, "season", lines, by_sets, language)
    else:
        show_ranking(lines, list(map(troefcall_fields if by_sets else kop_fields, lines)), as_json)


@command(EVENTS, JSON, SPREADSHEET)
def league(tournament_files: list[Path], as_json: bool, output: Path | None, language: str) -> None:
    """Rank clubs over several Troefcall club matches."""
    from pipeline.usecases import standings

    lines = standings.league(tournament_files)
    if output:
        write_ranking(output, "league", lines, True, language)
    else:
        show_ranking(
            lines, [{"points": one.big, "difference": one.small, "played": one.played} for one in lines], as_json
        )
