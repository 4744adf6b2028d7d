"""The ways in which a scorer writes an entrant over a column. A form is plain letters and digits, with no spaces."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations, product

from pipeline.lettering import plain
from pipeline.tournament.names import AFTER_SURNAME, BETWEEN_PARTNERS

PARTICLES = frozenset(("van", "de", "der", "den", "ten", "ter", "te", "het", "t", "v", "d", "vd", "von", "in", "op"))
ALIKE = 0.7  # chosen, by difflib's ratio: Kot and Kotek, Marek and Darek
JOINING_WORDS = ("", "en", "i")
GENERATIONS = (("jr", "jun", "junior", "ml"), ("sr", "sen", "senior", "st"))  # after a surname: the son, the father
# By these a Polish or Dutch name becomes somebody else's: Kot, Kotek, Kotowski, Kotowska.
ENDINGS = ("a", "ek", "ak", "ik", "yk", "ka", "ski", "ska", "czyk", "owski", "owska", "iak", "icz", "s", "en", "sen")


@cache
def pet_names() -> dict[str, set[str]]:
    """What else the bearer of each first name may be called. A roster may have the pet name, and the sheet not."""
    others = defaultdict(set)
    for line in (files("pipeline.tournament") / "first_names.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, *pets = plain(line).split()
            others[name].update(pets)
            for pet in pets:
                others[pet].add(name)
    return dict(others)


@lru_cache(maxsize=10_000)
def forms_of(name: str, surname: str, number: int, is_pair: bool) -> Mapping[str, bool]:
    """Each form, and whether it is a usual one. `surname` is "" where the roster does not show which part it is."""
    partners = BETWEEN_PARTNERS.split(name) if is_pair else [name]
    if is_pair and len(partners) == 1:
        partners = name.split(",")
    whole = plain(name).replace(" ", "")
    if len(partners) == 2:
        first, second = ({*usual_forms(partner, ""), *with_initials(partner, "")} for partner in partners)
        pairs = [*product(first, second), *product(second, first)]
        usual = {one + word + other for one, other in pairs for word in JOINING_WORDS}
        short = rare = first | second
    else:
        short = usual = set(usual_forms(name, surname))
        rare = {*with_initials(name, surname), *with_pet_names(name, surname)}
        rare.update(map("".join, combinations([word for word in plain(name).split() if word not in PARTICLES], 2)))
    numbered = {form for one in {*short, whole} for form in (f"{number}{one}", f"{one}{number}")}
    return dict.fromkeys(rare | numbered, False) | dict.fromkeys(filter(None, {*usual, whole, str(number)}), True)


def parts(name: str, surname: str) -> Iterator[tuple[str, str]]:
    """Each way of taking the name as a first name and a surname. Rosters have them in either order."""
    words = plain(AFTER_SURNAME.sub("", name)).split()
    particles = "".join(word for word in words if word in PARTICLES)
    words = [word for word in words if word not in PARTICLES] or words
    of_surname = plain(surname).split()
    given = [word for word in words if word not in of_surname]
    if not 0 < len(given) < len(words):
        given = [word for word in (words[:1] + words[-1:]) if word in pet_names()] or words[:1] + words[-1:]
    for first in given:
        rest = [word for word in words if word != first]
        for last in {"".join(rest), *rest}:
            yield first, last
            if particles:
                yield from ((first, before + last) for before in (particles, "v", "vd", "d") if last)


def usual_forms(name: str, surname: str) -> Iterator[str]:
    for first, last in parts(name, surname):
        yield from filter(None, (first, last, first + last, last + first, *pet_names().get(first, ())))


def with_initials(name: str, surname: str) -> Iterator[str]:
    for first, last in parts(name, surname):
        if last:
            yield from (first[0] + last, last + first[0], first + last[0])


def with_pet_names(name: str, surname: str) -> Iterator[str]:
    for first, last in parts(name, surname):
        for pet in pet_names().get(first, ()) if last else ():
            yield from (pet + last, last + pet, pet + last[0], pet[0] + last)


def with_generations(players: Iterable[tuple[str, str, int]]) -> Iterator[tuple[str, int]]:
    """Forms and start numbers. "Kot jr" is no "Kot J.": it is any of several Kots, unless the roster says which."""
    families: dict[str, dict[int, str]] = defaultdict(dict)
    for name, surname, number in players:
        for _, last in parts(name, surname):
            if last:
                families[last][number] = plain(name).split()[-1]
    for (last, last_words), marks in product(families.items(), GENERATIONS):
        if len(last_words) > 1:
            marked = [number for number, word in last_words.items() if word in marks]
            yield from ((last + mark, number) for mark in marks for number in marked or last_words)


def are_alike(one: str, other: str) -> bool:
    is_start = one.startswith(other) or other.startswith(one)
    return is_start or SequenceMatcher(None, one, other).ratio() >= ALIKE


def look_alikes(form: str) -> set[str]:
    """Names that a stranger may have, and that are easily taken for this one."""
    stems = {form, *(form.removesuffix(ending) for ending in ENDINGS)}
    alike = stems | {stem + ending for stem in stems for ending in ENDINGS}
    return (alike | {form[:-1] + {"i": "a", "a": "i"}.get(form[-1], form[-1])}) - {form, ""}
