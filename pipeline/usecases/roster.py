"""Who plays: entries, late entries, those who leave or miss a round, and substitutes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from pipeline.refusal import Refusal
from pipeline.store.facts import ENTRIES, PLAN, Edit
from pipeline.tournament.model import Entry, Method
from pipeline.tournament.seating import renumbered
from pipeline.usecases.opened import Opened, reading, writing
from pipeline.usecases.seating import add_stand_ins, check_no_results, free_stand_in, reseat

LONGEST_NAME = 200


def entries(tournament_file: Path) -> list[Entry]:
    with reading(tournament_file) as opened:
        return list(ENTRIES.all(opened.db).values())


def names(tournament_file: Path) -> dict[int, str]:
    with reading(tournament_file) as opened:
        return {} if opened.loose else {number: entry.name for number, entry in opened.field.shown.items()}


def tidied(entry: Entry) -> Entry:
    name, club, team, pair = (
        normalize("NFC", " ".join(text.split())) for text in (entry.name, entry.club, entry.team, entry.pair)
    )
    if not name:
        raise Refusal("tournament.needs-name")
    if max(map(len, (name, club, team, pair))) > LONGEST_NAME:
        raise Refusal("tournament.name-too-long", limit=LONGEST_NAME)
    return replace(entry, name=name, club=club, team=team, pair=pair)


def enter(tournament_file: Path, new: Sequence[Entry], *, who: str) -> list[Entry]:
    """Late entries take the stand-ins' seats. Where there are too few, the unplayed rounds are seated again."""
    with writing(tournament_file) as opened:
        return admit(opened, new, who)


def admit(opened: Opened, new: Sequence[Entry], who: str) -> list[Entry]:
    if not new:
        return []
    start = opened.first_open_round
    edit = Edit(opened.db, who, "enter")
    entered = []
    for number, entry in enumerate(new, ENTRIES.next_key(opened.db)):
        first_round = max(entry.first_round, start) if entry.first_round == 1 else entry.first_round
        opened.check_round(first_round)
        entered.append(replace(tidied(entry), number=number, first_round=first_round))
        edit.put(ENTRIES, number, entered[-1])

    field = opened.again().field
    unseated = []
    for round, tables in field.seating.items():
        coming = [entry.number for entry in entered if entry.plays(round) and not entry.stand_in]
        seats = [number for number in field.stand_ins if (round, number) in field.table_of]
        opened.put_seating(edit, renumbered({round: tables}, dict(zip(seats, coming, strict=False))))
        if len(coming) > len(seats) and round >= start:
            unseated.append(round)
    plan = PLAN.get(opened.db)
    if unseated and plan.method is not Method.IMPORTED:
        if min(unseated) == 1:
            reseat(opened, edit, plan.method, 1, plan.seed)
        else:
            reseat(opened, edit, Method.FEWEST_REPEATS, min(unseated))
    return entered


def import_file(tournament_file: Path, data: bytes, *, who: str) -> list[Entry]:
    """Those who are on the list already, by name and club, are not entered twice."""
    from pipeline.intake.typed.lists import read_roster

    listed = [tidied(entry) for entry in read_roster(data)]
    with writing(tournament_file) as opened:
        known = Counter((entry.name.casefold(), entry.club.casefold()) for entry in opened.field.ranked)
        new = []
        for entry in listed:
            known[key := (entry.name.casefold(), entry.club.casefold())] -= 1
            if known[key] < 0:
                new.append(entry)
        return admit(opened, new, who)


def edit(tournament_file: Path, entry: Entry, *, who: str) -> None:
    with writing(tournament_file) as opened:
        before = ENTRIES.get(opened.db, entry.number)
        after = tidied(replace(before, name=entry.name, club=entry.club, team=entry.team, pair=entry.pair))
        Edit(opened.db, who, "edit-entry").put(ENTRIES, entry.number, after)


def withdraw(tournament_file: Path, number: int, from_round: int, *, removed: bool = False, who: str) -> None:
    """Earlier results stay. Whoever leaves before the first round is taken off the list."""
    with writing(tournament_file) as opened:
        opened.check_round(from_round)
        rounds = set(opened.field.rounds[from_round - 1 :])
        entry = ENTRIES.get(opened.db, number)
        last = from_round - 1 if entry.last_round is None else min(entry.last_round, from_round - 1)
        entry = replace(entry, last_round=last, removed=removed)
        edit = Edit(opened.db, who, "remove" if removed else "withdraw")
        if removed and opened.rules.forfeit:
            edit.put(ENTRIES, number, entry)  # the pair keeps its seats, where it loses every game
            return
        vacate(opened, edit, number, rounds)
        edit.put(ENTRIES, number, entry if from_round > 1 else None)
        if from_round > 1:
            add_stand_ins(opened, edit)


def miss(tournament_file: Path, number: int, round: int, *, who: str) -> None:
    """One round only, which scores 0."""
    with writing(tournament_file) as opened:
        opened.check_round(round)
        entry = ENTRIES.get(opened.db, number)
        edit = Edit(opened.db, who, "miss")
        vacate(opened, edit, number, {round})
        edit.put(ENTRIES, number, replace(entry, missed=tuple(sorted({*entry.missed, round}))))
        add_stand_ins(opened, edit)


def vacate(opened: Opened, edit: Edit, number: int, rounds: set[int]) -> None:
    """A stand-in takes a player's seat. A table with nobody left to rank, or with one pair, is cleared."""
    field = opened.field
    check_no_results(opened, number, rounds)
    for round in sorted(rounds):
        if table := field.table_of.get((round, number)):
            tables = dict(field.seating[round])
            if field.by_sets or set(tables[table]) <= {number, *field.stand_ins}:
                del tables[table]
                opened.put_seating(edit, {round: tables})
            else:
                opened.put_seating(edit, renumbered({round: tables}, {number: free_stand_in(opened, edit, tables)}))


def substitute(tournament_file: Path, number: int, entry: Entry, from_round: int, *, who: str) -> Entry:
    """The substitute gets a start number and results of his own, and plays for the same team and pair."""
    with writing(tournament_file) as opened:
        opened.check_round(from_round)
        rounds = set(opened.field.rounds[from_round - 1 :])
        leaving = ENTRIES.get(opened.db, number)
        if not any(map(leaving.plays, rounds)):
            raise Refusal("tournament.not-playing", name=leaving.name, round=from_round)
        check_no_results(opened, number, rounds)
        coming = replace(
            tidied(entry),
            number=ENTRIES.next_key(opened.db),
            club=entry.club or (leaving.club if opened.field.sides else ""),
            team=entry.team or leaving.team,
            pair=entry.pair or leaving.pair,
            first_round=max(from_round, leaving.first_round),
            last_round=leaving.last_round,
            missed=leaving.missed,
        )
        edit = Edit(opened.db, who, "substitute")
        edit.put(ENTRIES, coming.number, coming)
        edit.put(ENTRIES, number, replace(leaving, last_round=from_round - 1) if from_round > 1 else None)
        opened.put_seating(edit, renumbered(opened.field.seating, {number: coming.number}, rounds))
        return coming
