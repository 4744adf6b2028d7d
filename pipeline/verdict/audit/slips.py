"""A finding for each line that says something else than it should."""

from collections.abc import Sequence
from typing import Any

from pipeline.game import Points
from pipeline.sheet import Finding, Row, Values
from pipeline.verdict.audit.fixes import nearest_hands
from pipeline.verdict.audit.story import Step
from pipeline.verdict.audit.tally import HANDS, SUBTOTALS, Role, Setup, minus, plus

CODES = {
    Role.PENALTY: "wrong-penalty",
    Role.TOTAL: "wrong-total",
    Role.TIE: "wrong-tie-point",
    Role.BIG: "wrong-big-points",
} | dict.fromkeys(SUBTOTALS, "wrong-subtotal")


def hand_number(step: Step, rows: Sequence[Row]) -> int:
    """The number of a line's hand, or of the last hand above it. The paper's own numbering goes first."""
    counted = step.before.hands + (step.role in (Role.OWN, Role.RUNNING))
    return (rows[step.entry.row].hand if step.role in HANDS else None) or counted


def should_show(step: Step, rows: Sequence[Row]) -> Values:
    """The line as it should be written. An empty cell that is right stays empty."""
    right = minus(step.entry.written, step.excess)
    written = rows[step.entry.row].written
    return tuple(None if old is None and not new else new for old, new in zip(written, right, strict=True))


def slip_finding(step: Step, earlier: Sequence[Step], rows: Sequence[Row], setup: Setup) -> Finding:
    context: dict[str, Any] = {
        "hand": hand_number(step, rows),
        "value": step.value,
        "written": step.entry.written,
        "of_sets": bool(setup.rules.set_length),
        "running": step.before.shows_running(step.role),
    }
    if step.role in HANDS or step.role is Role.PENALTY:
        context["points"] = step.meant
    if step.carried and step.role in (Role.OWN, Role.RUNNING):
        fixes = nearest_hands(step.value, setup.rules)
        rivals = [hand for cost, hand in fixes if cost == fixes[0][0] and hand != step.meant]
        if rivals:
            context["as_likely"] = [should_show(step._replace(meant=hand), rows) for hand in rivals]
    if penalty := hidden_penalty(step, setup):
        context["penalty"] = penalty
    if step.role in (*SUBTOTALS, Role.TOTAL):
        if any(other.role is Role.PENALTY and not any(plus(other.value, step.excess)) for other in earlier):
            context["penalty_left_out"] = True
        if strikes_explain(step, earlier, rows):
            context["strikes"] = True
    columns = tuple(column for column, excess in enumerate(step.excess) if excess)
    return Finding(code_of(step, setup), step.entry.row, columns, should_show(step, rows), context)


def code_of(step: Step, setup: Setup) -> str:
    if step.role not in HANDS:
        return CODES[step.role]
    if step.value in setup.rules.penalties or step.entry.written in setup.rules.penalties:
        return "hidden-penalty"
    if setup.rules.zero_sum:
        return "unbalanced-hand" if sum(step.value) else "illegal-hand"
    if not any(step.value):
        return "nobody-scores"
    one_side_scores = not any(map(all, setup.rules.legal))
    return "both-score" if one_side_scores and all(step.value) else "illegal-hand"


def hidden_penalty(step: Step, setup: Setup) -> Points | None:
    """The penalty that would make this line right, if there is one."""
    if step.role in (Role.PENALTY, Role.TIE, Role.BIG):
        return None
    for line in (step.value, step.entry.written):
        if line in setup.rules.penalties and step.role in HANDS:
            return line
    right_values = step.before.right_values(step.role, setup)
    penalties = step.before.right_values(Role.PENALTY, setup)
    return next((penalty for penalty in penalties if minus(step.value, penalty) in right_values), None)


def strikes_explain(step: Step, earlier: Sequence[Step], rows: Sequence[Row]) -> bool:
    """Whether the sum is wrong by just what the struck-out entries of its columns fail to cancel."""
    struck = [0] * len(step.value)
    for other in earlier:
        for column in rows[other.entry.row].struck if other.role in HANDS else ():
            struck[column] += other.value[column]
    return all(excess == -struck[column] for column, excess in enumerate(step.excess) if excess)
