import os
import sqlite3
import threading
from contextlib import closing, suppress

import pytest

from pipeline.refusal import Refusal
from pipeline.store import database
from pipeline.usecases import backups, corrections, intake, sheets, standings, tournaments
from tests.tournament.club import WHO, kop, kop_rows, points, send


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_newer_file_is_refused_untouched(tmp_path, refused):
    tournament_file = kop(tmp_path)
    backup = backups.back_up(tournament_file).path
    sql(tournament_file, "PRAGMA user_version = 99")
    before = tournament_file.read_bytes()
    for attempt in (standings.results, lambda path: send(path, "abcd", []), lambda path: backups.restore(backup, path)):
        with refused("store.newer"):
            attempt(tournament_file)
    assert tournament_file.read_bytes() == before
    assert (tournaments.listed(tmp_path), list(tournaments.unopened(tmp_path))) == ([], [tournament_file])


@pytest.mark.parametrize("content", [b"", b"name,club\n" * 200, None])
def test_another_kind_of_file_is_refused_untouched(tmp_path, refused, content):
    path = tmp_path / "other.sqlite"
    sql(path, "CREATE TABLE recipes (x)") if content is None else path.write_bytes(content)
    before = path.read_bytes()
    with refused("store.not-a-tournament"):
        standings.results(path)
    with refused("tournament.exists"):
        tournaments.create(path, "kop-a3d", "Test", who=WHO)
    assert path.read_bytes() == before


def test_a_tournament_at_rest_is_one_file_whatever_its_name(tmp_path):
    tournament_file = tmp_path / "Łódź #1? 100%" / "turniej ą.sqlite"
    tournaments.create(tournament_file, "troefcall", "Test", who=WHO)
    assert list(tournament_file.parent.iterdir()) == [tournament_file]


def test_a_full_disk_loses_nothing_and_work_goes_on_after_it(tmp_path, monkeypatch, refused):
    tournament_file, connect = kop(tmp_path, 20), database.connect
    send(tournament_file, (1, 2, 3, 4), kop_rows())

    def cramped(*arguments):
        db = connect(*arguments)
        db.execute("PRAGMA max_page_count = 1")  # SQLite then reports a full disk for any page more
        return db

    photo = b"\xff\xd8\xff\0" + bytes(200_000)
    with monkeypatch.context() as patch, refused("store.disk-full"):
        patch.setattr(database, "connect", cramped)
        intake.receive(tournament_file, "photo.jpg", photo, who=WHO)
    assert (points(tournament_file)[1], intake.waiting(tournament_file)) == ((5, 23), [])
    assert not intake.receive(tournament_file, "photo.jpg", photo, who=WHO).duplicate


def test_a_file_that_cannot_be_written(tmp_path, monkeypatch, refused):
    tournament_file, connect = kop(tmp_path), database.connect
    monkeypatch.setattr(database, "connect", lambda path, mode="ro": connect(path, "ro"))
    with refused("store.read-only"):
        send(tournament_file, (1, 2, 3, 4), kop_rows())


def test_a_read_only_folder(tmp_path, refused):
    tmp_path.chmod(0o555)
    try:
        if os.access(tmp_path, os.W_OK):
            pytest.skip("this user may write anywhere")
        with refused("store.read-only"):
            kop(tmp_path)
    finally:
        tmp_path.chmod(0o755)


def test_of_many_who_correct_one_sheet_at_once_only_one_succeeds(tmp_path):
    tournament_file = kop(tmp_path, 20)
    seen = sheets.view(tournament_file, send(tournament_file, (1, 2, 3, 4), kop_rows()))
    saved = []

    def correct(value):
        with suppress(Refusal):
            corrections.correct(tournament_file, seen.id, seen.version, 44, (value,) * 4, who=str(value))
            saved.append(value)

    threads = [threading.Thread(target=correct, args=[value]) for value in range(6)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert sheets.view(tournament_file, seen.id).written_totals == tuple(saved) * 4


def test_totals_are_derived_and_never_the_truth(tmp_path):
    tournament_file = kop(tmp_path, 20)
    send(tournament_file, (1, 2, 3, 4), kop_rows())
    sql(tournament_file, "UPDATE derived SET stamp = 'an older program', body = x'00'")
    assert points(tournament_file)[1] == (5, 23)
