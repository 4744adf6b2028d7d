"""A finding for each line that says something else than it should."""

from collections.abc import Sequence
from typing import Any

from pipeline.game.penalties import single_penalties
from pipeline.game.points import Points, minus, plus
from pipeline.game.roles import HANDS, OPENS_HAND, SCORING, SUBTOTALS
from pipeline.game.writeup import Setup
from pipeline.sheet import Finding, Role, Row
from pipeline.verdict.audit.steps import Step

CODES = {
    Role.PENALTY: "wrong-penalty",
    Role.TOTAL: "wrong-total",
    Role.TIE: "wrong-tie-point",
    Role.BIG: "wrong-big-points",
} | dict.fromkeys(SUBTOTALS, "wrong-subtotal")
COLUMN_CODES = {"range": "illegal-value", "sum": "unbalanced-hand", "playing": "nobody-sits-out"}


def slip_finding(step: Step, steps: Sequence[Step], rows: Sequence[Row], setup: Setup) -> Finding:
    rules, earlier = setup.rules, steps[: steps.index(step)]
    code, context = fault_of(step, setup)
    context |= {"hand": step.hand, "value": step.value, "written": step.line.written, "running": step.running}
    context |= {"signed": rules.has_minuses, "column_names": rules.column_names, "terms": rules.terms._asdict()}
    if step.role in SCORING:
        context["points"] = step.meant
    if step.role is Role.PENALTY and step.line.hand:
        context["names_hand"] = True
    if rivals := as_likely(step, setup):
        context["as_likely"] = [rival.should_show for rival in rivals]
    # A penalty that has its own line, and that the sums count once, must not be given again.
    noted = [] if reaches_total(step, steps) else [other.value for other in steps if other.role is Role.PENALTY]
    if (penalty := hidden_penalty(step, setup)) and (code == "hidden-penalty" or penalty not in noted):
        context["penalty"] = penalty
    if step.role in (*SUBTOTALS, Role.TOTAL):
        if any(other.role is Role.PENALTY and not any(plus(other.value, step.excess)) for other in earlier):
            context["penalty_left_out"] = True
        if strikes_explain(step, earlier, rows):
            context["strikes"] = True
    columns = tuple(column for column, excess in enumerate(step.excess) if excess)
    return Finding(code, step.row, columns, step.should_show, context)


def fault_of(step: Step, setup: Setup) -> tuple[str, dict[str, Any]]:
    """The finding's code, and what its wording needs beyond the line itself."""
    rules = setup.rules
    if step.role not in HANDS:
        return CODES[step.role], {}
    if step.value in rules.penalties or step.line.written in rules.penalties:
        return "hidden-penalty", {}
    for first, rule in enumerate(rules.column_rules):
        cells = step.value[first :: rules.columns_each]
        if rule.sum is not None and sum(cells) != rule.sum:
            return "unbalanced-hand", {"sum": sum(cells), "wanted": rule.sum}
        if fault := rule.fault(cells):
            return COLUMN_CODES[fault], {}
    if rules.zero_sum:
        return ("unbalanced-hand", {"sum": sum(step.value), "wanted": 0}) if sum(step.value) else ("illegal-hand", {})
    if not any(step.value):
        return "nobody-scores", {}
    one_side_scores = not any(map(all, rules.legal))
    return "both-score" if one_side_scores and all(step.value) else "illegal-hand", {}


def as_likely(step: Step, setup: Setup) -> list[Step]:
    """The other fixes of a hand that fit as well, where no later sum chooses among them."""
    from pipeline.verdict.audit.fixes import fixes_for

    # Where any balanced step is legal, the next running totals follow from every fix alike.
    undecided = step.carried or (step.running and setup.rules.column_rules)
    if step.role not in OPENS_HAND or not undecided:
        return []
    fixes = fixes_for(step, setup)
    return [step._replace(meant=fix.meant) for fix in fixes if fix.cost == fixes[0].cost and fix.meant != step.meant]


def reaches_total(slip: Step, steps: Sequence[Step]) -> bool:
    """Whether the totals that the sheet claims hold this slip."""
    later = next((step for step in steps[steps.index(slip) + 1 :] if step.switched or step.slipped), None)
    switched = later is not None and later.switched and later.role is not Role.BIG
    return slip.role is Role.TOTAL or slip.carried != switched


def hidden_penalty(step: Step, setup: Setup) -> Points | None:
    """The penalty that would make this line right, if there is one."""
    if step.role in (Role.PENALTY, Role.TIE, Role.BIG):
        return None
    for line in (step.value, step.line.written):
        if line in setup.rules.penalties and step.role in HANDS:
            return line
    penalties = single_penalties(setup.rules, setup.width, step.before.hands + 1)
    return next((line for line in penalties if step.before.allows(step.role, minus(step.value, line), setup)), None)


def strikes_explain(step: Step, earlier: Sequence[Step], rows: Sequence[Row]) -> bool:
    """Whether the sum is wrong by just what the struck-out entries of its columns fail to cancel."""
    struck = [0] * len(step.value)
    for other in earlier:
        for column in rows[other.row].struck if other.role in HANDS else ():
            struck[column] += other.value[column]
    return all(excess == -struck[column] for column, excess in enumerate(step.excess) if excess)
