"""The log's before and after, in the user's language."""

import pytest

from pipeline.sheet import Kind
from pipeline.tournament.model import Act, Entry, Method, Plan, Ruling
from pipeline.usecases import corrections, events, keeping, review, roster, seating, sheets
from pipeline.usecases.log_wording import LogWording
from pipeline.wording import LANGUAGES
from tests.event.club import TIED, WHO, kop, kop_rows, send, set_rows, troefcall


def latest(event, language):
    change = keeping.log(event, language=language)[0]
    return change.before, change.after


def test_changes_of_the_tournament_are_told_in_its_users_words(tmp_path):
    event = kop(tmp_path, 20)
    events.change(event, events.overview(event).version, settings={"tie_point": "off"}, who=WHO)
    assert latest(event, "nl")[1] == "De schrijver krijgt 1 klein punt van de laagste kaart: nooit"
    seating.swap(event, 1, 1, 2, who=WHO)
    assert latest(event, "pl") == tuple(
        f"Runda 1, stół 1: Player {a}, Player {b}, Player 3, Player 4" for a, b in ((1, 2), (2, 1))
    )
    roster.edit(event, Entry("Ola", "Example Club", number=1), who=WHO)
    assert latest(event, "pl") == ("1 Player 1", "1 Ola, Example Club")
    roster.miss(event, 1, 2, who=WHO)
    assert "1 Ola, Example Club, mist: Ronde 2" in latest(event, "nl")[1]


def test_changes_of_a_sheet_are_told_in_its_users_words(tmp_path):
    event = kop(tmp_path, 20)
    sheet = send(event, (1, 2, 3, 4), kop_rows(TIED))
    review.name_scorer(event, sheet, "2", "3", who=WHO)
    assert latest(event, "pl") == ("", "Notujący: kolumna 2; Najniższa karta: kolumna 3")
    review.rule(event, sheet, sheets.view(event, sheet).version, Ruling(Act.VOID, "Misdeal", 4), who=WHO)
    assert latest(event, "en") == ("", "5: Void this line (Misdeal)")
    corrections.correct(
        event, sheet, sheets.view(event, sheet).version, 44, (6, 6, -2, -10), kind=Kind.SUBTOTAL, who=WHO
    )
    assert latest(event, "nl") == ("45: Totaal 6 6 -2 -10", "45: Subtotaal 6 6 -2 -10")


def test_a_marked_fifteen_is_told(tmp_path):
    event = troefcall(tmp_path)
    sheet = send(event, (1, 2), set_rows((2, 15, 2, 2)), 1, 1)
    review.mark_fifteen(event, sheet, sheets.view(event, sheet).version, 1, False, who=WHO)
    assert latest(event, "nl") == ("", "2: Straf")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_way_of_seating_has_its_own_words(language):
    wording = LogWording(language, {}, False)
    assert len({wording.before_and_after([(0, None, Plan(method, 7))]) for method in Method}) == len(Method)
