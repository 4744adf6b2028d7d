from collections import defaultdict
from itertools import groupby, product

import numpy as np
import pytest

from pipeline.reading.crops import SIGNS, EntryMarks
from pipeline.reading.recognition import Recognition, as_cell
from pipeline.reading.spelling import spellings
from pipeline.sheet import Box


@pytest.mark.parametrize("seed", range(4))
def test_a_spelling_has_the_chance_of_all_paths_that_spell_it(seed):
    scores = np.random.default_rng(seed).normal(0, 4, (4, len(SIGNS) + 1))
    chances = np.exp(scores) / np.exp(scores).sum(1, keepdims=True)
    expected = defaultdict(float)
    for path in product(range(len(SIGNS) + 1), repeat=4):
        expected["".join(SIGNS[sign : sign + 1] for sign, _ in groupby(path))] += chances[range(4), path].prod()

    found = spellings(scores[None])[0]

    assert max(found, key=found.get) == max(expected, key=expected.get)
    assert found == pytest.approx({text: expected[text] for text in found})


def cell(chances):
    return as_cell(Recognition(chances, EntryMarks()), Box(0, 0, 1, 1))


def test_a_number_with_and_without_its_plus_is_one_value():
    read = cell({"+4": 0.35, "4": 0.25, "-4": 0.4})
    assert read.text == "+4"
    assert np.exp(read.likelihood(4)) == pytest.approx(0.6, abs=0.001)


@pytest.mark.parametrize(("spelt", "value"), [("-", None), ("", None), ("2,5", 2.5), ("-0", 0), ("-132", -132)])
def test_what_a_spelling_means(spelt, value):
    assert list(cell({"": 0.0, spelt: 1.0}).likelihoods) == [value]
