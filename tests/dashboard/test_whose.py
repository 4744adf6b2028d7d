"""The question "Whose sheet is this?" in the browser."""

import pytest
from playwright.sync_api import expect

from pipeline.tournament.model import Entry
from pipeline.usecases import sheets
from pipeline.verdict.record import Meeting
from tests.tournament.club import kop, kop_rows, points, send
from tests.tournament.test_written_names import NAMES


def asked_about(organiser, names, table=None):
    tournament_file = kop(organiser.server.folder, list(map(Entry, NAMES)), rounds=1)
    sheet = send(tournament_file, names, kop_rows(), 1, table)
    organiser.visit(tournament_file, "review")
    organiser.asked()
    return tournament_file, sheet


def expect_players(organiser, *players):
    for column, player in zip(organiser.question.locator("[name=player]").all(), players, strict=True):
        expect(column).to_have_value(str(player))


def test_one_key_confirms_the_proposal_beside_the_written_names(organiser):
    tournament_file, sheet = asked_about(organiser, ("Jan", "Zenek", "Gruby", "Ewa"))
    expect(organiser.question.locator(".placing th q")).to_have_text(["Jan", "Zenek", "Gruby", "Ewa"])
    expect(organiser.question.locator("select.unsure")).to_have_value("4")
    organiser.answer("Enter")
    assert sheets.view(tournament_file, sheet).placing.meetings == (Meeting(1, 1, (3, 1, 4, 2)),)


@pytest.mark.parametrize("in_a_hurry", [False, True])
def test_correcting_the_table_never_gives_the_old_tables_players_the_points(organiser, in_a_hurry):
    tournament_file, _ = asked_about(organiser, ("a", "b", "c", "d"), table=1)
    organiser.page.keyboard.type("314")
    expect_players(organiser, 3, 1, 4, 2)
    table = organiser.question.locator("[name=table]")
    if in_a_hurry:  # the answer is sent before the page has been told of the change
        table.evaluate("box => box.value = 2")
        organiser.click("These are the players")
        organiser.sees("The table has changed")
    else:
        table.fill("2")
        table.press("Enter")
    expect_players(organiser, "", "", "", "")
    assert points(tournament_file) == {}
    organiser.answer("2", "1", "3", "Enter")
    assert points(tournament_file).keys() == {5, 6, 7, 8}


def test_typing_a_name_into_a_list_is_no_shortcut(organiser):
    asked_about(organiser, ("a", "b", "c", "d"), table=1)
    organiser.question.locator("[name=player]").first.focus()
    organiser.page.keyboard.type("Ola Z")
    expect_players(organiser, 15, "", "", "")
