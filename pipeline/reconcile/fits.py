"""How well one line's ink suits a role, with the line taken at its likeliest. Costs are negative log-probabilities."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np

from pipeline.game import Points
from pipeline.game.points import minus, plus
from pipeline.game.roles import OPENS_HAND
from pipeline.game.slips import SlipModel, slip_model
from pipeline.game.writeup import Setup, WriteUp
from pipeline.reconcile.ink import Ink, in_halves
from pipeline.reconcile.options import (
    Options,
    as_points,
    as_running,
    hand_options,
    log_priors,
    own_values,
    penalty_options,
    sum_options,
)
from pipeline.sheet import Role

CLEAR_LEAD = 3.0  # chosen; in natural logs, how far a line's best reading is ahead of any other
PLAUSIBLE = 5.0  # chosen: a reading that is this much less likely than the best one may still be the true one


class LineFit(NamedTuple):
    cost: float
    form: int  # the place of the best option
    meant: Points  # the hand that was played; zeros for a sum
    error: Points  # what is written, less what should be
    lost: int = 0  # the hands that a sum holds beyond those written above it


def fit_role(ink: Ink, role: Role, write_up: WriteUp, setup: Setup, *, labelled: bool = False) -> LineFit | None:
    """None if the role has nothing that a line could rightly say. `labelled`: a printed label names the role."""
    running = write_up.shows_running(role)
    if role in OPENS_HAND and (fit := clear_hand(ink, write_up.total if running else setup.zeros, setup)):
        return fit
    totals = np.array([write_up.total]) if running else None
    options: Options | None
    if role in OPENS_HAND:
        options = hand_options(ink, setup, totals, halves=True)
    elif role is Role.PENALTY:
        options = penalty_options(setup, write_up.hands + 1, hands_too=labelled)
    elif not (right_values := list(write_up.right_values(role, setup))):
        options = None
    elif role is Role.SECOND:
        options = own_values(right_values) if totals is None else as_running(own_values(right_values), totals)
    elif role is Role.BIG:
        ink, options = ink.in_halves, sum_options(in_halves(np.array(right_values)))
    else:
        options = sum_options(right_values)
    return options and best_fit(ink, options, slip_model(role, running, setup.rules))


def clear_hand(ink: Ink, origin: Points, setup: Setup) -> LineFit | None:
    """The short way for most lines: the best reading is a listed hand, and no other hand is near enough to matter."""
    hand = minus(as_points(ink.best), origin)
    if (share := setup.rules.legal.get(hand)) and ink.leads[0] > CLEAR_LEAD:
        return LineFit(-sum([values[0][0] for values in ink.ranked]) - log(share), 0, hand, setup.zeros)
    return None


def best_fit(ink: Ink, options: Options, model: SlipModel) -> LineFit:
    """The option that the ink suits best, where any cell may also be a slip and say what it seems to say."""
    as_right = ink.likelihoods(options.rows)
    clean = as_right.sum(axis=1) + options.priors
    form = int(clean.argmax())
    cost, error = -float(clean[form]), 0 * ink.best
    if as_right[form].sum() < ink.best_likelihoods.sum() + log(model.rate):  # or else no slip could do better
        as_slip = ink.best_likelihoods + np.log(model.rate * model.cell_chances(options.rows, ink.best))
        other = int((np.maximum(as_right, as_slip).sum(axis=1) + options.priors).argmax())
        right = options.rows[other]
        writings = np.stack([np.where(as_right[other] >= as_slip[other], right, ink.best), ink.best])
        slips = model.log_chances(right, writings) + ink.likelihoods(writings).sum(axis=1) + options.priors[other]
        if -slips.max() < cost:
            cost, form, error = -float(slips.max()), other, writings[slips.argmax()] - right
    return LineFit(cost, form, as_points(options.points[form]), as_points(error))


def fits_with_a_hand_lost(ink: Ink, role: Role, write_up: WriteUp, setup: Setup) -> Iterator[LineFit]:
    """A sum that is off by just one hand: that hand was not written or not found, or it stands there twice."""
    rules = setup.rules
    if not write_up.hands or (role is Role.TOTAL and rules.columns_each > 1):
        return  # such a total does not show each column's share of that hand
    right = next(iter(write_up.right_values(role, setup)))
    too_few = (setup.hands is None or write_up.hands < setup.hands) and (role is Role.TOTAL or not write_up.running)
    for lost in [1] * too_few + [-1] * (write_up.hands > 1 and not write_up.running):
        if rules.legal:
            sums = np.array(right) + lost * hand_options(ink, setup).rows
        else:
            sums = ink.readings[[rules.allows(as_points(lost * (line - right))) for line in ink.readings]]
        likelihoods = ink.likelihoods(sums).sum(axis=1)
        if len(sums) and likelihoods.max() > ink.best_likelihoods.sum() - PLAUSIBLE:
            error = minus(as_points(sums[likelihoods.argmax()]), right)
            # Where many lines are legal hands, being off by one is no evidence unless it is a likely one.
            prior = 0.0 if rules.legal else log_priors(np.array([error]), rules.column_rules)[0]
            yield LineFit(-float(likelihoods.max() + prior), 0, setup.zeros, error, lost)


def with_unwritten(write_up: WriteUp, points: Points) -> WriteUp:
    sums = write_up.sums
    return write_up._replace(sums=sums._replace(total=plus(sums.total, points), part=plus(sums.part, points)))
