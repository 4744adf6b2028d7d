"""Writes the pool of clean words from which the word model's lessons are put together.

python -m training.words.pool SHARED FOLDER
"""

import argparse
import pickle
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from faker.providers.person import nl_NL, pl_PL

from pipeline.lettering import plain
from pipeline.reading.pixels import Picture
from training.words import hands

HEIGHT, SPREAD = 64, 8  # pixels: of a word's picture, and the standard deviation of its ink about the middle
COUNTS = {"joined": 18000, "cursive": 18000, "unjoined": 9000, "capitals": 11000, "printed": 3000, "digits": 5000}
CAPTIONS = [
    "Runda",
    "runda",
    "Stół",
    "stół",
    "Stolik",
    "Ronde",
    "ronde",
    "Tafel",
    "tafel",
    "Round",
    "Table",
    "Nr",
    "nr",
    "R",
    "S",
    "T",
    "St",
    "r",
    "I",
    "II",
    "III",
    "IV",
    "V",
    "en",
    "i",
]
DIGIT_SETS = ("numbers", "pendigits", "semeion")


class Word(NamedTuple):
    text: str  # in the model's alphabet
    ink: Picture


def levelled(ink: Picture) -> Picture | None:
    """Cut to its ink, and brought to one size and to the middle of its picture."""
    x, _, width, _ = cv2.boundingRect((ink > 40).astype(np.uint8))
    if not width:
        return None
    profile, rows = ink.sum(1, float), np.arange(len(ink))
    middle = np.average(rows, weights=profile)
    scale = SPREAD / max(np.sqrt(np.average((rows - middle) ** 2, weights=profile)), 2)
    view = np.array([[scale, 0, 2 - scale * x], [0, scale, HEIGHT / 2 - scale * middle]])
    return cv2.warpAffine(ink, view, (int(width * scale) + 4, HEIGHT))


def real_words(file: Path, measuring: bool = False) -> Iterator[Word]:
    data = np.load(file)
    for image, label, writer in zip(data["images"], data["labels"], data["writers"], strict=True):
        if (writer in hands.MEASURING_WRITERS) != measuring:
            continue
        _, pieces, boxes, _ = cv2.connectedComponentsWithStats((image > 0).astype(np.uint8))
        of_frame = (boxes[:, 3] <= 3) & (boxes[:, 2] > 14)  # left over from the form that they were written on
        ink = np.where(of_frame[pieces], 0, image).astype(np.uint8)
        if (
            ink.any()
            and (word := levelled(cv2.convertScaleAbs(ink, alpha=255 / np.percentile(ink[ink > 0], 90)))) is not None
        ):
            yield Word(plain(str(label)), word)


def digit_hands(folder: Path) -> list[hands.Hand]:
    writers: dict[tuple[str, str], dict[str, list[Picture]]] = defaultdict(lambda: defaultdict(list))
    for name in DIGIT_SETS:
        data = np.load(folder / f"train-{name}.npz")
        for image, label, writer in zip(data["images"], data["labels"], data["writers"], strict=True):
            writers[name, str(writer)][str(label)].append(image)
    return [partial(hands.in_digits, glyphs) for glyphs in writers.values() if set(string.digits) <= glyphs.keys()]


class Texts:
    """Names, and so much else that the model cannot learn to guess: a stranger must read as what he is."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        polish, dutch = (
            [word for word in Path("/usr/share/dict", name).read_text("utf-8").split()[::step] if word.isalpha()]
            for name, step in (("polish", 23), ("dutch", 3))
        )
        people = pl_PL.Provider, nl_NL.Provider
        self.lists = [
            [word for word in polish if word.istitle() and len(word) < 12],
            [word for word in polish if len(word) < 10],
            [word for word in dutch if len(word) < 10],
            [name for one in people for name in (*one.first_names_male, *one.first_names_female)],
            [*pl_PL.Provider.male_last_names, *pl_PL.Provider.unisex_last_names, *nl_NL.Provider.last_names],
        ]

    def pick(self, options: list[str]) -> str:
        return options[self.rng.integers(len(options))]

    def number(self) -> str:
        return str(self.rng.integers(self.rng.choice([10, 100, 100, 500])))

    def word(self) -> str:
        kind = self.rng.random()
        if kind < 0.07:
            return self.pick(CAPTIONS) + self.pick(["", "", ":", "."])
        if kind < 0.11:
            return self.pick(list("ABCDEFGHIJKLŁMNOPRSTUVWZ")) + self.pick([".", ".", ""])
        if kind < 0.2:
            return "".join(self.rng.choice(list(string.ascii_lowercase), self.rng.integers(3, 8))).title()
        word = re.sub("[ß']", "", self.pick(self.lists[self.rng.integers(len(self.lists))]))
        return (word if kind < 0.3 else word.title()) + (
            self.pick([" /", " &", " -", ",", " +"]) if kind > 0.97 else ""
        )


def written_words(shared: Path, folder: Path, rng: np.random.Generator) -> Iterator[tuple[str, Word]]:
    texts, fonts = Texts(rng), hands.handwriting_fonts(folder)
    school_scripts = [font for font in fonts if font.name.startswith(("playwrite", "homemade"))]
    joined: list[hands.Hand] = [
        partial(hands.in_font, font) for font in fonts + 2 * school_scripts if hands.is_joined(font)
    ]
    unjoined: list[hands.Hand] = [partial(hands.in_font, font) for font in fonts if not hands.is_joined(font)]
    writers: dict[str, list[hands.Hand]] = {
        "joined": joined,
        "cursive": [hands.in_cursive],
        "unjoined": unjoined,
        "capitals": unjoined + 8 * [hands.in_cursive],
        "printed": hands.printers(),
        "digits": digit_hands(shared / "handwriting"),
    }
    for kind, count in COUNTS.items():
        for _ in range(count):
            is_number = kind == "digits" or (kind in ("printed", "unjoined") and rng.random() < 0.06)
            text = texts.number() if is_number else texts.word()
            if kind == "printed" and rng.random() < 0.25:
                text = texts.pick(CAPTIONS) + ":"
            if kind == "capitals" or (kind == "printed" and rng.random() < 0.3):
                text = text.upper()
            ink = levelled(writers[kind][rng.integers(len(writers[kind]))](text, rng))
            if ink is not None and plain(text):
                yield kind, Word(plain(text), ink)


def load(folder: Path) -> dict[str, list[Word]]:
    pool = pickle.loads((folder / "words.pickle").read_bytes())
    return {kind: [Word(*word) for word in words] for kind, words in pool.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="holds handwriting/ and words/")
    parser.add_argument("folder", type=Path, help="holds the fonts of fonts.txt")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    pool = defaultdict(list, real=[tuple(word) for word in real_words(arguments.shared / "words" / "train.npz")])
    for kind, word in written_words(arguments.shared, arguments.folder, np.random.default_rng(0)):
        pool[kind].append(tuple(word))
    (arguments.folder / "words.pickle").write_bytes(pickle.dumps(dict(pool)))


if __name__ == "__main__":
    main()
