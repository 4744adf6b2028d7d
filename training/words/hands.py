"""The hands that write the word model's lessons, and those kept apart for measuring it.

A hand turns a text into ink, bright on 0. Only the shapes of the fonts are learnt from.
"""

import unicodedata
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from pipeline.reading.pixels import Picture
from training.fonts import HAND_FONTS, PRINT_FONTS, installed
from training.words import cursive

Hand = Callable[[str, np.random.Generator], Picture]
CAPITAL, BASELINE, HEIGHT, MARGIN = 36, 66, 104, 24  # pixels
MEASURING_FONTS = ("bad-script", "cedarville", "LaBelleAurore", "ms-madi", "oooh-baby", "reenie", "schoolbell", "dkg")
MEASURING_WRITERS = ("7", "19", "31")  # of the real words
# Their capitals are ornaments, in which nobody writes a whole name.
JOINED_FONTS = (
    *("alex-brush", "allura", "birthstone", "cedarville", "cookie", "corinthia", "damion", "ephesis", "grand-hotel"),
    *("herr-von", "homemade", "licorice", "marck", "mr-de", "ms-madi", "oooh", "pacifico", "parisienne", "playwrite"),
    *("sacramento", "satisfy", "vibur", "whisper", "yellowtail", "Allison", "Hurricane", "LaBelle", "Meow"),
    *("Dancing", "Ecolier", "Kristi"),
)
# Strokes from a letter's middle on the baseline, in capital heights. Few fonts have them, and writers vary more.
ACCENTS = {
    "\u0301": [[(0, -0.72), (0.16, -0.95)]],
    "\u0307": [[(0.02, -0.8), (0.08, -0.83)]],
    "\u0308": [[(-0.1, -0.8), (-0.08, -0.88)], [(0.14, -0.8), (0.16, -0.88)]],
    "\u0328": [[(0.16, -0.04), (0.05, 0.2), (0.1, 0.32), (0.24, 0.3)]],
    "ł": [[(-0.18, -0.45), (0.22, -0.7)]],
    "ł, joined": [[(-0.18, -1.04), (-0.05, -1.12), (0.15, -1.06), (0.32, -1.14)]],
}


def handwriting_fonts(folder: Path, measuring: bool = False) -> list[Path]:
    """Debian's, and those of fonts.txt, which npm has put in the folder."""
    patterns = ("*-latin-400-normal.woff", "*_400Regular.ttf", "playwrite*-wght-normal.woff2")
    fonts = installed(HAND_FONTS) + sorted(font for pattern in patterns for font in folder.rglob(pattern))
    return [font for font in fonts if font.name.startswith(MEASURING_FONTS) == measuring]


def is_joined(font: Path) -> bool:
    return font.name.startswith(JOINED_FONTS)


def printers() -> list[Hand]:
    return [partial(in_font, font, pen=False) for font in installed(PRINT_FONTS)]


@cache
def sized(file: Path) -> ImageFont.FreeTypeFont:
    tall = -ImageFont.truetype(file, 100).getbbox("HKhk", anchor="ls")[1]
    return ImageFont.truetype(file, round(100 * CAPITAL / tall))


def in_font(file: Path, text: str, rng: np.random.Generator, pen: bool = True) -> Picture:
    """With `pen`, only the middle line of the font's strokes is kept."""
    font, bare = sized(file), without_accents(text) if pen else text
    canvas = Image.new("L", (int(font.getlength(bare)) + 2 * MARGIN, HEIGHT))
    ImageDraw.Draw(canvas).text((MARGIN, BASELINE), bare, 255, font, "ls")
    if not pen:
        return np.array(canvas)
    ink = middle_line(np.array(canvas))
    for at in (at for at in range(len(text)) if text[at] != bare[at]):
        add_accent(ink, text[at], MARGIN + (font.getlength(bare[:at]) + font.getlength(bare[: at + 1])) / 2, rng)
    return as_pen(ink)


def in_cursive(text: str, rng: np.random.Generator) -> Picture:
    bare = without_accents(text)
    strokes, middles = cursive.write(bare, rng)
    lines = [np.rint(stroke * CAPITAL + (MARGIN, BASELINE - CAPITAL)).astype(np.int32) for stroke in strokes]
    ink = np.zeros((HEIGHT, max(line[:, 0].max() for line in lines) + MARGIN), np.uint8)
    cv2.polylines(ink, lines, False, 255)
    for at in (at for at in range(len(text)) if text[at] != bare[at]):
        add_accent(ink, text[at], MARGIN + middles[at] * CAPITAL, rng)
    return as_pen(ink)


def in_digits(glyphs: dict[str, list[Picture]], text: str, rng: np.random.Generator) -> Picture:
    """A number from one writer's real digits."""
    pieces = []
    for digit in text:
        glyph = glyphs[digit][rng.integers(len(glyphs[digit]))]
        x, y, width, height = cv2.boundingRect((glyph > 60).astype(np.uint8))
        tall = int(CAPITAL * rng.uniform(0.88, 1.12))
        glyph = cv2.resize(glyph[y : y + height, x : x + width], (max(min(width * tall // height, 40), 2), tall))
        top = BASELINE - tall + int(rng.integers(-2, 3))
        pieces.append(np.pad(glyph, ((top, HEIGHT - top - tall), (2, int(rng.integers(1, 10))))))
    return as_pen(middle_line(np.hstack(pieces)))


def without_accents(text: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text.replace("ł", "l").replace("Ł", "L"))


def add_accent(ink: Picture, letter: str, x: float, rng: np.random.Generator) -> None:
    name = unicodedata.normalize("NFD", letter.lower())[-1]
    if letter == "ł" and rng.random() < 0.5:
        name = "ł, joined"
    raised = 0.38 * (letter.isupper() and name not in ("ł", "\u0328"))
    for stroke in ACCENTS.get(name, ACCENTS["\u0301"]):
        points = np.array(stroke) + rng.normal(0, 0.05, 2) + rng.normal(0, 0.025, (len(stroke), 2)) - (0, raised)
        cv2.polylines(ink, [np.rint(points * CAPITAL + (x, BASELINE)).astype(np.int32)], False, 255)


def middle_line(ink: Picture) -> Picture:
    line = np.zeros_like(ink)
    x, y, width, height = cv2.boundingRect(ink)
    if width:
        line[y : y + height, x : x + width] = 255 * skeletonize(ink[y : y + height, x : x + width] > 0.25 * ink.max())
    return line


def as_pen(line: Picture) -> Picture:
    return cv2.convertScaleAbs(cv2.GaussianBlur(line, (0, 0), 0.9), alpha=2.6)
