"""What each line is for: a hand, a sum, a penalty, or nothing of the game's.

The values are only sketched here, each line taken at its likeliest. They are weighed in earnest once the roles
are known.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from pipeline.game import Points
from pipeline.reconcile.blocks import Line
from pipeline.reconcile.habits import Options, equally, hand_lines, whole_hands
from pipeline.reconcile.ink import Ink, Ints, is_a_minus
from pipeline.reconcile.numbering import Hint, hints
from pipeline.verdict.audit.tally import HANDS, NO_SUBTOTAL, SCORING, Role, Setup, Tally, minus

BEAM = 24
FEW_SLIPS = 2
NARROW, WIDE = 5.9, 22.0  # how far behind the best a plan is still followed
PLAIN_FIT = 9.5  # a line that costs less than this as a hand is taken for nothing unusual
LOST_LINE = 9.0  # a hand that the scorer counted and the reader did not find, or the other way round
SHOWN_BY_NUMBERS = 2.0  # the same where the hands' numbers jump
IN_TITLE = 6.0
WRONG_CELL = {True: 8.0, False: 5.5}  # what a cell costs that is not as it should be, in a hand and in a sum


class Part(NamedTuple):
    """One line's part in a plan."""

    role: Role | None  # None for a line that is none of the game's, or was struck out and written again
    before: Tally
    option: int = 0  # which of the role's right values it shows
    fits: bool = True
    unwritten: Points = ()  # the points of a hand that this sum holds, and the lines above it don't


class Plan(NamedTuple):
    cost: float
    tally: Tally
    parts: tuple[Part, ...] = ()


class Fit(NamedTuple):
    cost: float
    option: int
    right: Points
    written: Points
    lost: int = 0  # the hands that a sum holds beyond those written above it


def make_plans(lines: Sequence[Line], setup: Setup) -> list[Plan]:
    """The likeliest plans, best first. Most sheets need no wide search."""
    as_hands = [fit(line.ink, hand_lines(setup.rules), scoring=True) for line in lines]
    plans = search(lines, as_hands, setup, NARROW)
    return plans if oddities(plans[0], lines, setup) <= FEW_SLIPS else search(lines, as_hands, setup, WIDE)


def oddities(plan: Plan, lines: Sequence[Line], setup: Setup) -> int:
    """Wrong lines count once; numbers passed over, a wrong count of hands and a missing sum count as many."""
    tally = plan.tally
    whole = tally.closed and tally.complete(setup) and setup.hands in (None, tally.hands)
    whole &= not any(
        part.unwritten or (part.role is Role.RUNNING and part.before.lacks_subtotal) for part in plan.parts
    )
    skipped = sum(
        not (part.role or line.in_title) and line.ink.as_junk < -3 for part, line in zip(plan.parts, lines, strict=True)
    )
    return sum(not part.fits for part in plan.parts if part.role) + (FEW_SLIPS + 1) * (skipped + (not whole))


def search(lines: Sequence[Line], as_hands: Sequence[Fit], setup: Setup, margin: float) -> list[Plan]:
    plans = [Plan(0.0, Tally.start(setup))]
    for line, hint, as_own in zip(lines, hints(lines), as_hands, strict=True):
        options: list[tuple[float, Plan, Role | None, Fit]] = []
        best = float("inf")
        for plan in plans:
            for role, cost, found in ways_on(plan.tally, line, hint, as_own, setup, best + margin - plan.cost):
                options.append((plan.cost + cost, plan, role, found))
                best = min(best, plan.cost + cost)
        kept: dict[Tally, Plan] = {}
        for cost, plan, role, found in sorted(options, key=itemgetter(0)):
            if len(kept) == BEAM or cost > best + margin:
                break
            tally = after(plan.tally, role, found, setup)
            part = Part(role, plan.tally, found.option, found.right == found.written)
            if found.lost:
                part = part._replace(unwritten=minus(found.written, found.right))
            kept.setdefault(tally, Plan(cost, tally, (*plan.parts, part)))
        plans = list(kept.values())
    ended = [plan._replace(cost=plan.cost + min(plan.tally.end_cost(setup), 30.0)) for plan in plans]
    return sorted(ended, key=itemgetter(0))


