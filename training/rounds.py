"""Random rounds of any game as a scorer would write them, clean or with one slip."""

from collections import defaultdict
from dataclasses import dataclass, replace
from random import Random

from pipeline.game import Points, Rules, settle, tie_point
from pipeline.game.points import minus, plus
from pipeline.sheet import Kind, Row, Sheet, Values
from training.slips import HAND_SLIPS, SLIPS, miswrite_big_points, miswrite_hand, miswrite_sum, slips_for

__all__ = ["SLIPS", "Round", "play", "slips_for"]


@dataclass(frozen=True)
class Round:
    sheet: Sheet
    notation: str
    slip: str | None
    slip_row: int | None
    totals: Points  # of what was really played, before the tie point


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
            return Round(Sheet(tuple(scorer.rows)), scorer.notation, slip, scorer.slip_row, scorer.played)
    raise ValueError(f"no sheet of {rules.name} in {notation} notation has room for the slip {slip}")


class Scorer:
    def __init__(self, rules: Rules, rng: Random, notation: str, slip: str | None, extras: bool) -> None:
        self.rules, self.rng, self.notation, self.slip, self.extras = rules, rng, notation, slip, extras
        self.rows: list[Row] = []
        self.slip_row: int | None = None
        self.zeros = self.played = self.total = self.part = self.pluses = (0,) * rules.columns
        self.running = notation == "running"
        self.nothing = rng.choice([None, None, 0])
        self.hands = rules.hands or (rules.set_length or 1) * rng.choice([1, 1, 2, 3, 4, 4, 5, 6, 6, 8])
        self.slip_hand = rng.randint(1, self.hands)
        # Every table plays differently, so that no reader can lean on the shares in the rules file.
        spread = rng.uniform(0.5, 1.1)
        self.weights = [share**spread for share in rules.legal.values()]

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
        if rules.set_length:
            sums = set(range(rules.set_length, self.hands + 1, rules.set_length)) if not self.sometimes(0.1) else set()
            restarts = not self.sometimes(0.3)
        carry_over = rng.randint(self.hands // 3, self.hands * 2 // 3) if rules.hands and self.sometimes(0.12) else 0
        penalties = 0.04 if rules.penalties and (self.slip == "penalty" or self.sometimes(0.35)) else 0
        for hand in range(1, self.hands + 1):
            self.write_hand(hand)
            if rng.random() < penalties:
                self.write_penalty(hand)
            if hand in sums:
                if rules.hands and not carry_over and self.sometimes(0.12):
                    self.write_sum(Kind.SUBTOTAL, self.pluses)
                    self.write_sum(Kind.SUBTOTAL, minus(self.total, self.pluses))
                elif rules.hands and rng.random() < 0.35:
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
        lines = rng.choices(list(rules.legal), self.weights)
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
            if here and hand % (rules.set_length or self.hands) > 1 and self.slips("missing-hand"):
                continue
            written = shown if self.running else self.blanked(shown)
            self.rows.append(Row(Kind.HAND, written, hand))
            if here and self.slips("extra-hand"):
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
            if kind is Kind.TOTAL or self.rng.random() < 0.75:
                self.total = plus(self.total, minus(wrong, points))
            points = wrong
        self.rows.append(Row(kind, points))

    def write_foot(self) -> None:
        if self.slip == "missing-total":
            # A last subtotal that holds everything serves as the total.
            if self.rows[-1].kind is Kind.HAND or (self.rules.set_length and self.rows[-1].written != self.total):
                self.slip_row = len(self.rows) - 1
            return
        point = tie_point(self.total, self.rules)
        way = self.rng.choice(["before", "after", "line"]) if any(point) and self.slip != "total" else "before"
        self.write_sum(Kind.TOTAL, plus(self.total, point) if way == "after" else self.total, may_slip=True)
        if way == "line":
            self.rows.append(Row(Kind.PENALTY, tuple(value or None for value in point)))
            self.write_sum(Kind.TOTAL, plus(self.total, point))
        if self.rules.big_points and self.rng.random() < 0.55:
            big = settle(self.total, self.rules).big
            self.rows.append(
                Row(Kind.BIG_POINTS, miswrite_big_points(big, self.rng) if self.slips("big-points") else big)
            )

    def reduce(self) -> None:
        """Rule 24: strike out entries of a column that cancel, in pairs and then in threes."""
        for column in range(self.rules.columns):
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
