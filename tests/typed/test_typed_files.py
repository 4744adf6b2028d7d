import csv
import io
import random

import pytest
import xlsxwriter

from pipeline.intake.typed.cells import read_value
from pipeline.intake.typed.lists import HandedIn, Seated, read_seating, read_totals
from pipeline.intake.typed.rosters import read_roster
from pipeline.intake.typed.sheets import read_sheets
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Row, Sheet
from pipeline.tournament.model import Entry

NAMES = ("Łukasz Żółć", "Kowalski, Jan", 'Zoë "Zus"', "=1+1")
LABELS = {
    Kind.PENALTY: ["penalty", "Kara", "STRAF"],
    Kind.SUBTOTAL: ["subtotal", "Suma", "set", "Set 2", "subtotaal"],
    Kind.TOTAL: ["total", "RAZEM", "Totaal:"],
    Kind.BIG_POINTS: ["big-points", "Duże", "DUŻE PUNKTY", "grote punten"],
}


def workbook(*worksheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"strings_to_formulas": False}) as book:
        for lines in worksheets:
            worksheet = book.add_worksheet()
            for number, line in enumerate(lines):
                worksheet.write_row(number, 0, line)
    return stream.getvalue()


def as_people_save(lines, rng):
    lines = [*rng.choice([[], [["Turniej; Grodzisk, 2027"], []]]), *lines]
    for _ in range(rng.randrange(3)):
        lines.insert(rng.randrange(len(lines) + 1), rng.choice([[], ["", "", ""]]))
    margin, tail = [""] * rng.randrange(2), [""] * rng.randrange(3)
    lines = [[*margin, *line, *tail] for line in lines]
    if rng.random() < 0.15:
        return workbook([["notes"]], lines)
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=rng.choice(",;\t"), lineterminator=ending, quoting=quoting).writerows(lines)
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def as_people_type(value, rng):
    if value is None:
        return rng.choice(["", "-", "–"])
    text = rng.choice([f"{value:+}", f"{value}", f" {value:.2f}\xa0"])
    return rng.choice([value, text.replace("-", rng.choice("-−–")).replace(".", rng.choice(".,"))])


def sheet_of(text):
    return read_sheets(text.encode())[0][0]


@pytest.mark.parametrize("seed", range(150))
def test_a_sheet_is_the_same_however_it_is_typed_and_saved(seed):
    rng = random.Random(seed)
    width = rng.choice([2, 4])

    def values():
        return (rng.randint(-99, 99), *(rng.choice([None, 0, 2.5, rng.randint(-99, 99)]) for _ in range(width - 1)))

    rows = [Row(Kind.HAND, values(), hand) for hand in range(1, rng.randint(2, 45))]
    rows.insert(rng.randrange(len(rows)), Row(Kind.PENALTY, values()))
    rows += [Row(kind, values()) for kind in (Kind.SUBTOTAL, Kind.TOTAL, Kind.BIG_POINTS)]
    lines = [[rng.choice(["hand", "Rozdanie", "SPEL", ""]), *NAMES[:width]]]
    for row in rows:
        labels = [row.hand, f"{row.hand}.", f"Hand {row.hand}"] if row.hand else LABELS[row.kind]
        lines.append([rng.choice(labels), *(as_people_type(value, rng) for value in row.written)])
    assert [sheet for sheet, _ in read_sheets(as_people_save(lines, rng))] == [Sheet(tuple(rows), NAMES[:width])]


@pytest.mark.parametrize("seed", range(80))
def test_a_roster_is_the_same_however_it_is_typed_and_saved(seed):
    rng = random.Random(seed)
    words = rng.choice(
        [("name", "club", "team"), ("Imię i nazwisko", "Klub", "DRUŻYNA"), ("Naam", "Vereniging", "Ploeg")]
    )
    order = list(range(rng.randint(1, 3)))
    rng.shuffle(order)
    people = [(name, rng.choice(["", "KS Błysk"]), "A")[: len(order)] for name in NAMES]
    lines = [[line[column] for column in order] for line in [words, *people]]
    assert read_roster(as_people_save(lines, rng)).entries == [Entry(*person) for person in people]


@pytest.mark.parametrize("read", [read_sheets, read_roster, read_seating, read_totals])
def test_a_mangled_file_is_read_or_refused(read):
    rng = random.Random(2)
    lines = [["round", "table", "name", "small"], [1, 1, "7", 4], [2, 1, "8", -4], ["suma", 3, 15, 0]]
    outcomes = set()
    for _ in range(400):
        data = bytearray(as_people_save(lines, rng))
        for _ in range(rng.randrange(4)):
            start = rng.randrange(len(data) + 1)
            data[start : start + rng.randrange(9)] = rng.choice([b"", b'"', b",", b"\n", b"\0", b"\xff", b"9" * 5000])
        try:
            outcomes.add(bool(read(bytes(data))))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("labels", "kinds"),
    [
        ("1 suma 2 suma", "hand subtotal hand total"),
        ("1 razem 2 razem", "hand subtotal hand total"),
        ("1 suma razem", "hand subtotal total"),
        ("1 subtotal", "hand subtotal"),
        ("1 total 2", "hand total hand"),
        ("1 1b plusy minusy total", "hand hand subtotal subtotal total"),
    ],
)
def test_the_place_of_a_sum_tells_what_it_is(labels, kinds):
    sheet = sheet_of("hand,A,B\n" + "".join(f"{label},2,0\n" for label in labels.split()))
    assert [row.kind for row in sheet.rows] == kinds.split()


