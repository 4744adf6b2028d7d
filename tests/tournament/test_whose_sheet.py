from dataclasses import replace

import pytest

from pipeline.intake.files import File
from pipeline.readings import Head
from pipeline.sheet import Sheet
from pipeline.store.facts import SHEETS, Edit
from pipeline.tournament.model import Entry
from pipeline.usecases import intake, review, sheets, standings, tournaments, whose
from pipeline.usecases.open_tournament import writing
from pipeline.usecases.trial import accepting
from pipeline.verdict.record import Meeting, Placing, Record
from tests.tournament.club import (
    TIED,
    WHO,
    added,
    as_csv,
    asks,
    kop,
    kop_rows,
    points,
    seats,
    send,
    set_rows,
    state,
    troefcall,
)

ORDER = {3: (5, 23), 1: (3, -1), 4: (2, -9), 2: (1, -13)}


def photographed(tournament_file, head, rows):
    """A sheet as the reader would have left it."""
    with writing(tournament_file) as opened:
        id = SHEETS.next_key(opened.db)
        record = Record("photo.jpg", opened.rules.name, paper=Sheet(tuple(rows)), head=head)
        Edit(opened.db, WHO, "read", id).put(SHEETS, id, record)
    return id


def why(tournament_file):
    return [question.finding.code for question in review.questions(tournament_file)]


def test_columns_follow_the_sheet_and_not_the_seating(tmp_path):
    tournament_file = kop(tmp_path, 20)
    sheet = send(tournament_file, ["PLAYER 3", "1", "4 Player 4", "player  2"], kop_rows())
    assert (state(tournament_file, sheet), points(tournament_file)) == ("verified", ORDER)
    assert sheets.view(tournament_file, sheet).placing.meetings == (Meeting(1, 1, (3, 1, 4, 2)),)


@pytest.mark.parametrize(
    ("head", "reason"),
    [
        (Head(round=1, table=1, start_numbers=(3, 1, 4, 2)), None),
        (Head(start_numbers=(3, 1, 4, 2)), None),
        (Head(round=1, table=1, start_numbers=(3, None, 4, 2)), "players"),
        (Head(round=1, table=1, start_numbers=(3, None, None, 2)), "players"),
        (Head(round=1, table=1), "players"),
        (Head(), "players"),
        (Head(round=1, table=1, start_numbers=(3, 7, 4, 2)), "not-seated"),
        (Head(round=1, table=1, start_numbers=(3, 3, 4, 2)), "not-seated"),
        (Head(round=1, table=1, start_numbers=(3, 77, 4, 2)), "players"),
        (Head(round=2, table=1, start_numbers=(3, 1, 4, 2)), "not-seated"),
        (Head(round=1, table=9, start_numbers=(3, 1, 4, 2)), "no-such-table"),
        (Head(round=9, table=1, start_numbers=(3, 1, 4, 2)), "no-such-table"),
        (Head(event="other", round=1, table=1, start_numbers=(3, 1, 4, 2)), "other-tournament"),
    ],
)
def test_a_sheet_counts_only_when_its_head_can_mean_one_thing(tmp_path, head, reason):
    tournament_file = kop(tmp_path, 20)
    sheet = photographed(tournament_file, head, kop_rows())
    if reason:
        assert (why(tournament_file), points(tournament_file), state(tournament_file, sheet)) == (
            [f"tournament.whose-{reason}"],
            {},
            "review",
        )
        review.place(
            tournament_file,
            sheet,
            sheets.view(tournament_file, sheet).version,
            Placing((Meeting(1, 1, (3, 1, 4, 2)),)),
            who=WHO,
        )
    assert (asks(tournament_file), points(tournament_file)) == ([], ORDER)


def test_the_senders_table_is_checked_against_the_names(tmp_path):
    tournament_file = kop(tmp_path, 20)
    send(tournament_file, (3, 1, 4, 2), kop_rows(), 1, 2)
    assert (why(tournament_file), points(tournament_file)) == (["tournament.whose-not-seated"], {})
    send(tournament_file, (3, 1, 4, 2), kop_rows(), 1, 1)
    assert points(tournament_file) == ORDER


def test_an_unknown_name_is_not_taken_for_the_fourth_player(tmp_path):
    tournament_file = kop(tmp_path, 20)
    send(tournament_file, (3, 1, 4, "Somebody Else"), kop_rows(), 1, 1)
    assert (asks(tournament_file), points(tournament_file)) == (["whose"], {})


def test_first_names_do_where_they_tell_the_table_apart(tmp_path):
    names = ["Łukasz Example", "Zofia Example", "Jan First", "Jan Second"]
    tournament_file = kop(tmp_path, list(map(Entry, names)))
    send(tournament_file, ("Jan", "Lukasz", "Jan", "Zofia"), kop_rows(), 1, 1)
    assert asks(tournament_file) == ["whose"]
    send(tournament_file, ("First, Jan", "Lukasz", "Jan", "Zofia"), kop_rows(), 2, 1)
    assert points(tournament_file) == ORDER


