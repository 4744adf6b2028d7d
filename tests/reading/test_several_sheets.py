"""Several sheets in one photo, piles, and photos that must be taken again."""

import io
import json
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.examples import example_seating
from pipeline import SAMPLES
from pipeline.check import check, pages_of, sheets_in_picture
from pipeline.game import load_rules, recognised_games
from pipeline.game.blank_form import blank_form
from pipeline.intake.files import File
from pipeline.publish.score_sheets import sheets_pdf
from pipeline.reading.pictures import open_page
from pipeline.reading.views import jpeg
from pipeline.sheet import Kind, Row, Sheet
from pipeline.usecases import corrections, intake, sheets, tournaments
from pipeline.verdict.record import Meeting, Placing
from pipeline.verdict.same_paper import fingerprint, same_papers
from tests.own_sheet.test_own_sheet import RELEASE_1, added, evening
from training.own_sheets import PrintedSheet
from training.pen import Writer
from training.sheets import Layout, draw_sheet, photograph
from training.spreads import photograph_pile, photograph_spread

TROEFCALL = load_rules("troefcall")
KOP_PHOTO = (SAMPLES / "kop-clean.jpg").read_bytes()
KOP_ROWS = json.loads((SAMPLES / "expected.jsonl").read_text().splitlines()[0])["written"]


def rng(seed=1):
    return np.random.default_rng(seed)


@cache
def club_page(sets, blocks=1, table=1, seed=0):
    return draw_sheet(evening(sets), Layout(blocks=blocks), Writer(rng(sets + seed), wildness=0.6), table=table)


def own_page(table, sets):
    pdf = sheets_pdf(example_seating(TROEFCALL, 8, rounds=sets), TROEFCALL, evening=True)
    paper = PrintedSheet(pdf, table - 1, Writer(rng(table), wildness=0.6))
    paper.write_rows(evening(sets))
    paper.write_head((table, table + 4))
    return paper.picture()


def records(data, keep=False):
    return [found.record for found in sheets_in_picture(File("photo", data), 0, None, recognised_games(), keep)]


def written(sheet):
    return [list(row.written) for row in sheet.rows]


def test_sheets_side_by_side_are_read_apart_however_they_lie():
    pages = [club_page(2), np.rot90(club_page(4, blocks=2), 2).copy(), own_page(3, sets=3)]
    found = records(photograph_spread(pages, rng(), long_side=3200))
    assert [written(record.paper) for record in found] == [written(evening(sets)) for sets in (2, 4, 3)]
    assert [(record.part, record.head.table) for record in found] == [(1, None), (2, None), (3, 3)]


def test_sheets_that_touch_on_a_white_table_are_read_apart():
    data = photograph_spread([club_page(2), club_page(3)], rng(), gap=0, colour=(245, 245, 245), long_side=2400)
    assert [written(record.paper) for record in records(data)] == [written(evening(2)), written(evening(3))]


def test_two_blocks_with_a_fold_between_them_and_a_wrong_total_are_one_sheet():
    *rows, total = evening(4).rows
    sheet = Sheet((*rows, Row(Kind.TOTAL, (total.written[0] + 10, total.written[1]))))
    page = draw_sheet(sheet, Layout(), Writer(rng(), wildness=0.6))
    for fold in (500, 620):
        page[:, fold:] = page[:, fold:] * 0.9
    assert [written(record.paper) for record in records(photograph(page, rng(), roughness=0.5))] == [written(sheet)]


