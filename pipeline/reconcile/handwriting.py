"""One person wrote the whole sheet, so how he writes in most cells says something about the rest."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

from pipeline.game.roles import HANDS
from pipeline.readings import Cell
from pipeline.reconcile.ink import Ink, best_value
from pipeline.sheet import Role

FEWEST_PLUSES = 12
LEAST_WEIGHT = 0.05


def by_his_signs(inks: Sequence[Ink], roles: Sequence[Role]) -> list[Ink]:
    """Among lines that all show their plus signs, a bare 7 may well be a -7 whose minus the reader missed; among
    lines that show none, a +7 may be a -7 with a stroke through it. The reader expects either habit equally."""
    hands = [ink for ink, role in zip(inks, roles, strict=True) if role in HANDS]
    signed = [cell.text.startswith("+") for ink in hands for cell in ink.cells if is_plus(cell)]
    if len(signed) < FEWEST_PLUSES:
        return list(inks)
    share = sum(signed) / len(signed)

    def weighed(cell: Cell) -> Cell:
        usual = share if cell.text.startswith("+") else 1 - share
        if not is_plus(cell) or usual > 0.2:
            return cell
        value = best_value(cell)
        likelihood = cell.likelihoods[value] + log(max(2 * usual, LEAST_WEIGHT))
        return replace(cell, likelihoods={**cell.likelihoods, value: likelihood})

    lines = [
        [weighed(cell) if role in HANDS else cell for cell in ink.cells] for ink, role in zip(inks, roles, strict=True)
    ]
    return [ink if line == list(ink.cells) else Ink(line) for ink, line in zip(inks, lines, strict=True)]


def is_plus(cell: Cell) -> bool:
    return (best_value(cell) or 0) > 0
