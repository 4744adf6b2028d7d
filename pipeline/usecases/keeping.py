"""The log, undo, backups, and corrections as labelled crops."""

import csv
import io
import zipfile
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from pipeline.refusal import Refusal
from pipeline.store import backups as stored_backups
from pipeline.store import log as stored_log
from pipeline.store import uploads
from pipeline.store.facts import SHEETS, Edit
from pipeline.usecases.opened import reading, writing
from pipeline.usecases.shown import Change

LONGEST = 400  # letters of a change's before or after


def log(event: Path, sheet: int | None = None, limit: int = 200) -> list[Change]:
    """Newest first, with only what differs in before and after."""
    with reading(event) as opened:
        logged = stored_log.logged(opened.db, sheet, limit)
    changes = []
    for one in logged:
        parts = [part for fact in one.facts[:20] for part in differences(*fact)]
        before, after = ("; ".join(filter(None, (part[side] for part in parts)))[:LONGEST] for side in (0, 1))
        changes.append(Change(one.id, one.when, one.who, one.what, one.sheet, before, after))
    return changes


def differences(kind: str, key: int, before: Any, after: Any) -> Iterator[tuple[str, str]]:
    if before is None or after is None:
        whole = before or after
        name = whole.get("name") or whole.get("source") or whole.get("rulings") or (whole if kind != "sheet" else key)
        text = f"{key}: {text_of(name)}" if kind in ("entry", "round") else text_of(name)
        yield ("", text) if before is None else (text, "")
        return
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if name == "paper":
            yield from changed_rows(old["rows"], new["rows"])
        elif old != new and name not in ("looked_at", "photos", "head", "troubles"):
            label = f"{key}/{name}" if kind == "round" else name
            yield f"{label}: {text_of(old)}", f"{label}: {text_of(new)}"


def changed_rows(before: list[Any], after: list[Any]) -> Iterator[tuple[str, str]]:
    old, new = (
        [(row["kind"], text_of(row["written"]), "?" * bool(row["doubtful"])) for row in rows]
        for rows in (before, after)
    )

    def listed(rows: list[tuple[str, str, str]], start: int, end: int) -> str:
        return "; ".join(f"{at + 1}: {rows[at][1]}{rows[at][2]}" for at in range(start, end))

    for change, *ends in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal":
            yield listed(old, ends[0], ends[1]), listed(new, ends[2], ends[3])


def text_of(value: Any) -> str:
    if isinstance(value, dict):
        said = {key: part for key, part in value.items() if key != "when" and (part or type(part) is int)}
        return "(" + ", ".join(f"{key} {text_of(part)}" for key, part in said.items()) + ")"
    if isinstance(value, list):
        return " ".join(map(text_of, value)) or "–"
    return "–" if value is None else str(value)


def undo(event: Path, change: int | None = None, *, who: str) -> int | None:
    """Takes back a change or, with none named, this person's latest to a sheet. Returns the sheet."""
    with writing(event) as opened:
        sheet = stored_log.undo(opened.db, change, who)
        if not opened.loose and any(player not in opened.field.entries for _, player in opened.field.table_of):
            raise Refusal("event.cannot-undo")
    return sheet


def backup(event: Path, folder: Path | None = None) -> Path:
    return stored_backups.back_up(event, folder)


def backup_if_changed(event: Path) -> None:
    if not stored_backups.is_current(event):
        backup(event)


def backups(event: Path) -> list[Path]:
    return stored_backups.listed(event)


def restore(backup: Path, event: Path, *, who: str = "") -> None:
    """`backup` may also be a folder of backups, for the newest."""
    stored_backups.restore(next(iter(stored_backups.listed(event, backup)), backup), event)
    with writing(event) as opened:
        Edit(opened.db, who, "restore", undoable=False)


def export_crops(event: Path) -> bytes:
    """A ZIP of every cell that a person has confirmed or corrected, with labels.csv. It holds no names."""
    from pipeline.reading.views import cells

    labels = io.StringIO()
    table = csv.writer(labels)
    table.writerow(["file", "label"])
    archive = io.BytesIO()
    with reading(event) as opened, zipfile.ZipFile(archive, "w") as files:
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
