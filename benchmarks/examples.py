"""Example tournaments of any size, as the plain data that is printed and published."""

import random
from dataclasses import replace

from pipeline.game import Rules
from pipeline.tournament.model import Entry, Tournament
from pipeline.tournament.results import Results, Standing, TableResult
from pipeline.tournament.seating_list import SeatedTable, SeatingList
from pipeline.verdict.judge import judge, lines
from pipeline.verdict.record import Record
from training.rounds import play


def example_seating(rules: Rules, players: int, language: str = "en", rounds: int = 4) -> SeatingList:
    tournament = Tournament("a1b2c3d4", "Example Cup", rules.name, rules.text, rounds=rounds, language=language)
    entries = [Entry(f"Przykład Żółć {n}", f"Example Club {n % 7}", number=n) for n in range(1, players + 1)]
    count = players // rules.columns
    tables = [
        SeatedTable(
            round_ + 1,
            table + 1,
            tuple(entries[seat * count + (table - seat * round_) % count] for seat in range(rules.columns)),
        )
        for round_ in range(rounds)
        for table in range(count)
    ]
    return SeatingList(tournament, rules, tuple(tables))


def example_results(rules: Rules, players: int, language: str = "en") -> Results:
    """Kop results, ranked by their points alone."""
    seating, rng = example_seating(rules, players, language), random.Random(1)
    sheets = [_played(rules, rng) for _ in range(min(len(seating.tables), 50))]
    entries = {entry.number: entry for table in seating.tables for entry in table.players}
    points = dict.fromkeys(entries, (0.0, 0.0))
    tables = []
    for seated in seating.tables:
        numbers = tuple(entry.number for entry in seated.players)
        tables.append(replace(rng.choice(sheets), round=seated.round, table=seated.table, players=numbers))
        for number, big, small in zip(numbers, tables[-1].big, tables[-1].small, strict=True):
            points[number] = (points[number][0] + big, points[number][1] + small)
    standings = tuple(
        Standing(place, entries[number].name, number, entries[number].club, *points[number], played=4)
        for place, number in enumerate(sorted(points, key=lambda number: points[number], reverse=True), 1)
    )
    return Results(seating.tournament, False, entries, standings, tables=tuple(tables), when="2027-03-06T17:30")


def _played(rules: Rules, rng: random.Random) -> TableResult:
    record = Record("", paper=play(rules, rng).sheet)
    return replace(judge(record, rules, lone=True).results[0], lines=tuple(lines(record, rules, 0)))
