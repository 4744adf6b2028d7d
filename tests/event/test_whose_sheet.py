from dataclasses import replace

import pytest

from pipeline.reading.files import File
from pipeline.readings import Head
from pipeline.sheet import Sheet
from pipeline.store.facts import SHEETS, Edit
from pipeline.tournament.model import Entry, Meeting, Placing, Record
from pipeline.usecases import events, intake, review, sheets, standings
from pipeline.usecases.opened import writing
from tests.event.club import TIED, WHO, as_csv, asks, kop, kop_rows, points, seats, send, set_rows, state, troefcall

ORDER = {3: (5, 23), 1: (3, -1), 4: (2, -9), 2: (1, -13)}


def photographed(event, head, rows):
    """A sheet as the reader would have left it."""
    with writing(event) as opened:
        id = SHEETS.next_key(opened.db)
        record = Record("photo.jpg", opened.rules.name, paper=Sheet(tuple(rows)), head=head)
        Edit(opened.db, WHO, "read", id).put(SHEETS, id, record)
    return id


def why(event):
    return [question.finding.code for question in review.questions(event)]


def test_columns_follow_the_sheet_and_not_the_seating(tmp_path):
    event = kop(tmp_path, 20)
    sheet = send(event, ["PLAYER 3", "1", "4 Player 4", "player  2"], kop_rows())
    assert (state(event, sheet), points(event)) == ("verified", ORDER)
    assert sheets.view(event, sheet).placing.meetings == (Meeting(1, 1, (3, 1, 4, 2)),)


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
    event = kop(tmp_path, 20)
    sheet = photographed(event, head, kop_rows())
    if reason:
        assert (why(event), points(event), state(event, sheet)) == ([f"event.whose-{reason}"], {}, "review")
        review.place(event, sheet, sheets.view(event, sheet).version, Placing((Meeting(1, 1, (3, 1, 4, 2)),)), who=WHO)
    assert (asks(event), points(event)) == ([], ORDER)


def test_the_senders_table_is_checked_against_the_names(tmp_path):
    event = kop(tmp_path, 20)
    send(event, (3, 1, 4, 2), kop_rows(), 1, 2)
    assert (why(event), points(event)) == (["event.whose-not-seated"], {})
    send(event, (3, 1, 4, 2), kop_rows(), 1, 1)
    assert points(event) == ORDER


def test_an_unknown_name_is_not_taken_for_the_fourth_player(tmp_path):
    event = kop(tmp_path, 20)
    send(event, (3, 1, 4, "Somebody Else"), kop_rows(), 1, 1)
    assert (asks(event), points(event)) == (["whose"], {})


def test_first_names_do_where_they_tell_the_table_apart(tmp_path):
    names = ["Łukasz Example", "Zofia Example", "Jan First", "Jan Second"]
    event = kop(tmp_path, list(map(Entry, names)))
    send(event, ("Jan", "Lukasz", "Jan", "Zofia"), kop_rows(), 1, 1)
    assert asks(event) == ["whose"]
    send(event, ("First, Jan", "Lukasz", "Jan", "Zofia"), kop_rows(), 2, 1)
    assert points(event) == ORDER


def test_namesakes_are_told_apart_by_the_seating_but_not_at_one_table(tmp_path):
    event = kop(tmp_path, [Entry("Jan Example" if n in (1, 5, 6) else f"Player {n}") for n in range(1, 21)])
    send(event, (3, "Jan Example", 4, 2), kop_rows())
    send(event, ("Jan Example", "Jan Example", 7, 8), kop_rows())
    assert (asks(event), points(event)) == (["whose"], ORDER)


def test_four_who_meet_in_every_round_must_be_asked_the_round(tmp_path):
    event = kop(tmp_path, 4)
    send(event, (3, 1, 4, 2), kop_rows())
    assert why(event) == ["event.whose-round"]


def test_a_club_that_seats_itself(tmp_path):
    event = kop(tmp_path, 8, "none", rounds=1)
    send(event, (3, 1, 4, 2), kop_rows())
    assert points(event) == ORDER
    assert not standings.results(event).final
    send(event, (5, 6, 7, 8), kop_rows())
    assert standings.results(event).final
    assert [table.state for table in sheets.board(event, 1)] == ["verified"] * 2
    send(event, (5, 6, 7, 1), kop_rows())
    assert (asks(event), points(event)[1]) == (["second"], ORDER[1])


def test_the_scorer_is_asked_only_where_a_tie_makes_him_matter(tmp_path, refused):
    event = kop(tmp_path, 20)
    sheet = send(event, (1, 2, 3, 4), kop_rows(TIED))
    assert (asks(event), points(event)) == (["tie"], {})
    with refused("event.scorer-and-lowest"):
        review.settle_tie(event, sheet, sheets.view(event, sheet).version, 1, 1, who=WHO)
    review.name_scorer(event, sheet, "Player 2", "3", who=WHO)
    assert points(event) == {2: (4, 7), 1: (3, 6), 3: (2, -3), 4: (1, -10)}


