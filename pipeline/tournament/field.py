"""The roster and the seating, with the look-ups that both need."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pipeline.game import Rules
from pipeline.tournament.model import Entry, Seating, Tournament
from pipeline.wording import alphabetical


@lru_cache(maxsize=20_000)
def words_of(name: str) -> tuple[str, ...]:
    """A name without its case, accents, punctuation and word order: "KOWALSKI, Łukasz" is "Lukasz Kowalski"."""
    return tuple(sorted(re.findall(r"\w+", alphabetical(name)))) or tuple(name.split())


@dataclass(frozen=True)
class Field:
    tournament: Tournament
    rules: Rules
    entries: dict[int, Entry]
    seating: Seating

    @property
    def rounds(self) -> range:
        return range(1, self.tournament.rounds + 1)

    @property
    def by_sets(self) -> bool:
        return bool(self.rules.set_length)

    @cached_property
    def ranked(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if not entry.stand_in]

    @cached_property
    def stand_ins(self) -> list[int]:
        return [number for number, entry in self.entries.items() if entry.stand_in]

    @cached_property
    def shown(self) -> dict[int, Entry]:
        """The entries, with namesakes told apart by their start numbers."""
        count = Counter(entry.name.casefold() for entry in self.entries.values())
        return {
            number: entry if count[entry.name.casefold()] == 1 else replace(entry, name=f"{entry.name} ({number})")
            for number, entry in self.entries.items()
        }

    @cached_property
    def table_of(self) -> dict[tuple[int, int], int]:
        """By round and start number."""
        return {
            (round, player): table
            for round, tables in self.seating.items()
            for table, players in tables.items()
            for player in players
        }

    @cached_property
    def by_words(self) -> dict[tuple[str, ...], set[int]]:
        found = defaultdict(set)
        for number, entry in self.entries.items():
            found[words_of(entry.name)].add(number)
        return dict(found)

    @cached_property
    def sides(self) -> dict[str, list[int]]:
        """The two teams of a club match, or else two clubs of about one size. Empty in any other tournament."""
        for label in ("team", "club") if self.by_sets else ():
            sides = groups(self.ranked, label)
            if len(sides) == 2 and sum(map(len, sides.values())) == len(self.ranked):
                a, b = (sum(self.entries[pair].first_round == 1 for pair in side) for side in sides.values())
                if label == "team" or abs(a - b) <= 1:
                    return sides
        return {}

    def named(self, text: str) -> set[int]:
        """Everybody whom a name, a start number, or both together can mean."""
        words = words_of(text)
        if numbers := self.by_words.get(words):
            if len(numbers) == 1:
                return numbers
            exact = {number for number in numbers if self.entries[number].name.casefold() == text.strip().casefold()}
            return exact or numbers
        for at, word in enumerate(words):
            if word.isdecimal() and len(word) < 7 and (entry := self.entries.get(int(word))):
                rest = words[:at] + words[at + 1 :]
                if rest in ((), words_of(entry.name)):
                    return {entry.number}
        return set()

    def partly_named(self, text: str, among: Iterable[int]) -> set[int]:
        """Those whose names hold all these words, such as a first name alone."""
        words = set(words_of(text))
        return {number for number in among if words <= set(words_of(self.entries[number].name))}


def groups(entries: list[Entry], label: str) -> dict[str, list[int]]:
    """Start numbers by club, team or pair, under the first spelling of each."""
    spelling: dict[str, str] = {}
    found = defaultdict(list)
    for entry in entries:
        if name := getattr(entry, label):
            found[spelling.setdefault(name.casefold(), name)].append(entry.number)
    return dict(found)
