"""Puts a site in its folder whole or not at all. Nothing that we did not write is ever deleted."""

import ctypes
import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pipeline.ranking.model import Revision
from pipeline.refusal import Refusal

MANIFEST = ".scoresheet-site"  # the files that we wrote
STAMP = ".scoresheet-stamp"
AT_FDCWD, RENAME_EXCHANGE = -100, 2  # of Linux's renameat2


@dataclass(frozen=True)
class Stamp:
    """What a folder's site shows. It is written with the site, so the two never disagree."""

    key: str  # of the tournament; empty for a competition
    state: str  # a digest of all that the site was made from
    when: str
    revision: Revision | None = None  # if this publication made one


def stamp_file(stamp: Stamp) -> tuple[str, bytes]:
    return STAMP, msgspec.json.encode(stamp)


def read_stamp(folder: Path) -> Stamp | None:
    try:
        return msgspec.json.decode((folder / STAMP).read_bytes(), type=Stamp)
    except (OSError, msgspec.DecodeError):
        return None


def replace_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """The site is built beside the folder, and takes its place by renaming."""
    folder = folder.resolve()
    prefix = f".{folder.name}.publishing-"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        leftovers = [path for path in folder.parent.iterdir() if path.name.startswith(prefix)]
        for leftover in leftovers:
            if (leftover / "old").is_dir() and not folder.exists():  # killed between the two renames of `_swap`
                (leftover / "old").rename(folder)
        ours = _our_files(folder)
        work = folder.parent / f"{prefix}{secrets.token_hex(4)}"
        work.mkdir()  # not by `tempfile`, which on Windows spins for hours in a forbidden folder (cpython#66305)
        try:
            for leftover in leftovers:  # moved first, so that a run still going on fails and cannot publish a part
                leftover.rename(work / leftover.name)
            _build(work / "new", folder, ours, files)
            _swap(work / "new", folder, work / "old")
        finally:
            if folder.exists() or not (work / "old").exists():
                shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        raise Refusal(
            "results.disk-full" if error.errno == errno.ENOSPC else "results.cannot-write", folder=str(folder)
        ) from error


def _our_files(folder: Path) -> set[Path]:
    if (folder / MANIFEST).is_file():
        names = (folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines()
        return {folder / name for name in [*names, MANIFEST]}
    if folder.exists() and not (folder.is_dir() and all(_is_litter(path) for path in folder.iterdir())):
        raise Refusal("results.not-our-folder", folder=str(folder))
    return set()


def _is_litter(path: Path) -> bool:
    return path.name.lower() in (".ds_store", "thumbs.db", "desktop.ini")


def _build(new: Path, folder: Path, ours: set[Path], files: Iterable[tuple[str, bytes]]) -> None:
    def written_by_us(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(parent, name) in ours]

    if folder.exists():  # what the club has added to its site stays
        shutil.copytree(folder, new, symlinks=True, ignore=written_by_us)
    else:
        new.mkdir()
    names = []
    for name, content in files:
        if "/" in name:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
        (new / name).write_bytes(content)
        names.append(name)
    (new / MANIFEST).write_text("\n".join(names), encoding="utf-8")


def _swap(new: Path, folder: Path, old: Path) -> None:
    if not folder.exists():
        new.rename(folder)
    elif not _exchange(new, folder):
        folder.rename(old)
        try:
            new.rename(folder)
        except OSError:
            old.rename(folder)
            raise


def _exchange(new: Path, folder: Path) -> bool:
    """Linux can swap two folders in one step, so that there is never a moment without a site."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return bool(rename and rename(AT_FDCWD, os.fsencode(new), AT_FDCWD, os.fsencode(folder), RENAME_EXCHANGE) == 0)
