"""What a hand may be: one of the listed rows, or any row whose columns keep to their ranges and sums."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import permutations
from operator import and_
from typing import Any

from pipeline.game.points import Points, plus

WON_TO_LOST = 3  # chosen: a solo is won about three times for each time that it is lost
NEARBY_STEPS = 8  # chosen: how far from a value that is out of range its repair is looked for
MOST_REPAIRS = 200  # chosen: bounds the search on a line of nonsense


@dataclass(frozen=True)
class ColumnRule:
    """One of the columns that each entrant has, in a game whose hands are not listed."""

    name: str
    least: int
    most: int
    step: int = 1
    sum: int | None = None  # what the entrants' cells of this column make together in every hand
    playing: int | None = None  # how many entrants play a hand; any others sit out
    zero_words: tuple[str, ...] = ()  # words that a scorer writes for 0

    def checks(self, cells: Sequence[Any]) -> dict[str, Any]:
        """Whether the entrants' cells of one hand keep each rule. Given arrays of cells, it answers with arrays."""
        in_range = (
            (cell == 0) | ((self.least <= cell) & (cell <= self.most) & (cell % self.step == 0)) for cell in cells
        )
        return {
            "range": reduce(and_, in_range),
            "sum": self.sum is None or sum(cells) == self.sum,
            "playing": self.playing is None or sum(cell != 0 for cell in cells) <= self.playing,
        }

    def fault(self, cells: Sequence[float]) -> str | None:
        """The first of the checks that the cells fail."""
        return next((name for name, kept in self.checks(cells).items() if not kept), None)

    def repairs(self, cells: Points) -> list[Points]:
        """Legal cells that differ from these in as few places as can be."""
        if not self.fault(cells):
            return [cells]
        found = [cells]
        for _ in cells:
            found = list(dict.fromkeys(other for one in found[:MOST_REPAIRS] for other in self.one_cell_changed(one)))
            if legal := [one for one in found if not self.fault(one)]:
                return legal
        return [(self.sum or 0, *[0] * (len(cells) - 1))]

    def one_cell_changed(self, cells: Points) -> Iterator[Points]:
        for at, cell in enumerate(cells):
            if self.sum is not None:
                values = [self.sum - sum(cells) + cell, 0]
            else:
                nearest = min(max(int(cell), self.least), self.most) // self.step
                values = [0, *(self.step * (nearest + by) for by in range(-NEARBY_STEPS, NEARBY_STEPS + 1))]
            yield from ((*cells[:at], int(value), *cells[at + 1 :]) for value in values)


def spell_out_hands(hands: Sequence[Mapping[str, Any]]) -> tuple[dict[Points, float], dict[Points, tuple[Points, ...]]]:
    """Every listed row in every column order with its probability, and the lines that may share a hand with each."""
    legal: dict[Points, float] = defaultdict(float)
    second_lines: dict[Points, set[Points]] = defaultdict(set)
    all_shares = sum(hand.get("often", 1) for hand in hands)
    for hand in hands:
        rows = [(row, WON_TO_LOST) for row in hand["rows"]]
        if hand.get("can_be_lost"):
            rows += [([-value for value in row], 1) for row in hand["rows"]]
        share = hand.get("often", 1) / all_shares / sum(weight for _, weight in rows)
        for row, weight in rows:
            beside = hand.get("with_line", [0] * len(row))
            orders = sorted(set(permutations(zip(row, beside, strict=True))))
            for order in orders:
                line, other = zip(*order, strict=True)
                legal[plus(line, other)] += share * weight / len(orders)
                if any(other):
                    second_lines[line].add(other)
                    second_lines[other].add(line)
    return dict(legal), {line: tuple(sorted(others)) for line, others in second_lines.items()}


def spell_out_penalties(
    penalties: Sequence[Mapping[str, int]], seats: Sequence[int], columns_each: int, form: str
) -> dict[Points, int]:
    """Every line that is one penalty, with the first hand for which it may be given."""
    lines: dict[Points, int] = {}
    for penalty in penalties:
        for entrants in seats:
            points, others = penalty["points"], entrants - 1
            shares = [] if form == "paid" else [0]
            if form != "one-sided" and points % others == 0:
                shares.append(points // others)
            for share in shares:
                for line in permutations([-points, *[share] * others]):
                    lines[in_first_columns(line, columns_each)] = penalty.get("from_hand", 1)
    return lines


def in_first_columns(by_entrant: Sequence[int], columns_each: int) -> Points:
    if columns_each == 1:
        return tuple(by_entrant)
    return tuple(0 if column else value for value in by_entrant for column in range(columns_each))
