"""Putting a finished tournament out of the way, and deleting it."""

from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store import backups
from pipeline.store.database import parts_of, transaction
from pipeline.store.disk import on_disk
from pipeline.store.facts import ARCHIVED, Edit


def is_archived(tournament_file: Path) -> bool:
    with transaction(tournament_file) as db:
        return bool(ARCHIVED.version(db))


def set_archived(tournament_file: Path, archived: bool, *, who: str) -> None:
    """The file stays where it is, so a season that counts it goes on doing so."""
    with transaction(tournament_file, write=True) as db:
        Edit(db, who, "archive" if archived else "unarchive", undoable=False).put(ARCHIVED, 0, archived or None)


def delete(tournament_file: Path) -> None:
    """For good, with its photos and its automatic backups. Only what has been archived can be deleted."""
    if not is_archived(tournament_file):
        raise Refusal("backup.archive-first")
    key = backups.describe(tournament_file).key
    with on_disk(tournament_file):
        for part in parts_of(tournament_file):
            part.unlink(missing_ok=True)
        if (folder := backups.folder_of(tournament_file)).exists():
            backups.remove(folder, key)