def test_the_scorer_may_be_named_in_part_but_not_by_another_players_name(tmp_path, refused):
    names = ["Jan First", "Ola Example", "Ewa Example", "Piotr Example", "Jan", "Adam", "Igor", "Zofia"]
    event = kop(tmp_path, list(map(Entry, names)))
    sheet = send(event, (1, 2, 3, 4), kop_rows(TIED), 1, 1)
    for unclear in ("Jan", "Example"):
        with refused("event.not-on-sheet"):
            review.name_scorer(event, sheet, unclear, "Ewa", who=WHO)
    review.name_scorer(event, sheet, "ola", "Ewa", who=WHO)
    assert (points(event)[2], points(event)[3]) == ((4, 7), (2, -3))


def test_a_scorer_who_is_not_tied_needs_no_lowest_card(tmp_path):
    event = kop(tmp_path, 20)
    photographed(event, Head(start_numbers=(1, 2, 3, 4), scorer=2), kop_rows(TIED))
    assert points(event) == {1: (3.5, 6), 2: (3.5, 6), 3: (2, -2), 4: (1, -10)}
    assert not any(line.wins for line in standings.results(event).players)


def test_a_total_with_the_tie_point_in_it_shows_who_scored(tmp_path):
    event = kop(tmp_path, 20)
    send(event, (1, 2, 3, 4), kop_rows(TIED, total=(6, 7, -3, -10)))
    assert (asks(event), points(event)[2], points(event)[3]) == ([], (4, 7), (2, -3))


def test_changing_a_setting_audits_every_sheet_again(tmp_path):
    event = kop(tmp_path, 20)
    send(event, (1, 2, 3, 4), kop_rows(TIED))
    send(event, (5, 6, 7, 8), kop_rows())
    events.change(event, events.overview(event).version, settings={"tie_point": "off", "plus_bonus": "off"}, who=WHO)
    assert (asks(event), points(event)[1], points(event)[5]) == ([], (3.5, 6), (4, 23))


def test_the_same_file_twice_counts_once(tmp_path):
    event = kop(tmp_path, 20)
    data = as_csv("3142", kop_rows())
    receipts = [intake.receive(event, name, data, who=WHO) for name in ("a.csv", "b.csv")]
    assert [receipt.duplicate for receipt in receipts] == [False, True]
    assert (len(sheets.listed(event)), asks(event), points(event)) == (1, [], ORDER)


def test_a_second_sheet_of_a_table_is_the_organisers_choice(tmp_path, refused):
    event = kop(tmp_path, 20)
    first, second = send(event, (1, 2, 3, 4), kop_rows()), send(event, (3, 1, 4, 2), kop_rows())
    (question,) = review.questions(event)
    assert (question.ask, question.sheet, question.other, points(event)[1]) == ("second", second, first, (5, 23))
    assert sheets.board(event, 1)[0].state == "review"
    review.choose(event, second, first, who=WHO)
    assert (asks(event), points(event), state(event, first)) == ([], ORDER, "set-aside")
    with refused("event.chosen-meanwhile"):
        review.choose(event, first, second, who="somebody else")


def test_a_second_sheet_does_not_take_the_place_of_a_slipped_one_unasked(tmp_path):
    event = kop(tmp_path, 20)
    first, second = send(event, (1, 2, 3, 4), kop_rows(total=(0, 0, 0, 1))), send(event, (3, 1, 4, 2), kop_rows())
    assert (state(event, second), points(event)) == ("review", {})
    review.choose(event, second, first, who=WHO)
    assert (asks(event), points(event)) == ([], ORDER)


def test_a_sheet_of_unknown_players_does_not_hold_up_the_tables_own(tmp_path):
    event = kop(tmp_path, 20)
    stray, own = send(event, (3, 1, 4, "Somebody Else"), kop_rows(), 1, 1), send(event, (3, 1, 4, 2), kop_rows())
    assert (state(event, own), points(event), standings.results(event).final) == ("verified", ORDER, False)
    review.choose(event, own, stray, who=WHO)
    assert (asks(event), state(event, stray)) == ([], "set-aside")


def test_a_retaken_photo_ends_the_question_about_the_bad_one(tmp_path):
    event = kop(tmp_path, 20)
    receipt = intake.receive(event, "empty.jpg", b"", round=1, table=1, who=WHO)
    assert (receipt.retake.code, sheets.board(event, 1)[0].state) == ("files.empty", "unreadable")
    send(event, (3, 1, 4, 2), kop_rows())
    assert (asks(event), sheets.board(event, 1)[0].state) == ([], "verified")


FIRST, SECOND = (2, 2, 5, -2), (-2, -2, -2, 12)


