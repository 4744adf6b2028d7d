"""Late entries, leavers and substitutes: what each does, what it says first, and that results stay."""

from dataclasses import replace

import pytest

from pipeline.text.consequences import sections
from pipeline.tournament.model import Entry
from pipeline.usecases import history, printing, publishing, roster, seating, tournaments
from pipeline.usecases.trial import Unconfirmed, accepting
from pipeline.wording import LANGUAGES
from tests.tournament.club import (
    WHO,
    kop,
    kop_rows,
    play_round,
    points,
    seats,
    send,
    set_rows,
    tournament,
    troefcall,
)


def all_seats(tournament_file):
    tables = seating.listed(tournament_file).tables
    return {(table.round, table.table): tuple(one.number for one in table.players) for table in tables}


def stand_ins(tournament_file, round):
    return [sum(one.stand_in for one in table.players) for table in seating.listed(tournament_file, round).tables]


def confirmed(tournament_file, change):
    """The change must ask first, in every language, and change nothing until it is accepted. Returns what it said."""
    before = (all_seats(tournament_file), roster.entries(tournament_file), history.log(tournament_file))
    with pytest.raises(Unconfirmed) as asked:
        change()
    assert (all_seats(tournament_file), roster.entries(tournament_file), history.log(tournament_file)) == before
    assert all(sections(asked.value.consequences, language) for language in LANGUAGES)
    with accepting(asked.value.consequences):
        change()
    return asked.value.consequences


def enter(tournament_file, name="Late", from_round=None, **details):
    return lambda: roster.enter(tournament_file, [Entry(name, **details)], from_round, who=WHO)


def test_a_latecomer_never_takes_the_seat_of_a_stand_in_whose_table_has_a_result(tmp_path):
    tournament_file = kop(tmp_path, 23)
    play_round(tournament_file, 1, kop_rows())
    (table,) = [table for table in seating.listed(tournament_file, 2).tables if table.players[-1].stand_in]
    send(tournament_file, [one.number for one in table.players], kop_rows(), 2, table.table)
    results, before = points(tournament_file), seats(tournament_file, 2)
    said = confirmed(tournament_file, enter(tournament_file, from_round=2))
    assert [(one.round, one.table, one.names[0]) for one in said.in_play] == [(2, 7, "Late")]
    assert (points(tournament_file), seats(tournament_file, 2)[:6]) == (results, before)
    assert stand_ins(tournament_file, 3) == [0] * 6


def test_a_25th_player_gets_one_more_table_in_a_printed_round(tmp_path):
    tournament_file = kop(tmp_path, 24, "fewest-repeats")
    printing.sheets_pdf(tournament_file, 1)
    before = seats(tournament_file, 1)
    said = confirmed(tournament_file, enter(tournament_file))
    assert seats(tournament_file, 1) == [*before, (25, 26, 27, 28)]
    assert [(one.round, one.table) for one in said.stale_sheets] == [(1, 7)]
    assert [move.round for move in said.moves] == [2, 2, 3, 3, 4, 4]
    assert max(stand_ins(tournament_file, 2)) == 1
    assert seating.listed(tournament_file).repeats == 0
    assert printing.stale(tournament_file, 1).to_print == [7]
    assert b"/Count 1" in printing.sheets_pdf(tournament_file, 1, only_stale=True)
    assert printing.stale(tournament_file, 1).to_print == []


def test_four_latecomers_do_not_stay_together(tmp_path):
    tournament_file = kop(tmp_path, 28)
    with accepting():
        roster.enter(tournament_file, [Entry(name) for name in "ABCD"], who=WHO)
    assert (stand_ins(tournament_file, 1), seating.listed(tournament_file).repeats) == ([0] * 8, 0)


def test_a_confirmation_holds_only_for_what_was_shown(tmp_path):
    tournament_file = kop(tmp_path, 24)
    with pytest.raises(Unconfirmed) as asked:
        enter(tournament_file)()
    printing.sheets_pdf(tournament_file, 1)
    with pytest.raises(Unconfirmed), accepting(asked.value.consequences):
        enter(tournament_file)()


def test_seating_again_asks_only_once_something_is_printed(tmp_path):
    tournament_file = kop(tmp_path, 20)
    seating.seat(tournament_file, seed=1, who=WHO)
    printing.seating_pdf(tournament_file, 2)
    seating.seat(tournament_file, seed=2, from_round=3, who=WHO)
    said = confirmed(tournament_file, lambda: seating.seat(tournament_file, seed=3, who=WHO))
    assert (said.stale_lists, said.stale_sheets, said.harmful) == ((2,), (), True)


def test_one_who_leaves_before_his_sheet_is_in_gets_his_result(tmp_path):
    tournament_file = kop(tmp_path, 20)
    assert seating.round_in_play(tournament_file) == 1
    roster.withdraw(tournament_file, 1, 2, who=WHO)
    send(tournament_file, (1, 2, 3, 4), kop_rows(), 1, 1)
    assert points(tournament_file)[1] == (5, 23)


