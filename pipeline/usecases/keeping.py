"""The log, undo, and corrections as labelled crops."""

import csv
import io
import zipfile
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store import log as stored_log
from pipeline.store import uploads
from pipeline.store.facts import SHEETS
from pipeline.text.log import LogWording
from pipeline.usecases.opened import reading, writing
from pipeline.usecases.shown import Change


def log(tournament_file: Path, sheet: int | None = None, limit: int = 200, language: str = "en") -> list[Change]:
    """Newest first, with only what differs in before and after."""
    with reading(tournament_file) as opened:
        logged = stored_log.logged(opened.db, sheet, limit)
        names = {} if opened.loose else {number: entry.name for number, entry in opened.field.shown.items()}
        wording = LogWording(language, names, not opened.loose and opened.field.by_sets)
    return [
        Change(one.id, one.when, one.who, one.what, one.sheet, *wording.before_and_after(one.facts)) for one in logged
    ]


def undo(tournament_file: Path, change: int | None = None, *, who: str) -> int | None:
    """Takes back a change or, with none named, this person's latest to a sheet. Returns the sheet."""
    with writing(tournament_file) as opened:
        sheet = stored_log.undo(opened.db, change, who)
        if not opened.loose and any(player not in opened.field.entries for _, player in opened.field.table_of):
            raise Refusal("tournament.cannot-undo")
    return sheet


def export_crops(tournament_file: Path) -> bytes:
    """A ZIP of every cell that a person has confirmed or corrected, with labels.csv. It holds no names."""
    from pipeline.reading.views import cells

    labels = io.StringIO()
    table = csv.writer(labels)
    table.writerow(["file", "label"])
    archive = io.BytesIO()
    with reading(tournament_file) as opened, zipfile.ZipFile(archive, "w") as files:
        for id, record in SHEETS.all(opened.db).items():
            for at, photo in enumerate(record.photos):
                looked_at = {box: value for box, value in record.looked_at if box.page == at}
                if looked_at and (page := uploads.straightened(opened.db, photo)):
                    for nth, (crop, value) in enumerate(
                        zip(cells(page, list(looked_at)), looked_at.values(), strict=True)
                    ):
                        files.writestr(name := f"crops/{id}-{at}-{nth}.png", crop)
                        table.writerow([name, value])
        files.writestr("labels.csv", labels.getvalue())
    return archive.getvalue()
