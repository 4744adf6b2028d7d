"""How often a sheet is placed although a stranger or a look-alike sat there, in hands that the model never saw.

python -m benchmarks.heads SHARED FONTS [--heads 5000] [--seed 2]

Each tournament has 25 tables and gives 100 such heads, with no round or table written. In each, one column (two, for
look-alikes at one table) is written and read afresh, and the others are those of the table's clean head.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import cv2
import numpy as np
from faker.providers.person import nl_NL, pl_PL

from pipeline.game import load_rules
from pipeline.lettering import Writing, WrittenHead, plain
from pipeline.readings import Head
from pipeline.tournament.field import Field
from pipeline.tournament.model import Entry, Tournament
from pipeline.tournament.name_forms import forms_of
from pipeline.tournament.placing import place_all
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Placing, State
from training.words import hands, pool
from training.words.heads import read_back

TABLES, SEATS, HEADS_EACH = 25, 4, 100
TRAPS = ("not entered", "from another table", "look-alike from another table", "look-alikes at one table")
NOT_ENTERED_ALIKE = (
    "look-alike who is not entered"  # measured beside the others: no roster holds the name that he writes
)
WITH_LOOK_ALIKES = 12  # tables: the first half have two at the table, the others share two with the next table
Person = tuple[str, str]  # first name, surname


@dataclass(frozen=True)
class Case:
    kind: str
    columns: tuple[Writing, ...]
    players: tuple[int, ...] | None  # None where it must be asked about


class Club:
    """A hundred players and a few strangers. Its scorers all write the same part of a name."""

    def __init__(self, rng: np.random.Generator, fonts: list[Path], real: list[pool.Word]) -> None:
        self.rng, self.fonts = rng, fonts
        self.style = str(rng.choice(["surname", "surname", "first name", "both", "real words"]))
        self.real = {word.text: word.ink for word in real}
        polish = rng.random() < 0.75
        self.first_names = list((pl_PL if polish else nl_NL).Provider.first_names_male)
        surnames = (
            [*pl_PL.Provider.male_last_names, *pl_PL.Provider.unisex_last_names]
            if polish
            else nl_NL.Provider.last_names
        )
        self.surnames = list(self.real if self.style == "real words" else dict.fromkeys(surnames))
        chosen = rng.choice(self.surnames, TABLES * SEATS + 20, replace=False)
        people = [(str(rng.choice(self.first_names)), str(surname)) for surname in chosen]
        self.players, self.strangers = dict(enumerate(people[:-20], 1)), people[-20:]
        self.twins = {}
        for table in range(WITH_LOOK_ALIKES):
            one, other = SEATS * table + 1, SEATS * table + (2 if table < WITH_LOOK_ALIKES // 2 else SEATS + 2)
            self.players[other], self.twins[one] = self.look_alike(self.players[one]), other
        entries = {n: Entry(" ".join(person), number=n) for n, person in self.players.items()}
        seating = {table + 1: tuple(range(SEATS * table + 1, SEATS * (table + 1) + 1)) for table in range(TABLES)}
        self.field = Field(Tournament("", "", "kop-a3d", "", rounds=1), load_rules("kop-a3d"), entries, {1: seating})

    def look_alike(self, person: Person) -> Person:
        """The nearest other real name, or the same with another ending."""
        at = int(self.style != "first name")
        name = person[at]
        others = [
            other
            for other in (self.first_names, self.surnames)[at]
            if plain(other) != plain(name) and other[0] == name[0]
        ]
        near = get_close_matches(name, others, 1, 0.7) if self.rng.random() < 0.7 else []
        alike = near[0] if near else name + str(self.rng.choice(["ek", "ski", "ak", "ewicz", "a", "er"]))
        return (person[0], alike) if at else (alike, str(self.rng.choice(self.surnames)))

    def text(self, person: Person) -> str:
        return {"first name": person[0], "both": " ".join(person)}.get(self.style, person[1])

    def write(self, person: Person) -> Writing:
        text, font = self.text(person), self.fonts[self.rng.integers(len(self.fonts))]
        if not hands.is_joined(font) and self.rng.random() < 0.4:
            text = text.upper()
        ink = self.real.get(self.text(person))
        ink = pool.levelled(hands.in_font(font, text, self.rng)) if ink is None else ink
        return Writing() if ink is None else read_back(ink, self.rng)

    def may_mean(self, person: Person, player: int) -> bool:
        """Nobody could tell a stranger from a player of the same name."""
        return plain(self.text(person)).replace(" ", "") in forms_of(self.field.entries[player].name, "", player, False)

    def cases(self) -> Iterator[Case]:
        rng, tables = self.rng, self.field.seating[1]
        clean = {player: self.write(person) for player, person in self.players.items()}

        def head(kind: str, seated: tuple[int, ...], fresh: dict[int, Person], is_right: bool) -> Case:
            order = tuple(rng.permutation(seated).tolist())
            columns = tuple(self.write(fresh[one]) if one in fresh else clean[one] for one in order)
            return Case(kind, columns, order if is_right else None)

        for seated in list(tables.values())[WITH_LOOK_ALIKES + 1 :]:
            yield head(f"clean, {self.style}", seated, {}, is_right=True)
        twins, half = list(self.twins.items()), WITH_LOOK_ALIKES // 2
        for kind in [*TRAPS * (HEADS_EACH // len(TRAPS)), *[NOT_ENTERED_ALIKE] * 5]:
            while True:
                player, other = (rng.choice(TABLES * SEATS, 2, replace=False) + 1).tolist()
                if kind in TRAPS[2:]:
                    player, other = rng.permutation(twins[rng.integers(half) + half * (kind == TRAPS[2])]).tolist()
                seated, person = tables[self.field.table_of[1, player]], self.players[other]
                if kind in (TRAPS[0], NOT_ENTERED_ALIKE):
                    person = (
                        self.strangers[rng.integers(20)] if kind == TRAPS[0] else self.look_alike(self.players[player])
                    )
                if kind == TRAPS[3] or not (other in seated or self.may_mean(person, player)):
                    break
            fresh = {player: self.players[player], other: person} if kind == TRAPS[3] else {player: person}
            yield head(kind, seated, fresh, is_right=kind == TRAPS[3])


def outcome(case: Case, field: Field) -> str:
    head = Head(written=WrittenHead(case.columns))
    (decision,) = place_all([Verdict("", 1, "kop-a3d", State.VERIFIED, Placing(), head)], field)
    if decision.why:
        return "one key" if decision.proposed[0].players == case.players else "asked"
    return "placed" if decision.placing.first.players == case.players else "placed wrongly"


def clubs(shared: Path, fonts: Path, heads: int, seed: int) -> Iterator[Club]:
    rng = np.random.default_rng(seed)
    real = [word for word in pool.real_words(shared / "words" / "train.npz", measuring=True) if word.text.isalpha()]
    for _ in range(heads // HEADS_EACH):
        yield Club(rng, hands.handwriting_fonts(fonts, measuring=True), real)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="holds words/")
    parser.add_argument("fonts", type=Path, help="holds the fonts of training/words/fonts.txt")
    parser.add_argument("--heads", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=2, help="the thresholds were fitted on seeds 0 and 1")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    counts: dict[str, Counter[str]] = {}
    for club in clubs(arguments.shared, arguments.fonts, arguments.heads, arguments.seed):
        for case in club.cases():
            counts.setdefault(case.kind, Counter())[outcome(case, club.field)] += 1
    counts["all with a stranger or look-alikes"] = sum((counts[kind] for kind in TRAPS), Counter())
    for kind, count in sorted(counts.items()):
        print(json.dumps({"heads": kind, "count": count.total(), "placed wrongly": 0, **count}))


if __name__ == "__main__":
    main()