def test_one_marked_as_absent_by_mistake_is_still_there_and_gets_his_seats_back(tmp_path):
    tournament_file = kop(tmp_path, 20)
    before = all_seats(tournament_file)
    roster.withdraw(tournament_file, 1, 1, who=WHO)
    send(tournament_file, (5, 6, 7, 8), kop_rows(), 1, 2)
    confirmed(tournament_file, lambda: roster.withdraw(tournament_file, 1, None, who=WHO))
    assert all_seats(tournament_file) == before
    send(tournament_file, (1, 2, 3, 4), kop_rows(), 1, 1)
    assert points(tournament_file)[1] == (5, 23)


@pytest.mark.parametrize("game", [kop, troefcall])
def test_leaving_and_missing_can_be_corrected(tmp_path, game, refused):
    tournament_file = game(tmp_path, 20, rounds=4)
    before = all_seats(tournament_file)

    def plays():
        return sorted(round for (round, _), players in all_seats(tournament_file).items() if 3 in players)

    with accepting():
        for change, rounds in [
            (lambda: roster.withdraw(tournament_file, 3, 2, who=WHO), [1]),
            (lambda: roster.withdraw(tournament_file, 3, 4, who=WHO), [1, 2, 3]),
            (lambda: roster.miss(tournament_file, 3, 2, who=WHO), [1, 3]),
            (lambda: roster.miss(tournament_file, 3, 3, who=WHO), [1, 2]),
            (lambda: roster.join(tournament_file, 3, 2, who=WHO), [2]),
            (lambda: roster.withdraw(tournament_file, 3, None, who=WHO), [2, 4]),
            (lambda: roster.miss(tournament_file, 3, who=WHO), [2, 3, 4]),
            (lambda: roster.join(tournament_file, 3, 1, who=WHO), [1, 2, 3, 4]),
        ]:
            change()
            assert plays() == rounds
    assert all_seats(tournament_file) == before
    with refused("players.no-change"):
        roster.miss(tournament_file, 3, who=WHO)


@pytest.mark.parametrize("marked_first", [True, False])
def test_a_substitute_for_a_missed_round_has_that_seat(tmp_path, marked_first, refused):
    tournament_file = kop(tmp_path, 20)
    before = all_seats(tournament_file)
    if marked_first:
        roster.miss(tournament_file, 1, 2, who=WHO)
    number = roster.substitute(tournament_file, 1, Entry("Reserve"), 2, one_round=True, who=WHO).number
    assert all_seats(tournament_file) == before | {(2, 1): (number, *before[2, 1][1:])}
    with refused("players.has-substitute"):
        roster.substitute(tournament_file, 1, Entry("Reserve"), 2, one_round=True, who=WHO)


def test_after_three_leavers_twenty_sit_at_five_tables(tmp_path):
    tournament_file = kop(tmp_path, 23)
    play_round(tournament_file, 1, kop_rows())
    roster.withdraw(tournament_file, 1, 2, who=WHO)
    roster.withdraw(tournament_file, 6, 2, who=WHO)
    said = confirmed(tournament_file, lambda: roster.withdraw(tournament_file, 11, 2, who=WHO))
    assert [stand_ins(tournament_file, round) for round in (2, 3, 4)] == [[0] * 5] * 3
    assert {move.before for move in said.moves} == {6}


def test_correcting_a_name_or_entering_a_namesake_takes_no_result_away(tmp_path):
    tournament_file = kop(tmp_path, [Entry(name) for name in ("Ala", "Ola", "Ela", "Iza", "Jan", "Eryk", "Adam")])
    play_round(tournament_file, 1, kop_rows())
    results = points(tournament_file)
    roster.edit(tournament_file, Entry("Alicja Lis", number=1), who=WHO)
    roster.enter(tournament_file, [Entry("Jan")], who=WHO)
    assert points(tournament_file) == results


def test_a_change_made_on_an_old_form_is_refused(tmp_path, refused):
    tournament_file = kop(tmp_path, 20)
    entry, version = roster.entry(tournament_file, 1)
    seen = seating.version(tournament_file)
    roster.edit(tournament_file, replace(entry, club="Owls"), version=version, who="colleague")
    seating.swap(tournament_file, 1, 1, 5, version=seen, who="colleague")
    with refused("tournament.changed-meanwhile"):
        roster.edit(tournament_file, replace(entry, name="Ala"), version=version, who=WHO)
    with refused("seating.changed-meanwhile"):
        seating.swap(tournament_file, 1, 1, 5, version=seen, who=WHO)
    assert (roster.entry(tournament_file, 1)[0].club, seats(tournament_file, 1)[0][0]) == ("Owls", 5)


def test_only_an_entry_without_sheets_can_be_deleted(tmp_path, refused):
    tournament_file = kop(tmp_path, 8)
    send(tournament_file, (1, 2, 3, 4), kop_rows(), 1, 1)
    with refused("tournament.has-results"):
        roster.delete(tournament_file, 1, who=WHO)
    confirmed(tournament_file, lambda: roster.delete(tournament_file, 5, who=WHO))
    assert 5 not in roster.names(tournament_file)


