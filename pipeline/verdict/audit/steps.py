"""One line of a sheet, and the part that it plays in an account of how the sheet was written."""

from typing import NamedTuple

from pipeline.game.points import Points, minus, plus
from pipeline.game.roles import HANDS, OPENS_HAND, SCORING
from pipeline.game.sums import sign_of
from pipeline.game.writeup import WriteUp
from pipeline.sheet import Kind, Role, Value, Values


class WrittenLine(NamedTuple):
    row: int  # its place among the sheet's rows
    kind: Kind
    written: Points  # with 0 for an empty cell
    empty: tuple[int, ...]  # the columns of the empty cells
    hand: int | None  # the number written beside it
    role: Role | None  # as the reconciler took it


class Step(NamedTuple):
    line: WrittenLine
    role: Role
    before: WriteUp
    value: Points  # as written; for running totals, the difference from the line before
    meant: Points
    carried: bool = False  # the later sums go on from the wrong value
    switched: bool = False  # this sum carries the last slip where the sums before it did not, or the reverse
    form: int = 0  # which of a subtotal's forms it has

    @property
    def row(self) -> int:
        return self.line.row

    @property
    def excess(self) -> Points:
        return minus(self.value, self.meant)

    @property
    def slipped(self) -> bool:
        return self.value != self.meant

    @property
    def running(self) -> bool:
        return self.before.shows_running(self.role)

    @property
    def change(self) -> Points:
        """What the scorer takes into his sums from this line."""
        if self.role in SCORING:
            return self.value if self.carried else self.meant
        return self.surplus if self.carried else (0,) * len(self.value)

    @property
    def surplus(self) -> Points:
        """How much the totals gain by this line's slip, if it is carried."""
        return tuple(sign_of(self.role, self.form) * excess for excess in self.excess)

    @property
    def hand(self) -> int:
        """The number of the line's hand, or of the last hand above it. The paper's own numbering goes first."""
        counted = self.before.hands + (self.role in OPENS_HAND)
        return (self.line.hand if self.role in (*HANDS, Role.PENALTY) else None) or counted

    @property
    def should_show(self) -> Values:
        """The line as it should be written. An empty cell that is right stays empty."""
        shown: list[Value] = list(plus(self.meant, self.before.total) if self.running else self.meant)
        for column in self.line.empty:
            if self.value[column] == self.meant[column]:
                shown[column] = None
        return tuple(shown)
