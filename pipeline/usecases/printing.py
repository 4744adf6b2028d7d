"""Printing score sheets and seating lists. The tournament remembers what was printed, to say when it no longer fits."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.facts import PRINTED, Edit
from pipeline.tournament.model import Printed, Seating
from pipeline.tournament.planning import tables_for
from pipeline.tournament.seating_list import SeatedTable, seating_list
from pipeline.usecases.open_tournament import reading, writing
from pipeline.usecases.trial import snapshot


@dataclass(frozen=True)
class Stale:
    """What was printed for a round and no longer fits its seating."""

    to_print: list[int]  # tables
    to_take_away: list[int]  # tables that are no longer used
    seating_list: bool


def stale(tournament_file: Path, round: int) -> Stale:
    with reading(tournament_file) as opened:
        now = snapshot(opened)
    tables = {table for at, table in now.stale_sheets() if at == round}
    seated = now.field.seating.get(round, {}).keys()
    return Stale(sorted(tables & seated), sorted(tables - seated), round in now.stale_lists())


def seating_pdf(tournament_file: Path, round: int | None = None, *, who: str = "") -> bytes:
    """Of one round, or of all."""
    from pipeline.publish import seating_lists

    with reading(tournament_file) as opened:
        if round is not None:
            opened.check_round(round)
        seating = seating_list(opened.field, round)
    if not seating.tables:
        raise Refusal("tournament.not-seated")
    pdf = seating_lists.seating_pdf(seating)
    _remember(tournament_file, who, lists=_by_round(seating.tables))
    return pdf


def sheets_pdf(
    tournament_file: Path, round: int, *, evening: bool = False, only_stale: bool = False, who: str = ""
) -> bytes:
    """Blank ones where the club seats itself. `evening` is one sheet a table for all rounds from this one on."""
    from pipeline.publish import score_sheets

    with reading(tournament_file) as opened:
        opened.check_round(round)
        field = opened.field
        stale_sheets = snapshot(opened).stale_sheets() if only_stale else set()
    evening = evening and field.rules.several_results and round in field.seating
    seating = seating_list(field, None if evening else round)
    tables = [table for table in seating.tables if table.round >= round]
    wanted = [table for table in tables if (table.round, table.table) in stale_sheets] or tables
    count = max(1, tables_for(len(field.present(round)), field.rules))
    blanks = [SeatedTable(round, table + 1, ()) for table in range(count)]
    pdf = score_sheets.sheets_pdf(replace(seating, tables=tuple(wanted or blanks)), field.rules, evening=evening)
    _remember(tournament_file, who, sheets=_by_round(tables) or {round: {}})
    return pdf


def _by_round(tables: Sequence[SeatedTable]) -> Seating:
    seating: Seating = {}
    for table in tables:
        seating.setdefault(table.round, {})[table.table] = tuple(entry.number for entry in table.players)
    return seating


def _remember(tournament_file: Path, who: str, sheets: Seating | None = None, lists: Seating | None = None) -> None:
    if not os.access(tournament_file, os.W_OK):
        return  # its seating cannot change either
    with writing(tournament_file) as opened:
        before = PRINTED.all(opened.db)
        after = dict(before)
        for round, tables in (sheets or {}).items():
            after[round] = replace(after.get(round, Printed()), sheets=tables, hands=opened.rules.hands_per_result)
        for round, tables in (lists or {}).items():
            after[round] = replace(after.get(round, Printed()), lists=tables)
        if after != before:
            edit = Edit(opened.db, who, "print", undoable=False)
            for round, printed in after.items():
                edit.put(PRINTED, round, printed)