def test_the_blank_half_of_an_uncut_page_is_no_sheet():
    page = open_page(sheets_pdf(example_seating(TROEFCALL, 4, rounds=1), TROEFCALL))
    filled = cv2.resize(own_page(1, sets=1), (page.shape[1], len(page) // 2))
    page[: len(filled)] = filled
    assert [record.head.table for record in records(jpeg(page))] == [1]


def test_each_sheet_of_a_photo_is_stored_with_its_own_picture_and_can_be_read_again(tmp_path):
    tournament_file = tournaments.loose(tmp_path)
    data = photograph_spread([club_page(2), club_page(3)], rng(), long_side=2400)
    intake.receive(tournament_file, "two.jpg", data, who="phone")
    list(intake.read_now(tournament_file, intake.waiting(tournament_file)))
    assert sheets.page_jpeg(tournament_file, 1) != sheets.page_jpeg(tournament_file, 2)
    corrections.reread(tournament_file, 2, sheets.view(tournament_file, 2).version, who="judge")
    first = sheets.view(tournament_file, 1)
    corrections.reread(tournament_file, 1, first.version, first.record.outline, who="judge")
    papers = [written(sheets.view(tournament_file, sheet).record.paper) for sheet in (1, 2)]
    assert papers == [written(evening(2)), written(evening(3))]


def test_a_table_that_the_sender_names_is_not_that_of_several_sheets():
    said = Placing((Meeting(2, 5, (1, 2)),))
    assert (intake.for_each_of(1, said), intake.for_each_of(2, said)) == (said, Placing((Meeting(2),)))


@pytest.mark.parametrize("shift", [(0, 0.09), (0.1, 0.24), (-0.12, -0.1)])
def test_the_own_sheet_on_top_of_a_pile_is_the_one_that_is_read(shift):
    data = photograph_pile(own_page(2, sets=2), own_page(1, sets=3), shift, rng())
    assert [(record.head.table, written(record.paper)) for record in records(data)] == [(2, written(evening(2)))]


def test_a_short_own_sheet_may_be_photographed_without_its_lower_half():
    paper = PrintedSheet(RELEASE_1.read_bytes(), 1, Writer(rng(), wildness=0.6))
    paper.lines = blank_form(TROEFCALL)
    paper.write_rows(evening(1))
    paper.write_head((2, 1))
    (record,) = records(photograph(paper.picture()[:1100], rng(), roughness=0.5))
    assert (record.head.start_numbers, written(record.paper)) == ((2, 1), written(evening(1)))


def test_other_paper_on_an_own_sheet_does_not_get_its_head():
    page, other = own_page(1, sets=3), cv2.resize(club_page(2), None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    page[500:1900, 40:1190] = other[:1400, :1150]
    assert [(record.head.event, record.head.start_numbers) for record in records(jpeg(page))] == [("", ())]


def test_the_head_of_a_club_sheet_underneath_is_left_out_of_the_page():
    top = club_page(2)[150:].copy()
    top[:120] = top[-1, -1]  # it has no head of its own
    (record,) = records(photograph_pile(top, club_page(3, table=7), (0, 0.16), rng()), keep=True)
    assert (record.head.table, record.head.written.table) == (None, ())


def test_a_mirrored_photo_is_read_rightly():
    (record,) = records(jpeg(cv2.flip(open_page(KOP_PHOTO), 1)))
    assert written(record.paper) == KOP_ROWS


def with_thumb(picture):
    height, width = picture.shape[:2]
    return cv2.ellipse(picture, ((0.85 * width, 0.76 * height), (0.4 * width, 0.16 * height), 0), (215, 160, 125), -1)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [(with_thumb, "photo.covered"), (lambda picture: picture[: len(picture) * 3 // 5], "photo.cut-off")],
)
def test_the_sender_is_told_why_to_take_it_again(tmp_path, spoil, reason):
    tournament_file = tournaments.loose(tmp_path)
    file = intake.receive(tournament_file, "photo.jpg", jpeg(spoil(open_page(KOP_PHOTO))), who="phone").file
    list(intake.read_now(tournament_file, intake.waiting(tournament_file)))
    receipt = intake.receipt(tournament_file, file)
    assert receipt.retake.code == reason
    assert receipt.sheets[0].state in ("review", "unreadable")


def scan(*pages):
    stream = io.BytesIO()
    first, *others = (Image.fromarray(page) for page in pages)
    first.save(stream, "PDF", save_all=True, append_images=others)
    return stream.getvalue()


def test_blank_backs_are_passed_over_unless_the_file_holds_nothing_else(tmp_path):
    back = rng().integers(244, 250, (800, 566), np.uint8)
    files = [File("duplex.pdf", scan(back, club_page(2), back)), File("blank.pdf", scan(back, back))]
    verdicts = [verdict for page in check(pages_of(files), [TROEFCALL]) for _, verdict in page]
    expected = [("duplex.pdf", 2, False), ("blank.pdf", 1, True)]
    assert [(one.source, one.page, one.state == "unreadable") for one in verdicts] == expected
    tournament_file = tournaments.loose(tmp_path)
    intake.receive(tournament_file, "blank.pdf", files[1].read(), who="phone")
    for file, page in intake.waiting(tournament_file):
        intake.keep(tournament_file, file, page, intake.read_page(tournament_file, file, page))
    assert [line.state for line in sheets.listed(tournament_file)] == ["unreadable"]


def test_two_photos_of_one_short_sheet_are_told_from_two_equal_sheets():
    games = [(2, None), (None, 2), (5, None), (2, None)]
    sheet = Sheet((*(Row(Kind.HAND, game) for game in games), Row(Kind.TOTAL, added(games))))
    one, other = (draw_sheet(sheet, Layout(blocks=1), Writer(rng(seed), wildness=0.7)) for seed in (1, 2))
    photos = [photograph(page, rng(seed), roughness=0.8) for seed, page in enumerate((one, other, one))]
    kept = [records(data, keep=True)[0] for data in photos]
    assert same_papers({at: fingerprint(replace(record, photos=(at + 1,))) for at, record in enumerate(kept)}) == {
        2: [0]
    }
