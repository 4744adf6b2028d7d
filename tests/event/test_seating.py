from collections import Counter

import pytest

from pipeline.tournament.draw import drawn
from pipeline.tournament.model import Entry
from pipeline.tournament.seating import fewest_repeats, meetings, repeats, rotation
from pipeline.usecases import events, keeping, roster, seating, standings
from tests.event.club import WHO, kop, kop_rows, play_round, points, seats, send, set_rows, troefcall


def everyone(event, round):
    return sorted(player for table in seats(event, round) for player in table)


def test_levels_move_on_by_one_two_and_three_tables(tmp_path):
    event = kop(tmp_path, 20)
    assert seats(event, 1)[0] == (1, 2, 3, 4)
    assert [table for table in seats(event, 2) if set(table) & {1, 2, 3, 4}] == [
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
    event = kop(tmp_path, 24)
    offer = seating.offer(event)
    assert offer["rotation"] == seating.listed(event).repeats > 0
    seating.seat(event, "fewest-repeats", who=WHO)
    assert offer["fewest-repeats"] == seating.listed(event).repeats == 0


def test_stand_ins_fill_tables_never_meet_and_are_not_ranked(tmp_path):
    event = kop(tmp_path, 17)
    assert all(sum(entry.stand_in for entry in table.players) <= 1 for table in seating.listed(event).tables)
    play_round(event, 1, kop_rows())
    assert everyone(event, 1) == list(range(1, 21))
    assert sorted(line.number for line in standings.results(event).players) == list(range(1, 18))


@pytest.mark.parametrize(("players", "club_size"), [(20, 3), (40, 6), (40, 10), (100, 15)])
def test_a_draw_keeps_clubmates_apart(players, club_size):
    entries = [Entry("", club=f"Club {n // club_size}", number=n) for n in range(players)]
    for seed in range(10):
        seated = drawn(rotation(range(players), [], range(1, 5), 4), entries, seed)
        assert not any(a // club_size == b // club_size for a, b in meetings(seated))


def test_a_draw_is_recorded_and_can_be_repeated(tmp_path):
    event = kop(tmp_path, [Entry(f"Player {n}", club=f"Club {n // 6}") for n in range(40)])
    seating.seat(event, draw=True, who=WHO)
    first, seed = seating.listed(event).tables, seating.plan(event).seed
    assert seating.listed(event).repeats == 0
    assert str(seed) in keeping.log(event)[0].after
    seating.seat(event, seed=seed + 1, who=WHO)
    assert seating.listed(event).tables != first
    seating.seat(event, seed=seed, who=WHO)
    assert seating.listed(event).tables == first


def test_a_late_entry_takes_a_stand_ins_seat_and_keeps_every_number(tmp_path):
    event = kop(tmp_path, 19)
    play_round(event, 1, kop_rows())
    before, results = seats(event, 2), points(event)
    (late,) = roster.enter(event, [Entry("Late")], who=WHO)
    assert (late.number, late.first_round) == (21, 2)
    assert seats(event, 2) == [tuple(21 if player == 20 else player for player in table) for table in before]
    assert points(event) == results


def test_a_late_entry_with_no_free_seat_gets_a_new_table(tmp_path):
    event = kop(tmp_path, 20)
    play_round(event, 1, kop_rows())
    roster.enter(event, [Entry("Late")], who=WHO)
    assert everyone(event, 1) == list(range(1, 21))
    assert everyone(event, 2) == everyone(event, 4) == list(range(1, 25))
    assert seating.listed(event).repeats == 0


def test_leaving_and_missing_a_round_keep_earlier_results(tmp_path, refused):
    event = kop(tmp_path, 20)
    play_round(event, 1, kop_rows())
    with refused("event.has-results"):
        roster.withdraw(event, 1, 1, who=WHO)
    roster.withdraw(event, 1, 2, who=WHO)
    roster.miss(event, 5, 2, who=WHO)
    play_round(event, 2, kop_rows())
    assert points(event)[1] == points(event)[5] == (5, 23)
    assert 5 in everyone(event, 3)
    assert 1 not in everyone(event, 3)


def test_a_substitute_has_his_own_results_and_plays_for_the_same_team(tmp_path):
    event = kop(tmp_path, [Entry(f"Player {n}", team=f"Team {n % 4}") for n in range(20)])
    play_round(event, 1, kop_rows())
    substitute = roster.substitute(event, 1, Entry("Reserve"), 2, who=WHO)
    play_round(event, 2, kop_rows())
    assert points(event)[1] == points(event)[substitute.number] == (5, 23)
    assert standings.results(event).teams[0].big == 50


def test_swaps_and_what_is_played(tmp_path, refused):
    event = kop(tmp_path, 20)
    seating.swap(event, 1, 1, 5, who=WHO)
    assert (seats(event, 1)[0], seats(event, 2)[0][0]) == ((5, 2, 3, 4), 1)
    play_round(event, 1, kop_rows())
    with refused("event.has-results"):
        seating.swap(event, 1, 1, 5, who=WHO)
    with refused("event.round-played"):
        seating.seat(event, who=WHO)


def test_more_rounds_go_on_with_the_rotation(tmp_path):
    short, long = kop(tmp_path, 20, rounds=2), kop(tmp_path, 20)
    events.change(short, events.overview(short).version, rounds=4, who=WHO)
    assert seats(short, 4) == seats(long, 4)


def test_an_imported_seating_takes_names_and_numbers(tmp_path, refused):
    event = kop(tmp_path, 7, "none")
    header = "round;table;player 1;player 2;player 3;player 4\n"
    seating.import_file(event, f"{header}1;1;player 7;1;2;3\n1;2;4;5;6;".encode(), who=WHO)
    assert seats(event, 1) == [(7, 1, 2, 3), (4, 5, 6, 8)]
    with refused("event.seated-twice"):
        seating.import_file(event, f"{header}2;1;7;1;2;3\n2;2;4;5;6;7".encode(), who=WHO)
    with refused("event.no-such-player"):
        seating.import_file(event, f"{header}2;1;7;1;2;Nobody".encode(), who=WHO)


def test_a_roster_imported_twice_is_entered_once_and_namesakes_both(tmp_path):
    event = kop(tmp_path, [], "none")
    for _ in range(2):
        roster.import_file(event, b"name,club\nJan Example,A\nJan Example,A\nEve Example,B", who=WHO)
    assert list(roster.names(event).values()) == ["Jan Example (1)", "Jan Example (2)", "Eve Example"]


def test_an_entry_cannot_be_undone_from_under_its_seat(tmp_path, refused):
    event = kop(tmp_path)
    with refused("event.cannot-undo"):
        keeping.undo(event, keeping.log(event)[1].id, who=WHO)


def test_walking_pairs_move_up_one_table(tmp_path):
    event = troefcall(tmp_path, 6, rounds=3)
    assert seats(event, 1) == [(1, 2), (3, 4), (5, 6)]
    assert seats(event, 2) == [(1, 6), (3, 2), (5, 4)]


@pytest.mark.parametrize(("method", "sets"), [("rotation", 4), ("fewest-repeats", 7)])
def test_byes_rotate(tmp_path, method, sets):
    listed = seating.listed(troefcall(tmp_path, 7, method, rounds=sets))
    byes = Counter(entry.number for entries in listed.byes.values() for entry in entries)
    assert list(byes.values()) == [1] * sets
    assert listed.repeats == 0


@pytest.mark.parametrize("pairs", [3, 5, 7, 9])
def test_no_walking_pair_has_a_second_bye_before_the_sitting_pairs_have_had_one(tmp_path, pairs):
    event = troefcall(tmp_path, pairs, rounds=2)
    events.change(event, events.overview(event).version, rounds=2 * pairs, who=WHO)
    byes = [entry.number for (entry,) in seating.listed(event).byes.values()]
    assert sorted(byes[:pairs]) == sorted(byes[pairs:]) == list(range(1, pairs + 1))


def test_in_a_club_match_clubmates_never_meet_even_after_a_draw(tmp_path):
    event = troefcall(tmp_path, [Entry(f"Pair {n}", club="AB"[n < 4]) for n in range(9)], rounds=5)
    seating.seat(event, draw=True, who=WHO)
    listed = seating.listed(event)
    assert all(table.players[0].club != table.players[1].club for table in listed.tables)
    assert (len(listed.tables), listed.repeats) == (20, 0)


def test_a_removed_pair_loses_every_remaining_game(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    send(event, (1, 2), set_rows((2, 2, 2, -5)))
    roster.withdraw(event, 2, 2, removed=True, who=WHO)
    assert points(event) == {1: (6, 1), 2: (5, -9), 3: (8, 8)}


def test_one_guest_pair_does_not_make_a_club_match(tmp_path):
    event = troefcall(tmp_path, [Entry(f"Pair {n}", club="AB"[n < 1]) for n in range(6)])
    assert (len(seats(event, 1)), standings.results(event).match) == (3, ())
