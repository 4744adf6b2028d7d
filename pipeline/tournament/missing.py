"""What keeps the results provisional, counted in results: one for each table and round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pipeline.game import Rules
from pipeline.tournament.field import Field
from pipeline.tournament.planning import tables_for
from pipeline.tournament.tally import Tally
from pipeline.verdict.record import Ask, Meeting, State


@dataclass(frozen=True)
class Missing:
    """Results that do not count yet, or a sheet that is not settled. `why` is worded by `tournament.missing-<why>`."""

    round: int | None
    table: int | None
    why: str
    count: int = 1  # of results; 0 where it changes none, or is likely one of those that are counted as missing
    prize_name: str = ""


def open_results(missing: Sequence[Missing]) -> int:
    return sum(one.count for one in missing)


def missing(tally: Tally, field: Field) -> list[Missing]:
    waiting = list(waiting_sheets(tally, field))
    found = list({(one.round, one.table) if one.table else at: one for at, (one, _) in enumerate(waiting)}.values())
    has_sheet = {(one.round, one.table) for one in found} | {(result.round, result.table) for result in tally.results}
    played = {(result.round, player) for result in tally.results for player in result.players}
    absent = []
    for round in field.rounds:
        for table, players in field.seating.get(round, {}).items():
            if (round, table) not in has_sheet and not all((round, player) in played for player in players):
                absent.append(Missing(round, table, "sheet"))
        if not field.seating.get(round):
            without = sum(entry.plays(round) and (round, entry.number) not in played for entry in field.ranked)
            sent = sum(one.round == round and not rival for one, rival in waiting)
            if (count := tables_for(without, field.rules) - sent if field.ranked else 1) > 0:
                absent.append(Missing(round, None, "players", count))
    # A sheet that is not yet placed is likely one of those that are missing.
    spare = open_results(absent)
    for at, one in enumerate(found):
        if spare and (one.round is None or (one.table is None and field.seating.get(one.round))):
            found[at], spare = replace(one, count=0), spare - 1
    return sorted(
        [*found, *unmarked_prizes(tally, field.rules), *absent], key=lambda one: (one.round or 0, one.table or 0)
    )


def waiting_sheets(tally: Tally, field: Field) -> Iterator[tuple[Missing, bool]]:
    """Each result that waits for an answer, and whether it is a rival to one on another sheet."""
    counted = {(result.round, result.players) for result in tally.results}
    for sheet in tally.sheets.values():
        # With a seating, a table shows what is missing; a photo of something else need not hold up the results.
        if sheet.state in (State.REVIEW, State.DISCREPANCY) or (sheet.state is State.UNREADABLE and not field.seating):
            meetings = sheet.placing.meetings or (Meeting(),)
            rivals = {question.result for question in sheet.questions if question.ask is Ask.SECOND}
            waiting = [
                index
                for index in sheet.claimed or [0]
                if index in rivals or (meetings[index].round, meetings[index].players) not in counted
            ]
            for index in waiting or [0]:
                meeting = meetings[min(index, len(meetings) - 1)]
                yield Missing(meeting.round, meeting.table or None, sheet.state.value), index in rivals


def unmarked_prizes(tally: Tally, rules: Rules) -> list[Missing]:
    meetings = (
        sheet.placing.meetings[question.result or 0]
        for sheet in tally.sheets.values()
        for question in sheet.questions
        if question.ask is Ask.PRIZE
    )
    return [
        Missing(one.round, one.table or None, Ask.PRIZE.value, 0, rules.prize_name) for one in dict.fromkeys(meetings)
    ]
