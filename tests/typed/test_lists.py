"""Rosters, seatings and totals as clubs keep them. In these tables, " // " stands for a new line."""

import datetime
import io
import random
import zipfile

import pytest
import xlsxwriter

from pipeline.intake.typed.lists import Seated, read_seating, read_totals
from pipeline.intake.typed.rosters import read_roster
from pipeline.refusal import Refusal
from pipeline.tournament.names import surname_of
from tests.typed.workbooks import FORMATS, ods, xls, xlsx


def csv(text):
    return text.replace(" // ", "\n").encode()


def in_workbook(save):
    return lambda text: save(("List", [line.split(";") for line in text.split(" // ")], []))


SAVED = pytest.mark.parametrize("saved", [csv, *map(in_workbook, FORMATS)], ids=["csv", "xlsx", "xls", "ods"])


def told(roster):
    return " | ".join((f"{entry.number} " if entry.number else "") + entry.described() for entry in roster.entries)


def left_out(notes):
    return [note.context.get("text") or note.context.get("name") or note.key for note in notes]


@SAVED
@pytest.mark.parametrize(
    ("text", "entries", "notes"),
    [
        ("name // ----- // Kowalski, Jan", "Kowalski, Jan", []),
        ("Voornaam;Tussenvoegsel;Achternaam // Jan;van der;Berg", "Jan van der Berg", []),
        ("name;club // Zoe\u0308  de\xa0Wit;", "Zoë de Wit", []),
        ("Nr startowy;Zawodnik // 7;Ala // ;Ela // 2.;Ola", "7 Ala | Ela | 2 Ola", []),
        ("number;name;id;Category // 12;Ala;A-17;women // 3;Jan;;", "12 Ala, A-17, Category: women | 3 Jan", []),
        ("Nr;Naam // 880123;Ann // 880456;Bob", "Ann, 880123 | Bob, 880456", ["lists.numbers-are-ids"]),
        ("Nazwisko;Imię // Sum;Ewa // Lis;Ola // Suma;Jan", "Ewa Sum | Ola Lis | Jan Suma", []),
        ("name;club // Suma;KS // Sędzia;KS // Total;2", "Suma, KS | Sędzia, KS", ["Total; 2"]),
        ("name // Suma // Razem Jan // Lis // Razem", "Suma | Razem Jan | Lis", ["Razem"]),
        ("Lp.;Nazwisko;Imię;Para // 1;Nowak;Ala;P1 // 2;;; // Razem;1", "1 Ala Nowak, P1", ["Razem; 1"]),
        (
            "Lp;Zawodnik;Klub / miasto // 1;Ala;KS // ;Razem wpisowe:;40 // ;Sędzia główny Jan Kot; // "
            ";Łódź, 3.04.2027",
            "1 Ala, KS",
            ["Razem wpisowe:; 40", "Sędzia główny Jan Kot", "Łódź, 3.04.2027"],
        ),
        (
            "Naam;Club // Dames; // Ann;A // ; // Reserves:; // Bob;B // Aantal deelnemers 2; // Pagina 1 van 1;",
            "Ann, A, Dames: x | Bob, B, Reserves: x",
            ["Dames", "Reserves:", "Aantal deelnemers 2", "Pagina 1 van 1"],
        ),
        (
            "Lp;Zawodnik // ;Orły // 1;Ala // ;Sowy // 1;Ola // ;Dopisana Ela",
            "Ala | Ola | Dopisana Ela",
            ["Orły", "Sowy", "lists.numbers-start-over"],
        ),
        ("name // Team: Owls // Ala // Drużyna Orły // Ola", "Ala, Owls | Ola, Orły", []),
        ("club;name // KS; // ;Ala // ;Ola // LZS; // ;Ela", "Ala, KS | Ola, KS | Ela, LZS", []),
        ("name;club;fee // Ala;KS;10 // ;KS;10 // #N/A;KS;", "Ala, KS, fee: 10", ["KS; 10", "#N/A; KS"]),
        (
            "Lp;Zawodnik;Klub;;Lp;Zawodnik;Klub // 1;A a;X;;3;C c;Y // 2;B b;X;;4;;",
            "1 A a, X | 2 B b, X | 3 C c, Y",
            [],
        ),
        ("Klub;Imię;Nazwisko;Klub;Imię;Nazwisko // X;Ala;Lis;Y;Ola;Kot", "Ala Lis, X | Ola Kot, Y", []),
        ("name;club // Ala;X // ; // club;name // Y;Ola", "Ala, X | Ola, Y", []),
        ("Lp;Zawodnik;;Klub // ;Imię;Nazwisko; // 1;Ala;Lis;X", "1 Ala Lis, X", []),
        ("Lp;Imię i nazwisko;;Klub // 1;Jan;Lis;X // 2;Jan;Kot;Y", "1 Jan Lis, X | 2 Jan Kot, Y", []),
        ("name;;club // Ala Lis;paid;X", "Ala Lis, X", ["paid"]),
        ("Drużyna;Gracz 1;Gracz 2;Gracz 3 // Orły;Ala;Ola;Ela", "Ala, Orły | Ola, Orły | Ela, Orły", []),
        ("name;id // Ala;7 // Ala;7 // Ala;8", "Ala, 7 | Ala, 8", ["Ala", "Ala"]),
    ],
)
def test_a_roster_of_players(saved, text, entries, notes):
    roster = read_roster(saved(text))
    assert (told(roster), left_out(roster.notes)) == (entries, notes)


