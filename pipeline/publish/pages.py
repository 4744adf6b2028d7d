"""The templates of a published site: plain pages that need no server, script or network."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pipeline.publish.listing import shown
from pipeline.publish.notes import moment
from pipeline.sheet import Value
from pipeline.text import rankings as words
from pipeline.wording import say


def page_maker(language: str, **on_every_page: Any) -> Callable[..., bytes]:
    """Every page needs `site_name`, `status` and `final`. Its `root` is the way up to the site's folder."""
    environment = environment_for(language)

    def page(template: str, root: str = "../", **context: Any) -> bytes:
        return environment.get_template(template).render(on_every_page, root=root, **context).encode()

    return page


@cache
def environment_for(language: str) -> Environment:
    @lru_cache(maxsize=10_000)
    def cells(values: tuple[Value, ...]) -> Markup:
        """A day has tens of thousands of hands, but few different ones."""
        return Markup().join(Markup("<td>{}</td>").format(shown(value, language)) for value in values)

    environment = Environment(
        loader=PackageLoader("pipeline.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"shown": partial(shown, language=language), "cells": cells, "moment": moment}
    environment.globals |= {
        "language": language,
        "word": cache(lambda key: say(f"results.{key}", language)),
        "heading": cache(partial(words.score_heading, language=language)),
        "title_of": partial(words.title, language=language),
        "remark": partial(words.remark, language=language),
    }
    return environment
