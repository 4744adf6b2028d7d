"""The roster and the seating, with the look-ups that both need."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.game import Rules
from pipeline.tournament.model import ANY_STAND_IN, Entry, Seating, Tables, Tournament
from pipeline.tournament.names import stand_in_name, words_of
from pipeline.wording import LANGUAGES


@dataclass(frozen=True)
class RoundsBegun:
    """How far the day has come."""

    tables_with_sheets: frozenset[tuple[int, int]] = frozenset()  # round and table
    printed: frozenset[int] = frozenset()  # rounds whose score sheets are

    @cached_property
    def begun(self) -> frozenset[int]:
        """Every round up to the last that has a sheet."""
        return frozenset(range(1, max((round for round, _ in self.tables_with_sheets), default=0) + 1))


@dataclass(frozen=True)
class Field:
    """Those who take part in a tournament, and where they sit."""

    tournament: Tournament
    rules: Rules
    entries: dict[int, Entry]
    seating: Seating

    def __post_init__(self) -> None:
        object.__setattr__(self, "entries", self.entries | self.stand_ins_in(self.tournament.language))

    def stand_ins_in(self, language: str) -> dict[int, Entry]:
        """A stand-in has no name but the one that he gets here."""
        numbered = enumerate(self.stand_ins, 1)
        return {number: replace(self.entries[number], name=stand_in_name(nth, language)) for nth, number in numbered}

    @property
    def rounds(self) -> range:
        return range(1, self.tournament.rounds + 1)

    @cached_property
    def ranked(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if not entry.stand_in]

    @cached_property
    def stand_ins(self) -> list[int]:
        return [number for number, entry in self.entries.items() if entry.stand_in]

    @cached_property
    def displayed(self) -> dict[int, Entry]:
        """The entries, with namesakes told apart by their start numbers."""
        count = Counter(entry.name.casefold() for entry in self.entries.values())
        return {
            number: entry if count[entry.name.casefold()] == 1 else replace(entry, name=f"{entry.name} ({number})")
            for number, entry in self.entries.items()
        }

    def displayed_in(self, language: str) -> dict[int, Entry]:
        """With no language, stand-ins are named in the tournament's."""
        return self.displayed | self.stand_ins_in(language) if language and self.stand_ins else self.displayed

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
        for nth, number in enumerate(self.stand_ins, 1):
            for language in LANGUAGES:  # a sheet may be from before the language was changed
                found.setdefault(words_of(stand_in_name(nth, language)), {number})
        return dict(found)

    @cached_property
    def sides(self) -> dict[str, list[int]]:
        """The two teams of a club match, or else two clubs of about one size. Empty in any other tournament."""
        for label in ("team", "club") if self.rules.match_points and self.rules.seats == (2,) else ():
            sides = groups(self.ranked, label)
            if len(sides) == 2 and sum(map(len, sides.values())) == len(self.ranked):
                starters = {entry.number for entry in self.ranked if entry.first_round == 1 and not entry.replaces}
                one, other = map(set, sides.values())
                tables = [set(players) for tables in self.seating.values() for players in tables.values()]
                seated_so = tables and not any(players <= one or players <= other for players in tables)
                if label == "team" or abs(len(one & starters) - len(other & starters)) <= 1 or seated_so:
                    return sides
        return {}

    def same_side(self, one: int, other: int) -> bool:
        return any(one in side and other in side for side in self.sides.values())

    def plays(self, number: int, round: int) -> bool:
        return number in self.entries and self.entries[number].plays(round)

    def keeps_seat(self, number: int, round: int) -> bool:
        """One who was removed by the judge does, where the rules have him lose there."""
        forfeits = self.rules.forfeit and number in self.entries and self.entries[number].forfeits(round)
        return self.plays(number, round) or bool(forfeits)

    def present(self, round: int) -> list[int]:
        return [entry.number for entry in self.ranked if entry.plays(round)]

    def without_table(self, round: int) -> list[int]:
        return [number for number in self.present(round) if (round, number) not in self.table_of]

    def entrants_at(self, tables: Tables) -> Tables:
        """Without the stand-ins."""
        stand_ins = {ANY_STAND_IN, *self.stand_ins}
        return {table: tuple(one for one in players if one not in stand_ins) for table, players in tables.items()}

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
