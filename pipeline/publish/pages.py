"""The templates of a published site: plain pages that need no server, script or network."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pipeline.publish.listing import cell_text
from pipeline.sheet import Value
from pipeline.text import rankings as words
from pipeline.text.phrases import moment
from pipeline.wording import say

# Both chosen, for a wide font on a phone of 320 px.
LETTERS_IN_A_ROW = 26
LETTERS_FOR_A_SCORE = 5


def page_maker(language: str, **on_every_page: Any) -> Callable[..., bytes]:
    """Every page needs `site_name`, `status` and `final`. Its `root` is the way up to the site's folder."""
    environment = environment_for(language)

    def page(template: str, root: str = "../", **context: Any) -> bytes:
        return environment.get_template(template).render(on_every_page, root=root, **context).encode()

    return page


def needs_whole_row(name: str, scores: int) -> bool:
    """Whether, on a phone, a line's scores go under its name, which would otherwise break inside a word."""
    longest = max(map(len, re.split(r"[\s-]", name)))
    return longest > LETTERS_IN_A_ROW - LETTERS_FOR_A_SCORE * scores


@cache
def environment_for(language: str) -> Environment:
    @lru_cache(maxsize=10_000)
    def cells(values: tuple[Value, ...]) -> Markup:
        """A day has tens of thousands of hands, but few different ones."""
        return Markup().join(Markup("<td>{}</td>").format(cell_text(value, language)) for value in values)

    environment = Environment(
        loader=PackageLoader("pipeline.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"shown": partial(cell_text, language=language), "cells": cells, "moment": moment}
    environment.globals |= {
        "language": language,
        "word": cache(lambda key: say(f"results.{key}", language)),
        "heading": cache(partial(words.score_heading, language=language)),
        "played": words.played,
        "needs_whole_row": needs_whole_row,
        "remark": partial(words.remark, language=language),
    }
    return environment