def test_namesakes_are_told_apart_by_the_seating_but_not_at_one_table(tmp_path):
    tournament_file = kop(tmp_path, [Entry("Jan Example" if n in (1, 5, 6) else f"Player {n}") for n in range(1, 21)])
    send(tournament_file, (3, "Jan Example", 4, 2), kop_rows())
    send(tournament_file, ("Jan Example", "Jan Example", 7, 8), kop_rows())
    assert (asks(tournament_file), points(tournament_file)) == (["whose"], ORDER)


def test_four_who_meet_in_every_round_take_the_round_that_is_being_collected(tmp_path):
    tournament_file = kop(tmp_path, 4)
    first, second = send(tournament_file, (3, 1, 4, 2), kop_rows()), send(tournament_file, (1, 2, 3, 4), kop_rows(TIED))
    assert [sheets.view(tournament_file, sheet).placing.first.round for sheet in (first, second)] == [1, 2]


def test_the_same_totals_again_are_not_taken_for_the_next_round(tmp_path):
    tournament_file = kop(tmp_path, 4)
    send(tournament_file, (3, 1, 4, 2), kop_rows())
    send(tournament_file, ("3", "1", "4", "2"), kop_rows())
    assert (why(tournament_file), points(tournament_file)) == (["tournament.whose-round"], ORDER)


def test_a_club_that_seats_itself(tmp_path):
    tournament_file = kop(tmp_path, 8, "none", rounds=1)
    send(tournament_file, (3, 1, 4, 2), kop_rows())
    assert points(tournament_file) == ORDER
    assert not standings.results(tournament_file).final
    send(tournament_file, (5, 6, 7, 8), kop_rows())
    assert standings.results(tournament_file).final
    assert [table.state for table in sheets.board(tournament_file, 1)] == ["verified"] * 2
    send(tournament_file, (5, 6, 7, 1), kop_rows())
    assert (asks(tournament_file), points(tournament_file)[1]) == (["second"], ORDER[1])


def test_the_scorer_is_asked_only_where_a_tie_makes_him_matter(tmp_path, refused):
    tournament_file = kop(tmp_path, 20)
    sheet = send(tournament_file, (1, 2, 3, 4), kop_rows(TIED))
    assert (asks(tournament_file), points(tournament_file)) == (["tie"], {})
    with refused("tournament.scorer-and-lowest"):
        review.settle_tie(tournament_file, sheet, sheets.view(tournament_file, sheet).version, 1, 1, who=WHO)
    review.name_scorer(tournament_file, sheet, "Player 2", "3", who=WHO)
    assert points(tournament_file) == {2: (4, 7), 1: (3, 6), 3: (2, -3), 4: (1, -10)}


def test_the_scorer_may_be_named_in_part_but_not_by_another_players_name(tmp_path, refused):
    names = ["Jan First", "Ola Example", "Ewa Example", "Piotr Example", "Jan", "Adam", "Igor", "Zofia"]
    tournament_file = kop(tmp_path, list(map(Entry, names)))
    sheet = send(tournament_file, (1, 2, 3, 4), kop_rows(TIED), 1, 1)
    for unclear in ("Jan", "Example"):
        with refused("tournament.not-on-sheet"):
            review.name_scorer(tournament_file, sheet, unclear, "Ewa", who=WHO)
    review.name_scorer(tournament_file, sheet, "ola", "Ewa", who=WHO)
    assert (points(tournament_file)[2], points(tournament_file)[3]) == ((4, 7), (2, -3))


def test_a_scorer_who_is_not_tied_needs_no_lowest_card(tmp_path):
    tournament_file = kop(tmp_path, 20)
    photographed(tournament_file, Head(start_numbers=(1, 2, 3, 4), scorer=2), kop_rows(TIED))
    assert points(tournament_file) == {1: (3.5, 6), 2: (3.5, 6), 3: (2, -2), 4: (1, -10)}
    assert not any(line.scores["wins"] for line in standings.results(tournament_file).players)


def test_a_total_with_the_tie_point_in_it_shows_who_scored(tmp_path):
    tournament_file = kop(tmp_path, 20)
    send(tournament_file, (1, 2, 3, 4), kop_rows(TIED, total=(6, 7, -3, -10)))
    assert (asks(tournament_file), points(tournament_file)[2], points(tournament_file)[3]) == ([], (4, 7), (2, -3))


