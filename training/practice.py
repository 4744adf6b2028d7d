"""Practice pages: tables of random numbers on any paper, harder and more varied than any real sheet.

python -m training.practice HANDWRITING WORDS FOLDER [--first N] [--pages N]

WORDS is the folder of `training.words.pool`. Many pages are odd: they also hold changed entries, loose ink, long
numbers, crosses and ticks, crossed-out lines and sideways headings.
"""

import argparse
import pickle
import string
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from pipeline.reading.pixels import Array
from training import loose_ink
from training.camera import Camera
from training.fonts import PRINT_FONTS, installed
from training.glyphs import Glyphs, font_glyphs, pooled, written_glyphs
from training.letterforms import own_glyphs
from training.paper import Paper, Rect, Text, Written
from training.pen import Writer
from training.ruling import STYLES, Grid, rule, rule_notebook
from training.words import hands, pool

# Continental hands lead: MNIST's American 1, 7 and 9 would otherwise drown them.
SHARES = {
    "numbers": 0.24,
    "pendigits": 0.16,
    "mnist": 0.22,
    "bhmsds": 0.07,
    "semeion": 0.03,
    "own": 0.19,
    "fonts": 0.09,
}
WORDS = "Suma|Razem|Wynik|Po 40|Nr|Lp.|Punkty|Set|Set 2|Totaal|Kara|Runda|Tafel|Wij|Zij|SUM|Ola|Jan|A|B|Pkt".split("|")  # noqa: SIM905
SHORT_WORDS = ["nat", "nat", "Nat", "NAT", "pit", "kara", "zolo", "pas", "ok"]
SIDE = 1050
ODD, POOLED_WORDS = 0.65, 0.6  # shares of the pages, and of the written words
TWO_LINES = 1.35  # rows: the height of a head that has room for them
WORDS_OF_A_KIND = 3000
ONE_HAND = 0.3  # the share of pages that one writer fills; on the others, many take turns
TIDY = 0.3  # the share of pages that are no harder than a real sheet, which keep the models sure of clear ink


@dataclass(frozen=True)
class PracticePage:
    jpeg: bytes
    texts: list[Text]
    in_table: Array
    one_hand: bool
    odd: bool
    points: Array  # for each text: the middles of the left, right, top and bottom edge of its ink, then of its cell
    loose: Array  # points on the loose ink


def number(rng: np.random.Generator, signs: float, longest: int, large: bool = False) -> str:
    """`signs` is the share that have a sign; `large` numbers are those of games with high stakes."""
    kind = rng.random()
    if kind < 0.045:
        return "-" if kind < 0.038 else "/"
    if kind < 0.06 and longest > 1:
        return f"{rng.integers(6)}{',' if kind < 0.056 else '.'}5"
    lengths = [0.1, 0.2, 0.28, 0.26, 0.16] if large else [0.5, 0.4, 0.085, 0.012, 0.003]
    digits = min(longest, 1 + rng.choice(5, p=lengths))
    text = str(rng.integers(10 ** (digits - 1) * (digits > 1), 10**digits))
    if digits > 1 and rng.random() < 0.3:
        text = rng.choice(["1", "1", "2"]) + text[1:]
    if digits > 2 and rng.random() < 0.3:
        text = text[: rng.integers(1, digits)].ljust(digits, "0")
    return (rng.choice(["-", "-", "-", "+", "+"]) if rng.random() < signs else "") + text


def another_number(rng: np.random.Generator, text: str) -> str:
    """What may have stood there first: mostly the same but for one sign."""
    if rng.random() < 0.35:
        return text[0] * (text[0] in "+-") + str(rng.integers(1, 10 ** rng.integers(1, 3)))
    at = rng.integers(text[0] == "-", len(text))  # no pen makes a minus of a plus
    choices = "+-" if text[at] in "+-" else string.digits
    return f"{text[:at]}{rng.choice([sign for sign in choices if sign != text[at]])}{text[at + 1 :]}"


