import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

from pipeline.store import backups as stored
from pipeline.store import database
from pipeline.text.backups import describe
from pipeline.usecases import archive, backups, corrections, history, intake, roster, sheets, standings
from tests.tournament.club import WHO, kop, kop_rows, points, send, troefcall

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
        backups.back_up_if_changed(tournament_file)
        backups.back_up_if_changed(tournament_file)
    size = sum(path.stat().st_size for path in stored.folder_of(tournament_file).rglob("*"))
    assert (len(backups.listed(tournament_file)), size // len(PHOTO)) == (3, 1)


def test_a_restore_brings_all_back_and_can_itself_be_taken_back(tournament_file):
    before, backup = points(tournament_file), backups.back_up(tournament_file).path
    send(tournament_file, (5, 6, 7, 8), kop_rows())
    after = points(tournament_file)
    backups.restore(backup, tournament_file)
    assert (points(tournament_file), intake.waiting(tournament_file)) == (before, [(2, 0)])
    assert intake.receive(tournament_file, "again.jpg", PHOTO, who=WHO).duplicate
    backups.restore(backups.listed(tournament_file)[0].path, tournament_file)
    assert points(tournament_file) == after != before


def test_a_backup_on_a_stick_restores_on_another_laptop(tournament_file, tmp_path):
    names = roster.names(tournament_file)
    backups.back_up(tournament_file, tmp_path / "stick")
    tournament_file.unlink()
    backups.restore(tmp_path / "stick", restored := tmp_path / "other" / "day.sqlite")
    assert (roster.names(restored), points(restored)[1]) == (names, (5, 23))


def test_a_damaged_file_is_named_kept_and_restored(tournament_file, refused):
    backup = backups.back_up(tournament_file).path
    tournament_file.write_bytes(tournament_file.read_bytes()[:5000])
    with refused("store.damaged"):
        standings.results(tournament_file)
    backups.restore(backup, tournament_file)
    assert points(tournament_file)[1] == (5, 23)
    assert [path.stat().st_size for path in tournament_file.parent.glob("*.damaged-*[0-9]")] == [5000]


def test_a_backup_without_its_photos_restores_nothing(tournament_file, refused):
    backup, log = backups.back_up(tournament_file).path, history.log(tournament_file)
    shutil.rmtree(backup.parent / "photos")
    with refused("store.backup-incomplete"):
        backups.restore(backup, tournament_file)
    with refused("store.is-backup"):
        backups.restore(tournament_file, backup)
    with refused("store.is-backup"):
        standings.results(backup)
    assert history.log(tournament_file) == log


def back_up_at(monkeypatch, time, tournament_file, folder=None):
    monkeypatch.setattr(stored, "now", lambda: f"2020-01-01T{time}:00+01:00")
    return backups.back_up(tournament_file, folder)


def test_of_old_backups_one_an_hour_is_kept(tournament_file, monkeypatch):
    monkeypatch.setattr(stored, "KEPT", 1)
    for time in ("09:10", "09:50", "10:05", "10:06"):
        back_up_at(monkeypatch, time, tournament_file)
    assert [one.when[11:16] for one in backups.listed(tournament_file)] == ["10:06", "10:05", "09:50"]


def test_the_newest_is_the_last_made_whatever_the_clock_and_the_name_say(tournament_file, tmp_path, monkeypatch):
    back_up_at(monkeypatch, "12:00", tournament_file, tmp_path / "stick").path.rename(tmp_path / "stick" / "z.backup")
    send(tournament_file, (5, 6, 7, 8), kop_rows())
    back_up_at(monkeypatch, "11:00", tournament_file, tmp_path / "stick")
    assert backups.restore(tmp_path / "stick", tmp_path / "new.sqlite").sheets == 2
    assert points(tmp_path / "new.sqlite") == points(tournament_file)


def test_two_tournaments_on_one_stick_stay_apart(tournament_file, tmp_path, monkeypatch, refused):
    monkeypatch.setattr(stored, "KEPT", 1)
    other, stick, before = troefcall(tmp_path), tmp_path / "stick", points(tournament_file)
    own = backups.back_up(tournament_file, stick)
    others = [backups.back_up(other, stick) for _ in range(4)]
    assert backups.restore(stick, tournament_file) == own
    with refused("store.other-tournament"):
        backups.restore(others[-1].path, tournament_file)
    with refused("store.which-tournament"):
        backups.restore(stick, tmp_path / "new.sqlite")
    tournament_file.write_bytes(b"wreck")
    assert backups.restore(stick, tournament_file) == own
    assert points(tournament_file) == before


def test_a_form_from_before_a_restore_is_stale_after_it(tournament_file, refused):
    backup = backups.back_up(tournament_file).path
    version = sheets.view(tournament_file, 1).version
    for total in (1, 2):
        version = corrections.correct(tournament_file, 1, version, 44, (total,) * 4, who=WHO)
    backups.restore(backup, tournament_file)
    corrections.correct(tournament_file, 1, sheets.view(tournament_file, 1).version, 44, (3,) * 4, who="another")
    with refused("tournament.changed-meanwhile"):
        corrections.correct(tournament_file, 1, version, 44, (4,) * 4, who=WHO)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_a_corrupt_photo_in_the_folder_is_written_again(tournament_file):
    backups.back_up(tournament_file)
    photo = max((stored.folder_of(tournament_file) / "photos").iterdir(), key=lambda path: path.stat().st_size)
    photo.write_bytes(bytes(len(PHOTO)))
    backups.back_up(tournament_file)
    assert photo.read_bytes() == PHOTO


def test_a_corrupt_photo_in_the_tournament_is_noticed_and_stops_no_backup(tournament_file, tmp_path, refused):
    backups.back_up(tournament_file)
    sql(tournament_file, "UPDATE blobs SET data = x'01' WHERE length(data) > 100000")
    with refused("store.photo-lost"):
        backups.check_photos(tournament_file, backups.back_up(tournament_file, tmp_path / "stick"))
    backups.restore(tmp_path / "stick", tmp_path / "new.sqlite")
    assert points(tmp_path / "new.sqlite")[1] == (5, 23)
    with refused("store.photo-damaged"):
        backups.check_photos(tournament_file, made := backups.back_up(tournament_file))
    backups.restore(made.path, tournament_file)
    assert stored.damaged_photos(tournament_file) == 0


@pytest.mark.parametrize("body", ["x'5b5d'", "x'ff00'", "CAST(x'ff' AS TEXT)"])
@pytest.mark.parametrize("kind", ["tournament", "entry", "round", "sheet"])
def test_a_damaged_row_gets_a_message_and_no_backup(tournament_file, refused, kind, body):
    good = backups.back_up(tournament_file)
    sql(tournament_file, f"UPDATE facts SET body = {body} WHERE kind = '{kind}'")
    with refused("store.damaged"):
        standings.results(Path(shutil.copy(tournament_file, tournament_file.with_suffix(".copy"))), hands=True)
    with refused("store.damaged"):
        backups.back_up(tournament_file)
    assert backups.restore(stored.folder_of(tournament_file), tournament_file) == good
    assert points(tournament_file)[1] == (5, 23)


def test_a_row_of_no_known_kind_is_damage(tournament_file, refused):
    sql(tournament_file, "UPDATE changed SET kind = 'shdet' WHERE kind = 'sheet'")
    with refused("store.damaged"):
        history.log(tournament_file)
    sql(tournament_file, "UPDATE facts SET kind = 'shdet' WHERE kind = 'sheet'")
    with refused("store.damaged"):
        backups.back_up(tournament_file)


def test_a_tournament_on_a_read_only_disk_is_backed_up_and_read(tmp_path, monkeypatch):
    (disc := tmp_path / "disc").mkdir()
    tournament_file = Path(shutil.copy(Path(__file__).parent / "released" / "version-1-photo.sqlite", disc))
    before = disc.stat().st_mtime_ns, tournament_file.read_bytes()
    monkeypatch.setattr(database, "is_writable", lambda path: path.parent != disc)  # root may write anywhere
    backups.back_up(tournament_file, tmp_path / "stick")
    backups.restore(tmp_path / "stick", tmp_path / "new.sqlite")
    assert points(tournament_file)[1] == points(tmp_path / "new.sqlite")[1] == (5, 23)
    assert (disc.stat().st_mtime_ns, tournament_file.read_bytes()) == before


def test_many_backups_at_once_are_all_whole(tournament_file, tmp_path):
    with ThreadPoolExecutor(6) as pool:
        made = list(pool.map(backups.back_up, [tournament_file] * 6))
    for at, backup in enumerate(made):
        backups.restore(backup.path, tmp_path / f"{at}.sqlite")
        assert intake.receive(tmp_path / f"{at}.sqlite", "again.jpg", PHOTO, who=WHO).duplicate


def test_an_uploaded_file_goes_where_its_tournament_is(tournament_file, tmp_path, refused):
    backups.copy_whole(tournament_file, copy := tmp_path / "stick" / "renamed (1).sqlite")
    send(tournament_file, (5, 6, 7, 8), kop_rows())
    recovery = backups.recovery_of(tmp_path, backups.receive(tmp_path, copy.name, BytesIO(copy.read_bytes())))
    assert (recovery.tournament_file, recovery.backup.sheets, recovery.present.sheets) == (tournament_file, 1, 2)
    with refused("store.not-a-tournament"):
        backups.receive(tmp_path, "photo.jpg", BytesIO(PHOTO))
    with refused("store.snapshot-alone"):
        backups.receive(tmp_path, "one.backup", BytesIO(backups.back_up(tournament_file).path.read_bytes()))


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda photo: photo.write_bytes(b""), lambda photo: photo.write_text("?")]
)
def test_one_bad_photo_on_the_stick_costs_no_result(tournament_file, tmp_path, harm):
    backups.back_up(tournament_file, stick := tmp_path / "stick")
    harm(max((stick / "photos").iterdir(), key=lambda path: path.stat().st_size))
    restored = backups.restore(stick, new := tmp_path / "new.sqlite")
    assert (points(new), "damaged photos: 1" in describe(restored, "en")) == (points(tournament_file), True)
    assert backups.restore(stick, tournament_file).damaged_photos == stored.damaged_photos(tournament_file) == 0


