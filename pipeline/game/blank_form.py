"""The lines of a game's blank score sheet, for printing it and for typing one in."""

from enum import StrEnum
from typing import NamedTuple

from pipeline.game.rules import Rules
from pipeline.sheet import Kind

PENALTY_LINES = 3
OPEN_HANDS = 55  # lines for a game of any number of hands: with its total, they fill a printed page


class Purpose(StrEnum):
    HAND = "hand"
    SECOND_LINE = "second-line"  # of a hand that is written on two
    PLUSES = "pluses"
    MINUSES = "minuses"
    SUBTOTAL = "subtotal"
    RESULT = "result"  # the subtotal of one of a sheet's several results
    RUNNING = "running"  # a caption: the hands under it are written as running totals
    PENALTY = "penalty"
    TOTAL = "total"
    TIE_POINT = "tie-point"
    FINAL_TOTAL = "final-total"
    BIG_POINTS = "big-points"


ALWAYS_FILLED = {
    Purpose.HAND: Kind.HAND,
    Purpose.SUBTOTAL: Kind.SUBTOTAL,
    Purpose.RESULT: Kind.SUBTOTAL,
    Purpose.TOTAL: Kind.TOTAL,
    Purpose.BIG_POINTS: Kind.BIG_POINTS,
}


class BlankLine(NamedTuple):
    purpose: Purpose
    hand: int | None = None

    @property
    def kind(self) -> Kind | None:
        """None for a line that most sheets leave empty."""
        return ALWAYS_FILLED.get(self.purpose)


def blank_form(rules: Rules, results: int = 1) -> list[BlankLine]:
    penalties = [Purpose.PENALTY] * PENALTY_LINES if rules.penalties else []
    each = rules.hands_per_result or OPEN_HANDS - len(penalties) - bool(rules.big_points)
    lines = []
    for result in range(results):
        lines += [BlankLine(Purpose.HAND, result * each + hand + 1) for hand in range(each)]
        lines += [BlankLine(Purpose.RESULT)] * (results > 1)
    if results == 1 and rules.plain_until and rules.plain_until < each:
        sums = [Purpose.PLUSES, Purpose.MINUSES] * rules.zero_sum
        interlude = [*[Purpose.SECOND_LINE] * bool(rules.second_lines), *sums, Purpose.SUBTOTAL, Purpose.RUNNING]
        lines[rules.plain_until : rules.plain_until] = map(BlankLine, interlude)
    foot = [
        *[Purpose.SUBTOTAL] * (results == 1 and rules.columns_each > 1),
        *penalties,
        Purpose.TOTAL,
        *[Purpose.TIE_POINT, Purpose.FINAL_TOTAL] * has_tie_point(rules),
        *[Purpose.BIG_POINTS] * bool(rules.big_points),
    ]
    return [*lines, *map(BlankLine, foot)]


def has_tie_point(rules: Rules) -> bool:
    return bool(rules.settings.get("tie_point", "off") != "off")