def word(rng: np.random.Generator) -> str:
    if rng.random() < 0.35:
        return WORDS[rng.integers(len(WORDS))]
    text = "".join(rng.choice(list(string.ascii_lowercase + "aaeeinorst"), rng.integers(3, 8)))
    if rng.random() < 0.15:
        text = (
            f"{rng.integers(1, 9)}{' ' * rng.integers(2)}{text[:4]}" if rng.random() < 0.6 else f"{text[:4]} {text[2:]}"
        )
    return text.upper() if rng.random() < 0.2 else text.title()


class Practice:
    def __init__(self, sets: dict[str, list[Glyphs]], words: list[pool.Word], fonts: list[Path], seed: int) -> None:
        """Each set holds the glyphs of all its writers together, and then those of each."""
        self.rng = rng = np.random.default_rng(seed)
        self.sets, self.words, self.odd, self.one_hand = sets, words, rng.random() < ODD, rng.random() < ONE_HAND
        self.tidy = rng.random() < TIDY
        self.paper = Paper(rng, SIDE, SIDE, self.any_writer(), fonts[rng.integers(len(fonts))])
        self.paper.pen_width = np.exp(rng.uniform(np.log(0.04), np.log(0.13)))
        self.style = rng.choice(STYLES, p=[0.46, 0.16, 0.24, 0.09, 0.05])
        self.pitch = rng.uniform(36, 54)
        self.height = self.pitch * rng.uniform(0.42, 0.92 if self.style != "printed" else 0.85)
        self.type_height = self.pitch * rng.uniform(0.24, 0.6)
        self.columns_ruled = self.style == "hand-ruled" or rng.random() < (0.92 if self.style == "printed" else 0.65)
        self.paper.spill = rng.choice([1, 1, rng.uniform(1, 1.15)])
        self.narrow = self.columns_ruled and self.style in ("printed", "hand-ruled") and rng.random() < 0.25

    def any_writer(self, roomy: bool = False) -> Writer:
        crowd, *writers = self.sets[self.rng.choice(list(SHARES), p=list(SHARES.values()))]
        glyphs = {**self.sets["bhmsds"][0], **self.sets["fonts"][0], **crowd}
        if self.one_hand:
            glyphs |= writers[self.rng.integers(len(writers))]
        wildness = self.rng.uniform(0.6, 1.5) if self.tidy else self.rng.uniform(0.7, 2.3)
        writer = Writer(self.rng, glyphs, wildness, roomy)
        writer.ring_size = self.rng.uniform(0.95, 1.35)
        return writer

    def put(self, text: Text, cell: Rect, height: float, place: float, in_table: bool = True) -> None:
        """Where there is room, a written word is mostly one from the pool, which has real and joined-up ones."""
        other = self.words[self.rng.integers(len(self.words))]
        fits = cell[2] - cell[0] > 0.35 * height * len(other.text)
        if text.text[:2].isalpha() and not text.printed and fits and self.rng.random() < POOLED_WORDS:
            self.paper.put_word(other.text, other.ink, cell, height, place, in_table)
        else:
            self.paper.put(text, cell, height, place, in_table)

    def put_name(self, text: Text, cell: Rect, height: float, place: float) -> None:
        """On two lines where there is room, or else with tails that reach into the first row. Some are struck out."""
        rng, (left, top, right, bottom) = self.rng, cell
        if bottom - top > TWO_LINES * self.pitch and rng.random() < 0.7:
            middle, height = (top + bottom) / 2, min(height, 0.42 * (bottom - top))
            self.put(Text(word(rng)), (left, top, right, middle), height, place)
            self.put(text, (left, middle, right, bottom), height, place)
        else:
            self.put(text, cell, height * rng.uniform(0.9, 1.35), place)
        if self.odd and rng.random() < 0.07:
            loose_ink.strike_word(self.paper, self.paper.written[-1], height)

    def grid(self, left: float, top: float, bottom: float, labelled: bool) -> Grid | None:
        rng, pitch = self.rng, self.pitch
        if self.narrow:
            widths = rng.uniform(0.8, 1.4) * rng.choice([1, 1, 1, 1, 1, 1.4], rng.integers(6, 24))
        else:
            least = 1.5 if self.columns_ruled else 1 + 3 * self.height / pitch
            widths = np.full(rng.choice([2, 4, 4, 4, 5, 8]), least + rng.exponential(1.9) % 6.5)
            widths *= rng.normal(1, 0.05 * (self.style != "printed"), len(widths))
        xs = left + pitch * np.cumsum([0, *([rng.choice([rng.uniform(1, 2), rng.uniform(1, 4)])] * labelled), *widths])
        heights = np.full(int((bottom - top) / pitch) - 1, pitch)
        heights[0] *= rng.choice([1, rng.uniform(1, 2)])
        if self.odd and rng.random() < (0.6 if self.narrow else 0.1):  # room for headings that run up the page
            heights = np.array([pitch * rng.uniform(2.2, 4), *heights[4:]])
        heights *= rng.normal(1, 0.05 * (self.style in ("hand-ruled", "blank")), len(heights))
        xs = xs[xs < SIDE - 10]
        return Grid(xs, top + np.cumsum([0, *heights])) if len(xs) > 2 else None

    def fill(self, grid: Grid, labelled: bool) -> list[list[Written]]:
        """Returns the rows, each with what is written on it by hand, less its label."""
        rng, paper, printed = self.rng, self.paper, self.style == "printed"
        empty, struck = (
            rng.choice([0.02, 0.02, 0.04, 0.1, 0.5]),
            rng.choice([0, 0, 0, 0.1, 0.5, 0.7]) * (not self.narrow),
        )
        signs = rng.choice([0, 0.15]) if self.narrow else rng.choice([0.1, 0.5, 0.7, 0.95])
        uneven = rng.choice([0, 0, 0.2])
        typed = rng.choice([0, 0, 0, 0, 0.3]) * printed
        place, spread, first = rng.uniform(0.25, 0.75), rng.uniform(0.03, 0.3), rng.integers(0, 30)
        worded_labels, dot, headed = rng.choice([0.1, 0.1, 0.9]), "." * (rng.random() < 0.2), rng.random() < 0.8
        large, changed, symbols = rng.random() < 0.25, rng.choice([0.02, 0.05, 0.12]), rng.choice([0, 0, 0.03, 0.2])
        if not self.odd:
            large, changed, symbols = False, 0, 0
        rings, blots = rng.choice([0.04, 0.04, 0.15]), rng.choice([0.02, 0.035, 0.1])
        rows, bracketed_labels = len(grid.ys) - 1, self.odd and not (dot or printed) and rng.random() < 0.25
        if self.odd and rows > 8 and rng.random() < 0.2:
            rows -= int(rng.integers(1, 7))
            paper.cross_out((grid.xs[int(labelled)], grid.ys[rows], grid.xs[-1], grid.ys[-1]), self.height)
        filled: list[list[Written]] = []
        for row in range(rows):
            filled.append([])
            circled, skipped = rng.random() < rings, rng.random() < 0.04
            typed_row = printed and rng.random() < (0.5 if row == 0 else 0.25 * self.narrow)
            if typed_row and rng.random() < 0.2:
                paper.print[int(grid.ys[row]) : int(grid.ys[row + 1]), int(grid.xs[0]) : int(grid.xs[-1])] = (
                    rng.integers(150, 240)
                )
                skipped = False
            for column in range(len(grid.xs) - 1):
                cell, label = grid.cell(row, column), labelled and column == 0
                room = (cell[2] - cell[0]) / self.height
                if not self.one_hand and (rng.random() < 0.4 or room < 3):
                    paper.writer, paper.strike_style = self.any_writer(room > 3.2 and self.columns_ruled), rng.random()
                if cell[3] - cell[1] > 2.1 * self.pitch:
                    paper.put_sideways(Text(word(rng), printed), cell, self.type_height if printed else self.height)
                    continue
                if not (label or typed_row) and rng.random() < symbols:
                    paper.put_symbol(cell, self.height, rng.random())
                    continue
                if (row == 0 and headed and room > 2) or (label and rng.random() < worded_labels):
                    text = Text(word(rng), typed_row or (label and printed)) if printed or room > 2 else Text("")
                elif label:
                    text = Text(f"{first + row}{dot}", printed)
                elif typed_row or rng.random() < typed:
                    text = Text(number(rng, signs / 3, 3).replace("/", "0"), True)
                elif skipped or rng.random() < empty:
                    text = Text("", corrected=rng.random() < 0.04)
                elif self.odd and room > 2.2 and rng.random() < 0.015:
                    text = Text(str(rng.choice(SHORT_WORDS)))
                else:
                    written = number(rng, signs, int(room * 1.1 + rng.random()) or 1, large)
                    is_struck = written[-1].isdigit() and rng.random() < struck
                    text = Text(written, False, is_struck, circled, room > 2.4 and rng.random() < blots)
                    text = self.changed(text, changed) if written[-1].isdigit() else text
                at = (
                    0.5 if text.printed and not label else np.clip(rng.normal(place, spread * (not text.printed)), 0, 1)
                )
                height = self.type_height if text.printed else self.height * min(1.1, np.exp(rng.normal(0, uneven)))
                if row == 0 and text.text[:2].isalpha() and not text.printed:
                    self.put_name(text, cell, height, at)
                else:
                    self.put(text, cell, height, at)
                if self.odd and text.text[-1:].isdigit() and not text.printed and rng.random() < 0.01:
                    paper.rub_out(self.digits(), paper.written[-1], height)
                if label and bracketed_labels and text.text.isdigit():  # as in "12)", which is no loose ink
                    closing = loose_ink.bracket(paper, paper.written[-1], 1, height)
                    paper.stroke([closing], paper.pen_width * height)
                if text.text and not (text.printed or label):
                    filled[-1].append(paper.written[-1])
                if room > 2.4 and not text.printed and rng.random() < (0.5 if text.cancelled else 0.15 * changed):
                    if rng.random() < 0.4:
                        loose_ink.squeeze_in_beside(paper, self.digits()[:3], paper.written[-1], self.height)
                    else:
                        loose_ink.squeeze_in_at(
                            paper, self.digits(), paper.written[-1], self.height, rng.random() < 0.6
                        )
        return filled

    def digits(self) -> str:
        text = number(self.rng, 0.5, 3)
        return text if text[-1].isdigit() else self.digits()

    def add_loose_ink(self, rows: list[list[Written]], margin: tuple[float, float]) -> None:
        """Also what only looks like it: underlined sums, and notes between the two sides of the margin."""
        rng, paper, height = self.rng, self.paper, self.height
        rows, share = [row for row in rows if len(row) > 1], self.odd * (not self.narrow) * rng.choice([0.1, 0.25, 0.4])
        for at, row in enumerate(rows):
            first = int(rng.integers(len(row) - 1))
            some = row[first : first + rng.choice([2, 2, 3, 4, 8])]
            below = rows[min(at + int(rng.integers(1, 4)), len(rows) - 1)]
            if rng.random() < 0.05:
                loose_ink.underline(paper, row, height)
            if margin[1] - margin[0] > 3 * height and rng.random() < 0.08:
                y, note = loose_ink.centre(row[-1])[1], self.digits() if rng.random() < 0.5 else word(rng)
                area = (margin[0] + 0.2 * height, y - height, min(margin[1], margin[0] + 7 * height), y + height)
                self.put(Text(note), area, height * rng.uniform(0.7, 1.1), 0.3 * rng.random(), False)
            if at in (0, len(rows) - 1) and self.odd and not self.narrow and rng.random() < 0.35:  # names, totals
                loose_ink.arrow_between(paper, some[0], some[min(len(some) - 1, rng.choice([1, 2]))], height)
            if rng.random() < 0.6 * share and some[0].text.text[-1].isdigit() and self.has_room_after(some[0]):
                loose_ink.trailing_minus(paper, some[0], height)
            elif rng.random() < 0.25 * share:
                for entries in [[row], [some[:1]], [[entry] for entry in some]][rng.integers(3)]:
                    loose_ink.put_in_brackets(paper, entries, height)
            kind = rng.random() if rng.random() < share else 1
            if kind < 0.15:
                loose_ink.squeeze_in_beside(paper, self.digits()[:3], row[rng.choice([first, -1])], height)
            elif kind < 0.45:
                text = self.digits() if rng.random() < 0.85 else word(rng)
                loose_ink.squeeze_in_at(paper, text, some[0], height, rng.random() < 0.5)
            elif kind < 0.56:
                loose_ink.squeeze_in_row(paper, [self.digits()[:3] for _ in some], some, height)
            elif kind < 0.72:
                loose_ink.strike_through(paper, some, height)
            elif kind < 0.93:
                loose_ink.arrow_between(paper, some[0], some[min(len(some) - 1, rng.choice([1, 1, 2]))], height)
            elif kind < 0.98 and below is not row:
                under = min(below, key=lambda entry: abs(entry.ink[2] - some[0].ink[2]))
                loose_ink.arrow_down(paper, some[0], under, height)
            elif kind < 1 and below is not row:
                loose_ink.strike_across(paper, row[0], below[-1], height)

    def has_room_after(self, entry: Written) -> bool:
        """For a minus that nobody would take for the next column's."""
        return entry.cell is not None and entry.cell[2] - entry.ink[2] > (1.6 - self.columns_ruled) * self.height

    def changed(self, text: Text, share: float) -> Text:
        """Now and then a number is written over another, or taken back."""
        if self.rng.random() < share:
            return replace(text, over=another_number(self.rng, text.text))
        return replace(text, struck=True, cancelled=True) if self.rng.random() < 0.6 * share else text

    def free_text(self, top: float, bottom: float) -> None:
        """Titles, fields to fill in and logos, outside any table."""
        rng, paper = self.rng, self.paper
        for y in np.arange(top, bottom - 1.1 * self.pitch, 1.3 * self.pitch):
            x, scale = rng.uniform(20, 500), rng.uniform(0.9, 1.4)
            while x < SIDE - 200:
                printed = self.style == "printed" and rng.random() < 0.85
                height = scale * (self.type_height if printed else self.height * 0.85)
                text = word(rng) + ":" * (printed and rng.random() < 0.4)
                self.put(Text(text, printed), (x, y, x + 240, y + self.pitch), height, 0, False)
                x = paper.written[-1].ink[2] + 0.3 * height
                if rng.random() < 0.45 and x < SIDE - 130:
                    if printed:
                        dots = np.c_[x + np.arange(0, 120, 3), np.full(40, y + 0.75 * self.pitch)]
                        paper.stroke(list(dots.reshape(-1, 2, 2)), 1, paper.print)
                    paper.put(
                        Text(number(rng, 0.1, 2)), (x + 8, y, x + 120, y + self.pitch), self.height, rng.random(), False
                    )
                    x += rng.uniform(140, 400)
                elif rng.random() < 0.15:
                    paper.stroke([rng.random((6, 2)) * self.pitch + (x + 20, y)], rng.uniform(2, 13), paper.print)
                    x += rng.uniform(100, 400)

    def draw(self) -> PracticePage:
        rng, paper = self.rng, self.paper
        top, bottom = rng.choice([20, rng.uniform(70, 220)]), SIDE - rng.choice([10, 10, rng.uniform(60, 250)])
        left, labelled = rng.choice([20, rng.uniform(20, 250)]), rng.random() < 0.75
        while grid := self.grid(left, top, bottom, labelled):
            if self.style in ("squared", "lined") and not paper.written:
                rule_notebook(paper, self.style, grid)
            rule(paper, self.style, grid, self.columns_ruled)
            left = grid.xs[-1] + rng.choice([0, rng.uniform(0.1, 2), rng.uniform(0.1, 8)]) * self.pitch
            self.add_loose_ink(self.fill(grid, labelled), (grid.xs[-1], min(left, SIDE)))
        self.free_text(10, top)
        self.free_text(bottom if paper.written else 10, SIDE - 10)  # there may have been no room for a table
        for _ in range(rng.integers(25)):  # stray dots
            paper.stroke([rng.random(2) * SIDE + rng.normal(0, 0.8, (2, 2))], paper.pen_width * self.height)
        for _ in range(rng.choice([0, 0, 1, 2, 4])):
            paper.crease()
        fill = rng.uniform(0.86, 1.02)
        least_height, roughest = (16, 1.5) if self.tidy else (13, 2.2)
        side = int(SIDE / fill * min(1, np.exp(rng.uniform(np.log(least_height), np.log(38))) / self.height))
        camera = Camera(rng, (SIDE, SIDE), (side, side), rng.uniform(0.4, roughest), fill)
        points = camera.where(np.array([edge_middles(written) for written in paper.written])).astype(np.float32)
        in_table = np.array([written.cell is not None for written in paper.written])
        texts = [written.text for written in paper.written]
        loose = camera.where(np.vstack(paper.loose)).astype(np.float32) if paper.loose else np.empty((0, 2))
        return PracticePage(camera.shoot(paper.picture(False)), texts, in_table, self.one_hand, self.odd, points, loose)


