"""What a line may rightly say, with the prior probability of each option."""

from collections.abc import Collection
from functools import cache, lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from pipeline.game import Points, Rules
from pipeline.game.hands import ColumnRule
from pipeline.game.penalties import penalty_lines
from pipeline.game.writeup import Setup
from pipeline.reconcile.ink import Floats, Ink, Ints, distinct_rows

# All chosen. Where the rules list no hands, an entry's size falls off as a power law beyond a typical number of steps.
SHARED_PENALTY = 0.05  # the probability of each further penalty on one line
TYPICAL_SHARE, NO_SHARE = 20, 0.15  # in a column with a fixed sum: that size, and the probability of 0
TYPICAL_BONUS, NO_BONUS = 10, 0.2  # in any other column; flatter than play, since the reader expects empty cells too
SAME_SIZE = 0.6  # the probability that an entry is as large as another of its hand
STAKES = (1, 1, 5, 10, 25, 100)  # equally probable units of all entries, where hands add up to 0
ODD_HAND, ODD_HAND_SLOPE = (
    -11.0,
    0.2,
)  # below this log-prior it falls more slowly: some tables play such hands throughout
NOBODY_SCORES = 0.02  # makes a hand of zeros rarer than its entries would have it


class Options(NamedTuple):
    rows: Ints  # as they would stand on the paper
    priors: Floats  # natural logs
    points: Ints  # what each adds to the sums: a hand's own values, and nothing for a sum
    origins: Ints  # the running totals or state that each follows

    def only(self, chosen: Ints) -> "Options":
        return Options(*(field[chosen] for field in self))  # type: ignore[arg-type]


def own_values(rows: object, priors: object = None) -> Options:
    """Lines that show their own points. They are equally probable unless `priors` are given."""
    array = np.array(rows)
    logs = np.full(len(array), -log(len(array))) if priors is None else np.log(np.array(priors))
    return Options(array, logs, array, np.zeros(len(array), np.int64))


def sum_options(rows: object) -> Options:
    options = own_values(rows)
    return options._replace(points=np.zeros_like(options.rows, np.int64))


@cache
def listed_hands(rules: Rules, halves: bool = False) -> Options:
    """With `halves`, also the lines that need a second line to complete their hand."""
    rarest = min(rules.legal.values())
    shares = rules.legal | {line: rarest for line in rules.second_lines if halves and line not in rules.legal}
    return own_values(list(shares), list(shares.values()))


@lru_cache(maxsize=1024)
def penalty_options(setup: Setup, hand: int, *, hands_too: bool = True, or_nothing: bool = False) -> Options | None:
    """Two penalties that are paid to the table can look like a hand, and are left out unless `hands_too`."""
    lines = penalty_lines(setup.rules, setup.width, hand)
    shares = {line: SHARED_PENALTY ** (len(singles) - 1) for line, singles in lines.items()}
    shares = {line: share for line, share in shares.items() if hands_too or share == 1 or not setup.rules.allows(line)}
    shares |= {setup.zeros: 1.0} if or_nothing else {}
    return own_values(list(shares), np.array(list(shares.values())) / sum(shares.values())) if shares else None


def hand_options(ink: Ink, setup: Setup, totals: Ints | None = None, *, halves: bool = False) -> Options:
    """The legal hands that this line may be: its own values, or running totals that go on from any of `totals`."""
    if setup.rules.column_rules:
        return hands_near(ink, setup, totals)
    hands = listed_hands(setup.rules, halves)
    return hands if totals is None else as_running(hands, totals)


def as_running(hands: Options, totals: Ints) -> Options:
    if len(totals) == 1:
        return hands._replace(rows=hands.rows + totals)
    origins, chosen = np.divmod(np.arange(len(totals) * len(hands.rows)), len(hands.rows))
    points = hands.points[chosen]
    return Options(totals[origins] + points, hands.priors[chosen], points, origins)


def hands_near(ink: Ink, setup: Setup, totals: Ints | None) -> Options:
    """Where hands are too many to list: the legal readings, and those that one changed cell makes legal."""
    rules, each = setup.rules, setup.rules.columns_each
    starts = np.zeros((1, setup.width), np.int64) if totals is None else totals
    rows, _, _, origins = as_running(own_values(ink.variants), 0 * starts)
    points = rows - starts[origins]
    for column in ink.empty_columns if totals is not None and setup.may_sit_out else ():
        empty = np.flatnonzero(rows[:, column] == 0)
        sat_out = points[empty] * (np.arange(setup.width) != column)
        rows, points, origins = np.r_[rows, rows[empty]], np.r_[points, sat_out], np.r_[origins, origins[empty]]
    for first, rule in enumerate(rules.column_rules):
        if rule.sum is not None:
            units = np.eye(setup.width, dtype=np.int64)[first::each, None]
            changes = units * (rule.sum - points[:, first::each].sum(axis=1, keepdims=True))
            rows, points = ((lines + changes).reshape(-1, setup.width) for lines in (rows, points))
            origins = np.tile(origins, len(units))
    nearest = np.array(rules.nearest_hands(tuple((ink.best - starts[0]).tolist())))
    rows, points = np.r_[rows, starts[0] + nearest], np.r_[points, nearest]
    origins = np.r_[origins, np.zeros(len(nearest), np.int64)]

    legal = ((rows == starts[origins] + points) | ((rows == 0) & (points == 0))).all(axis=1)
    for first, rule in enumerate(rules.column_rules):
        for kept in rule.checks(list(points.T[first::each])).values():
            legal &= kept
    chosen = np.flatnonzero(legal)
    chosen = chosen[distinct_rows(np.c_[rows, points, origins][chosen])[0]]
    return Options(rows[chosen], log_priors(points[chosen], rules.column_rules), points[chosen], origins[chosen])


def log_priors(hands: Ints, column_rules: Collection[ColumnRule]) -> Floats:
    """Small entries are likelier than large ones, stakes are often round, and most games pay several players alike."""
    priors = np.where(hands.any(axis=1), 0.0, log(NOBODY_SCORES))
    for first, rule in enumerate(column_rules):
        sizes = np.sort(np.abs(hands[:, first :: len(column_rules)]) // rule.step, axis=1)
        if rule.sum is None:
            priors += size_priors(sizes, TYPICAL_BONUS, NO_BONUS).sum(axis=1)
            continue
        stakes = np.array(STAKES if rule.sum == 0 else [1])[:, None, None]
        free = size_priors(sizes[:, :-1] // stakes, TYPICAL_SHARE, NO_SHARE)  # the largest follows from the sum
        later = np.where(np.diff(sizes[:, :-1]) == 0, log(SAME_SIZE), log(1 - SAME_SIZE) + free[..., 1:])
        by_stake = np.exp(free[..., 0] + later.sum(axis=-1)) * (sizes % stakes == 0).all(axis=-1)
        priors += np.log(by_stake.mean(axis=0) / sizes.shape[1])
    return np.maximum(priors, ODD_HAND + ODD_HAND_SLOPE * (priors - ODD_HAND))


def size_priors(sizes: Ints, typical: int, of_zero: float) -> Floats:
    return np.log(np.where(sizes == 0, of_zero, (1 - of_zero) * typical / (sizes + typical) / (sizes + typical - 1.0)))


def as_points(row: Ints) -> Points:
    return tuple(row.tolist())
