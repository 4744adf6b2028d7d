"""Messages, numbers and alphabetical order in the users' languages.

The key `findings.wrong-total` is the entry `wrong-total` of `locales/<language>/findings.toml`. An entry with
plural forms is a table of `one`, `other` and, in Polish, `few`, and `count` chooses among them.
"""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = {"en": "English", "pl": "Polski", "nl": "Nederlands"}
POLISH_LETTERS = dict(zip("ąćęłńóśźż", ["a~", "c~", "e~", "l~", "n~", "o~", "s~", "z~", "z~~"], strict=True))


@cache
def messages(language: str, area: str) -> dict[str, Any]:
    return tomllib.loads((files("pipeline") / "locales" / language / f"{area}.toml").read_text(encoding="utf-8"))


def say(key: str, language: str = "en", /, **context: Any) -> str:
    area, name = key.split(".", 1)
    message = messages(language, area)[name]
    if isinstance(message, dict):
        message = message[plural(context["count"], language)]
    shown = {name: number(value, language) if isinstance(value, float) else value for name, value in context.items()}
    return str(message).format_map(shown)


def plural(count: float, language: str) -> str:
    count = abs(count)
    if count == 1:
        return "one"
    if language == "pl" and count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14):
        return "few"
    return "other"


def number(value: float, language: str = "en", *, signed: bool = False) -> str:
    text = f"{round(value, 2):{'+' if signed and value else '-'}.12g}"
    return text if language == "en" else text.replace(".", ",")


def typeset(value: float, language: str, *, signed: bool = False) -> str:
    """With a true minus, for pages and print."""
    return number(value, language, signed=signed).replace("-", "−")


def alphabetical(text: str, language: str = "en") -> str:
    """A sort key. Polish has letters of its own after their plain twins; other accents don't count."""
    if text.isascii():
        return text.casefold()
    text = unicodedata.normalize("NFC", text).casefold()
    text = text.translate(str.maketrans(POLISH_LETTERS if language == "pl" else {"ł": "l"}))
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
