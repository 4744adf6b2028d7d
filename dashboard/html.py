"""Templates. Users' text reaches a page only through these, escaped, and never through Streamlit's Markdown."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from pipeline.sheet import Value
from pipeline.text import defaults, phrases, rankings
from pipeline.verdict.record import Ask, State
from pipeline.wording import say, typeset

SIGNS = {
    State.UNREADABLE: "⊘",
    State.DISCREPANCY: "✗",
    State.REVIEW: "?",
    State.READING: "…",
    State.MISSING: "○",
    State.RULED: "§",
    State.VERIFIED: "✓",
    State.SET_ASIDE: "–",
}


def render(template: str, language: str, /, **context: Any) -> str:
    return _environment(language).get_template(f"{template}.html").render(context)


def words(key: str, language: str, /, **context: Any) -> str:
    """A key without an area is one of `screen.toml`."""
    return say(key if "." in key else f"screen.{key}", language, **context)


def url(path: str, tournament_file: Path, /, **query: object) -> str:
    return f"{path}?{urlencode({'tournament': tournament_file.name, **query})}"


@cache
def _environment(language: str) -> Environment:
    def shown(value: Value, signed: bool = False) -> str:
        return "" if value is None else typeset(value, language, signed=signed)

    environment = Environment(
        loader=PackageLoader("dashboard"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["n"] = shown
    environment.filters["first_sentence"] = lambda text: text.partition(". ")[0].removesuffix(".") + "."
    environment.filters["who"] = lambda stored: defaults.who(stored, language)
    environment.filters["time"] = phrases.moment
    environment.globals.update(
        language=language,
        t=lambda key, **context: words(key, language, **context),
        say=lambda key, **context: say(key, language, **context),
        where=lambda round, table, terms: phrases.where(round, table, language, terms),
        phrases=phrases,
        ranking_words=rankings,
        url=url,
        Ask=Ask,
        SIGNS=SIGNS,
    )
    return environment
