"""Shorthand, placeholders and people who are listed but do not play. " // " stands for a new line."""

import pytest

from pipeline.intake.typed.lists import read_seating
from pipeline.intake.typed.rosters import read_roster
from pipeline.refusal import Refusal
from tests.typed.test_lists import csv, left_out, told
from tests.typed.workbooks import xlsx


@pytest.mark.parametrize(
    ("text", "entries", "notes"),
    [
        ("Lp.;Zawodnik // 1;Ala // 4;Ola //  // Sędzia główny;Jan Lis", "1 Ala | 4 Ola", ["Sędzia główny; Jan Lis"]),
        ("Naam // Ann // Wachtlijst // Bob // Dames // Els", "Ann | Els, Dames: x", ["Wachtlijst", "Bob", "Dames"]),
        ("Lp;Naam // ;Ann (afgemeld) // 1;Bob // 2;Els", "1 Bob | 2 Els", ["Ann (afgemeld)"]),
        ("Gracz;Uwagi // Ala;rezygnacja // Ola;", "Ola", ["Ala; rezygnacja"]),
        ("Wachtlijst // Naam // Bob", "Bob", []),
        ("Naam // Dames // Ann // Pagina 1 // Els", "Ann, Dames: x | Els, Dames: x", ["Dames", "Pagina 1"]),
        (
            "Seniorzy // Gracz;Klub // Jan;A // Juniorzy // Gracz;Klub // Olek;B",
            "Jan, A, Seniorzy: x | Olek, B, Juniorzy: x",
            ["Juniorzy"],
        ),
        ("Team: Owls;;Team: Bats // Name;;Name // Ann;;Bob", "Ann, Owls | Bob, Bats", []),
        ("Zawodnik // KS Buk // Ala // LZS Opalenica // Ola", "Ala, KS Buk | Ola, LZS Opalenica", []),
        (
            "Name;Club // Ala;Buk // Ola;-||- // Ela;jw. // Jan;- // Iza;brak",
            "Ala, Buk | Ola, Buk | Ela, Buk | Jan | Iza",
            [],
        ),
        (
            "Name;Team // Ala;Asy // Ola; // Jan;Damy // Iza;",
            "Ala, Asy | Ola, Asy | Jan, Damy | Iza, Damy",
            ["lists.filled-down"],
        ),
        ("Name;Club // Ala;Asy // Ola; // Jan;Damy // Iza;", "Ala, Asy | Ola | Jan, Damy | Iza", []),
        ("Name;Club;Id // Jan;A;- // Jan;B;- // Ola;B;gość", "Jan, A | Jan, B | Ola, B", []),
        ("Name;Id // Jan;12 // Ola;12 // Ela;13", "Jan | Ola | Ela, 13", ["12"]),
        ("Achternaam;Voorl.;Tussenv. // Vries;J.;de", "J. de Vries", []),
        ("Zawodnik // 1. Ala // 5) Ola", "1 Ala | 5 Ola", []),
        (
            "Naam // Ann // vacant // N.N. // 1 spelers // www.club.nl // 1",
            "Ann",
            ["vacant", "N.N.", "1 spelers", "www.club.nl", "1"],
        ),
        ("Name;Club // Ann;A // Bob;B //  // See you there", "Ann, A | Bob, B | See you there", ["See you there"]),
        ("Name;Partner // Ann;Bob // Bob;Ann", "Ann, Ann & Bob | Bob, Ann & Bob", ["Bob", "Ann"]),
    ],
)
def test_players(text, entries, notes):
    roster = read_roster(csv(text))
    assert (told(roster), left_out(roster.notes)) == (entries, notes)


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Koppelnr;1e speler;2e speler // 3;Ann;Bob", "3 Ann & Bob"),
        ("Wat is je naam?;Naam van je maat // Ann;Bob // Bob;Ann", "Ann & Bob"),
        (
            "Club;Koppel // Asy;A & B // ;C & D // Nel;E & F // ;G & H",
            "A & B, Asy | C & D, Asy | E & F, Nel | G & H, Nel",
        ),
        ("Naam;Lidnr;Naam;Lidnr // Ann;7;Bob;8 // Els;9;Wim;", "Ann & Bob, 7 & 8 | Els & Wim"),
    ],
)
def test_pairs(text, entries):
    assert told(read_roster(csv(text), pairs=True)) == entries


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Ala Lis // Ola Kot", "Ala Lis | Ola Kot"),
        ("Player 1 // Player 2", "Player 1 | Player 2"),
        ("- Ala, // • Ola", "Ala | Ola"),
        ("1. Ala // 2) Ola // 3.", "1 Ala | 2 Ola"),
        ("7 Ala // 5 Ola", "7 Ala | 5 Ola"),
        ("7,Ala // 5,Ola", "7 Ala | 5 Ola"),
        ("7\tAla // 5\tOla", "7 Ala | 5 Ola"),
        ("Turniej // 1;Ala // 2;Ola // Razem 2", "1 Ala | 2 Ola"),
        ("Ala // 3 Asy // Ola", "Ala | 3 Asy | Ola"),
    ],
)
def test_names_need_no_header(text, entries):
    roster = read_roster(csv(text))
    assert (told(roster), roster.notes[0].key) == (entries, "lists.no-header")


def test_a_title_over_numbered_names_is_left_out():
    roster = read_roster(csv("Club evening // 1. Ala // 2. Ola"))
    assert (told(roster), left_out(roster.notes)) == ("1 Ala | 2 Ola", ["Club evening"])


def test_a_workbook_of_names_needs_no_header_and_its_line_numbers_may_shift():
    roster = read_roster(xlsx(("Blad1", [["", 1, "Ann & Bob"], ["", 2, "Els & Jan"]], [])), pairs=True)
    assert (told(roster), roster.only_line_numbers) == ("1 Ann & Bob | 2 Els & Jan", True)


def test_a_worksheet_of_those_who_withdrew_is_left_out():
    roster = read_roster(xlsx(("Spelers", [["Naam"], ["Ann"]], []), ("Afmeldingen", [["Naam"], ["Bob"]], [])))
    assert (told(roster), left_out(roster.notes)) == ("Ann", ["Afmeldingen"])


def test_two_columns_of_opponents_are_no_roster_of_pairs():
    with pytest.raises(Refusal, match="no-roster-header"):
        read_roster(csv("Thuis;Uit // Ann;Bob"), pairs=True)


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("Ronde;Tafel;Wij;Zij // 1e;1;A;B // 2e ronde;1;B;A", [(1, 1, "AB"), (2, 1, "BA")]),
        ("Set;Tafel;Zittend koppel;Lopend koppel // 1;2;B;A", [(1, 2, "BA")]),
        ("Zawodnik;I runda;Runda II // A;1;2", [(1, 1, "A"), (2, 2, "A")]),
        ("Koppel;Tafel ronde 1;Tafel ronde 2 // A;3;1", [(1, 3, "A"), (2, 1, "A")]),
        ("Runda;Zawodnik;Stół // 1;A;1 // 1;B;1 // 1;C; // 1;D;2", [(1, 1, "AB"), (1, 2, "D")]),
    ],
)
def test_seatings(text, tables):
    assert [(one.round, one.table, "".join(one.players)) for one in read_seating(csv(text))[0]] == tables


def test_a_reserve_is_not_seated_at_the_table_above():
    with pytest.raises(Refusal, match="no-place"):
        read_seating(csv("Runda 1 // Stół;Zawodnik // 1;A // ;B // Rezerwa // ;C"))
