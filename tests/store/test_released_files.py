"""What a release stored opens whole. `released/version-N.json` is what that release itself printed of its files."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.store import migrations
from pipeline.text import phrases
from pipeline.usecases import backups, history, publishing, review, sheets, tournaments
from pipeline.wording import LANGUAGES
from tests.tournament.club import WHO, points

RELEASED = Path(__file__).parent / "released"
PRINTED = json.loads((RELEASED / "version-1.json").read_text())


def copy_of(name, folder):
    return Path(shutil.copy(RELEASED / f"version-1-{name}.sqlite", folder))


def version(tournament_file):
    with closing(sqlite3.connect(tournament_file)) as db:
        return migrations.version_of(db)


def assert_prints_as_released(command, tournament_file, expected):
    """Later releases may add fields."""
    output = subprocess.check_output([sys.executable, "-m", "pipeline.cli", command, tournament_file, "--json"])
    lines = [json.loads(line) for line in output.splitlines()]
    assert [{key: line[key] for key in expected[0]} for line in lines] == expected


@pytest.mark.parametrize("name", PRINTED)
def test_results_seating_rulings_and_the_log_are_as_they_were(tmp_path, name):
    tournament_file, printed = copy_of(name, tmp_path), PRINTED[name]
    assert version(tournament_file) == 1
    assert_prints_as_released("standings", tournament_file, printed["standings"])
    assert_prints_as_released("seating", tournament_file, printed["seating"])
    assert version(tournament_file) == migrations.latest_version()
    assert sorted(line.state for line in sheets.listed(tournament_file)) == sorted(printed["states"])
    for language in LANGUAGES:
        assert len(history.log(tournament_file, language=language)) == printed["changes"]
        assert all(phrases.question(question, language, ()) for question in review.questions(tournament_file))
    publishing.publish(tournament_file, tmp_path / "site", provisional=True, who=WHO)
    assert printed["standings"][0]["name"] in (tmp_path / "site" / "index.html").read_text(encoding="utf-8")


def test_its_stand_ins_follow_a_change_of_language(tmp_path):
    tournament_file = copy_of("kop", tmp_path)
    results = points(tournament_file)
    tournaments.change(tournament_file, tournaments.overview(tournament_file).version, language="nl", who=WHO)
    publishing.publish(tournament_file, tmp_path / "site", provisional=True, who=WHO)
    published = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "site").rglob("*.html"))
    assert ("Opvuller 1" in published, "Stand-in" in published, points(tournament_file)) == (True, False, results)
    assert "Stand-in" not in str(history.log(tournament_file, language="nl"))


def test_a_corrected_photo_keeps_its_picture(tmp_path):
    tournament_file = copy_of("photo", tmp_path)
    assert points(tournament_file)[1] == (5, 23)
    assert [line.state for line in sheets.listed(tournament_file)] == ["ruled", "verified", "verified"]
    assert sheets.page_jpeg(tournament_file, 3).startswith(b"\xff\xd8")
    assert "23 -1 -9 -13" in history.log(tournament_file, 3)[0].after


def test_a_change_made_before_the_upgrade_can_be_undone(tmp_path):
    tournament_file = copy_of("kop", tmp_path)
    sheet = history.undo(tournament_file, history.log(tournament_file)[0].id, who=WHO)
    assert sheets.view(tournament_file, sheet).state == "discrepancy"


def test_a_backup_restores(tmp_path):
    backups.restore(RELEASED / "version-1-backups", restored := tmp_path / "restored.sqlite")
    assert_prints_as_released("standings", restored, PRINTED["troefcall"]["standings"])


def test_a_migration_happens_whole_or_not_at_all(tmp_path, monkeypatch):
    tournament_file = copy_of("kop", tmp_path)
    before = tournament_file.read_bytes()
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, lambda db: db.execute("no such statement")])
    with pytest.raises(sqlite3.OperationalError):
        tournaments.overview(tournament_file)
    assert tournament_file.read_bytes() == before
