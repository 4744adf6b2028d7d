import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from pipeline import SAMPLES
from pipeline.wording import say
from tests.tournament.club import ORDERED, TIED, as_csv, kop_rows, set_rows

NAMES = ["Łukasz", "Zofia", "=Marek", "Jurek\x1b[2J"]


def write(name, data):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(data)
    return name


@pytest.fixture
def day(run):
    write("roster.csv", "\n".join(["name", *NAMES]).encode())
    assert run("new", "day.sqlite", "--game", "kop-a3d", "--players", "roster.csv", "--rounds", 1).status == 0
    return "day.sqlite"


def test_check_reports_what_the_paper_says(run):
    slip = write("slip.csv", as_csv(NAMES, kop_rows([ORDERED[0], (4, 4, 4, -4), *ORDERED[2:]])))
    done = run("check", slip, "--json")
    (sheet,) = done.lines
    assert (done.status, sheet["source"], sheet["game"], sheet["status"]) == (1, slip, "kop-a3d", "discrepancy")
    assert sheet["rows"][1] == {"kind": "hand", "hand": 2, "written": [4, 4, 4, -4], "doubtful": []}
    assert sheet["rows"][-1] == {"kind": "total", "hand": None, "written": [23, -1, -1, -13], "doubtful": []}
    assert sheet["totals"] == [23, -1, -1, -13]
    (finding,) = sheet["findings"]
    assert (finding["code"], finding["row"]) == ("unbalanced-hand", 1)
    assert "Hand 2 adds up to +8" in finding["message"]
    assert "Rozdanie 2" in run("check", slip, "--language", "pl").out
    assert [path.name for path in Path().iterdir()] == [slip]


def test_a_bad_file_stops_no_other_and_the_order_is_kept(run):
    write("round/b.csv", as_csv("ab", set_rows((2, 2, 5, -2))))
    write("round/a.jpg", b"")
    write("round/Thumbs.db", b"\0")
    done = run("check", write("z.csv", as_csv(NAMES, kop_rows())), "absent.jpg", "round", "--json")
    assert [(Path(line["source"]).name, line["status"]) for line in done.lines] == [
        ("z.csv", "verified"),
        ("absent.jpg", "unreadable"),
        ("a.jpg", "unreadable"),
        ("b.csv", "verified"),
    ]
    assert (done.status, done.lines[2]["findings"][0]["code"]) == (1, "empty")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["check", SAMPLES / "kop-clean.csv"], 0),
        (["check", SAMPLES / "kop-clean.csv", "--game", "troefcall"], 1),
        (["check", SAMPLES / "kop-clean.csv", "--game", "chess"], 2),
        (["check", SAMPLES / "kop-clean.csv", "--language", "xx"], 2),
        (["read", SAMPLES / "kop-clean.csv"], 1),
        (["--version"], 0),
        (["check"], 2),
        (["frobnicate"], 2),
        (["standings", "absent.sqlite"], 1),
        (["new", "x.sqlite", "--game", "kop-a3d", "--players", "absent.csv"], 1),
        (["new", "x.sqlite", "--game", "kop-a3d"], 2),
    ],
)
def test_exit_statuses(run, arguments, status):
    done = run(*arguments)
    assert (done.status, list(Path().iterdir())) == (status, [])
    assert done.out or done.err


def test_a_day_from_roster_to_site(run, day):
    assert run("new", day, "--game", "troefcall", "--players", "roster.csv").status == 1
    (table,) = run("seating", day, "--json").lines
    assert (table["round"], table["table"], table["players"][:3]) == (1, 1, NAMES[:3])
    assert "\x1b" not in run("seating", day).out
    assert run("print", day, "--round", 1, "-o", "sheets.pdf").status == 0
    assert Path("sheets.pdf").read_bytes().startswith(b"%PDF")
    assert [run("print", day, "--round", round, "-o", to).status for round, to in ((2, "x.pdf"), (1, day))] == [1, 1]
    assert [line["big"] for line in run("standings", day, "--json").lines] == [0] * 4
    assert (run("publish", day, "site").status, Path("site").exists()) == (1, False)

    sheet = write("sheet.csv", as_csv("2134", kop_rows(TIED)))
    asked = run("add", day, sheet, "--json")
    assert (asked.status, asked.lines[0]["status"], asked.lines[0]["findings"][0]["code"]) == (1, "review", "ask-tie")
    assert run("add", day, sheet, "--scorer", "Nobody").status == 1
    again = run("add", day, sheet, "--scorer", "łukasz", "--lowest", "=Marek", "--json")
    assert (again.status, again.lines[0]["status"], again.lines[0]["duplicate"]) == (0, "verified", True)
    lines = run("standings", day, "--json").lines
    assert [[line[key] for key in ("place", "name", "big", "small", "wins")] for line in lines[:3]] == [
        [1, "Łukasz", 4, 7, 1],
        [2, "Zofia", 3, 6, 0],
        [3, "=Marek", 2, -3, 0],
    ]
    assert (run("publish", day, "site").status, Path("site/index.html").exists()) == (0, True)


def test_a_slip_is_ruled_from_the_command_line(run, day):
    assert run("add", day, write("sheet.csv", as_csv("1234", kop_rows(total=(0, 0, 0, 1))))).status == 1
    assert [line["ask"] for line in run("questions", day, "--json").lines] == ["slip"]
    assert run("rule", day, 1, "penalty", "--values", "x").status == 2
    assert run("rule", day, 1, "recomputed", "--who", "Judge").status == 0
    assert run("questions", day).status == 0
    assert run("log", day, "--json").lines[-1]["who"] == "Judge"


