"""The command line, a thin skin on the use cases. Commands import what they need when they run, to start quickly."""

import argparse
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

from pipeline.cli.options import COMMANDS, LANGUAGE
from pipeline.cli.terminal import chosen_language, complain
from pipeline.refusal import Refusal, cause_of
from pipeline.wording import LANGUAGES, messages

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


def language_in(arguments: list[str]) -> str:
    """Needed before the arguments are parsed, for the help and for what is wrong with them."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    given = [value for option, value in pairwise(words) if option == "--language" and value in LANGUAGES]
    return str(given[-1] if given else LANGUAGE[1]["default"])


def is_language_option(argument: str) -> bool:
    return argument.startswith("--language") or argument in LANGUAGES


def speak(language: str) -> dict[str, str]:
    """Returns the help. argparse asks gettext for its own words, but Python comes with no translations of them."""
    chosen_language.set(language)
    vars(argparse)["_"] = lambda english: messages(language, "argparse").get(english, english)
    return messages(language, "help")


def parse(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    for module in ("checking", "preparing", "adding", "settling", "results", "competitions", "storage"):
        import_module(f"pipeline.cli.{module}")
    helps = speak(language_in(arguments))
    at = next((at for at, argument in enumerate(arguments) if not is_language_option(argument)), 0)
    if arguments and arguments[at] in COMMANDS:
        arguments = [arguments[at], *arguments[:at], *arguments[at + 1 :]]  # the language may stand before it too
    main = argparse.ArgumentParser(prog="scoresheet", description=helps["scoresheet"])
    shown_version = version() if "--version" in arguments else ""
    main.add_argument("--version", action="version", version=shown_version, help=helps["_version"])
    main.add_argument(*LANGUAGE[0], **LANGUAGE[1], help=helps["_language"])
    commands = main.add_subparsers(title=helps["commands"], metavar="COMMAND", required=True)
    for name, (_, options) in COMMANDS.items():
        parser = commands.add_parser(name, help=helps[name], description=helps[name], allow_abbrev=False)
        if arguments[:1] == [name]:
            for names, details in options:
                key = names[-1].lstrip("-").replace("_", "-")
                parser.add_argument(*names, **details, help=helps.get(f"{name}_{key}") or helps[f"_{key}"])
            # Left to itself, `parse_intermixed_args` cuts as many letters off as "usage: " has in English.
            parser.usage = parser.format_usage().partition(": ")[2]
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
    except OSError as error:
        complain(Refusal("server.disk", cause=cause_of(error)))
        status = 1
    sys.exit(status)
