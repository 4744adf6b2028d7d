"""Each sheet's verdict, kept only to spare auditing it again. One that is out of date is never handed out."""

import sqlite3
from contextlib import suppress

import msgspec

from pipeline.store.decoding import CachingDecoder
from pipeline.verdict.judge import Verdict

DECODER = msgspec.json.Decoder(Verdict)

JOINED = """
    FROM facts LEFT JOIN derived ON sheet = key AND derived.version = facts.version AND stamp = ? WHERE kind = 'sheet'
"""


def decoded(body: bytes) -> Verdict | None:
    """A damaged one is as good as none."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return DECODER.decode(body) if body else None
    return None


VERDICTS = CachingDecoder(decoded)


def verdicts(db: sqlite3.Connection, stamp: str) -> list[tuple[int, int, Verdict | None]]:
    """Every sheet's id and version, and its verdict if that was made of this version under this stamp."""
    rows = db.execute(f"SELECT key, facts.version, derived.body {JOINED} ORDER BY key", (stamp,)).fetchall()
    loaded = VERDICTS.load([body or b"" for _, _, body in rows])
    return [(id, version, verdict) for (id, version, _), verdict in zip(rows, loaded, strict=True)]


def stale(db: sqlite3.Connection, stamp: str) -> list[tuple[int, int]]:
    return db.execute(f"SELECT key, facts.version {JOINED} AND sheet IS NULL", (stamp,)).fetchall()


def keep(db: sqlite3.Connection, id: int, version: int, stamp: str, verdict: Verdict) -> None:
    db.execute("INSERT OR REPLACE INTO derived VALUES (?, ?, ?, ?)", (id, version, stamp, msgspec.json.encode(verdict)))
