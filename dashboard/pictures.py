"""Where on a photo to look. The browser cuts the crops and draws the marks, from one picture a page."""

import secrets
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image

from dashboard.html import url
from pipeline.sheet import Box, Row, hull
from pipeline.usecases import sheets
from pipeline.usecases.view_models import SheetView


@cache
def series() -> str:
    """Browsers keep a picture by its address. A restore gives out numbers again, so it starts a new series."""
    return secrets.token_hex(4)


def page_url(tournament_file: Path, view: SheetView, photo: int, path: str = "/page.jpg") -> str:
    return url(path, tournament_file, sheet=view.id, photo=photo, picture=f"{series()}-{view.record.photos[photo]}")


def whole_pages(tournament_file: Path, view: SheetView) -> list[Box]:
    jpegs = (sheets.page_jpeg(tournament_file, view.id, photo) for photo in range(len(view.record.photos)))
    return [Box(0, 0, *Image.open(BytesIO(jpeg)).size, photo) for photo, jpeg in enumerate(jpegs) if jpeg]


def around(row: Row) -> Box | None:
    """The row with its hand number and a little of its neighbours, into which digits and corrections spill."""
    if not row.boxes:
        return None
    box = hull(row.boxes)
    cell, line = (box.right - box.left) // len(row.boxes), box.bottom - box.top
    left, top = max(0, box.left - cell * 2 // 3), max(0, box.top - line * 3 // 4)
    return Box(left, top, box.right + cell // 5, box.bottom + line * 3 // 4, box.page)


def with_margin(box: Box, row: Box | None) -> Box:
    """A remark with what stands around it, and with its row if it has one."""
    margin = max(box.bottom - box.top, (box.right - box.left) // 4)
    wider = Box(
        max(0, box.left - 2 * margin), max(0, box.top - margin), box.right + margin, box.bottom + margin, box.page
    )
    return hull([wider, row]) if row and row.page == box.page else wider
