import shutil

import pytest

from pipeline.store import backups
from pipeline.usecases import intake, keeping, roster, standings
from tests.event.club import WHO, kop, kop_rows, points, send

PHOTO = b"\xff\xd8\xff\0" + bytes(range(256)) * 4000


@pytest.fixture
def event(tmp_path):
    event = kop(tmp_path, 20)
    send(event, (1, 2, 3, 4), kop_rows())
    intake.receive(event, "photo.jpg", PHOTO, who=WHO)
    return event


def test_each_photo_is_copied_once(event):
    for table in ((5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16)):
        send(event, table, kop_rows())
        keeping.backup_if_changed(event)
        keeping.backup_if_changed(event)
    size = sum(path.stat().st_size for path in backups.folder_of(event).rglob("*"))
    assert (len(keeping.backups(event)), size // len(PHOTO)) == (3, 1)


def test_a_restore_brings_all_back_and_can_itself_be_taken_back(event):
    before, backup = points(event), keeping.backup(event)
    send(event, (5, 6, 7, 8), kop_rows())
    after = points(event)
    keeping.restore(backup, event)
    assert (points(event), intake.waiting(event)) == (before, [(2, 0)])
    assert intake.receive(event, "again.jpg", PHOTO, who=WHO).duplicate
    keeping.restore(keeping.backups(event)[0], event)
    assert points(event) == after != before


def test_a_backup_on_a_stick_restores_on_another_laptop(event, tmp_path):
    names = roster.names(event)
    keeping.backup(event, tmp_path / "stick")
    event.unlink()
    keeping.restore(tmp_path / "stick", restored := tmp_path / "other" / "day.sqlite")
    assert (roster.names(restored), points(restored)[1]) == (names, (5, 23))


def test_a_damaged_file_is_named_kept_and_restored(event, refused):
    backup = keeping.backup(event)
    event.write_bytes(event.read_bytes()[:5000])
    with refused("store.damaged"):
        standings.results(event)
    keeping.restore(backup, event)
    assert points(event)[1] == (5, 23)
    assert [path.stat().st_size for path in event.parent.glob("*.damaged-*[0-9]")] == [5000]


def test_a_backup_without_its_photos_restores_nothing(event, refused):
    backup, log = keeping.backup(event), keeping.log(event)
    shutil.rmtree(backup.parent / "photos")
    with refused("store.backup-incomplete"):
        keeping.restore(backup, event)
    with refused("store.not-a-backup"):
        keeping.restore(event, backup)
    with refused("store.is-backup"):
        standings.results(backup)
    assert keeping.log(event) == log


def test_of_old_backups_one_an_hour_is_kept(event, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    first = keeping.backup(event)
    for time in ("09-10", "09-50", "10-05"):
        shutil.copy(first, first.with_name(f"2020-01-01_{time}-00_000000.backup"))
    first.unlink()
    keeping.backup(event)
    assert [path.name[11:16] for path in keeping.backups(event)[1:]] == ["10-05", "09-50"]
