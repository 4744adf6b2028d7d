"""Comparing and ordering entrants' names."""

import re
from functools import lru_cache

from pipeline.labels import fold
from pipeline.tournament.model import Entry
from pipeline.wording import LANGUAGES, alphabetical, say

MOST_REMEMBERED = 20_000  # names and ids; chosen: more than the largest season has
PARTNERS = " & "
BETWEEN_PARTNERS = re.compile(r" *(?:[&/+]| - | – | en | i | and ) *")
AFTER_SURNAME = re.compile(r" *\(.*\)| (jr|sr|jun|sen|junior|senior)\.?$", re.IGNORECASE)
NO_GROUP = re.compile(
    r"none|no club|n a|unattached|individual|brak( klubu)?|bez klubu|niezrzesz(on[ya]|eni)?|indywidualn(ie|y)"
    r"|geen( club)?|n ?v ?t|individueel"
)
NUMBER_FORMATTING = re.compile(r"^0+|[.,]00?$|(?<=[0-9])[.,](?=[0-9]{3}\b)")
NO_ID = re.compile(r"0+|x+|no|new|guest|unknown|nie( ma)?|now[ya]|gosc|nee|nieuw|gast|geen lid|onbekend|volgt")


@lru_cache(maxsize=MOST_REMEMBERED)
def words_of(name: str) -> tuple[str, ...]:
    """A name without its case, accents, punctuation and word order: "KOWALSKI, Łukasz" is "Lukasz Kowalski"."""
    return tuple(sorted(re.findall(r"\w+", alphabetical(name)))) or tuple(name.split())


def group_or_nothing(text: str) -> str:
    """Those whose club is "-" or "none" are no club."""
    return text if text.strip("-–—?./ ") and not NO_GROUP.fullmatch(fold(text)) else ""


def id_or_nothing(text: str) -> str:
    """Those whose id is "-" or "guest" are not one person."""
    return "" if NO_ID.fullmatch(fold(text)) else group_or_nothing(text)


@lru_cache(maxsize=MOST_REMEMBERED)
def comparable_id(text: str) -> str:
    """Without what a spreadsheet does to a number: 0012, 12.0 and 12 are one id. A pair's come in either order."""
    of_partners = "".join(id_or_nothing(text).casefold().split()).split("&")
    return "&".join(sorted(NUMBER_FORMATTING.sub("", one) for one in of_partners))


def surname_of(entry: Entry) -> str:
    """As the roster showed it; or else the last word before a comma, of a pair's first partner. No van or de counts."""
    if entry.surname:
        words = entry.surname.split()
        return next(
            (word for word in words if not word.islower() and word not in ("Van", "De", "Den", "Der")), words[-1]
        )
    name = BETWEEN_PARTNERS.split(AFTER_SURNAME.sub("", entry.name))[0].partition(",")[0]
    words = [word for word in name.split() if len(word.rstrip(".")) > 1 and not word.isdecimal()]  # no initials
    return words[-1] if words else entry.name


def by_surname(entry: Entry, language: str) -> tuple[bool, str, str]:
    """A sort key. Stand-ins come last."""
    return entry.stand_in, alphabetical(surname_of(entry), language), alphabetical(entry.name, language)


def stand_in_name(nth: int, language: str) -> str:
    return say("tournament.stand-in", language, number=nth)


def is_stand_in_name(text: str) -> bool:
    """In any language, with or without its number."""

    def wording(name: str) -> list[str]:
        return [word for word in words_of(name) if not word.isdecimal()]

    return any(wording(text) == wording(stand_in_name(1, language)) for language in LANGUAGES)
