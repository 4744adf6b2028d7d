"""Texts that Scoresheet fills in by itself. Whatever language they were stored in, they are shown in the reader's."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pipeline.wording import LANGUAGES, messages, say

UNNAMED = "Organiser"  # stored for whoever gives no name in the dashboard
COMMAND_LINE = "scoresheet"  # and on the command line


@cache
def unnamed_in_any_language() -> frozenset[str]:
    return frozenset({"", UNNAMED, COMMAND_LINE, *(say("results.organiser", language) for language in LANGUAGES)})


def who(stored: str, language: str) -> str:
    return say("results.organiser", language) if stored in unnamed_in_any_language() else stored


def with_who(blanks: Mapping[str, Any], language: str) -> dict[str, Any]:
    """The blanks of a message, with an unnamed `who` in its language."""
    return {name: who(value, language) if name == "who" else value for name, value in blanks.items()}


@cache
def preset_reasons() -> dict[str, str]:
    """The key of each ready-made reason for a ruling, by its text in any language."""
    return {
        text: f"tournament.{key}"
        for language in LANGUAGES
        for key, text in messages(language, "tournament").items()
        if key.startswith("reason-")
    }


def reason(stored: str, language: str) -> str:
    key = preset_reasons().get(stored)
    return say(key, language) if key else stored


def prize_words(name: str, language: str) -> dict[str, str]:
    """The blanks of a message about the hand that earns the prize: its name, and the same to begin a sentence."""
    name = name or say("results.prize-hand", language)
    return {"prize_name": name, "Prize_name": name[0].upper() + name[1:]}