def ways_on(
    tally: Tally, line: Line, hint: Hint, as_own: Fit, setup: Setup, budget: float
) -> Iterator[tuple[Role | None, float, Fit]]:
    ink = line.ink
    yield None, skip_cost(tally, line, as_own), as_own
    is_a_hand = False
    for role, cost in tally.moves(setup):
        unusual = cost >= 4 and not (role is Role.SUM and as_own.written == tally.total)
        if cost > budget or (is_a_hand and unusual):
            continue
        found = as_own if role is Role.OWN else fit_role(ink, role, tally, setup)
        if found is not None:
            is_a_hand |= role in HANDS and cost + found.cost + hint.as_hand < PLAIN_FIT
            rare = LOST_LINE * (cost >= NO_SUBTOTAL) + IN_TITLE * line.in_title
            yield role, cost + found.cost + hint.cost(role) + rare, found
            if role in (Role.SUM, Role.PART, Role.TOTAL) and found.written != found.right:
                for whole_cost, other in with_a_line_lost(ink, role, tally, found, setup):
                    loss = SHOWN_BY_NUMBERS if other.lost in hint.jumps else LOST_LINE
                    yield role, whole_cost + loss + hint.cost(role) + rare, other


def skip_cost(tally: Tally, line: Line, as_own: Fit) -> float:
    if line.withdrawn:
        return 6.0 + min(as_own.cost, -line.ink.as_junk)
    heading = tally.last is None or line.depth < 2 or line.in_title
    if heading:
        return (0.5 if line.in_title else 3.0) - line.ink.as_junk
    of_the_game = as_own.cost < 3 or any(map(is_a_minus, line.ink.cells))
    return (2.0 if tally.closed else 4.0) - 1.4 * line.ink.as_junk + 5.0 * of_the_game


def fit_role(ink: Ink, role: Role, tally: Tally, setup: Setup) -> Fit | None:
    if role is Role.RUNNING:
        options = hand_lines(setup.rules)
    elif right_values := list(tally.right_values(role, setup)):
        options = equally(right_values)
    else:
        return None
    if role is Role.BIG:
        return fit(ink.in_halves, options._replace(rows=in_halves(options.rows)), scoring=False)
    if tally.shows_running(role):
        options = options._replace(rows=options.rows + tally.total)
    return fit(ink, options, role in SCORING or role is Role.TIE)


def with_a_line_lost(ink: Ink, role: Role, tally: Tally, found: Fit, setup: Setup) -> Iterator[tuple[float, Fit]]:
    """A sum that is off by just one hand: that hand was not written or not found, or it stands there twice."""
    too_few = (setup.hands is None or tally.hands < setup.hands) and (role is Role.TOTAL or not tally.running)
    for lost in [1] * too_few + [-1] * (tally.hands > 1 and not tally.running):
        sums = found.right + lost * whole_hands(setup.rules).rows
        likelihoods = ink.likelihoods(sums).sum(axis=1)
        if likelihoods.max() > ink.best_likelihoods.sum() - 5:
            cost = dict(tally._replace(hands=tally.hands + lost).moves(setup))[role] - float(likelihoods.max())
            yield cost, found._replace(written=tuple(sums[likelihoods.argmax()].tolist()), lost=lost)


def in_halves(rows: Ints) -> Ints:
    return np.rint(2 * rows).astype(np.int64)


def fit(ink: Ink, options: Options, scoring: bool) -> Fit:
    """The option that the ink suits best, where any cell may also be a slip and say what it seems to say."""
    as_right = ink.likelihoods(options.rows)
    as_slip = ink.best_likelihoods - WRONG_CELL[scoring] - np.minimum(0.06 * np.abs(options.rows - ink.best), 3.0)
    scores = np.maximum(as_right, as_slip).sum(axis=1) + options.priors
    option = int(scores.argmax())
    right = tuple(options.rows[option].tolist())
    written = tuple(np.where(as_right[option] >= as_slip[option], right, ink.best).tolist())
    # Cells that are wrong by amounts that cancel are one mistake, not several.
    relief = 0.3 * WRONG_CELL[scoring] * sum(map(bool, minus(written, right))) if sum(written) == sum(right) else 0.0
    return Fit(-float(scores[option]) - relief, option, right, written)


def after(tally: Tally, role: Role | None, found: Fit, setup: Setup) -> Tally:
    if role is None:
        return tally
    if role in SCORING:
        origin = tally.total if tally.shows_running(role) else setup.zeros
        return tally.after(role, minus(found.written, origin), setup, minus(found.right, origin))
    carries = role not in (Role.BIG, Role.TIE) and not (role is Role.MINUSES and max(found.right) > 0)
    tally = tally._replace(hands=tally.hands + found.lost)
    return tally.after(role, minus(found.written, found.right) if carries else setup.zeros, setup)
