"""What goes wrong with disks, and writing a file whole or not at all."""

import errno
import os
import secrets
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from pipeline.refusal import Refusal

DRAFT_SUFFIX = ".draft"
SHARING_VIOLATION = 32  # Windows' error for a file that another program has open
OLD_DRAFT_SECONDS = 24 * 60 * 60

SQLITE_TROUBLES = {
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_IOERR: "disk-failed",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_PERM: "read-only",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_NOTADB: "not-a-tournament",
    sqlite3.SQLITE_CORRUPT: "damaged",
}
SYSTEM_TROUBLES = {
    errno.ENOSPC: "disk-full",
    errno.EDQUOT: "disk-full",
    errno.EFBIG: "disk-full",
    errno.EROFS: "read-only",
    errno.EACCES: "read-only",
    errno.EPERM: "read-only",
}


@contextmanager
def on_disk(path: Path) -> Iterator[None]:
    """Turns a disk's troubles into refusals with a remedy."""
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError) as error:  # a row that SQLite finds whole, and we cannot read
        raise Refusal("store.damaged", path=str(path)) from error
    except sqlite3.DatabaseError as error:
        trouble = SQLITE_TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if str(error).startswith("Could not decode to UTF-8"):  # Python's own error, which has no code
            trouble = "damaged"
        if trouble is None:
            raise
        raise Refusal(f"store.{trouble}", path=str(path)) from error
    except OSError as error:
        trouble = SYSTEM_TROUBLES.get(error.errno or 0, "cannot-write")
        raise Refusal(f"store.{trouble}", path=str(path)) from error


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Where to write a file, which appears under its own name only if the block ends well."""
    draft = path.parent / f"{secrets.token_hex(8)}{DRAFT_SUFFIX}"  # two programs may write one file at once
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Not `tempfile`, which on Windows spins for hours in a forbidden folder (cpython#66305)."""
    scratch = folder / f"{secrets.token_hex(8)}{DRAFT_SUFFIX}"
    scratch.mkdir(parents=True)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_old_drafts(folder: Path) -> None:
    """Those that a killed program left."""
    for draft in folder.glob(f"*{DRAFT_SUFFIX}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > OLD_DRAFT_SECONDS:
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def check_not_open(path: Path) -> None:
    """Windows lets nobody replace a file that Excel has open, and says only that access is denied. Renaming the file
    to its own name changes nothing, and fails with the true reason."""
    try:
        path.rename(path)
    except OSError as error:
        if getattr(error, "winerror", None) == SHARING_VIOLATION:
            raise Refusal("results.open-elsewhere", path=str(path)) from error


def write_whole(path: Path, data: bytes) -> None:
    check_not_open(path)
    with draft_of(path) as draft, draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
