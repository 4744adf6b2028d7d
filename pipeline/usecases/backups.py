"""Backing a tournament up, and getting it back."""

import secrets
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from pipeline.refusal import Refusal
from pipeline.store import backups, restoring
from pipeline.store.backups import Backup
from pipeline.store.disk import DRAFT_SUFFIX, on_disk, remove_old_drafts
from pipeline.usecases import tournaments

__all__ = ["Backup"]


@dataclass(frozen=True)
class Recovery:
    """A backup that could be restored, and what it would take the place of."""

    backup: Backup
    tournament_file: Path
    present: Backup | None


def back_up(tournament_file: Path, folder: Path | None = None) -> Backup:
    return backups.back_up(tournament_file, folder)


def check_photos(tournament_file: Path, made: Backup) -> None:
    """Refuses if the tournament holds a damaged photo, and says whether the backup just made has it whole."""
    if count := backups.damaged_photos(tournament_file):
        raise Refusal("store.photo-lost" if made.damaged_photos else "store.photo-damaged", count=count)


def back_up_if_changed(tournament_file: Path) -> None:
    if not backups.is_current(tournament_file):
        made = backups.back_up(tournament_file, check_all_photos=False)
        if made.damaged_photos:
            raise Refusal("store.photo-lost", count=made.damaged_photos)


def listed(tournament_file: Path) -> list[Backup]:
    """Newest first."""
    return backups.listed(backups.folder_of(tournament_file), backups.describe(tournament_file).key)


def unreadable_in(folder: Path) -> list[Path]:
    return sorted(set(backups.snapshots_in(folder)) - {one.path for one in backups.restorable(folder)})


def restore(source: Path, tournament_file: Path, *, who: str = "") -> Backup:
    """`source` is a snapshot, a folder of them for the newest, or a whole tournament file."""
    backup = restoring.newest_for(tournament_file, source) if source.is_dir() else backups.describe(source)
    return restoring.restore(backup, tournament_file, who)


def copy_whole(tournament_file: Path, copy: Path) -> None:
    """One file that holds all, made safely while the tournament is in use."""
    restoring.rebuild(tournament_file, copy)


def recoveries(folder: Path) -> list[Recovery]:
    """For each tournament of the data folder that is damaged or gone, its newest backup."""
    damaged = [path for path, refusal in tournaments.unopened(folder).items() if refusal.key in restoring.BEYOND_USE]
    found = []
    for backup_folder in sorted(folder.glob(f"*{backups.FOLDER_ENDING}")):
        tournament_file = folder / (backup_folder.name.removesuffix(backups.FOLDER_ENDING) + tournaments.SUFFIX)
        if tournament_file in damaged or not tournament_file.exists():
            found += [Recovery(newest, tournament_file, None) for newest in backups.restorable(backup_folder)[:1]]
    return found


def receive(folder: Path, name: str, stream: BinaryIO) -> str:
    """Keeps an uploaded tournament file until the organiser has seen what it is. Returns its ticket."""
    ticket = secrets.token_hex(8)
    with on_disk(path := received(folder, ticket)):
        remove_old_drafts(folder)
        with path.open("wb") as file:
            shutil.copyfileobj(stream, file)
        try:
            if backups.describe(path).order.number:
                raise Refusal("store.snapshot-alone")
        except Refusal as refusal:
            path.unlink()
            raise Refusal(refusal.key, path=name) from None
    return ticket


def received(folder: Path, ticket: str) -> Path:
    return folder / f"received-{Path(ticket).name}{DRAFT_SUFFIX}"


def recovery_of(folder: Path, ticket: str) -> Recovery:
    """An uploaded file goes where its tournament is or was, so that the folder never holds one tournament twice."""
    backup = backups.describe(received(folder, ticket))
    for lost in recoveries(folder):
        if lost.backup.key == backup.key:
            return Recovery(backup, lost.tournament_file, None)
    for path in sorted(set(tournaments.files_in(folder)) - tournaments.unopened(folder).keys()):
        if (present := backups.describe(path)).key == backup.key:
            return Recovery(backup, path, present)
    return Recovery(
        backup, tournaments.new_path(folder, backup.name) if backup.key else folder / tournaments.LOOSE, None
    )


def recover(recovery: Recovery, *, who: str) -> Backup:
    restored = restoring.restore(recovery.backup, recovery.tournament_file, who)
    if recovery.backup.path.suffix == DRAFT_SUFFIX:
        recovery.backup.path.unlink(missing_ok=True)
    return restored
