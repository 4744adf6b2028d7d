"""Which result each ruling belongs to, and which findings it settles. The paper itself is never changed by one."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.game import Rules
from pipeline.sheet import Finding
from pipeline.verdict.audits import Audits
from pipeline.verdict.record import Act, Ruling

ABOUT_SUMS = {
    "wrong-subtotal",
    "wrong-total",
    "wrong-tie-point",
    "wrong-big-points",
    "missing-subtotal",
    "missing-total",
    "misplaced-line",
}
ABOUT_LENGTH = {"missing-hand", "extra-hand"}


def by_result(rulings: Sequence[Ruling], audits: Audits | None, rules: Rules) -> list[list[Ruling]]:
    """Each result's rulings in the order given. A sheet with neither lines nor given totals has no result.

    Totals for the sheet as a whole say how many results it has. Given for the whole, added hands go to the results
    that lack some, in turn, and a penalty to the last.
    """
    whole = next((one for one in reversed(rulings) if one.gives_totals and one.result is None), None)
    size = rules.table_size if rules.several_results else len(whole.values) if whole else 0
    count = len(whole.values) // size if whole else len(audits.rows) if audits else 0
    results: list[list[Ruling]] = [[] for _ in range(count)]
    short = (result for result in range(count) if audits and missing_hands(audits.findings(result)))
    for ruling in rulings if count else ():
        if ruling.gives_totals and ruling.result is None:
            for result in range(count) if ruling is whole else ():
                results[result].append(replace(ruling, values=ruling.values[result * size : (result + 1) * size]))
        elif ruling.row is not None and audits:
            results[min(audits.result_at(ruling.row), count - 1)].append(ruling)
        elif ruling.result is not None:
            results[min(ruling.result, count - 1)].append(ruling)
        elif ruling.values:
            results[next(short, -1) if ruling.adds_hands else -1].append(ruling)
        else:
            settling = [
                at for at in range(count) if audits and any(settles(ruling, one) for one in audits.findings(at))
            ]
            for result in settling or range(count):
                results[result].append(ruling)
    return results


def overruling(rulings: Sequence[Ruling]) -> Ruling | None:
    """Of one result's rulings, the one that takes the place of its recomputed totals."""
    return next((ruling for ruling in reversed(rulings) if ruling.act in (Act.OVERRULE, Act.TOTALS)), None)


def in_force(rulings: Sequence[Ruling]) -> list[Ruling]:
    """One result's rulings, less those that a later one has replaced. A penalty is never replaced."""
    final = overruling(rulings)

    def replaced(ruling: Ruling, later: Sequence[Ruling]) -> bool:
        if ruling is final or ruling.act is Act.PENALTY:
            return False
        if final and (final.gives_totals or ruling.act in (Act.RECOMPUTED, Act.OVERRULE, Act.TOTALS)):
            return not ruling.adds_hands or any(one is final for one in later)
        return ruling.row is not None and any(one.row == ruling.row and one.act is not Act.PENALTY for one in later)

    return [ruling for at, ruling in enumerate(rulings) if not replaced(ruling, rulings[at + 1 :])]


def settles(ruling: Ruling, finding: Finding) -> bool:
    if ruling.act in (Act.OVERRULE, Act.TOTALS):
        return True
    if ruling.act is Act.RECOMPUTED:
        return finding.code in ABOUT_SUMS
    if finding.code == "missing-hand" and not (ruling.act is Act.PENALTY and "penalty" in finding.context):
        return ruling.act is Act.SHORTENED
    return ruling.row is not None and ruling.row == finding.row


def unsettled(findings: Sequence[Finding], rulings: Sequence[Ruling]) -> list[Finding]:
    """Of one result. A gap that rulings have filled in part is reported with what is left of it."""
    left = []
    for finding in findings:
        if any(settles(ruling, finding) for ruling in rulings):
            continue
        gap = finding.context.get("count", 0) if finding.code == "missing-hand" else 0
        added = sum(ruling.hands or gap for ruling in rulings if ruling.adds_hands) if gap else 0
        if not added:
            left.append(finding)
        elif added < gap:
            context = {**finding.context, "count": gap - added, "found": finding.context["found"] + added}
            left.append(replace(finding, context=context))
    return left


def missing_hands(findings: Sequence[Finding]) -> int:
    return sum(finding.context["count"] for finding in findings if finding.code == "missing-hand")


def hands_legal(findings: Sequence[Finding]) -> bool:
    return all(finding.code in ABOUT_SUMS | ABOUT_LENGTH for finding in findings)
