"""Importing a roster or a seating into a tournament."""

import pytest

from pipeline.tournament.model import Entry
from pipeline.usecases import roster, seating
from pipeline.usecases.roster_import import import_roster
from pipeline.usecases.seating_import import import_seating
from tests.tournament.club import WHO, kop, kop_rows, play_round, points, seats, send, tournament, troefcall
from tests.tournament.test_changes_during_the_day import confirmed, stand_ins

NAMES = ["Adam Nowak", "Ewa Kowalska", "Jan Wójcik", "Piotr Mazur", "Ola Krawczyk", "Marek Dudek", "Zofia Pawlak"]
SEATING = "round;table;player 1;player 2;player 3;player 4"


def imported(tournament_file, *lines, use_case=import_roster):
    return confirmed(tournament_file, lambda: use_case(tournament_file, "\n".join(lines).encode(), who=WHO))


def listed(tournament_file):
    return {entry.number: entry.described() for entry in roster.entries(tournament_file) if not entry.stand_in}


def keys(notes):
    return [note.key.partition(".")[2] for note in notes]


@pytest.fixture
def empty(tmp_path):
    return kop(tmp_path, [], "none")


def test_the_rosters_own_numbers_decide_whose_points_they_are(empty):
    said = imported(empty, "start number,name", *map("{},{}".format, (5, 6, 7, 8, 1, 2, 3), NAMES))
    assert (said.entered[0].number, said.harmful) == (5, False)
    seating.seat(empty, who=WHO)
    send(empty, [str(number) for number in seats(empty, 1)[1]], kop_rows(), 1, 2)
    assert seats(empty, 1) == [(1, 2, 3, 5), (6, 7, 8, 9)]
    assert (roster.names(empty)[6], points(empty)[6]) == ("Ewa Kowalska", (5, 23))


def test_a_corrected_list_adds_only_the_new_and_takes_the_corrections(empty):
    imported(empty, "Lp;name;club", *(f"{n};{name};KS" for n, name in enumerate(NAMES, 1)))
    again = ["Anna Nowa;KS", "NOWAK Adam;KS", "Ewa Kowalsca;KS", "Jan Wójcik;LZS", *(f"{name};" for name in NAMES[3:6])]
    said = imported(empty, "Lp;name;club", *(f"{n};{line}" for n, line in enumerate(again, 1)))
    assert [(entry.number, entry.name) for entry in said.entered] == [(8, "Anna Nowa")]
    assert keys(said.found) == ["found", *["corrected"] * 3, "not-in-file"]
    assert list(listed(empty).values())[1:4] == ["Ewa Kowalsca, KS", "Jan Wójcik, LZS", "Piotr Mazur, KS"]


def test_on_a_list_of_latecomers_a_like_name_is_another_person(empty):
    imported(empty, "name;club", *(f"{name};KS" for name in NAMES))
    assert len(imported(empty, "name;club", "Adam Nowak;LZS", "Ewa Kowalski;KS").entered) == 2


def test_results_pass_to_another_name_only_by_the_members_id(empty):
    imported(empty, "name;id", f"{NAMES[0]};A1", *NAMES[1:])
    seating.seat(empty, who=WHO)
    play_round(empty, 1, kop_rows())
    results = points(empty)
    said = imported(empty, "name;id", "Adam Zieliński;A1", "Ewa Kowalski", *NAMES[2:])
    assert (said.entered, keys(said.found)) == ((), ["found", "corrected", "looks-alike"])
    assert ([listed(empty)[number] for number in (1, 2)], points(empty)) == (["Adam Zieliński, A1", NAMES[1]], results)


def test_a_newcomer_may_have_the_number_that_a_stand_in_has_played_under(empty):
    lines = ["number;name", *(f"{n};{name}" for n, name in enumerate(NAMES, 1))]
    imported(empty, *lines)
    seating.seat(empty, who=WHO)
    send(empty, ["8", "5", "6", "7"], kop_rows(), 1, 2)
    results = points(empty)
    assert not imported(empty, *lines, "8;Late").harmful
    assert (points(empty), seats(empty, 1)[1], stand_ins(empty, 2)) == (results, (5, 6, 7, 9), [0, 0])


def test_other_start_numbers_are_taken_only_before_the_first_sheet(empty, refused):
    imported(empty, "name", *NAMES)
    seating.seat(empty, who=WHO)
    swapped = [f"{n};{name}" for n, name in zip((2, 1, 3, 4, 5, 6, 8), NAMES, strict=True)]
    assert keys(imported(empty, "number;name", *swapped).warnings) == ["renumbered"] * 3
    assert [listed(empty)[number] for number in seats(empty, 1)[0]] == NAMES[:4]
    assert (listed(empty)[8], stand_ins(empty, 1)) == (NAMES[6], [0, 1])
    play_round(empty, 1, kop_rows())
    with refused("players.number-differs"):
        import_roster(empty, f"number;name\n1;{NAMES[0]}".encode(), who=WHO)
    with refused("players.number-taken"):
        import_roster(empty, b"number;name\n1;Somebody Else", who=WHO)


def test_a_seating_may_not_seat_a_leaver(tmp_path, refused):
    tournament_file = kop(tmp_path, 8)
    roster.withdraw(tournament_file, 8, 2, who=WHO)
    with refused("seating.seats-absent"):
        import_seating(tournament_file, f"{SEATING}\n2;1;1;2;3;4\n2;2;5;6;7;8".encode(), who=WHO)
    imported(tournament_file, SEATING, "2;1;1;2;3;4", "2;2;Rezerwowy;5;6;7", use_case=import_seating)
    assert seats(tournament_file, 2)[1] == (9, 5, 6, 7)


def test_players_whom_a_seating_omits_are_named_and_have_no_bye(tmp_path):
    tournament_file = kop(tmp_path, 8)
    said = imported(tournament_file, SEATING, "1;1;1;2;3;4", "1;2;5;6;7", "Judge: Jan", use_case=import_seating)
    assert [note.context["names"] for note in said.warnings] == ["Player 8"]
    assert keys(said.found) == ["found", "line-left-out", *["round-kept"] * 3]
    after = seating.listed(tournament_file, 1)
    assert (after.byes, [entry.number for entry in after.unseated[1]]) == ({}, [8])


def test_one_pair_left_over_has_a_bye(tmp_path):
    tournament_file = troefcall(tmp_path, 5, rounds=1)
    assert not imported(tournament_file, SEATING, "1;1;1;2", "1;2;3;5", "1;3;4", use_case=import_seating).harmful
    assert [entry.number for entry in seating.listed(tournament_file).byes[1]] == [4]


def test_a_seating_keeps_tables_of_three_and_five(tmp_path, refused):
    tournament_file = tournament(tmp_path, "zero-sum", [], "none")
    imported(tournament_file, "name", *NAMES, "Iza Lis")
    imported(tournament_file, f"{SEATING};player 5", "1;1;1;2;3;4;5", "1;2;6;7;8", use_case=import_seating)
    assert seats(tournament_file, 1) == [(1, 2, 3, 4, 5), (6, 7, 8)]
    with refused("seating.table-size"):
        import_seating(
            tournament_file, "\n".join(["round;table;name", *(f"1;1;{n}" for n in "123456")]).encode(), who=WHO
        )


def test_a_start_number_beside_a_name_must_be_his(tmp_path, refused):
    with refused("tournament.no-such-player"):
        import_seating(
            kop(tmp_path, list(map(Entry, ["Ala", "Ola", "Ela"]))), b"round;table;start number;name\n1;1;3;Ola", who=WHO
        )