def test_a_snapshot_with_a_damaged_row_is_passed_over(tournament_file):
    good, bad = (backups.back_up(tournament_file) for _ in range(2))
    sql(bad.path, "UPDATE facts SET body = x'ff00' WHERE kind = 'sheet'")
    tournament_file.unlink()
    assert backups.unreadable_in(bad.path.parent) == [bad.path]
    assert [lost.backup for lost in backups.recoveries(tournament_file.parent)] == [good]
    assert backups.restore(bad.path.parent, tournament_file) == good


def test_a_damaged_file_does_not_become_the_only_tournament_on_the_stick(tournament_file, tmp_path, refused):
    other = backups.back_up(troefcall(tmp_path), tmp_path / "stick")
    tournament_file.write_bytes(b"wreck")
    with refused("store.of-another-file"):
        backups.restore(tmp_path / "stick", tournament_file)
    assert backups.restore(other.path, tournament_file) == other


def test_deleting_a_tournament_spares_anothers_backups_in_its_folder(tournament_file, tmp_path):
    other, folder = kop(tmp_path), backups.back_up(tournament_file).path.parent
    send(other, (1, 2, 3, 4), kop_rows(length=43))
    kept = backups.back_up(other, folder)
    archive.set_archived(tournament_file, True, who=WHO)
    archive.delete(tournament_file)
    assert len(list((folder / "photos").iterdir())) == 1
    assert backups.restore(folder, tmp_path / "new.sqlite") == kept