@SAVED
@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Koppel;Club // Anand & Roy;Ons Huis", "Anand & Roy, Ons Huis"),
        ("speler 1;speler 2 // Anand;Roy", "Anand & Roy"),
        ("Naam;Naam;Vereniging // Ann;Bob;A // Cor;Dik;B", "Ann & Bob, A | Cor & Dik, B"),
        ("Naam;Partner // Ann;Bob", "Ann & Bob"),
        ("Voornaam 1;Achternaam 1;Voornaam 2;Achternaam 2 // Ann;Vis;Bob;Mol", "Ann Vis & Bob Mol"),
        ("koppel;naam;club // 2;Ann & Bob;A // 1;Cor & Dik;B", "2 Ann & Bob, A | 1 Cor & Dik, B"),
        ("koppel;speler 1;speler 2 // 4;Ann;Bob", "4 Ann & Bob"),
        ("koppel;speler 1;speler 2 // De Azen;Ann;Bob", "De Azen, speler 1: Ann, speler 2: Bob"),
        ("koppel;naam // 1;Ann // 1;Bob // 2;Cor // 2;Dik", "1 Ann & Bob | 2 Cor & Dik"),
        ("nr;naam // 1;Ann // ;Bob // 2;Cor // ;Dik", "1 Ann & Bob | 2 Cor & Dik"),
        ("naam;club;;naam;club // Ann & Bob;A;;Team Rood;B", "Ann & Bob, A | Team Rood, B"),
    ],
)
def test_a_roster_of_pairs(saved, text, entries):
    assert told(read_roster(saved(text), pairs=True)) == entries


@pytest.mark.parametrize("save", FORMATS)
def test_merged_cells_hold_for_all_that_they_cover(save):
    lines = [
        [],
        ["", "Drużyna", "Imię i nazwisko", ""],
        ["", "Orły", "Anna Maria", "Lis"],
        ["", "", "Jan Paweł", "Kot"],
        ["", "Druga tura", "", ""],
        ["", "", "Ola Ewa", "Sum"],
    ]
    roster = read_roster(save(("List", lines, [(1, 2, 1, 3), (2, 1, 3, 1), (4, 1, 4, 3)])))
    assert told(roster) == "Anna Maria Lis, Orły | Jan Paweł Kot, Orły | Ola Ewa Sum"
    assert left_out(roster.notes) == ["Druga tura"]


@pytest.mark.parametrize("save", FORMATS)
def test_every_worksheet_is_read_or_named_and_nobody_is_entered_twice(save):
    worksheets = {
        "Men": [["No", "name"], [1, "Jan"], [2, "Ola"]],
        "Costs": [["hall", 200]],
        "Women": [["No", "name"], [2, "Ola"], [3, "Ela"]],
        "Tables": [["round", "table", "name"], [1, 1, "J."]],
    }
    roster = read_roster(save(*((name, lines, []) for name, lines in worksheets.items())))
    assert (told(roster), left_out(roster.notes)) == ("1 Jan | 2 Ola | 3 Ela", ["Costs", "Ola", "Women", "Tables"])


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("start number;name // 1;Ala // 1;Ola", "lists.number-twice"),
        ("number;name // 1;Ala // 2;Ola // 2;Ela", "lists.number-twice"),
        ("start number;name // 1a;Ala", "lists.not-a-start-number"),
        ("Naam;Naam;Club // Ann;Vis;A", "lists.two-name-columns"),
    ],
)
def test_a_roster_that_can_mean_two_things_is_refused(refused, text, key):
    with refused(key):
        read_roster(csv(text))


@pytest.mark.parametrize(
    ("text", "surname"),
    [
        ("name // Jan van der Berg jr.", "Berg"),
        ("name // Kowalski, Jan", "Kowalski"),
        ("name // Kowalski J.", "Kowalski"),
        ("name // Ann Vis & Bob Mol", "Vis"),
        ("Nazwisko i imię // Nowak Jan", "Nowak"),
        ("Achternaam;Voornaam // de Wit;Zoë", "Wit"),
        ("Nazwisko;Imię // Lis Kot;Ola", "Lis"),
    ],
)
def test_the_surname_to_sort_by(text, surname):
    assert surname_of(read_roster(csv(text)).entries[0]) == surname


