"""Corrections as labelled crops, for training."""

import csv
import io
import zipfile
from pathlib import Path

from pipeline.store import uploads
from pipeline.store.facts import SHEETS
from pipeline.usecases.open_tournament import reading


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
