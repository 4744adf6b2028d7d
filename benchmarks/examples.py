"""Example tournaments of any size, as the plain data that is printed."""

from pipeline.game import Rules
from pipeline.tournament.model import Entry, Tournament
from pipeline.tournament.seating_list import SeatedTable, SeatingList


def example_seating(rules: Rules, players: int, language: str = "en", rounds: int = 4) -> SeatingList:
    tournament = Tournament("a1b2c3d4", "Example Cup", rules.name, rules.text, rounds=rounds, language=language)
    entries = [Entry(f"Przykład Żółć {n}", f"Example Club {n % 7}", number=n) for n in range(1, players + 1)]
    count = players // rules.table_size
    tables = [
        SeatedTable(
            round_ + 1,
            table + 1,
            tuple(entries[seat * count + (table - seat * round_) % count] for seat in range(rules.table_size)),
        )
        for round_ in range(rounds)
        for table in range(count)
    ]
    return SeatingList(tournament, rules, tuple(tables))
