import numpy as np
import pytest

from pipeline.reading.crops import EntryMarks
from pipeline.reading.likeness import by_likeness
from pipeline.reading.own_sheet import certain_number
from pipeline.reading.recognition import Recognition, as_cell
from pipeline.sheet import Box

HOOK, STROKE, LOOP = np.eye(3)


def recognition(spellings, *shapes, printed=False):
    return Recognition(spellings, EntryMarks(printed=float(printed)), np.array(shapes))


def last_of(*found):
    return by_likeness(found)[-1].spellings


UNCLEAR = recognition({"-1": 0.5, "-7": 0.3, "": 0.1, "-17": 0.1}, HOOK)


@pytest.mark.parametrize(("hooked", "straight"), [("7", "1"), ("1", "7")])
def test_an_unclear_digit_is_the_one_that_the_writer_draws_like_it(hooked, straight):
    read = last_of(*[recognition({hooked + straight: 1.0}, HOOK, STROKE)] * 4, UNCLEAR)
    assert read[f"-{hooked}"] == pytest.approx(0.8, abs=0.01)
    assert (read[""], read["-17"]) == (0.1, 0.1)


def test_a_digit_is_no_witness_for_itself_and_print_is_none_for_handwriting():
    assert last_of(*[recognition({"7": 1.0}, HOOK, printed=True)] * 4, UNCLEAR) == last_of(UNCLEAR)
    assert last_of(UNCLEAR)["-1"] <= UNCLEAR.spellings["-1"]


def test_a_digit_that_stands_once_is_not_drawn_to_the_common_ones():
    assert last_of(*[recognition({"2": 1.0}, HOOK)] * 30, recognition({"3": 0.9, "2": 0.1}, LOOP))["3"] > 0.9


@pytest.mark.parametrize(("chance_of_7", "number"), [(0.9999, 7), (0.9, None), (0.1, None)])
def test_likeness_alone_never_makes_a_table_or_start_number_certain(chance_of_7, number):
    page = [recognition({"71": 1.0}, HOOK, STROKE)] * 9
    last = by_likeness([*page, recognition({"7": chance_of_7, "1": 1 - chance_of_7}, HOOK)])[-1]
    assert last.spellings["7"] > 0.999
    assert certain_number(as_cell(last, Box(0, 0, 1, 1))) == number


def test_a_page_with_no_written_digits():
    assert last_of(recognition({"": 1.0}), recognition({"-": 0.6, "1": 0.4})) == {"-": 0.6, "1": 0.4}
