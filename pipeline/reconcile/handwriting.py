"""One person wrote the whole sheet, so how he writes in most cells says something about the rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import exp, log
from typing import NamedTuple

import numpy as np

from pipeline.game.roles import HANDS
from pipeline.readings import LIKELY, SHAPE_LENGTH, SHAPE_SCALE, Cell
from pipeline.reconcile.ink import Floats, Ink, Ints, best_value
from pipeline.reconcile.lattice import Decoded
from pipeline.sheet import Role, Value

FEWEST_PLUSES = 12  # chosen: positive entries, before the scorer's way with plus signs counts
RARE = 0.2  # chosen: the share of them below which a way of writing is not his
LEAST_WEIGHT = 0.05  # chosen: what a reading that is not his way keeps

PROVEN = 0.99  # chosen: the probability, given the whole sheet, from which a line's digits serve as examples
UNCLEAR = log(0.98)  # chosen: a cell that is read better than this is left as it is
UNTOUCHED = 0.5  # chosen: so is one that is likelier than this to be overwritten, or its old digit would win
# Both are fitted by `benchmarks.calibrate`.
SHARPNESS = 70.0  # how fast an example's vote falls with each unit of cosine distance, in logs
MODEL_VOTES = 0.03  # the models' own reading counts as so many identical examples


def by_scorers_signs(inks: Sequence[Ink], roles: Sequence[Role]) -> list[Ink]:
    """Among hands that all show their plus signs, a bare 7 may well be a -7 whose minus the reader missed; among
    hands that show none, a +7 may be a -7 with a stroke through it. The reader expects either habit equally."""
    hands = [ink for ink, role in zip(inks, roles, strict=True) if role in HANDS]
    signed = [cell.text.startswith("+") for ink in hands for cell in ink.cells if is_plus(cell)]
    if len(signed) < FEWEST_PLUSES:
        return list(inks)
    share = sum(signed) / len(signed)

    def weighed(cell: Cell) -> Cell:
        usual = share if cell.text.startswith("+") else 1 - share
        if not is_plus(cell) or usual > RARE:
            return cell
        value = best_value(cell)
        likelihood = cell.likelihoods[value] + log(max(2 * usual, LEAST_WEIGHT))
        return replace(cell, likelihoods={**cell.likelihoods, value: likelihood})

    return [
        with_cells(ink, list(map(weighed, ink.cells))) if role in HANDS else ink
        for ink, role in zip(inks, roles, strict=True)
    ]


def is_plus(cell: Cell) -> bool:
    return (best_value(cell) or 0) > 0


def with_cells(ink: Ink, cells: Sequence[Cell]) -> Ink:
    """The same line where nothing changed, since it remembers what has been worked out."""
    return ink if all(new is old for new, old in zip(cells, ink.cells, strict=True)) else Ink(cells)


class Examples(NamedTuple):
    """Digits whose value is known, a row of each array for each."""

    shapes: Floats
    digits: Ints
    rows: Ints


def shapes_of(cell: Cell) -> Floats:
    return np.frombuffer(cell.shapes, np.int8).reshape(-1, SHAPE_LENGTH) / SHAPE_SCALE


def digits_of(value: Value) -> str:
    return str(abs(value)) if isinstance(value, int) else ""


def examples_among(rows: Sequence[Sequence[tuple[Cell, Value]]]) -> Examples:
    known = [
        (shape, int(digit), row)
        for row, cells in enumerate(rows)
        for cell, value in cells
        if len(shapes := shapes_of(cell)) == len(digits_of(value)) and max(cell.overwritten, cell.printed) < LIKELY
        for shape, digit in zip(shapes, digits_of(value), strict=True)
    ]
    labels = np.array([(digit, row) for _, digit, row in known], int).reshape(-1, 2)
    return Examples(np.reshape([shape for shape, _, _ in known], (-1, SHAPE_LENGTH)), labels[:, 0], labels[:, 1])


def votes_for(shape: Floats, row: int, examples: Examples, sharpness: float = SHARPNESS) -> Floats:
    """For each of the ten digits, the kernel-weighted count of examples that look like this shape.

    A slip must not prove itself, so its own row has no vote. Nor must two like slips prove each other, so each digit
    also loses its best other row.
    """
    by_row = np.zeros((max(examples.rows.max(initial=0), row) + 1, 10))
    np.add.at(by_row, (examples.rows, examples.digits), np.exp(sharpness * (examples.shapes @ shape - 1)))
    by_row[row] = 0
    return np.asarray(by_row.sum(0) - by_row.max(0))


def by_examples(
    cell: Cell, row: int, examples: Examples, sharpness: float = SHARPNESS, model_votes: float = MODEL_VOTES
) -> Cell:
    """Mixes the models' reading of each digit with a nearest-neighbour reading of it."""
    shapes = shapes_of(cell)
    probabilities = {value: exp(likelihood) for value, likelihood in cell.likelihoods.items()}
    for place, shape in enumerate(shapes):
        votes = votes_for(shape, row, examples, sharpness)
        kept, *moved = (np.r_[model_votes, votes] / (model_votes + votes.sum())).tolist()
        mixed: dict[Value, float] = defaultdict(float)
        for value, probability in probabilities.items():
            digits = digits_of(value)
            if len(digits) != len(shapes):
                mixed[value] += probability
                continue
            mixed[value] += probability * kept
            for digit, share in enumerate(moved):
                other = int(f"{digits[:place]}{digit}{digits[place + 1 :]}")
                mixed[-other if (value or 0) < 0 else other] += probability * share
        probabilities = dict(sorted(mixed.items(), key=lambda item: -item[1])[: len(cell.likelihoods) + 10])
    return replace(cell, likelihoods={value: log(chance) for value, chance in probabilities.items() if chance > 0})


def by_scorers_digits(inks: Sequence[Ink], lines: Sequence[Decoded]) -> list[Ink]:
    """Ten cells that the rules all call 5 are his 5, not ten slips. `lines` are a first decoding of `inks`."""
    values = [list(zip(line.ink.cells, line.ink.shown(line.written.tolist()), strict=True)) for line in lines]
    proven = [not line.slipped and line.chances[(line.rivals == line.written).all(1)].sum() > PROVEN for line in lines]
    examples = examples_among([cells if sure else [] for cells, sure in zip(values, proven, strict=True)])

    def weighed(cell: Cell, value: Value, row: int) -> Cell:
        unclear = cell.likelihood(value) < UNCLEAR and cell.overwritten < UNTOUCHED
        return by_examples(cell, row, examples) if unclear and cell.shapes else cell

    return [with_cells(ink, [weighed(*pair, row) for pair in values[row]]) for row, ink in enumerate(inks)]
