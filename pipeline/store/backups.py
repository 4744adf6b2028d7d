"""Backups in a folder: a small snapshot each time, and each photo only once. Tournaments may share a folder."""

import hashlib
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from pipeline.refusal import Refusal
from pipeline.store.database import BACKUP_SUFFIX, check_no_backup, new_file, read_only
from pipeline.store.disk import on_disk, remove_old_drafts, write_whole
from pipeline.store.facts import now, of_kind
from pipeline.store.migrations import latest_version, version_of
from pipeline.store.uploads import blob

KEPT = 20  # the newest of a tournament; of older ones, the last of each hour
FOLDER_ENDING = "-backups"
PHOTOS = "photos"
LOST_PHOTO = b"\0"  # not empty, which in a snapshot means that the photo is in the folder


class Order(NamedTuple):
    """Which of a tournament's backups in one folder is the later. The clock has no say: it can be set back."""

    number: int  # counts up in the folder; 0 in a backup of format version 1, where the rest decides
    restores: int
    last_change: int
    last_file: int


@dataclass(frozen=True)
class Backup:
    """What a snapshot, or a whole tournament file, says of itself."""

    path: Path
    key: str  # the tournament's
    name: str
    file_name: str  # of the tournament that was backed up; empty if not known
    order: Order
    when: str
    sheets: int
    damaged_photos: int = 0  # those that were damaged in the tournament already, and were kept as they are


def folder_of(tournament_file: Path) -> Path:
    return tournament_file.parent / f"{tournament_file.stem}{FOLDER_ENDING}"


def describe(path: Path) -> Backup:
    with read_only(path) as db:
        return described(db, path)


def described(db: sqlite3.Connection, path: Path) -> Backup:
    """Reads only what every format version has."""
    body, restores, last_change, last_file, when, sheets = db.execute("""SELECT
        (SELECT body FROM facts WHERE kind = 'tournament'), (SELECT count(*) FROM changes WHERE what = 'restore'),
        (SELECT max(id) FROM changes), (SELECT coalesce(max(id), 0) FROM files),
        (SELECT time FROM changes ORDER BY id DESC), (SELECT count(*) FROM facts WHERE kind = 'sheet')""").fetchone()
    tournament = msgspec.json.decode(body or b"", type=Identity)
    number, file_name, damaged = 0, "", 0
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup'").fetchone():
        number, file_name, when = db.execute("SELECT number, file_name, time FROM backup").fetchone()
        (damaged,) = db.execute("SELECT count(*) FROM blobs WHERE length(data)").fetchone()
    order = Order(number, restores, last_change, last_file)
    return Backup(path, tournament.key, tournament.name, file_name, order, when, sheets, damaged)


@dataclass(frozen=True)
class Identity:
    key: str
    name: str


def snapshots_in(folder: Path) -> list[Path]:
    with on_disk(folder):
        return sorted(folder.glob(f"*{BACKUP_SUFFIX}"))


def listed(folder: Path, key: str | None = None) -> list[Backup]:
    """Those that can be read, newest first; with a key, only that tournament's."""
    found = []
    for snapshot in snapshots_in(folder):
        with suppress(Refusal):
            found.append(describe(snapshot))
    return sorted((one for one in found if key in (None, one.key)), key=lambda one: one.order, reverse=True)


def is_sound(snapshot: Path) -> bool:
    """Reads all of it, where `describe` reads a few rows."""
    with suppress(Refusal), read_only(snapshot) as db:
        check_facts(db)
        return bool(db.execute("PRAGMA quick_check").fetchone()[0] == "ok")
    return False


def restorable(folder: Path) -> list[Backup]:
    return [one for one in listed(folder) if is_sound(one.path)]


def remove(folder: Path, key: str) -> None:
    """A tournament's snapshots, and the photos that no other tournament's need."""
    if not (others := [one for one in listed(folder) if one.key != key]):
        shutil.rmtree(folder)
        return
    needed = set()
    for other in others:
        with read_only(other.path) as db:
            needed |= {photo_path(folder, digest) for (digest,) in db.execute("SELECT digest FROM blobs")}
    for path in {*(one.path for one in listed(folder, key)), *(folder / PHOTOS).glob("*")} - needed:
        path.unlink()


def is_current(tournament_file: Path) -> bool:
    """Whether the newest backup holds the latest change and the latest file."""
    present = describe(tournament_file)
    newest = listed(folder_of(tournament_file), present.key)[:1]
    return any(one.order._replace(number=0) == present.order for one in newest)


def back_up(tournament_file: Path, folder: Path | None = None, *, check_all_photos: bool = True) -> Backup:
    """Only reads the tournament. Checking the photos that the folder has already means reading them all."""
    check_no_backup(tournament_file)
    folder = folder or folder_of(tournament_file)
    with read_only(tournament_file) as source:
        check_facts(source)
        present = described(source, tournament_file)
        number = 1 + max((one.order.number for one in listed(folder, present.key)), default=0)
        snapshot = folder / f"{tournament_file.stem}_{number:04}_{datetime.now():%Y-%m-%d_%H-%M-%S_%f}{BACKUP_SUFFIX}"
        with new_file(snapshot, version_of(source)) as target:
            copy_tables(source, target)
            target.execute("CREATE TABLE backup (number INTEGER, file_name TEXT, time TEXT)")
            target.execute("INSERT INTO backup VALUES (?, ?, ?)", (number, tournament_file.name, now()))
            for (digest,) in source.execute("SELECT digest FROM blobs").fetchall():
                damaged = save_photo(source, photo_path(folder, digest), check_all_photos)
                target.execute("INSERT INTO blobs VALUES (?, ?)", (digest, damaged))
    made = describe(snapshot)
    prune(folder, present.key)
    return made


def check_facts(db: sqlite3.Connection) -> None:
    """Backups of a damaged tournament must not push out the good ones."""
    is_latest = version_of(db) == latest_version()
    for kind, body in db.execute("SELECT kind, body FROM facts"):
        decode = of_kind(kind).decode if is_latest else msgspec.json.decode
        decode(body)


def photo_path(folder: Path, digest: str) -> Path:
    return folder / PHOTOS / Path(digest).name


def is_whole(data: bytes, digest: str) -> bool:
    return hashlib.sha256(data).hexdigest() == digest


def save_photo(source: sqlite3.Connection, path: Path, check: bool) -> bytes:
    """Returns nothing once the folder has the photo whole, and otherwise what is left of it, for the snapshot."""
    if path.is_file() and (not check or is_whole(path.read_bytes(), path.name)):
        return b""
    data = blob(source, path.name)
    if not is_whole(data, path.name):
        return data or LOST_PHOTO
    write_whole(path, data)
    return b""


def damaged_photos(tournament_file: Path) -> int:
    with read_only(tournament_file) as db:
        return sum(
            not is_whole(data, digest) for digest, data in db.execute("SELECT digest, CAST(data AS BLOB) FROM blobs")
        )


def prune(folder: Path, key: str) -> None:
    older = listed(folder, key)[KEPT:]
    last_of_its_hour = {one.when.partition(":")[0]: one for one in reversed(older)}
    for one in set(older) - set(last_of_its_hour.values()):
        with suppress(OSError):  # another backup is pruning too, or has it open
            one.path.unlink()
    remove_old_drafts(folder)
    remove_old_drafts(folder / PHOTOS)


def copy_tables(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('blobs', 'derived')"
    for (table,) in target.execute(query).fetchall():
        rows = source.execute(f"SELECT * FROM {table}")
        target.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
