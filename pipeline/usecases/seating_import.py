"""Importing a club's own seating."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.facts import PLAN, Edit
from pipeline.tournament.consequences import Note
from pipeline.tournament.field import Field
from pipeline.tournament.model import ANY_STAND_IN, Method, Seating, Tables
from pipeline.tournament.names import is_stand_in_name
from pipeline.usecases.seating import check_unplayed, one_named, store_seating
from pipeline.usecases.trial import trial


def import_seating(tournament_file: Path, data: bytes, *, who: str) -> None:
    """Replaces the rounds that the file names. Stand-ins fill short tables; where there are byes, those get one."""
    from pipeline.intake.typed.lists import read_seating

    lines, left_out = read_seating(data)
    with trial(tournament_file) as change:
        opened, field = change.opened, change.opened.field
        seating: Seating = {}
        for line in lines:
            opened.check_round(line.round)
            players = tuple(_seated(field, player) for player in line.players)
            if len(players) > max(field.rules.seats):
                raise Refusal("seating.table-size", round=line.round, table=line.table, seats=max(field.rules.seats))
            missing = next(size for size in field.rules.seats if size >= len(players)) - len(players)
            tables = seating.setdefault(line.round, {})
            if not (missing and field.rules.bye) and any(one and not field.entries[one].stand_in for one in players):
                tables[line.table] = players + (ANY_STAND_IN,) * missing
        for round, tables in seating.items():
            _check_round(field, round, tables)
            change.found.append(Note("seating.found", {"when": round, "count": len(tables)}))
            change.warnings += _omitted(field, round, tables)
        new = {round: tables for round, tables in seating.items() if not _is_as_seated(field, round, tables)}
        check_unplayed(opened, new.keys() & field.seating.keys())
        change.found += left_out
        change.found += [Note("seating.round-kept", {"when": round}) for round in field.seating if round not in seating]
        change.about.update(field.entries)
        edit = Edit(opened.db, who, "import-seating")
        edit.put(PLAN, 0, replace(PLAN.get(opened.db), method=Method.IMPORTED, seed=None))
        store_seating(opened, edit, new)


def _seated(field: Field, text: str) -> int:
    return ANY_STAND_IN if is_stand_in_name(text) and not field.named(text) else one_named(field, text)


def _check_round(field: Field, round: int, tables: Tables) -> None:
    for player, count in Counter(filter(None, (one for players in tables.values() for one in players))).items():
        if count > 1:
            raise Refusal("tournament.seated-twice", name=field.displayed[player].name, round=round)
        if not field.keeps_seat(player, round):
            raise Refusal("seating.seats-absent", name=field.displayed[player].name, round=round)


def _omitted(field: Field, round: int, tables: Tables) -> Iterator[Note]:
    """Those who play but have no table, unless they are too few for one and so have a bye."""
    names = [field.displayed[one].name for one in replace(field, seating={round: tables}).without_table(round)]
    sizes = [len(set(side).intersection(field.present(round))) for side in field.sides.values()]
    byes = abs(sizes[0] - sizes[1]) if sizes else min(field.rules.seats) - 1 if field.rules.bye else 0
    if len(names) > byes:
        yield Note("seating.omitted", {"when": round, "names": ", ".join(names)})


def _is_as_seated(field: Field, round: int, tables: Tables) -> bool:
    """It does not matter which stand-in is which."""
    return field.entrants_at(tables) == field.entrants_at(field.seating.get(round, {}))
