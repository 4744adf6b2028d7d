"""Reads one of the product's own sheets: straightens it by its markers, and reads its QR code, ticks and boxes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np

from pipeline import form as places
from pipeline.form import Area, Code, read_code
from pipeline.reading.boxes import crop, locate, moved, ticked
from pipeline.reading.cells import read_boxes
from pipeline.reading.markers import find_view
from pipeline.reading.pixels import Picture, in_grey
from pipeline.readings import Cell, Head
from pipeline.sheet import Box

SCALE = 7  # pixels a millimetre on the straightened page
DRIFT = 7  # mm by which bent paper, or a hidden marker, may move a box from its place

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
        return OwnSheet(page, _body(places.BODY), Head(box=_box(places.HEAD)))
    return OwnSheet(page, _body(code.form.body), _read_head(page, code))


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
    """Someone other than the scorer may have filled in the head."""
    return max(cell.word, cell.struck, cell.corrected) < 0.2 and not cell.swayed


def _read_head(page: Picture, code: Code) -> Head:
    grey = in_grey(page[: _box(places.HEAD.grown(DRIFT)).bottom])
    areas = [places.ROUND, places.TABLE, *map(code.form.number_box, range(code.form.columns))]
    boxes = [locate(grey, _box(area), DRIFT * SCALE) for area in areas]
    if not (found := [box for box in boxes if box]) or len(found) < len(boxes):
        return Head(event=code.event, round=code.round or None, table=code.table or None, box=_box(places.HEAD))
    round_, table, *numbers = read_boxes(page, found)

    def tick_at(level: float) -> int | None:
        # The two rows of ticks look alike, so each is only looked for right above its column's number box.
        ticks = [
            moved(_box(tick), box.left - _box(area).left, box.top - _box(area).top)
            for tick, box, area in zip(code.form.tick_boxes(level), found[2:], areas[2:], strict=True)
        ]
        return ticked(grey, ticks)

    scorer, lowest = tick_at(places.SCORER_LEVEL), tick_at(places.LOWEST_LEVEL)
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

    grey = in_grey(crop(page, _box(places.QR), DRIFT * SCALE))
    for blur in (0, 3, 1.5):
        sharp = cv2.addWeighted(grey, 2.5, cv2.GaussianBlur(grey, (0, 0), blur), -1.5, 0) if blur else grey
        if found := zxingcpp.read_barcodes(sharp, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)):
            return read_code(found[0].text)
    return None


def _body(area: Area) -> Box:
    """With the margins, but short of the line of names above it."""
    return _box(area.grown(6)._replace(top=area.top - 3))


def _box(area: Area) -> Box:
    left, top, right, bottom = (round(edge * SCALE) for edge in area)
    return Box(left, top, right, bottom)
