"""Reads one of the product's own sheets: straightens it by its markers, and reads its QR code, ticks and boxes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np

from pipeline import form as places
from pipeline.form import Area, Code, read_code
from pipeline.reading.cells import read_boxes
from pipeline.reading.markers import find_view
from pipeline.reading.pixels import Picture
from pipeline.readings import Cell, Head
from pipeline.sheet import Box

SCALE = 7  # pixels a millimetre on the straightened page
DRIFT = 3  # mm by which bent paper may move a box from its place

SURE = math.log(0.995)  # of a number that nothing else vouches for
PLAUSIBLE = math.log(0.3)  # of a number that is printed on the sheet as one of its players
LEAD = 8  # by how much, in logs, the likeliest order of those players must beat the next


@dataclass(frozen=True)
class OwnSheet:
    page: Picture
    body: Box
    head: Head


def find_own_sheet(picture: Picture) -> OwnSheet | None:
    if (page := straighten(picture)) is None:
        return None
    if (code := read_qr(page)) is None:
        return OwnSheet(page, _box(places.BODY.grown(DRIFT)), Head(box=_box(places.HEAD)))
    return OwnSheet(page, _box(code.form.body.grown(DRIFT)), _read_head(page, code))


def straighten(picture: Picture) -> Picture | None:
    if (view := find_view(picture)) is None:
        return None
    size = (places.WIDTH * SCALE, places.HEIGHT * SCALE)
    return cv2.warpPerspective(picture, np.diag([SCALE, SCALE, 1]) @ view, size, borderMode=cv2.BORDER_REPLICATE)


def certain_number(cell: Cell) -> int | None:
    """A round, a table or a start number, if there is no doubt of it."""
    value, likelihood = next(iter(cell.likelihoods.items()), (None, 0))
    return value if isinstance(value, int) and value > 0 and likelihood > SURE and _is_plain(cell) else None


def start_numbers(cells: Sequence[Cell], players: tuple[int, ...]) -> tuple[int | None, ...]:
    """The printed players in the order that the boxes give; failing that, the numbers that are certain alone."""
    orders = sorted(
        ((sum(map(Cell.likelihood, cells, order)), order) for order in set(permutations(players))), reverse=True
    )
    if len(orders) > 1 and orders[0][0] - orders[1][0] > LEAD:
        best = orders[0][1]
        if all(
            cell.likelihood(number) > PLAUSIBLE and cell.word < 0.5 for cell, number in zip(cells, best, strict=True)
        ):
            return best
    numbers = [certain_number(cell) for cell in cells]
    return tuple(number if numbers.count(number) == 1 else None for number in numbers)


def _is_plain(cell: Cell) -> bool:
    return max(cell.word, cell.struck, cell.corrected) < 0.2


def _read_head(page: Picture, code: Code) -> Head:
    grey = cv2.cvtColor(page[: _box(places.HEAD).bottom], cv2.COLOR_RGB2GRAY)
    areas = [places.ROUND, places.TABLE, *map(code.form.number_box, range(code.form.columns))]
    round_, table, *numbers = read_boxes(page, [_locate(grey, area)[0] for area in areas])
    scorer, lowest = (
        _ticked(grey, code.form.tick_boxes(level)) for level in (places.SCORER_LEVEL, places.LOWEST_LEVEL)
    )
    if scorer == lowest:
        scorer = lowest = None
    return Head(
        event=code.event,
        round=_printed_or_written(code.round, round_),
        table=_printed_or_written(code.table, table),
        start_numbers=start_numbers(numbers, code.players),
        scorer=scorer,
        lowest=lowest,
        box=_box(places.HEAD),
    )


def _printed_or_written(printed: int, cell: Cell) -> int | None:
    if not printed:
        return certain_number(cell)
    # A spare sheet may serve another table, with its number crossed out.
    return printed if max(cell.struck, cell.corrected) < 0.5 else None


def read_qr(page: Picture) -> Code | None:
    import zxingcpp

    crop = cv2.cvtColor(_crop(page, _box(places.QR.grown(DRIFT + 1))), cv2.COLOR_RGB2GRAY)
    for blur in (0, 3, 1.5):
        sharp = cv2.addWeighted(crop, 2.5, cv2.GaussianBlur(crop, (0, 0), blur), -1.5, 0) if blur else crop
        if found := zxingcpp.read_barcodes(sharp, zxingcpp.BarcodeFormat.QRCode):
            return read_code(found[0].text)
    return None


def _locate(grey: Picture, area: Area) -> tuple[Box, float]:
    """Where a printed box really stands, and how dark its faintest side is, as a share of the paper's light."""
    box, reach = _box(area), DRIFT * SCALE
    depth = _depth(_crop(grey, _box(area.grown(DRIFT))))
    width, height = box.right - box.left, box.bottom - box.top
    across = cv2.blur(depth, (width, 3), anchor=(0, 1))
    down = cv2.blur(depth, (3, height), anchor=(1, 0))
    span = 2 * reach - 1
    sides = [across[:span, :span], across[height:, :span][:span], down[:span, :span], down[:span, width:][:, :span]]
    score = np.min(sides, axis=0)
    top, left = (int(shift) for shift in np.unravel_index((score + np.mean(sides, axis=0) / 4).argmax(), score.shape))
    x, y = box.left + left - reach, box.top + top - reach
    return Box(x, y, x + width, y + height), float(score[top, left])


def _ticked(grey: Picture, areas: list[Area]) -> int | None:
    """The one box with a clear mark, if every other is clearly empty."""
    marked = []
    for column, area in enumerate(areas):
        box, outline = _locate(grey, area)
        if outline < 0.08:  # the box is hidden, or this game has none
            return None
        inset = round(0.9 * SCALE)
        depth = _depth(_crop(grey, Box(box.left - inset, box.top - inset, box.right + inset, box.bottom + inset)))
        inside = depth[2 * inset : -2 * inset, 2 * inset : -2 * inset]
        if (inside > 0.12).mean() > 0.03:
            marked.append((column, (inside > 0.18).mean()))
    # A box that is blacked out is as likely a tick taken back.
    return marked[0][0] if len(marked) == 1 and 0.08 < marked[0][1] < 0.85 else None


def _depth(grey: Picture) -> Picture:
    """How much darker than the paper around it each pixel is, also at the edge of a shadow."""
    smooth = cv2.blur(grey, (2, 2), anchor=(0, 0))
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((6 * SCALE + 1,) * 2, np.uint8))
    return 1 - smooth.astype(np.float32) / np.maximum(paper, 1)


def _box(area: Area) -> Box:
    left, top, right, bottom = (round(edge * SCALE) for edge in area)
    return Box(left, top, right, bottom)


def _crop(picture: Picture, box: Box) -> Picture:
    return picture[box.top : box.bottom, box.left : box.right]
