"""Whom to ask "the same person?" about: two who never met in a tournament, and whose names are alike."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

from pipeline.ranking.competition import Answers
from pipeline.ranking.identity import Appearance, Person
from pipeline.tournament.names import words_of

# Both chosen. A likeness only ever leads to a question.
TYPO_RATIO = 0.75  # difflib's ratio: one wrong letter in four
SHARED_START = 3  # letters, as of Zenek and Zenon


def look_alikes(persons: Sequence[Person], answers: Answers) -> list[tuple[Person, Person]]:
    """Names are compared only where all their words but one agree, which keeps a thousand members quick."""
    blocks: dict[tuple[str, ...], set[tuple[int, str]]] = defaultdict(set)
    for at, person in enumerate(persons):
        for words in {words_of(one.member.name) for one in person.appearances}:
            blocks[words].add((at, ""))
            for left_out, word in enumerate(words):
                blocks[words[:left_out] + words[left_out + 1 :]].add((at, word))
    pairs = {
        (first, second)
        for block in blocks.values()
        for (first, word), (second, other) in combinations(sorted(block), 2)
        if first != second
        and persons[first].tournaments.isdisjoint(persons[second].tournaments)
        and (word == other or (alike(word, other) and clubs_agree(persons[first], persons[second])))
    }
    answered = {frozenset(pair) for pair in answers.different}
    return [
        (one, other)
        for one, other in ((persons[first], persons[second]) for first, second in sorted(pairs))
        if not ids_differ(one, other)
        and not any(frozenset((label, theirs)) in answered for label in one.labels for theirs in other.labels)
    ]


def unlike_names(person: Person) -> tuple[Appearance, Appearance] | None:
    """Two appearances that only an id makes one person: a mistyped one, or a column "id" that counts a list's lines."""
    by_name = {(words_of(one.member.name), one.id_label): one for one in person.appearances if one.member.id}
    for ((words, id), one), ((others, other_id), other) in combinations(by_name.items(), 2):
        if id == other_id and not any(word == theirs or alike(word, theirs) for word in words for theirs in others):
            return one, other
    return None


def alike(word: str, other: str) -> bool:
    """An initial, a word that one of the names lacks, a pet name or a typo. Numbers, as of teams, are never alike."""
    if word.isdecimal() or other.isdecimal():
        return False
    shorter, longer = sorted((word, other), key=len)
    if longer.startswith(shorter[:SHARED_START]):
        return True
    matcher = SequenceMatcher(None, word, other)
    return matcher.quick_ratio() >= TYPO_RATIO and matcher.ratio() >= TYPO_RATIO


def clubs_agree(one: Person, other: Person) -> bool:
    clubs = [set(words_of(person.member.club)) for person in (one, other)]
    return clubs[0] <= clubs[1] or clubs[1] <= clubs[0]


def ids_differ(one: Person, other: Person) -> bool:
    ids = [{appearance.id_label for appearance in person.appearances} - {""} for person in (one, other)]
    return all(ids) and ids[0].isdisjoint(ids[1])
