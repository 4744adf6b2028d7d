"""Finds the files in a path or an upload. Only the standard library is imported, so that typed sheets stay quick."""

import codecs
import io
import lzma
import zipfile
import zlib
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from pipeline.limits import MAX_FILE_BYTES, MAX_FILES, MAX_ZIP_BYTES, MEGABYTE
from pipeline.refusal import Refusal

PICTURE_SUFFIXES = ("jpg", "jpeg", "jfif", "mpo", "heic", "heif", "avif", "png", "webp", "tif", "tiff", "bmp")
SUFFIXES = (*PICTURE_SUFFIXES, "pdf", "zip", "csv", "tsv", "txt", "xlsx", "xls", "ods")

# What systems and photo apps leave beside photos. Any other file is reported, since it may be somebody's sheet.
STRAY_STARTS = (".", "~$", "__MACOSX", "$RECYCLE.BIN", "System Volume Information", "@eaDir", "Icon\r")
STRAY_ENDS = (".db", ".ini", ".lnk", ".url", ".tmp", ".aae", ".xmp", ".json", ".jsonl", ".md", ".mov", ".mp4")

ZIP_START = b"PK\x03\x04"
OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError, OSError)
HEADER_BYTES = 4096  # every picture format has a zero byte among the first so many
PDF_HEADER_BYTES = 1024  # PDF readers look this far for its mark


@dataclass(frozen=True)
class Refused:
    key: str
    limit: int = 0


@dataclass(frozen=True)
class File:
    """A file that is not read until it is needed. Its name is a label for people, and never used as a path."""

    name: str
    source: Path | bytes | Refused
    member: int | None = None  # its place in a ZIP, where two members may share a name

    @property
    def refusal(self) -> Refusal | None:
        """Why there is nothing to read, where that is known already."""
        return Refusal(self.source.key, limit=self.source.limit) if isinstance(self.source, Refused) else None

    def read(self) -> bytes:
        with _open(self.source) as stream:
            if self.member is None:
                _check_size(stream.seek(0, io.SEEK_END))
                stream.seek(0)
                try:
                    return stream.read()
                except OSError as error:
                    raise Refusal("files.no-access") from error
            try:
                with zipfile.ZipFile(stream) as archive:
                    entry = archive.infolist()[self.member]
                    _check_size(entry.file_size)
                    with archive.open(entry) as member:
                        return member.read(entry.file_size)
            except ZIP_ERRORS as error:
                raise Refusal("files.bad-zip") from error


def files_at(path: Path) -> list[File]:
    """The file itself, or what a folder or a ZIP holds, by name. A bad path is one file that refuses to be read."""
    name = str(path).encode(errors="replace").decode()
    try:
        if not path.is_dir():
            return files_in(name, path)
        inside = (found for found in path.rglob("*") if not _is_stray(found.relative_to(path)) and found.is_file())
        paths = sorted(islice(inside, MAX_FILES + 1))
    except OSError:
        return [File(name, Refused("files.no-access"))]
    if refused := _refuse_count(len(paths)):
        return [File(name, refused)]
    return [file for found in paths for file in files_at(found)]


def files_in(name: str, source: bytes | Path) -> list[File]:
    """The members of a ZIP; any other file stands for itself."""
    try:
        with _open(source) as stream:
            if stream.read(4) != ZIP_START:
                return [File(name, source)]
            if stream.seek(0, io.SEEK_END) > MAX_ZIP_BYTES:
                return [File(name, Refused("files.zip-too-big", MAX_ZIP_BYTES // MEGABYTE))]
            # Polish Windows writes names in this code page, which also has the Dutch é, ë and ö.
            with zipfile.ZipFile(stream, metadata_encoding="cp852") as archive:
                entries = archive.infolist()
    except Refusal as refusal:
        return [File(name, Refused(refusal.key))]
    except ZIP_ERRORS:
        return [File(name, Refused("files.bad-zip"))]
    if any(entry.filename in OFFICE_PARTS for entry in entries):
        return [File(name, source)]
    if sum(entry.file_size for entry in entries) > MAX_ZIP_BYTES:
        return [File(name, Refused("files.zip-too-big", MAX_ZIP_BYTES // MEGABYTE))]
    paths = [(entry.filename.replace("\\", "/"), place) for place, entry in enumerate(entries)]
    members = sorted((path, place) for path, place in paths if path[-1:] != "/" and not _is_stray(PurePosixPath(path)))
    if refused := _refuse_count(len(members)):
        return [File(name, refused)]
    return [File(f"{name}/{path}", source, place) for path, place in members]


def is_typed(data: bytes) -> bool:
    """Text or a workbook, going by the content: names lie."""
    if data.startswith((ZIP_START, OLD_OFFICE_START, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return True
    return not is_pdf(data) and b"\0" not in data[:HEADER_BYTES]


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:PDF_HEADER_BYTES]


def _open(source: Path | bytes | Refused) -> IO[bytes]:
    if isinstance(source, Refused):
        raise Refusal(source.key, limit=source.limit)
    if isinstance(source, bytes):
        return io.BytesIO(source)
    try:
        return source.open("rb")
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Refusal("files.missing") from error
    except OSError as error:
        raise Refusal("files.no-access") from error


def _check_size(size: int) -> None:
    if size == 0:
        raise Refusal("files.empty")
    if size > MAX_FILE_BYTES:
        raise Refusal("files.too-big", limit=MAX_FILE_BYTES // MEGABYTE)


def _refuse_count(count: int) -> Refused | None:
    if count > MAX_FILES:
        return Refused("files.too-many-files", MAX_FILES)
    return None if count else Refused("files.no-files")


def _is_stray(path: PurePath) -> bool:
    hidden = any(part.startswith(STRAY_STARTS) and part != ".." for part in path.parts)
    return hidden or path.name.lower().endswith(STRAY_ENDS)
