"""Which rounds without a result were byes, and which an entrant stayed away from."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from pipeline.tournament.field import Field
from pipeline.verdict.result import Result


def earned_byes(field: Field, tables: Sequence[Result], drawn: bool) -> dict[int, tuple[int, ...]]:
    """By start number. A bye counts once its round has a result, and its entrant has an average to be given.

    `drawn` says that Scoresheet made the seating, so that whoever has no seat was given a bye. In a club's own seating
    he may have gone home unannounced. That is assumed of one who never plays again, and misses more than his share.
    """
    if not field.rules.bye:
        return {}
    played = defaultdict(set)
    for table in tables:
        for player in table.players:
            played[player].add(table.round)
    left_out = defaultdict(list)
    for round in sorted({table.round for table in tables}):
        for number in without_opponents(field, round, played):
            left_out[number].append(round)

    fair_share = ceil(len(field.rounds) / max(len(field.ranked), 1))
    byes = {}
    for number, rounds in left_out.items():
        if not played[number]:
            continue
        before_last = [round for round in rounds if round < max(played[number])]
        went_home = not drawn and len(rounds) - len(before_last) > fair_share
        if earned := before_last if went_home else rounds:
            byes[number] = tuple(earned)
    return byes


def without_opponents(field: Field, round: int, played: dict[int, set[int]]) -> list[int]:
    idle = [entry.number for entry in field.ranked if entry.plays(round) and round not in played[entry.number]]
    if field.seating.get(round):
        return [number for number in idle if (round, number) not in field.table_of]
    # With no seating, those who are enough for a table could have played.
    return idle if len(idle) < min(field.rules.seats) else []
