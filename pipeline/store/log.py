"""Reading the log, and taking a change back."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pipeline.refusal import Refusal
from pipeline.store.facts import SHEETS, Edit, of_kind, stored

MOST_FACTS = 20  # of one change; a whole roster is no use in a line of the log


@dataclass(frozen=True)
class Logged:
    id: int
    when: str
    who: str
    what: str
    sheet: int | None
    undoable: bool
    facts: list[tuple[int, Any, Any]]  # key, before, after


def last_line(db: sqlite3.Connection) -> object:
    """Tells states apart. The id alone would not: a restore goes back to ids that were used, and so does a new file."""
    query = "SELECT *, (SELECT body FROM facts WHERE kind = 'tournament') FROM changes ORDER BY id DESC"
    return db.execute(query).fetchone()


def logged(db: sqlite3.Connection, sheet: int | None, limit: int, up_to: int | None = None) -> list[Logged]:
    """Newest first."""
    of_sheet = "" if sheet is None else "AND id IN (SELECT change FROM changed WHERE kind = 'sheet' AND key = :sheet)"
    changes = db.execute(
        f"SELECT id, time, who, what, sheet, undoable FROM changes WHERE id <= coalesce(:up_to, id) {of_sheet}"
        " ORDER BY id DESC LIMIT :limit",
        {"sheet": sheet, "limit": limit, "up_to": up_to},
    ).fetchall()
    return [
        Logged(id, when, who, what, about, bool(undoable), [decoded(*fact) for fact in changed(db, id)[:MOST_FACTS]])
        for id, when, who, what, about, undoable in changes
    ]


def decoded(kind: str, key: int, before: bytes | None, after: bytes | None) -> tuple[int, Any, Any]:
    facts = of_kind(kind)
    return key, before and facts.decode(before), after and facts.decode(after)


def changed(db: sqlite3.Connection, change: int) -> list[Any]:
    return db.execute("SELECT kind, key, before, after FROM changed WHERE change = ?", (change,)).fetchall()


def is_about_a_sheet(db: sqlite3.Connection, change: int) -> bool:
    return bool(db.execute("SELECT 1 FROM changes WHERE id = ? AND sheet", (change,)).fetchone())


def latest_undoable(db: sqlite3.Connection, whats: Sequence[str]) -> int | None:
    query = f"SELECT max(id) FROM changes WHERE undoable AND what IN ({', '.join('?' * len(whats))})"
    latest: int | None = db.execute(query, whats).fetchone()[0]
    return latest


def sheets_changed(db: sqlite3.Connection, change: int) -> list[int]:
    return [key for kind, key, _, _ in changed(db, change) if kind == SHEETS.kind]


def to_undo(db: sqlite3.Connection, change: int | None, who: str) -> int:
    """That change or, with none named, this person's latest to a sheet. Refused if it cannot be taken back."""
    query = "SELECT max(id) FROM changes WHERE undoable AND (id = :id OR :id IS NULL AND who = :who AND sheet)"
    found: int | None = db.execute(query, {"id": change, "who": who}).fetchone()[0]
    if found is None:
        raise Refusal("tournament.nothing-to-undo")
    return found


def undo(db: sqlite3.Connection, change: int, who: str) -> int | None:
    """Puts back what was there before, as a new change, unless somebody has built on it. Returns the sheet."""
    sheet: int | None = db.execute("SELECT sheet FROM changes WHERE id = ?", (change,)).fetchone()[0]
    edit = Edit(db, who, "undo", sheet, undoable=False)
    for kind, key, before, after in reversed(changed(db, change)):
        if stored(db, kind, key) != after:
            raise Refusal("tournament.cannot-undo")
        edit.write(kind, key, before)
    db.execute("UPDATE changes SET undoable = 0 WHERE id = ?", (change,))
    return sheet
