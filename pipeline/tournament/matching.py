"""Which lines of an imported roster are people who are on the list already."""

from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from pipeline.tournament.model import Entry
from pipeline.tournament.names import comparable_id, words_of

SAME_SPELLING = 0.85  # chosen: one wrong letter in a name of seven; difflib's ratio


def match(listed: Sequence[Entry], known: Sequence[Entry], *, by_number: bool) -> dict[int, Entry]:
    """The known entry for each place in `listed` that has one. The surest signs go first.

    Another club or spelling is a correction only where the list as a whole is the earlier one again: on a list of
    latecomers it is another person.
    """
    matched: dict[int, Entry] = {}
    unmatched = {entry.number: entry for entry in known}

    def match_by(key: Callable[[Entry], Hashable], fits: Callable[[Entry, Entry], bool] = lambda *_: True) -> None:
        by_key: dict[Hashable, list[Entry]] = {}
        for entry in unmatched.values():
            by_key.setdefault(key(entry), []).append(entry)
        for place, line in enumerate(listed):
            for entry in by_key.get(key(line), ()) if place not in matched and key(line) else ():
                other_member = line.id and entry.id and comparable_id(line.id) != comparable_id(entry.id)
                if entry.number in unmatched and not other_member and fits(line, entry):
                    matched[place] = unmatched.pop(entry.number)
                    break

    def name(entry: Entry) -> Hashable:
        return words_of(entry.name)

    match_by(lambda entry: comparable_id(entry.id))
    if by_number:
        match_by(lambda entry: (entry.number, name(entry)))
    match_by(lambda entry: (name(entry), words_of(entry.club)))
    match_by(name, lambda line, entry: not line.club or not entry.club)
    if by_number:
        match_by(lambda entry: entry.number, spelled_alike)
    if 2 * len(matched) >= len(known):
        match_by(name)
        match_by(lambda _: True, lambda line, entry: not (by_number and line.number) and spelled_alike(line, entry))
    return matched


def spelled_alike(one: Entry, other: Entry) -> bool:
    """Numbers and initials tell names apart on purpose, so they must be the same."""
    words = [words_of(entry.name) for entry in (one, other)]
    marks = [[word for word in name if len(word) == 1 or word.isdecimal()] for name in words]
    matcher = SequenceMatcher(None, " ".join(words[0]), " ".join(words[1]))
    return marks[0] == marks[1] and matcher.quick_ratio() >= SAME_SPELLING and matcher.ratio() >= SAME_SPELLING