def test_changing_a_setting_audits_every_sheet_again(tmp_path):
    tournament_file = kop(tmp_path, 20)
    send(tournament_file, (1, 2, 3, 4), kop_rows(TIED))
    send(tournament_file, (5, 6, 7, 8), kop_rows())
    version, settings = tournaments.overview(tournament_file).version, {"tie_point": "off", "plus_bonus": "off"}
    with accepting():
        tournaments.change(tournament_file, version, settings=settings, who=WHO)
    assert (asks(tournament_file), points(tournament_file)[1], points(tournament_file)[5]) == ([], (3.5, 6), (4, 23))


def test_the_same_file_twice_counts_once(tmp_path):
    tournament_file = kop(tmp_path, 20)
    data = as_csv("3142", kop_rows())
    receipts = [intake.receive(tournament_file, name, data, who=WHO) for name in ("a.csv", "b.csv")]
    assert [receipt.duplicate for receipt in receipts] == [False, True]
    assert (len(sheets.listed(tournament_file)), asks(tournament_file), points(tournament_file)) == (1, [], ORDER)


def test_a_second_sheet_of_a_table_is_the_organisers_choice(tmp_path, refused):
    tournament_file = kop(tmp_path, 20)
    first, second = send(tournament_file, (1, 2, 3, 4), kop_rows()), send(tournament_file, (3, 1, 4, 2), kop_rows())
    (question,) = review.questions(tournament_file)
    assert (question.ask, question.sheet, question.other, points(tournament_file)[1]) == (
        "second",
        second,
        first,
        (5, 23),
    )
    assert sheets.board(tournament_file, 1)[0].state == "review"
    review.choose(tournament_file, second, first, who=WHO)
    assert (asks(tournament_file), points(tournament_file), state(tournament_file, first)) == ([], ORDER, "set-aside")
    with refused("tournament.chosen-meanwhile"):
        review.choose(tournament_file, first, second, who="somebody else")


def test_a_second_sheet_does_not_take_the_place_of_a_slipped_one_unasked(tmp_path):
    tournament_file = kop(tmp_path, 20)
    first, second = (
        send(tournament_file, (1, 2, 3, 4), kop_rows(total=(0, 0, 0, 1))),
        send(tournament_file, (3, 1, 4, 2), kop_rows()),
    )
    assert (state(tournament_file, second), points(tournament_file)) == ("review", {})
    review.choose(tournament_file, second, first, who=WHO)
    assert (asks(tournament_file), points(tournament_file)) == ([], ORDER)


def test_a_sheet_of_unknown_players_does_not_hold_up_the_tables_own(tmp_path):
    tournament_file = kop(tmp_path, 20)
    stray, own = (
        send(tournament_file, (3, 1, 4, "Somebody Else"), kop_rows(), 1, 1),
        send(tournament_file, (3, 1, 4, 2), kop_rows()),
    )
    assert (state(tournament_file, own), points(tournament_file), standings.results(tournament_file).final) == (
        "verified",
        ORDER,
        False,
    )
    review.choose(tournament_file, own, stray, who=WHO)
    assert (asks(tournament_file), state(tournament_file, stray)) == ([], "set-aside")


def test_a_retaken_photo_ends_the_question_about_the_bad_one(tmp_path):
    tournament_file = kop(tmp_path, 20)
    receipt = added(tournament_file, "empty.jpg", b"", round=1, table=1, who=WHO)
    assert (receipt.retake.code, sheets.board(tournament_file, 1)[0].state) == ("files.empty", "unreadable")
    send(tournament_file, (3, 1, 4, 2), kop_rows())
    assert (asks(tournament_file), sheets.board(tournament_file, 1)[0].state) == ([], "verified")


FIRST, SECOND = (2, 2, 5, -2), (-2, -2, -2, 12)


