"""The log's before and after, in the user's language."""

import pytest

from pipeline.sheet import Kind
from pipeline.text.log import LogWording
from pipeline.tournament.model import Entry, Method, Plan
from pipeline.usecases import corrections, history, review, roster, seating, sheets, tournaments
from pipeline.verdict.record import Act, Ruling
from pipeline.wording import LANGUAGES
from tests.tournament.club import TIED, WHO, kop, kop_rows, send, set_rows, troefcall


def latest(tournament_file, language):
    change = history.log(tournament_file, language=language)[0]
    return change.before, change.after


def test_changes_of_the_tournament_are_told_in_its_users_words(tmp_path):
    tournament_file = kop(tmp_path, 20)
    tournaments.change(
        tournament_file, tournaments.overview(tournament_file).version, settings={"tie_point": "off"}, who=WHO
    )
    assert latest(tournament_file, "nl")[1] == "De schrijver krijgt 1 klein punt van de laagste kaart: nooit"
    seating.swap(tournament_file, 1, 1, 2, who=WHO)
    assert latest(tournament_file, "pl") == tuple(
        f"Runda 1, stół 1: Player {a}, Player {b}, Player 3, Player 4" for a, b in ((1, 2), (2, 1))
    )
    roster.edit(tournament_file, Entry("Ola", "Example Club", number=1), who=WHO)
    assert latest(tournament_file, "pl") == ("1 Player 1", "1 Ola, Example Club")
    roster.miss(tournament_file, 1, 2, who=WHO)
    assert "1 Ola, Example Club, mist: Ronde 2" in latest(tournament_file, "nl")[1]


def test_changes_of_a_sheet_are_told_in_its_users_words(tmp_path):
    tournament_file = kop(tmp_path, 20)
    sheet = send(tournament_file, (1, 2, 3, 4), kop_rows(TIED))
    review.name_scorer(tournament_file, sheet, "2", "3", who=WHO)
    assert latest(tournament_file, "pl") == ("", "Notujący: kolumna 2; Najniższa karta: kolumna 3")
    review.rule(
        tournament_file, sheet, sheets.view(tournament_file, sheet).version, Ruling(Act.VOID, "Misdeal", 4), who=WHO
    )
    assert latest(tournament_file, "en") == ("", "Hand 5: Void this line (Misdeal)")
    corrections.correct(
        tournament_file,
        sheet,
        sheets.view(tournament_file, sheet).version,
        44,
        (6, 6, -2, -10),
        kind=Kind.SUBTOTAL,
        who=WHO,
    )
    assert latest(tournament_file, "nl") == ("Totaal: 6 6 -2 -10", "Subtotaal: 6 6 -2 -10")


def test_a_marked_fifteen_is_told(tmp_path):
    tournament_file = troefcall(tmp_path)
    sheet = send(tournament_file, (1, 2), set_rows((2, 15, 2, 2)), 1, 1)
    review.mark_prize(tournament_file, sheet, sheets.view(tournament_file, sheet).version, 1, False, who=WHO)
    assert latest(tournament_file, "nl") == ("", "Spel 2: Straf")


def test_each_ruling_is_told_with_its_set_also_when_it_is_given_again(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    sheet = send(tournament_file, (1, 2), set_rows((2, 5, 2, 2), (2, 2, 2, -2)), 1, 1)
    for result in (0, 1, 1):
        penalty = Ruling(Act.PENALTY, values=(0, 2), result=result)
        review.rule(tournament_file, sheet, sheets.view(tournament_file, sheet).version, penalty, who=WHO)
        assert latest(tournament_file, "en") == ("", f"Set {result + 1} of this sheet: Add a penalty: 0 2")
    review.unrule(tournament_file, sheet, sheets.view(tournament_file, sheet).version, 2, who=WHO)
    assert latest(tournament_file, "en") == ("Set 2 of this sheet: Add a penalty: 0 2", "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_way_of_seating_has_its_own_words(language):
    wording = LogWording(language, {}, False)
    assert len({wording.before_and_after([(0, None, Plan(method, 7))]) for method in Method}) == len(Method)
