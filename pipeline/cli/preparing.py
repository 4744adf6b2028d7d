"""Commands for before play."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from pipeline.cli.terminal import (
    WHO,
    Event,
    Json,
    Language,
    Output,
    Who,
    read_file,
    show,
    show_json,
    show_table,
    tell,
    write_file,
)
from pipeline.refusal import Refusal

commands = typer.Typer()
Method = Annotated[Literal["rotation", "fewest-repeats", "none"], typer.Option("--seating", help="How to seat.")]
Draw = Annotated[bool, typer.Option("--draw", help="Draw the seats, keeping clubmates apart.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Repeat the draw that had this number.")]


@commands.command()
def new(
    event: Event,
    game: Annotated[str, typer.Option(metavar="NAME", help="kop-a3d, troefcall or a rules file.")],
    players: Annotated[Path, typer.Option(metavar="FILE", help="The roster, CSV or XLSX.")],
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The tournament's name.")] = None,
    rounds: Annotated[int | None, typer.Option(min=1, metavar="N", help="Rounds, or Troefcall's sets.")] = None,
    setting: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A rule's setting.")] = None,
    method: Method = "rotation",
    draw: Draw = False,
    seed: Seed = None,
    date: Annotated[str, typer.Option(metavar="TEXT")] = "",
    place: Annotated[str, typer.Option(metavar="TEXT")] = "",
    language: Language = "en",
) -> None:
    """Create a tournament and seat it."""
    from pipeline.rules import load_rules
    from pipeline.typed.lists import read_roster
    from pipeline.usecases import events, roster, seating

    rules = load_rules(game)
    entries = read_roster(read_file(players))
    settings = dict(map(key_and_value, setting or ()))
    if rules.set_length and rounds is None and "rounds" not in settings:
        rounds = min(rules.rounds, (len(entries) + 1) // 2)  # no more sets than there are opponents to walk to
    details: dict[str, Any] = {"language": language, "date": date, "place": place}
    events.create(event, game, name or event.stem, settings=settings, rounds=rounds, who=WHO, **details)
    try:
        roster.enter(event, entries, who=WHO)
        seating.seat(event, method, draw=draw, seed=seed, who=WHO)
    except Refusal:
        event.unlink()
        raise
    show(tell("cli.created", path=str(event), count=len(entries)), error=True)
    describe_seating(event)


def key_and_value(setting: str) -> tuple[str, Any]:
    key, _, value = setting.partition("=")
    with suppress(ValueError):
        return key.replace("-", "_"), json.loads(value)
    return key.replace("-", "_"), value


def describe_seating(event: Path) -> None:
    from pipeline.usecases import seating

    if (seed := seating.plan(event).seed) is not None:
        show(tell("cli.drawn", seed=seed), error=True)
    if repeats := seating.listed(event).repeats:
        show(tell("cli.repeats", count=repeats), error=True)
        if (fewest := seating.offer(event)["fewest-repeats"]) < repeats:
            show(tell("cli.fewer-repeats", count=fewest), error=True)


@commands.command()
def seat(
    event: Event,
    method: Method = "rotation",
    draw: Draw = False,
    seed: Seed = None,
    from_round: Annotated[int, typer.Option(min=1, metavar="N")] = 1,
    file: Annotated[Path | None, typer.Option("--import", metavar="FILE", help="A seating of your own.")] = None,
    who: Who = WHO,
    language: Language = "en",
) -> None:
    """Seat the rounds that have no sheets again."""
    from pipeline.usecases import seating

    if file:
        seating.import_file(event, file.name, read_file(file), who=who)
    else:
        seating.seat(event, method, draw=draw, seed=seed, from_round=from_round, who=who)
    describe_seating(event)


@commands.command("seating")
def list_seating(
    event: Event,
    as_json: Json = False,
    round: Annotated[int | None, typer.Option(min=1, metavar="N")] = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write a PDF.")] = None,
    language: Language = "en",
) -> None:
    """Show who sits where."""
    from pipeline.usecases import roster, seating

    if output:
        return write_file(output, seating.list_pdf(event, round))
    listed = seating.listed(event, round)
    if as_json:
        names = {entry.number: entry.name for entry in roster.entries(event)}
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


@commands.command("print")
def print_sheets(
    event: Event,
    round: Annotated[int, typer.Option(min=1, metavar="N")],
    output: Output,
    evening: Annotated[bool, typer.Option("--evening", help="Troefcall: one sheet a table for all sets.")] = False,
    language: Language = "en",
) -> None:
    """Write a round's score sheets as a PDF."""
    from pipeline.usecases import seating

    write_file(output, seating.sheets_pdf(event, round, evening=evening))


@commands.command()
def demo(folder: Annotated[Path, typer.Argument(metavar="FOLDER")], language: Language = "en") -> None:
    """Create a half-played example, and print its file's name."""
    from pipeline.usecases.demo import create

    show(str(create(folder, language)))
