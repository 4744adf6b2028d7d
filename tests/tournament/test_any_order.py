"""Whatever the organiser does, in whatever order, the seating stays sound and results stay with their players."""

from contextlib import suppress
from random import Random

import pytest

from pipeline.refusal import Refusal
from pipeline.tournament.model import Entry
from pipeline.usecases import roster, seating, sheets, standings, tournaments
from pipeline.usecases.trial import accepting
from tests.tournament.club import ORDERED, WHO, asks, kop, kop_rows, points, seats, send, set_rows, troefcall


def do_something(tournament_file, chance, round):
    ranked = [entry.number for entry in roster.entries(tournament_file) if not entry.stand_in and entry.plays(round)]
    a, b = chance.sample(ranked, 2)
    later = chance.randint(round, tournaments.overview(tournament_file).tournament.rounds)
    method, name = chance.choice(["rotation", "fewest-repeats"]), f"Late {chance.random()}"
    chance.choice(
        [
            lambda: roster.enter(tournament_file, [Entry(name, first_round=later)], who=WHO),
            lambda: roster.withdraw(tournament_file, a, later, who=WHO),
            lambda: roster.miss(tournament_file, a, later, who=WHO),
            lambda: roster.substitute(tournament_file, a, Entry(name), later, who=WHO),
            lambda: seating.swap(tournament_file, later, a, b, onwards=chance.random() < 0.5, who=WHO),
            lambda: seating.seat(tournament_file, method, seed=chance.choice([None, 1]), from_round=later, who=WHO),
            lambda: tournaments.change(
                tournament_file, tournaments.overview(tournament_file).version, rounds=later + 1, who=WHO
            ),
        ]
    )()


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(2, 40))])
@pytest.mark.parametrize("create", [kop, troefcall])
def test_a_day_of_changes(tmp_path, create, seed):
    chance = Random(seed)
    tournament_file = create(tmp_path, chance.randint(17, 23), rounds=3)
    for round in (1, 2):
        before = points(tournament_file)
        for _ in range(8):
            with suppress(Refusal), accepting():
                do_something(tournament_file, chance, round)
            entries = roster.entries(tournament_file)
            for any_round in range(round, tournaments.overview(tournament_file).tournament.rounds + 1):
                seated = [player for table in seats(tournament_file, any_round) for player in table]
                playing = {entry.number for entry in entries if entry.plays(any_round) and not entry.stand_in}
                ranked = set(seated) - {entry.number for entry in entries if entry.stand_in}
                assert len(seated) == len(set(seated))
                assert ranked <= playing
                assert ranked == playing or create is troefcall
        assert (points(tournament_file), asks(tournament_file)) == (before, [])
        rows = kop_rows(ORDERED * round) if create is kop else set_rows((2, 2, 5, (-2, -5)[round - 1]))
        for table in seats(tournament_file, round):
            send(tournament_file, table, rows, round)
        assert {table.state for table in sheets.board(tournament_file, round)} == {"verified"}
        assert all(missing.round > round for missing in standings.results(tournament_file).missing)
