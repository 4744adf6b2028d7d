from collections import Counter

import pytest

from pipeline.tournament.draw import drawn
from pipeline.tournament.model import Entry
from pipeline.tournament.seating import fewest_repeats, meetings, repeats, rotation
from pipeline.usecases import history, roster, seating, standings, tournaments
from pipeline.usecases.roster_import import import_roster
from pipeline.usecases.seating_import import import_seating
from pipeline.usecases.trial import accepting
from tests.tournament.club import WHO, kop, kop_rows, play_round, points, seats, send, set_rows, troefcall


def everyone(tournament_file, round):
    return sorted(player for table in seats(tournament_file, round) for player in table)


def test_levels_move_on_by_one_two_and_three_tables(tmp_path):
    tournament_file = kop(tmp_path, 20)
    assert seats(tournament_file, 1)[0] == (1, 2, 3, 4)
    assert [table for table in seats(tournament_file, 2) if set(table) & {1, 2, 3, 4}] == [
        (1, 18, 15, 12),
        (5, 2, 19, 16),
        (9, 6, 3, 20),
        (13, 10, 7, 4),
    ]


def test_players_meet_again_only_with_these_numbers_of_tables():
    again = [tables for tables in range(1, 30) if repeats(rotation(range(4 * tables), [], range(1, 5), 4))]
    assert again == [1, 2, 3, 4, 6, 9]


@pytest.mark.parametrize(("tables", "most"), [(2, 20), (3, 14), (4, 0), (6, 0), (9, 0)])
def test_the_better_seating_has_few_repeats_and_seats_everyone_once(tables, most):
    better = fewest_repeats(rotation(range(4 * tables), [], range(1, 5), 4), {})
    assert repeats(better) <= most
    for round in better.values():
        assert sorted(player for table in round.values() for player in table) == list(range(4 * tables))


def test_the_offer_is_what_seating_gives(tmp_path):
    tournament_file = kop(tmp_path, 24)
    offer = seating.offer(tournament_file)
    assert offer["rotation"] == seating.listed(tournament_file).repeats > 0
    seating.seat(tournament_file, "fewest-repeats", who=WHO)
    assert offer["fewest-repeats"] == seating.listed(tournament_file).repeats == 0


def test_stand_ins_fill_tables_never_meet_and_are_not_ranked(tmp_path):
    tournament_file = kop(tmp_path, 17)
    assert all(sum(entry.stand_in for entry in table.players) <= 1 for table in seating.listed(tournament_file).tables)
    play_round(tournament_file, 1, kop_rows())
    assert everyone(tournament_file, 1) == list(range(1, 21))
    assert sorted(line.number for line in standings.results(tournament_file).players) == list(range(1, 18))


