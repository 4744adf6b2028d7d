"""Random rounds of any game as a scorer would write them, clean or with one slip.

The sums are kept here a second time on purpose: this scorer is the oracle that the audit is tested against.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from random import Random

from pipeline.game import Points, Rules, settle, tie_point
from pipeline.game.points import minus, plus
from pipeline.sheet import Kind, Row, Sheet, Values
from training.deals import dealer_for
from training.slips import HAND_SLIPS, SLIPS, miswrite_big_points, miswrite_hand, miswrite_sum, slips_for

__all__ = ["SLIPS", "Round", "play", "slips_for"]


@dataclass(frozen=True)
class Round:
    sheet: Sheet
    notation: str
    slip: str | None
    slip_row: int | None
    totals: Points  # each entrant's, of what was really played, before the tie point


def play(
    rules: Rules, rng: Random, *, notation: str | None = None, slip: str | None = None, extras: bool = True
) -> Round:
    """`slip` is one of `slips_for(rules)`, or "any". Extras are penalties, two-line hands and the rarer sums."""
    if slip == "any":
        slip = rng.choice(slips_for(rules))
    for _ in range(1000):
        weights = [{"a3d": 3, "plain": 1.2}.get(name, 1) for name in rules.notations]
        scorer = Scorer(rules, rng, notation or rng.choices(rules.notations, weights)[0], slip, extras)
        scorer.write_round()
        if slip is None or scorer.slip_row is not None:
            totals = scorer.by_entrant(scorer.played)
            return Round(Sheet(tuple(scorer.rows)), scorer.notation, slip, scorer.slip_row, totals)
    raise ValueError(f"no sheet of {rules.name} in {notation} notation has room for the slip {slip}")


class Scorer:
    def __init__(self, rules: Rules, rng: Random, notation: str, slip: str | None, extras: bool) -> None:
        self.rules, self.rng, self.notation, self.slip, self.extras = rules, rng, notation, slip, extras
        self.rows: list[Row] = []
        self.slip_row: int | None = None
        self.entrants = rng.choice(rules.seats) if len(rules.seats) > 1 else rules.table_size
        self.zeros = self.played = self.total = self.part = self.pluses = (0,) * self.entrants * rules.columns_each
        self.running = notation == "running"
        self.nothing = rng.choice([None, None, 0])
        self.length = rules.hands_per_result or rng.randint(8, 40)
        self.hands = self.length * (rng.choice([1, 1, 2, 3, 4, 4, 5, 6, 6, 8]) if rules.several_results else 1)
        self.slip_hand = rng.randint(1, self.hands)
        self.deal = dealer_for(rules, self.entrants, rng)

    def by_entrant(self, points: Points) -> Points:
        each = self.rules.columns_each
        return tuple(sum(points[each * entrant : each * (entrant + 1)]) for entrant in range(self.entrants))

    @property
    def shows_a_miscount(self) -> bool:
        """Running totals of any number of hands are right with a hand more or less."""
        return bool(self.rules.hands_per_result) or not self.running

    def sometimes(self, chance: float) -> bool:
        return self.extras and self.rng.random() < chance

    def slips(self, *kinds: str) -> bool:
        """Whether the slip is made on the line that comes next."""
        if self.slip not in kinds or self.slip_row is not None:
            return False
        self.slip_row = len(self.rows)
        return True

    def write_round(self) -> None:
        rules, rng = self.rules, self.rng
        turn = rules.plain_until or self.hands - 4
        if self.notation == "a3d" and self.sometimes(0.1):
            turn = rng.randint(self.hands // 2, turn)
        sums = {turn} if self.notation == "a3d" or (self.notation == "plain" and rng.random() < 0.7) else set()
        restarts = False
        one_result = not rules.several_results
        if rules.columns_each > 1:
            sums = set() if self.sometimes(0.15) else {self.hands}
        elif not rules.hands_per_result:
            sums = {turn} if self.notation == "plain" and self.sometimes(0.2) else set()
        if rules.several_results:
            sums = set(range(self.length, self.hands + 1, self.length)) if not self.sometimes(0.1) else set()
            restarts = not self.sometimes(0.3)
        carry_over = rng.randint(self.hands // 3, self.hands * 2 // 3) if one_result and self.sometimes(0.12) else 0
        penalties = 0.04 if rules.penalties and (self.slip == "penalty" or self.sometimes(0.35)) else 0
        for hand in range(1, self.hands + 1):
            self.write_hand(hand)
            if rng.random() < penalties:
                self.write_penalty(hand)
            if hand in sums:
                if rules.has_minuses and not carry_over and self.sometimes(0.12):
                    self.write_sum(Kind.SUBTOTAL, self.pluses)
                    self.write_sum(Kind.SUBTOTAL, minus(self.total, self.pluses))
                elif rules.has_minuses and rng.random() < 0.35:
                    self.reduce()
                self.write_sum(Kind.SUBTOTAL, self.part if restarts else self.total, hand >= self.slip_hand)
                self.part = self.zeros
                self.running = self.notation == "a3d"
            elif hand == carry_over:
                self.write_sum(Kind.SUBTOTAL, self.total)
                if rng.random() < 0.6:
                    self.write_sum(Kind.SUBTOTAL, self.total)
        self.write_foot()

    def write_hand(self, hand: int) -> None:
        rules, rng = self.rules, self.rng
        lines = [self.deal(hand)]
        if rules.second_lines and self.sometimes(0.006):
            first = rng.choice([line for line in rules.second_lines if line in rules.legal])
            lines = [first, rng.choice(rules.second_lines[first])][:: rng.choice([1, 1, -1])]
        here = hand == self.slip_hand and len(lines) == 1
        for points in lines:
            self.played = plus(self.played, points)
            origin = self.total if self.running else self.zeros
            shown, counted = plus(origin, points), points
            if here and self.slip in HAND_SLIPS:
                wrong = miswrite_hand(self.slip, points, origin if self.running else None, rules, rng)
                if wrong is not None and self.slips(self.slip):
                    shown, counted = wrong, points if self.slip == "uncarried" else minus(wrong, origin)
            self.count(counted)
            # A gap shows in the numbering only between two hands of one set or round.
            if here and hand % self.length > 1 and self.shows_a_miscount and self.slips("missing-hand"):
                continue
            written = self.as_running(shown, points) if self.running else self.blanked(shown)
            self.rows.append(Row(Kind.HAND, written, hand))
            if here and self.shows_a_miscount and self.slips("extra-hand"):
                if self.running:  # the same running totals again would only be carried over
                    self.count(points)
                    self.played, written = plus(self.played, points), self.total
                self.rows.append(Row(Kind.HAND, written, hand))
        if self.slip == "missing-hand" and self.slip_row is not None and self.slip_hand + 1 == hand:
            self.slip_row = len(self.rows) - len(lines)

    def count(self, points: Points) -> None:
        self.total, self.part = plus(self.total, points), plus(self.part, points)
        self.pluses = plus(self.pluses, tuple(max(value, 0) for value in points))

    def blanked(self, points: Points) -> Values:
        return tuple(value or self.nothing for value in points)

    def as_running(self, totals: Points, points: Points) -> Values:
        """Some scorers leave the cell of one who sits out empty, and others repeat his total."""
        playing = min((rule.playing or self.entrants for rule in self.rules.column_rules), default=self.entrants)
        out = points.index(0) if playing < self.entrants and self.nothing is None else None
        return tuple(None if at == out and total == self.total[at] else total for at, total in enumerate(totals))

    def write_penalty(self, hand: int) -> None:
        points = self.rng.choice([line for line, first in self.rules.penalties.items() if first <= hand])
        self.played = plus(self.played, points)
        if self.slips("penalty"):
            wrong = self.rng.choice([-2, -4, -5, -8])
            points = tuple(wrong if value < 0 else value for value in points)
        self.count(points)
        self.rows.append(Row(Kind.PENALTY, tuple(value or None for value in points)))

    def write_sum(self, kind: Kind, points: Points, may_slip: bool = False) -> None:
        if may_slip and self.slips(kind.value):
            wrong = miswrite_sum(points, self.rules, self.rng)
            if len(points) == len(self.total) and (kind is Kind.TOTAL or self.rng.random() < 0.75):
                self.total = plus(self.total, minus(wrong, points))
            points = wrong
        self.rows.append(Row(kind, points))

    def write_foot(self) -> None:
        if self.slip == "missing-total":
            # A last subtotal that holds everything serves as the total.
            partial = self.rules.several_results and self.rows[-1].written != self.total
            if self.rows[-1].kind is Kind.HAND or partial or self.rules.columns_each > 1:
                self.slip_row = len(self.rows) - 1
            return
        point = tie_point(self.total, self.rules)
        way = self.rng.choice(["before", "after", "line"]) if any(point) and self.slip != "total" else "before"
        if self.rules.columns_each > 1:
            self.write_joined_total()
            return
        self.write_sum(Kind.TOTAL, plus(self.total, point) if way == "after" else self.total, may_slip=True)
        if way == "line":
            self.rows.append(Row(Kind.PENALTY, tuple(value or None for value in point)))
            self.write_sum(Kind.TOTAL, plus(self.total, point))
        if self.rules.big_points and self.rng.random() < 0.55:
            big = settle(self.total, self.rules).big
            self.rows.append(
                Row(Kind.BIG_POINTS, miswrite_big_points(big, self.rng) if self.slips("big-points") else big)
            )

    def write_joined_total(self) -> None:
        """Each entrant's columns together, in his first one."""
        self.write_sum(Kind.TOTAL, self.by_entrant(self.total), may_slip=True)
        rest = [self.nothing] * (self.rules.columns_each - 1)
        self.rows[-1] = Row(Kind.TOTAL, tuple(cell for total in self.rows[-1].written for cell in (total, *rest)))

    def reduce(self) -> None:
        """Rule 24: strike out entries of a column that cancel, in pairs and then in threes."""
        for column in range(len(self.zeros)):
            left: dict[float, list[int]] = defaultdict(list)
            for index, row in enumerate(self.rows):
                if row.kind is Kind.HAND and (value := row.written[column]):
                    left[value].append(index)
            groups: list[tuple[float, ...]] = [(value, -value) for value in left if value > 0]
            if self.rng.random() < 0.5:
                groups += [(one, other, -one - other) for one in left for other in left if one < other != -one]
            for group in groups:
                while len(set(group)) == len(group) and all(left.get(value) for value in group):
                    for value in group:
                        index = left[value].pop(0)
                        self.rows[index] = replace(self.rows[index], struck=(*self.rows[index].struck, column))