def test_a_tables_evening_follows_the_walking_pairs(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    sheet = send(event, (2, 1), set_rows(FIRST, SECOND), 1, 1)
    assert sheets.view(event, sheet).names == ("", "Pair 1")
    assert points(event) == {2: (9, 7), 1: (8, -13), 4: (12, 6)}


def test_two_names_over_an_evening_do_not_say_whose_evening_it_is(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    sheet = send(event, (2, 1), set_rows(FIRST, SECOND))
    assert (why(event), points(event)) == (["event.whose-evening"], {})
    placing = review.proposed(event, sheet, 1, 1, first_column=2)
    assert placing.meetings == (Meeting(1, 1, (2, 1)), Meeting(2, 1, (4, 1)))


@pytest.mark.parametrize("table", [None, 1])
def test_a_walking_pairs_own_evening_stays_theirs_whichever_table_it_began_at(tmp_path, table):
    event = troefcall(tmp_path, rounds=2)
    send(event, (2, "Opponents"), set_rows(FIRST, SECOND), 1, table)
    assert points(event) == {2: (21, 13), 1: (2, -7), 3: (6, -6)}


def test_an_evening_at_a_table_where_nobody_stays_is_asked_with_that_tables_pairs(tmp_path):
    event = troefcall(tmp_path, 5, "fewest-repeats", rounds=2)
    first, second = (seats(event, round)[0] for round in (1, 2))
    sheet = send(event, first, set_rows(FIRST, SECOND), 1, 1)
    assert (why(event), points(event)) == (["event.whose-evening"], {})
    assert review.proposed(event, sheet, 1, 1).meetings == (Meeting(1, 1, first), Meeting(2, 1, second))


def test_one_written_number_does_not_place_a_set(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    photographed(event, Head(round=1, table=1, start_numbers=(2, None)), set_rows(FIRST))
    assert (asks(event), points(event)) == (["whose"], {})


def test_a_set_on_two_sheets_counts_once(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    send(event, (2, "Opponents"), set_rows(FIRST, SECOND))
    send(event, (1, "Opponents"), set_rows([-value for value in FIRST], (2, 2, 2, 2)))
    assert asks(event) == []
    assert points(event) == {2: (21, 13), 1: (10, 1), 3: (6, -6), 4: (0, -8)}


def test_a_disagreement_is_a_finding_and_the_other_sets_count(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    first = send(event, (2, "Opponents"), set_rows(FIRST, SECOND))
    second = send(event, (1, "Opponents"), set_rows((-2, -2, -2, 2), (2, 2, 2, 2)))
    assert (why(event), state(event, second)) == (["event.sets-disagree"], "discrepancy")
    assert points(event) == {2: (12, 6), 1: (8, 8), 3: (6, -6), 4: (0, -8)}
    review.choose(event, first, second, who=WHO)
    assert (asks(event), points(event)[1], points(event)[2]) == ([], (10, 1), (21, 13))


def test_each_fifteen_is_asked_about_once(tmp_path):
    event = troefcall(tmp_path, rounds=2)
    send(event, (2, "Opponents"), set_rows((15, 2, 2, -15), SECOND))
    send(event, (1, 2), set_rows((-15, -2, -2, 15)))
    for baunie, left in ((True, 2), (False, 1)):
        assert asks(event) == ["fifteen"] * left
        question = review.questions(event)[0]
        review.mark_fifteen(event, question.sheet, question.version, question.row, baunie, who=WHO)
    assert asks(event) == []
    assert [(line.number, line.big) for line in standings.results(event).baunies] == [(2, 1)]


def test_a_placing_that_cannot_be_is_refused(tmp_path, refused):
    event = kop(tmp_path, 20)
    view = sheets.view(event, photographed(event, Head(), kop_rows()))
    meeting = Meeting(1, 1, (1, 2, 3, 4))
    for wrong, key in (({"players": (1, 1, 3, 4)}, "pick-players"), ({"round": 5}, "no-such-round")):
        with refused(f"event.{key}"):
            review.place(event, view.id, view.version, Placing((replace(meeting, **wrong),)), who=WHO)


def test_a_stand_in_needs_no_start_number(tmp_path):
    event = kop(tmp_path, 3)
    photographed(event, Head(round=1, table=1, start_numbers=(3, 1, None, 2)), kop_rows())
    assert points(event) == {number: ORDER[number] for number in (1, 2, 3)}


def test_stand_ins_may_be_called_anything(tmp_path):
    event = kop(tmp_path, 2)
    send(event, ("Guest", 1, "Barman", 2), kop_rows(), 1, 1)
    assert points(event) == {1: (3, -1), 2: (1, -13)}


def test_a_sender_who_contradicts_the_sheets_columns_is_asked(tmp_path):
    event = kop(tmp_path, 20)
    intake.take(event, File("sheet.csv", as_csv("3142", kop_rows())), intake.said(event, 1, 1, "1342"), WHO)
    assert (asks(event), points(event)) == (["whose"], {})


def test_a_sheet_that_rivals_two_others_gives_nobody_a_second_result(tmp_path):
    event = kop(tmp_path, 8, "none", rounds=1)
    send(event, (1, 2, 3, 4), kop_rows(total=(0, 0, 0, 1)))
    send(event, (5, 6, 7, 8), kop_rows())
    send(event, (1, 2, 7, 8), kop_rows())
    results = standings.results(event)
    assert (max(line.played for line in results.players), results.final) == (1, False)
