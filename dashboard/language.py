"""The language that a browser asks for."""

from collections.abc import Mapping

from pipeline.wording import LANGUAGES


def language_of(headers: Mapping[str, str], chosen: str | None = None) -> str:
    """The chosen language, or else the first that we speak: browsers list theirs in order of preference."""
    wishes = [chosen or "", *(wish.strip()[:2].lower() for wish in headers.get("accept-language", "").split(","))]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
