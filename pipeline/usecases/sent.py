"""What the sender of a file may learn: what its own sheets say, each judged by itself."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.sheet import Finding
from pipeline.store import uploads
from pipeline.usecases import intake, sheets
from pipeline.usecases.open_tournament import reading
from pipeline.usecases.view_models import SheetView


@dataclass(frozen=True)
class SentFile:
    sheets: tuple[SheetView, ...]
    retake: Finding | None


def digest(tournament_file: Path, file: int) -> str | None:
    """Of the file's contents, which only its sender has. None if there is no such file."""
    with reading(tournament_file) as opened:
        return uploads.upload(opened.db, file).digest if uploads.sheets_by_page(opened.db, file) else None


def outcome(tournament_file: Path, file: int, language: str) -> SentFile | None:
    """None while it is being read."""
    receipt = intake.receipt(tournament_file, file)
    if not receipt.read:
        return None
    views = sheets.views(tournament_file, [sheet.id for sheet in receipt.sheets], language)
    return SentFile(tuple(views), receipt.retake)
