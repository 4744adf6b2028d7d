"""Finds the product's own sheets: straightens each by its markers, and reads its QR code and its head."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, permutations

import cv2
import numpy as np

from pipeline import form as places
from pipeline.form import Area, Code, Form, read_code
from pipeline.reading.boxes import DRIFT, SCALE, are_joined, box_of, crop, has_rules, locate, moved, the_ticked
from pipeline.reading.cells import find_in, read_boxes, read_slots
from pipeline.reading.entries import SURE as SURE_ENTRY
from pipeline.reading.entries import Entries
from pipeline.reading.grid import Slot
from pipeline.reading.head_marks import joins_columns
from pipeline.reading.loose_ink import unexplained
from pipeline.reading.markers import Placement
from pipeline.reading.pixels import Picture, in_grey
from pipeline.readings import LIKELY, Cell, Head
from pipeline.sheet import Box

# All chosen, on generated heads.
SURE = math.log(0.995)  # of a number that nothing else vouches for
PLAUSIBLE = math.log(0.3)  # of a number that is printed on the sheet
LEAD = 8  # by how much, in logs, the likeliest order of the printed players must beat the next
SUSPECT = 0.15  # the probability from which a number in the head counts as struck out or changed
WRITTEN_OVER = 0.02  # the same for one written over another, which the models see less clearly
PRINT_WRITTEN_OVER = 0.997  # bold print is heavy enough to look so by itself
CLEAR_PRINT = math.log(0.99)  # but it is read at least so surely
ENTRY_SCALE = 3.03 / SCALE  # the entry model sees a page at about three pixels a millimetre
MARGIN = 6  # mm around the body that may hold a remark
LETTER = 5  # mm at the left of a line for a name, where version 1 prints a letter
ARROW_ROOM = 9  # mm above the start numbers' boxes, in which an arrow from one to another is looked for
BAND = 12  # mm of the table's height in which its rules are nearly straight
BAND_INSET = 2  # mm from the table's top and bottom to such a band
BANDS, FEWEST_RULED_BANDS = 3, 2  # that are looked at; that must show the rules, since a thumb may hide one
TOP_MARGIN = 2  # mm above the body, short of the line of names
QR_BLURS, QR_SHARPENING = (0, 3, 1.5), 1.5  # of the unsharp masks that are tried: pixels; their strength
TICKS = Area(24, 35, 106, 51)  # mm, around the head's tick boxes
BESIDE_BOXES = Area(24, 21, 106, places.NAMES_LINE + 1)  # where the new number for a box would be written


@dataclass(frozen=True)
class OwnSheet:
    page: Picture
    body: Box
    head: Head
    form: Form | None  # None where the QR code could not be read


def read_own_sheet(picture: Picture, placement: Placement) -> OwnSheet | None:
    """None where the table that shows between the markers is not the printed one: other paper lies on it.

    None too where only the top markers show, and the table reaches far from them.
    """
    page = straighten(picture, placement)
    code = read_qr(page)
    if placement.rough:
        if code is None or code.form.across(code.form.rows - 1).bottom > places.HALF_HEIGHT:
            return None
    elif code is None or code.form.height != placement.height:
        return OwnSheet(page, _with_margin(places.body_of(placement.height)), Head(box=box_of(places.HEAD)), None)
    grey = in_grey(page)
    if not _shows_its_table(grey, code.form):
        return None
    return OwnSheet(page, _with_margin(code.form.body), _read_head(grey, code), code.form)


def straighten(picture: Picture, placement: Placement) -> Picture:
    size = (places.WIDTH * SCALE, round(placement.height * SCALE))
    view = np.diag([SCALE, SCALE, 1]) @ placement.view
    return cv2.warpPerspective(picture, view, size, borderMode=cv2.BORDER_REPLICATE)


def read_qr(page: Picture) -> Code | None:
    import zxingcpp

    grey = in_grey(crop(page, box_of(places.QR), DRIFT * SCALE))
    for blur in QR_BLURS:
        sharp = _sharpened(grey, blur) if blur else grey
        if found := zxingcpp.read_barcodes(sharp, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)):
            return read_code(found[0].text)
    return None


def _sharpened(grey: Picture, blur: float) -> Picture:
    return cv2.addWeighted(grey, 1 + QR_SHARPENING, cv2.GaussianBlur(grey, (0, 0), blur), -QR_SHARPENING, 0)


def _shows_its_table(grey: Picture, form: Form) -> bool:
    """By its upright rules, in bands across the first block."""
    edges = [box_of(form.cell(0, column)).left for column in range(form.columns)] + [box_of(form.across(0)).right]
    table = form.across(0)._replace(bottom=form.across(form.rows - 1).bottom)
    tops = np.linspace(table.top + BAND_INSET, table.bottom - BAND_INSET - BAND, BANDS)
    bands = [box_of(table._replace(top=top, bottom=top + BAND)) for top in tops]
    return sum(has_rules(grey, band, edges, DRIFT * SCALE) for band in bands) >= FEWEST_RULED_BANDS


def _read_head(grey: Picture, code: Code) -> Head:
    form = code.form
    names = [box_of(form.name_area(entrant)) for entrant in range(form.entrants)]
    head = Head(event=code.event, round=code.round or None, table=code.table or None, box=box_of(places.HEAD))
    printed = [box_of(area) for area in (places.ROUND, places.TABLE, *map(form.number_box, range(form.entrants)))]
    found = [box for area in printed if (box := locate(grey, area, DRIFT * SCALE))]
    if len(found) < len(printed):
        return replace(head, name_boxes=tuple(names))
    shifts = [(box.left - area.left, box.top - area.top) for box, area in zip(found[2:], printed[2:], strict=True)]

    def by_number_boxes(boxes: Sequence[Box]) -> list[Box]:
        """The two rows of ticks look alike, so each is only looked for right above its column's number box."""
        return [moved(box, *shift) for box, shift in zip(boxes, shifts, strict=True)]

    ticks = [
        by_number_boxes(list(map(box_of, form.tick_boxes(level))))
        for level in (places.SCORER_LEVEL, places.LOWEST_LEVEL)
    ]
    scorer, lowest = (the_ticked(grey, row) for row in ticks)
    round_, table, *numbers = read_boxes(grey, found)
    names = by_number_boxes(names)
    letters = [replace(name, right=name.left + LETTER * SCALE) for name in names if form.version == 1]
    printed_boxes = [*found, *ticks[0], *ticks[1], *letters]
    entries, loose = find_in(grey, box_of(BESIDE_BOXES), ENTRY_SCALE)
    altered = (
        _is_changed(round_, code.round)
        or _is_changed(table, code.table)
        or any(map(_is_changed, numbers))
        or _has_number_beside(grey, entries, printed_boxes, dict(zip(names, numbers, strict=True)))
        or any(are_joined(grey, one, other, ARROW_ROOM * SCALE) for one, other in pairwise(found[2:]))
        or any(joins_columns(piece, names) for piece in unexplained(loose, ()) if piece.top > ticks[0][0].top)
    )
    return replace(
        head,
        round=code.round or certain_number(round_),
        table=code.table or certain_number(table),
        start_numbers=(None,) * form.entrants if altered else start_numbers(numbers, code.players),
        scorer=None if scorer == lowest else scorer,
        lowest=None if scorer == lowest else lowest,
        name_boxes=tuple(names),
        altered=altered,
    )