def test_a_disqualified_player_loses_his_seats_and_his_opponents_keep_their_results(tmp_path):
    tournament_file = kop(tmp_path, 20)
    play_round(tournament_file, 1, kop_rows())
    results, before = points(tournament_file), all_seats(tournament_file)
    confirmed(tournament_file, lambda: roster.disqualify(tournament_file, 1, 2, who=WHO))
    assert roster.entry(tournament_file, 1)[0].disqualified
    assert [points(tournament_file)[number] for number in (2, 3, 4)] == [results[number] for number in (2, 3, 4)]
    assert stand_ins(tournament_file, 2) == [1, 0, 0, 0, 0]
    roster.reinstate(tournament_file, 1, who=WHO)
    assert (points(tournament_file), all_seats(tournament_file)) == (results, before)


def test_a_late_pair_joins_the_walking_order(tmp_path):
    tournament_file = troefcall(tmp_path, 8, rounds=4)
    play_round(tournament_file, 1, set_rows((2, 2, 2, -5)))
    confirmed(tournament_file, enter(tournament_file))
    assert [seats(tournament_file, round) for round in (2, 3, 4)] == [
        [(1, 9), (3, 2), (5, 4), (7, 6)],
        [(1, 8), (3, 9), (5, 2), (7, 4)],
        [(1, 6), (3, 8), (5, 9), (7, 2)],
    ]
    said = confirmed(tournament_file, enter(tournament_file, "Later"))
    assert [seats(tournament_file, round)[4] for round in (2, 3, 4)] == [(10, 8), (10, 6), (10, 4)]
    assert {move.before for move in said.moves} == {None}


@pytest.mark.parametrize("club", "AB")
@pytest.mark.parametrize("played", [0, 1])
def test_in_a_club_match_late_pairs_leave_the_clubs_their_roles(tmp_path, club, played):
    tournament_file = troefcall(tmp_path, [Entry(f"Pair {n}", club="AB"[n > 3]) for n in range(8)], rounds=4)
    if played:
        play_round(tournament_file, 1, set_rows((2, 2, 2, -5)))
    with accepting():
        for name in ("Late", "Later"):
            (late,) = enter(tournament_file, name, club=club)()
            assert any(late.number in players for players in all_seats(tournament_file).values())
    listed = seating.listed(tournament_file)
    assert {tuple(pair.club for pair in table.players) for table in listed.tables} == {("A", "B")}
    assert (len(listed.tables), listed.repeats) == (16, 0)
    if played:
        seating.seat(tournament_file, from_round=2, who=WHO)
        assert {table.players[0].club for table in seating.listed(tournament_file).tables} == {"A"}


def test_a_guest_pair_is_said_to_end_a_club_match(tmp_path):
    tournament_file = troefcall(tmp_path, [Entry(f"Pair {n}", club="AB"[n > 1]) for n in range(4)])
    assert [note.key for note in confirmed(tournament_file, enter(tournament_file)).warnings] == ["players.ends-match"]


def test_a_late_pair_in_a_round_robin_shares_the_byes(tmp_path):
    tournament_file = troefcall(tmp_path, 6, "fewest-repeats", rounds=4)
    confirmed(tournament_file, enter(tournament_file))
    byes = [entry.number for (entry,) in seating.listed(tournament_file).byes.values()]
    assert len(set(byes)) == 4


def test_tables_of_three_to_five_follow_the_roster_without_stand_ins(tmp_path):
    tournament_file = tournament(tmp_path, "zero-sum", [Entry(f"Player {n}") for n in range(5)], "rotation")
    with accepting():
        for count in (6, 7, 8, 9, 10, 11):
            enter(tournament_file, f"Late {count}")()
            assert (sum(map(len, seats(tournament_file, 2))), any(stand_ins(tournament_file, 2))) == (count, False)
        for count in range(10, 2, -1):
            roster.withdraw(tournament_file, count + 1, 1, who=WHO)
            assert (sum(map(len, seats(tournament_file, 2))), any(stand_ins(tournament_file, 2))) == (count, False)


def test_a_stand_in_is_named_in_the_tournaments_language_and_keeps_his_sheet(tmp_path):
    tournament_file = kop(tmp_path, 7)
    play_round(tournament_file, 1, kop_rows())
    results = points(tournament_file)
    tournaments.change(tournament_file, tournaments.overview(tournament_file).version, language="pl", who=WHO)
    assert (roster.names(tournament_file)[8], roster.names(tournament_file, "nl")[8]) == ("Rezerwowy 1", "Opvuller 1")
    assert points(tournament_file) == results
    publishing.publish(tournament_file, tmp_path / "site", provisional=True, who=WHO)
    published = "".join(path.read_text() for path in (tmp_path / "site").rglob("*") if path.suffix in (".html", ".csv"))
    assert ("Rezerwowy 1" in published, "Stand-in" in published) == (True, False)
    assert "Stand-in" not in str(history.log(tournament_file, language="pl"))
