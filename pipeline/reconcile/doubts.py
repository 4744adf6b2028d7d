"""Which cells a person should look at: as few as leave next to no chance that the paper says something else."""

from collections.abc import Sequence

import numpy as np

from pipeline.game.roles import SCORING
from pipeline.reconcile.lattice import Decoded
from pipeline.sheet import Role

# All of these are chosen with `benchmarks.slips`, so that at most 2 of 5,000 slips are verified.
RISK = 0.001  # the probability, over a whole sheet, that a cell which nobody is asked about says something else
# A line with a finding is looked at anyway, so doubt about it has a smaller weight. But a slip that the later sums do
# not carry looks just like a misreading, and the scorer should not be blamed for one.
WEIGHT_IF_CARRIED, WEIGHT_IF_UNCARRIED = 0.02, 0.3
# Negative log-likelihoods. The rules never impose a less likely reading unasked; least of all in a total, which
# nothing after it bears out.
MOST_OVERRULED = dict.fromkeys(Role, 3.0) | dict.fromkeys(SCORING, 5.0) | {Role.TOTAL: 2.0}
MANY_SLIPS = 3  # so many on one sheet are likelier the reader's than the scorer's


def doubtful_cells(lines: Sequence[Decoded], roles: Sequence[Role], asked_anyway: Sequence[set[int]]) -> list[set[int]]:
    """The columns of each line. Cells are marked greedily, the riskiest first, until the risk left is small."""
    differs = [line.rivals != line.written for line in lines]
    weights = [(WEIGHT_IF_CARRIED if line.carried else WEIGHT_IF_UNCARRIED) if line.slipped else 1 for line in lines]
    chances = [line.chances * weight for line, weight in zip(lines, weights, strict=True)]
    marked: list[set[int]] = [set() for _ in lines]

    def mark(row: int, column: int) -> None:
        marked[row].add(column)
        chances[row] = chances[row] * ~differs[row][:, column]
        risks[row] = chances[row] @ differs[row].any(axis=1)

    risks = np.array([chance @ differ.any(axis=1) for chance, differ in zip(chances, differs, strict=True)])
    many_slips = sum(line.slipped for line in lines) >= MANY_SLIPS
    for row, (line, role) in enumerate(zip(lines, roles, strict=True)):
        against = -line.ink.likelihoods(line.written)
        for column in sorted({*np.flatnonzero(against > MOST_OVERRULED[role]).tolist(), *asked_anyway[row]}):
            mark(row, column)
        if many_slips and line.slipped:
            mark(row, int(line.ink.likelihoods(line.written).argmin()))
    while risks.sum() > RISK:
        row = int(risks.argmax())
        mark(row, int((chances[row] @ differs[row]).argmax()))
    return marked
