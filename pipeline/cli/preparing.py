"""Commands for before play."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pipeline.cli.consequences import YES, confirmed_by
from pipeline.cli.options import FOLDER, JSON, ROUND, TOURNAMENT, WHO, command, count, flag, option, output_file
from pipeline.cli.terminal import ending_of, read_file, show, show_json, show_table, tell, working, write_file
from pipeline.refusal import Refusal
from pipeline.text.defaults import COMMAND_LINE

METHODS = ["rotation", "fewest-repeats", "none"]
DRAW = flag("--draw")
SEED = option("--seed", type=int, metavar="N")


@command(
    TOURNAMENT,
    option("--game", required=True, metavar="NAME"),
    option("--players", required=True, type=Path, metavar="FILE"),
    option("--name", metavar="TEXT"),
    count("--rounds"),
    option("--set", dest="setting", action="append", metavar="KEY=VALUE"),
    option("--seating", dest="method", choices=METHODS, default="rotation"),
    DRAW,
    SEED,
    option("--date", default="", metavar="TEXT"),
    option("--place", default="", metavar="TEXT"),
)
def new(
    tournament_file: Path,
    game: str,
    players: Path,
    name: str | None,
    rounds: int | None,
    setting: list[str] | None,
    method: str,
    draw: bool,
    seed: int | None,
    date: str,
    place: str,
    language: str,
) -> None:
    from pipeline.game import load_rules
    from pipeline.intake.typed.rosters import read_roster
    from pipeline.usecases import competitions, members, seating, tournaments
    from pipeline.usecases.roster_import import import_roster

    rules = load_rules(game)
    data = members.as_roster(players) if competitions.is_competition(players) else read_file(players)
    entries = read_roster(data, pairs=rules.entrant == "pair").entries
    settings = dict(map(key_and_value, setting or ()))
    if rules.several_results and rounds is None and "rounds" not in settings:
        rounds = min(rules.rounds, (len(entries) + 1) // 2)  # no more sets than there are opponents to walk to
    name = name or tournament_file.stem or rules.title
    tournaments.create(
        tournament_file,
        game,
        name,
        settings=settings,
        rounds=rounds,
        language=language,
        date=date,
        place=place,
        who=COMMAND_LINE,
    )
    try:
        with confirmed_by(yes=False):
            import_roster(tournament_file, data, who=COMMAND_LINE)
        seating.seat(tournament_file, method, draw=draw, seed=seed, who=COMMAND_LINE)
    except Refusal:
        tournament_file.unlink()
        raise
    show(tell("cli.created", path=str(tournament_file), count=len(entries)), error=True)
    describe_seating(tournament_file)


def key_and_value(setting: str) -> tuple[str, Any]:
    key, _, value = setting.partition("=")
    with suppress(ValueError):
        return key.replace("-", "_"), json.loads(value)
    return key.replace("-", "_"), value


def describe_seating(tournament_file: Path) -> None:
    from pipeline.usecases import seating

    if (seed := seating.plan(tournament_file).seed) is not None:
        show(tell("cli.drawn", seed=seed), error=True)
    if repeats := seating.listed(tournament_file).repeats:
        show(tell("cli.repeats", count=repeats), error=True)
        if (fewest := seating.offer(tournament_file)["fewest-repeats"]) < repeats:
            show(tell("cli.fewer-repeats", count=fewest), error=True)


@command(
    TOURNAMENT,
    option("--seating", dest="method", choices=[*METHODS, "standings"], default="rotation"),
    DRAW,
    SEED,
    count("--from-round"),
    flag("--avoid-repeats"),
    option("--import", dest="file", type=Path, metavar="FILE"),
    YES,
    WHO,
)
def seat(
    tournament_file: Path,
    method: str,
    draw: bool,
    seed: int | None,
    from_round: int | None,
    avoid_repeats: bool,
    file: Path | None,
    yes: bool,
    who: str,
) -> None:
    from pipeline.usecases import seating
    from pipeline.usecases.seating_import import import_seating

    repeats = 0
    with confirmed_by(yes):
        if file:
            import_seating(tournament_file, read_file(file), who=who)
        elif method == "standings":
            round = from_round or seating.first_open_round(tournament_file)
            repeats = seating.seat_by_standings(tournament_file, round, avoid_repeats=avoid_repeats, who=who)
        else:
            seating.seat(tournament_file, method, draw=draw, seed=seed, from_round=from_round or 1, who=who)
    show(tell("seating.seated"), error=True)
    if file or method != "standings":
        describe_seating(tournament_file)
    elif repeats:
        show(tell("seating.repeats", count=repeats), error=True)


@command(
    TOURNAMENT,
    option("--import", dest="file", type=Path, metavar="FILE"),
    YES,
    JSON,
    WHO,
)
def players(tournament_file: Path, file: Path | None, yes: bool, as_json: bool, who: str) -> None:
    from pipeline.usecases import roster
    from pipeline.usecases.roster_import import import_roster

    if file:
        with confirmed_by(yes):
            import_roster(tournament_file, read_file(file), who=who)
    for entry in roster.entries(tournament_file):
        if as_json:
            show_json(asdict(entry))
        elif not file:
            show(f"{entry.number}  {entry.described()}")


@command(TOURNAMENT, JSON, ROUND, output_file(), name="seating")
def list_seating(tournament_file: Path, as_json: bool, round: int | None, output: Path | None) -> None:
    from pipeline.usecases import printing, roster, seating

    if output:
        ending_of(output, ".pdf")
        return write_file(output, printing.seating_pdf(tournament_file, round, who=COMMAND_LINE))
    listed = seating.listed(tournament_file, round)
    if as_json:
        names = {entry.number: entry.name for entry in roster.entries(tournament_file)}
        for table in listed.tables:
            numbers = [entry.number for entry in table.players]
            players = [names[number] for number in numbers]
            show_json({"round": table.round, "table": table.table, "players": players, "numbers": numbers})
        return None
    rows = [(table.round, table.table, table.players) for table in listed.tables]
    rows += [(round, 0, entries) for round, entries in (listed.byes | listed.unseated).items()]
    no_table = tell("cli.bye" if listed.byes else "changes.no-seat")
    return show_table(
        [listed.rules.terms.round, "table", "players"],
        [
            (round, table or no_table, ", ".join(f"{entry.number} {entry.name}" for entry in entries))
            for round, table, entries in sorted(rows, key=lambda row: row[0])
        ],
    )


@command(
    TOURNAMENT,
    count("--round", required=True),
    output_file(required=True),
    flag("--evening"),
    name="print",
)
def print_sheets(tournament_file: Path, round: int, output: Path, evening: bool) -> None:
    from pipeline.usecases import printing

    ending_of(output, ".pdf")
    with working():
        pdf = printing.sheets_pdf(tournament_file, round, evening=evening, who=COMMAND_LINE)
    write_file(output, pdf)


@command(FOLDER)
def demo(folder: Path, language: str) -> None:
    from pipeline.usecases.demo import create

    show(str(create(folder, language)))
