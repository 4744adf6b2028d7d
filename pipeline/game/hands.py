"""What a hand may be: one of the listed rows, or any row whose columns keep to their ranges and sums."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from pipeline.game.points import Points, plus

WON_TO_LOST = 3  # chosen: a solo is won about three times for each time that it is lost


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

    def allows(self, value: float) -> bool:
        return value == 0 or (self.least <= value <= self.most and value % self.step == 0)

    def fault(self, cells: Sequence[float]) -> str | None:
        """Why the entrants' cells of one hand are not legal: "range", "sum" or "sitting-out"."""
        if not all(map(self.allows, cells)):
            return "range"
        if self.sum is not None and sum(cells) != self.sum:
            return "sum"
        if self.playing is not None and sum(cell != 0 for cell in cells) > self.playing:
            return "sitting-out"
        return None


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
    return tuple(0 if column else value for value in by_entrant for column in range(columns_each))