@pytest.mark.parametrize(("players", "club_size"), [(20, 3), (40, 6), (40, 10), (100, 15)])
def test_a_draw_keeps_clubmates_apart(players, club_size):
    entries = [Entry("", club=f"Club {n // club_size}", number=n) for n in range(players)]
    for seed in range(10):
        seated = drawn(rotation(range(players), [], range(1, 5), 4), entries, seed)
        assert not any(a // club_size == b // club_size for a, b in meetings(seated))


def test_a_draw_is_recorded_and_can_be_repeated(tmp_path):
    tournament_file = kop(tmp_path, [Entry(f"Player {n}", club=f"Club {n // 6}") for n in range(40)])
    seating.seat(tournament_file, draw=True, who=WHO)
    first, seed = seating.listed(tournament_file).tables, seating.plan(tournament_file).seed
    assert seating.listed(tournament_file).repeats == 0
    assert str(seed) in history.log(tournament_file)[0].after
    seating.seat(tournament_file, seed=seed + 1, who=WHO)
    assert seating.listed(tournament_file).tables != first
    seating.seat(tournament_file, seed=seed, who=WHO)
    assert seating.listed(tournament_file).tables == first


def test_a_late_entry_takes_a_stand_ins_seat_and_keeps_every_number(tmp_path):
    tournament_file = kop(tmp_path, 19)
    play_round(tournament_file, 1, kop_rows())
    before, results = seats(tournament_file, 2), points(tournament_file)
    (late,) = roster.enter(tournament_file, [Entry("Late")], who=WHO)
    assert (late.number, late.first_round) == (21, 2)
    assert seats(tournament_file, 2) == [tuple(21 if player == 20 else player for player in table) for table in before]
    assert points(tournament_file) == results


def test_a_late_entry_with_no_free_seat_gets_a_new_table(tmp_path):
    tournament_file = kop(tmp_path, 20)
    play_round(tournament_file, 1, kop_rows())
    with accepting():
        roster.enter(tournament_file, [Entry("Late")], who=WHO)
    assert everyone(tournament_file, 1) == list(range(1, 21))
    assert everyone(tournament_file, 2) == everyone(tournament_file, 4) == list(range(1, 25))
    assert seating.listed(tournament_file).repeats == 0


def test_leaving_and_missing_a_round_keep_earlier_results(tmp_path, refused):
    tournament_file = kop(tmp_path, 20)
    play_round(tournament_file, 1, kop_rows())
    with refused("tournament.has-results"):
        roster.withdraw(tournament_file, 1, 1, who=WHO)
    roster.withdraw(tournament_file, 1, 2, who=WHO)
    roster.miss(tournament_file, 5, 2, who=WHO)
    play_round(tournament_file, 2, kop_rows())
    assert points(tournament_file)[1] == points(tournament_file)[5] == (5, 23)
    assert 5 in everyone(tournament_file, 3)
    assert 1 not in everyone(tournament_file, 3)


def test_a_substitute_has_his_own_results_and_plays_for_the_same_team(tmp_path):
    tournament_file = kop(tmp_path, [Entry(f"Player {n}", team=f"Team {n % 4}") for n in range(20)])
    play_round(tournament_file, 1, kop_rows())
    substitute = roster.substitute(tournament_file, 1, Entry("Reserve"), 2, who=WHO)
    play_round(tournament_file, 2, kop_rows())
    assert points(tournament_file)[1] == points(tournament_file)[substitute.number] == (5, 23)
    assert standings.results(tournament_file).rankings["teams"].lines[0].scores["big"] == 50


def test_swaps_and_what_is_played(tmp_path, refused):
    tournament_file = kop(tmp_path, 20)
    seating.swap(tournament_file, 1, 1, 5, who=WHO)
    assert (seats(tournament_file, 1)[0], seats(tournament_file, 2)[0][0]) == ((5, 2, 3, 4), 1)
    play_round(tournament_file, 1, kop_rows())
    with refused("tournament.has-results"):
        seating.swap(tournament_file, 1, 1, 5, who=WHO)
    with refused("tournament.round-played"):
        seating.seat(tournament_file, who=WHO)


def test_more_rounds_go_on_with_the_rotation(tmp_path):
    short, long = kop(tmp_path, 20, rounds=2), kop(tmp_path, 20)
    tournaments.change(short, tournaments.overview(short).version, rounds=4, who=WHO)
    assert seats(short, 4) == seats(long, 4)


def test_an_imported_seating_takes_names_and_numbers(tmp_path, refused):
    tournament_file = kop(tmp_path, 7, "none")
    header = "round;table;player 1;player 2;player 3;player 4\n"
    accepting()(import_seating)(tournament_file, f"{header}1;1;player 7;1;2;3\n1;2;4;5;6;".encode(), who=WHO)
    assert seats(tournament_file, 1) == [(7, 1, 2, 3), (4, 5, 6, 8)]
    with refused("tournament.seated-twice"):
        accepting()(import_seating)(tournament_file, f"{header}2;1;7;1;2;3\n2;2;4;5;6;7".encode(), who=WHO)
    with refused("tournament.no-such-player"):
        accepting()(import_seating)(tournament_file, f"{header}2;1;7;1;2;Nobody".encode(), who=WHO)


def test_a_roster_imported_twice_is_entered_once_and_namesakes_both(tmp_path):
    tournament_file = kop(tmp_path, [], "none")
    for _ in range(2):
        accepting()(import_roster)(tournament_file, b"name,club\nJan Example,A\nJan Example,A\nEve Example,B", who=WHO)
    assert list(roster.names(tournament_file).values()) == ["Jan Example (1)", "Jan Example (2)", "Eve Example"]


def test_an_entry_cannot_be_undone_from_under_its_seat(tmp_path, refused):
    tournament_file = kop(tmp_path)
    with refused("tournament.cannot-undo"):
        history.undo(tournament_file, history.log(tournament_file)[1].id, who=WHO)


def test_walking_pairs_move_up_one_table(tmp_path):
    tournament_file = troefcall(tmp_path, 6, rounds=3)
    assert seats(tournament_file, 1) == [(1, 2), (3, 4), (5, 6)]
    assert seats(tournament_file, 2) == [(1, 6), (3, 2), (5, 4)]


@pytest.mark.parametrize(("method", "sets"), [("rotation", 4), ("fewest-repeats", 7)])
def test_byes_rotate(tmp_path, method, sets):
    listed = seating.listed(troefcall(tmp_path, 7, method, rounds=sets))
    byes = Counter(entry.number for entries in listed.byes.values() for entry in entries)
    assert list(byes.values()) == [1] * sets
    assert listed.repeats == 0


@pytest.mark.parametrize("pairs", [3, 5, 7, 9])
def test_no_walking_pair_has_a_second_bye_before_the_sitting_pairs_have_had_one(tmp_path, pairs):
    tournament_file = troefcall(tmp_path, pairs, rounds=2)
    tournaments.change(tournament_file, tournaments.overview(tournament_file).version, rounds=2 * pairs, who=WHO)
    byes = [entry.number for (entry,) in seating.listed(tournament_file).byes.values()]
    assert sorted(byes[:pairs]) == sorted(byes[pairs:]) == list(range(1, pairs + 1))


def test_in_a_club_match_clubmates_never_meet_even_after_a_draw(tmp_path):
    tournament_file = troefcall(tmp_path, [Entry(f"Pair {n}", club="AB"[n < 4]) for n in range(9)], rounds=5)
    seating.seat(tournament_file, draw=True, who=WHO)
    listed = seating.listed(tournament_file)
    assert all(table.players[0].club != table.players[1].club for table in listed.tables)
    assert (len(listed.tables), listed.repeats) == (20, 0)


def test_a_removed_pair_loses_every_remaining_game(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    send(tournament_file, (1, 2), set_rows((2, 2, 2, -5)))
    roster.withdraw(tournament_file, 2, 2, removed=True, who=WHO)
    assert points(tournament_file) == {1: (6, 1), 2: (5, -9), 3: (8, 8)}


def test_one_guest_pair_does_not_make_a_club_match(tmp_path):
    tournament_file = troefcall(tmp_path, [Entry(f"Pair {n}", club="AB"[n < 1]) for n in range(6)])
    assert (len(seats(tournament_file, 1)), "match" in standings.results(tournament_file).rankings) == (3, False)
