"""Everything that a person can change is a fact with a version, and each change is logged with before and after."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec

from pipeline.ranking.model import Prizes, Revision
from pipeline.refusal import Refusal
from pipeline.tournament.model import Entry, Plan, Printed, Tournament
from pipeline.verdict.record import Record

T = TypeVar("T")


@dataclass(frozen=True)
class Facts(Generic[T]):
    kind: str
    shape: Any

    def decode(self, body: bytes) -> T:
        value: T = msgspec.json.decode(body, type=self.shape)
        return value

    def all(self, db: sqlite3.Connection) -> dict[int, T]:
        decode = msgspec.json.Decoder(self.shape).decode
        rows = db.execute("SELECT key, body FROM facts WHERE kind = ? ORDER BY key", (self.kind,))
        return {key: decode(body) for key, body in rows}

    def get(self, db: sqlite3.Connection, key: int = 0, seen: int | None = None) -> T:
        """`seen` is the version that the person had before him: a change on any other would overwrite unawares."""
        row = db.execute("SELECT version, body FROM facts WHERE kind = ? AND key = ?", (self.kind, key)).fetchone()
        if row is None:
            raise Refusal("tournament.gone")
        if seen is not None and row[0] != seen:
            (who,) = db.execute("SELECT who FROM changes WHERE id = ?", (row[0],)).fetchone()
            raise Refusal("tournament.changed-meanwhile", who=who)
        return self.decode(row[1])

    def version(self, db: sqlite3.Connection, key: int = 0) -> int:
        row = db.execute("SELECT version FROM facts WHERE kind = ? AND key = ?", (self.kind, key)).fetchone()
        return int(row[0]) if row else 0

    def next_key(self, db: sqlite3.Connection) -> int:
        """Taken from the log, so that not even an undone key is given out again."""
        return int(db.execute("SELECT max(key) FROM changed WHERE kind = ?", (self.kind,)).fetchone()[0] or 0) + 1


TOURNAMENT = Facts[Tournament]("tournament", Tournament)
PLAN = Facts[Plan]("plan", Plan)
ENTRIES = Facts[Entry]("entry", Entry)
ROUNDS = Facts[dict[int, tuple[int, ...]]]("round", dict[int, tuple[int, ...]])
PRINTED = Facts[Printed]("printed", Printed)
SHEETS = Facts[Record]("sheet", Record)
PRIZES = Facts[Prizes]("prizes", Prizes)
REVISIONS = Facts[Revision]("revision", Revision)
ARCHIVED = Facts[bool]("archived", bool)
KINDS: dict[str, Facts[Any]] = {
    facts.kind: facts for facts in (TOURNAMENT, PLAN, ENTRIES, ROUNDS, PRINTED, SHEETS, PRIZES, REVISIONS, ARCHIVED)
}


def of_kind(kind: str) -> Facts[Any]:
    if kind not in KINDS:
        raise msgspec.DecodeError(f"No fact is of the kind {kind!r}")
    return KINDS[kind]


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Edit:
    """One line of the log, and the facts that change with it. Its id is their new version."""

    def __init__(
        self, db: sqlite3.Connection, who: str, what: str, sheet: int | None = None, *, undoable: bool = True
    ) -> None:
        self.db = db
        added = db.execute("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?)", (now(), who, what, sheet, undoable))
        self.id = added.lastrowid or 0

    def put(self, facts: Facts[T], key: int, value: T | None) -> None:
        self.write(facts.kind, key, None if value is None else msgspec.json.encode(value))

    def write(self, kind: str, key: int, after: bytes | None) -> None:
        before = stored(self.db, kind, key)
        if before == after:
            return
        self.db.execute("INSERT INTO changed VALUES (?, ?, ?, ?, ?)", (self.id, kind, key, before, after))
        if after is None:
            self.db.execute("DELETE FROM facts WHERE kind = ? AND key = ?", (kind, key))
        else:
            self.db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?)", (kind, key, self.id, after))


def stored(db: sqlite3.Connection, kind: str, key: int) -> bytes | None:
    row = db.execute("SELECT body FROM facts WHERE kind = ? AND key = ?", (kind, key)).fetchone()
    return row[0] if row else None
