"""Opening a tournament's file: the schema and its migrations."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.disk import draft_of, on_disk

APPLICATION_ID = 0x53636F72
BUSY_SECONDS = 30
BACKUP_SUFFIX = ".backup"

MIGRATIONS = [
    # Version 1. A released step is never edited: add one, and keep a file of the new version among the tests.
    """
    CREATE TABLE facts (kind TEXT, key INTEGER, version INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (kind, key));
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, who TEXT NOT NULL, what TEXT NOT NULL, sheet INTEGER,
        undoable INTEGER NOT NULL);
    CREATE TABLE changed (
        change INTEGER NOT NULL REFERENCES changes, kind TEXT NOT NULL, key INTEGER NOT NULL, before BLOB, after BLOB);
    CREATE INDEX changed_by_change ON changed (change);
    CREATE INDEX changed_by_fact ON changed (kind, key);
    CREATE TABLE blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE files (
        id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, name TEXT NOT NULL, who TEXT NOT NULL,
        placing BLOB NOT NULL, batch INTEGER NOT NULL);
    CREATE TABLE pages (
        file INTEGER NOT NULL REFERENCES files, page INTEGER NOT NULL, sheets TEXT, PRIMARY KEY (file, page));
    CREATE INDEX waiting ON pages (file) WHERE sheets IS NULL;
    CREATE TABLE photos (
        id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files, page INTEGER NOT NULL,
        straightened TEXT, reading TEXT);
    CREATE TABLE derived (sheet INTEGER PRIMARY KEY, version INTEGER NOT NULL, stamp TEXT NOT NULL, body BLOB NOT NULL)
    """,
]


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    # SQLite refuses a host in a URI, so a Windows share's goes into the path.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    return sqlite3.connect(f"{uri}?mode={mode}", uri=True, timeout=BUSY_SECONDS, isolation_level=None)


def migrate(db: sqlite3.Connection, target: int | None = None) -> None:
    """All steps or none."""
    db.execute("BEGIN IMMEDIATE")
    steps = MIGRATIONS[:target]
    for step in steps[version_of(db) :]:
        for statement in step.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(steps)}")
    db.execute("COMMIT")


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def known_version(db: sqlite3.Connection, path: Path) -> int:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Refusal("store.not-a-tournament", path=str(path))
    version = version_of(db)
    if version > len(MIGRATIONS):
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
    with on_disk(path), closing(connect(path)) as db:
        if known_version(db, path) < len(MIGRATIONS):
            migrate(db)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield db
        db.execute("COMMIT")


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
        for leftover in ("-wal", "-shm"):
            path.with_name(path.name + leftover).unlink(missing_ok=True)