@pytest.mark.parametrize("save", [xls, ods])
def test_a_damaged_workbook_is_read_or_refused(save):
    generator, whole = random.Random(1), save(("List", [["name"], ["Ala"], ["Ola"]], []))
    outcomes = set()
    for _ in range(150):
        data = bytearray(whole)
        data[generator.randrange(8, len(data))] ^= 1 << generator.randrange(8)
        try:
            outcomes.add(bool(read_roster(bytes(data[: generator.choice([None, None, len(data) // 2])]))))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_an_ods_file_that_repeats_a_cell_a_million_times_is_refused_unread(refused):
    with zipfile.ZipFile(io.BytesIO(ods(("List", [["name"], ["Ala"]], [])))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["content.xml"] = parts["content.xml"].replace(
        b"<table:table-row>", b'<table:table-row table:number-rows-repeated="999999">'
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    with refused("typed.too-many-rows"):
        read_roster(packed.getvalue())


TWO_ROUNDS = [Seated(1, 1, ("Suma", "Ola")), Seated(1, 2, ("Ela", "7")), Seated(2, 1, ("Suma", "Ela"))]


@SAVED
@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("round;table;player 1;player 2 // 1;1;Suma;Ola // ;2;Ela;7 // 2;1;Suma;Ela // 2;2;bye;-", []),
        ("name;round;table // Suma;1;1 // Ola;1;1 // Ela;1;2 // 7;1;2 // Suma;2;1 // Ela;2;1 // Ola;2;pauza", []),
        ("Runda 1 // stół;gracz 1;gracz 2 // 1;Suma;Ola // 2;Ela;7 // Runda 2 // Stół 1;Suma;Ela", []),
        ("Ronde 1 // tafel;naam;naam // 1;Suma;Ola // 2;Ela;7 // Ronde 2 // tafel;naam;naam // 1;Suma;Ela", []),
        ("round;table;player 2;player 1 // 1;1;Ola;Suma // 1;2;7;Ela // 2;1;Ela;Suma", []),
        ("name;R1;R2 // Suma;1;1 // Ola;1;- // Ela;2;1 // 7;2;", []),
        (
            "round;table;name;;round;table;name // 1;1;Suma;;2;1;Suma // 1;1;Ola;;2;1;Ela // 1;2;Ela // 1;2;7",
            [],
        ),
        (
            "round;table;player 1;player 2;reserve // 1;1;Suma;Ola;Jan // 1;2;Ela;7; // 2;1;Suma;Ela // Judge: Jan;;",
            ["Judge: Jan", "Jan"],
        ),
    ],
)
def test_a_seating_in_any_layout_says_what_it_leaves_out(saved, text, notes):
    tables, said = read_seating(saved(text))
    assert (tables, left_out(said)) == (TWO_ROUNDS, notes)


@pytest.mark.parametrize("save", FORMATS)
def test_a_seating_with_a_worksheet_for_each_round(save):
    header = ["table", "player 1", "player 2"]
    first, second = [header, [1, "Suma", "Ola"], [2, "Ela", 7]], [header, [1, "Suma", "Ela"]]
    tables, notes = read_seating(save(("All", [["name"], ["Ola"]], []), ("Runda I", first, []), ("R2", second, [])))
    assert (tables, left_out(notes)) == (TWO_ROUNDS, ["All"])


def test_a_worksheet_with_no_round_is_not_taken_for_the_one_before(refused):
    header = ["table", "player 1", "player 2"]
    with refused("typed.no-place"):
        read_seating(xlsx(("Round 1", [header, [1, "A", "B"]], []), ("Copy", [header, [2, "C", "D"]], [])))


@pytest.mark.parametrize("date", ["kwi.31", "Apr-31", "31-mrt", "04.maj", "01.04.2031", "4/1/2031", "2031-04-01"])
def test_a_result_that_excel_made_a_date_of_names_that_cause(refused, date):
    with refused("typed.date"):
        read_totals(csv(f"name;R1 // Ala;{date}"))


def test_a_date_cell_among_results_names_that_cause(refused):
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"default_date_format": "mmm-yy"}) as book:
        worksheet = book.add_worksheet()
        worksheet.write_row(0, 0, ["name", "R1"])
        worksheet.write_row(1, 0, ["Ala", datetime.date(2031, 4, 1)])
    with refused("typed.date"):
        read_totals(stream.getvalue())
