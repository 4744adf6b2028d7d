from dataclasses import replace

import pypdfium2
import pytest

from benchmarks.examples import example_seating
from pipeline.game import load_rules
from pipeline.game.rules import parse_rules
from pipeline.publish.score_sheets import sheets_pdf
from pipeline.publish.seating_lists import seating_pdf
from pipeline.refusal import Refusal
from pipeline.tournament.model import Entry

KOP, TROEFCALL = load_rules("kop-a3d"), load_rules("troefcall")


def pages(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def test_a_kop_sheet_has_its_players_and_a_line_for_everything():
    first, second = pages(sheets_pdf(example_seating(KOP, 8, "pl", rounds=1), KOP))
    assert "39 40 kop i zola Plusy Minusy Suma Od tego miejsca zapis narastający 41 42 43 44" in first
    assert "44 Kara Kara Kara Razem Za remis Wynik Duże pkt" in first
    assert "Notujący Najniższa karta Numer startowy" in first
    assert [number for number in range(1, 9) if f"{number} Przykład Żółć {number}" in second] == [2, 4, 6, 8]


@pytest.mark.parametrize(
    ("name", "language", "caption"),
    [
        ("solo", "en", "solo"),
        ("", "en", "Extra line"),
        ("a name that is far too long", "pl", "Druga linia"),
        ("dubbelspel", "nl", "Extra regel"),
    ],
)
def test_the_spare_line_is_named_after_the_games_own_hand_or_else_plainly(name, language, caption):
    rules = parse_rules(KOP.text.replace('name = "kop i zola"', f'name = "{name}"' if name else ""))
    (page,) = pages(sheets_pdf(example_seating(rules, 4, language, rounds=1), rules))
    assert f"39 40 {caption} Plus" in page


def test_the_rules_decide_the_lines():
    rules = load_rules("kop-koscian")
    (page,) = pages(sheets_pdf(example_seating(rules, 4, rounds=1), rules))
    assert "31 32 Total Big pts" in page
    assert "Scorer" not in page


def test_a_troefcall_evening_names_the_opponents_of_each_set():
    seating = example_seating(TROEFCALL, 6, "nl", rounds=3)
    assert len(pages(sheets_pdf(seating, TROEFCALL))) == 5  # two sheets to a page
    first, *others = pages(sheets_pdf(seating, TROEFCALL, evening=True))
    assert len(others) == 2
    assert "1 2 3 4 Set 5 6 7 8 Set 9 10 11 12 Set Totaal" in first
    for number, walkers in ((1, 4), (2, 6), (3, 5)):
        assert f"Set {number} 1 Przykład Żółć 1 Example Club 1 {walkers} Przykład Żółć {walkers}" in first


def test_a_new_sitting_pair_gets_a_new_evening_sheet():
    seating = example_seating(TROEFCALL, 2, rounds=4)
    swapped = [replace(table, players=table.players[::-1]) for table in seating.tables[2:]]
    printed = pages(sheets_pdf(replace(seating, tables=(*seating.tables[:2], *swapped)), TROEFCALL, evening=True))
    assert [[n for n in range(1, 5) if f"Set {n} " in page.rpartition("Total")[2]] for page in printed] == [
        [1, 2],
        [3, 4],
    ]


def test_an_evening_too_long_for_one_sheet_is_shared_evenly():
    first, second = pages(sheets_pdf(example_seating(TROEFCALL, 2, rounds=8), TROEFCALL, evening=True))
    assert [page.count("Przykład Żółć 2") - 1 for page in (first, second)] == [4, 4]  # and once in the head


def test_a_round_too_long_for_a_page_is_refused():
    with pytest.raises(Refusal, match="too-long"):
        sheets_pdf(example_seating(KOP, 4), parse_rules(KOP.text, {"hands": 80}))


def test_a_seating_list_has_everyone_once_by_name_in_polish_order():
    seating = example_seating(KOP, 120, "pl", rounds=1)
    byes = tuple(Entry(name, number=200) for name in ("Żak", "Łoś", "Zych", "Lis", "Mak"))
    by_table, *by_name = pages(seating_pdf(replace(seating, byes={1: byes})))
    assert "30 Przykład Żółć 30 (30) Przykład Żółć 60 (60)" in by_table
    text = " ".join(by_name)
    assert [text.count(f" Przykład Żółć {number} ") for number in range(1, 121)] == [1] * 120
    assert sorted(("Żak", "Łoś", "Zych", "Lis", "Mak"), key=text.index) == ["Lis", "Łoś", "Mak", "Zych", "Żak"]
    assert all("Zawodnik Stół Klub" in page for page in by_name)
