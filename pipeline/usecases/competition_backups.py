"""Backing a season or a league up, and getting it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store import competition_backups as store
from pipeline.store.backups import FOLDER_ENDING
from pipeline.store.competition_backups import CompetitionBackup
from pipeline.store.competitions import SUFFIX
from pipeline.store.disk import on_disk, scratch_in
from pipeline.usecases import competitions
from pipeline.usecases.open_competition import open_competition


def back_up(path: Path, folder: Path | None = None) -> CompetitionBackup:
    open_competition(path)  # so that it holds its tournaments' latest results
    return store.back_up(path, folder)


def download(path: Path) -> bytes:
    open_competition(path)
    with on_disk(path), scratch_in(path.parent) as scratch:
        store.copy(path, scratch / path.name)
        return (scratch / path.name).read_bytes()


def listed(path: Path) -> list[CompetitionBackup]:
    """Newest first."""
    return store.listed(store.folder_of(path), store.describe(path).key)


def restore(source: Path, path: Path) -> CompetitionBackup:
    """`source` is a backup, a folder of them for the newest, or a downloaded competition."""
    backup = newest_for(path, source) if source.is_dir() else store.describe(source)
    store.restore(backup.path, path)
    return backup


def newest_for(path: Path, folder: Path) -> CompetitionBackup:
    """Of that file's competition, or else of the only competition that the folder can mean."""
    newest = list({one.key: one for one in reversed(store.listed(folder))}.values())
    if not newest:
        raise Refusal("store.no-backups", path=str(folder))
    present = store.held_by(path)
    fitting = [one for one in newest if (one.key == present.key if present else one.file_name == path.name)] or newest
    if len(fitting) > 1:
        raise Refusal("competition.which-backup", choices="; ".join(f"{one.name}: {one.path}" for one in fitting))
    return fitting[0]


def lost(folder: Path) -> dict[Path, CompetitionBackup]:
    """For each competition of the data folder that is damaged or gone, its newest backup."""
    found = competitions.listed(folder)
    whole = {one.key for one in found.values() if not isinstance(one, Refusal)}
    return {
        path: newest
        for backups in sorted(folder.glob(f"*{SUFFIX}{FOLDER_ENDING}"))
        for path in [folder / backups.name.removesuffix(FOLDER_ENDING)]
        if (one := found.get(path)) is None or (isinstance(one, Refusal) and one.key in store.BEYOND_USE)
        for newest in store.listed(backups)[:1]
        if newest.key not in whole
    }


@contextmanager
def received(folder: Path, name: str, data: bytes) -> Iterator[tuple[CompetitionBackup, Path]]:
    """An uploaded file, and where it would go: where its competition is or was, so that none is there twice."""
    with on_disk(folder), scratch_in(folder) as scratch:
        (file := scratch / "received").write_bytes(data)
        try:
            backup = store.describe(file)
        except Refusal as refusal:
            raise Refusal(refusal.key, path=name) from None
        known = competitions.listed(folder) | lost(folder)
        own = (path for path, one in known.items() if not isinstance(one, Refusal) and one.key == backup.key)
        yield backup, next(own, None) or competitions.new_path(folder, backup.name)
