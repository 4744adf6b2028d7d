"""Uploads, reads, corrects and publishes without end, saying when it starts to write and what was acknowledged."""

import os
import sys
from itertools import count
from pathlib import Path

from pipeline.check import Seen
from pipeline.sheet import Sheet
from pipeline.tournament.model import Record
from pipeline.usecases import corrections, intake, keeping, sheets, standings
from tests.event.club import kop_rows

event, site, moment = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]


def tell(*words):
    os.write(1, " ".join(map(str, words)).encode() + b"\n")


def upload():
    return intake.receive(event, "photo.jpg", b"\xff\xd8\xff\0" + os.urandom(100_000), who="phone").file


def read(file):
    seen = Seen(Record("photo.jpg", "kop-a3d", paper=Sheet(tuple(kop_rows()))), os.urandom(50_000))
    intake.keep(event, file, 0, seen)
    return file


def correct(view):
    value = view.written_totals[0] + 1
    corrections.correct(event, 1, view.version, 44, (value,) * 4, who="organiser")
    return value


STEPS = {
    "upload": (lambda: None, lambda _: upload()),
    "read": (upload, read),
    "correct": (lambda: sheets.view(event, 1), correct),
    "publish": (lambda: None, lambda _: standings.publish(event, site, provisional=True, who="organiser") and 0),
    "backup": (upload, lambda _: keeping.backup(event) and 0),
}
prepare, write = STEPS[moment]
for _ in count():
    prepared = prepare()
    tell("writing")
    tell("done", write(prepared))
