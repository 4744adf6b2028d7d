"""Each sheet's verdict, kept only to spare auditing it again. One that is out of date is never handed out."""

import sqlite3
from contextlib import suppress

import msgspec

from pipeline.verdict.judge import Verdict

DECODER = msgspec.json.Decoder(Verdict)
latest: dict[bytes | None, Verdict | None] = {}  # that were loaded, by their bytes: a change leaves most as they are

JOINED = """
    FROM facts LEFT JOIN derived ON sheet = key AND derived.version = facts.version AND stamp = ? WHERE kind = 'sheet'
"""


def verdicts(db: sqlite3.Connection, stamp: str) -> list[tuple[int, int, Verdict | None]]:
    """Every sheet's id and version, and its verdict if that was made of this version under this stamp."""
    global latest
    rows = db.execute(f"SELECT key, facts.version, derived.body {JOINED} ORDER BY key", (stamp,)).fetchall()
    latest = loaded = {body: latest.get(body) or decoded(body) for _, _, body in rows}
    return [(id, version, loaded[body]) for id, version, body in rows]


def decoded(body: bytes | None) -> Verdict | None:
    """A damaged one is as good as none."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return DECODER.decode(body) if body else None
    return None


def stale(db: sqlite3.Connection, stamp: str) -> list[tuple[int, int]]:
    return db.execute(f"SELECT key, facts.version {JOINED} AND sheet IS NULL", (stamp,)).fetchall()


def keep(db: sqlite3.Connection, id: int, version: int, stamp: str, verdict: Verdict) -> None:
    db.execute("INSERT OR REPLACE INTO derived VALUES (?, ?, ?, ?)", (id, version, stamp, msgspec.json.encode(verdict)))
