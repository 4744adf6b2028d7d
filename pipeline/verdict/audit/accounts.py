"""Beam search for the account of a sheet that needs the fewest slips: each line's role, and what it was meant to say.

A wrong line may be carried into the later sums or not, and only those sums can tell. So both accounts are
followed, and that is what makes one slip one finding. Costs are negative log-probabilities, and all are chosen.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from pipeline.game.layouts import OCCASIONAL, UNCOMMON, end_cost, hand_roles, next_roles
from pipeline.game.points import Points, minus, plus
from pipeline.game.roles import KINDS, OPENS_HAND
from pipeline.game.writeup import Setup, WriteUp
from pipeline.sheet import Kind, Role
from pipeline.verdict.audit.steps import Step, WrittenLine

SLIP = 16.0  # dearer than any unusual layout, so that a sheet which can be right is never accused
MARGIN_WITHOUT_SLIPS = SLIP - 1  # how far behind the best an account is still followed
MARGIN_WITH_SLIPS = 1.6 * SLIP
NOT_CARRIED = 0.1  # breaks the tie where no later sum tells
BEAM = 32


class Account(NamedTuple):
    cost: float
    write_up: WriteUp
    steps: tuple[Step, ...] = ()
    if_carried_otherwise: Points = ()  # what the sums would gain if the last slip were carried the other way

    @property
    def slips(self) -> list[Step]:
        return [step for step in self.steps if step.slipped]


def best_account(lines: Sequence[WrittenLine], setup: Setup) -> Account:
    """Most sheets are clean, and theirs is found without weighing any slip.

    The reconciler's roles are tried first. They stand only if they leave nothing wrong or missing: a row may have been
    corrected since, and an accusation must not rest on the reader's guess.
    """
    if all(line.role for line in lines):
        followed = search(lines, setup, follow_roles=True)
        if followed and is_whole(followed, setup):
            return followed
    clean = search(lines, setup)
    if clean and clean.cost < SLIP:
        return clean
    account = search(lines, setup, with_slips=True)
    assert account is not None  # with slips, any line has an account
    return account


def is_whole(account: Account, setup: Setup) -> bool:
    skips_subtotal = any(step.role is Role.RUNNING and step.before.lacks_subtotal for step in account.steps)
    return account.write_up.closed and not skips_subtotal and not account.write_up.needs_second_line(setup)


def search(
    lines: Sequence[WrittenLine], setup: Setup, *, with_slips: bool = False, follow_roles: bool = False
) -> Account | None:
    margin = MARGIN_WITH_SLIPS if with_slips else MARGIN_WITHOUT_SLIPS
    accounts = [Account(0.0, WriteUp.start(setup))]
    last_hand = max((index for index, line in enumerate(lines) if line.kind is Kind.HAND), default=-1)
    for index, line in enumerate(lines):
        if with_slips and line.kind is not Kind.HAND and all(a.write_up.needs_second_line(setup) for a in accounts):
            # So many slips that the beam has lost every other account: the hand stays half written.
            accounts = [account._replace(write_up=account.write_up._replace(first_line=())) for account in accounts]
        options: list[tuple[float, Account, Step]] = []
        best = float("inf")
        roles_after = hand_roles if line.kind is Kind.HAND else next_roles  # no other role suits a hand's label
        for account in accounts:
            for role, role_cost in roles_after(account.write_up, setup):
                cost = account.cost + role_cost
                if cost > best + margin or (follow_roles and role is not line.role):
                    continue
                if not suits_label(line.kind, role, account.write_up, setup) or (
                    role is Role.TOTAL and index < last_hand
                ):
                    continue
                for more, step in steps(account, line, role, setup, with_slips and cost + SLIP <= best + margin):
                    options.append((cost + more, account, step))
                    best = min(best, cost + more)
        kept: dict[tuple[WriteUp, Points], Account] = {}
        for cost, account, step in sorted(options, key=itemgetter(0)):
            if len(kept) == BEAM or cost > best + margin:
                break
            longer = extended(account, step, cost, setup)
            kept.setdefault((longer.write_up, longer.if_carried_otherwise), longer)
        accounts = list(kept.values())
    ended = [account._replace(cost=account.cost + end_cost(account.write_up, setup)) for account in accounts]
    return min(ended, key=itemgetter(0), default=None)


def suits_label(kind: Kind, role: Role, write_up: WriteUp, setup: Setup) -> bool:
    """Labels are taken loosely: one word may name any sum, and the tie point has no label of its own."""
    if kind is KINDS[role]:
        return True
    if role is Role.TIE:
        return kind in (Kind.SUBTOTAL, Kind.TOTAL)
    if kind is Kind.TOTAL:
        return KINDS[role] is Kind.SUBTOTAL
    last_sum = write_up.closed or (setup.hands is not None and write_up.is_complete(setup))
    return kind is Kind.SUBTOTAL and role is Role.TOTAL and last_sum


def steps(
    account: Account, line: WrittenLine, role: Role, setup: Setup, may_slip: bool
) -> Iterator[tuple[float, Step]]:
    write_up = account.write_up
    value = write_up.step_to(line.written, setup, line.empty) if write_up.shows_running(role) else line.written
    step = Step(line, role, write_up, value, value)
    if write_up.allows(role, value, setup, line.hand):
        yield 0.0, step
        return
    if role in OPENS_HAND and value in setup.rules.second_lines:
        yield OCCASIONAL, step
    if account.if_carried_otherwise and role in (Role.SUM, Role.TOTAL, Role.BIG):
        switched = write_up.with_total(plus(write_up.total, account.if_carried_otherwise))
        if switched.allows(role, value, setup):
            yield UNCOMMON, step._replace(before=switched, switched=True)
    if may_slip and (role is not Role.TIE or sorted(filter(None, value)) == [-1, 1]):
        yield from slipped_steps(step, setup)


def slipped_steps(step: Step, setup: Setup) -> Iterator[tuple[float, Step]]:
    from pipeline.verdict.audit.fixes import fixes_for  # NumPy is loaded only for a sheet with a slip

    fixes = fixes_for(step, setup)
    # Half a hand needs its other half, so the likeliest whole one is tried too.
    whole = next((fix for fix in fixes if step.role not in OPENS_HAND or setup.rules.allows(fix.meant)), None)
    for fix in fixes:
        mended = step._replace(meant=fix.meant, form=fix.form)
        if (fix is whole or fix.cost == fixes[0].cost) and step.role not in (Role.TIE, Role.BIG):
            yield SLIP + fix.cost, mended._replace(carried=True)
        yield SLIP + fix.cost + NOT_CARRIED, mended


def extended(account: Account, step: Step, cost: float, setup: Setup) -> Account:
    if_carried_otherwise = () if step.switched else account.if_carried_otherwise
    if step.slipped and step.role not in (Role.TIE, Role.BIG):
        if_carried_otherwise = minus(step._replace(carried=not step.carried).change, step.change)
    return Account(
        cost, step.before.after(step.role, step.change, setup, step.meant), (*account.steps, step), if_carried_otherwise
    )
