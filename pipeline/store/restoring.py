"""Making a whole tournament file again, from a snapshot and its photos or from another whole file."""

from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store import backups, uploads
from pipeline.store.backups import Backup
from pipeline.store.database import check_no_backup, connect, new_file, parts_of, read_only, transaction
from pipeline.store.disk import on_disk, scratch_in
from pipeline.store.facts import now
from pipeline.store.migrations import version_of

BEYOND_USE = ("store.damaged", "store.not-a-tournament")


def held_by(tournament_file: Path) -> Backup | None:
    """None where there is no file, or one so damaged that it cannot say."""
    with on_disk(tournament_file):
        if not tournament_file.exists():
            return None
    try:
        return backups.describe(tournament_file)
    except Refusal as refusal:
        if refusal.key in BEYOND_USE:
            return None
        raise


def newest_for(tournament_file: Path, folder: Path) -> Backup:
    """The newest backup of that file's tournament, or else of the only tournament that the folder can mean."""
    newest = list({one.key: one for one in reversed(backups.restorable(folder))}.values())
    if present := held_by(tournament_file):
        fitting = [one for one in newest if one.key == present.key]
    else:
        fitting = [one for one in newest if one.file_name == tournament_file.name] or newest
    if not newest:
        raise Refusal("store.no-backups", path=str(folder))
    choices = "; ".join(f"{one.name}: {one.path}" for one in fitting)
    if len(fitting) > 1:
        raise Refusal("store.which-tournament", choices=choices)
    if not present and tournament_file.exists() and fitting[0].file_name not in ("", tournament_file.name):
        raise Refusal("store.of-another-file", path=str(tournament_file), choices=choices)
    return (fitting or newest)[0]


def restore(backup: Backup, tournament_file: Path, who: str) -> Backup:
    """What the file held is backed up first or, if it is damaged, kept under another name."""
    check_no_backup(tournament_file)
    present = held_by(tournament_file)
    if present and present.key != backup.key:
        raise Refusal("store.other-tournament", backup=backup.name, present=present.name, path=str(tournament_file))
    with on_disk(tournament_file), scratch_in(tournament_file.parent) as scratch:
        damaged = rebuild(backup.path, whole := scratch / tournament_file.name, tournament_file)
        # A change's id is the version of what it changed. None may come again, or a stale form would pass.
        after = max(backup.order.last_change, present.order.last_change if present else 0)
        with transaction(whole, write=True) as db:
            db.execute("INSERT INTO changes VALUES (?, ?, ?, 'restore', NULL, 0)", (after + 1, now(), who))
        if present and is_backed_up(tournament_file):
            # Through SQLite, in one transaction, as the dashboard may have the file open.
            with closing(connect(whole)) as source, closing(connect(tournament_file)) as target:
                source.backup(target)
        else:
            keep_as_damaged(tournament_file)
            whole.replace(tournament_file)
    return replace(backup, damaged_photos=damaged)


def is_backed_up(tournament_file: Path) -> bool:
    try:
        backups.back_up(tournament_file)
    except Refusal as refusal:
        if refusal.key not in BEYOND_USE:
            raise
        return False
    return True


def keep_as_damaged(tournament_file: Path) -> None:
    damaged = tournament_file.with_name(f"{tournament_file.name}.damaged-{datetime.now():%Y%m%d%H%M%S%f}")
    for part, new_name in zip(parts_of(tournament_file), parts_of(damaged), strict=True):
        with suppress(FileNotFoundError):
            part.replace(new_name)


def rebuild(backup: Path, tournament_file: Path, present: Path | None = None) -> int:
    """A new file that holds its photos. Returns how many are damaged, in the backup and in the `present` file too."""
    damaged = 0
    with read_only(backup) as source:
        backups.check_facts(source)
        with new_file(tournament_file, version_of(source)) as target:
            backups.copy_tables(source, target)
            for digest, data in source.execute("SELECT digest, CAST(data AS BLOB) FROM blobs"):
                photo = data or photo_beside(backup, digest)
                if not backups.is_whole(photo, digest):
                    photo = photo_in(present, digest) or photo
                    damaged += not backups.is_whole(photo, digest)
                target.execute("INSERT INTO blobs VALUES (?, ?)", (digest, photo))
    return damaged


def photo_beside(snapshot: Path, digest: str) -> bytes:
    """One bad photo must not cost the results. But a snapshot without its folder of photos was copied wrongly."""
    path = backups.photo_path(snapshot.parent, digest)
    if not path.parent.is_dir():
        raise Refusal("store.backup-incomplete", path=str(path.parent))
    with suppress(OSError):
        return path.read_bytes() or backups.LOST_PHOTO
    return backups.LOST_PHOTO


def photo_in(tournament_file: Path | None, digest: str) -> bytes | None:
    if tournament_file:
        with suppress(Refusal), read_only(tournament_file) as db:
            return uploads.blob(db, digest)
    return None
