"""Totals without hands: entering them as a ruling, and comparing those that were handed in."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Value
from pipeline.store.facts import SHEETS, Edit, now
from pipeline.tournament.placing import confirmed
from pipeline.usecases.open_tournament import reading, writing
from pipeline.usecases.view_models import Difference
from pipeline.verdict import admissible
from pipeline.verdict.record import Act, Meeting, Placing, Record, Ruling


def totals_trouble(tournament_file: Path, totals: Sequence[Value], penalties_confirmed: bool = False) -> Finding | None:
    with reading(tournament_file) as opened:
        return admissible.totals_trouble(tuple(totals), opened.rules, penalties_confirmed)


def enter_totals(
    tournament_file: Path,
    round: int,
    tables: Mapping[int, Mapping[int, Value]],
    *,
    with_penalties: Collection[int] = (),
    who: str,
) -> int:
    """By table and start number; all or none. Totals that differ from a table's sheet become its rival.

    `with_penalties` are the tables where somebody has confirmed that one-sided penalties keep the sum below 0.
    """
    with writing(tournament_file) as opened:
        counted = (result for result in opened.tally.results if result.round == round)
        known = {frozenset(zip(result.players, result.totals, strict=True)) for result in counted}
        edit = Edit(opened.db, who, "totals")
        for table, totals in tables.items():
            ruling = Ruling(Act.TOTALS, values=tuple(totals.values()), who=who, when=now())
            try:
                placing = confirmed(Placing((Meeting(round, table, tuple(totals)),)), opened.field)
                record = Record("", opened.rules.name, placing=placing)
                ruling = admissible.admitted(ruling, record, opened.rules, penalties_confirmed=table in with_penalties)
            except Refusal as refusal:
                raise Refusal("tournament.at-table", table=table, cause=refusal) from None
            if frozenset(totals.items()) not in known:
                edit.put(SHEETS, SHEETS.next_key(opened.db), replace(record, rulings=(ruling,)))
    return edit.id


def compare_totals(tournament_file: Path, data: bytes, round: int | None = None) -> list[Difference]:
    """Those that differ. A total with no round is that of `round`, or else of the whole tournament."""
    from pipeline.intake.typed.lists import read_totals

    handed_in = read_totals(data)
    with reading(tournament_file) as opened:
        if round is not None:
            opened.check_round(round)
        field = opened.field
        played = defaultdict(list)
        for result in opened.tally.results:
            for player in result.players:
                played[player].append(result)
    differences = []
    for line in handed_in:
        of_round = line.round or round
        numbers = field.named(line.player)
        if len(numbers) > 1 and of_round and line.table:
            numbers = {number for number in numbers if field.table_of.get((of_round, number)) == line.table}
        number = min(numbers) if len(numbers) == 1 else 0
        results = [result for result in played[number] if of_round in (None, result.round)]
        name = field.displayed[number].name if number else line.player
        if not results:
            differences.append(Difference(name, of_round, line.small, None))
            continue
        small = sum(result.points[result.players.index(number)] for result in results)
        big = sum(result.scores["big"][result.players.index(number)] for result in results if "big" in result.scores)
        sheet = results[0].sheet if len(results) == 1 else None
        if line.small not in (small, sum(result.totals[result.players.index(number)] for result in results)):
            differences.append(Difference(name, of_round, line.small, small, sheet))
        elif line.big is not None and field.rules.big_points and line.big != big:
            differences.append(Difference(name, of_round, line.big, big, sheet, big=True))
    return differences
