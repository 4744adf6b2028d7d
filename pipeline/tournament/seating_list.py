"""Who sits where, by name, as it is shown and printed."""

from dataclasses import dataclass, field

from pipeline.game import Rules
from pipeline.tournament.field import Field
from pipeline.tournament.model import Entry, Tournament
from pipeline.tournament.seating import repeats


@dataclass(frozen=True)
class SeatedTable:
    round: int
    table: int
    players: tuple[Entry, ...]  # empty for a blank sheet


@dataclass(frozen=True)
class SeatingList:
    tournament: Tournament
    rules: Rules
    tables: tuple[SeatedTable, ...]  # by round and table
    byes: dict[int, tuple[Entry, ...]] = field(default_factory=dict)  # by round
    repeats: int = 0  # how often two who have met, meet again
    unseated: dict[int, tuple[Entry, ...]] = field(default_factory=dict)  # the same, in a game that knows no byes


def seating_list(field: Field, only: int | None = None) -> SeatingList:
    """Of one round, or of all."""
    rounds = [round for round in field.seating if only in (None, round)]
    tables = tuple(
        SeatedTable(round, table, tuple(field.displayed[player] for player in players))
        for round in rounds
        for table, players in sorted(field.seating[round].items())
    )
    without_table = {
        round: tuple(field.displayed[number] for number in numbers)
        for round in rounds
        if (numbers := field.without_table(round))
    }
    byes, unseated = (without_table, {}) if field.rules.bye else ({}, without_table)
    return SeatingList(field.tournament, field.rules, tables, byes, repeats(field.seating, field.stand_ins), unseated)
