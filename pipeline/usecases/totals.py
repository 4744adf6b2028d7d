"""Totals without hands: entering them as a ruling, and comparing those that were handed in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Value
from pipeline.store.facts import SHEETS, Edit, now
from pipeline.tournament.placing import confirmed
from pipeline.tournament.results import TableResult
from pipeline.usecases.opened import reading, writing
from pipeline.usecases.shown import Difference
from pipeline.verdict import rulings
from pipeline.verdict.record import Act, Meeting, Placing, Record, Ruling


def totals_trouble(tournament_file: Path, totals: Sequence[Value]) -> Finding | None:
    with reading(tournament_file) as opened:
        return rulings.totals_trouble(tuple(totals), opened.rules)


def before_tie_point(table: TableResult) -> dict[int, float]:
    given = table.tie_point or (0,) * len(table.players)
    return {player: small - point for player, small, point in zip(table.players, table.small, given, strict=True)}


def enter_totals(tournament_file: Path, round: int, tables: Mapping[int, Mapping[int, Value]], *, who: str) -> int:
    """By table and start number; all or none. Totals that differ from a table's sheet become its rival."""
    with writing(tournament_file) as opened:
        counted = [before_tie_point(table) for table in opened.tally.tables if table.round == round]
        known = {frozenset(totals.items()) for totals in counted}
        edit = Edit(opened.db, who, "totals")
        for table, totals in tables.items():
            ruling = Ruling(Act.TOTALS, values=tuple(totals.values()), who=who, when=now())
            placing = confirmed(Placing((Meeting(round, table, tuple(totals)),)), opened.field)
            record = Record("", opened.rules.name, placing=placing, rulings=(ruling,))
            try:
                rulings.check_ruling(ruling, record, None, opened.rules)
            except Refusal as refusal:
                raise Refusal("tournament.at-table", table=table, cause=refusal) from None
            if frozenset(totals.items()) not in known:
                edit.put(SHEETS, SHEETS.next_key(opened.db), record)
    return edit.id


def compare_totals(tournament_file: Path, data: bytes, round: int | None = None) -> list[Difference]:
    """Those that differ. A total with no round is that of `round`, or else of the whole tournament."""
    from pipeline.intake.typed.lists import read_totals

    handed_in = read_totals(data)
    with reading(tournament_file) as opened:
        field = opened.field
        played = defaultdict(list)
        for table in opened.tally.tables:
            for player in table.players:
                played[player].append(table)
    differences = []
    for line in handed_in:
        of_round = line.round or round
        numbers = field.named(line.player)
        if len(numbers) > 1 and of_round and line.table:
            numbers = {number for number in numbers if field.table_of.get((of_round, number)) == line.table}
        number = min(numbers) if len(numbers) == 1 else 0
        tables = [table for table in played[number] if of_round in (None, table.round)]
        if not tables:
            differences.append(Difference(line.player, of_round, line.small, None))
            continue
        small = sum(table.small[table.players.index(number)] for table in tables)
        big = sum(table.big[table.players.index(number)] for table in tables if table.big)
        name, sheet = field.shown[number].name, tables[0].sheet if len(tables) == 1 else None
        if line.small not in (small, sum(before_tie_point(table)[number] for table in tables)):
            differences.append(Difference(name, of_round, line.small, small, sheet))
        elif line.big is not None and field.rules.big_points and line.big != big:
            differences.append(Difference(name, of_round, line.big, big, sheet, big=True))
    return differences
