"""Nothing in a typed sheet is dropped in silence, and every shipped game can be typed."""

import io

import pytest
import xlsxwriter

from pipeline.check import typed_sheets
from pipeline.game import load_rules, parse_rules
from pipeline.intake.typed.cells import read_value
from pipeline.intake.typed.sheets import read_sheets
from pipeline.refusal import Refusal
from pipeline.sheet import Status
from pipeline.verdict.audit import audit

HANDS = "1,2,0\n2,0,5\n"


def sheet_of(text, game=None):
    return read_sheets(text.encode(), [game] if game else [])[0][0]


@pytest.mark.parametrize(
    ("text", "remarks"),
    [
        ("hand,A,B,uwagi\n1,2,0\n2,0,5,kara -3 B", [("kara -3 B", 1)]),
        ("hand,A,B,notes\n1,2,0,-3\n2,0,5", [("-3", 0)]),
        ("hand,A,B\n1,2,0,,late\n2,0,5", [("late", 0)]),
        (",hand,A,B\n,1,2,0\nvoid,2,0,5", [("void", 1)]),
        (f"hand,A,B\n{HANDS}Uwaga: B kara -3 za rozdanie 2", [("Uwaga: B kara -3 za rozdanie 2", None)]),
        (f"hand,A,B\n{HANDS}B left early, so A, alone, played on", [("B left early so A alone played on", None)]),
        (f"hand,A,B\n{HANDS},,see the judge", [("see the judge", None)]),
        (f"hand,A,B\n{HANDS}kara -3 A", [("kara -3 A", None)]),
        (f"hand,A,B\n{HANDS}kara,B", [("kara B", None)]),
        (f"hand,A,B\n{HANDS}Malecki spoke", [("Malecki spoke", None)]),
        (f"hand,A,B\n{HANDS}total (B owes 3),2,5", [("total (B owes 3)", 2)]),
        (f"hand,A,B\n{HANDS}kara -6,-3,", [("kara -6", 2)]),
        (f"Straf voor A\nhand,A,B\n{HANDS}", [("Straf voor A", None)]),
        (f"hand,A,B\nclub,North,South -3\n{HANDS}", [("club North South -3", None)]),
        ("hand,A,B,sum\n1,2,0,2\n2,0,5,5\n3,2,0,7", [("7", 2)]),
        ("hand,A,B,dealer\n1,2,0,A\n2,0,5,B\n3,2,0,A\n4,2,0,B -3", [("B -3", 3), ("A; B", None)]),
        (f"Cup 2027-01-02\nhand,A,B,check,uwagi\n{HANDS}3,,,0\nSet 2\nkara,,\nSuma po 40,2,5,OK,-\nPodpisy:", []),
    ],
)
def test_what_is_neither_label_nor_points_is_a_remark(text, remarks):
    sheet = sheet_of(text)
    assert [(remark.text, remark.row) for remark in sheet.remarks] == remarks
    assert sheet.names == ("A", "B")


def test_a_sheet_with_a_remark_is_not_verified():
    clean = f"hand,A,B\n{HANDS}3,2,0\n4,2,0\ntotal,6,5\n"
    assert audit(sheet_of(clean), load_rules("troefcall")).status is Status.VERIFIED
    assert audit(sheet_of(f"{clean}B cheated"), load_rules("troefcall")).status is Status.REVIEW


def test_a_workbooks_comments_and_a_penalty_on_another_worksheet_are_remarks():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        worksheet = book.add_worksheet()
        worksheet.write_row(0, 0, [1, 2, 0])
        worksheet.write_comment("B1", "really 5")
        book.add_worksheet().write_column(0, 0, ["Players", "kara dla A"])
    ((sheet, _),) = read_sheets(stream.getvalue())
    assert [remark.text for remark in sheet.remarks] == ["kara dla A", "B1 really 5"]


def test_a_player_may_be_called_suma():
    assert sheet_of("nr,Adam,Suma,Jan,suma\n1,2,-1,-1,0\n2,-3,6,-3,0").names == ("Adam", "Suma", "Jan")


def test_a_penalty_may_name_its_hand():
    rows = sheet_of(f"hand,A,B\n{HANDS}kara za rozdanie 42,-6,\nkara 2,-3,").rows
    assert [row.hand for row in rows] == [1, 2, 42, None]


