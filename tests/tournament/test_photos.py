"""The way of a photo through the queue and the store. How well it is read is measured elsewhere."""

import csv
import io
import json
import time
import zipfile
from random import Random

from PIL import Image

from pipeline import SAMPLES
from pipeline.check import FoundSheet
from pipeline.game import load_rules
from pipeline.readings import Cell, Reading
from pipeline.refusal import Refusal
from pipeline.sheet import Box, Kind, Row, Sheet
from pipeline.store import uploads
from pipeline.usecases import backups, corrections, crops, history, intake, sheets, tournaments
from pipeline.usecases.open_tournament import reading
from pipeline.usecases.queue import Queue
from pipeline.verdict.record import Record
from tests.tournament.club import WHO
from training.rounds import play

PHOTO = (SAMPLES / "troefcall-clean.jpg").read_bytes()
WRITTEN = next(
    line["written"]
    for line in map(json.loads, (SAMPLES / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    if line["file"] == "troefcall-clean.jpg"
)


def written(tournament_file, sheet):
    return [list(row.written) for row in sheets.view(tournament_file, sheet).record.paper.rows]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def read_at_once(tournament_file, data):
    file = intake.receive(tournament_file, "photo.jpg", data, who=WHO).file
    list(intake.read_now(tournament_file, intake.waiting(tournament_file)))
    return intake.receipt(tournament_file, file).sheets[0]


def test_the_queue_reads_what_waited_before_it_started_and_outlasts_a_full_disk(tmp_path, monkeypatch):
    tournament_file, archive = tournaments.loose(tmp_path), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("1.jpg", PHOTO)
        files.writestr("2.jpg", PHOTO[:2000])
    receipt = intake.receive(tournament_file, "photos.zip", archive.getvalue(), who="phone")
    assert (receipt.read, intake.progress(tournament_file).waiting) == (False, 2)

    def full(*_):
        raise Refusal("store.disk-full", path="")

    monkeypatch.setattr("pipeline.usecases.queue.RETRY_SECONDS", 0.2)
    monkeypatch.setattr("pipeline.usecases.queue.POLL_SECONDS", 0.1)
    queue = Queue(tmp_path, workers=1)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(intake, "store", full)
            queue.start()
            eventually(lambda: queue.trouble)
            assert (queue.trouble.code, sheets.listed(tournament_file)) == ("store.disk-full", [])
        eventually(lambda: intake.receipt(tournament_file, receipt.file).read)
    finally:
        queue.stop()
    assert (queue.trouble, intake.progress(tournament_file).done, len(backups.listed(tournament_file))) == (None, 2, 1)
    assert intake.receipt(tournament_file, receipt.file).retake.code == "files.damaged"
    assert written(tournament_file, 1) == WRITTEN


def test_a_page_at_which_the_reader_died_is_read_when_sent_again(tmp_path):
    tournament_file = tournaments.loose(tmp_path)
    file = intake.receive(tournament_file, "photo.jpg", PHOTO, who=WHO).file
    intake.keep(tournament_file, file, 0, Refusal("tournament.reader-died"))
    assert intake.receipt(tournament_file, file).retake.code == "tournament.reader-died"
    assert written(tournament_file, read_at_once(tournament_file, PHOTO).id) == WRITTEN
    assert len(sheets.listed(tournament_file)) == 1


def test_dragged_corners_and_a_refusal_that_leaves_the_sheet(tmp_path, refused):
    tournament_file = tournaments.loose(tmp_path)
    line = read_at_once(tournament_file, PHOTO)
    with refused("tournament.bad-corners"):
        corrections.reread(tournament_file, line.id, line.version, [(0.5, 0.5)] * 4, who=WHO)
    corrections.reread(
        tournament_file, line.id, line.version, [(0.99, 0.99), (0.01, 0.01), (0.99, 0.01), (0.01, 0.99)], who=WHO
    )
    assert (written(tournament_file, line.id), sheets.view(tournament_file, line.id).record.photos) == (WRITTEN, (2,))
    page = Image.open(io.BytesIO(sheets.page_jpeg(tournament_file, line.id)))
    assert all(box.bottom <= page.height for box in sheets.view(tournament_file, line.id).record.paper.rows[-1].boxes)


def clearly(rows):
    table = [
        [Cell(Box(60 * x, 40 * y, 60 * x + 60, 40 * y + 40), str(value), {value: 0.0}) for x, value in enumerate(row)]
        for y, row in enumerate(rows)
    ]
    return Reading([table])


def stored(tournament_file, name, seen):
    file = intake.receive(tournament_file, name, b"\xff\xd8\xff\0" + name.encode(), who=WHO).file
    intake.keep(tournament_file, file, 0, [seen])
    return intake.receipt(tournament_file, file).sheets[0]


def test_two_photos_are_joined_into_one_sheet(tmp_path):
    tournament_file, rows = (
        tournaments.loose(tmp_path),
        [list(row.written) for row in play(load_rules("kop-a3d"), Random(1), notation="a3d", extras=False).sheet.rows],
    )
    first, second = (
        stored(tournament_file, name, FoundSheet(Record(name), PHOTO, clearly(part)))
        for name, part in (("1", rows[:25]), ("2", rows[25:]))
    )
    corrections.join(tournament_file, first.id, first.version, second.id, who=WHO)
    assert (written(tournament_file, first.id), sheets.view(tournament_file, second.id).state) == (rows, "set-aside")
    assert sheets.view(tournament_file, first.id).record.paper.rows[-1].boxes[0].page == 1
    history.undo(tournament_file, who=WHO)
    assert [line.state for line in sheets.listed(tournament_file)] == ["unreadable"] * 2


def test_corrections_become_labelled_crops_and_leave_what_the_reader_saw(tmp_path):
    tournament_file = tournaments.loose(tmp_path)
    seen = clearly([(2, 0), (7, 0)])
    rows = tuple(Row(Kind.HAND, (int(a.text), 0), doubtful=(0,), boxes=(a.box, b.box)) for a, b in seen.tables[0])
    line = stored(tournament_file, "photo", FoundSheet(Record("photo", "troefcall", paper=Sheet(rows)), PHOTO, seen))
    corrections.correct(tournament_file, line.id, line.version, 1, (2, 0), who=WHO)
    with zipfile.ZipFile(io.BytesIO(crops.export_crops(tournament_file))) as files:
        (label,) = csv.DictReader(io.StringIO(files.read("labels.csv").decode()))
        assert (label["label"], Image.open(files.open(label["file"])).size) == ("2", (82, 62))
    with reading(tournament_file) as opened:
        assert uploads.reading(opened.db, 1) == seen


def test_no_crop_gets_a_label_that_is_not_its_own(tmp_path):
    tournament_file, seen = tournaments.loose(tmp_path), clearly([(2, 0), (7, 0), (5, 0)])
    game, margin, stray = ([cell.box for cell in line] for line in seen.tables[0])
    rows = (
        Row(Kind.HAND, (2, 0), boxes=tuple(game)),
        Row(Kind.PENALTY, (7, None), doubtful=(0, 1), boxes=(margin[0],) * 2),
        Row(Kind.HAND, (5, 0), doubtful=(0,), boxes=tuple(stray)),
    )
    sheet = stored(
        tournament_file, "photo", FoundSheet(Record("photo", "troefcall", paper=Sheet(rows)), PHOTO, seen)
    ).id
    for row, values in ((2, (None, None)), (1, (7, None))):
        corrections.correct(tournament_file, sheet, sheets.view(tournament_file, sheet).version, row, values, who=WHO)
    assert zipfile.ZipFile(io.BytesIO(crops.export_crops(tournament_file))).namelist() == ["labels.csv"]


def test_the_second_page_on_offer_is_a_photo_that_is_no_whole_sheet(tmp_path):
    tournament_file, whole = tournaments.loose(tmp_path), play(load_rules("kop-a3d"), Random(1), extras=False).sheet
    half, first = (stored(tournament_file, name, FoundSheet(Record(name), PHOTO, clearly([(2, 0)]))) for name in "12")
    verified = stored(tournament_file, "3", FoundSheet(Record("3", "kop-a3d", paper=whole), PHOTO))
    corrections.type_in(tournament_file, whole.rows, who=WHO)
    assert [line.id for line in sheets.second_pages(tournament_file, first.id)] == [half.id, verified.id]
