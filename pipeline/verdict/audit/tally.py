"""The scorer's head, line by line: what he may write next, and what that line should then say."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from operator import add, sub
from typing import NamedTuple

from pipeline.game import Points, Rules, settle, tie_point
from pipeline.sheet import Kind


class Role(Enum):
    """What a line is for. Its kind is what the user sees of that."""

    OWN = "a hand's own values"
    RUNNING = "a hand as running totals"
    SECOND = "the second line of a hand"
    PENALTY = "a penalty"
    SUM = "the sum of all so far"
    PART = "the sum since the last subtotal"
    PLUSES = "the sum of the pluses"
    MINUSES = "the sum of the minuses"
    TOTAL = "the total"
    TIE = "the tie point"
    BIG = "the big points"


HANDS = (Role.OWN, Role.RUNNING, Role.SECOND)
SCORING = (*HANDS, Role.PENALTY)
HALVES = (Role.PLUSES, Role.MINUSES)
SUBTOTALS = (Role.SUM, Role.PART, *HALVES)
KINDS = dict.fromkeys(HANDS, Kind.HAND) | dict.fromkeys(SUBTOTALS, Kind.SUBTOTAL)
KINDS |= {Role.PENALTY: Kind.PENALTY, Role.TIE: Kind.PENALTY, Role.TOTAL: Kind.TOTAL, Role.BIG: Kind.BIG_POINTS}

NO_SUBTOTAL = 14.0
"""The cost of changing to running totals with no subtotal, which is a slip. Costs are minus log-probabilities."""


def plus(one: Points, other: Points) -> Points:
    return tuple(map(add, one, other))


def minus(one: Points, other: Points) -> Points:
    return tuple(map(sub, one, other))


@dataclass(frozen=True)
class Setup:
    """What is known before the first line is read."""

    rules: Rules
    hands: int | None  # the judge's number for a shortened round, or else the rules'
    scorer: int | None = None
    lowest: int | None = None

    @property
    def zeros(self) -> Points:
        return (0,) * self.rules.columns


class Tally(NamedTuple):
    total: Points  # as the scorer believes it: with the slips that he carried on
    part: Points  # the same since the last subtotal
    pluses: Points
    part_pluses: Points
    hands: int = 0
    fined: int = 0  # the sum of one-sided penalties
    running: bool = False
    closed: bool = False  # by a total
    tie_shown: bool = False
    last: Role | None = None
    half_open: bool = False  # the last line was the first of the pluses and the minuses
    line: Points = ()  # the last line's points, if a second line may follow it
    unsummed: bool = False  # a hand has been written since the last subtotal

    @classmethod
    def start(cls, setup: Setup) -> "Tally":
        return cls(setup.zeros, setup.zeros, setup.zeros, setup.zeros)

    def complete(self, setup: Setup) -> bool:
        if setup.hands is not None:
            return self.hands >= setup.hands
        return self.hands > 0 and self.hands % (setup.rules.set_length or 1) == 0

    def half_a_hand(self, setup: Setup) -> bool:
        return bool(self.line) and self.line not in setup.rules.legal

    @property
    def lacks_subtotal(self) -> bool:
        """Whether running totals that began here would have no subtotal to start from."""
        return self.unsummed and not self.running

    def moves(self, setup: Setup) -> Iterator[tuple[Role, float]]:
        """The roles that the next line may have, each with its cost."""
        rules = setup.rules
        if self.line:
            yield Role.SECOND, 0.0 if self.half_a_hand(setup) else 1.0
            if self.half_a_hand(setup):
                return
        complete = self.complete(setup)
        if not self.closed:
            yield from self.hand_moves(setup)
            yield from self.subtotal_moves(setup)
        yield Role.PENALTY, 5.0 if rules.penalties else 12.0
        if self.closed:
            yield Role.TOTAL, 0.0 if KINDS.get(self.last or Role.TOTAL) is Kind.PENALTY else 5.0
        else:
            yield Role.TOTAL, 0.0 if complete else 9.0
        if "tie_point" in rules.settings and not self.tie_shown and (self.closed or complete):
            yield Role.TIE, 2.0 if self.closed else 4.0
        if rules.big_points:
            yield Role.BIG, 11.0 if self.last is Role.BIG else 0.3 if self.closed else 2.0 if complete else 11.0

    def hand_moves(self, setup: Setup) -> Iterator[tuple[Role, float]]:
        rules = setup.rules
        extra = 0.0 if setup.hands is None or self.hands < setup.hands else 9.0 if self.hands == setup.hands else 3.0
        if self.running:
            yield Role.RUNNING, extra
            return
        a3d, turn = "a3d" in rules.notations, self.hands == rules.plain_until
        if "plain" in rules.notations or (a3d and self.hands < (rules.plain_until or self.hands + 1)):
            yield Role.OWN, extra + turn
        if self.hands == 0:
            if "running" in rules.notations:
                yield Role.RUNNING, 1.0
        elif a3d and self.lacks_subtotal:
            yield Role.RUNNING, extra + NO_SUBTOTAL
        elif a3d:
            yield Role.RUNNING, extra + (0.3 if turn else 2.0)

    def subtotal_moves(self, setup: Setup) -> Iterator[tuple[Role, float]]:
        rules = setup.rules
        if self.half_open:
            yield (Role.MINUSES if self.last is Role.PLUSES else Role.PLUSES), 0.0
        usual = self.hands == rules.plain_until or (bool(rules.set_length) and self.complete(setup))
        if self.last in SUBTOTALS:
            yield Role.SUM, 8.0 if self.half_open else 3.0
            return
        yield Role.SUM, 0.5 if usual else 5.0
        if self.part != self.total:
            yield Role.PART, 0.4 if usual and rules.set_length else 6.0
        if self.hands and not self.running and not rules.set_length:
            yield Role.PLUSES, 3.0 if usual or self.complete(setup) else 8.0
            yield Role.MINUSES, 5.0 if usual or self.complete(setup) else 10.0

    def end_cost(self, setup: Setup) -> float:
        if self.half_a_hand(setup):
            return float("inf")
        return 0.0 if self.closed else 8.0 if self.complete(setup) else 12.0

    def shows_running(self, role: Role) -> bool:
        return role is Role.RUNNING or (role is Role.SECOND and self.running)

    def right_values(self, role: Role, setup: Setup) -> Collection[Points]:
        """What a line may say. For a hand these are its own values, also where it shows running totals."""
        rules = setup.rules
        match role:
            case Role.OWN | Role.RUNNING:
                return rules.legal
            case Role.SECOND:
                return rules.second_lines[self.line]
            case Role.PENALTY:
                return [line for line, first in rules.penalties.items() if first <= self.hands + 1]
            case Role.SUM:
                return [self.total]
            case Role.PART:
                return [self.part]
            case Role.PLUSES:
                return [self.pluses, self.part_pluses]
            case Role.MINUSES:
                signed = [minus(self.total, self.pluses), minus(self.part, self.part_pluses)]
                return signed + [minus(setup.zeros, line) for line in signed]
            case Role.TOTAL:
                after = [plus(self.total, point) for point in self.tie_points(setup)]
                return after if self.tie_shown and after else [self.total, *after]
            case Role.TIE:
                return self.tie_points(setup)
            case Role.BIG:
                outcome = settle(self.total, rules, setup.scorer, setup.lowest, balanced=self.balanced)
                return [outcome.big]  # type: ignore[list-item]  # the one line that may hold halves

    @property
    def balanced(self) -> bool:
        return sum(self.total) == self.fined

    def tie_points(self, setup: Setup) -> list[Points]:
        point = tie_point(self.total, setup.rules, setup.scorer, setup.lowest, balanced=self.balanced)
        return [point] if any(point) else []

    def shifted(self, change: Points) -> "Tally":
        return self._replace(total=plus(self.total, change))

    def after(self, role: Role, change: Points, setup: Setup, meant: Points = ()) -> "Tally":
        """The tally one line on. `change` is what the scorer takes into his sums from it: a hand's points, or the
        amount by which a sum was wrong. `meant` is the hand that was played, where that is something else."""
        total = plus(self.total, change)
        if role in SCORING:
            gains = tuple([max(value, 0) for value in change])
            opens, hand = role in (Role.OWN, Role.RUNNING), meant or change
            return Tally(
                total,
                plus(self.part, change),
                plus(self.pluses, gains),
                plus(self.part_pluses, gains),
                self.hands + opens,
                self.fined + (sum(change) if role is Role.PENALTY else 0),
                self.running or role is Role.RUNNING,
                self.closed,
                self.tie_shown,
                role,
                line=hand if opens and hand in setup.rules.second_lines else (),
                unsummed=self.unsummed or role in HANDS,
            )
        half_open = role in HALVES and not self.half_open
        restarts = role in SUBTOTALS and not half_open
        gained = change if role is Role.PLUSES else setup.zeros
        return Tally(
            total,
            setup.zeros if restarts else plus(self.part, change),
            plus(self.pluses, gained),
            setup.zeros if restarts else plus(self.part_pluses, gained),
            self.hands,
            self.fined,
            self.running,
            self.closed or role is Role.TOTAL,
            self.tie_shown or role is Role.TIE,
            role,
            half_open,
            unsummed=self.unsummed and not restarts,
        )
