"""The round and the table of a club's own paper: the numbers beside "Runda" and "Stół", printed or written."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from math import exp, log
from string import digits

import numpy as np

from pipeline.lettering import ALPHABET, NumberChances
from pipeline.reading.lines_above import Place, read_line
from pipeline.reading.pixels import Array
from pipeline.reading.word_model import StripReading, Word
from pipeline.readings import Cell

CAPTIONS = {
    **dict.fromkeys(("runda", "ronde", "round", "set", "r"), "round"),
    **dict.fromkeys(("stol", "stolik", "tafel", "table", "st", "s", "t"), "table"),
}
MISREADINGS = (
    (r"^[s5]+[tl]+[oac60]+[tlid]?$", "stol"),  # the "ó" is much like a 6, and the "ł" like a "t"
    (r"(?<=[a-z]{4})i(?=\d)", ""),  # a colon
    (r"(?<=^[rst])z$", "2"),
    (r"(?<=^[rst])[il](?=\d)", "1"),
)
ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6, "vii": 7, "viii": 8}

# All chosen.
ALIKE, MUCH_ALIKE = 0.72, 0.8  # by difflib's ratio: with the caption's first letter, and without
FARTHEST = 4.5  # strip heights from a caption to its number, such as at the end of a dotted line
UNLIKELY = 1e-4  # the chance below which a number is not kept
ROMAN_CHANCE = 0.9  # never certain: "II" is much like 11
ABOVE_NAMES = 0.4  # strip heights over the names' line, from which a word is not on it
SAME_LINE, LEVEL_WITH = 0.3, 0.5  # strip heights down: between two sightings of a word; from a line to a number on it
WORD_ROOM = 0.25  # strip heights on either side of a caption, within which its line is measured
SHORTEST_WORD, SHORTEST_SURE_WORD = 3, 4  # letters: of a caption that is no abbreviation; of one that needs no number
MOST_DIGITS = 3


def read_captions(
    dark: Array, found: list[StripReading], cells: Sequence[Cell], names_line: float
) -> tuple[dict[str, NumberChances], list[Place]]:
    """The round and the table, and the lines on which their captions stand. `found` are the strips of a search."""
    numbers: dict[str, NumberChances] = {}
    places: list[Place] = []
    read: list[tuple[float, float]] = []
    for strip, word in ((one, word) for one in found for word in one.words):
        middle, height = (float(np.median(values[word.steps])) for values in (strip.middle, strip.height))
        above_names = middle < names_line - ABOVE_NAMES * height
        caption = caption_in(word.text, above_names)
        is_new = not any(abs(word.left - x) < height and abs(middle - y) < SAME_LINE * height for x, y in read)
        if caption and caption not in numbers and is_new:
            read.append((word.left, middle))
            left, right = word.left - WORD_ROOM * height, word.right + WORD_ROOM * height
            line = read_line(dark, left, right, middle, height, (FARTHEST + 1) * height)
            if number := dict(numbers_on(line, cells, above_names)).get(caption):
                numbers[caption] = number
            if number or (above_names and any(is_surely_a_caption(one.text) for one in line.words)):
                places.append((middle, height))
    return numbers, places


def respelt(text: str) -> str:
    for misread, meant in MISREADINGS:
        text = re.sub(misread, meant, text)
    return text


def is_surely_a_caption(text: str) -> bool:
    """Even with no number beside it, as on a form that was left empty. "Ronda" may be somebody's name."""
    return len(text) >= SHORTEST_SURE_WORD and respelt(text) in CAPTIONS


def caption_in(text: str, short_too: bool = True) -> str:
    """ "round", "table" or "". The number may be written right against it, and "nr" may come between."""
    word = re.sub(r"(?<=....)nr$", "", respelt(text).rstrip(digits))
    if len(word) < SHORTEST_WORD:
        return CAPTIONS.get(word, "") if short_too else ""
    starting_alike = [caption for caption in CAPTIONS if caption[0] == word[0] and len(word) <= len(caption) + 1]
    close = get_close_matches(word, starting_alike, 1, ALIKE) or get_close_matches(word, CAPTIONS, 1, MUCH_ALIKE)
    return CAPTIONS[close[0]] if close else ""


