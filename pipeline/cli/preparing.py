"""Commands for before play."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from pipeline.cli.options import EVENT, FOLDER, JSON, NOBODY, ROUND, WHO, command, count, flag, option, output_file
from pipeline.cli.terminal import read_file, show, show_json, show_table, tell, working, write_file
from pipeline.refusal import Refusal

METHOD = option("--seating", dest="method", choices=["rotation", "fewest-repeats", "none"], default="rotation")
DRAW = flag("--draw", "draw the seats, keeping clubmates apart")
SEED = option("--seed", type=int, metavar="N", help="repeat the draw that had this number")


@command(
    EVENT,
    option("--game", required=True, metavar="NAME", help="kop-a3d, troefcall or a rules file"),
    option("--players", required=True, type=Path, metavar="FILE", help="the roster, CSV or XLSX"),
    option("--name", metavar="TEXT", help="the tournament's name"),
    count("--rounds", "rounds, or Troefcall's sets"),
    option("--set", dest="setting", action="append", metavar="KEY=VALUE", help="a setting of the rules"),
    METHOD,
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
    """Create a tournament and seat it."""
    from pipeline.game import load_rules
    from pipeline.intake.typed.lists import read_roster
    from pipeline.usecases import roster, seating, tournaments

    rules = load_rules(game)
    entries = read_roster(read_file(players))
    settings = dict(map(key_and_value, setting or ()))
    if rules.set_length and rounds is None and "rounds" not in settings:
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
        who=NOBODY,
    )
    try:
        roster.enter(tournament_file, entries, who=NOBODY)
        seating.seat(tournament_file, method, draw=draw, seed=seed, who=NOBODY)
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
    EVENT,
    METHOD,
    DRAW,
    SEED,
    count("--from-round", "the first round to seat", default=1),
    option("--import", dest="file", type=Path, metavar="FILE", help="a seating of your own"),
    WHO,
)
def seat(
    tournament_file: Path, method: str, draw: bool, seed: int | None, from_round: int, file: Path | None, who: str
) -> None:
    """Seat the rounds that have no sheets again."""
    from pipeline.usecases import seating

    if file:
        seating.import_file(tournament_file, read_file(file), who=who)
    else:
        seating.seat(tournament_file, method, draw=draw, seed=seed, from_round=from_round, who=who)
    describe_seating(tournament_file)


@command(EVENT, JSON, ROUND, output_file("write a PDF"), name="seating")
def list_seating(tournament_file: Path, as_json: bool, round: int | None, output: Path | None) -> None:
    """Show who sits where."""
    from pipeline.usecases import roster, seating

    if output:
        return write_file(output, seating.list_pdf(tournament_file, round))
    listed = seating.listed(tournament_file, round)
    if as_json:
        names = {entry.number: entry.name for entry in roster.entries(tournament_file)}
        for table in listed.tables:
            numbers = [entry.number for entry in table.players]
            players = [names[number] for number in numbers]
            show_json({"round": table.round, "table": table.table, "players": players, "numbers": numbers})
        return None
    rows = [(table.round, table.table, table.players) for table in listed.tables]
    rows += [(round, 0, entries) for round, entries in listed.byes.items()]
    return show_table(
        ["set" if listed.by_sets else "round", "table", "players"],
        [
            (round, table or tell("cli.bye"), ", ".join(f"{entry.number} {entry.name}" for entry in entries))
            for round, table, entries in sorted(rows, key=lambda row: row[0])
        ],
    )


@command(
    EVENT,
    count("--round", "the round or set", required=True),
    output_file("the PDF", required=True),
    flag("--evening", "Troefcall: one sheet a table for all sets from this one on"),
    name="print",
)
def print_sheets(tournament_file: Path, round: int, output: Path, evening: bool) -> None:
    """Write a round's score sheets as a PDF."""
    from pipeline.usecases import seating

    with working():
        pdf = seating.sheets_pdf(tournament_file, round, evening=evening)
    write_file(output, pdf)


@command(FOLDER)
def demo(folder: Path, language: str) -> None:
    """Create a half-played example, and print its file's name."""
    from pipeline.usecases.demo import create

    show(str(create(folder, language)))
