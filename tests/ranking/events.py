"""Tournaments with known results, entered as totals."""

from dataclasses import replace

from pipeline.store.facts import ENTRIES, Edit
from pipeline.tournament.model import Entry
from pipeline.usecases import standings
from pipeline.usecases.open_tournament import writing
from pipeline.usecases.totals import enter_totals
from tests.tournament.club import WHO, tournament

IN_ORDER = (20, 5, -10, -15)  # 4, 3, 2 and 1 big points


def totals(tournament_file, round, *tables):
    """Each table is its entrants' totals, by start number."""
    enter_totals(tournament_file, round, dict(enumerate(tables, 1)), who=WHO)


def in_order(*numbers):
    return dict(zip(numbers, IN_ORDER, strict=True))


def day(folder, *entries, **options):
    """One round of Kop, in which each four finish in the order given."""
    entries = [Entry(entry) if isinstance(entry, str) else entry for entry in entries]
    tournament_file = tournament(folder, "kop-a3d", entries, "none", rounds=1, **options)
    totals(tournament_file, 1, *(in_order(*range(first, first + 4)) for first in range(1, len(entries), 4)))
    return tournament_file


def club_match(folder, home, away, *sets, rounds=1):
    entries = [Entry(f"{home} pair", home), Entry(f"{away} pair", away)]
    tournament_file = tournament(folder, "troefcall", entries, "rotation", rounds=rounds)
    for round, (own, other) in enumerate(sets, 1):
        totals(tournament_file, round, {1: own, 2: other})
    return tournament_file


def change_entry(tournament_file, number, **changes):
    with writing(tournament_file) as opened:
        Edit(opened.db, WHO, "edit-entry").put(ENTRIES, number, replace(ENTRIES.get(opened.db, number), **changes))


def lines(ranking):
    """Each line's place, name and first score."""
    return [(line.place, line.name, line.scores[ranking.deciding[0]]) for line in ranking.lines]


def ranked(tournament_file, key="players"):
    return lines(standings.results(tournament_file).rankings[key])
