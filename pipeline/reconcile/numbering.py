"""What the numbers beside the lines say of them. Scorers write where there is room, so these are only hints."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from pipeline.game.roles import HANDS, KINDS
from pipeline.game.writeup import Setup
from pipeline.labels import kind_named
from pipeline.reconcile.blocks import BlockLine
from pipeline.reconcile.ink import best_value, is_sure, number_chance
from pipeline.sheet import Kind, Role, Row

# Costs are negative log-probabilities. All are chosen.
IN_SEQUENCE = 6.0  # taking a line for no hand, when it has the next hand's number
AGAINST_LABEL = 3.0  # taking a line for something else than its printed label says
UNNUMBERED_HAND = 3.0  # on a sheet whose hands are numbered in order
AGAINST_NUMBER = 1.5  # elsewhere: a hand without a number, or a sum with one
UNNUMBERED = 0.1  # a label is no number below this probability
HOLDS_POINTS = -6.0  # a line holds several numbers if its log-likelihood as junk is below this
MISREAD_NUMBER = -3.0  # the least log-likelihood that one hand's number counts for
CLEAR_SHIFT = 2.0  # how much likelier the numbers must be if a hand is missing or doubled


class Hint(NamedTuple):
    named: Kind | None = None  # by a printed label
    as_hand: float = 0.0  # what it costs to take the line for a hand
    as_other: float = 0.0
    jumps: frozenset[int] = frozenset()  # 1 where the numbers so far have left one out, -1 where they repeat one

    def cost(self, role: Role) -> float:
        if role is Role.SECOND:
            return 0.0
        if self.named:
            return 0.0 if self.named is KINDS[role] else AGAINST_LABEL
        return self.as_hand if role in HANDS else self.as_other


def hints(lines: Sequence[BlockLine]) -> list[Hint]:
    counted = [
        (k, int(best_value(line.label) or 0)) for k, line in enumerate(lines) if line.label and is_sure(line.label)
    ]
    steps = {index: number - last for (_, last), (index, number) in pairwise(counted)}
    orderly = 2 * list(steps.values()).count(1) >= max(len(steps), 2)
    # Some forms number every line, and the sums stand among them.
    hands_only = orderly and any(
        line.label and number_chance(line.label) < UNNUMBERED and line.ink.as_junk < HOLDS_POINTS for line in lines
    )
    found, jumps = [], frozenset[int]()
    for index, line in enumerate(lines):
        if orderly and steps.get(index) in (0, 2):
            jumps |= {steps[index] - 1}
        if line.label is None:
            found.append(Hint(jumps=jumps))
            continue
        named, numbered = kind_named(line.label.label) if line.label.label else None, number_chance(line.label)
        as_other = IN_SEQUENCE if hands_only and steps.get(index) in (1, 2) else AGAINST_NUMBER * numbered
        found.append(Hint(named, (UNNUMBERED_HAND if orderly else AGAINST_NUMBER) * (1 - numbered), as_other, jumps))
    return found


def renumbered(rows: list[Row | None], lines: Sequence[BlockLine], setup: Setup) -> list[Row | None]:
    """Where hands are missing or doubled, the numbers written beside them show the place. `rows` go with `lines`."""
    count, length = max(row.hand or 0 for row in rows if row), setup.hands_per_result
    shifts = [setup.hands - count] if setup.hands else [-count % length, -(count % length)] if length else [1, -1]
    best, first, shift = CLEAR_SHIFT, 0, 0
    for by in shifts:
        gain = 0.0
        for index in reversed(range(len(rows))):
            label, row = lines[index].label, rows[index]
            if label and row and row.hand:
                shifted, counted = (max(label.likelihood(row.hand + more), MISREAD_NUMBER) for more in (by, 0))
                gain += shifted - counted
                if gain > best:
                    best, first, shift = gain, index, by
    later = [replace(row, hand=row.hand + shift) if row and row.hand else row for row in rows[first:]]
    # With any number of hands, no count shows that the reader has lost one.
    if shift and not setup.rules.hands_per_result and later[0] and not follows_numbered_sum(rows[:first]):
        later[0] = replace(later[0], doubtful=later[0].doubtful or (0,))
    return rows[:first] + later


def follows_numbered_sum(rows: Sequence[Row | None]) -> bool:
    """Some forms number every line, so that a subtotal takes a hand's number."""
    return any(row and row.kind is not Kind.HAND for row in rows[-1:])
