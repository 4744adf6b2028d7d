"""Handwriting as the word model sees it: not a text, but the chance of each letter at each step along the line."""

import re
import unicodedata
from dataclasses import dataclass

from pipeline.sheet import Box

BLANK, SPACE, STRUCK = "_", " ", "#"  # no new letter at this step; a gap or punctuation; something struck out
ALPHABET = BLANK + SPACE + STRUCK + "abcdefghijklmnopqrstuvwxyzß0123456789"
COSTS_PER_NAT = 16  # so that a byte holds a chance down to one in ten million
_WITHOUT_PLAIN_TWIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

NumberChances = tuple[tuple[int, float], ...]
"""The numbers that some ink may be, the likeliest first, each with the natural log of its chance."""


@dataclass(frozen=True)
class Writing:
    """What stands over one entrant's column; several lines follow each other, from the top."""

    costs: bytes = b""  # for each step, for each sign of the alphabet: minus the log of its chance, in COSTS_PER_NAT
    numbers: NumberChances = ()  # where it is just a number
    struck: bool = False  # some of it is struck out or written over
    box: Box | None = None


@dataclass(frozen=True)
class WrittenHead:
    """A sheet's head as far as it could be read. Only the roster and the seating can tell what it means."""

    columns: tuple[Writing, ...] = ()  # one for each entrant
    round: NumberChances = ()
    table: NumberChances = ()


NOTHING_WRITTEN = WrittenHead()


def plain(text: str) -> str:
    """A text in the model's alphabet, which tells neither capitals nor accents apart."""
    letters = unicodedata.normalize("NFKD", text.lower().translate(_WITHOUT_PLAIN_TWIN))
    return " ".join(re.findall("[a-zß0-9]+", "".join(one for one in letters if not unicodedata.combining(one))))
