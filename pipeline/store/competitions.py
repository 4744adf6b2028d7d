"""A competition's file: one small SQLite database, so that two writers take turns and a crash loses nothing.

It holds what the organiser chose, and the latest summary of each tournament. The summaries spare opening every
tournament for every page, and keep a tournament's results in the competition when its file is gone.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from pipeline.ranking.competition import Competition, Summary
from pipeline.refusal import Refusal
from pipeline.store.database import check_exists, connect
from pipeline.store.decoding import CachingDecoder
from pipeline.store.disk import draft_of, on_disk

SUFFIX = ".competition"
APPLICATION_ID = 0x53636D70  # "Scmp"
FORMAT_VERSION = 1  # of the tables and the JSON in them. A released version is only ever migrated, never edited
SCHEMA = f"""
CREATE TABLE competition (body BLOB NOT NULL);
CREATE TABLE summaries (key TEXT PRIMARY KEY, stamp TEXT NOT NULL, body BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
"""

SUMMARIES = CachingDecoder(msgspec.json.Decoder(Summary).decode)


def create(path: Path, competition: Competition) -> None:
    with on_disk(path):
        if path.exists():
            raise Refusal("tournament.exists", path=str(path))
        with draft_of(path) as draft, closing(connect(draft, "rwc")) as db:
            db.executescript(SCHEMA)
            db.execute("INSERT INTO competition VALUES (?)", (msgspec.json.encode(competition),))


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    check_exists(path)
    with on_disk(path), closing(connect(path)) as db:
        try:
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise Refusal("competition.not-a-competition", path=str(path))
            if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise Refusal("store.newer", path=str(path))
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")
        except msgspec.DecodeError as error:
            raise Refusal("competition.not-a-competition", path=str(path)) from error
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise Refusal("competition.not-a-competition", path=str(path)) from error
            raise


def load(db: sqlite3.Connection) -> Competition:
    return msgspec.json.decode(db.execute("SELECT body FROM competition").fetchone()[0], type=Competition)


def save(db: sqlite3.Connection, competition: Competition) -> None:
    db.execute("UPDATE competition SET body = ?", (msgspec.json.encode(competition),))


def summaries(db: sqlite3.Connection) -> dict[str, Summary]:
    """By the tournament's key."""
    bodies = dict(db.execute("SELECT key, body FROM summaries").fetchall())
    return dict(zip(bodies, SUMMARIES.load(list(bodies.values())), strict=True))


def stamps(db: sqlite3.Connection) -> dict[str, str]:
    """Of the state that each summary was taken from."""
    return dict(db.execute("SELECT key, stamp FROM summaries").fetchall())


def keep_summary(db: sqlite3.Connection, stamp: str, summary: Summary) -> None:
    db.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", (summary.key, stamp, msgspec.json.encode(summary)))
