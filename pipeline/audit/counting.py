"""Too few hands, or too many: where the gap is, and which wrong sum only follows from it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from pipeline.audit.story import Step
from pipeline.audit.tally import HANDS, SCORING, SUBTOTALS, Role, Setup, minus
from pipeline.sheet import Finding, Row


class Miscount(NamedTuple):
    finding: Finding
    follows: Step | None  # the wrong line that the miscount explains


def openers(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.role in (Role.OWN, Role.RUNNING)]


def split_sets(steps: Sequence[Step], length: int) -> list[list[Step]]:
    """A set ends after its last game, or at a subtotal if the sets only come out even that way."""
    sets: list[list[Step]] = [[]]
    for index, step in enumerate(steps):
        played = len(openers(sets[-1]))
        if step.role in (Role.OWN, Role.RUNNING) and played:
            ahead = games_to_each_sum(steps[index:])
            if step.before.last in SUBTOTALS:
                ends = length - played not in ahead
            else:
                # One game too many before a subtotal belongs to this set, and begins no new one.
                ends = played >= length and not (ahead and played + ahead[0] < 1.5 * length)
            if ends:
                sets.append([])
        sets[-1].append(step)
    return sets


def games_to_each_sum(steps: Sequence[Step]) -> list[int]:
    first = steps[0].before.hands
    return [step.before.hands - first for step in steps if step.role in (*SUBTOTALS, Role.TOTAL)]


def miscounts(steps: Sequence[Step], rows: Sequence[Row], setup: Setup) -> Iterator[Miscount]:
    if setup.hands is not None:
        stretches, wanted = [list(steps)], setup.hands
    else:
        wanted = setup.rules.set_length or 1
        stretches = split_sets(steps, wanted)
    for number, stretch in enumerate(stretches, 1):
        found = len(openers(stretch))
        context: dict[str, Any] = {"found": found, "wanted": wanted, "count": abs(found - wanted)}
        if setup.hands is None:
            context["set"] = number
        if found < wanted:
            yield missing(stretch, rows, setup, context)
        elif found > wanted:
            yield extra(stretch, rows, context)


def missing(steps: Sequence[Step], rows: Sequence[Row], setup: Setup, context: dict[str, Any]) -> Miscount:
    if not steps:
        return Miscount(Finding("missing-hand", context=context), None)
    place = None
    numbers = [(step, rows[step.entry.row].hand) for step in openers(steps)]
    start = [(steps[0], 0)] if setup.hands is not None else []
    for (_, before), (step, number) in pairwise(start + numbers):
        if before is not None and number is not None and number > before + 1:
            place, context["hand"] = step, before + 1
            break
    later = [step for step in steps if step.slipped and (place is None or step.entry.row >= place.entry.row)]
    follows = next((step for step in later if holds_hands(step, context["count"], setup)), None)
    if follows and follows.role not in HANDS and context["count"] == 1:
        context["counted"] = follows.excess
    for step in steps if setup.hands is not None else ():
        if step.role is Role.PENALTY and step.before.hands + 1 == context.get("hand"):
            context["penalty"] = step.value
    penalties = [step for step in steps if step.role is Role.PENALTY]
    if "hand" not in context and not follows and len(penalties) == context["count"] == 1:
        place, context["penalty"] = penalties[0], penalties[0].value
    place = place or follows or first_short_sum(steps, setup, context["count"])
    return Miscount(Finding("missing-hand", place.entry.row, context=context), follows)


def holds_hands(step: Step, count: int, setup: Setup) -> bool:
    """Whether a wrong line would be right with so many more hands above it."""
    legal = setup.rules.legal
    if step.role in (Role.OWN, Role.SECOND, Role.PENALTY, Role.TIE, Role.BIG):
        return False
    if count > 1:
        return not (setup.rules.zero_sum and sum(step.excess))
    if step.role is Role.RUNNING:
        return any(minus(step.value, hand) in legal for hand in legal)
    return any(minus(step.value, right) in legal for right in step.before.right_values(step.role, setup))


def first_short_sum(steps: Sequence[Step], setup: Setup, count: int) -> Step:
    played = openers(steps)
    last = played[-1].entry.row if played else -1
    for step in steps:
        early = step.role in SUBTOTALS and step.before.hands + count == setup.rules.plain_until
        if early or (step.role not in SCORING and step.entry.row > last):
            return step
    return steps[-1]


def extra(steps: Sequence[Step], rows: Sequence[Row], context: dict[str, Any]) -> Miscount:
    played = openers(steps)
    twice = [step for last, step in pairwise(played) if step.entry.written == last.entry.written]
    renumbered = [
        step
        for last, step in pairwise(played)
        if rows[last.entry.row].hand is not None and rows[step.entry.row].hand in (None, rows[last.entry.row].hand)
    ]
    suspects = [*renumbered, *twice, *reversed(played)]
    for step in steps if context["count"] == 1 else ():
        if step.slipped and step.role is Role.RUNNING and not any(step.value):
            return Miscount(Finding("extra-hand", step.entry.row, context=context), step)
        for suspect in suspects if step.slipped and step.role not in SCORING else ():
            if suspect.entry.row < step.entry.row and suspect.value == minus(step.meant, step.value):
                return Miscount(Finding("extra-hand", suspect.entry.row, context=context | {"uncounted": True}), step)
    place = renumbered[0] if renumbered else played[context["wanted"]]
    return Miscount(Finding("extra-hand", place.entry.row, context=context), None)
