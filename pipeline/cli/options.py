"""Declaring commands and their options. On argparse, as Typer would nearly double the time of a typed `check`."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pipeline.cli.terminal import tell
from pipeline.text.defaults import COMMAND_LINE
from pipeline.wording import LANGUAGES

Option = tuple[tuple[str, ...], dict[str, Any]]
Command = TypeVar("Command", bound=Callable[..., int | None])
COMMANDS: dict[str, tuple[Callable[..., int | None], tuple[Option, ...]]] = {}
HIGHEST_PORT = 65535
MOST_DIGITS = 9  # of a number in an option


def command(*options: Option, name: str = "") -> Callable[[Command], Command]:
    """The function gets each option by name, `language` if it asks for it, and returns the exit status or nothing.

    The help of the command and its options is in `locales/*/help.toml`.
    """

    def register(function: Command) -> Command:
        COMMANDS[name or function.__name__] = (function, (*options, LANGUAGE))
        return function

    return register


def option(*names: str, **details: Any) -> Option:
    return names, details


def flag(name: str, **details: Any) -> Option:
    return option(name, action="store_true", **details)


def positive(text: str) -> int:
    if not (text.isdecimal() and len(text) <= MOST_DIGITS and int(text)):
        raise argparse.ArgumentTypeError(tell("help.whole-number"))
    return int(text)


def port_number(text: str) -> int:
    """0 lets the system choose."""
    if not (text.isdecimal() and len(text) <= MOST_DIGITS and int(text) <= HIGHEST_PORT):
        raise argparse.ArgumentTypeError(tell("help.port-number", highest=HIGHEST_PORT))
    return int(text)


def count(name: str, **details: Any) -> Option:
    return option(name, type=positive, metavar="N", **details)


def output_file(**details: Any) -> Option:
    return option("-o", "--output", type=Path, metavar="FILE", **details)


TOURNAMENT = option("tournament_file", type=Path, metavar="TOURNAMENT")
FOLDER = option("folder", type=Path, metavar="FOLDER")
PATHS = option("paths", type=Path, nargs="+", metavar="PATH")
JSON = flag("--json", dest="as_json")
ROUND = count("--round")
WHO = option("--who", default=COMMAND_LINE, metavar="NAME")
USUAL_LANGUAGE = os.environ.get("SCORESHEET_LANGUAGE", "")
LANGUAGE = option(
    "--language", choices=list(LANGUAGES), default=USUAL_LANGUAGE if USUAL_LANGUAGE in LANGUAGES else "en"
)
