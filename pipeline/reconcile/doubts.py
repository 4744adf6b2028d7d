"""Which cells a person should look at: as few as leave next to no chance that the paper says something else."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pipeline.audit.tally import SCORING, Role, Setup
from pipeline.readings import Cell
from pipeline.reconcile.ink import Ink
from pipeline.reconcile.lattice import Decoded, decode
from pipeline.reconcile.plans import Part

RISK = 0.002
"""The probability, over a whole sheet, that a cell which nobody is asked about says something else."""
ON_A_SLIP = 0.02  # a line with a finding is looked at anyway, so doubt about it counts for this much
CLEAR_INK = {True: 8.0, False: 4.0}  # the rules never overrule ink by more than this, in a hand and in a sum
MANY_LINKED = 4
MANY_SLIPS = 3  # so many on one sheet are likelier the reader's than the scorer's


def decode_with_doubts(
    inks: Sequence[Ink], parts: Sequence[Part], setup: Setup
) -> tuple[list[Decoded], list[set[int]]]:
    """Each line's likeliest values, and the columns to ask about."""
    roles = [part.role for part in parts]
    decoded = decode(inks, parts, setup)
    doubts = doubtful_cells(decoded, roles)
    # Down running totals one doubt spreads over many lines, and an answer about one cell settles the others.
    linked = [row for row, columns in enumerate(doubts) if columns and roles[row] in (Role.RUNNING, Role.TOTAL)]
    if len(linked) >= MANY_LINKED:
        row = linked[0]
        answered = Ink(
            [
                sure_of(decoded[row], column) if column in doubts[row] else cell
                for column, cell in enumerate(inks[row].cells)
            ]
        )
        again = decode([*inks[:row], answered, *inks[row + 1 :]], parts, setup)
        if all((one.written == other.written).all() for one, other in zip(decoded, again, strict=True)):
            fewer = doubtful_cells(again, roles)
            doubts = [columns if index == row else fewer[index] for index, columns in enumerate(doubts)]
    return decoded, doubts


def sure_of(line: Decoded, column: int) -> Cell:
    return replace(line.ink.cells[column], likelihoods={int(line.written[column]): 0.0})


def doubtful_cells(lines: Sequence[Decoded], roles: Sequence[Role | None]) -> list[set[int]]:
    differs = [line.rivals != line.written for line in lines]
    chances = [line.chances * (ON_A_SLIP if line.slipped else 1.0) for line in lines]
    marked: list[set[int]] = [set() for _ in lines]

    def mark(row: int, column: int) -> None:
        marked[row].add(column)
        chances[row] = chances[row] * ~differs[row][:, column]
        risks[row] = chances[row] @ differs[row].any(axis=1)

    risks = np.array([chance @ differ.any(axis=1) for chance, differ in zip(chances, differs, strict=True)])
    many_slips = sum(line.slipped for line in lines) >= MANY_SLIPS
    for row, (line, role) in enumerate(zip(lines, roles, strict=True)):
        as_word = np.log([cell.word + 1e-9 for cell in line.ink.cells])
        bent = np.maximum(line.ink.best_likelihoods, as_word + 2) - line.ink.likelihoods(line.written)
        for column in np.flatnonzero(bent > CLEAR_INK[role in SCORING]).tolist():
            mark(row, column)
        if many_slips and line.slipped:
            mark(row, int(line.ink.likelihoods(line.written).argmin()))
    while risks.sum() > RISK:
        row = int(risks.argmax())
        mark(row, int((chances[row] @ differs[row]).argmax()))
    return marked