def test_the_title_gives_round_and_table_and_each_worksheet_is_a_sheet():
    data = workbook(*([["Runda", 2, f"Stół nr {table}"], ["", "A", "B"], [1, 2, 0]] for table in (7, 8)))
    assert [(head.round, head.table) for _, head in read_sheets(data)] == [(2, 7), (2, 8)]


def test_check_sums_headings_and_empty_hands_are_left_out():
    sheet = sheet_of("hand;A;B;suma;uwagi\n1;2;0;2;\nSet 2\n2;;\nhand;A;B;suma;uwagi\n;0;5")
    assert sheet == Sheet((Row(Kind.HAND, (2, 0), 1), Row(Kind.HAND, (0, 5))), ("A", "B"))


def test_a_sheet_may_have_no_names_or_start_numbers_for_them():
    assert sheet_of("1,2,0\n2,0,5").names == ()
    assert sheet_of("hand,17,4\n1,2,0").names == ("17", "4")
    assert sheet_of("hand,A,B\nclub,North,South\n1,2,0").names == ("A", "B")
    assert sheet_of("hand,Pairs\n,A,B\n1,2,0").names == ("A", "B")


def test_a_spreadsheet_error_is_no_empty_cell():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        worksheet = book.add_worksheet()
        worksheet.write_row(0, 0, [1, 2])
        worksheet.write_formula(0, 2, "=1/0", None, "#DIV/0!")
        worksheet.write_row(1, 0, [2, 0, 5])
    with pytest.raises(Refusal) as refusal:
        read_sheets(stream.getvalue())
    assert refusal.value.context == {"line": 1, "text": "#DIV/0!"}


@pytest.mark.parametrize("text", ["1.000", "2 3", "4-", "(4)", "1e3", "nan", "+", "--4", "٣", "2²"])
def test_an_ambiguous_number_is_not_guessed(text):
    with pytest.raises(ValueError, match="not a number"):
        read_value(text)


@pytest.mark.parametrize(
    ("read", "data", "key", "line"),
    [
        (read_sheets, b"hand,A,B\n1,2,0\nbig-points,2,5,2,5", "too-many-cells", 3),
        (read_sheets, b"hand,A,B\n\n1,2,0\n2,O,5", "not-a-number", 4),
        (read_sheets, b"hand,A,B\n1,two,\n2,0,5", "not-a-number", 2),
        (read_sheets, b"hand,A,B\none,2,0\n2,0,5", "unknown-label", 2),
        (read_sheets, b"hand,A,B\n1,2,0\nbonus,2,0", "unknown-label", 3),
        (read_sheets, b"hand,A,B\n1,2,0\nset 2,A,C\n1,2,0", "not-a-number", 3),
        (read_sheets, b"Dear all,\nsee you on Sunday", "no-hands", None),
        (read_sheets, b"\xd0\xcf\x11\xe0 old", "not-a-table", None),
        (read_roster, "name\nAla\nŁukasz".encode("cp1250"), "not-utf-8", 3),
        (read_roster, b'name\nAla\n"Ola\nEla\n', "open-quote", 3),
        (read_roster, b'name\nAla\n"Ola\nEla', "open-quote", 3),
        (read_roster, b"name,club\nKowalski, Jan,KS", "too-many-cells", 2),
        (read_roster, b"name,club\n,KS", "no-lines", None),
        (read_roster, b"Ala\nNowak, Jan", "more-than-a-name", 2),
        (read_roster, b"1;Ala;KS\n2;Ola;KS", "more-than-a-name", 1),
        (read_roster, b"Ala\t31\nOla\t-4", "more-than-a-name", 1),
        (read_roster, b"name\n", "no-lines", None),
        (read_seating, b"round,table,name\n,1,Ala", "no-place", 2),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(read, data, key, line):
    with pytest.raises(Refusal) as refusal:
        read(data)
    assert (refusal.value.key, refusal.value.context.get("line")) == (f"typed.{key}", line)


@pytest.mark.parametrize(
    "text",
    [
        "Ronde;Tafel;Koppel A;Koppel B\n1;1;Ala;7\n;2;Ola;Ela",
        "runda,stół,zawodnik\nI,1,Ala\nI,2,Ola\n,,Ela\nI,1,7",
    ],
)
def test_a_seating_by_table_or_by_player(text):
    assert read_seating(text.encode())[0] == [Seated(1, 1, ("Ala", "7")), Seated(1, 2, ("Ola", "Ela"))]


@pytest.mark.parametrize(
    "text",
    ["Runda;Zawodnik;Duże;Małe\n1;Ala;2,5;−3\n2;Ala;;10\n3;Ala;;", "name;R1;Round 2;R3;total\nAla;2,5/-3;+10;;7"],
)
def test_totals_by_line_or_by_column(text):
    assert read_totals(text.encode()) == [HandedIn(1, None, "Ala", -3, 2.5), HandedIn(2, None, "Ala", 10)]
