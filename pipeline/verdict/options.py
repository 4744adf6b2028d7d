"""The rulings that are offered for a finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.game import Points, Rules
from pipeline.sheet import Finding
from pipeline.verdict.audits import Audits, negated, summed
from pipeline.verdict.record import Act, Ruling
from pipeline.verdict.rulings import ABOUT_SUMS, hands_legal, unsettled


def options(finding: Finding, audits: Audits, given: Sequence[Ruling], rules: Rules) -> tuple[Ruling, ...]:
    """Those that would settle it, the likeliest first, and the scorer's fine. `given` are its result's rulings."""
    result = audits.result_at(finding.row)
    legal = hands_legal(unsettled(audits.findings(result), given))
    offered = [Ruling(Act.RECOMPUTED)] if finding.code in ABOUT_SUMS and legal else []
    penalty = finding.context.get("penalty")
    hidden = [Ruling(Act.PENALTY, row=finding.row, values=rules.by_entrant(penalty))] if penalty else []
    if finding.code == "missing-hand":
        offered += [*hidden, *for_missing_hands(finding, rules)]
    elif finding.code == "hidden-penalty":
        offered += [*hidden, *for_wrong_hand(finding, audits)]
    else:
        offered += [*for_wrong_hand(finding, audits), *hidden]
    if finding.code == "missing-total" and (last := last_if_running(audits, rules)):
        offered.append(Ruling(Act.OVERRULE, values=last))
    # Under several results, a total that is wrong is no one result's own.
    if len(audits.rows) == 1 or finding.code not in ABOUT_SUMS or finding.code == "wrong-subtotal" or not legal:
        offered.append(Ruling(Act.OVERRULE))
    # The fine for a sheet that does not balance is proposed only against a scorer who is known, and only once.
    fine = audits.paper.fine
    if fine and audits.scorer is not None and not any(one.act is Act.PENALTY and one.values == fine for one in given):
        offered.append(Ruling(Act.PENALTY, values=fine))
    return tuple(replace(ruling, result=result) for ruling in offered)


def last_if_running(audits: Audits, rules: Rules) -> Points | None:
    """Where any stakes are allowed, only a total tells running totals from the hands' own values."""
    if rules.legal or "running" not in rules.notations or len(audits.rows) > 1:
        return None
    hands = list(audits.counted(0).values())
    return rules.by_entrant(hands[-1]) if len(hands) > 1 and audits.paper.notation == "plain" else None


def for_missing_hands(finding: Finding, rules: Rules) -> Iterator[Ruling]:
    if points := finding.context.get("counted"):
        yield Ruling(Act.AMEND, values=tuple(points), hands=1)
    yield from forfeits(finding.context["count"], rules)
    yield Ruling(Act.SHORTENED)


def forfeits(hands: int, rules: Rules) -> Iterator[Ruling]:
    """So many hands that were not played, awarded to each entrant in turn."""
    entrants = range(rules.table_size)
    for winner in entrants if rules.forfeit and hands else ():
        values = tuple(hands * (rules.forfeit or 0) * (entrant == winner) for entrant in entrants)
        yield Ruling(Act.FORFEIT, values=values, hands=hands)


def for_wrong_hand(finding: Finding, audits: Audits) -> Iterator[Ruling]:
    if finding.code in ABOUT_SUMS or finding.row is None or audits.ruled.lines[finding.row].points is None:
        return
    if (points := finding.context.get("points")) and any(points):
        yield Ruling(Act.AMEND, row=finding.row, values=tuple(points))
        for written in finding.context.get("as_likely", ()):  # as the row would show them, perhaps as running totals
            yield Ruling(
                Act.AMEND, row=finding.row, values=summed([points, written, negated(finding.suggestion or ())])
            )
    yield Ruling(Act.VOID, row=finding.row)
