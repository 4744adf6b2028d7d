"""The files as they came, the pages that wait to be read, and what the reader saw. None of it is ever changed."""

import hashlib
import sqlite3
from dataclasses import dataclass

import msgspec

from pipeline.readings import Reading
from pipeline.refusal import Refusal
from pipeline.verdict.record import Placing


@dataclass(frozen=True)
class Upload:
    id: int
    digest: str
    name: str
    who: str
    placing: Placing  # what the sender said


@dataclass(frozen=True)
class StoredPhoto:
    file: int
    page: int
    straightened: str | None  # digests; none where no page was found
    reading: str | None


def keep_blob(db: sqlite3.Connection, data: bytes) -> str:
    digest = hashlib.sha256(data).hexdigest()
    db.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (digest, data))
    return digest


def blob(db: sqlite3.Connection, digest: str) -> bytes:
    row = db.execute("SELECT CAST(data AS BLOB) FROM blobs WHERE digest = ?", (digest,)).fetchone()
    if row is None:
        raise Refusal("store.photo-missing")
    return bytes(row[0])


def keep_file(
    db: sqlite3.Connection, name: str, data: bytes, pages: int, who: str, placing: Placing
) -> tuple[int, bool]:
    """The file's id, and whether the same bytes were there already."""
    digest = keep_blob(db, data)
    if known := db.execute("SELECT id FROM files WHERE digest = ?", (digest,)).fetchone():
        return known[0], True
    batch = db.execute("SELECT batch FROM files ORDER BY id DESC").fetchone() or (0,)
    file = db.execute(
        "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?)",
        (digest, name, who, msgspec.json.encode(placing), batch[0] + (not waiting(db, 1))),
    ).lastrowid
    db.executemany("INSERT INTO pages VALUES (?, ?, NULL)", [(file, page) for page in range(pages)])
    return file or 0, False


def upload(db: sqlite3.Connection, file: int) -> Upload:
    digest, name, who, placing, _ = db.execute("SELECT * FROM files WHERE id = ?", (file,)).fetchone()[1:]
    return Upload(file, digest, name, who, msgspec.json.decode(placing, type=Placing))


def waiting(db: sqlite3.Connection, limit: int = -1) -> list[tuple[int, int]]:
    """File and page, oldest first."""
    return db.execute("SELECT file, page FROM pages WHERE sheets IS NULL ORDER BY file LIMIT ?", (limit,)).fetchall()


def done_in_batch(db: sqlite3.Connection) -> int:
    query = "SELECT count(sheets) FROM pages JOIN files ON id = file WHERE batch = (SELECT max(batch) FROM files)"
    return int(db.execute(query).fetchone()[0])


def sheets_by_page(db: sqlite3.Connection, file: int) -> list[list[int] | None]:
    """None for a page that still waits."""
    rows = db.execute("SELECT sheets FROM pages WHERE file = ? ORDER BY page", (file,))
    return [None if sheets is None else msgspec.json.decode(sheets) for (sheets,) in rows]


def mark_read(db: sqlite3.Connection, file: int, page: int, sheets: list[int] | None) -> None:
    listed = None if sheets is None else str(sheets)
    db.execute("UPDATE pages SET sheets = ? WHERE file = ? AND page = ?", (listed, file, page))


def keep_photo(db: sqlite3.Connection, file: int, page: int, jpeg: bytes | None, reading: Reading | None) -> int:
    digests = [keep_blob(db, data) if data else None for data in (jpeg, reading and msgspec.msgpack.encode(reading))]
    return db.execute("INSERT INTO photos VALUES (NULL, ?, ?, ?, ?)", (file, page, *digests)).lastrowid or 0


def photo(db: sqlite3.Connection, id: int) -> StoredPhoto:
    return StoredPhoto(
        *db.execute("SELECT file, page, straightened, reading FROM photos WHERE id = ?", (id,)).fetchone()
    )


def straightened(db: sqlite3.Connection, id: int) -> bytes | None:
    digest = photo(db, id).straightened
    return blob(db, digest) if digest else None


def reading(db: sqlite3.Connection, id: int) -> Reading | None:
    digest = photo(db, id).reading
    return msgspec.msgpack.decode(blob(db, digest), type=Reading) if digest else None
