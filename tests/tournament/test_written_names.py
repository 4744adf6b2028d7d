"""Placing by handwriting. The writings are made up here, so that each test says exactly what the reader saw."""

from math import log

import numpy as np
import pytest

from pipeline.cli.report import stored_report
from pipeline.lettering import ALPHABET, Writing, WrittenHead
from pipeline.reading.names import packed
from pipeline.readings import Head
from pipeline.sheet import Kind, Row
from pipeline.tournament.lexicon import Lexicon
from pipeline.tournament.model import Entry
from pipeline.usecases import review, sheets, whose
from pipeline.verdict.record import Meeting
from tests.tournament.club import ORDERED, kop, kop_rows, send, set_rows, tournament, troefcall
from tests.tournament.test_whose_sheet import photographed

NAMES = [
    *("Zenon Kot", "Ewa Nowak", "Jan Wiśniewski", "Łukasz Bąk"),
    *("Marek Kotek", "Ewa Sikora", "Jan Kowalski", "Johannes van der Berg"),
    *("Adam Lis", "Piotr Mazur", "Ola Wrona", "Igor Sowa"),
    *("Adam Król", "Piotr Duda", "Ola Zając", "Igor Pawlak"),
    *("Anna Baran", "Karol Dudek", "Maria Wilk", "Filip Gajda"),
]
FIRST_TABLE = "wisniewski kot bak nowak"
OTHER_HANDS = [*ORDERED, (1, 1, -1, -1), (1, 1, -1, -1)]


def ink(*steps, **more):
    """A step is a letter that is clear, or the letters that it may as well be; `_` is none."""
    rows = []
    for letters in steps:
        for signs in (letters, "_"):
            rows.append(np.full(len(ALPHABET), 1e-6))
            np.add.at(rows[-1], [ALPHABET.index(sign) for sign in signs], 1 / len(signs))
    return Writing(packed(np.array(rows)), **more)


def head(*names, round=(), table=(), **more):
    names = [part for name in names for part in (name.split() if isinstance(name, str) else [name])]
    columns = tuple(Writing() if name == "-" else ink(*name) if isinstance(name, str) else name for name in names)
    return Head(written=WrittenHead(columns, round, table), **more)


@pytest.fixture
def club(tmp_path):
    return kop(tmp_path, list(map(Entry, NAMES)), rounds=1)


def outcome(tournament_file, sheet):
    """The players that it counts for, or why it is asked about."""
    view = sheets.view(tournament_file, sheet)
    asked = [question.finding.code.partition("whose-")[2] for question in view.questions if question.ask == "whose"]
    return asked[0] if asked else view.placing.first.players


def placed(tournament_file, head, hands=ORDERED):
    return outcome(tournament_file, photographed(tournament_file, head, kop_rows(hands)))


def test_the_forward_algorithm_adds_up_every_alignment():
    likelihoods = Lexicon(["kot", "kat", "kott", "ko"]).likelihoods(ink("k", "oa", "t_"))
    assert [likelihoods[name] for name in ("kot", "kat", "ko")] == pytest.approx([log(0.25)] * 3, abs=0.05)
    assert likelihoods["kott"] < -12


@pytest.mark.parametrize("name", ["kot", "zenon", "zenek", "zenonkot", "kotzenon", "zkot", "zenekk", "1", "1kot"])
def test_every_form_of_a_name_places_a_sheet(club, name):
    assert placed(club, head("wisniewski", name, "bak nowak")) == (3, 1, 4, 2)


@pytest.mark.parametrize("name", ["Berg", "vd Berg", "J. van der Berg", "Hans", "Berg, Jan", "8 Johannes"])
def test_typed_heads_have_the_same_forms(club, name):
    assert outcome(club, send(club, ("Kotek", "Ewa S.", name, "Kowalski"), kop_rows())) == (5, 6, 8, 7)


def test_a_weak_reading_is_enough(club):
    nowak = ink("nh", "oa", "wu", "ao", "kh")
    assert placed(club, head("wisniewski kot bak", nowak)) == (3, 1, 4, 2)


