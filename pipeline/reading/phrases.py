"""Finds the short pieces of text in a part of a page, and has them all read in one strip."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from pipeline.reading.boxes import moved
from pipeline.reading.pixels import Picture, in_grey
from pipeline.reading.tesseract import PrintedWord, recognise
from pipeline.sheet import Box

TEXT_HEIGHT, LINE_HEIGHT, MARGIN = 26, 46, 10  # in the strip
LONGEST = 900


@dataclass(frozen=True)
class Phrase:
    box: Box
    picture: Picture  # black on white, with nothing but its own letters


def find_phrases(page: Picture, area: Box, tallest: int) -> list[Phrase]:
    """Runs of letters no taller than `tallest`, in reading order. Rules, frames and dotted lines are left out."""
    crop = page[max(area.top, 0) : max(area.bottom, 0), max(area.left, 0) : max(area.right, 0)]
    if min(crop.shape[:2]) < 8:
        return []
    grey = in_grey(crop)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((tallest // 2 | 1,) * 2, np.uint8))
    light = cv2.divide(grey, paper, scale=255)
    ink = (light < min(215, 255 - 0.45 * (255 - np.percentile(light[::2, ::2], 0.3)))).astype(np.uint8)
    for rule in ((1, min(2 * tallest, int(0.6 * ink.shape[1]))), (min(tallest, int(0.9 * ink.shape[0])), 1)):
        ink[cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(rule, np.uint8), borderValue=0) > 0] = 0
    _, _, stats, _ = cv2.connectedComponentsWithStats(ink)
    runs = np.zeros_like(ink)
    for x, y, width, height, filled in stats[1:][(stats[1:, 3] >= 6) & (stats[1:, 3] <= tallest)].tolist():
        cut_off = min(x, y) == 0 or x + width == ink.shape[1] or y + height == ink.shape[0]
        stub_of_rule = filled < 0.17 * width * height or width > 7 * height or height > max(7 * width, 0.5 * tallest)
        if not cut_off and not stub_of_rule:
            reach = int(0.6 * height)
            runs[y + height // 4 : y + height - height // 4, max(x - reach, 0) : x + width + reach] = 1
            ink[y : y + height, x : x + width] *= 2
    phrases = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(runs)[2][1:].tolist():
        top = max(y - height // 2 - 2, 0)
        left, down, wide, tall = cv2.boundingRect(
            (ink[top : y + height * 3 // 2 + 2, x : x + width] > 1).astype(np.uint8)
        )
        if tall >= 7 and wide > 1.1 * tall:
            box = Box(x + left, top + down, x + left + wide, top + down + tall)
            phrases.append(Phrase(moved(box, max(area.left, 0), max(area.top, 0)), _cut(light, box)))
    return phrases


def read_phrases(phrases: list[Phrase]) -> list[list[PrintedWord]]:
    """The words of each phrase, placed on the page. Raises Refusal where Tesseract fails."""
    if not phrases:
        return []
    scales = [min(TEXT_HEIGHT / (p.box.bottom - p.box.top), LONGEST / p.picture.shape[1]) for p in phrases]
    lines = [
        cv2.resize(p.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
        for p, scale in zip(phrases, scales, strict=True)
    ]
    strip = np.full(
        (len(lines) * LINE_HEIGHT + 2 * MARGIN, max(line.shape[1] for line in lines) + 2 * MARGIN), 255, np.uint8
    )
    for number, line in enumerate(lines):
        top = MARGIN + number * LINE_HEIGHT
        strip[top : top + line.shape[0], MARGIN : MARGIN + line.shape[1]] = line
    words: list[list[PrintedWord]] = [[] for _ in phrases]
    for word in recognise(strip):
        number = min(max(((word.top + word.bottom) // 2 - MARGIN) // LINE_HEIGHT, 0), len(phrases) - 1)
        box = phrases[number].box
        left, right = (box.left + round((x - MARGIN) / scales[number]) - _room(box) for x in (word.left, word.right))
        if word.text:
            words[number].append(replace(word, left=left, top=box.top, right=right, bottom=box.bottom))
    return words


def _room(box: Box) -> int:
    """Left around the letters, for accents and soft edges."""
    return max(2, (box.bottom - box.top) // 6)


def _cut(light: Picture, box: Box) -> Picture:
    room = _room(box)
    padded = cv2.copyMakeBorder(light, room, room, room, room, cv2.BORDER_CONSTANT, value=255)
    crop = padded[box.top : box.bottom + 2 * room, box.left : box.right + 2 * room]
    darkest = float(crop.min())
    return np.clip((crop - darkest) * (255 / max(235 - darkest, 1)), 0, 255).astype(np.uint8)
