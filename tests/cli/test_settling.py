"""Questions and rulings from the command line."""

from pathlib import Path

import pytest

from pipeline.sheet import Kind, Row
from pipeline.usecases import review, sheets
from tests.publish.files import pdf_text
from tests.tournament.club import as_csv, kop, kop_rows, set_rows, troefcall

NAMES = [f"Player {number}" for number in (1, 2, 3, 4)]


def test_check_and_add_give_one_verdict_on_a_total_that_holds_the_tie_point(run, tmp_path):
    hands = [Row(Kind.HAND, (1, 1, -1, -1), hand) for hand in range(1, 45)]
    Path("tied.csv").write_bytes(as_csv(NAMES, [*hands, Row(Kind.TOTAL, (44, 45, -45, -44))]))
    [checked], [added] = (
        run("check", "tied.csv", "--json").lines,
        run("add", kop(tmp_path, 20), "tied.csv", "--json").lines,
    )
    for sheet in (checked, added):
        assert (sheet["status"], sheet["findings"], sheet["big_points"]) == ("verified", [], [3, 4, 1, 2])


def test_a_penalty_on_an_evening_needs_its_set_and_is_published_there_alone(run, tmp_path):
    file = troefcall(tmp_path, 6, rounds=3)
    rows = set_rows((2, 2, 5, -2), (12, -2, -2, -2), (2, 2, -2, -2))
    Path("evening.csv").write_bytes(as_csv(["Pair 1", "Pair 2"], rows))
    run("add", file, "evening.csv", "--round", 1, "--table", 1)
    unsaid = run("rule", file, 1, "penalty", "--values", 0, 2)
    assert (unsaid.status, "--round" in unsaid.err) == (1, True)
    assert run("rule", file, 1, "penalty", "--values", 0, 2, "--round", 1).status == 0
    run("publish", file, "site", "--provisional")
    pages = [Path(f"site/tables/{round}-1.html").read_text(encoding="utf-8") for round in (1, 2, 3)]
    assert ["Penalty given: Pair 2 +2" in page for page in pages] == [True, False, False]
    assert ["Penalty" in page for page in pages] == [True, False, False]


@pytest.mark.parametrize("language", ["en", "pl", "nl"])
def test_add_words_each_question_as_the_list_of_questions_does(run, tmp_path, language):
    file = troefcall(tmp_path, 6, rounds=3)
    Path("baunie.csv").write_bytes(as_csv(["Pair 1", "Pair 2"], set_rows((15, 2, -2, -2))))
    [sheet] = run("add", file, "baunie.csv", "--round", 1, "--table", 1, "--json", "--language", language).lines
    [asked] = run("questions", file, "--json", "--language", language).lines
    assert [(note["code"], note["message"]) for note in sheet["notes"]] == [("ask-fifteen", asked["message"])]


def test_scripts_know_the_prize_hands_by_their_documented_names(run, tmp_path):
    file = troefcall(tmp_path, 2, rounds=1)
    Path("baunie.csv").write_bytes(as_csv(["Pair 1", "Pair 2"], set_rows((15, 2, -2, -2))))
    run("add", file, "baunie.csv")
    [asked] = run("questions", file, "--json").lines
    review.mark_prize(file, asked["sheet"], sheets.view(file, asked["sheet"]).version, asked["row"], True, who="test")
    [line] = run("standings", file, "--of", "baunies", "--json").lines
    assert (asked["ask"], line["name"], line["baunies"]) == ("fifteen", "Pair 1", 1)


