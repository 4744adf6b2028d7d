"""What one typed cell says."""

import re

from pipeline.game import Rules
from pipeline.labels import fold
from pipeline.refusal import LONGEST_QUOTE, Refusal
from pipeline.sheet import Value

SIGNS = str.maketrans({**dict.fromkeys("−–—‒‐‑﹣－", "-"), "＋": "+", ",": ".", "½": ".5"})
# No game has thousandths, so 1.055 is a whole number. But 1.000 and 2.500 may be either, and are refused.
THOUSANDS = re.compile(r"([+-]? ?[1-9][0-9]?)(?: |\.(?![05]00))([0-9]{3})")
NUMBER = re.compile(r"([+-]?) ?([0-9]{1,5}|(?=\.))(?: ?(\.[0-9]{1,2}))?")
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrt|mei|okt|sty|lut|kwi|maj|cze|lip|sie|wrz|paź|lis|gru"
DATE = re.compile(
    rf"[0-9]{{1,4}}([-./])[0-9]{{1,2}}\1[0-9]{{2,4}}( [0-9:]+)?"
    rf"|([0-9]{{1,2}}[-./ ])?({MONTHS})\.?[-./ ][0-9]{{2,4}}|[0-9]{{1,2}}[-./ ]({MONTHS})\.?",
    re.IGNORECASE,
)
ROUND_WORDS = ("runda", "ronde", "round")
TABLE_WORDS = ("stol", "stolik", "tafel", "table")


def read_value(text: str) -> Value:
    """A number, or None for an empty cell or a lone dash. Raises ValueError for anything else."""
    text = " ".join(text.translate(SIGNS).split()).removeprefix("'")  # the apostrophe keeps +2 as text in Excel
    if not text.strip("-"):
        return None
    if match := THOUSANDS.fullmatch(text):
        text = match[1] + match[2]
    if not (match := NUMBER.fullmatch(text)):
        raise ValueError(f"not a number: {text!r}")
    value = float("".join(part or "" for part in match.groups()))
    return int(value) if value.is_integer() else value


def is_number(text: str) -> bool:
    try:
        return read_value(text) is not None
    except ValueError:
        return False


def as_word(text: str) -> str:
    """A sign such as / stays itself."""
    return fold(text) or text.strip()


def read_cell(text: str, rules: Rules | None) -> Value:
    """As `read_value`, but a game's word for 0 is read too.

    Where some sit out, such a word is an empty cell, which among running totals is not the same as 0.
    """
    for rule in rules.column_rules if rules else ():
        if as_word(text) in map(as_word, rule.zero_words):
            return None if rule.playing else 0
    return read_value(text)


def check_no_date(line: int, text: str) -> None:
    """Excel takes 4/31, and in some languages 2.5, for a date, and what was typed is then lost."""
    if DATE.fullmatch(text):
        raise Refusal("typed.date", line=line, text=text)


def value_on(line: int, text: str, rules: Rules | None = None) -> Value:
    check_no_date(line, text)
    try:
        return read_cell(text, rules)
    except ValueError as error:
        raise Refusal("typed.not-a-number", line=line, text=text[:LONGEST_QUOTE]) from error
