"""A competition's members: listing them, saying who is who, and entering them in a tournament."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.ranking.competition import Answers, Competition, Member
from pipeline.ranking.identity import LISTED, Appearance, Person, code_of
from pipeline.ranking.season import Season
from pipeline.refusal import Refusal
from pipeline.tournament.consequences import Note
from pipeline.tournament.model import Entry
from pipeline.usecases import competitions, roster, tournaments
from pipeline.usecases.competitions import change, tidied
from pipeline.usecases.open_competition import open_competition
from pipeline.usecases.roster_import import import_roster
from pipeline.wording import alphabetical


class GivenAnswer(NamedTuple):
    labels: tuple[str, str]
    one: Appearance
    other: Appearance
    same: bool


def by_name(season: Season) -> list[Person]:
    return sorted(season.members, key=lambda person: alphabetical(person.member.name, season.competition.language))


def add(path: Path, new: Sequence[Member]) -> None:
    """One who is listed already, by his id or else by his name and club, gets the new details. Two of one name
    and club who come in one list are two people."""
    members = [
        Member(
            tidied(one.name, "tournament.needs-name"),
            *(" ".join(text.split()) for text in (one.club, one.team, one.id)),
        )
        for one in new
    ]

    def with_members(season: Season) -> Competition:
        listed: dict[tuple[str, int], Member] = {}
        for one_list in (season.competition.members, members):
            times = Counter[str]()
            for member in one_list:
                appearance = Appearance(LISTED, 0, member)
                if appearance.id_label and one_list is members and not times[appearance.name_label]:
                    listed.pop((appearance.name_label, 1), None)
                label = appearance.id_label or appearance.name_label
                times[label] += 1
                listed[label, times[label]] = member
        return replace(season.competition, members=tuple(listed.values()))

    change(path, with_members)


def read_list(data: bytes, season: Season) -> tuple[list[Member], list[Note]]:
    """A members' list has the form of a roster. The notes say what was left out."""
    from pipeline.intake.typed.rosters import read_roster

    found = read_roster(data, pairs=any(one.rankings["players"].of == "pair" for one in season.tournaments))
    return [Member(entry.name, entry.club, entry.team, entry.id) for entry in found.entries], found.notes


def unlist(path: Path, label: str) -> None:
    """His results stay, and with them he stays a member."""

    def without(season: Season) -> Competition:
        gone = {one.number for one in person_with(season, label).appearances if one.tournament == LISTED}
        kept = tuple(member for at, member in enumerate(season.competition.members) if at not in gone)
        return replace(season.competition, members=kept)

    change(path, without)


def person_with(season: Season, label: str) -> Person:
    for person in season.everybody:
        if label in person.labels:
            return person
    raise Refusal("competition.changed-meanwhile")


def could_be(season: Season, person: Person) -> list[Person]:
    """All whom he never met in a tournament, by name."""
    met = person.tournaments - {LISTED}
    others = (one for one in season.everybody if one is not person and one.kind == person.kind)
    return sorted(
        (one for one in others if met.isdisjoint(one.tournaments)), key=lambda one: alphabetical(one.member.name)
    )


def answers_given(season: Season) -> list[GivenAnswer]:
    """The latest of each kind first, without those about somebody who is no longer there."""
    answers = season.competition.answers
    if not (answers.same or answers.different):
        return []
    appearances = [one for person in season.everybody for one in person.appearances]
    bearer = {label: one for one in appearances for label in (one.name_label, one.id_label, one.own_label)}
    return [
        GivenAnswer(pair, bearer[pair[0]], bearer[pair[1]], same)
        for same, pairs in ((True, answers.same), (False, answers.different))
        for pair in reversed(pairs)
        if bearer.keys() >= set(pair)
    ]


def labels_with_codes(path: Path, codes: Sequence[str]) -> list[str]:
    labels = {code_of(label): label for one in open_competition(path).season.everybody for label in one.labels}
    for code in codes:
        if code not in labels:
            raise Refusal("competition.no-such-member", code=code)
    return [labels[code] for code in codes]


