"""What keeps the results provisional."""

from pipeline.tournament.field import Field
from pipeline.tournament.results import Missing
from pipeline.tournament.tally import Tally
from pipeline.verdict.record import Ask, State


def missing(tallied: Tally, field: Field) -> list[Missing]:
    found = {}
    for sheet in tallied.sheets.values():
        where = (sheet.first.round, sheet.first.table or None)
        # With a seating, a table shows what is missing; a photo of something else need not hold up the results.
        if sheet.state in (State.REVIEW, State.DISCREPANCY) or (sheet.state is State.UNREADABLE and not field.seating):
            found[*where, sheet.id] = Missing(*where, sheet.state.value)
        elif any(question.ask is Ask.FIFTEEN for question in sheet.questions):
            found[*where, sheet.id] = Missing(*where, "fifteen")
    open_tables = {key[:2] for key, one in found.items() if one.why != "fifteen"}
    tables = {(table.round, table.table) for table in tallied.tables}
    played = {(table.round, player) for table in tallied.tables for player in table.players}
    for round in field.rounds:
        for table, players in field.seating.get(round, {}).items():
            accounted = (round, table) in tables or all((round, player) in played for player in players)
            if not accounted and (round, table) not in open_tables:
                found[round, table, 0] = Missing(round, table, "sheet")
        if not field.seating.get(round):
            absent = sum(entry.plays(round) and (round, entry.number) not in played for entry in field.ranked)
            if absent > field.by_sets or not field.ranked:  # one Troefcall pair may have a bye
                found[round, None, 0] = Missing(round, None, "players")
    return sorted(found.values(), key=lambda one: (one.round or 0, one.table or 0))
