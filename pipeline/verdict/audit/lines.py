"""From a sheet's rows to its account, with the lines in the order in which they were added up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations

from pipeline.game.penalties import penalty_lines
from pipeline.game.points import Points, minus, plus
from pipeline.game.roles import SCORING
from pipeline.game.rules import Rules
from pipeline.game.writeup import Setup
from pipeline.limits import MAX_SHEET_ROWS
from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Kind, Role, Row, Values
from pipeline.verdict.audit.accounts import Account, best_account
from pipeline.verdict.audit.steps import WrittenLine

MOST_LATE_PENALTIES = 6  # chosen: every subset of them is tried, and a form has three such lines
HANDS_TO_TELL_BY_SIZE = 20  # chosen: from here on, at most 3 in 1,000 random lists of running totals are mistaken


def width_of(rows: Sequence[Row], rules: Rules) -> int:
    """The sheet's number of columns. Refuses a sheet that the game cannot have."""
    if len(rows) > MAX_SHEET_ROWS:
        raise Refusal("rules.too-many-rows", limit=MAX_SHEET_ROWS)
    width = len(rows[0].written) if rows else rules.table_size * rules.columns_each
    for row in rows:
        if len(row.written) != width or width not in rules.widths:
            columns = "/".join(map(str, rules.widths))
            raise Refusal("rules.wrong-columns", game=rules.title, columns=columns, found=len(row.written))
    return width


def written_points(written: Values) -> Points:
    """An empty cell is 0. Halves stay as they are: right among big points, and a slip anywhere else."""
    return tuple(int(value or 0) if not (value or 0) % 1 else value for value in written)  # type: ignore[misc]


def written_lines(rows: Sequence[Row]) -> Iterator[WrittenLine]:
    for at, row in enumerate(rows):
        empty = tuple(column for column, value in enumerate(row.written) if value is None)
        if len(empty) < len(row.written):
            yield WrittenLine(at, row.kind, written_points(row.written), empty, row.hand, row.role)


def account_of(rows: Sequence[Row], setup: Setup) -> tuple[Account, list[Finding]]:
    """The sheet's account, and a finding for each line that has no place in it."""
    lines = list(written_lines(rows))
    last_hand = max((line.row for line in lines if line.kind is Kind.HAND), default=-1)
    big = [line for line in lines if line.kind is Kind.BIG_POINTS]
    placed = [line for line in big if setup.rules.big_points and line.row > last_hand][-1:]
    misplaced = [line for line in big if line not in placed]
    lines = [line for line in lines if line not in misplaced]
    account = best_account(lines, setup)
    if looks_like_own_values(account, setup.rules):
        setup = replace(setup, rules=replace(setup.rules, notations=("plain",)))
        account = best_account(lines, setup)
    late = [line for line in lines if line.kind is Kind.PENALTY and line.row > last_hand]
    if late and account.slips:
        account = min(account, with_late_penalties(lines, late, setup), key=lambda one: len(one.slips))
    return account, [Finding("misplaced-line", line.row) for line in misplaced]


def looks_like_own_values(account: Account, rules: Rules) -> bool:
    """At any stakes, a list of own values whose total repeats its last line is also right as running totals.

    Most hands are won by one side from another, and their sums are not. Where all play for themselves, only size is
    left to go by: running totals outgrow their differences, and own values do not.
    """
    if rules.legal or "plain" not in rules.notations:
        return False
    running = [step for step in account.steps if step.role is Role.RUNNING]
    written, differences = [step.line.written for step in running], [step.meant for step in running]
    as_written, as_differences = sum(map(has_two_sides, written)), sum(map(has_two_sides, differences))
    if 2 * max(as_written, as_differences) > len(running):
        return as_written > as_differences
    return len(running) >= HANDS_TO_TELL_BY_SIZE and size_of(differences) > size_of(written)


def size_of(lines: Sequence[Points]) -> int:
    return sum(abs(value) for line in lines for value in line)


def has_two_sides(points: Points) -> bool:
    """All who win get the same, and all who lose pay the same."""
    return len(set(filter(None, points))) <= 2


def with_late_penalties(lines: Sequence[WrittenLine], late: Sequence[WrittenLine], setup: Setup) -> Account:
    """Penalty lines under the last hand do not say when they were given, so any sum may have taken one in, once."""
    singles = {line: singles_in(line, setup) for line in late}
    account = best_account([one for line in lines for one in singles.get(line, [line])], setup)
    movable = [one for some in singles.values() for one in some][:MOST_LATE_PENALTIES]
    while account.slips:
        others = (best_account(order, setup) for order in with_penalties_earlier(account, movable, setup))
        better = min(others, key=lambda other: len(other.slips), default=account)
        if len(better.slips) >= len(account.slips):
            break
        account = better
    # A shared line is one step again, in the place of its first penalty.
    shared = {some[0]: line for line, some in singles.items() if len(some) > 1}
    rest = {one for some in singles.values() for one in some[1:]}
    steps = (
        step._replace(line=line, value=line.written, meant=plus(step.meant, minus(line.written, step.value)))
        if (line := shared.get(step.line))
        else step
        for step in account.steps
        if step.line not in rest
    )
    return account._replace(steps=tuple(steps))


def singles_in(line: WrittenLine, setup: Setup) -> list[WrittenLine]:
    allowed = penalty_lines(setup.rules, setup.width, line.hand or MAX_SHEET_ROWS, bool(line.hand))
    return [line._replace(written=points) for points in allowed.get(line.written, [line.written])]


def with_penalties_earlier(account: Account, late: Sequence[WrittenLine], setup: Setup) -> Iterator[list[WrittenLine]]:
    """For each wrong sum that some late penalties would put right, the order in which those come just before it."""
    lines = [step.line for step in account.steps]
    for at, step in enumerate(account.steps):
        if not step.slipped or (step.role in SCORING and not step.running):
            continue
        below = [line for line in lines[at + 1 :] if line in late and (line.hand or 0) <= step.before.hands + 1]
        first = at - step.before.half_open  # the pluses and the minuses stay together
        for moved in (some for count in range(len(below)) for some in combinations(below, count + 1)):
            points = reduce(plus, (line.written for line in moved))
            before = step.before.after(Role.PENALTY, points, setup)._replace(first_line=step.before.first_line)
            if before.allows(step.role, minus(step.value, points) if step.running else step.value, setup):
                yield [*lines[:first], *moved, *(line for line in lines[first:] if line not in moved)]
