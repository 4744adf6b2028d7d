import shutil

import pytest

from pipeline.store import backups
from pipeline.usecases import intake, keeping, roster, standings
from tests.tournament.club import WHO, kop, kop_rows, points, send

PHOTO = b"\xff\xd8\xff\0" + bytes(range(256)) * 4000


@pytest.fixture
def tournament_file(tmp_path):
    tournament_file = kop(tmp_path, 20)
    send(tournament_file, (1, 2, 3, 4), kop_rows())
    intake.receive(tournament_file, "photo.jpg", PHOTO, who=WHO)
    return tournament_file


def test_each_photo_is_copied_once(tournament_file):
    for table in ((5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16)):
        send(tournament_file, table, kop_rows())
        keeping.backup_if_changed(tournament_file)
        keeping.backup_if_changed(tournament_file)
    size = sum(path.stat().st_size for path in backups.folder_of(tournament_file).rglob("*"))
    assert (len(keeping.backups(tournament_file)), size // len(PHOTO)) == (3, 1)


def test_a_restore_brings_all_back_and_can_itself_be_taken_back(tournament_file):
    before, backup = points(tournament_file), keeping.backup(tournament_file)
    send(tournament_file, (5, 6, 7, 8), kop_rows())
    after = points(tournament_file)
    keeping.restore(backup, tournament_file)
    assert (points(tournament_file), intake.waiting(tournament_file)) == (before, [(2, 0)])
    assert intake.receive(tournament_file, "again.jpg", PHOTO, who=WHO).duplicate
    keeping.restore(keeping.backups(tournament_file)[0], tournament_file)
    assert points(tournament_file) == after != before


def test_a_backup_on_a_stick_restores_on_another_laptop(tournament_file, tmp_path):
    names = roster.names(tournament_file)
    keeping.backup(tournament_file, tmp_path / "stick")
    tournament_file.unlink()
    keeping.restore(tmp_path / "stick", restored := tmp_path / "other" / "day.sqlite")
    assert (roster.names(restored), points(restored)[1]) == (names, (5, 23))


def test_a_damaged_file_is_named_kept_and_restored(tournament_file, refused):
    backup = keeping.backup(tournament_file)
    tournament_file.write_bytes(tournament_file.read_bytes()[:5000])
    with refused("store.damaged"):
        standings.results(tournament_file)
    keeping.restore(backup, tournament_file)
    assert points(tournament_file)[1] == (5, 23)
    assert [path.stat().st_size for path in tournament_file.parent.glob("*.damaged-*[0-9]")] == [5000]


def test_a_backup_without_its_photos_restores_nothing(tournament_file, refused):
    backup, log = keeping.backup(tournament_file), keeping.log(tournament_file)
    shutil.rmtree(backup.parent / "photos")
    with refused("store.backup-incomplete"):
        keeping.restore(backup, tournament_file)
    with refused("store.not-a-backup"):
        keeping.restore(tournament_file, backup)
    with refused("store.is-backup"):
        standings.results(backup)
    assert keeping.log(tournament_file) == log


def test_of_old_backups_one_an_hour_is_kept(tournament_file, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    first = keeping.backup(tournament_file)
    for time in ("09-10", "09-50", "10-05"):
        shutil.copy(first, first.with_name(f"2020-01-01_{time}-00_000000.backup"))
    first.unlink()
    keeping.backup(tournament_file)
    assert [path.name[11:16] for path in keeping.backups(tournament_file)[1:]] == ["10-05", "09-50"]
