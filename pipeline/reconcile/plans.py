"""Beam search for each line's role: a hand, a sum, a penalty, or nothing of the game's.

The values are only sketched here, each line taken at its likeliest. The lattice weighs them once the roles are known.
Costs are negative log-probabilities. All are chosen, and checked with `python -m benchmarks.slips`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial, reduce
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from pipeline.game import Points
from pipeline.game.layouts import NO_SUBTOTAL, UNCOMMON, end_cost, next_roles
from pipeline.game.penalties import penalty_lines
from pipeline.game.points import minus, plus
from pipeline.game.roles import HANDS, KINDS, SCORING, SUBTOTALS
from pipeline.game.sums import sign_of
from pipeline.game.writeup import Setup, WriteUp
from pipeline.reconcile.blocks import BlockLine
from pipeline.reconcile.fits import LineFit, fit_role, fits_with_a_hand_lost, with_unwritten
from pipeline.reconcile.ink import is_a_minus
from pipeline.reconcile.numbering import Hint, hints
from pipeline.reconcile.options import as_points
from pipeline.sheet import Role

BEAM = 24
NARROW, WIDE = 5.9, 22.0  # how far behind the best a plan is still followed
FEW_SLIPS = 2
PLAIN_FIT = 9.5  # a line that costs less than this as a listed hand is taken for nothing unusual
LOST_LINE = 9.0  # a hand that the scorer counted and the reader did not find, or the other way round
SHOWN_BY_NUMBERS = 2.0  # the same where the hands' numbers jump
IN_TITLE = 6.0  # taking a line at or above the names for one of the game's
MOST_END_COST = 30.0
FOOT_LINES = 8  # the last lines, among which a form has its penalty lines

# The costs of passing a line over, before those of its ink.
SKIP_TITLE, SKIP_HEADING, SKIP_AFTER_TOTAL, SKIP_BETWEEN, SKIP_STRUCK = 0.5, 3.0, 2.0, 4.0, 6.0
SKIP_POINTS = 5.0  # more, if it looks like a hand or holds a minus
GOOD_FIT = 3.0  # a line that costs less than this as a hand looks like one
NUMBERS_BETWEEN = 1.4  # numbers that belong to nothing are less usual among the hands than above them
HEADING_LINES = 2
HOLDS_NUMBERS = -3.0  # a line holds numbers if its log-likelihood as junk is below this

LazyFit = Callable[[], LineFit]
NO_FIT = LineFit(0.0, 0, (), ())  # of a line that is passed over


class PlannedLine(NamedTuple):
    """One line's part in a plan."""

    role: Role | None  # None for a line that is none of the game's, or was struck out and written again
    before: WriteUp
    form: int = 0  # which of a subtotal's forms it has
    fits: bool = True
    unwritten: Points = ()  # points that the sums take in at this line, though no line here holds them
    lost: int = 0  # the hands among those


class RolePlan(NamedTuple):
    cost: float
    write_up: WriteUp
    parts: tuple[PlannedLine, ...] = ()


def make_plans(lines: Sequence[BlockLine], setup: Setup) -> list[RolePlan]:
    """The likeliest plans, best first. Most sheets need no wide search."""
    as_hands = [cache(partial(as_own_hand, line, setup)) for line in lines]
    plans = search(lines, as_hands, setup, NARROW, {})
    # Where any balanced line is a legal hand, only the last sums show that an earlier line was mistaken.
    if oddities(plans[0], lines, setup) > (FEW_SLIPS if setup.rules.legal else 0):
        plans = search(lines, as_hands, setup, WIDE, {})
    for unwritten in early_penalties(plans[0], lines, setup):
        plans = min(plans, search(lines, as_hands, setup, WIDE, unwritten), key=lambda found: found[0].cost)
    return plans


def as_own_hand(line: BlockLine, setup: Setup) -> LineFit:
    """This is the same in every plan, and among running totals it is seldom asked for."""
    fit = fit_role(line.ink, Role.OWN, WriteUp.start(setup), setup)
    assert fit is not None
    return fit


def oddities(plan: RolePlan, lines: Sequence[BlockLine], setup: Setup) -> int:
    """Wrong lines count once; numbers passed over, a wrong count of hands and a missing sum count as many."""
    write_up = plan.write_up
    whole = write_up.closed and write_up.is_complete(setup) and setup.hands in (None, write_up.hands)
    whole &= not any(part.lost or (part.role is Role.RUNNING and part.before.lacks_subtotal) for part in plan.parts)
    passed_over = (line for part, line in zip(plan.parts, lines, strict=True) if not (part.role or line.in_title))
    skipped = sum(line.ink.as_junk < HOLDS_NUMBERS for line in passed_over)
    return sum(not part.fits for part in plan.parts if part.role) + (FEW_SLIPS + 1) * (skipped + (not whole))


def early_penalties(plan: RolePlan, lines: Sequence[BlockLine], setup: Setup) -> Iterator[dict[int, Points]]:
    """Penalty lines at the foot may have been summed earlier. Where some would put a wrong sum right, this gives the
    points to add before that line, and to take out again before theirs."""
    allowed = penalty_lines(setup.rules, setup.width, plan.write_up.hands + 1)
    foot = range(len(lines))[-FOOT_LINES:]
    late = [(at, one) for at in foot if plan.parts[at].role not in HANDS for one in allowed.get(best_of(lines[at]), ())]
    for index, part in enumerate(plan.parts):
        if part.fits or part.role not in (*SUBTOTALS, Role.RUNNING, Role.TOTAL):
            continue
        below = [(at, one) for at, one in late if at > index][: len(setup.zeros)]
        for some in (some for count in range(len(below)) for some in combinations(below, count + 1)):
            points = reduce(plus, (one for _, one in some))
            fit = fit_role(lines[index].ink, part.role, with_unwritten(part.before, points), setup)
            if fit and not any(fit.error):
                unwritten = {index: points}
                for at, one in some:
                    unwritten[at] = minus(unwritten.get(at, setup.zeros), one)
                yield unwritten
                return


