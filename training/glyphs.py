"""Turns pictures of glyphs, real or from fonts, into pen strokes, so that any pen can write them at any size."""

import string
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFont
from skimage.morphology import skeletonize

from pipeline.reading.pixels import Picture
from training.letterforms import Glyph

Glyphs = dict[str, list[Glyph]]
SIDE = 64


def trace(ink: Picture) -> Glyph:
    """The middle line of the ink, in pixels. Each stroke runs out and back, which a pen draws the same."""
    ink = cv2.GaussianBlur(np.pad(ink, 4), (0, 0), 0.7)
    inked = ink > 0.42 * np.percentile(ink[ink > 10], 90)
    middle, depth = skeletonize(inked), cv2.distanceTransform(inked.astype(np.uint8), cv2.DIST_L2, 5)
    middle |= depth > np.median(depth[middle]) + 0.5  # or a 6 whose loop has run full would be left a 1
    outlines, _ = cv2.findContours(middle.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    strokes = []
    for outline in outlines:
        points = outline[:, 0].astype(np.float32)
        if len(points) > 5:
            points = (np.roll(points, 1, 0) + points + np.roll(points, -1, 0)) / 3
            strokes.append(np.vstack([points[::2], points[:1]]) - 4)
    return strokes


def written_glyphs(file: Path) -> dict[str, Glyphs]:
    """The digits and plus signs of a handwriting set, by writer."""
    data = np.load(file)
    writers: dict[str, Glyphs] = defaultdict(lambda: defaultdict(list))
    for image, label, writer in zip(data["images"], data["labels"], data["writers"], strict=True):
        if label == "-" or not (strokes := trace(cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC))):
            continue
        points = np.vstack(strokes)
        width, height = np.ptp(points, axis=0)
        if height > 0.4 * SIDE and width < 1.6 * height:
            writers[str(writer)][str(label)].append([(stroke - points.min(0)) / height for stroke in strokes])
    return {writer: dict(glyphs) for writer, glyphs in writers.items()}


def font_glyphs(file: Path) -> Glyphs:
    """The digits and letters of a handwriting font."""
    font = ImageFont.truetype(file, 80)
    _, top, _, bottom = font.getbbox("8")
    glyphs = {}
    for sign in string.digits + string.ascii_letters:
        mask, (_, down) = font.getmask2(sign, "L")
        if strokes := trace(np.array(Image.frombytes("L", mask.size, bytes(mask)))):
            left = np.vstack(strokes)[:, 0].min()
            glyphs[sign] = [[(stroke + np.array([-left, down - top])) / (bottom - top) for stroke in strokes]]
    return glyphs


def pooled(writers: list[Glyphs]) -> Glyphs:
    signs = sorted({sign for glyphs in writers for sign in glyphs})
    return {sign: [glyph for glyphs in writers for glyph in glyphs.get(sign, [])] for sign in signs}
