"""Declaring commands and their options. On argparse, as Typer would nearly double the time of a typed `check`."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pipeline.wording import LANGUAGES

Option = tuple[tuple[str, ...], dict[str, Any]]
Command = TypeVar("Command", bound=Callable[..., int | None])
COMMANDS: dict[str, tuple[Callable[..., int | None], tuple[Option, ...]]] = {}
NOBODY = "scoresheet"  # in the log, where no name is given


def command(*options: Option, name: str = "") -> Callable[[Command], Command]:
    """The function gets each option by name, `language` if it asks for it, and returns the exit status or nothing."""

    def register(function: Command) -> Command:
        COMMANDS[name or function.__name__] = (function, (*options, LANGUAGE))
        return function

    return register


def option(*names: str, **details: Any) -> Option:
    return names, details


def flag(name: str, help: str, **details: Any) -> Option:
    return option(name, action="store_true", help=help, **details)


def positive(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text)):
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def count(name: str, help: str, **details: Any) -> Option:
    return option(name, type=positive, metavar="N", help=help, **details)


def output_file(help: str, **details: Any) -> Option:
    return option("-o", "--output", type=Path, metavar="FILE", help=help, **details)


EVENT = option("tournament_file", type=Path, metavar="EVENT", help="the tournament's file")
FOLDER = option("folder", type=Path, metavar="FOLDER")
PATHS = option("paths", type=Path, nargs="+", metavar="PATH", help="a photo, PDF, typed sheet, ZIP or folder")
JSON = flag("--json", "print JSON Lines", dest="as_json")
ROUND = count("--round", "only this round")
WHO = option("--who", default=NOBODY, metavar="NAME", help="your name, for the log")
USUAL_LANGUAGE = os.environ.get("SCORESHEET_LANGUAGE", "")
LANGUAGE = option(
    "--language", choices=list(LANGUAGES), default=USUAL_LANGUAGE if USUAL_LANGUAGE in LANGUAGES else "en"
)
