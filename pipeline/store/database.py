"""Opening a tournament's file."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.disk import draft_of, on_disk
from pipeline.store.migrations import APPLICATION_ID, latest_version, migrate, version_of

BUSY_SECONDS = 30
BACKUP_SUFFIX = ".backup"


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    # SQLite refuses a host in a URI, so a Windows share's goes into the path.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    return sqlite3.connect(f"{uri}?mode={mode}", uri=True, timeout=BUSY_SECONDS, isolation_level=None)


def known_version(db: sqlite3.Connection, path: Path) -> int:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Refusal("store.not-a-tournament", path=str(path))
    version = version_of(db)
    if version > latest_version():
        raise Refusal("store.newer", path=str(path))
    return version


def check_exists(path: Path) -> None:
    with on_disk(path):
        if not path.is_file():
            raise Refusal("store.no-such-file", path=str(path))


def check_no_backup(path: Path) -> None:
    if path.suffix == BACKUP_SUFFIX:
        raise Refusal("store.is-backup", path=str(path))


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One consistent view of the file. What was written is on the disk when the block ends, or not at all."""
    check_exists(path)
    check_no_backup(path)
    with on_disk(path), closing(connect(path) if write or is_writable(path) else copy_in_memory(path)) as db:
        if known_version(db, path) < latest_version():
            migrate(db)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield db
        db.execute("COMMIT")


def is_writable(path: Path) -> bool:
    """The folder too, where SQLite keeps its write-ahead log."""
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def copy_in_memory(path: Path) -> sqlite3.Connection:
    """So that a file on a read-only disk can be read, also where it has to be migrated first."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with read_only(path) as db:
        db.backup(copy)
    return copy


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """A tournament or a backup as it is, in whatever version it has."""
    check_exists(path)
    # Even to read, SQLite makes files beside one that has a write-ahead log, unless it is told that nobody writes.
    at_rest = path.suffix == BACKUP_SUFFIX or not (is_writable(path) or parts_of(path)[1].exists())
    with on_disk(path), closing(connect(path, "ro&immutable=1" if at_rest else "rw")) as db:
        known_version(db, path)
        db.execute("BEGIN")
        yield db


def parts_of(path: Path) -> list[Path]:
    """The file, and the write-ahead log and its index that stand beside it while it is in use."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm")]


@contextmanager
def new_file(path: Path, version: int | None = None) -> Iterator[sqlite3.Connection]:
    """An empty database, which appears under its name only once it is filled."""
    with on_disk(path), draft_of(path) as draft:
        with closing(connect(draft, "rwc")) as db:
            migrate(db, version)
            db.execute("BEGIN")
            yield db
            db.execute("COMMIT")
            db.execute("PRAGMA journal_mode = WAL")
        # A log left by an earlier file of this name would be replayed into the new one.
        for leftover in parts_of(path)[1:]:
            leftover.unlink(missing_ok=True)
