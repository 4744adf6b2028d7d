from pathlib import Path

import pytest

from pipeline.tournament.model import Entry
from tests.publish.files import pdf_text, worksheets
from tests.ranking.events import club_match, day, totals
from tests.tournament.club import troefcall


def names(done):
    return [(line["place"], line["name"]) for line in done.lines]


def test_the_json_of_a_bye_keeps_what_was_scored(run, tmp_path):
    tournament_file = troefcall(tmp_path, 3, rounds=2)
    totals(tournament_file, 1, {1: 6, 2: 2})
    totals(tournament_file, 2, {1: 4, 3: 7})
    assert run("standings", tournament_file, "--json").lines[0] == {
        **{"place": 1, "name": "Pair 3", "number": 3, "club": "", "played": 1},
        **{"scored": 7, "conceded": 4, "difference": 3, "average": 7},
        **{"byes": 1, "with_byes": {"scored": 14, "conceded": 8, "difference": 6}},
    }


def test_clubs_and_any_column_rank_and_can_be_chosen_for_publishing(run, tmp_path):
    entries = [
        Entry(name, club, columns={"Women": "x"} if name in "BD" else {}) for name, club in ("AX", "BY", "CY", "DY")
    ]
    tournament_file = day(tmp_path, *entries)
    assert names(run("standings", tournament_file, "--of", "women", "--json")) == [(1, "B"), (2, "D")]
    assert names(run("standings", tournament_file, "--of", "clubs", "--json")) == [(1, "X"), (2, "Y")]
    assert names(run("standings", tournament_file, "--of", "clubs", "--best", 2, "--json")) == [(1, "Y"), (2, "X")]
    assert "Women" in run("standings", tournament_file, "--of", "men").err
    chosen = run("prizes", tournament_file, "--clubs", "--best", 2, "--columns", "women")
    assert chosen.out.splitlines() == ["Standings", "Clubs. The best 2 members count.", "Women"]
    run("publish", tournament_file, "site")
    assert list(worksheets(Path("site/results.xlsx").read_bytes()))[:3] == ["Standings", "Clubs", "Women"]
    assert run("prizes", tournament_file, "--no-clubs", "--columns").out == "Standings\n"


def test_an_ending_gives_that_format(run, tmp_path):
    tournament_file = day(tmp_path, "Żaneta", *"BCD")
    readers = {"PDF": pdf_text, "xlsx": lambda data: str(worksheets(data)), "csv": bytes.decode}
    for ending, read in readers.items():
        assert run("season", tournament_file, "-o", f"season.{ending}").status == 0
        assert "Żaneta" in read(Path(f"season.{ending}").read_bytes())


@pytest.mark.parametrize("call", ["season x.ods", "season x", "seating x.csv", "print --round 1 x.xlsx", "crops x.pdf"])
def test_any_other_ending_is_refused(run, tmp_path, call):
    command, *options, output = call.split()
    done = run(command, day(tmp_path, *"ABCD"), *options, "-o", output)
    assert (done.status, "must end in" in done.err, Path(output).exists()) == (1, True, False)


def test_a_saved_season_asks_and_is_told_who_is_the_same(run, tmp_path):
    days = [day(tmp_path, "Jan Kot", *"BCD"), day(tmp_path, "J. Kot", *"BCD")]
    assert run("competition", "winter.sqlite", "--add", *days).status == 1
    assert "alike" in run("competition", "winter.competition", "--add", *days).err
    codes = next(
        [line["code"], *line["alike"]] for line in run("members", "winter.competition", "--json").lines if line["alike"]
    )
    assert run("members", "winter.competition", "--same", *codes).err == ""
    first = run("season", "winter.competition", "--json").lines[0]
    assert (first["big"], first["played"], [one["big"] for one in first["tournaments"]]) == (8, 2, [4, 4])
    assert run("members", "winter.competition", "--different", *codes).status == 0
    assert run("season", "winter.competition", "--json").lines[0]["name"] == "B"
    run("competition", "winter.competition", "--remove", days[1])
    assert run("season", "winter.competition", "--json").lines[0]["name"] == "Jan Kot"


def test_a_league_on_the_command_line(run, tmp_path):
    matches = [
        club_match(tmp_path, "North", "South", (9, 2)),
        club_match(tmp_path, "South", "North", (20, 0), rounds=2),
    ]
    done = run("league", *matches, "--json")
    assert [(line["name"], line["points"], line["difference"], line["played"], line["won"]) for line in done.lines] == [
        ("North", 2, 7, 1, 1),
        ("South", 0, -7, 1, 0),
    ]
    assert "not finished" in done.err
    run("competition", "l.competition", "--league", "--add", *matches, "--match-points", 3, 1, 0)
    assert run("walkover", "l.competition", "South", "North").status == 1
    assert (
        run("walkover", "l.competition", "South", "North", "--reason", "Left", "--instead-of", matches[1]).status == 0
    )
    assert run("deduct", "l.competition", "north", 1, "--reason", "Late").status == 0
    assert [(line["name"], line["points"]) for line in run("league", "l.competition", "--json").lines] == [
        ("South", 3),
        ("North", 2),
    ]
    assert [run("deduct", "l.competition", "North", 1, "--withdraw").status for _ in range(2)] == [0, 1]
    assert run("league", "l.competition").out.splitlines()[1].split()[:4] == ["1", "North", "3", "7"]


def test_pairs_are_ranked_as_pairs_and_an_empty_ranking_is_said_to_be(run, tmp_path):
    match = club_match(tmp_path, "North", "South", (9, 2))
    assert [line["name"] for line in run("standings", match, "--of", "pairs", "--json").lines] == [
        "North pair",
        "South pair",
    ]
    for command in ("standings", "season"):
        assert "Nobody is in that ranking" in run(command, match, "--of", "teams").err


def test_a_deduction_takes_a_decimal_comma(run, tmp_path):
    run("competition", "a.competition", "--league", "--add", club_match(tmp_path, "North", "South", (9, 2)))
    run("deduct", "a.competition", "North", "0,5", "--reason", "Late")
    assert run("league", "a.competition", "--json").lines[0]["points"] == 1.5
