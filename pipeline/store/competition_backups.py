"""Backups of a season or a league. It is small, so each is a whole copy. Competitions may share a folder."""

from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store import competitions
from pipeline.store.backups import FOLDER_ENDING, KEPT
from pipeline.store.database import connect
from pipeline.store.disk import draft_of, on_disk, remove_old_drafts
from pipeline.store.facts import now
from pipeline.store.restoring import keep_as_damaged

SUFFIX = f"{competitions.SUFFIX}-backup"
BEYOND_USE = ("competition.not-a-competition", "store.no-such-file")


@dataclass(frozen=True)
class CompetitionBackup:
    """What a backup, or a competition's own file, says of itself."""

    path: Path
    key: str  # the competition's
    name: str
    tournaments: int
    number: int = 0  # counts up in its folder, whatever the clock says
    file_name: str = ""  # of the competition that was backed up
    when: str = ""


def folder_of(path: Path) -> Path:
    return path.with_name(path.name + FOLDER_ENDING)


def describe(path: Path) -> CompetitionBackup:
    with competitions.transaction(path) as db:
        competition = competitions.load(db)
        is_backup = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup'").fetchone()
        made = db.execute("SELECT number, file_name, time FROM backup").fetchone() if is_backup else ()
    return CompetitionBackup(path, competition.key, competition.name, len(competition.fixtures), *made)


def held_by(path: Path) -> CompetitionBackup | None:
    """None where there is no file, or a damaged one."""
    try:
        return describe(path)
    except Refusal as refusal:
        if refusal.key in BEYOND_USE:
            return None
        raise


def listed(folder: Path, key: str | None = None) -> list[CompetitionBackup]:
    """Those that can be read, newest first; with a key, only that competition's."""
    found = []
    for path in folder.glob(f"*{SUFFIX}"):
        with suppress(Refusal):
            found.append(describe(path))
    return sorted((one for one in found if key in (None, one.key)), key=lambda one: one.number, reverse=True)


def copy(path: Path, target: Path, number: int = 0) -> None:
    """Made safely while the competition is in use."""
    with on_disk(target), draft_of(target) as draft, closing(connect(draft, "rwc")) as db:
        with competitions.transaction(path) as source:
            source.backup(db)
        db.execute("DROP TABLE IF EXISTS backup")
        db.execute("CREATE TABLE backup (number INTEGER, file_name TEXT, time TEXT)")
        db.execute("INSERT INTO backup VALUES (?, ?, ?)", (number, path.name, now()))


def back_up(path: Path, folder: Path | None = None) -> CompetitionBackup:
    """The newest are kept, and of older ones the last of each day."""
    folder = folder or folder_of(path)
    earlier = listed(folder, describe(path).key)
    number = 1 + max((one.number for one in earlier), default=0)
    copy(path, made := folder / f"{path.stem}_{number:04}_{datetime.now():%Y-%m-%d_%H-%M-%S_%f}{SUFFIX}", number)
    older = earlier[KEPT - 1 :]
    last_of_its_day = {one.when.partition("T")[0]: one for one in reversed(older)}
    for one in set(older) - set(last_of_its_day.values()):
        with suppress(OSError):  # another backup is pruning too, or has it open
            one.path.unlink()
    remove_old_drafts(folder)
    return describe(made)


def restore(backup: Path, path: Path) -> None:
    """What the file held is backed up first or, if it is damaged, kept under another name."""
    with competitions.transaction(backup) as source:
        competition, summaries = competitions.load(source), competitions.summaries(source)
    if not (present := held_by(path)):
        with on_disk(path):
            keep_as_damaged(path)
        competitions.create(path, competition)
    elif present.key == competition.key:
        back_up(path)
    else:
        raise Refusal("competition.other-competition", backup=competition.name, present=present.name, path=str(path))
    with competitions.transaction(path, write=True) as db:
        # No version may come again, or a stale form would pass.
        competitions.save(db, replace(competition, version=competitions.load(db).version + 1))
        for summary in summaries.values():
            competitions.keep_summary(db, "", summary)  # with no stamp, it is taken again where its tournament is found
