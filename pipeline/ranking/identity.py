"""Who is who over several tournaments. Teams and clubs are matched in the same way as people, by name.

Every appearance gets a label, and appearances with one label are one person: the label is the id, or else the name
and the club. Where that would make one person of two who met in a tournament, each is labelled by its own start
number. The organiser's answers join labels, so they also hold for tournaments that are added later.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.ranking.competition import Answers, Member
from pipeline.tournament.names import comparable_id, words_of

LISTED = ""  # in place of a tournament's key: the members' list
CODE_LENGTH = 8  # hexadecimal digits; chosen so that a thousand members have different ones


@dataclass(frozen=True)
class Appearance:
    tournament: str  # its key
    number: int  # the start number, or a place in a list
    member: Member
    kind: str = "player"  # or "team" or "club"

    @property
    def name_label(self) -> str:
        return f"{self.kind}/name/{' '.join(words_of(self.member.name))}/{' '.join(words_of(self.member.club))}"

    @property
    def id_label(self) -> str:
        id = comparable_id(self.member.id)
        return id and f"{self.kind}/id/{id}"

    @property
    def own_label(self) -> str:
        return f"{self.kind}/entry/{self.tournament}/{self.number}/{' '.join(words_of(self.member.name))}"


@dataclass(frozen=True, eq=False)
class Person:
    labels: tuple[str, ...]
    appearances: tuple[Appearance, ...]  # the members' list first, then the tournaments from the latest

    @property
    def label(self) -> str:
        return self.labels[0]

    @property
    def code(self) -> str:
        return code_of(self.label)

    @property
    def codes(self) -> list[str]:
        return list(map(code_of, self.labels))

    @property
    def kind(self) -> str:
        return self.appearances[0].kind

    @cached_property
    def member(self) -> Member:
        """As the members' list has him, or else his latest tournament."""
        first = self.appearances[0].member
        return replace(first, id=next((one.member.id for one in self.appearances if one.member.id), ""))

    @cached_property
    def tournaments(self) -> frozenset[str]:
        return frozenset(one.tournament for one in self.appearances)


def code_of(label: str) -> str:
    """Short enough to type on the command line."""
    return hashlib.sha256(label.encode()).hexdigest()[:CODE_LENGTH]


def persons(appearances: Sequence[Appearance], answers: Answers) -> list[Person]:
    """`appearances` are in the order that a `Person` keeps them."""
    labels = labels_of(appearances, answers)
    tournaments = defaultdict(set)
    for label, appearance in zip(labels, appearances, strict=True):
        tournaments[label].add(appearance.tournament)
    # An answer may name a label that has since been replaced by the id of its only holder.
    current = {one.name_label: label for one, label in zip(appearances, labels, strict=True) if label == one.id_label}
    holders = Counter(
        name for name, _ in {(one.name_label, label) for one, label in zip(appearances, labels, strict=True)}
    )
    current = {name: label for name, label in current.items() if holders[name] == 1}

    joined = {label: [label] for label in tournaments}
    for pair in answers.same:
        first, second = (joined.get(current.get(label, label), []) for label in pair)
        here, there = ({key for label in group for key in tournaments[label]} - {LISTED} for group in (first, second))
        if first and second and first is not second and here.isdisjoint(there):
            first += second
            joined |= dict.fromkeys(second, first)

    grouped = defaultdict(list)
    for label, appearance in zip(labels, appearances, strict=True):
        grouped[joined[label][0]].append(appearance)
    earlier = {label: name for name, label in current.items()}
    return [
        Person((*joined[label], *(earlier[one] for one in joined[label] if one in earlier)), tuple(own))
        for label, own in grouped.items()
    ]


def labels_of(appearances: Sequence[Appearance], answers: Answers) -> list[str]:
    names, ids = [one.name_label for one in appearances], [one.id_label for one in appearances]
    ids_of_name = defaultdict(set)
    for name, id in zip(names, ids, strict=True):
        if id:
            ids_of_name[name].add(id)
    labels = [
        id or (next(iter(ids_of_name[name])) if len(ids_of_name[name]) == 1 else name)
        for name, id in zip(names, ids, strict=True)
    ]
    met = Counter(zip((one.tournament for one in appearances), labels, strict=True))
    same_id = Counter(zip((one.tournament for one in appearances), ids, strict=True))
    detached = set(answers.detached)
    for at, one in enumerate(appearances):
        has_twin = same_id[one.tournament, ids[at]] > 1 if ids[at] else met[one.tournament, labels[at]] > 1
        could_be_either = not ids[at] and len(ids_of_name[names[at]]) > 1
        if has_twin or could_be_either or (detached and one.own_label in detached):
            labels[at] = one.own_label
    return labels
