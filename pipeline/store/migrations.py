"""The versions of a tournament's file, and the steps from each to the next.

A released step is never edited: add one, and keep a file of the new version among the tests.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from pipeline.refusal import Refusal
from pipeline.tournament.dates import iso_date

APPLICATION_ID = 0x53636F72  # "Scor"

Json = Any


def version_1(db: sqlite3.Connection) -> None:
    schema = """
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
    """
    for statement in schema.split(";"):  # executescript would commit
        db.execute(statement)


def version_2(db: sqlite3.Connection) -> None:
    reshape(db, "sheet", rename_trouble_codes)
    reshape(db, "sheet", lambda sheet: sheet.update(prizes=sheet.pop("baunies")))
    reshape(db, "entry", lambda entry: entry.update(name="") if entry["stand_in"] else None)
    reshape(db, "tournament", understand_date)


def understand_date(tournament: Json) -> None:
    """It was stored as typed. One that cannot be understood stays so."""
    with suppress(Refusal):
        tournament["date"] = iso_date(tournament["date"])


def rename_trouble_codes(sheet: Json) -> None:
    """Their messages have moved from the area `event` to `tournament`."""
    for trouble in sheet["troubles"]:
        trouble["code"] = trouble["code"].replace("event.", "tournament.", 1)


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [version_1, version_2]


def reshape(db: sqlite3.Connection, kind: str, change: Callable[[Json], None]) -> None:
    """Changes the JSON of every fact of a kind in place, in the log too, so that an undo brings back the new shape."""
    for table, column in (("facts", "body"), ("changed", "before"), ("changed", "after")):
        query = f"SELECT rowid, {column} FROM {table} WHERE kind = ? AND {column} IS NOT NULL"
        for rowid, body in db.execute(query, (kind,)).fetchall():
            fact = msgspec.json.decode(body)
            change(fact)
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (msgspec.json.encode(fact), rowid))


def migrate(db: sqlite3.Connection, target: int | None = None) -> None:
    """All steps up to the target version, or none."""
    db.execute("BEGIN IMMEDIATE")
    steps = MIGRATIONS[:target]
    for step in steps[version_of(db) :]:
        step(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(steps)}")
    db.execute("COMMIT")


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def latest_version() -> int:
    return len(MIGRATIONS)
