"""Seating a tournament, and printing its lists and score sheets."""

import secrets
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.facts import ENTRIES, PLAN, Edit
from pipeline.tournament.field import Field
from pipeline.tournament.model import Method, Plan, Seating
from pipeline.tournament.planning import planned, present, stand_in, with_stand_ins
from pipeline.tournament.results import SeatedTable, SeatingList
from pipeline.tournament.seating import renumbered, repeats
from pipeline.usecases.opened import Opened, reading, writing


def listed(tournament_file: Path, round: int | None = None) -> SeatingList:
    with reading(tournament_file) as opened:
        if round is not None:
            opened.check_round(round)
        return seating_list(opened.field, round)


def seating_list(field: Field, only: int | None) -> SeatingList:
    seating = {round: tables for round, tables in field.seating.items() if only in (None, round)}
    tables = [
        SeatedTable(round, table, tuple(field.shown[player] for player in players))
        for round in seating
        for table, players in sorted(seating[round].items())
    ]
    byes = {
        round: tuple(field.shown[one] for one in present(field, round) if (round, one) not in field.table_of)
        for round in seating
    }
    byes = {round: entries for round, entries in byes.items() if entries}
    return SeatingList(field.tournament, field.by_sets, tuple(tables), byes, repeats(field.seating, field.stand_ins))


def plan(tournament_file: Path) -> Plan:
    """How the seating was made, with the seed of its draw."""
    with reading(tournament_file) as opened:
        return PLAN.get(opened.db)


def offer(tournament_file: Path) -> dict[str, int]:
    """How often players would meet again by each method, in the rounds that can still be seated."""
    with reading(tournament_file) as opened:
        return dict(opened.offer)


def seat(
    tournament_file: Path,
    method: str = "rotation",
    *,
    draw: bool = False,
    seed: int | None = None,
    from_round: int = 1,
    who: str,
) -> None:
    """A draw's seed is recorded; given again, it repeats the draw."""
    if draw and seed is None:
        seed = secrets.randbelow(1_000_000)
    with writing(tournament_file) as opened:
        opened.check_round(from_round)
        check_unplayed(opened, set(opened.field.rounds[from_round - 1 :]))
        if method != Method.NONE and len(present(opened.field, from_round)) < 2:
            raise Refusal("tournament.too-few-players")
        edit = Edit(opened.db, who, "seat" if seed is None else "draw")
        edit.put(PLAN, 0, Plan(Method(method), seed))
        reseat(opened, edit, Method(method), from_round, seed)


def add_stand_ins(opened: Opened, edit: Edit) -> Field:
    field = with_stand_ins(opened.again().field, ENTRIES.next_key(opened.db))
    for number in field.stand_ins:
        edit.put(ENTRIES, number, field.entries[number])
    return field


def reseat(opened: Opened, edit: Edit, method: Method, from_round: int, seed: int | None = None) -> None:
    field = add_stand_ins(opened, edit)
    unseated: Seating = {round: {} for round in field.rounds[from_round - 1 :]}
    opened.put_seating(edit, unseated if method is Method.NONE else planned(field, method, from_round, seed))


def check_unplayed(opened: Opened, rounds: set[int]) -> None:
    if played := rounds & opened.rounds_with_sheets():
        raise Refusal("tournament.round-played", round=max(played))


def swap(tournament_file: Path, round: int, a: int, b: int, *, onwards: bool = False, who: str) -> None:
    with writing(tournament_file) as opened:
        field = opened.field
        opened.check_round(round)
        if a == b or not {a, b} <= field.entries.keys():
            raise Refusal("tournament.pick-players", columns=2)
        rounds = set(field.rounds[round - 1 :] if onwards else [round])
        for player in (a, b):
            if not field.entries[player].plays(round):
                raise Refusal("tournament.not-playing", name=field.shown[player].name, round=round)
            rounds = set(filter(field.entries[player].plays, rounds))
            check_no_results(opened, player, rounds)
        opened.put_seating(Edit(opened.db, who, "swap"), renumbered(field.seating, {a: b, b: a}, rounds))


def check_no_results(opened: Opened, player: int, rounds: set[int]) -> None:
    if played := rounds & opened.rounds_with_sheets(player):
        raise Refusal("tournament.has-results", name=opened.field.shown[player].name, round=max(played))


def one_named(field: Field, text: str) -> int:
    numbers = field.named(text)
    if len(numbers) != 1:
        raise Refusal("tournament.namesakes" if numbers else "tournament.no-such-player", name=text)
    return min(numbers)


def import_file(tournament_file: Path, data: bytes, *, who: str) -> None:
    """Replaces the rounds that the file names. Stand-ins fill tables that are short."""
    from pipeline.intake.typed.lists import read_seating

    lines = read_seating(data)
    with writing(tournament_file) as opened:
        edit = Edit(opened.db, who, "import-seating")
        edit.put(PLAN, 0, Plan(Method.IMPORTED))
        seating: Seating = {}
        for line in lines:
            opened.check_round(line.round)
            players = tuple(one_named(opened.field, player) for player in line.players)
            short = opened.rules.columns - len(players)
            if short < 0 or (short and opened.field.by_sets):
                raise Refusal("tournament.table-size", round=line.round, table=line.table, columns=opened.rules.columns)
            seating.setdefault(line.round, {})[line.table] = players
        for round, tables in seating.items():
            seated = Counter(player for players in tables.values() for player in players)
            if twice := [player for player, count in seated.items() if count > 1]:
                raise Refusal("tournament.seated-twice", name=opened.field.shown[twice[0]].name, round=round)
            for table in tables:
                while len(tables[table]) < opened.rules.columns:
                    tables[table] += (free_stand_in(opened, edit, tables),)
        check_unplayed(
            opened, {round for round in seating if opened.field.seating.get(round) not in (None, seating[round])}
        )
        opened.put_seating(edit, seating)


def free_stand_in(opened: Opened, edit: Edit, tables: dict[int, tuple[int, ...]]) -> int:
    """One who has no seat at these tables, or else a new one."""
    field = opened.again().field
    if free := set(field.stand_ins).difference(*tables.values()):
        return min(free)
    entry = stand_in(field, ENTRIES.next_key(opened.db), len(field.stand_ins) + 1)
    edit.put(ENTRIES, entry.number, entry)
    return entry.number


def list_pdf(tournament_file: Path, round: int | None = None) -> bytes:
    from pipeline.publish.seating_lists import seating_pdf

    seating = listed(tournament_file, round)
    if not seating.tables:
        raise Refusal("tournament.not-seated")
    return seating_pdf(seating)


def sheets_pdf(tournament_file: Path, round: int, *, evening: bool = False) -> bytes:
    """Blank ones where the club seats itself. `evening` is one Troefcall sheet a table for all sets from `round`."""
    from pipeline.publish import score_sheets

    with reading(tournament_file) as opened:
        opened.check_round(round)
        field = opened.field
    evening = evening and field.by_sets and round in field.seating
    seating = seating_list(field, None if evening else round)
    count = max(1, -(-len(present(field, round)) // field.rules.columns))
    blanks = [SeatedTable(round, table + 1, ()) for table in range(count)]
    tables = [table for table in seating.tables if table.round >= round] or blanks
    return score_sheets.sheets_pdf(replace(seating, tables=tuple(tables)), field.rules, evening=evening)
