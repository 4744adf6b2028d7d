"""The way of a photo through the queue and the store. How well it is read is measured elsewhere."""

import csv
import io
import json
import time
import zipfile
from random import Random

from PIL import Image

from pipeline import SAMPLES
from pipeline.check import Seen
from pipeline.queue import Queue
from pipeline.readings import Cell, Reading
from pipeline.refusal import Refusal
from pipeline.rules import load_rules
from pipeline.sheet import Box, Kind, Row, Sheet
from pipeline.store import uploads
from pipeline.tournament.model import Record
from pipeline.usecases import corrections, events, intake, keeping, sheets
from pipeline.usecases.opened import reading
from tests.event.club import WHO
from training.rounds import play

PHOTO = (SAMPLES / "troefcall-clean.jpg").read_bytes()
WRITTEN = next(
    line["written"]
    for line in map(json.loads, (SAMPLES / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    if line["file"] == "troefcall-clean.jpg"
)


def written(event, sheet):
    return [list(row.written) for row in sheets.view(event, sheet).record.paper.rows]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def read_at_once(event, data):
    file = intake.receive(event, "photo.jpg", data, who=WHO).file
    list(intake.read_now(event, intake.waiting(event)))
    return intake.receipt(event, file).sheets[0]


def test_the_queue_reads_what_waited_before_it_started_and_outlasts_a_full_disk(tmp_path, monkeypatch):
    event, archive = events.loose(tmp_path), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("1.jpg", PHOTO)
        files.writestr("2.jpg", PHOTO[:2000])
    receipt = intake.receive(event, "photos.zip", archive.getvalue(), who="phone")
    assert (receipt.read, intake.progress(event).waiting) == (False, 2)

    def full(*_):
        raise Refusal("store.disk-full", path="")

    monkeypatch.setattr("pipeline.queue.RETRY_SECONDS", 0.2)
    monkeypatch.setattr("pipeline.queue.LOOK_SECONDS", 0.1)
    queue = Queue(tmp_path, workers=1)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(intake, "store", full)
            queue.start()
            eventually(lambda: queue.trouble)
            assert (queue.trouble.code, sheets.listed(event)) == ("store.disk-full", [])
        eventually(lambda: intake.receipt(event, receipt.file).read)
    finally:
        queue.stop()
    assert (queue.trouble, intake.progress(event).done, len(keeping.backups(event))) == (None, 2, 1)
    assert intake.receipt(event, receipt.file).retake.code == "files.damaged"
    assert written(event, 1) == WRITTEN


def test_a_page_at_which_the_reader_died_is_read_when_sent_again(tmp_path):
    event = events.loose(tmp_path)
    file = intake.receive(event, "photo.jpg", PHOTO, who=WHO).file
    intake.keep(event, file, 0, Refusal("event.reader-died"))
    assert intake.receipt(event, file).retake.code == "event.reader-died"
    assert written(event, read_at_once(event, PHOTO).id) == WRITTEN
    assert len(sheets.listed(event)) == 1


def test_dragged_corners_and_a_refusal_that_leaves_the_sheet(tmp_path, refused):
    event = events.loose(tmp_path)
    line = read_at_once(event, PHOTO)
    with refused("event.bad-corners"):
        corrections.reread(event, line.id, line.version, [(0.5, 0.5)] * 4, who=WHO)
    corrections.reread(event, line.id, line.version, [(0.99, 0.99), (0.01, 0.01), (0.99, 0.01), (0.01, 0.99)], who=WHO)
    assert (written(event, line.id), sheets.view(event, line.id).record.photos) == (WRITTEN, (2,))
    page = Image.open(io.BytesIO(sheets.page_jpeg(event, line.id)))
    assert all(box.bottom <= page.height for box in sheets.view(event, line.id).record.paper.rows[-1].boxes)


def clearly(rows):
    table = [
        [Cell(Box(60 * x, 40 * y, 60 * x + 60, 40 * y + 40), str(value), {value: 0.0}) for x, value in enumerate(row)]
        for y, row in enumerate(rows)
    ]
    return Reading([table])


def stored(event, name, seen):
    file = intake.receive(event, name, b"\xff\xd8\xff\0" + name.encode(), who=WHO).file
    intake.keep(event, file, 0, seen)
    return intake.receipt(event, file).sheets[0]


def test_two_photos_are_joined_into_one_sheet(tmp_path):
    event, rows = (
        events.loose(tmp_path),
        [list(row.written) for row in play(load_rules("kop-a3d"), Random(1), notation="a3d", extras=False).sheet.rows],
    )
    first, second = (
        stored(event, name, Seen(Record(name), PHOTO, clearly(part)))
        for name, part in (("1", rows[:25]), ("2", rows[25:]))
    )
    corrections.join(event, first.id, first.version, second.id, who=WHO)
    assert (written(event, first.id), sheets.view(event, second.id).state) == (rows, "set-aside")
    assert sheets.view(event, first.id).record.paper.rows[-1].boxes[0].page == 1
    keeping.undo(event, who=WHO)
    assert [line.state for line in sheets.listed(event)] == ["unreadable"] * 2


def test_corrections_become_labelled_crops_and_leave_what_the_reader_saw(tmp_path):
    event = events.loose(tmp_path)
    seen = clearly([(2, 0), (7, 0)])
    rows = tuple(Row(Kind.HAND, (int(a.text), 0), doubtful=(0,), boxes=(a.box, b.box)) for a, b in seen.tables[0])
    line = stored(event, "photo", Seen(Record("photo", "troefcall", paper=Sheet(rows)), PHOTO, seen))
    corrections.correct(event, line.id, line.version, 1, (2, 0), who=WHO)
    with zipfile.ZipFile(io.BytesIO(keeping.export_crops(event))) as files:
        (label,) = csv.DictReader(io.StringIO(files.read("labels.csv").decode()))
        assert (label["label"], Image.open(files.open(label["file"])).size) == ("2", (82, 62))
    with reading(event) as opened:
        assert uploads.reading(opened.db, 1) == seen


def test_no_crop_gets_a_label_that_is_not_its_own(tmp_path):
    event, seen = events.loose(tmp_path), clearly([(2, 0), (7, 0), (5, 0)])
    game, margin, stray = ([cell.box for cell in line] for line in seen.tables[0])
    rows = (
        Row(Kind.HAND, (2, 0), boxes=tuple(game)),
        Row(Kind.PENALTY, (7, None), doubtful=(0, 1), boxes=(margin[0],) * 2),
        Row(Kind.HAND, (5, 0), doubtful=(0,), boxes=tuple(stray)),
    )
    sheet = stored(event, "photo", Seen(Record("photo", "troefcall", paper=Sheet(rows)), PHOTO, seen)).id
    for row, values in ((2, (None, None)), (1, (7, None))):
        corrections.correct(event, sheet, sheets.view(event, sheet).version, row, values, who=WHO)
    assert zipfile.ZipFile(io.BytesIO(keeping.export_crops(event))).namelist() == ["labels.csv"]


def test_the_second_page_on_offer_is_a_photo_that_is_no_whole_sheet(tmp_path):
    event, whole = events.loose(tmp_path), play(load_rules("kop-a3d"), Random(1), extras=False).sheet
    half, first = (stored(event, name, Seen(Record(name), PHOTO, clearly([(2, 0)]))) for name in "12")
    verified = stored(event, "3", Seen(Record("3", "kop-a3d", paper=whole), PHOTO))
    corrections.type_in(event, whole.rows, who=WHO)
    assert [line.id for line in sheets.second_pages(event, first.id)] == [half.id, verified.id]
