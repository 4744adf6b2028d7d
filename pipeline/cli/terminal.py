"""How commands write: results to standard output, the rest to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from pipeline.refusal import Refusal
from pipeline.wording import number, say

T = TypeVar("T")
chosen_language = ContextVar("language", default="en")
LONG_BATCH = 20  # steps, from which progress is written to a log


def tell(key: str, **context: Any) -> str:
    return say(key, chosen_language.get(), **context)


def show(text: str, *, error: bool = False) -> None:
    """A name with control characters in it must not steer the terminal."""
    print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), file=sys.stderr if error else sys.stdout, flush=True)


def show_json(line: dict[str, Any]) -> None:
    print(json.dumps(line), flush=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """The header is given as keys of messages."""
    show_columns([[tell(f"cli.{key}") for key in header], *rows])


def show_columns(lines: Sequence[Sequence[Any]]) -> None:
    """Numbers to the right, text to the left."""
    language = chosen_language.get()
    texts = [
        [number(cell, language) if isinstance(cell, int | float) else cell or "" for cell in line] for line in lines
    ]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    to_right = [any(isinstance(cell, int | float) for cell in column) for column in zip(*lines, strict=True)]
    for line in texts:
        cells = zip(line, widths, to_right, strict=True)
        show("  ".join(text.rjust(width) if right else text.ljust(width) for text, width, right in cells).rstrip())


def complain(refusal: Refusal) -> None:
    from pipeline.text import phrases

    show(phrases.refusal(refusal, chosen_language.get()), error=True)


def with_progress(steps: Iterable[T], total: int) -> Iterator[T]:
    """A bar in a terminal; a line for each tenth of a long batch where standard error is a log."""
    if total > 1 and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(
            *columns, console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=sys.stdout.isatty()
        ) as bar:
            yield from bar.track(steps, total, description=tell("cli.reading"))
        return
    for done, step in enumerate(steps, 1):
        yield step
        if total >= LONG_BATCH and done % (total // 10) == 0:
            show(f"{tell('cli.reading')} {done}/{total}", error=True)


def working() -> AbstractContextManager[object]:
    """A spinner in a terminal, for long work that has no steps to count."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(tell("cli.working"))


def read_file(path: Path) -> bytes:
    from pipeline.intake.files import File

    try:
        return File(path.name, path).read()
    except Refusal as refusal:
        raise Refusal("cli.in-file", name=str(path), cause=refusal) from None


def ending_of(path: Path, *endings: str) -> str:
    """A file's ending names its format, so one that we cannot write is refused."""
    if path.suffix.lower() not in endings:
        raise Refusal("results.wrong-ending", path=str(path), endings=", ".join(endings))
    return path.suffix.lower()


def write_file(path: Path, data: bytes) -> None:
    from pipeline.store.disk import on_disk, write_whole

    with on_disk(path):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(b"SQLite")) == b"SQLite":  # a slip of the hand must not cost a tournament
                    raise Refusal("tournament.exists", path=str(path))
        write_whole(path, data)
    show(tell("cli.written", path=str(path)), error=True)
