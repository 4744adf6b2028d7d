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
