"""What was acknowledged survives a kill, and nothing is left half done."""

import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from pipeline.store import uploads
from pipeline.store.facts import SHEETS
from pipeline.usecases import backups, publishing, sheets
from tests.tournament.club import WHO, kop, kop_rows, points, send

ROOT = Path(__file__).parents[2]


def killed_while_writing(tournament_file, site, moment, chance):
    """One write shows how long a write takes; the kill comes within the next. Returns what was acknowledged."""
    command = [sys.executable, "-m", "tests.store.worker_of_a_bad_day", tournament_file, site, moment]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        lines, times = [], []
        for _ in range(5):
            lines.append(process.stdout.readline())
            times.append(time.perf_counter())
        time.sleep(chance.random() * (times[3] - times[2]))
        process.kill()
        lines += process.stdout.readlines()
    assert lines[4] == "writing\n"
    return [int(line.split()[1]) for line in lines if line.startswith("done")]


def assert_whole(tournament_file):
    with closing(sqlite3.connect(tournament_file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        records, read = SHEETS.all(db), []
        for (file,) in db.execute("SELECT id FROM files").fetchall():
            assert uploads.blob(db, uploads.upload(db, file).digest)
            (ids,) = uploads.sheets_by_page(db, file)
            read += ids or []
        assert sorted(read) == list(records)
        assert all(len(record.paper.rows) == 45 for record in records.values())
        assert all(uploads.straightened(db, photo) for record in records.values() for photo in record.photos)
        (logged,) = db.execute(
            "SELECT after FROM changed WHERE kind = 'sheet' AND key = 1 ORDER BY change DESC"
        ).fetchone()
        assert SHEETS.decode(logged) == records[1]


def contents(site):
    return {path.relative_to(site) for path in site.rglob("*") if path.is_file() and path.stat().st_size}


@pytest.mark.parametrize("kills", [1, pytest.param(40, marks=pytest.mark.long)])
@pytest.mark.parametrize("moment", ["upload", "read", "correct", "publish", "backup"])
def test_a_kill_at_the_moment_of_writing(tmp_path, moment, kills):
    tournament_file, site, chance = kop(tmp_path, 20), tmp_path / "site", Random(moment)
    send(tournament_file, (1, 2, 3, 4), kop_rows())
    if moment == "publish":
        publishing.publish(tournament_file, site, provisional=True, who=WHO)
    whole_site = contents(site)
    for kill in range(kills):
        acknowledged = killed_while_writing(tournament_file, site, moment, chance)
        assert_whole(tournament_file)
        with closing(sqlite3.connect(tournament_file)) as db:
            if moment == "upload":
                assert all(uploads.upload(db, file) for file in acknowledged)
            if moment == "read":
                assert all(uploads.sheets_by_page(db, file) != [None] for file in acknowledged)
        if moment == "correct":
            assert sheets.view(tournament_file, 1).written_totals[0] - acknowledged[-1] in (0, 1)
        if moment == "publish" and (site.exists() or sys.platform == "linux"):  # elsewhere there is a moment with none
            assert contents(site) == whole_site
            assert all(re.search("</html>\\s*$", page.read_text(encoding="utf-8")) for page in site.rglob("*.html"))
        if moment == "backup":
            backups.restore(
                backups.listed(tournament_file)[0].path, restored := tmp_path / "restored" / f"{kill}.sqlite"
            )
            assert_whole(restored)
            assert points(restored)[1] == (5, 23)
            restored.unlink()
