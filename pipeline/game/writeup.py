"""A sheet's write-up so far, and what its next line should say in each role."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pipeline.game.outcome import settle, tie_point
from pipeline.game.penalties import penalty_lines
from pipeline.game.points import Points, minus, plus
from pipeline.game.roles import HALVES, HANDS, OPENS_HAND, SCORING
from pipeline.game.rules import Rules
from pipeline.game.sums import SHOWN, Sums, ends_part, update_of, updated, weighted_sum
from pipeline.sheet import Role


@dataclass(frozen=True)
class Setup:
    """What is known before the first line is read."""

    rules: Rules
    width: int  # the sheet's columns of points
    hands: int | None  # on the whole sheet: the judge's number for a shortened round, or else the rules'
    scorer: int | None = None  # an entrant, counted from the left
    lowest: int | None = None

    @cached_property
    def zeros(self) -> Points:
        return (0,) * self.width

    @cached_property
    def hands_per_result(self) -> int | None:
        """Where the sheet is cut into results of so many hands."""
        return self.rules.hands_per_result if self.rules.several_results and self.hands is None else None

    @cached_property
    def may_sit_out(self) -> bool:
        return any(rule.playing for rule in self.rules.column_rules)


class WriteUp(NamedTuple):
    sums: Sums
    hands: int = 0
    fined: int = 0  # the sum of one-sided penalties
    running: bool = False  # hands are now written as running totals
    closed: bool = False  # by a total
    tie_shown: bool = False
    last: Role | None = None
    half_open: bool = False  # the last line was the first of the pluses and the minuses
    first_line: Points = ()  # the last line's points, if a second line may follow it
    unsummed: bool = False  # a hand has been written since the last subtotal

    @classmethod
    def start(cls, setup: Setup) -> "WriteUp":
        return cls(Sums(setup.zeros, setup.zeros, setup.zeros, setup.zeros))

    @property
    def total(self) -> Points:
        return self.sums.total

    @property
    def balanced(self) -> bool:
        return sum(self.total) == self.fined

    @property
    def lacks_subtotal(self) -> bool:
        """Whether running totals that began here would have no subtotal to start from."""
        return self.unsummed and not self.running

    def is_complete(self, setup: Setup) -> bool:
        if setup.hands is not None:
            return self.hands >= setup.hands
        return self.hands > 0 and self.hands % (setup.hands_per_result or 1) == 0

    def needs_second_line(self, setup: Setup) -> bool:
        return bool(self.first_line) and not setup.rules.allows(self.first_line)

    def shows_running(self, role: Role) -> bool:
        return role is Role.RUNNING or (role is Role.SECOND and self.running)

    def right_values(self, role: Role, setup: Setup, hand: int | None = None) -> Collection[Points]:
        """What a line that opens no hand may say. `hand` is the one that a penalty names as its own."""
        rules = setup.rules
        match role:
            case Role.SECOND:
                return rules.second_lines[self.first_line]
            case Role.PENALTY:
                return penalty_lines(rules, setup.width, hand or self.hands + 1, bool(hand))
            case Role.TOTAL:
                total = rules.by_column(rules.by_entrant(self.total))
                with_tie_point = [plus(total, point) for point in self.tie_points(setup)]
                return with_tie_point if self.tie_shown and with_tie_point else [total, *with_tie_point]
            case Role.TIE:
                return self.tie_points(setup)
            case Role.BIG:
                outcome = settle(
                    rules.by_entrant(self.total), rules, setup.scorer, setup.lowest, balanced=self.balanced
                )
                return [rules.by_column(outcome.big)]  # type: ignore[arg-type]  # the one line that may hold halves
        return [weighted_sum(self.sums, weights) for weights in SHOWN[role]]

    def allows(self, role: Role, value: Points, setup: Setup, hand: int | None = None) -> bool:
        """For a hand, `value` is its own points, also where it shows running totals."""
        return setup.rules.allows(value) if role in OPENS_HAND else value in self.right_values(role, setup, hand)

    def tie_points(self, setup: Setup) -> list[Points]:
        rules = setup.rules
        point = tie_point(rules.by_entrant(self.total), rules, setup.scorer, setup.lowest, balanced=self.balanced)
        return [rules.by_column(point)] if any(point) else []

    def with_total(self, total: Points) -> "WriteUp":
        return self._replace(sums=self.sums._replace(total=total))

    def step_to(self, running_totals: Points, setup: Setup, empty: Collection[int] = ()) -> Points:
        """A hand's own points, from its running totals. An empty cell is 0, or belongs to someone who sat out."""
        step = minus(running_totals, self.total)
        if not (empty and setup.may_sit_out):
            return step
        steps = [*((*step[:column], 0, *step[column + 1 :]) for column in empty), step]
        must_sit_out = any(len(step) > (rule.playing or len(step)) for rule in setup.rules.column_rules)
        return min(steps, key=lambda own: (not setup.rules.allows(own), must_sit_out and all(own), abs(sum(own))))

    def after(self, role: Role, change: Points, setup: Setup, meant: Points = ()) -> "WriteUp":
        """The write-up one line on. `change` is what the scorer takes into his sums from it: a hand's points, or the
        amount by which a sum was wrong. `meant` is the hand that was played, where that is something else."""
        opens, hand = role in OPENS_HAND, meant or change
        return WriteUp(
            updated(self.sums, update_of(role, self.half_open), change),
            self.hands + opens,
            self.fined + (sum(change) if role is Role.PENALTY else 0),
            self.running or role is Role.RUNNING,
            self.closed or role is Role.TOTAL,
            self.tie_shown or role is Role.TIE,
            role,
            role in HALVES and not self.half_open,
            hand if opens and hand in setup.rules.second_lines else (),
            role in HANDS or (self.unsummed and (role in SCORING or not ends_part(role, self.half_open))),
        )