def _is_changed(cell: Cell, printed: int = 0) -> bool:
    """`printed` is the number that the sheet came with in that box, if any."""
    if printed:
        is_unclear = cell.overwritten > LIKELY and cell.likelihood(printed) < CLEAR_PRINT
        written_over = is_unclear or cell.overwritten > PRINT_WRITTEN_OVER or cell.likelihood(printed) < PLAUSIBLE
    else:
        written_over = cell.overwritten > WRITTEN_OVER
    return max(cell.struck, cell.corrected) > SUSPECT or written_over or bool(cell.parts)


def _has_number_beside(grey: Picture, entries: Entries, boxes: Sequence[Box], columns: dict[Box, Cell]) -> bool:
    """Whether a number is written near the boxes. On a name's line, it may repeat what the box above says."""
    slots = [Slot(entries.centre[k], entries.size[k], [int(k)]) for k in np.flatnonzero(entries.score > SURE_ENTRY)]
    slots = [slot for slot in slots if not any(box.holds(Box(*slot.centre, *slot.centre)) for box in boxes)]
    for cell in read_slots(grey, np.eye(3), entries, slots) if slots else ():
        repeats = any(name.holds(cell.box) and above.text in ("", cell.text) for name, above in columns.items())
        tick_box = cell.faint and box_of(TICKS).holds(cell.box)
        if cell.text and cell.printed < LIKELY and not (repeats or tick_box):
            return True
    return False


def certain_number(cell: Cell) -> int | None:
    """A round, a table or a start number, if there is no doubt of it.

    Someone other than the scorer may have written it, so his other digits must not have swayed the reading.
    """
    value, likelihood = next(iter(cell.likelihoods.items()), (None, 0))
    plain = cell.word < SUSPECT and not _is_changed(cell) and not cell.swayed
    return value if isinstance(value, int) and value > 0 and likelihood > SURE and plain else None


def start_numbers(cells: Sequence[Cell], players: tuple[int, ...]) -> tuple[int | None, ...]:
    """The printed players in the order that the boxes give; failing that, the numbers that are certain alone."""
    orders = sorted(
        ((sum(map(Cell.likelihood, cells, order)), order) for order in set(permutations(players))), reverse=True
    )
    if len(orders) > 1 and orders[0][0] - orders[1][0] > LEAD:
        best = orders[0][1]
        if all(cell.likelihood(n) > PLAUSIBLE and cell.word < LIKELY for cell, n in zip(cells, best, strict=True)):
            return best
    numbers = [certain_number(cell) for cell in cells]
    return tuple(number if numbers.count(number) == 1 else None for number in numbers)


def _with_margin(body: Area) -> Box:
    return box_of(body.grown(MARGIN)._replace(top=body.top - TOP_MARGIN))