@pytest.mark.parametrize(
    "fourth",
    ["grzelak", "nowakowski", "nowaczyk", "sikora", "-", "77", ink(*["nmuwoak"] * 9), ink(*"nowak", struck=True)],
)
def test_the_seating_never_speaks_for_a_column(club, fourth):
    assert placed(club, head("wisniewski kot bak", fourth)) in ("players", "not-seated", "altered")
    (question,) = review.questions(club)
    assert (question.columns, question.proposed[0].table, question.proposed[0].players[:3]) == ((3,), 1, (3, 1, 4))


def test_a_player_of_another_table_is_proposed_as_written(club):
    placed(club, head("wisniewski kot bak sikora"))
    (question,) = review.questions(club)
    assert question.proposed == (Meeting(1, 1, (3, 1, 4, 6)),)
    report = stored_report(sheets.view(club, question.sheet))
    assert report["proposed"] == ("Jan Wiśniewski", "Zenon Kot", "Łukasz Bąk", "Ewa Sikora")
    assert [finding["code"] for finding in report["findings"]] == ["whose-not-seated"]


def test_a_look_alike_is_asked_about_until_his_own_table_is_in(tmp_path, club):
    unclear = head("wisniewski", ink(*"kot", "e_", "k_"), "bak nowak")
    sheet = photographed(club, unclear, kop_rows())
    assert outcome(club, sheet) == "players"
    assert review.questions(club)[0].proposed == (Meeting(1, 1, (3, 1, 4, 2)),)
    assert placed(club, head("kotek sikora kowalski berg"), OTHER_HANDS) == (5, 6, 7, 8)
    assert outcome(club, sheet) == (3, 1, 4, 2)
    placed(club, head(FIRST_TABLE), OTHER_HANDS)
    assert (outcome(club, sheet), sheets.view(club, sheet).state) == ((3, 1, 4, 2), "verified")


@pytest.mark.parametrize(
    ("kotek", "result"), [(("ee_", "kk_"), (3, 1, 4, 2)), (("e" + "_" * 20, "k" + "_" * 20), "players")]
)
def test_look_alikes_settle_each_other_where_each_column_favours_its_own(club, kotek, result):
    sheet = photographed(club, head("wisniewski", ink(*"kot", "e" + "_" * 20, "k" + "_" * 20), "bak nowak"), kop_rows())
    assert outcome(club, sheet) == "players"
    placed(club, head(ink(*"kot", *kotek), "sikora kowalski grzelak"), OTHER_HANDS)
    assert outcome(club, sheet) == result


def test_two_at_a_table_whom_the_writing_does_not_tell_apart(tmp_path):
    club = kop(tmp_path, list(map(Entry, ("Jan Bielak", "Adam Bielik", "Ola Lis", "Ewa Sowa"))), rounds=1)
    either = ink(*"biel", "ai", "k")
    assert placed(club, head(either, either, "lis sowa")) == "players"
    assert review.questions(club)[0].proposed == (Meeting(1, 1, (None, None, 3, 4)),)
    assert placed(club, head(either, "bielak lis sowa")) == (2, 1, 3, 4)


def test_tables_of_the_same_first_names_need_a_number_or_the_others_sheet(club):
    names = "adam piotr ola igor"
    first = photographed(club, head(names), kop_rows())
    assert outcome(club, first) == "players"
    assert placed(club, head(names, table=((4, -0.01), (9, -5.0)))) == (13, 14, 15, 16)
    assert outcome(club, first) == "players"  # the same totals: it may be that sheet again
    assert placed(club, head(names), OTHER_HANDS) == (9, 10, 11, 12)


@pytest.mark.parametrize(("table", "result"), [(((2, -0.01),), "not-seated"), (((7, -0.5), (1, -1.0)), (3, 1, 4, 2))])
def test_a_written_table_must_not_disagree(club, table, result):
    assert placed(club, head(FIRST_TABLE, table=table)) == result


def test_no_names_get_no_proposal(club):
    assert placed(club, head("- - - -", table=((1, 0.0),))) == "players"
    assert not any(review.questions(club)[0].proposed[0].players)


