"""Too few hands, or too many: where the gap is, and which wrong sums only follow from it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from pipeline.game import Points
from pipeline.sheet import Finding, Row
from pipeline.verdict.audit.story import Step
from pipeline.verdict.audit.tally import HALVES, HANDS, SCORING, SUBTOTALS, Role, Setup, minus, plus


class Miscount(NamedTuple):
    finding: Finding
    follows: Sequence[Step] = ()  # the wrong lines that the miscount explains


def openers(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.role in (Role.OWN, Role.RUNNING)]


def split_sets(steps: Sequence[Step], rows: Sequence[Row], length: int) -> list[list[Step]]:
    """A set ends after its last game, unless the subtotals or the games' numbers say otherwise."""
    numbers = [rows[step.entry.row].hand or 0 for step in openers(steps)]
    by_numbers = all(numbers) and numbers == sorted(numbers) and not any(step.role in SUBTOTALS for step in steps)
    sets: list[list[Step]] = [[]]
    for index, step in enumerate(steps):
        played = len(openers(sets[-1]))
        if step.role in (Role.OWN, Role.RUNNING) and played:
            game = step.before.hands
            to_each_sum = [later.before.hands - game for later in steps[index:] if later.role not in SCORING]
            if by_numbers:
                ends = (numbers[game] - 1) // length != (numbers[game - 1] - 1) // length
            elif step.before.last in SUBTOTALS:
                ends = length - played not in to_each_sum
            else:  # one game too many before a sum belongs to this set, and begins no new one
                ends = played >= length and not (to_each_sum and played + to_each_sum[0] < 1.5 * length)
            if ends:
                sets.append([])
        sets[-1].append(step)
    return sets


def miscounts(steps: Sequence[Step], rows: Sequence[Row], setup: Setup) -> Iterator[Miscount]:
    wanted = setup.hands if setup.hands is not None else setup.rules.set_length or 1
    stretches = [list(steps)] if setup.hands is not None else split_sets(steps, rows, wanted)
    for number, stretch in enumerate(stretches, 1):
        found = len(openers(stretch))
        if found == wanted:
            continue
        context: dict[str, Any] = {"found": found, "wanted": wanted, "count": abs(found - wanted)}
        if setup.hands is None:
            context["set"] = number
        if not stretch:
            yield Miscount(Finding("missing-hand", context=context))
            continue
        # With no subtotal, it is the total that shows what the scorer counted.
        onward = stretch if stretch[-1].role not in SCORING else steps[steps.index(stretch[0]) :]
        wrong = wrong_lines(onward)
        yield missing(stretch, wrong, rows, setup, context) if found < wanted else extra(stretch, wrong, rows, context)


def wrong_lines(steps: Sequence[Step]) -> list[list[Step]]:
    """The sums and running totals that are wrong. The pluses and the minuses make one sum together."""
    groups: list[list[Step]] = []
    for step in steps:
        if step.role in HALVES and step.before.half_open:
            groups[-1].append(step)
        elif step.role in (*SUBTOTALS, Role.TOTAL, Role.RUNNING):
            groups.append([step])
    return [group for group in groups if any(step.slipped for step in group)]


def surplus(group: Sequence[Step]) -> Points:
    """How much more a sum holds than the lines above it."""
    return reduce(plus, (step._replace(carried=True).change for step in group))


def missing(
    steps: Sequence[Step], wrong: list[list[Step]], rows: Sequence[Row], setup: Setup, context: dict[str, Any]
) -> Miscount:
    place, above = None, -1
    numbered = [(step.entry.row, rows[step.entry.row].hand) for step in openers(steps)]
    for (last_row, last), (row, number) in pairwise(([] if setup.hands is None else [(-1, 0)]) + numbered):
        if last is not None and number is not None and number > last + 1:
            place, above, context["hand"] = row, last_row, last + 1
            break
    follows = next((g for g in wrong if g[0].entry.row > above and holds_hands(g, context["count"], setup)), [])
    if follows and follows[0].role not in HANDS and context["count"] == 1:
        context["counted"] = surplus(follows)
    penalties = [step for step in steps if step.role is Role.PENALTY]
    penalties = [step for step in penalties if place is None or above < step.entry.row < place]
    if not follows and len(penalties) == context["count"] == 1:
        place, context["penalty"] = penalties[0].entry.row, penalties[0].value
    if place is None:
        place = (follows[0] if follows else first_short_sum(steps, setup, context["count"])).entry.row
    return Miscount(Finding("missing-hand", place, context=context), follows)


def holds_hands(group: Sequence[Step], count: int, setup: Setup) -> bool:
    """Whether a wrong line would be right with so many more hands above it."""
    legal, more = setup.rules.legal, surplus(group)
    if count > 1:
        return sum(more) == 0 or not setup.rules.zero_sum
    if group[0].role is Role.RUNNING:
        return any(minus(more, hand) in legal for hand in legal)
    return more in legal or any(
        minus(group[0].value, right) in legal for right in group[0].before.right_values(group[0].role, setup)
    )


def first_short_sum(steps: Sequence[Step], setup: Setup, count: int) -> Step:
    last_hand = max((step.entry.row for step in openers(steps)), default=-1)
    for step in steps:
        early = step.role in SUBTOTALS and step.before.hands + count == setup.rules.plain_until
        if early or (step.role not in SCORING and step.entry.row > last_hand):
            return step
    return steps[-1]


def extra(steps: Sequence[Step], wrong: list[list[Step]], rows: Sequence[Row], context: dict[str, Any]) -> Miscount:
    played = openers(steps)
    twice = [step for last, step in pairwise(played) if step.entry.written == last.entry.written]
    renumbered = [
        step
        for last, step in pairwise(played)
        if rows[last.entry.row].hand is not None and rows[step.entry.row].hand in (None, rows[last.entry.row].hand)
    ]
    for group in wrong if context["count"] == 1 else ():
        first = group[0]
        if first.role is Role.RUNNING:
            uncounted = [] if any(first.value) else [first]
        else:
            above = [step for step in (*renumbered, *twice, *reversed(played)) if step.entry.row < first.entry.row]
            uncounted = [step for step in above if not any(plus(step.value, surplus(group)))]
        if uncounted:
            return Miscount(Finding("extra-hand", uncounted[0].entry.row, context=context | {"uncounted": True}), group)
    place = renumbered[0] if renumbered else played[context["wanted"]]
    return Miscount(Finding("extra-hand", place.entry.row, context=context))