@pytest.mark.parametrize(
    "header",
    [
        "spel,Wij,Roem,Zij,Roem",
        "spel,Wij,,Zij",
        "spel,Wij punten,Wij roem,Zij punten,Zij roem",
        ",Wij,,Zij\nspel,punten,roem,punten,roem",
        "spel,Wij,,Zij,\n,punten,roem,punten,roem",
    ],
)
def test_a_pair_with_two_columns_has_one_name(header):
    rules = parse_rules(load_rules("klaverjas").text, {"hands": 2})
    sheet = sheet_of(f"{header}\n1,79,,83,20\n2,NAT,,162,50\nsubtotaal,79,0,245,70\ntotaal,79,,315,", rules)
    result = audit(sheet, rules)
    assert (sheet.names, result.status, result.totals) == (("Wij", "Zij"), Status.VERIFIED, (79, 315))


def test_who_sits_out_may_be_marked():
    rules = load_rules("zero-sum")
    sheet = sheet_of("nr,A,B,C,D,E\n1,x,5,5,-5,-5\n2,30,pauza,-5,-15,-15\nrazem,30,5,-5,-15,-15", rules)
    assert audit(sheet, rules).status is Status.VERIFIED


@pytest.mark.parametrize(
    ("text", "code"),
    [("hand,A,B,C,D\n" + "1,2,2,-2,-2\n" * 450, "too-many-rows"), ("hand,A,B,C\n1,2,-1,-1", "wrong-columns")],
    ids=["long", "narrow"],
)
def test_a_sheet_that_the_game_cannot_have_is_refused_by_name(text, code):
    (found,) = typed_sheets("odd.csv", text.encode(), [load_rules("kop-a3d")])
    assert (found.record.source, found.record.troubles[0].code) == ("odd.csv", f"rules.{code}")


@pytest.mark.parametrize(("text", "value"), [("1.055", 1055), ("1,055", 1055), ("-12\xa0000", -12000), ("2,50", 2.5)])
def test_thousands_may_be_set_apart(text, value):
    assert read_value(text) == value


def test_a_column_of_odd_numbers_is_no_column_of_notes():
    with pytest.raises(Refusal, match="not-a-number"):
        sheet_of("hand,A,B\n1,2E+00,0\n2,2E+00,0\n3,5E+00,0")


def test_a_hand_may_be_named_beside_its_number():
    sheet = sheet_of("nr,A,B,C,D\n1,2,2,-2,-2\n2 kop,24,-8,-8,-8\n2 (zola),0,10,-5,-5", load_rules("kop-a3d"))
    assert ([row.hand for row in sheet.rows], sheet.remarks) == ([1, 2, 2], ())


@pytest.mark.parametrize(
    ("header", "hand"),
    [
        ("Wij,Zij,roem Wij,roem Zij", "100,62,20,50"),
        ("Wij,Zij,roem,roem", "100,62,20,50"),
        ("roem,Wij,roem,Zij", "20,100,50,62"),
        ("Wij,roem Zij,Zij,roem Wij", "100,50,62,20"),
    ],
)
def test_a_pairs_columns_go_by_their_headings(header, hand):
    sheet = sheet_of(f"spel,{header}\n1,{hand}", load_rules("klaverjas"))
    assert (sheet.names, sheet.rows[0].written) == (("Wij", "Zij"), (100, 20, 62, 50))


def test_a_sheet_without_its_second_columns_is_refused_for_that():
    [sheet] = typed_sheets("a.csv", b"spel,Wij,Zij\n1,100,62\n2,80,82", [load_rules("klaverjas")])
    assert [trouble.code for trouble in sheet.record.troubles] == ["rules.wrong-columns"]


def test_a_line_typed_twice_is_asked_about_though_the_total_holds_it():
    rules = load_rules("zero-sum")
    sheet = sheet_of("hand,A,B,C\n1,2,-1,-1\n2,-4,2,2\n2,-4,2,2\n3,-4,2,2\ntotal,-10,5,5", rules)
    assert [(remark.text, remark.row) for remark in sheet.remarks] == [("2 -4 2 2", 2)]
    assert audit(sheet, rules).status is Status.REVIEW
