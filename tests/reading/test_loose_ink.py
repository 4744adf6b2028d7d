"""Strokes that are no entry, drawn with plain lines on a sheet that is verified without them."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from pipeline.check import check, pages_of
from pipeline.game import recognised_games
from pipeline.intake.files import File
from pipeline.reading.loose_ink import LoosePieces, without_entries
from pipeline.reading.photo import read_photo
from pipeline.reading.pictures import open_page
from pipeline.reading.pixels import CORNERS
from pipeline.reconcile import reconcile
from pipeline.sheet import Kind, Status

SAMPLE = Path(__file__).parents[2] / "samples" / "kop-clean.jpg"
PEN = (40, 40, 70)


def checked(page):
    jpeg = cv2.imencode(".jpg", page)[1].tobytes()
    [[(found, verdict)]] = check(pages_of([File("sheet.jpg", jpeg)]), recognised_games())
    return found.record.paper, verdict.status


@pytest.fixture(scope="module")
def clean():
    photo = read_photo(open_page(SAMPLE.read_bytes(), 0, True))
    assert checked(photo.page)[1] is Status.VERIFIED
    return photo.page, reconcile([photo.reading], recognised_games())[1].rows


def middle(box):
    return (box.left + box.right) // 2, (box.top + box.bottom) // 2


def drawn(page, points):
    return cv2.polylines(page.copy(), [np.int32(points)], False, PEN, 2, cv2.LINE_AA)


def test_one_long_line_through_a_hand_is_asked_about(clean):
    page, rows = clean
    first, *_, last = rows[5].boxes
    points = [(first.left, middle(first)[1]), *map(middle, rows[5].boxes), (last.right, middle(last)[1])]
    paper, status = checked(drawn(page, points))
    assert status is Status.REVIEW
    assert [remark.row for remark in paper.remarks] == [5]


def test_a_crease_through_a_hand_is_not(clean):
    page, rows = clean
    across = np.arange(len(page)) - middle(rows[5].boxes[1])[1]
    creased = page * (1 - 0.1 * np.exp(-((across / 4) ** 2)))[:, None, None]
    assert checked(creased.astype(np.uint8))[1] is Status.VERIFIED


@pytest.mark.parametrize("row", [3, 9, 14])
def test_a_hand_squeezed_in_between_two_rows_is_asked_about(clean, row):
    page, rows = clean
    page = page.copy()
    for text, box in zip(("2", "-2", "2", "-2"), rows[row].boxes, strict=True):
        scale = (box.bottom - box.top) / 60
        cv2.putText(page, text, (middle(box)[0] + 8, box.bottom + 6), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, scale, PEN, 2)
    assert checked(page)[1] is Status.REVIEW


def test_a_curve_from_one_total_to_another_is_a_remark(clean):
    page, rows = clean
    assert rows[-1].kind is not Kind.HAND
    one, _, other, _ = rows[-1].boxes
    along = np.linspace(0, 1, 20)
    x = middle(one)[0] + along * (middle(other)[0] - middle(one)[0])
    y = one.bottom + 0.6 * (one.bottom - one.top) * np.sin(np.pi * along)
    paper, status = checked(drawn(page, np.c_[x, y]))
    assert status is Status.REVIEW
    assert [remark.row for remark in paper.remarks] == [len(rows) - 1]


@pytest.mark.parametrize(
    ("corner", "size", "is_loose"),
    [
        ((80, 85), (40, 30), False),
        ((110, 90), (30, 20), True),  # beside the number
        ((85, 105), (30, 20), True),  # under it
        ((20, 95), (160, 10), True),  # a long line through it
    ],
)
def test_a_piece_that_is_just_a_cells_number_is_not_loose(corner, size, is_loose):
    pieces = LoosePieces((corner + CORNERS * size)[None], np.array([True]))
    assert len(without_entries(pieces, np.array([(100, 100)]), np.array([(30, 20)])).corners) == is_loose


def ink_edges(page, box):
    """The left and the right end of what is written in a cell."""
    inset = (box.bottom - box.top) // 5
    inside = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)[
        box.top + inset : box.bottom - inset, box.left + inset : box.right - inset
    ]
    inked = np.flatnonzero((inside < 0.7 * np.median(inside)).any(0))
    return box.left + inset + inked[0], box.left + inset + inked[-1]


@pytest.mark.parametrize("row", [3, 9, 14])
def test_a_minus_after_a_number_is_asked_about(clean, row):
    page, rows = clean
    box = rows[row].boxes[np.argmax(rows[row].written)]
    right, y, height = ink_edges(page, box)[1], middle(box)[1], box.bottom - box.top
    assert checked(drawn(page, [(right + 0.15 * height, y), (right + 0.5 * height, y)]))[1] is Status.REVIEW


@pytest.mark.parametrize("row", [9, 14])
def test_brackets_around_a_hand_are_asked_about(clean, row):
    page, rows = clean
    first, *_, last = rows[row].boxes
    height, along = first.bottom - first.top, np.linspace(-1, 1, 9)
    for box, side, x in ((first, -1, ink_edges(page, first)[0]), (last, 1, ink_edges(page, last)[1])):
        bow = side * height * (0.25 - 0.15 * along**2)
        page = drawn(page, np.c_[x + bow, middle(box)[1] + 0.4 * height * along])
    assert checked(page)[1] is Status.REVIEW