def test_a_remark_is_asked_about_until_it_is_dismissed(run, tmp_path):
    file = kop(tmp_path, 20)
    Path("sheet.csv").write_bytes(as_csv(NAMES, kop_rows()) + b"\nPlayer 2 was 5 minutes late")
    assert run("add", file, "sheet.csv", "--json").lines[0]["status"] == "review"
    assert [line["ask"] for line in run("questions", file, "--json").lines] == ["remark"]
    assert "verified" in run("dismiss", file, 1).out
    assert run("dismiss", file, 1).status == 1


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "Set 1, table 1: not yet marked: baunie or penalty"), ("pl", "baunie"), ("nl", "baunie")],
)
def test_results_with_an_unmarked_prize_hand_are_published_and_say_so(run, tmp_path, language, line):
    file = troefcall(tmp_path, 2, rounds=1, language=language)
    Path("baunie.csv").write_bytes(as_csv(["Pair 1", "Pair 2"], set_rows((15, 2, -2, -2))))
    run("add", file, "baunie.csv")
    assert run("publish", file, "site").status == 0
    assert line in pdf_text(Path("site/results.pdf").read_bytes())


@pytest.mark.parametrize(
    ("call", "why"),
    [
        ("void --row 1 --round 2", "Row 1 belongs to another round or set"),
        ("overrule --row 6 --values 5 0 --round 2", "takes no --row"),
        ("recomputed --values 12 6 --round 2", "takes no --values"),
    ],
)
def test_a_ruling_that_would_pass_over_an_option_is_refused(run, tmp_path, call, why):
    file = troefcall(tmp_path, 4, rounds=2)
    Path("evening.csv").write_bytes(as_csv(["Pair 1", "Pair 2"], set_rows((2, 2, 5, -2), (12, -2, -2, -2))))
    run("add", file, "evening.csv", "--round", 1, "--table", 1)
    refused = run("rule", file, 1, *call.split())
    assert (refused.status, why in refused.err) == (1, True)
    assert run("rule", file, 1, "void", "--row", 6, "--round", 2).status == 0
    scored = {line["name"]: line["scored"] for line in run("standings", file, "--json").lines}
    assert scored == {"Pair 1": 21, "Pair 2": 2, "Pair 3": 0, "Pair 4": 4}


def test_compare_names_the_player_and_says_what_differs(run, tmp_path):
    file = kop(tmp_path, 8)
    Path("sheet.csv").write_bytes(as_csv(NAMES, kop_rows()))
    run("add", file, "sheet.csv", "--round", 1)
    Path("totals.csv").write_text("name,small,big\n1,23,4\n2,-2,3\n3,-9,2\n5,7,4\n")
    assert [" ".join(line.split()) for line in run("compare", file, "totals.csv").out.splitlines()[1:]] == [
        "Player 1 4 5 Big points",
        "Player 2 -2 -1",
        "Player 5 7 no counted sheet",
    ]


def test_a_round_table_or_sheet_that_does_not_exist_is_refused(run, tmp_path):
    file = kop(tmp_path, rounds=2)
    Path("sheet.csv").write_bytes(as_csv(NAMES, kop_rows()))
    Path("totals.csv").write_text("name,small\nPlayer 1,23")
    for command, *options in (
        ("questions", "--round"),
        ("compare", "totals.csv", "--round"),
        ("seating", "--round"),
        ("seat", "--from-round"),
        ("print", "-o", "sheets.pdf", "--round"),
        ("close-round", "--round"),
        ("add", "sheet.csv", "--round"),
    ):
        refused = run(command, file, *options, 3)
        assert (refused.status, refused.out, refused.err) == (1, "", "There is no such round: the last is 2.\n")
    assert run("add", file, "sheet.csv", "--table", 3).err == "No round has a table 3.\n"
    assert run("log", file, "--sheet", 1).err == "There is no sheet 1.\n"


def test_a_command_says_what_it_did(run, tmp_path):
    file = kop(tmp_path, 20)
    assert run("seat", file).err == "The seating is saved.\n"
    Path("sheet.csv").write_bytes(as_csv(NAMES, kop_rows()))
    run("add", file, "sheet.csv")
    assert run("set-aside", file, 1, "--yes").out == "Sheet 1: set aside\n"
    assert run("questions", file).err == "There are no questions.\n"