def test_a_table_that_does_not_exist_is_refused_before_anything_is_stored(run, day):
    assert run("add", day, SAMPLES / "kop-clean.csv", "--round", 1, "--table", 2).status == 1
    assert run("questions", day).status == 0


def test_new_says_when_players_meet_again(run):
    write("roster.csv", "\n".join(["name", *(f"Player {n}" for n in range(16))]).encode())
    assert "down to 0" in run("new", "day.sqlite", "--game", "kop-a3d", "--players", "roster.csv").err
    assert run("seat", "day.sqlite", "--seating", "fewest-repeats").err == "The seating is saved.\n"


@pytest.mark.parametrize("arguments", [["--help"], ["check", str(SAMPLES / "kop-clean.csv")]])
def test_quick_commands_import_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "pipeline.cli", *arguments]
    imported = {
        line.rpartition("|")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "argparse" in imported
    assert not imported & {"numpy", "cv2", "polars", "PIL", "reportlab", "streamlit", "rich"}


def test_a_scan_of_many_pages_is_read_in_order(run):
    blank, dark = (Image.new("RGB", (800, 600), colour) for colour in ("white", "black"))
    pages = [Image.open(SAMPLES / "troefcall-clean.jpg"), blank, dark]
    pages[0].save("scan.tif", save_all=True, append_images=pages[1:])
    first, second = run("check", "scan.tif", "--json", "--debug", "stages").lines
    assert [(line["source"], line["page"]) for line in (first, second)] == [("scan.tif", 1), ("scan.tif", 3)]
    assert (first["game"], second["status"]) == ("troefcall", "unreadable")
    assert list(Path("stages", "001-scan").iterdir())


def test_read_gives_cells_with_no_rules(run):
    (line,) = run("read", SAMPLES / "troefcall-clean.jpg", "--json").lines
    cells = [cell for table in line["tables"] for row in table for cell in row]
    assert "15" in {cell["text"] for cell in cells}
    assert all(0 <= cell["confidence"] <= 1 and len(cell["box"]) == 4 for cell in cells)


def test_without_tesseract_numbers_are_read_and_nobody_is_asked_to_install_it(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = run("check", SAMPLES / "troefcall-clean.jpg", SAMPLES / "kop-wrong-sign.jpg", "--json")
    assert [line["game"] for line in done.lines] == ["troefcall", "kop-a3d"]
    assert done.err == ""


@pytest.mark.parametrize("path", [".", "folder", "roster.csv/below", "x" * 300])
def test_a_path_that_cannot_be_is_refused_and_leaves_nothing_behind(run, day, path):
    write("folder/notes.txt", b"mine")
    backup = run("backup", day).out.strip()
    before = sorted(Path().rglob("*"))
    for arguments in (
        ["new", path, "--game", "kop-a3d", "--players", "roster.csv"],
        ["new", "day.backup", "--game", "kop-a3d", "--players", "roster.csv"],
        ["standings", path],
        ["print", day, "--round", 1, "-o", path],
        ["publish", day, path, "--provisional"],
        ["restore", path, day],
        ["restore", backup, path],
    ):
        done = run(*arguments)
        assert (done.status, bool(done.err), sorted(Path().rglob("*"))) == (1, True, before), arguments


def test_a_mistyped_path_is_reported_in_its_place_and_not_stored(run, day):
    done = run("add", day, "absent.jpg", write("sheet.csv", as_csv("1234", kop_rows())), "--json")
    assert (done.status, [line["status"] for line in done.lines]) == (1, ["unreadable", "verified"])
    assert (done.lines[1]["sheet"], run("questions", day).status) == (1, 0)


def test_the_same_file_for_another_round_is_not_called_done(run):
    write("roster.csv", "\n".join(["name", *NAMES]).encode())
    run("new", "day.sqlite", "--game", "kop-a3d", "--players", "roster.csv")
    sheet = write("sheet.csv", as_csv("1234", kop_rows()))
    first, again, other = (run("add", "day.sqlite", sheet, "--round", round) for round in (1, 1, 2))
    assert (first.status, again.status, other.status, say("cli.added-elsewhere") in other.err) == (0, 0, 1, True)
    assert {line["played"] for line in run("standings", "day.sqlite", "--json").lines} == {1}


def test_findings_name_the_players_behind_start_numbers(run, day):
    sheet = write("sheet.csv", as_csv("2134", kop_rows(total=(24, -1, -9, -13))))
    assert "(Zofia)" in run("add", day, sheet).out
    assert "(Zofia)" in run("questions", day).out


def test_a_club_match_makes_a_league(run):
    write("pairs.csv", b"name,team\nPair A,Home\nPair B,Away")
    run("new", "match.sqlite", "--game", "troefcall", "--players", "pairs.csv")
    assert (
        run("add", "match.sqlite", write("set.csv", as_csv(["pair b", "pair a"], set_rows((2, 2, 5, -2))))).status == 0
    )
    assert run("league", "match.sqlite", "-o", "league.csv").status == 0
    assert Path("league.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("1,Away,2,7,1,0,0,1,7,")


def test_a_name_may_start_with_a_dash(run):
    write("roster.csv", b"name\n-Jan-\nOla\n-2+3\nEwa")
    run("new", "day.sqlite", "--game", "kop-a3d", "--players", "roster.csv", "--rounds", 1, "--name", "-Cup-")
    sheet = write("sheet.csv", as_csv("2134", kop_rows(TIED)))
    assert run("add", "day.sqlite", sheet, "--scorer", "-Jan-", "--lowest", "-2+3").status == 0
    assert [line["small"] for line in run("standings", "day.sqlite", "--json").lines] == [7, 6, -3, -10]
