"""Stand-ins for a field that seats itself, which has no seating to make them."""

from dataclasses import replace
from pathlib import Path

from pipeline.store.facts import ENTRIES, Edit
from pipeline.tournament.field import Field
from pipeline.tournament.model import STAND_IN
from pipeline.tournament.planning import stand_ins_needed, with_enough_stand_ins
from pipeline.usecases.open_tournament import reading, writing


def lacking(tournament_file: Path) -> int:
    """How many more it takes to fill the last table in every round that has no seating."""
    with reading(tournament_file) as opened:
        return 0 if opened.loose else max(0, needed(opened.field) - len(opened.field.stand_ins))


def add(tournament_file: Path, *, who: str) -> list[int]:
    """Returns the start numbers of all stand-ins."""
    with writing(tournament_file) as opened:
        field = with_enough_stand_ins(opened.field, needed(opened.field), ENTRIES.next_key(opened.db))
        edit = Edit(opened.db, who, "enter")
        for number in set(field.stand_ins).difference(opened.field.stand_ins):
            edit.put(ENTRIES, number, replace(STAND_IN, number=number))
    return field.stand_ins


def needed(field: Field) -> int:
    unseated = (round for round in field.rounds if not field.seating.get(round))
    return max((stand_ins_needed(len(field.present(round)), field.rules) for round in unseated), default=0)