def best_of(line: BlockLine) -> Points:
    return as_points(line.ink.best)


def search(
    lines: Sequence[BlockLine],
    as_hands: Sequence[LazyFit],
    setup: Setup,
    margin: float,
    unwritten: Mapping[int, Points],
) -> list[RolePlan]:
    plans = [RolePlan(0.0, WriteUp.start(setup))]
    for index, (line, hint, as_hand) in enumerate(zip(lines, hints(lines), as_hands, strict=True)):
        if points := unwritten.get(index, ()):
            plans = [plan._replace(write_up=with_unwritten(plan.write_up, points)) for plan in plans]
        options: list[tuple[float, RolePlan, Role | None, LineFit]] = []
        best = float("inf")
        for plan in plans:
            for role, cost, fit in roles_for(line, hint, as_hand, plan.write_up, setup, best + margin - plan.cost):
                options.append((plan.cost + cost, plan, role, fit))
                best = min(best, plan.cost + cost)
        kept: dict[WriteUp, RolePlan] = {}
        for cost, plan, role, fit in sorted(options, key=itemgetter(0)):
            if len(kept) == BEAM or cost > best + margin:
                break
            write_up = after(plan.write_up, role, fit, setup)
            taken_in = plus(points or setup.zeros, fit.error) if fit.lost else points
            part = PlannedLine(role, plan.write_up, fit.form, not any(fit.error), taken_in, fit.lost)
            kept.setdefault(write_up, RolePlan(cost, write_up, (*plan.parts, part)))
        plans = list(kept.values())
    ended = [plan._replace(cost=plan.cost + min(end_cost(plan.write_up, setup), MOST_END_COST)) for plan in plans]
    return sorted(ended, key=itemgetter(0))


def roles_for(
    line: BlockLine, hint: Hint, as_hand: LazyFit, write_up: WriteUp, setup: Setup, budget: float
) -> Iterator[tuple[Role | None, float, LineFit]]:
    """Each role that the line may have within the budget, with its cost."""
    passing_over = skip_cost(line, as_hand, write_up)
    if not (setup.rules.legal or line.in_title or line.withdrawn) and is_points(line, as_hand):
        passing_over = max(passing_over, as_hand().cost + SKIP_POINTS)  # large numbers are no likelier as junk
    yield None, passing_over, NO_FIT
    is_a_hand = False
    for role, cost in next_roles(write_up, setup):
        if cost > budget or (is_a_hand and cost > UNCOMMON and not suits_exactly(line, role, write_up, setup)):
            continue
        labelled = hint.named is KINDS[role]
        fit = as_hand() if role is Role.OWN else fit_role(line.ink, role, write_up, setup, labelled=labelled)
        if fit is None:
            continue
        is_a_hand |= role in HANDS and cost + fit.cost + hint.as_hand < PLAIN_FIT and bool(setup.rules.legal)
        of_place = hint.cost(role) + LOST_LINE * (cost >= NO_SUBTOTAL) + IN_TITLE * line.in_title
        yield role, cost + fit.cost + of_place, fit
        if role in (Role.SUM, Role.PART, Role.TOTAL) and any(fit.error):
            for other in fits_with_a_hand_lost(line.ink, role, write_up, setup):
                # With any number of hands, only the numbering can tell a lost one from a wrong sum.
                if other.lost in hint.jumps or setup.rules.hands_per_result:
                    recounted = dict(next_roles(write_up._replace(hands=write_up.hands + other.lost), setup))[role]
                    loss = SHOWN_BY_NUMBERS if other.lost in hint.jumps else LOST_LINE
                    yield role, recounted + other.cost + loss + of_place, other


def suits_exactly(line: BlockLine, role: Role, write_up: WriteUp, setup: Setup) -> bool:
    """A sum, or a penalty among running totals, may by chance be a legal hand as well."""
    if role is Role.PENALTY and write_up.running:
        return best_of(line) in penalty_lines(setup.rules, setup.width, write_up.hands + 1)
    return role is Role.SUM and best_of(line) == write_up.total


def is_points(line: BlockLine, as_hand: LazyFit) -> bool:
    legal = any(as_hand().meant) and as_hand().meant == best_of(line)
    return legal or (any(map(is_a_minus, line.ink.cells)) and line.ink.best.max() > 0)


def skip_cost(line: BlockLine, as_hand: LazyFit, write_up: WriteUp) -> float:
    if line.withdrawn:
        return SKIP_STRUCK + min(as_hand().cost, -line.ink.as_junk)
    if line.in_title:
        return SKIP_TITLE - line.ink.as_junk
    if write_up.last is None or line.depth < HEADING_LINES:
        return SKIP_HEADING - line.ink.as_junk
    of_the_game = any(map(is_a_minus, line.ink.cells)) or as_hand().cost < GOOD_FIT
    of_place = SKIP_AFTER_TOTAL if write_up.closed else SKIP_BETWEEN
    return of_place - NUMBERS_BETWEEN * line.ink.as_junk + SKIP_POINTS * of_the_game


def after(write_up: WriteUp, role: Role | None, fit: LineFit, setup: Setup) -> WriteUp:
    """Every slip is taken to be carried."""
    if role is None:
        return write_up
    if role in SCORING:
        return write_up.after(role, plus(fit.meant, fit.error), setup, fit.meant)
    change = tuple(sign_of(role, fit.form) * error for error in fit.error)
    return write_up._replace(hands=write_up.hands + fit.lost).after(role, change, setup)
