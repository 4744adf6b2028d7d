"""A scorer's odd digit is learnt from the cells that the rules prove, and from no others."""

from dataclasses import replace

import numpy as np
import pytest

from pipeline.game import load_rules
from pipeline.readings import SHAPE_LENGTH, SHAPE_SCALE, Reading
from pipeline.reconcile import reconcile
from pipeline.sheet import Kind, Row, Sheet
from training.readings import lay_out, placed, seen, sharp_eye

HANDS = [(15, -5, -5, -5), (2, 2, -2, -2), (-4, 4, -4, 4), (1, -1, -1, 1)] * 11
TOTAL = Row(Kind.TOTAL, tuple(map(sum, zip(*HANDS, strict=True))))
ROUND = Sheet((*(Row(Kind.HAND, hand, number) for number, hand in enumerate(HANDS, 1)), TOTAL))
ODD_FIVE, THREE = ((SHAPE_SCALE * shape).astype(np.int8).tobytes() for shape in np.eye(SHAPE_LENGTH)[:2])


def doubts(shapes):
    """`shapes` gives, for some of the places that hold -5, the shape of a digit that the models take for a 3."""
    table = lay_out(ROUND, sharp_eye).tables[0]
    for (row, column), shape in shapes.items():
        table[row + 1][column + 1] = replace(seen({-3: 0.998, -5: 0.002}), shapes=shape)
    sheet = reconcile([Reading([placed(table)])], [load_rules("kop-a3d")])[1]
    return [(index, column) for index, row in enumerate(sheet.rows) for column in row.doubtful]


HIS_FIVES = {(row, 1): ODD_FIVE for row in range(0, 40, 4)}


def test_ten_cells_that_the_rules_call_5_are_his_5():
    assert doubts(HIS_FIVES) == []


def test_a_digit_unlike_his_fives_is_still_asked_about():
    assert doubts(HIS_FIVES | {(40, 2): THREE}) == [(40, 2)]


@pytest.mark.parametrize("places", [[(0, 1)], [(0, 1), (4, 1)]])
def test_a_slip_proves_neither_itself_nor_its_twin(places):
    assert doubts(dict.fromkeys(places, THREE)) == places
