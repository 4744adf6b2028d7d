"""The one place that runs Tesseract. It reads printed words only, and nothing stops for want of it."""

import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.reading.pixels import Picture

TIMEOUT = 8  # chosen: seconds; a strip takes a fraction of one
REST = 600  # chosen: seconds for which a Tesseract that hung is left alone, so that it does not hold up every sheet
# The Polish model reads Dutch labels as well, and a second model would double the time.
LANGUAGES = ("pol", "nld", "eng")
OPTIONS = "--psm 6 -c tessedit_create_tsv=1 -c tessedit_do_invert=0"
WORD_LINE = "5\t"  # in its table, the level of a single word

_resting_until = 0.0


@dataclass(frozen=True)
class PrintedWord:
    text: str
    confidence: float  # 0 to 1
    left: int
    top: int
    right: int
    bottom: int


def recognise(strip: "Picture") -> list[PrintedWord]:
    """The words in a grey picture of short lines; none without Tesseract. Raises Refusal if it crashes or hangs."""
    global _resting_until
    if not (program := _program()):
        return []
    languages = _languages(program)
    language = next((language for language in LANGUAGES if language in languages), None)
    if language is None or time.monotonic() < _resting_until:
        raise Refusal("files.tesseract-failed" if language else "files.tesseract-languages")
    height, width = strip.shape
    try:
        # By standard input: on Windows, Tesseract cannot open a temporary file in a folder such as C:\Users\Łucja.
        done = subprocess.run(
            [program, "stdin", "stdout", "-l", language, *OPTIONS.split()],
            input=f"P5 {width} {height} 255\n".encode() + strip.tobytes(),  # a PGM picture
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # or two at once crawl
            capture_output=True,
            timeout=TIMEOUT,
            check=True,
        )
        return [_word(line.split("\t")) for line in done.stdout.decode().splitlines() if line.startswith(WORD_LINE)]
    except (subprocess.SubprocessError, OSError, ValueError) as error:
        if isinstance(error, subprocess.TimeoutExpired):
            _resting_until = time.monotonic() + REST
        raise Refusal("files.tesseract-failed") from error


def _word(fields: list[str]) -> PrintedWord:
    left, top, width, height, confidence, text = fields[6:]
    x, y = int(left), int(top)
    return PrintedWord(text.strip(), float(confidence) / 100, x, y, x + int(width), y + int(height))


def _program() -> str | None:
    """Its installer for Windows does not put it on the PATH."""
    homes = [os.environ.get("PROGRAMFILES"), os.environ.get("LOCALAPPDATA")]
    folders = [Path(home, *below, "Tesseract-OCR") for home in homes if home for below in ((), ("Programs",))]
    return shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(map(str, folders)))


def _languages(program: str) -> set[str]:
    if (listing := _list_languages(program)) is None:
        raise Refusal("files.tesseract-failed")
    return set(listing.split())


@cache
def _list_languages(program: str) -> str | None:
    try:
        done = subprocess.run([program, "--list-langs"], capture_output=True, timeout=TIMEOUT, check=True)
    except (subprocess.SubprocessError, OSError):
        return None
    return done.stdout.decode(errors="replace")
