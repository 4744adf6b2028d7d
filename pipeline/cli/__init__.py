"""The command line, a thin skin on the use cases. Commands import what they need when they run, to start quickly."""

import io
import sys

import typer

from pipeline.cli import checking, keeping, preparing, results, settling
from pipeline.cli.terminal import complain
from pipeline.refusal import Refusal

app = typer.Typer(
    help="Checks handwritten Kop Sportowy and Troefcall score sheets, and publishes verified results.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (checking, preparing, settling, results, keeping):
    app.add_typer(module.commands)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe has no room for every name
    try:
        app(prog_name="scoresheet")
    except Refusal as refusal:
        complain(refusal)
        sys.exit(2 if refusal.key == "rules.no-such-game" else 1)
