"""The commands that change the roster or the seating say what they do, and stop where something would be lost."""

from pathlib import Path

import pytest

from tests.tournament.club import as_csv, kop_rows

NAMES = ["Ala", "Ola", "Ela", "Iza", "Jan", "Eryk", "Adam", "Piotr"]


@pytest.fixture
def day(run):
    Path("roster.csv").write_text("\n".join(["name", *NAMES, "Razem: 8"]))
    created = run("new", "day.sqlite", "--game", "kop-a3d", "--players", "roster.csv", "--rounds", 2)
    assert (created.status, "Left out: line 10, “Razem: 8”." in created.err) == (0, True)
    return "day.sqlite"


def tables(run, day, round):
    return [line["players"] for line in run("seating", day, "--round", round, "--json").lines]


def test_seating_again_after_printing_needs_yes(run, day):
    assert run("seat", day, "--seed", 1).status == 0
    before = tables(run, day, 1)
    run("print", day, "--round", 1, "-o", "sheets.pdf")
    stopped = run("seat", day, "--seed", 2)
    assert (stopped.status, tables(run, day, 1)) == (1, before)
    assert "Round 1: tables 1, 2" in stopped.err
    assert "--yes" in stopped.err
    assert run("seat", day, "--seed", 2, "--from-round", 2).status == 0
    assert run("seat", day, "--seed", 2, "--yes").status == 0
    assert tables(run, day, 1) != before


def test_the_next_round_is_seated_by_the_standings(run, day):
    for table, names in enumerate((NAMES[:4], NAMES[4:]), 1):
        Path(f"{table}.csv").write_bytes(as_csv(names, kop_rows()))
    run("add", day, "1.csv", "2.csv", "--round", 1)
    assert run("seat", day, "--seating", "standings", "--from-round", 2).status == 0
    assert list(map(set, tables(run, day, 2))) == [{"Ala", "Jan", "Ola", "Eryk"}, {"Ela", "Adam", "Iza", "Piotr"}]
    assert run("seat", day, "--seating", "standings", "--from-round", 1).status == 1


def test_a_corrected_roster_adds_only_the_new(run, day):
    Path("roster.csv").write_text("\n".join(["name", "Zofia", *NAMES]))
    imported = run("players", day, "--import", "roster.csv", "--json")
    assert "New: 1." in imported.err
    assert [line["name"] for line in imported.lines if not line["stand_in"]] == [*NAMES, "Zofia"]


@pytest.mark.parametrize("count", [5, 7])
def test_the_default_seating_is_the_rulebooks_rotation(run, count):
    Path("roster.csv").write_text("\n".join(["name", *(f"Player {n}" for n in range(4 * count))]))
    assert "meet again" not in run("new", "day.sqlite", "--game", "kop-a3d", "--players", "roster.csv").err
    first, *later = (tables(run, "day.sqlite", round) for round in (1, 2, 3, 4))
    for step, seated in enumerate(later, 1):
        assert seated == [[first[(at - step * level) % count][level] for level in range(4)] for at in range(count)]


def import_players(run, day, text, *options):
    Path("list.csv").write_text(text)
    return run("players", day, "--import", "list.csv", *options)


@pytest.mark.parametrize("id", ["1047", "1047.0", "1.047", "1 047"])
def test_an_id_is_the_same_however_a_spreadsheet_saved_it(run, day, id):
    import_players(run, day, "name;id\nAla;001047")
    assert import_players(run, day, f"name;id\nAla;{id}").status == 0
    assert [line["name"] for line in run("players", day, "--json").lines] == NAMES


def test_results_pass_to_another_name_by_its_id_only_with_yes(run, day):
    import_players(run, day, "name;id\nAla;1")
    Path("sheet.csv").write_bytes(as_csv(NAMES[:4], kop_rows()))
    run("add", day, "sheet.csv", "--round", 1, "--table", 1)
    stopped = import_players(run, day, "name;id\nZenon;1")
    assert (stopped.status, "Ala has results" in stopped.err) == (1, True)
    assert run("standings", day, "--json").lines[0]["name"] == "Ala"
