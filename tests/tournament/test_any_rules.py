"""Seating goes by the rules' table sizes, movement and byes, and by the standings where the club wants that."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from pipeline.game import load_rules
from pipeline.refusal import Refusal
from pipeline.tournament.field import Field
from pipeline.tournament.model import Entry, Method, Tournament
from pipeline.tournament.planning import planned, stand_ins_needed, table_sizes, with_stand_ins
from pipeline.tournament.seating import repeats
from pipeline.tournament.swiss import by_standings
from pipeline.usecases import roster, seating, standings
from pipeline.usecases.trial import accepting
from tests.tournament.club import WHO, kop, kop_rows, play_round, seats, send, tournament
from tests.tournament.test_changes_during_the_day import confirmed

GAMES = {name: load_rules(name) for name in ("kop-a3d", "troefcall", "klaverjas", "zero-sum")}
GAMES["fours with byes"] = replace(GAMES["kop-a3d"], bye="average")
GAMES["walking with a stand-in"] = replace(GAMES["klaverjas"], bye=None)
GAMES["twos by rotation"] = replace(GAMES["klaverjas"], movement="rotation")


def field_of(rules, entrants, rounds=4):
    entries = {number: Entry(f"Player {number}", number=number) for number in range(1, entrants + 1)}
    return with_stand_ins(Field(Tournament("", "", "", "", rounds=rounds), rules, entries, {}), entrants + 1)


def check_round(field, round, tables):
    seated = [one for players in tables.values() for one in players]
    present = field.present(round)
    assert len(seated) == len(set(seated))
    assert {len(players) for players in tables.values()} <= set(field.rules.seats)
    assert set(seated) - set(field.stand_ins) <= set(present)
    assert len(set(seated) & set(field.stand_ins)) == stand_ins_needed(len(present), field.rules)
    assert len(set(present) - set(seated)) == (len(present) % field.rules.table_size if field.rules.bye else 0)


@pytest.mark.parametrize(
    ("entrants", "sizes"), [(2, [3]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [5, 4]), (23, [4, 4, 4, 4, 4, 3])]
)
def test_tables_of_three_to_five_are_as_near_four_as_can_be(entrants, sizes):
    assert table_sizes(entrants, GAMES["zero-sum"]) == sizes


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("entrants", [5, 6, 22, 27])
def test_every_method_seats_every_field(game, entrants):
    field = field_of(GAMES[game], entrants, rounds=3)
    for method, seed in ((Method.ROTATION, None), (Method.ROTATION, 1), (Method.FEWEST_REPEATS, None)):
        field = replace(field, seating=planned(field, method, seed=seed))
        for round in field.rounds:
            check_round(field, round, field.seating[round])
        assert max(Counter(one for round in field.rounds for one in field.without_table(round)).values(), default=0) < 3
    for avoid_repeats in (False, True):
        check_round(field, 3, by_standings(field, 3, field.present(3), avoid_repeats=avoid_repeats))


@pytest.mark.parametrize("game", ["kop-a3d", "troefcall", "klaverjas", "zero-sum"])
@pytest.mark.parametrize("method", ["rotation", "fewest-repeats"])
def test_after_any_changes_everybody_who_plays_has_one_seat(tmp_path, game, method):
    generator = random.Random(game + method)
    tournament_file = tournament(tmp_path, game, [Entry(f"Player {n}") for n in range(14)], method, rounds=4)
    made = 0
    for step in range(40):
        number = generator.choice([entry.number for entry in roster.entries(tournament_file) if not entry.stand_in])
        round, new = generator.randint(1, 4), Entry(f"New {step}")
        use_case, *arguments = generator.choice(
            [
                (roster.enter, [new], round),
                (roster.withdraw, number, generator.choice([round, round, None])),
                (roster.miss, number, *generator.sample(range(1, 5), generator.randrange(3))),
                (roster.join, number, round),
                (roster.substitute, number, new, round),
            ]
        )
        with suppress(Refusal), accepting():
            use_case(tournament_file, *arguments, who=WHO)
            made += 1
        entries = {entry.number: entry for entry in roster.entries(tournament_file)}
        field = replace(field_of(GAMES[game], 0), entries=entries)
        for round in field.rounds:
            check_round(field, round, dict(enumerate(seats(tournament_file, round))))
    assert made > 25


def test_by_the_standings_the_leaders_sit_at_table_one(tmp_path, refused):
    tournament_file = kop(tmp_path, 18)
    with refused("seating.no-standings"):
        seating.seat_by_standings(tournament_file, 2, who=WHO)
    play_round(tournament_file, 1, kop_rows())
    first, third = seats(tournament_file, 1), seats(tournament_file, 3)
    seating.seat_by_standings(tournament_file, 2, who=WHO)
    order = [line.number for line in standings.results(tournament_file).players]
    assert [one for table in seats(tournament_file, 2) for one in table if one <= 18] == order
    assert [sum(one > 18 for one in table) for table in seats(tournament_file, 2)] == [0, 0, 0, 1, 1]
    assert (seats(tournament_file, 1), seats(tournament_file, 3)) == (first, third)
    with refused("tournament.round-played"):
        seating.seat_by_standings(tournament_file, 1, who=WHO)


def test_seating_by_standings_that_are_incomplete_says_so(tmp_path):
    tournament_file = kop(tmp_path, 8)
    send(tournament_file, (1, 2, 3, 4), kop_rows(), 1, 1)
    said = confirmed(tournament_file, lambda: seating.seat_by_standings(tournament_file, 2, who=WHO))
    assert ([note.context for note in said.found], said.harmful) == ([{"when": 1, "count": 4}], False)


@pytest.mark.parametrize(
    ("game", "entrants", "rounds"), [("kop-a3d", 16, 2), ("kop-a3d", 40, 4), ("kop-a3d", 400, 5), ("klaverjas", 11, 6)]
)
def test_repeats_are_avoided_while_the_leader_stays_at_table_one(game, entrants, rounds):
    field = field_of(GAMES[game], entrants, rounds)
    order = field.present(1)
    for round in field.rounds:
        tables = by_standings(field, round, order, avoid_repeats=True)
        field = replace(field, seating=field.seating | {round: tables})
        assert tables[1][0] == 1
        assert max(tables[1]) <= 1 + round * (field.rules.table_size - 1) * 2
    assert repeats(field.seating) == 0
    byes = [one for round in field.rounds for one in field.without_table(round)]
    assert byes == ([11, 10, 9, 8, 7, 6] if entrants == 11 else [])
