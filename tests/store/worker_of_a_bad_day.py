"""Uploads, reads, corrects and publishes without end, saying when it starts to write and what was acknowledged."""

import os
import sys
from itertools import count
from pathlib import Path

from pipeline.check import FoundSheet
from pipeline.sheet import Sheet
from pipeline.usecases import backups, corrections, intake, publishing, sheets
from pipeline.verdict.record import Record
from tests.tournament.club import kop_rows

tournament_file, site, moment = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]


def tell(*words):
    os.write(1, " ".join(map(str, words)).encode() + b"\n")


def upload():
    return intake.receive(tournament_file, "photo.jpg", b"\xff\xd8\xff\0" + os.urandom(100_000), who="phone").file


def read(file):
    seen = FoundSheet(Record("photo.jpg", "kop-a3d", paper=Sheet(tuple(kop_rows()))), os.urandom(50_000))
    intake.keep(tournament_file, file, 0, [seen])
    return file


def correct(view):
    value = view.written_totals[0] + 1
    corrections.correct(tournament_file, 1, view.version, 44, (value,) * 4, who="organiser")
    return value


STEPS = {
    "upload": (lambda: None, lambda _: upload()),
    "read": (upload, read),
    "correct": (lambda: sheets.view(tournament_file, 1), correct),
    "publish": (
        lambda: None,
        lambda _: publishing.publish(tournament_file, site, provisional=True, who="organiser") and 0,
    ),
    "backup": (upload, lambda _: backups.back_up(tournament_file).path and 0),
}
prepare, write = STEPS[moment]
for _ in count():
    prepared = prepare()
    tell("writing")
    tell("done", write(prepared))
