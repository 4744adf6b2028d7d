"""Whether a ruling can be given. One that is incomplete, impossible or would have no effect is refused."""

from dataclasses import replace

from pipeline.game import Rules
from pipeline.game.schema import MOST_POINTS
from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Values
from pipeline.verdict.audits import Audits, as_points, audits_of, negated, summed
from pipeline.verdict.options import forfeits
from pipeline.verdict.record import Act, Record, Ruling
from pipeline.verdict.rulings import by_result, hands_legal, missing_hands, overruling, unsettled

WITH_VALUES = (Act.AMEND, Act.FORFEIT, Act.PENALTY, Act.OVERRULE, Act.TOTALS)
WITH_ROW = (Act.AMEND, Act.PENALTY, Act.VOID)


def admitted(ruling: Ruling, record: Record, rules: Rules, *, penalties_confirmed: bool = False) -> Ruling:
    """The ruling as it is stored: with whole values, and with the result that it belongs to."""
    if record.set_aside:
        raise Refusal("rulings.is-set-aside")
    ruling = completed(ruling, record, rules, penalties_confirmed)
    if ruling.result in record.yielded:
        raise Refusal("rulings.counts-elsewhere")
    return ruling


def completed(ruling: Ruling, record: Record, rules: Rules, penalties_confirmed: bool) -> Ruling:
    act, audits = Act(ruling.act), audits_of(record, rules)
    values = ruling.values if act in WITH_VALUES and any(value is not None for value in ruling.values) else ()
    ruling = replace(ruling, act=act, values=values, row=ruling.row if act in WITH_ROW else None, hands=None)
    results = by_result(record.rulings, audits, rules)
    if any(value is not None and (not abs(value) <= MOST_POINTS or value % 1) for value in values):
        raise Refusal("tournament.whole-numbers", most=MOST_POINTS)
    if ruling.gives_totals or act is Act.TOTALS:
        return admitted_totals(ruling, record, len(results), rules, penalties_confirmed)
    if not results or (audits is None and act is not Act.PENALTY):
        raise Refusal("tournament.no-rows")
    result = result_of(ruling, audits, len(results), rules)
    ruling = replace(ruling, values=as_points(values), result=result)
    given = results[result]
    if act is Act.PENALTY:
        check_penalty(ruling, audits, entrants_on(record, rules), rules)
        return ruling
    final = overruling(given)
    if audits is None or (final and act is not Act.OVERRULE and (final.gives_totals or act is Act.RECOMPUTED)):
        raise Refusal("rulings.overruled-already")
    if not ruling.adds_hands and any(without_signature(one) == without_signature(ruling) for one in given[-1:]):
        raise Refusal("rulings.ruled-already")
    findings = unsettled(audits.findings(result), [one for one in given if one.act is not Act.OVERRULE])
    if act is Act.RECOMPUTED and not hands_legal(findings):
        raise Refusal("tournament.hands-not-legal")
    if act is Act.SHORTENED and not missing_hands(findings):
        raise Refusal("rulings.nothing-missing")
    if act is Act.AMEND and len(values) != audits.width:
        raise Refusal("tournament.values-needed", columns=audits.width)
    if ruling.adds_hands:
        return admitted_hands(ruling, missing_hands(findings), rules)
    if act in (Act.AMEND, Act.VOID):
        check_amendment(ruling, audits, rules)
    return ruling


def without_signature(ruling: Ruling) -> Ruling:
    """What was ruled, whoever ruled it, when and why."""
    return replace(ruling, reason="", who="", when="")


def entrants_on(record: Record, rules: Rules) -> int:
    if record.paper.rows:
        return len(record.paper.rows[0].written) // rules.columns_each
    final = overruling(record.rulings)
    given = len(final.values) if final and not rules.several_results else 0
    return given or len(record.placing.first.players) or (rules.table_size if len(rules.seats) == 1 else 0)


def result_of(ruling: Ruling, audits: Audits | None, count: int, rules: Rules) -> int:
    if ruling.row is not None or ruling.act is Act.VOID:
        if audits is None or ruling.row not in range(len(audits.paper.lines)):
            raise Refusal("tournament.no-such-row")
        return min(audits.result_at(ruling.row), count - 1)
    if ruling.result in range(count) or (ruling.result is None and count == 1):
        return ruling.result or 0
    if ruling.result is None and audits and ruling.act is not Act.PENALTY and not ruling.gives_totals:
        with_findings = {audits.result_at(finding.row) for finding in audits.paper.findings}
        if len(with_findings) == 1:
            return min(with_findings.pop(), count - 1)
    raise Refusal(f"rulings.which-{rules.terms.round}", count=count)