@pytest.mark.parametrize(
    ("names", "result"),
    [
        (head("jan - - ewa"), (3, 1, 4, 2)),
        (head(ink(*["nmuwoak"] * 6), "- - -"), (3, 1, 4, 2)),
        (head("kot wisniewski - -"), "name-and-number"),
        (head("- - grzelak -"), "name-and-number"),
    ],
)
def test_a_name_that_contradicts_a_start_number_is_asked_about(club, names, result):
    assert placed(club, Head(written=names.written, start_numbers=(3, 1, 4, 2))) == result


def test_columns_that_are_numbered_from_the_left_name_nobody(club):
    assert placed(club, head("1 2 3 4")) == "players"
    assert not any(review.questions(club)[0].proposed[0].players)
    assert placed(club, head("2 1 3 4"), OTHER_HANDS) == (2, 1, 3, 4)


@pytest.mark.parametrize(("son", "result"), [("Piotr Kot", "players"), ("Piotr Kot jr", (2, 1, 3, 4))])
def test_junior_is_no_initial(tmp_path, son, result):
    club = kop(tmp_path, list(map(Entry, ("Jan Kot", son, "Ola Lis", "Ewa Sowa"))), rounds=1)
    assert placed(club, head(ink(*"kotj", "r" * 100 + "_"), "kot lis sowa")) == result


def test_the_initial_of_a_namesake_contradicts_a_start_number(tmp_path):
    club = kop(tmp_path, list(map(Entry, ("Zenon Nowak", "Ewa Nowak", "Ola Lis", "Jan Sowa"))), rounds=1)
    ewa = ink(*"nowak", "e" * 20 + "_")
    assert placed(club, head(ewa, "- - -", start_numbers=(1, 2, 3, 4))) == "name-and-number"
    assert placed(club, head(ewa, "nowak - -", start_numbers=(2, 1, 3, 4)), OTHER_HANDS) == (2, 1, 3, 4)


def test_a_changed_head_is_asked_about_whatever_it_says(club):
    assert placed(club, head(FIRST_TABLE, start_numbers=(3, 1, 4, 2), altered=True)) == "altered"


def test_with_no_seating_the_roster_decides(tmp_path):
    club = kop(tmp_path, list(map(Entry, NAMES)), "none", rounds=2)
    assert placed(club, head("sikora gajda mazur ewa")) == (6, 20, 10, 2)
    assert placed(club, head("kowalski baran dudek adam")) == "players"
    assert placed(club, head("kowalski baran dudek grzelak")) == "players"
    assert placed(club, head("sikora baran dudek wilk"), OTHER_HANDS) == "round"


@pytest.mark.parametrize("names", ["pietjan bosdekker", "smitenjansen kees", "jansensmit 2"])
def test_a_pair_goes_by_either_or_both_of_its_names(tmp_path, names):
    pairs = ["Jan Smit & Pieter Jansen", "Cornelis Bos / Els Dekker", "Anna Vos & Wim Kok", "De Troeven"]
    evening = troefcall(tmp_path, list(map(Entry, pairs)), rounds=2)
    assert outcome(evening, photographed(evening, head(names), set_rows((2, 2, 5, -2)))) == (1, 2)


def test_tables_of_three_and_five(tmp_path):
    club = tournament(tmp_path, "zero-sum", list(map(Entry, NAMES[:8])), "none", rounds=1)
    for names, players in (("bak kot nowak", (4, 1, 2)), ("kotek sikora berg kowalski wisniewski", (5, 6, 8, 7, 3))):
        hand = (len(players) - 1, *[-1] * (len(players) - 1))
        rows = [Row(Kind.HAND, hand, 1), Row(Kind.HAND, hand, 2), Row(Kind.TOTAL, tuple(2 * one for one in hand))]
        assert outcome(club, photographed(club, head(names), rows)) == players


def test_picked_players_do_not_go_along_to_another_table(club):
    sheet = photographed(club, head("kotek sikora kowalski grzelak"), kop_rows())
    picked = (3, 1, 4, 2)

    def moved(before, after):
        return whose.moved(club, sheet, (Meeting(1, before, picked),), (Meeting(1, after, picked),))[0].players

    assert moved(1, 3) == (None,) * 4
    assert moved(1, 2) == (5, 6, 7, 8)
    assert moved(None, 1) == moved(3, 3) == picked
