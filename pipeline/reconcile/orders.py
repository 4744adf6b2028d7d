"""The orders in which a sheet's blocks may have been filled in, and how the photos of one sheet fit together."""

from collections.abc import Iterator, Sequence
from itertools import groupby, permutations, product
from statistics import median
from typing import Any

from pipeline.reconcile.blocks import Block, BlockLine
from pipeline.reconcile.ink import best_value
from pipeline.sheet import Box

# All chosen.
MOST_ORDERS = 6
MOST_SHUFFLED = 3  # any more photos are taken in the order in which they came
FRAYED = 2  # so many lines at a photo's edge may be cut through
HOLDS_A_NUMBER = -0.5  # a line's log-likelihood as junk is then below this
SAME_SHARE = 0.9  # of the cells of lines that two photos both show are read alike
FEWEST_SAME = 12  # cells that show an overlap, where no hand's number confirms it


def orders(blocks: Sequence[Block]) -> Iterator[list[BlockLine]]:
    """The sheet's lines in each order, the likeliest first."""
    boxes = [block.box for block in blocks]
    pages = sorted({box.page for box in boxes})
    turns = list(permutations(pages)) if len(pages) <= MOST_SHUFFLED else [tuple(pages)]
    numbers = [middle_number(block) for block in blocks]
    down, across = ([place(box, boxes, way) for box in boxes] for way in (False, True))
    keys: list[Sequence[Any]] = [numbers] if all(numbers) and len(set(numbers)) == len(numbers) else []
    for places in (down, across):
        keys += [[(turn.index(box.page), at) for box, at in zip(boxes, places, strict=True)] for turn in turns]
    # One photo shows the tops of all blocks, and the next their feet.
    ranks = [sum(other.page == box.page and other.left < box.left for other in boxes) for box in boxes]
    if len(pages) > 1:
        keys += [[(rank, turn.index(box.page)) for box, rank in zip(boxes, ranks, strict=True)] for turn in turns]
    found = dict.fromkeys(tuple(sorted(range(len(blocks)), key=key.__getitem__)) for key in keys)
    for order in list(found)[:MOST_ORDERS]:
        lines = [line for index in order for line in blocks[index].lines]
        yield lines
        if len(pages) > 1 and len(shorter := without_overlap(lines)) < len(lines):
            yield shorter


def middle_number(block: Block) -> float:
    numbers = [value for line in block.lines if line.label and (value := best_value(line.label) or 0) > 0]
    return median(numbers) if 2 * len(numbers) > len(block.lines) else 0


def place(box: Box, boxes: Sequence[Box], across: bool) -> tuple[int, int]:
    """Down each stack of blocks and then to the right, or along each tier and then down."""
    others = [other for other in boxes if other.page == box.page]
    if across:
        return min(other.top for other in others if other.top <= (box.top + box.bottom) / 2 <= other.bottom), box.left
    return min(other.left for other in others if other.left <= (box.left + box.right) / 2 <= other.right), box.top


def without_overlap(lines: list[BlockLine]) -> list[BlockLine]:
    """Two photos of one sheet may both show the lines where they meet."""
    written = (line for line in lines if line.page == lines[0].page or line.ink.as_junk < HOLDS_A_NUMBER)
    joined: list[BlockLine] = []
    for _, on_one_photo in groupby(written, key=lambda line: line.page):
        joined = spliced(joined, list(on_one_photo))
    return joined


def spliced(above: list[BlockLine], below: list[BlockLine]) -> list[BlockLine]:
    """A line at either photo's edge is taken from the other photo, which shows it whole."""
    for overlap in range(min(len(above), len(below)), 0, -1):
        pairs = list(zip(above[-overlap:], below, strict=False))
        for first, last in product(range(FRAYED + 1), repeat=2):
            if first + last < overlap and are_the_same(pairs[first : overlap - last]):
                middle = (first + overlap - last + 1) // 2
                return above[: len(above) - overlap + middle] + below[middle:]
    return above + below


def are_the_same(pairs: Sequence[tuple[BlockLine, BlockLine]]) -> bool:
    cells = [a == b for one, other in pairs for a, b in zip(one.ink.best, other.ink.best, strict=True)]
    if sum(cells) < SAME_SHARE * len(cells):
        return False
    numbers = [(best_value(one.label), best_value(other.label)) for one, other in pairs if one.label and other.label]
    if not any(one and other for one, other in numbers):
        return len(cells) >= FEWEST_SAME
    return 2 * sum(one is not None and one == other for one, other in numbers) > len(pairs)
