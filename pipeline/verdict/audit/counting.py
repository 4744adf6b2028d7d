"""Too few hands, or too many: where the gap is, and which wrong sums only follow from it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from pipeline.game.points import Points, minus, plus
from pipeline.game.roles import HALVES, HANDS, OPENS_HAND, SCORING, SUBTOTALS
from pipeline.game.writeup import Setup
from pipeline.sheet import Finding, Role
from pipeline.verdict.audit.steps import Step

OVERLONG = 1.5  # chosen: up to this many times its hands before a sum, a result is too long rather than two


class Miscount(NamedTuple):
    finding: Finding
    follows: Sequence[Step] = ()  # the wrong lines that the miscount explains


def hands_in(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.role in OPENS_HAND]


def split_results(steps: Sequence[Step], length: int) -> list[list[Step]]:
    """A result ends after its last hand, unless the subtotals or the hands' numbers say otherwise."""
    numbers = [step.line.hand or 0 for step in hands_in(steps)]
    by_numbers = all(numbers) and numbers == sorted(numbers) and not any(step.role in SUBTOTALS for step in steps)
    results: list[list[Step]] = [[]]
    for index, step in enumerate(steps):
        played = len(hands_in(results[-1]))
        if step.role in OPENS_HAND and played:
            hand = step.before.hands
            to_each_sum = [later.before.hands - hand for later in steps[index:] if later.role not in SCORING]
            if by_numbers:
                ends = (numbers[hand] - 1) // length != (numbers[hand - 1] - 1) // length
            elif step.before.last in SUBTOTALS:
                ends = length - played not in to_each_sum
            else:
                ends = played >= length and not (to_each_sum and played + to_each_sum[0] < OVERLONG * length)
            if ends:
                results.append([])
        results[-1].append(step)
    return results


def miscounts(steps: Sequence[Step], setup: Setup) -> Iterator[Miscount]:
    wanted = setup.hands_per_result or setup.hands
    if wanted is None:
        yield from miscounts_by_numbering(steps, setup)
        return
    for number, stretch in enumerate(split_results(steps, wanted) if setup.hands_per_result else [list(steps)], 1):
        found = len(hands_in(stretch))
        if found == wanted:
            continue
        context: dict[str, Any] = {"found": found, "wanted": wanted, "count": abs(found - wanted)}
        context |= {"signed": setup.rules.has_minuses, "terms": setup.rules.terms._asdict()}
        if setup.hands_per_result:
            context["set"] = number
        if not stretch:
            yield Miscount(Finding("missing-hand", context=context))
            continue
        # With no subtotal, it is the total that shows what the scorer counted.
        wrong = wrong_sums(stretch if stretch[-1].role not in SCORING else steps[steps.index(stretch[0]) :])
        yield missing(stretch, wrong, setup, context) if found < wanted else extra(stretch, wrong, setup, context)


def miscounts_by_numbering(steps: Sequence[Step], setup: Setup) -> Iterator[Miscount]:
    """Where any number of hands will do, one is missed or doubled only if a sum and the lines both say so."""
    numbers = [step.line.hand for step in hands_in(steps)]
    if not numbers:
        yield Miscount(Finding("missing-hand", context={"found": 0, "wanted": 1, "count": 1}))
    jumps = {number - last for last, number in pairwise(numbers) if last and number}
    jumps |= {0 for _ in repeats(steps)}
    for jump, find in ((2, missing), (0, extra)):
        if jump in jumps:
            context = {"found": len(numbers), "wanted": len(numbers) + jump - 1, "count": 1}
            miscount = find(steps, wrong_sums(steps), setup, context)
            if miscount.follows and (find is missing or miscount.finding.row in {step.row for step in repeats(steps)}):
                yield miscount
                return


def repeats(steps: Sequence[Step]) -> list[Step]:
    """The hands that have the number or the values of the one above."""
    pairs = ((last.line, step) for last, step in pairwise(hands_in(steps)))
    return [step for last, step in pairs if last.written == step.line.written or (last.hand or -1) == step.line.hand]


def wrong_sums(steps: Sequence[Step]) -> list[list[Step]]:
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


def missing(steps: Sequence[Step], wrong: list[list[Step]], setup: Setup, context: dict[str, Any]) -> Miscount:
    place, above = None, -1
    numbered = [(step.row, step.line.hand) for step in hands_in(steps)]
    for (last_row, last), (row, number) in pairwise(([] if setup.hands_per_result else [(-1, 0)]) + numbered):
        if last is not None and number is not None and number > last + 1:
            place, above, context["hand"] = row, last_row, last + 1
            break
    follows = next(
        (group for group in wrong if group[0].row > above and holds_hands(group, context["count"], setup)), []
    )
    if follows and follows[0].role not in HANDS and context["count"] == 1 and setup.rules.allows(surplus(follows)):
        context["counted"] = surplus(follows)
    penalties = [step for step in steps if step.role is Role.PENALTY and (place is None or above < step.row < place)]
    if not follows and len(penalties) == context["count"] == 1:
        place, context["penalty"] = penalties[0].row, penalties[0].value
    if place is None:
        place = (follows[0] if follows else first_short_sum(steps, setup, context["count"])).row
    return Miscount(Finding("missing-hand", place, context=context), follows)


def holds_hands(group: Sequence[Step], count: int, setup: Setup) -> bool:
    """Whether a wrong line would be right with so many more hands above it."""
    rules, first, more = setup.rules, group[0], surplus(group)
    if count > 1 or (first.role is Role.TOTAL and rules.columns_each > 1):  # a total does not show each column's share
        return sum(more) == 0 or not rules.zero_sum
    if first.role is Role.RUNNING:
        return any(rules.allows(minus(more, hand)) for hand in rules.legal) if rules.legal else not sum(more)
    right_values = first.before.right_values(first.role, setup)
    return rules.allows(more) or any(rules.allows(minus(first.value, right)) for right in right_values)


def first_short_sum(steps: Sequence[Step], setup: Setup, count: int) -> Step:
    last_hand = max((step.row for step in hands_in(steps)), default=-1)
    for step in steps:
        early = step.role in SUBTOTALS and step.before.hands + count == setup.rules.plain_until
        if early or (step.role not in SCORING and step.row > last_hand):
            return step
    return steps[-1]


def extra(steps: Sequence[Step], wrong: list[list[Step]], setup: Setup, context: dict[str, Any]) -> Miscount:
    played = hands_in(steps)
    twice = [step for last, step in pairwise(played) if step.line.written == last.line.written]
    renumbered = [
        step
        for last, step in pairwise(played)
        if last.line.hand is not None and step.line.hand in (None, last.line.hand)
    ]
    for group in wrong if context["count"] == 1 else ():
        first = group[0]
        if first.role is Role.RUNNING:
            uncounted = [] if any(first.value) else [first]
        else:
            above = [step for step in (*renumbered, *twice, *reversed(played)) if step.row < first.row]
            gaps = ((step, plus(step.value, surplus(group))) for step in above)
            uncounted = [step for step, gap in gaps if not any(setup.rules.by_entrant(gap))]
        if uncounted:
            return Miscount(Finding("extra-hand", uncounted[0].row, context=context | {"uncounted": True}), group)
    place = renumbered[0] if renumbered else played[context["wanted"]]
    return Miscount(Finding("extra-hand", place.row, context=context))
