from dataclasses import replace

import numpy as np
import pytest

from pipeline.reading.entries import Entries
from pipeline.reading.grid import find_grids

WIDTH, PITCH = 80, 24


def entries_at(places, slopes=0.0):
    centre = np.array(places, float)
    ones = np.ones(len(centre))
    across, down = np.c_[ones, ones * slopes], np.c_[ones * 0, ones]
    return Entries(
        ones, ones, centre, np.outer(ones, (20, 14)), across, down, centre, np.outer(ones, (WIDTH, PITCH)), ones
    )


def found(entries):
    return [[[slot.entries for slot in row] for row in grid] for grid in find_grids(entries)]


@pytest.mark.parametrize("seed", range(10))
def test_rows_and_columns_are_followed_over_curled_paper_with_gaps(seed):
    rng = np.random.default_rng(seed)
    filled = [(row, column) for row in range(30) for column in range(5) if column == 0 or rng.random() < 0.8]
    y, x = (np.array(filled) * (PITCH, WIDTH)).T
    slopes = 0.12 * np.sin(y / 300 + seed)
    places = np.c_[x + 35 * np.sin(y / 200), y + slopes * x] + rng.normal(0, (4, 1.5), (len(x), 2))

    expected = [[[filled.index((r, c))] if (r, c) in filled else [] for c in range(5)] for r in range(30)]
    assert found(entries_at(places, slopes)) == [expected]


def test_two_pairs_who_score_in_turn_keep_their_own_columns():
    [grid] = found(entries_at([(row % 2 * WIDTH, row * PITCH) for row in range(8)]))
    assert grid == [[[], [row]] if row % 2 else [[row], []] for row in range(8)]


def test_a_wide_gap_parts_two_tables():
    places = [(column * WIDTH, row * PITCH) for row in (0, 1, 2, 12, 13) for column in range(2)]
    assert [len(grid) for grid in found(entries_at(places))] == [3, 2]


def test_a_number_that_stands_nearer_to_the_other_pairs_writing_may_be_theirs():
    entries = entries_at([(row % 2 * WIDTH, row * PITCH) for row in range(8)])
    centre = entries.centre.copy()
    centre[5, 0] = 0.3 * WIDTH
    [grid] = find_grids(replace(entries, centre=centre))
    assert [(slot.entries, slot.claim) for slot in grid[5]] == [([5], 0.3), ([5], 0.7)]
    assert [(slot.entries, slot.claim) for slot in grid[4]] == [([4], 1), ([], 1)]
