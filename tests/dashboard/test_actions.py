from dataclasses import dataclass

import pytest

from dashboard.actions import decode, taken_by
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Values


@dataclass(frozen=True)
class AddLine:
    row: int
    new_kind: Kind
    cell: Values
    table: int | None = None
    struck: bool = False


@dataclass(frozen=True)
class Save:
    pass


def answer(action: AddLine | Save) -> None: ...


def decoded(**sent):
    return decode(sent, taken_by(answer))


def test_attributes_and_boxes_fill_the_fields_by_their_types():
    assert decoded(do="save", version="3") == Save()
    line = decoded(do="add-line", row="2", newKind="hand", cell=["+2", "", "-1,5"], table=[""], struck=["on"])
    assert line == AddLine(2, Kind.HAND, (2, None, -1.5), None, True)


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        ({"do": "add-line", "row": "2", "new-kind": ["hand"], "cell": ["24-"]}, "screen.not-a-number"),
        ({"do": "add-line", "row": "2", "new-kind": ["hand"], "table": ["1,5"]}, "screen.not-a-number"),
        ({"do": "withdraw"}, "screen.page-changed"),
    ],
)
def test_a_typo_and_a_button_of_an_earlier_page_are_refused(sent, key):
    with pytest.raises(Refusal, match=key):
        decoded(**sent)
