"""Backups in a folder beside the tournament: a small snapshot each time, and each photo only once."""

import hashlib
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.refusal import Refusal
from pipeline.store.database import (
    BACKUP_SUFFIX,
    check_exists,
    check_no_backup,
    connect,
    known_version,
    new_file,
    transaction,
)
from pipeline.store.disk import on_disk, write_whole
from pipeline.store.uploads import blob

KEPT = 20  # the newest; of older ones, the last of each hour


def folder_of(tournament_file: Path) -> Path:
    return tournament_file.parent / f"{tournament_file.stem}-backups"


def listed(tournament_file: Path, folder: Path | None = None) -> list[Path]:
    """Newest first."""
    with on_disk(folder := folder or folder_of(tournament_file)):
        return sorted(folder.glob(f"*{BACKUP_SUFFIX}"), reverse=True)


def is_current(tournament_file: Path) -> bool:
    """Whether the newest backup holds the latest change and the latest file."""
    query = "SELECT (SELECT max(id) FROM changes), (SELECT max(id) FROM files)"
    with transaction(tournament_file) as db:
        latest = db.execute(query).fetchone()
    for snapshot in listed(tournament_file)[:1]:
        with suppress(sqlite3.DatabaseError), closing(connect(snapshot, "ro&immutable=1")) as db:
            return bool(db.execute(query).fetchone() == latest)
    return False


def back_up(tournament_file: Path, folder: Path | None = None) -> Path:
    folder = folder or folder_of(tournament_file)
    snapshot = folder / f"{datetime.now():%Y-%m-%d_%H-%M-%S_%f}{BACKUP_SUFFIX}"
    with transaction(tournament_file) as source, new_file(snapshot) as target:
        copy_tables(source, target)
        (folder / "photos").mkdir(exist_ok=True)
        present = {path.name for path in (folder / "photos").iterdir()}
        for (digest,) in source.execute("SELECT digest FROM blobs").fetchall():
            target.execute("INSERT INTO blobs VALUES (?, x'')", (digest,))
            if digest not in present:
                write_whole(folder / "photos" / digest, blob(source, digest))
    with on_disk(folder):
        older = listed(tournament_file, folder)[KEPT:]
        for path in set(older) - set({path.name[:13]: path for path in reversed(older)}.values()):
            path.unlink(missing_ok=True)
    return snapshot


def copy_tables(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('blobs', 'derived')"
    for (table,) in target.execute(query).fetchall():
        rows = source.execute(f"SELECT * FROM {table}")
        target.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)


def restore(snapshot: Path, tournament_file: Path) -> None:
    """What the file held is backed up first or, if it is damaged, kept under another name."""
    check_exists(snapshot)
    if snapshot.suffix != BACKUP_SUFFIX:
        raise Refusal("store.not-a-backup", path=str(snapshot))
    check_no_backup(tournament_file)
    with on_disk(tournament_file):
        if not tournament_file.exists():
            return rebuild(snapshot, tournament_file)
    check_exists(tournament_file)
    with on_disk(tournament_file), TemporaryDirectory(dir=tournament_file.parent) as scratch:
        whole = Path(scratch) / tournament_file.name
        rebuild(snapshot, whole)
        try:
            back_up(tournament_file)
        except Refusal as refusal:
            if refusal.key not in ("store.damaged", "store.not-a-tournament"):
                raise
            damaged = f"{tournament_file.name}.damaged-{datetime.now():%Y%m%d%H%M%S}"
            for part in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    tournament_file.with_name(tournament_file.name + part).replace(
                        tournament_file.with_name(damaged + part)
                    )
            whole.replace(tournament_file)
        else:
            # Through SQLite, in one transaction, as the dashboard may have the file open.
            with closing(connect(whole)) as source, closing(connect(tournament_file)) as target:
                source.backup(target)
    return None


def rebuild(snapshot: Path, tournament_file: Path) -> None:
    with (
        on_disk(snapshot),
        closing(connect(snapshot, "ro&immutable=1")) as source,
        new_file(tournament_file, known_version(source, snapshot)) as target,
    ):
        copy_tables(source, target)
        for (digest,) in source.execute("SELECT digest FROM blobs"):
            path = snapshot.parent / "photos" / Path(digest).name
            data = path.read_bytes() if path.is_file() else b""
            if hashlib.sha256(data).hexdigest() != digest:
                raise Refusal("store.backup-incomplete", path=str(path))
            target.execute("INSERT INTO blobs VALUES (?, ?)", (digest, data))
