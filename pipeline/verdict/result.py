"""A result: one round at one table, with its entrants' named scores and the rulings that made them."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import add

from pipeline.sheet import Kind, Values
from pipeline.verdict.record import Act, Ruling


@dataclass(frozen=True)
class ResultLine:
    """A line of the paper, or one that a ruling adds. A result's `counted` values add up to its totals."""

    kind: Kind
    hand: int | None
    written: Values  # empty on a line that a ruling adds
    counted: Values = ()  # by the paper's columns; empty for a sum or a void hand
    ruled: bool = False  # it counts otherwise than it is written
    row: int | None = None  # of the sheet
    added_by: Act | None = None


@dataclass(frozen=True)
class PrizeHand:
    """A hand that pays the value for which the game has a prize."""

    row: int
    column: int
    earned: bool | None  # not if it was a penalty; None until that is known


@dataclass(frozen=True)
class Result:
    """The tuples of numbers have a value for each entrant, in the order of the columns."""

    round: int  # 0, with no players, until the sheet is placed
    table: int  # 0 where a club that seats itself has no table numbers
    players: tuple[int, ...]  # start numbers
    scores: Mapping[str, tuple[float, ...]]  # by the rules' names
    totals: tuple[int, ...] = ()  # after rulings, before the tie point
    tie_point: tuple[int, ...] = ()  # such as (1, 0, 0, -1); empty when there was none
    winner: int | None = None  # none where the first place is shared
    prize_hands: tuple[PrizeHand, ...] = ()
    rulings: tuple[Ruling, ...] = ()  # its own, and only those in force
    unaudited: bool = False  # totals only
    forfeit: bool = False  # not played, and lost by an entrant who was removed
    sheet: int = 0
    index: int = 0  # among the sheet's results
    first_row: int = 0
    hands: tuple[tuple[int, ...], ...] = ()  # to compare with the opponents' sheet, where each side may keep one
    lines: tuple[ResultLine, ...] = ()  # only where they were asked for

    @property
    def points(self) -> tuple[int, ...]:
        """The totals with the tie point."""
        return tuple(map(add, self.totals, self.tie_point)) if self.tie_point else self.totals

    @property
    def places(self) -> tuple[int, ...]:
        """From 1; those who are level share the better place."""
        return tuple(1 + sum(other > own for other in self.points) for own in self.points)

    @property
    def prizes(self) -> tuple[int, ...]:
        """How many each entrant earned; empty where nobody did."""
        columns = [hand.column for hand in self.prize_hands if hand.earned]
        return tuple(map(columns.count, range(len(self.totals)))) if columns else ()
