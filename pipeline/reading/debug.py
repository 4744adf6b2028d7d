"""Draws each stage of the reader, for finding out why a photo was misread."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from pipeline.reading.entries import SURE, Entries
from pipeline.reading.pixels import Picture
from pipeline.readings import LIKELY, UNSEEN, Reading

GREEN, ORANGE, RED, BLUE = (0, 150, 0), (240, 140, 0), (220, 0, 0), (0, 90, 255)
# All chosen.
GREEN_ABOVE, ORANGE_ABOVE = 0.99, 0.8  # the probability of a cell's likeliest value
FULL_SIZE_ROW = 60  # pixels: the height of a cell whose value is drawn at the font's own size
JPEG_QUALITY = 85


def save(picture: Picture, folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture).save(folder / f"{name}.jpg", quality=JPEG_QUALITY)


def draw_entries(picture: Picture, entries: Entries, folder: Path) -> None:
    """Green in a table, blue outside one, orange where too faint to count by itself."""
    drawn = picture.copy()
    signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    for k, tabled in enumerate(entries.tabled):
        corners = entries.centre[k] + (signs * entries.size[k]) @ [entries.across[k], entries.down[k]]
        colour = GREEN if tabled else BLUE if entries.score[k] > SURE else ORANGE
        cv2.polylines(drawn, [corners.astype(np.int32)], True, colour, 2)
    save(drawn, folder, "1-entries")


def draw_reading(page: Picture, reading: Reading, folder: Path) -> None:
    save(page, folder, "2-page")
    grid, values = page.copy(), page // 2 + 127
    for table in reading.tables:
        centres = (
            np.array([[(c.box.left + c.box.right, c.box.top + c.box.bottom) for c in row] for row in table], np.int32)
            // 2
        )
        cv2.polylines(grid, list(centres), False, RED, 1)
        cv2.polylines(grid, list(centres.transpose(1, 0, 2).copy()), False, BLUE, 1)
    for cell in [*reading.notes, *(cell for table in reading.tables for row in table for cell in row)]:
        box, chance = cell.box, np.exp(max(cell.likelihoods.values(), default=UNSEEN))
        colour = (
            BLUE if cell.word > LIKELY else GREEN if chance > GREEN_ABOVE else ORANGE if chance > ORANGE_ABOVE else RED
        )
        text = (cell.label or "abc") if cell.word > LIKELY else cell.text or "."
        size = (box.bottom - box.top) / FULL_SIZE_ROW
        cv2.putText(values, text, (box.left, (box.top + box.bottom) // 2), cv2.FONT_HERSHEY_SIMPLEX, size, colour, 2)
    save(grid, folder, "3-grid")
    save(values, folder, "4-cells")
