"""Which roles the next line of a write-up may have, and how usual each is.

A cost is a negative natural log of a probability. All are chosen, by how often scorers are thought to do such a thing,
and checked with `python -m benchmarks.slips`.
"""

from collections.abc import Iterator

from pipeline.game.roles import KINDS, SUBTOTALS
from pipeline.game.writeup import Setup, WriteUp
from pipeline.sheet import Kind, Role

EXPECTED = 0.0
USUAL = 0.4
COMMON = 1.0
OCCASIONAL = 2.0
UNCOMMON = 3.0
UNUSUAL = 5.0
RARE = 8.0
VERY_RARE = 11.0

ONE_HAND_TOO_MANY = 9.0
TOTAL_TOO_EARLY = 9.0
PENALTY_WITHOUT_RULE = 12.0
NO_TOTAL = 8.0
UNFINISHED = 12.0  # too few hands, and no total
NO_SUBTOTAL = 14.0  # before a change to running totals


def next_roles(write_up: WriteUp, setup: Setup) -> Iterator[tuple[Role, float]]:
    rules = setup.rules
    yield from hand_roles(write_up, setup)
    if write_up.needs_second_line(setup):
        return
    complete, closed = write_up.is_complete(setup), write_up.closed
    if not closed:
        yield from subtotal_roles(write_up, setup)
    yield Role.PENALTY, UNUSUAL if rules.penalties else PENALTY_WITHOUT_RULE
    if closed:
        yield Role.TOTAL, EXPECTED if KINDS.get(write_up.last or Role.TOTAL) is Kind.PENALTY else UNUSUAL
    else:
        yield Role.TOTAL, EXPECTED if complete else TOTAL_TOO_EARLY
    if "tie_point" in rules.settings and not write_up.tie_shown and (closed or complete):
        yield Role.TIE, OCCASIONAL if closed else UNCOMMON + COMMON
    if rules.big_points:
        in_place = (closed or complete) and write_up.last is not Role.BIG
        yield Role.BIG, VERY_RARE if not in_place else USUAL if closed else OCCASIONAL


def hand_roles(write_up: WriteUp, setup: Setup) -> Iterator[tuple[Role, float]]:
    """The first of `next_roles`: those of a hand's lines."""
    if write_up.needs_second_line(setup):
        yield Role.SECOND, EXPECTED
        return
    if write_up.first_line:
        yield Role.SECOND, COMMON
    if write_up.closed:
        return
    rules, hands = setup.rules, write_up.hands
    extra = EXPECTED
    if setup.hands is not None and hands >= setup.hands:
        extra = ONE_HAND_TOO_MANY if hands == setup.hands else UNCOMMON
    if write_up.running:
        yield Role.RUNNING, extra
        return
    may_change, time_to_change = "a3d" in rules.notations, hands == rules.plain_until
    if "plain" in rules.notations or (may_change and hands < (rules.plain_until or hands + 1)):
        yield Role.OWN, extra + COMMON * time_to_change
    if hands == 0:
        if "running" in rules.notations:
            yield Role.RUNNING, COMMON
    elif may_change and write_up.lacks_subtotal:
        yield Role.RUNNING, extra + NO_SUBTOTAL
    elif may_change:
        yield Role.RUNNING, extra + (USUAL if time_to_change else OCCASIONAL)


def subtotal_roles(write_up: WriteUp, setup: Setup) -> Iterator[tuple[Role, float]]:
    rules, complete = setup.rules, write_up.is_complete(setup)
    if write_up.half_open:
        yield (Role.MINUSES if write_up.last is Role.PLUSES else Role.PLUSES), EXPECTED
    if write_up.last in SUBTOTALS:
        yield Role.SUM, RARE if write_up.half_open else UNCOMMON
        return
    ends_result = complete and rules.several_results
    # An entrant's several columns are summed one by one before the total joins them.
    usual = write_up.hands == rules.plain_until or ends_result or (complete and rules.columns_each > 1)
    yield Role.SUM, USUAL if usual else UNUSUAL
    if write_up.sums.part != write_up.total:
        yield Role.PART, USUAL if ends_result else UNUSUAL + COMMON
    if write_up.hands and not write_up.running and rules.has_minuses:
        pluses_first = UNCOMMON if usual or (complete and setup.hands is not None) else RARE
        yield Role.PLUSES, pluses_first
        yield Role.MINUSES, pluses_first + OCCASIONAL


def end_cost(write_up: WriteUp, setup: Setup) -> float:
    """The cost of a sheet that ends here."""
    if write_up.needs_second_line(setup):
        return float("inf")
    return EXPECTED if write_up.closed else NO_TOTAL if write_up.is_complete(setup) else UNFINISHED
