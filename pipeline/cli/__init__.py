"""The command line, a thin skin on the use cases. Commands import what they need when they run, to start quickly."""

import argparse
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from pipeline.cli.options import COMMANDS
from pipeline.cli.terminal import chosen_language, complain
from pipeline.refusal import Refusal

DESCRIPTION = "Checks handwritten Kop Sportowy and Troefcall score sheets, and publishes verified results."
INTERRUPTED = 130
FREE_TEXT = ("--name", "--place", "--scorer", "--lowest", "--column", "--reason", "--who")


def version() -> str:
    from importlib import metadata

    return f"scoresheet {metadata.version('scoresheet')}"


def with_names_attached(arguments: list[str]) -> list[str]:
    """argparse takes a name such as -Jan- for an option, unless it is written as --scorer=-Jan-."""
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] in FREE_TEXT and not argument.startswith("--"):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def parse(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    for module in ("checking", "preparing", "adding", "settling", "results", "competitions", "keeping"):
        import_module(f"pipeline.cli.{module}")
    main = argparse.ArgumentParser(prog="scoresheet", description=DESCRIPTION)
    main.add_argument("--version", action="version", version=version() if "--version" in arguments else "")
    commands = main.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (function, options) in COMMANDS.items():
        parser = commands.add_parser(name, help=function.__doc__, description=function.__doc__, allow_abbrev=False)
        if arguments[:1] == [name]:
            for names, details in options:
                parser.add_argument(*names, **details)
            return name, vars(parser.parse_intermixed_args(with_names_attached(arguments[1:])))
    if arguments:
        main.parse_args(arguments)
    main.print_help(sys.stderr)
    sys.exit(2)


def mention_waiting_pages(tournament_file: Path | None) -> None:
    """An `add` that was killed leaves its photos stored, but not read."""
    if tournament_file:
        from pipeline.usecases.tournaments import waiting_pages

        with suppress(Refusal):
            if count := waiting_pages(tournament_file):
                complain(Refusal("store.pages-wait", count=count))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe has no room for every name
    name, options = parse(sys.argv[1:])
    function, _ = COMMANDS[name]
    chosen_language.set(options["language"])
    try:
        status = function(**{key: value for key, value in options.items() if key in function.__annotations__})
        sys.stdout.flush()
        mention_waiting_pages(options.get("tournament_file"))
    except Refusal as refusal:
        complain(refusal)
        mention_waiting_pages(options.get("tournament_file"))
        status = 2 if refusal.key == "rules.no-such-game" else 1
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