def answer(path: Path, first: str, second: str, *, same: bool, asked: bool = False) -> None:
    """Says whether two labels are one person, team or club. What was `asked` must not have been answered meanwhile."""

    def answered(season: Season) -> Competition:
        one, other = person_with(season, first), person_with(season, second)
        if one is other and same:
            return season.competition
        if one is other or (asked and not any({one, other} == set(pair) for pair in season.questions)):
            raise Refusal("competition.changed-meanwhile")
        if same and (one.kind != other.kind or (one.tournaments & other.tournaments) - {LISTED}):
            raise Refusal("competition.they-met", one=one.member.name, other=other.member.name)
        answers = season.competition.answers
        different = tuple(pair for pair in answers.different if not (set(pair) <= {*one.labels, *other.labels}))
        if same:
            answers = replace(answers, same=(*answers.same, (first, second)), different=different)
        else:
            answers = replace(answers, different=(*different, (first, second)))
        return replace(season.competition, answers=answers)

    change(path, answered)


def detach(path: Path, own_label: str) -> None:
    """One tournament's entrant is somebody else than the member whom his name or id made him."""

    def detached(season: Season) -> Competition:
        person = next((one for one in season.everybody for it in one.appearances if it.own_label == own_label), None)
        if person is None or len(person.appearances) == 1:
            raise Refusal("competition.changed-meanwhile")
        answers = season.competition.answers
        answers = Answers(
            tuple(pair for pair in answers.same if own_label not in pair),
            (*answers.different, *((own_label, label) for label in person.labels if label != own_label)),
            (*answers.detached, own_label),
        )
        return replace(season.competition, answers=answers)

    change(path, detached)


def take_back(path: Path, first: str, second: str) -> None:
    """The answer about two labels, whichever it was."""

    def without(season: Season) -> Competition:
        answers = season.competition.answers
        same, different = (
            tuple(pair for pair in pairs if set(pair) != {first, second}) for pairs in (answers.same, answers.different)
        )
        undetached = {first} if (first, second) in answers.different else set()
        detached = tuple(label for label in answers.detached if label not in undetached)
        return replace(season.competition, answers=Answers(same, different, detached))

    change(path, without)


def entries_of(path: Path, labels: Sequence[str] | None = None) -> list[Entry]:
    """These members, or all, for a tournament's roster."""
    season = open_competition(path).season
    chosen = [one.member for one in by_name(season) if labels is None or not set(one.labels).isdisjoint(labels)]
    if not chosen:
        raise Refusal("competition.no-members")
    return [Entry(member.name, member.club, member.team, id=member.id) for member in chosen]


def as_roster(path: Path, labels: Sequence[str] | None = None) -> bytes:
    text = io.StringIO()
    lines = [(entry.name, entry.club, entry.team, entry.id) for entry in entries_of(path, labels)]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([("name", "club", "team", "id"), *lines])
    return text.getvalue().encode()


def enter_in(path: Path, labels: Sequence[str], tournament_file: Path, *, who: str) -> None:
    """As an imported roster, so that nobody is entered twice and the consequences are shown first."""
    import_roster(tournament_file, as_roster(path, labels), who=who)


def new_tournament(path: Path, labels: Sequence[str], name: str, date: str, game: str = "", *, who: str) -> Path:
    """The competition's next tournament, with the latest one's rules and settings. `game` is for the first."""
    season, entries = open_competition(path).season, entries_of(path, labels)
    file, language = tournaments.new_path(path.parent, name), season.competition.language
    if season.tournaments:
        latest = season.tournaments[-1].tournament
        rules, place = latest.rules.encode(), latest.place
        tournaments.create(
            file,
            "",
            name,
            rules_file=rules,
            settings=latest.settings,
            language=language,
            date=date,
            place=place,
            who=who,
        )
    else:
        tournaments.create(file, game, name, language=language, date=date, who=who)
    try:
        roster.enter(file, entries, who=who)
        competitions.add_tournaments(path, [file])
    except Refusal:
        file.unlink()
        raise
    return file
