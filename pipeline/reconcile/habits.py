"""What scorers tend to write: how probable each right line is, how often they slip, and into what."""

from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from pipeline.game import Rules
from pipeline.reconcile.ink import Floats, Ints
from pipeline.verdict.audit.tally import Role

FARTHEST = 200


class Options(NamedTuple):
    rows: Ints
    priors: Floats  # logs


class Habit(NamedTuple):
    rate: float  # of slips, a line
    carried: float  # the share of them that the later sums carry on
    sign: float  # the share that are a wrong sign
    sizes: Floats  # the probability of being off by 0, 1, 2... in a given direction


def sizes(usual: dict[int, float], rest: float, reach: float) -> Floats:
    chances: Floats = rest / (2 * reach) * np.exp(-np.arange(FARTHEST + 1) / reach) + 1e-4
    for size, chance in usual.items():
        chances[size] += chance / 2
    return chances


MISWRITTEN = sizes({1: 0.08, 2: 0.12, 10: 0.06}, 0.3, 9.0)
MISCOUNTED = sizes({1: 0.12, 2: 0.16, 4: 0.08, 10: 0.18, 20: 0.05}, 0.35, 12.0)
HAND = Habit(0.006, 0.8, 0.45, MISWRITTEN)
GAME = Habit(0.008, 0.8, 0.0, sizes({1: 0.2, 2: 0.8, 3: 0.3, 5: 0.2}, 0.5, 8.0))
RUNNING = Habit(0.008, 0.8, 0.1, MISCOUNTED)
SUBTOTAL = Habit(0.03, 0.8, 0.08, MISCOUNTED)
TOTAL = Habit(0.05, 0.8, 0.08, MISCOUNTED)
BIG = Habit(0.05, 0.5, 0.001, sizes({1: 0.1, 2: 0.7, 4: 0.25, 6: 0.2, 8: 0.1}, 0.1, 4.0))  # in halves


def habit_of(role: Role, running: bool, rules: Rules) -> Habit:
    if role in (Role.OWN, Role.RUNNING, Role.SECOND, Role.PENALTY):
        return RUNNING if running else HAND if rules.zero_sum else GAME
    return {Role.TOTAL: TOTAL, Role.TIE: TOTAL, Role.BIG: BIG}.get(role, SUBTOTAL)


def slip_priors(right: Ints, written: Ints, habit: Habit) -> Floats:
    """For each right line and each written one, the log-probability that a slip makes this of that."""
    right, written = right[:, None, :], written[None, :, :]
    error = written - right
    wrong = error != 0
    cells = habit.sizes[np.minimum(np.abs(error), FARTHEST)] + habit.sign * (written == -right)
    cells = np.where(wrong, cells / right.shape[2], 1.0)
    count = wrong.sum(axis=2)
    apart = cells.prod(axis=2) * np.where(count == 1, 0.75, 0.1)
    # A scorer who knows that the line must balance makes the same mistake for several players.
    together = (error.sum(axis=2) == 0) * cells.min(axis=2) * np.where(count == 2, 0.2, 0.05)
    with np.errstate(divide="ignore"):
        priors: Floats = np.log((apart + together + 1e-9) * (count > 0)) + log(habit.rate)
    return priors


@cache
def whole_hands(rules: Rules) -> Options:
    return Options(np.array(list(rules.legal)), np.log(list(rules.legal.values())))


@cache
def hand_lines(rules: Rules) -> Options:
    """The lines that can open a hand: a whole one, or a half that a second line completes."""
    halves = [line for line in rules.second_lines if line not in rules.legal]
    priors = [*rules.legal.values(), *[min(rules.legal.values())] * len(halves)]
    return Options(np.array([*rules.legal, *halves]), np.log(priors))


def equally(rows: object) -> Options:
    array = np.array(rows)
    return Options(array, np.full(len(array), -log(len(array))))
