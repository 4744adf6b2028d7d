"""Whatever the organiser does, in whatever order, the seating stays sound and results stay with their players."""

from contextlib import suppress
from random import Random

import pytest

from pipeline.refusal import Refusal
from pipeline.tournament.model import Entry
from pipeline.usecases import events, roster, seating, sheets, standings
from tests.event.club import ORDERED, WHO, asks, kop, kop_rows, points, seats, send, set_rows, troefcall


def do_something(event, chance, round):
    ranked = [entry.number for entry in roster.entries(event) if not entry.stand_in and entry.plays(round)]
    a, b = chance.sample(ranked, 2)
    later = chance.randint(round, events.overview(event).tournament.rounds)
    method, name = chance.choice(["rotation", "fewest-repeats"]), f"Late {chance.random()}"
    chance.choice(
        [
            lambda: roster.enter(event, [Entry(name, first_round=later)], who=WHO),
            lambda: roster.withdraw(event, a, later, who=WHO),
            lambda: roster.miss(event, a, later, who=WHO),
            lambda: roster.substitute(event, a, Entry(name), later, who=WHO),
            lambda: seating.swap(event, later, a, b, onwards=chance.random() < 0.5, who=WHO),
            lambda: seating.seat(event, method, seed=chance.choice([None, 1]), from_round=later, who=WHO),
            lambda: events.change(event, events.overview(event).version, rounds=later + 1, who=WHO),
        ]
    )()


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(2, 40))])
@pytest.mark.parametrize("create", [kop, troefcall])
def test_a_day_of_changes(tmp_path, create, seed):
    chance = Random(seed)
    event = create(tmp_path, chance.randint(17, 23), rounds=3)
    for round in (1, 2):
        before = points(event)
        for _ in range(8):
            with suppress(Refusal):
                do_something(event, chance, round)
            entries = roster.entries(event)
            for any_round in range(round, events.overview(event).tournament.rounds + 1):
                seated = [player for table in seats(event, any_round) for player in table]
                playing = {entry.number for entry in entries if entry.plays(any_round) and not entry.stand_in}
                ranked = set(seated) - {entry.number for entry in entries if entry.stand_in}
                assert len(seated) == len(set(seated))
                assert ranked <= playing
                assert ranked == playing or create is troefcall
        assert (points(event), asks(event)) == (before, [])
        rows = kop_rows(ORDERED * round) if create is kop else set_rows((2, 2, 5, (-2, -5)[round - 1]))
        for table in seats(event, round):
            send(event, table, rows, round)
        assert {table.state for table in sheets.board(event, round)} == {"verified"}
        assert all(missing.round > round for missing in standings.results(event).missing)