def admitted_totals(ruling: Ruling, record: Record, results: int, rules: Rules, penalties_confirmed: bool) -> Ruling:
    """They are one result's, or those of every result one after the other."""
    size = entrants_on(record, rules) or len(ruling.values)
    count = len(ruling.values) // size if size in rules.seats else 0
    if None in ruling.values or not count or count * size != len(ruling.values):
        raise Refusal("tournament.values-needed", columns=size if size in rules.seats else rules.table_size)
    if count > 1 and (not rules.several_results or ruling.result is not None or results not in (0, count)):
        raise Refusal("tournament.values-needed", columns=size)
    for first in range(0, len(ruling.values), size) if ruling.act is Act.TOTALS else ():
        if trouble := totals_trouble(ruling.values[first : first + size], rules, penalties_confirmed):
            raise Refusal(trouble.code, **trouble.context)
    result = None if count >= results else result_of(ruling, None, results, rules)
    if count == results == 1 and record.paper.rows:
        result = 0
    return replace(ruling, values=as_points(ruling.values), result=result)


def admitted_hands(ruling: Ruling, missing: int, rules: Rules) -> Ruling:
    """One hand that was left out, or all that were forfeited."""
    if not missing and rules.hands_per_result:
        raise Refusal("rulings.nothing-missing")
    if ruling.act is Act.AMEND and rules.allows(as_points(ruling.values)):
        return replace(ruling, hands=1)
    if any(ruling.values == forfeit.values for forfeit in forfeits(missing, rules)):
        return replace(ruling, act=Act.FORFEIT, hands=missing)
    raise Refusal("tournament.amended-illegal")


def check_amendment(ruling: Ruling, audits: Audits, rules: Rules) -> None:
    if ruling.row is None or audits.paper.lines[ruling.row].points is None:
        raise Refusal("tournament.not-a-hand")
    points = as_points(ruling.values)
    if any(points) and not (rules.allows(points) or points in rules.penalties or points in rules.second_lines):
        raise Refusal("tournament.amended-illegal")


def check_penalty(ruling: Ruling, audits: Audits | None, entrants: int, rules: Rules) -> None:
    values = as_points(ruling.values)
    if len(values) != entrants or not any(values):
        raise Refusal("rulings.penalty-needed")
    if rules.zero_sum and min(values) >= 0:
        raise Refusal("rulings.penalty-is-minus")
    if audits is None or ruling.row is None:
        return
    # Hidden in a line that is right as it stands, the penalty would cancel itself and count for nothing.
    findings = [finding for finding in audits.ruled.findings if finding.row == ruling.row]
    if any(rules.by_entrant(finding.context.get("penalty", ())) == values for finding in findings):
        return
    points = audits.ruled.lines[ruling.row].points
    rest = summed([points, rules.by_column(negated(values))]) if points else ()
    if not findings or (any(rest) and not rules.allows(rest)):
        raise Refusal("rulings.not-hidden-there")


def totals_trouble(totals: Values, rules: Rules, penalties_confirmed: bool = False) -> Finding | None:
    """Totals that no sheet can have, or that only one-sided penalties explain, which somebody must then confirm."""
    if None in totals or len(totals) not in rules.seats:
        return Finding("tournament.values-needed", context={"columns": max(len(totals), min(rules.seats))})
    total = sum(as_points(totals))
    if rules.zero_sum:
        fines = {-sum(row) for row in rules.penalties if sum(row)}
        if total < 0 and any(total % fine == 0 for fine in fines):
            return None if penalties_confirmed else Finding("rulings.totals-short", context={"points": -total})
        return Finding("tournament.totals-unbalanced", context={"sum": f"{total:+}"}) if total else None
    lowest_cell = min([*(rule.least for rule in rules.column_rules), *map(min, rules.legal)])
    if min(as_points(totals)) < 0 <= lowest_cell:
        return Finding("tournament.totals-negative")
    fixed = (rules.hands_per_result or 0) * sum(rule.sum or 0 for rule in rules.column_rules)
    steps = [rule.step for rule in rules.column_rules if rule.sum is None]
    if fixed and (total < fixed or not any((total - fixed) % step == 0 for step in steps or [total + 1])):
        return Finding(
            "rulings.totals-impossible", context={"sum": total, "fixed": fixed, "step": min(steps, default=0)}
        )
    return None