def edge_middles(written: Written) -> list[tuple[float, float]]:
    points = []
    for left, top, right, bottom in (written.ink, written.cell or written.ink):
        x, y = (left + right) / 2, (top + bottom) / 2
        points += [(left, y), (right, y), (x, top), (x, bottom)]
    return points


def glyph_sets(handwriting: Path, words: Path, cache: Path) -> dict[str, list[Glyphs]]:
    if not cache.exists():
        files = handwriting.glob("train-*.npz")
        sets = {file.stem.removeprefix("train-"): list(written_glyphs(file).values()) for file in files}
        sets["fonts"] = [font_glyphs(font) for font in hands.handwriting_fonts(words) if not hands.is_joined(font)]
        cache.write_bytes(pickle.dumps(sets))
    sets, rng = pickle.loads(cache.read_bytes()), np.random.default_rng(0)
    sets["own"] = [own_glyphs(rng, string.digits, wobble=0.04) for _ in range(600)]
    # With few glyphs of his own, a writer would repeat himself more exactly than anyone does.
    return {
        name: [pooled(writers), *(one for one in writers if name == "fonts" or len(one.get("5", ())) >= 8)]
        for name, writers in sets.items()
    }


def pooled_words(folder: Path) -> list[pool.Word]:
    kinds = (words for kind, words in pool.load(folder).items() if kind not in ("digits", "printed"))
    return [word for words in kinds for word in words[:WORDS_OF_A_KIND] if len(word.text) > 2 and word.text.isalpha()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("words", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first page's seed")
    parser.add_argument("--pages", type=int, default=20000)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    sets = glyph_sets(arguments.handwriting, arguments.words, arguments.folder / "glyphs.pickle")
    words, fonts = pooled_words(arguments.words), installed(PRINT_FONTS)
    for seed in range(arguments.first, arguments.first + arguments.pages):
        page = Practice(sets, words, fonts, seed).draw()
        file = arguments.folder / f"{seed:05}.new"
        file.write_bytes(pickle.dumps(vars(page)))
        file.replace(file.with_suffix(".page"))  # training may be reading the folder


if __name__ == "__main__":
    main()
