"""What the numbers beside the lines say of them. Scorers write where there is room, so these are only hints."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pipeline.labels import kind_named
from pipeline.reconcile.blocks import Line
from pipeline.reconcile.ink import best_value, is_sure, number_chance
from pipeline.sheet import Kind
from pipeline.verdict.audit.tally import HANDS, KINDS, Role

IN_SEQUENCE = 6.0  # the cost of taking a line for no hand, when it has the next hand's number


class Hint(NamedTuple):
    named: Kind | None = None  # by a printed label
    as_hand: float = 0.0  # what it costs to take the line for a hand
    as_other: float = 0.0
    jumps: frozenset[int] = frozenset()  # 1 where the numbers so far have left one out, -1 where they repeat one

    def cost(self, role: Role) -> float:
        if role is Role.SECOND:
            return 0.0
        if self.named:
            return 0.0 if self.named is KINDS[role] else 3.0
        return self.as_hand if role in HANDS else self.as_other


def hints(lines: Sequence[Line]) -> list[Hint]:
    counted = [
        (k, int(best_value(line.label) or 0)) for k, line in enumerate(lines) if line.label and is_sure(line.label)
    ]
    steps = {index: number - last for (_, last), (index, number) in pairwise(counted)}
    orderly = 2 * list(steps.values()).count(1) >= max(len(steps), 2)
    # Some forms number every line, and the sums stand among them.
    hands_only = orderly and any(
        line.label and number_chance(line.label) < 0.1 and line.ink.as_junk < -6 for line in lines
    )
    found, jumps = [], frozenset[int]()
    for index, line in enumerate(lines):
        if orderly and steps.get(index) in (0, 2):
            jumps |= {steps[index] - 1}
        if line.label is None:
            found.append(Hint(jumps=jumps))
            continue
        named, numbered = kind_named(line.label.label) if line.label.label else None, number_chance(line.label)
        as_other = IN_SEQUENCE if hands_only and steps.get(index) in (1, 2) else 1.5 * numbered
        found.append(Hint(named, (3.0 if orderly else 1.5) * (1 - numbered), as_other, jumps))
    return found
