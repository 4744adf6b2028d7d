import json
from random import Random

import cv2
import numpy as np
import pytest

from pipeline import SAMPLES
from pipeline.check import check, judged, pages_of
from pipeline.game import load_rules, recognised_games
from pipeline.intake.files import files_at
from pipeline.reading.photo import read_photo
from pipeline.reading.pictures import open_page
from pipeline.reconcile import reconcile
from pipeline.refusal import Refusal
from pipeline.verdict.audit import audit
from training.clutter import clutter
from training.pen import Writer
from training.rounds import play
from training.sheets import Layout, draw_sheet, photograph

EXPECTED = [json.loads(line) for line in (SAMPLES / "expected.jsonl").read_text().splitlines()]


def sample(name="kop-clean.jpg"):
    return open_page((SAMPLES / name).read_bytes())


def verdict(picture):
    rules, sheet = reconcile([read_photo(np.ascontiguousarray(picture)).reading], recognised_games())
    return sheet, audit(sheet, rules)


def written(sheet):
    return [[value or 0 for value in row.written] for row in sheet.rows]


def status(picture):
    try:
        return verdict(picture)[1].status
    except Refusal:
        return "unreadable"


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_each_sample_gets_its_verdict(expected):
    [[(seen, reported)]] = check(pages_of(files_at(SAMPLES / expected["file"])), recognised_games())
    result = audit(seen.record.paper, load_rules(seen.record.game))

    assert reported == judged(seen.record, recognised_games())
    assert (seen.record.game, result.status) == (expected["game"], expected["status"])
    assert [list(row.written) for row in seen.record.paper.rows] == expected["written"]
    assert [finding.row for finding in result.findings] == [expected["slip_row"]] * (expected["slip_row"] is not None)


@pytest.mark.parametrize("degrees", [25, 90, 180, 230, 270])
def test_a_turned_photo_reads_the_same(degrees):
    turn = cv2.getRotationMatrix2D((600, 800), degrees, 1) + np.array([[0, 0, 400], [0, 0, 200]])
    sheet, result = verdict(cv2.warpAffine(sample(), turn, (2000, 2000)))
    assert (written(sheet), result.status) == (EXPECTED[0]["written"], "verified")


def test_very_faint_pencil_reads_the_same():
    assert written(verdict(sample() // 9 + 170)[0]) == EXPECTED[0]["written"]


def test_a_photo_from_low_over_the_table_reads_the_same():
    corners = np.float32([[0, 0], [1200, 0], [1200, 1600], [0, 1600]])
    view = cv2.getPerspectiveTransform(corners, np.float32([[330, 0], [1420, 60], [1700, 1600], [0, 1500]]))
    assert written(verdict(cv2.warpPerspective(sample(), view, (1700, 1600)))[0]) == EXPECTED[0]["written"]


@pytest.mark.parametrize(
    "layout",
    [
        Layout(blocks=1),
        Layout(blocks=4, landscape=True),
        Layout("hand-ruled", blocks=3, landscape=True, numbered=False),
        Layout("squared", skipped=0.05, corrected=0.02),
        Layout("lined", numbered=False, columns_ruled=False),
        Layout("blank", columns_ruled=False),
    ],
    ids=lambda layout: f"{layout.style}-{layout.blocks}",
)
def test_any_paper_is_read(layout):
    rng, played = np.random.default_rng(5), play(load_rules("kop-a3d"), Random(5), notation="a3d")
    sheet, _ = verdict(open_page(photograph(draw_sheet(played.sheet, layout, Writer(rng)), rng, 2000)))
    assert written(sheet) == written(played.sheet)


@pytest.mark.parametrize("part", [np.s_[:800], np.s_[800:], np.s_[:, :600], np.s_[:, 600:]], ids=str)
def test_a_sheet_half_out_of_frame_is_not_verified(part):
    assert status(sample()[part]) != "verified"


@pytest.mark.parametrize("seed", range(4))
def test_a_table_top_is_no_sheet(seed):
    assert status(cv2.cvtColor(clutter(np.random.default_rng(seed), (1200, 900)), cv2.COLOR_GRAY2RGB)) == "unreadable"


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda picture: np.full_like(picture, 230), "photo.no-table"),
        (lambda picture: np.full((3, 900, 3), 200, np.uint8), "photo.no-table"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 14), "photo.blurred"),
        (lambda picture: cv2.blur(picture, (25, 25)) // 12, "photo.too-dark"),
    ],
)
def test_a_useless_photo_gets_its_reason(spoil, reason):
    with pytest.raises(Refusal, match=reason):
        read_photo(np.ascontiguousarray(spoil(sample())))


def test_debug_draws_every_stage(tmp_path):
    read_photo(sample("troefcall-clean.jpg")).draw(tmp_path)
    assert sorted(file.stem for file in tmp_path.iterdir()) == ["1-entries", "2-page", "3-grid", "4-cells"]
