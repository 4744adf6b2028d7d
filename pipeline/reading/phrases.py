"""Finds the short pieces of text in a part of a page, and has them all read in one strip."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from pipeline.reading.boxes import moved
from pipeline.reading.pixels import Picture, in_grey
from pipeline.reading.tesseract import PrintedWord, recognise
from pipeline.sheet import Box

# All chosen. Lengths are pixels, unless they say otherwise.
TEXT_HEIGHT, LINE_HEIGHT, MARGIN = 26, 46, 10  # in the strip
LONGEST = 900  # of a line in the strip
SMALLEST_AREA = 8  # across and down, to be searched at all
LIGHTEST_INK, WHITE_FROM = 215, 235  # grey levels, with the paper at 255
INK_DEPTH, DARKEST_INK = 0.45, 0.3  # ink has that share of the darkest ink's depth; the percentile which that is
LEVEL_RULE = 2  # times the tallest letter: a level line this long is a rule
RULE_ACROSS, RULE_DOWN = 0.6, 0.9  # so is a line along these shares of the area's width and height
LEAST_LETTER_HEIGHT, LEAST_PHRASE_HEIGHT = 6, 7
LEAST_FILL = 0.17  # the share of a letter's box that is ink
SLIMMEST_LETTER = 7  # times as long as it is thick
TALLEST_SLIM_LETTER = 0.5  # of the tallest letter: an "l" may be slimmer still, up to this height
LETTER_REACH = 0.6  # of a letter's height, to either side: letters whose reaches meet are one phrase
RUN_SLACK = 2  # above and under a run of letters
NARROWEST_PHRASE = 1.1  # times its height
ROOM, LEAST_ROOM = 1 / 6, 2  # around a phrase: a share of its height; pixels


@dataclass(frozen=True)
class Phrase:
    box: Box
    picture: Picture  # black on white, with nothing but its own letters


def find_phrases(page: Picture, area: Box, tallest: int) -> list[Phrase]:
    """Runs of letters no taller than `tallest`, in reading order. Rules, frames and dotted lines are left out."""
    crop = page[max(area.top, 0) : max(area.bottom, 0), max(area.left, 0) : max(area.right, 0)]
    if min(crop.shape[:2]) < SMALLEST_AREA:
        return []
    grey = in_grey(crop)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((tallest // 2 | 1,) * 2, np.uint8))
    light = cv2.divide(grey, paper, scale=255)
    ink = _ink_without_rules(light, tallest)
    _, _, stats, _ = cv2.connectedComponentsWithStats(ink)
    runs = np.zeros_like(ink)
    heights = stats[1:, cv2.CC_STAT_HEIGHT]
    for x, y, width, height, filled in stats[1:][(heights >= LEAST_LETTER_HEIGHT) & (heights <= tallest)].tolist():
        cut_off = min(x, y) == 0 or x + width == ink.shape[1] or y + height == ink.shape[0]
        if not cut_off and not _is_stub_of_rule(width, height, filled, tallest):
            reach = int(LETTER_REACH * height)
            runs[y + height // 4 : y + height - height // 4, max(x - reach, 0) : x + width + reach] = 1
            ink[y : y + height, x : x + width] *= 2
    phrases = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(runs)[2][1:].tolist():
        top = max(y - height // 2 - RUN_SLACK, 0)
        left, down, wide, tall = cv2.boundingRect(
            (ink[top : y + height * 3 // 2 + RUN_SLACK, x : x + width] > 1).astype(np.uint8)
        )
        if tall >= LEAST_PHRASE_HEIGHT and wide > NARROWEST_PHRASE * tall:
            box = Box(x + left, top + down, x + left + wide, top + down + tall)
            phrases.append(Phrase(moved(box, max(area.left, 0), max(area.top, 0)), _cut(light, box)))
    return phrases


def _ink_without_rules(light: Picture, tallest: int) -> Picture:
    deepest = 255 - np.percentile(light[::2, ::2], DARKEST_INK)
    ink: Picture = (light < min(LIGHTEST_INK, 255 - INK_DEPTH * deepest)).astype(np.uint8)
    across = min(LEVEL_RULE * tallest, int(RULE_ACROSS * ink.shape[1]))
    down = min(tallest, int(RULE_DOWN * ink.shape[0]))
    for rule in ((1, across), (down, 1)):
        ink[cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(rule, np.uint8), borderValue=0) > 0] = 0
    return ink


def _is_stub_of_rule(width: int, height: int, filled: int, tallest: int) -> bool:
    """Whether a piece of ink, with `filled` pixels in a box of that size, is too sparse or too slim for a letter."""
    return (
        filled < LEAST_FILL * width * height
        or width > SLIMMEST_LETTER * height
        or height > max(SLIMMEST_LETTER * width, TALLEST_SLIM_LETTER * tallest)
    )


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
    return max(LEAST_ROOM, int(ROOM * (box.bottom - box.top)))


def _cut(light: Picture, box: Box) -> Picture:
    room = _room(box)
    padded = cv2.copyMakeBorder(light, room, room, room, room, cv2.BORDER_CONSTANT, value=255)
    crop = padded[box.top : box.bottom + 2 * room, box.left : box.right + 2 * room]
    darkest = float(crop.min())
    return np.clip((crop - darkest) * (255 / max(WHITE_FROM - darkest, 1)), 0, 255).astype(np.uint8)