def test_a_tables_evening_follows_the_walking_pairs(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    sheet = send(tournament_file, (2, 1), set_rows(FIRST, SECOND), 1, 1)
    assert sheets.view(tournament_file, sheet).names == ("", "Pair 1")
    assert points(tournament_file) == {2: (9, 7), 1: (8, -13), 4: (12, 6)}


def test_two_names_over_an_evening_do_not_say_whose_evening_it_is(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    sheet = send(tournament_file, (2, 1), set_rows(FIRST, SECOND))
    assert (why(tournament_file), points(tournament_file)) == (["tournament.whose-evening"], {})
    draft = sheets.view(tournament_file, sheet).placing.meetings
    assert whose.of_table(tournament_file, draft, 2) == (Meeting(1, 1, (2, 1)), Meeting(2, 1, (4, 1)))


@pytest.mark.parametrize("table", [None, 1])
def test_a_walking_pairs_own_evening_stays_theirs_whichever_table_it_began_at(tmp_path, table):
    tournament_file = troefcall(tmp_path, rounds=2)
    send(tournament_file, (2, "Opponents"), set_rows(FIRST, SECOND), 1, table)
    assert points(tournament_file) == {2: (21, 13), 1: (2, -7), 3: (6, -6)}


def test_an_evening_at_a_table_where_nobody_stays_is_asked_with_that_tables_pairs(tmp_path):
    tournament_file = troefcall(tmp_path, 5, "fewest-repeats", rounds=2)
    first, second = (seats(tournament_file, round)[0] for round in (1, 2))
    sheet = send(tournament_file, first, set_rows(FIRST, SECOND), 1, 1)
    assert (why(tournament_file), points(tournament_file)) == (["tournament.whose-evening"], {})
    draft = sheets.view(tournament_file, sheet).placing.meetings
    assert whose.of_table(tournament_file, draft, first[0]) == (Meeting(1, 1, first), Meeting(2, 1, second))


def test_one_written_number_does_not_place_a_set(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    photographed(tournament_file, Head(round=1, table=1, start_numbers=(2, None)), set_rows(FIRST))
    assert (asks(tournament_file), points(tournament_file)) == (["whose"], {})


def test_a_set_on_two_sheets_counts_once(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    send(tournament_file, (2, "Opponents"), set_rows(FIRST, SECOND))
    send(tournament_file, (1, "Opponents"), set_rows([-value for value in FIRST], (2, 2, 2, 2)))
    assert asks(tournament_file) == []
    assert points(tournament_file) == {2: (21, 13), 1: (10, 1), 3: (6, -6), 4: (0, -8)}


def test_a_disagreement_is_a_finding_and_the_other_sets_count(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    first = send(tournament_file, (2, "Opponents"), set_rows(FIRST, SECOND))
    second = send(tournament_file, (1, "Opponents"), set_rows((-2, -2, -2, 2), (2, 2, 2, 2)))
    assert (why(tournament_file), state(tournament_file, second)) == (["rulings.sets-disagree"], "discrepancy")
    assert points(tournament_file) == {2: (21, 13), 1: (10, 1), 3: (6, -6), 4: (0, -8)}
    review.choose(tournament_file, first, second, who=WHO)
    assert (asks(tournament_file), points(tournament_file)[1], points(tournament_file)[2]) == ([], (10, 1), (21, 13))


def test_each_fifteen_is_asked_about_once(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    send(tournament_file, (2, "Opponents"), set_rows((15, 2, 2, -15), SECOND))
    send(tournament_file, (1, 2), set_rows((-15, -2, -2, 15)))
    for baunie, left in ((True, 2), (False, 1)):
        assert asks(tournament_file) == ["fifteen"] * left
        question = review.questions(tournament_file)[0]
        review.mark_prize(tournament_file, question.sheet, question.version, question.row, baunie, who=WHO)
    assert asks(tournament_file) == []
    assert [
        (line.number, line.scores["prize_hands"])
        for line in standings.results(tournament_file).rankings["prize_hands"].lines
    ] == [(2, 1)]


def test_a_placing_that_cannot_be_is_refused(tmp_path, refused):
    tournament_file = kop(tmp_path, 20)
    view = sheets.view(tournament_file, photographed(tournament_file, Head(), kop_rows()))
    meeting = Meeting(1, 1, (1, 2, 3, 4))
    for wrong, key in (({"players": (1, 1, 3, 4)}, "pick-players"), ({"round": 5}, "no-such-round")):
        with refused(f"tournament.{key}"):
            review.place(tournament_file, view.id, view.version, Placing((replace(meeting, **wrong),)), who=WHO)


def test_a_stand_in_needs_no_start_number(tmp_path):
    tournament_file = kop(tmp_path, 3)
    photographed(tournament_file, Head(round=1, table=1, start_numbers=(3, 1, None, 2)), kop_rows())
    assert points(tournament_file) == {number: ORDER[number] for number in (1, 2, 3)}


def test_stand_ins_may_be_called_anything(tmp_path):
    tournament_file = kop(tmp_path, 2)
    send(tournament_file, ("Guest", 1, "Barman", 2), kop_rows(), 1, 1)
    assert points(tournament_file) == {1: (3, -1), 2: (1, -13)}


def test_a_sender_who_contradicts_the_sheets_columns_is_asked(tmp_path):
    tournament_file = kop(tmp_path, 20)
    intake.take(
        tournament_file, File("sheet.csv", as_csv("3142", kop_rows())), intake.said(tournament_file, 1, 1, "1342"), WHO
    )
    assert (asks(tournament_file), points(tournament_file)) == (["whose"], {})


def test_a_sheet_that_rivals_two_others_gives_nobody_a_second_result(tmp_path):
    tournament_file = kop(tmp_path, 8, "none", rounds=1)
    send(tournament_file, (1, 2, 3, 4), kop_rows(total=(0, 0, 0, 1)))
    send(tournament_file, (5, 6, 7, 8), kop_rows())
    send(tournament_file, (1, 2, 7, 8), kop_rows())
    results = standings.results(tournament_file)
    assert (max(line.played for line in results.players), results.final) == (1, False)
