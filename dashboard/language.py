"""The language that a browser asks for."""

from collections.abc import Mapping

from starlette.requests import cookie_parser

from pipeline.wording import LANGUAGES

LANGUAGE_COOKIE = "scoresheet-language"


def language_of(headers: Mapping[str, str], chosen: str | None = None) -> str:
    """The one chosen now, or earlier in this browser, or else the first of the browser's own that we speak."""
    earlier = cookie_parser(headers.get("cookie", "")).get(LANGUAGE_COOKIE)
    wishes = [chosen, earlier, *(wish.strip()[:2].lower() for wish in headers.get("accept-language", "").split(","))]
    return next((wish for wish in wishes if wish and wish in LANGUAGES), "en")