def numbers_on(line: StripReading, cells: Sequence[Cell], short_too: bool) -> Iterator[tuple[str, NumberChances]]:
    """Each caption on the line that has a number. `short_too` takes "R2" and "T 7" as well."""
    captions = [word for word in line.words if caption_in(word.text, short_too)]
    for caption, following in zip(captions, [*captions[1:], None], strict=False):
        middle, height = (float(np.median(values[caption.steps])) for values in (line.middle, line.height))
        end = min(caption.right + FARTHEST * height, following.left if following else np.inf)
        beside = [word for word in line.words if caption.left <= word.left < end and word.text != "nr"]
        read = digits_of(line, caption) or (number_in(line, beside[1]) if len(beside) > 1 else ())
        is_whole_word = len(respelt(caption.text).rstrip(digits)) >= SHORTEST_WORD
        seen = number_between(cells, caption.right, end, middle, height) if read or is_whole_word else None
        if not (read or seen) and caption is captions[0] and (at := line.words.index(caption)) > 0:
            read = number_in(line, line.words[at - 1]) if caption.left - line.words[at - 1].right < height else ()
        if chances := mixed(read, chances_of(seen)):
            yield caption_in(caption.text), chances


def number_in(line: StripReading, word: Word) -> NumberChances:
    if word.text in ROMAN:
        return ((ROMAN[word.text], log(ROMAN_CHANCE)),)
    return digits_of(line, word) if word.text.isdecimal() else ()


def digits_of(line: StripReading, word: Word) -> NumberChances:
    """The numbers that the digits at the end of a word may be."""
    chances, signs = line.chances[word.steps], line.chances[word.steps].argmax(1)
    zero = ALPHABET.index("0")
    count = len(respelt(word.text)) - len(respelt(word.text).rstrip(digits))
    starts = [at for at, sign in enumerate(signs) if sign >= zero and (at == 0 or sign != signs[at - 1])]
    if not 0 < count <= MOST_DIGITS:
        return ()
    numbers = np.ones(1)
    for at in starts[-count:]:
        numbers = np.outer(numbers, chances[at, zero:] / chances[at, zero:].sum()).ravel()
    return in_order(dict(enumerate(numbers.tolist())))


def number_between(cells: Sequence[Cell], left: float, right: float, middle: float, height: float) -> Cell | None:
    """The one number that the number model has read there."""
    found = [
        cell
        for cell in cells
        if left < (cell.box.left + cell.box.right) / 2 < right
        and abs((cell.box.top + cell.box.bottom) / 2 - middle) < LEVEL_WITH * height
        and cell.text
    ]
    return found[0] if len(found) == 1 else None


def chances_of(cell: Cell | None) -> NumberChances:
    """A stray dot or the end of a dotted line is not a minus."""
    chances: dict[int, float] = defaultdict(float)
    for value, likelihood in cell.likelihoods.items() if cell else ():
        if isinstance(value, int):
            chances[abs(value)] += exp(likelihood)
    return in_order(chances)


def mixed(*readings: NumberChances) -> NumberChances:
    """The mean of the models that saw a number, so that it is certain only where they agree."""
    chances: dict[int, float] = defaultdict(float)
    for reading in readings:
        for number, likelihood in reading:
            chances[number] += exp(likelihood) / sum(map(bool, readings))
    return in_order(chances)


def in_order(chances: dict[int, float]) -> NumberChances:
    likeliest = sorted(chances.items(), key=lambda one: -one[1])
    return tuple((number, round(log(chance), 3)) for number, chance in likeliest if number and chance > UNLIKELY)
