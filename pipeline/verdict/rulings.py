"""What the judge's rulings make of a sheet. The paper itself is never changed by them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pipeline.game import Rules
from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Kind, Values
from pipeline.verdict.audit import Audit
from pipeline.verdict.record import Act, Record, Ruling

SUMS = {
    "wrong-subtotal",
    "wrong-total",
    "wrong-tie-point",
    "wrong-big-points",
    "missing-subtotal",
    "missing-total",
    "misplaced-line",
}
MOST_POINTS = 99_999


@dataclass(frozen=True)
class Score:
    """What one meeting counts as, by column, before the tie point."""

    totals: tuple[int, ...]
    rows: tuple[int, ...] = ()  # the games of a set
    games: tuple[tuple[int, ...], ...] = ()
    big: tuple[float, ...] = ()  # only where the judge lets the scorer's own stand


def whole(values: Values | None) -> tuple[int, ...]:
    return tuple(int(value or 0) for value in values or ())


def added(a: Values, b: Values, times: int = 1) -> tuple[int, ...]:
    return tuple(x + times * y for x, y in zip(whole(a), whole(b), strict=True))


def last_word(rulings: Sequence[Ruling]) -> Ruling | None:
    """The ruling that replaces the sheet's own result, if there is one."""
    return next((ruling for ruling in reversed(rulings) if ruling.act in (Act.OVERRULE, Act.TOTALS)), None)


def settles(ruling: Ruling, finding: Finding) -> bool:
    if ruling.act in (Act.OVERRULE, Act.TOTALS):
        return True
    if ruling.act is Act.RECOMPUTED:
        return finding.code in SUMS
    if finding.code == "missing-hand" and not (ruling.act is Act.PENALTY and "penalty" in finding.context):
        return ruling.act is Act.SHORTENED
    return ruling.row is not None and ruling.row == finding.row


def adds_hands(ruling: Ruling) -> bool:
    return ruling.act is Act.AMEND and ruling.row is None


def unsettled(findings: Sequence[Finding], rulings: Sequence[Ruling]) -> list[Finding]:
    """Each ruling that adds what was left out fills one gap, in order."""
    left = [finding for finding in findings if not any(settles(ruling, finding) for ruling in rulings)]
    filled = [finding for finding in left if finding.code == "missing-hand"][: sum(map(adds_hands, rulings))]
    return [finding for finding in left if finding not in filled]


def amendments(rulings: Sequence[Ruling], paper: Audit, rules: Rules) -> dict[int, tuple[int, ...]]:
    amended = {}
    for ruling in rulings:
        if ruling.row is None or (points := paper.lines[ruling.row].points) is None:
            continue
        if ruling.act is Act.PENALTY:
            amended[ruling.row] = added(points, ruling.values, -1)
        else:
            amended[ruling.row] = whole(ruling.values) or (0,) * rules.columns
    return amended


def scores(record: Record, ruled: Audit | None, rules: Rules) -> list[Score]:
    """`ruled` is the audit with the amendments; there is none of a sheet with no rows."""
    final = last_word(record.rulings)
    found = []
    if final and final.values:
        values = whole(final.values)
        found = [Score(values[at : at + rules.columns]) for at in range(0, len(values), rules.columns)]
    elif ruled and rules.set_length:
        found = [
            Score(whole(one.points), one.rows, tuple(whole(ruled.lines[row].points) for row in one.rows))
            for one in ruled.sets
        ]
    elif ruled:
        found = [Score(whole(ruled.totals))]
    if final and not final.values and ruled and len(found) == 1:
        # The scorer's total may hold the tie point already, and it applies once.
        totals = ruled.totals if ruled.written_totals in (None, ruled.outcome.small) else ruled.written_totals
        big = next((row.written for row in reversed(record.paper.rows) if row.kind is Kind.BIG_POINTS), ())
        found = [replace(found[0], totals=whole(totals), big=tuple(value or 0 for value in big))]

    short = (at for at, score in enumerate(found) if len(score.rows) < (rules.set_length or 0))
    for ruling in record.rulings[record.rulings.index(final) + 1 if final else 0 :]:
        if found and (ruling.act is Act.PENALTY or adds_hands(ruling)):
            holding = (at for at, score in enumerate(found) if ruling.row in score.rows)
            at = next(short if adds_hands(ruling) else holding, -1)
            found[at] = replace(found[at], totals=added(found[at].totals, ruling.values), big=())
    return found


def options(finding: Finding, ruled: Audit, rules: Rules) -> Iterator[Ruling]:
    """Rulings that would settle a finding, the likeliest first."""
    if finding.code in SUMS and ruled.hands_legal:
        yield Ruling(Act.RECOMPUTED)
    penalty = finding.context.get("penalty")
    if penalty and finding.code in ("hidden-penalty", "missing-hand"):
        yield Ruling(Act.PENALTY, row=finding.row, values=tuple(penalty))
        penalty = None
    if finding.code == "missing-hand":
        if points := finding.context.get("counted"):
            yield Ruling(Act.AMEND, values=tuple(points))
        yield Ruling(Act.SHORTENED)
        if rules.set_length and rules.forfeit and (left := finding.context["count"]):
            yield Ruling(Act.AMEND, values=(left * rules.forfeit, 0))
            yield Ruling(Act.AMEND, values=(0, left * rules.forfeit))
    elif finding.code not in SUMS and finding.row is not None and ruled.lines[finding.row].points is not None:
        if (points := finding.context.get("points")) and any(points):
            yield Ruling(Act.AMEND, row=finding.row, values=tuple(points))
            for shown in finding.context.get("as_likely", ()):  # as the row would show them, perhaps as running totals
                own = added(points, added(shown, finding.suggestion or (), -1))
                yield Ruling(Act.AMEND, row=finding.row, values=own)
        yield Ruling(Act.VOID, row=finding.row)
    if penalty:
        yield Ruling(Act.PENALTY, row=finding.row, values=tuple(penalty))
    if len(ruled.sets) < 2 or finding.code not in SUMS or not ruled.hands_legal:
        yield Ruling(Act.OVERRULE)


def check_ruling(ruling: Ruling, record: Record, ruled: Audit | None, rules: Rules) -> None:
    if any(value is not None and (abs(value) > MOST_POINTS or value % 1) for value in ruling.values):
        raise Refusal("tournament.whole-numbers", most=MOST_POINTS)
    if ruling.act in (Act.OVERRULE, Act.TOTALS) and ruling.values:
        if len(ruling.values) % rules.columns or (len(ruling.values) > rules.columns and not rules.set_length):
            raise Refusal("tournament.values-needed", columns=rules.columns)
        if ruling.act is Act.TOTALS and (trouble := totals_trouble(ruling.values, rules)):
            raise Refusal(trouble.code, **trouble.context)
        return
    if ruling.act is Act.TOTALS or (ruling.act in (Act.AMEND, Act.PENALTY) and len(ruling.values) != rules.columns):
        raise Refusal("tournament.values-needed", columns=rules.columns)
    if ruled is None:
        if ruling.act is Act.PENALTY and ruling.row is None and last_word(record.rulings):
            return
        raise Refusal("tournament.no-rows")
    if ruling.act is Act.RECOMPUTED and not ruled.hands_legal:
        raise Refusal("tournament.hands-not-legal")
    if (ruling.row is None and ruling.act is Act.VOID) or ruling.row not in (None, *range(len(ruled.lines))):
        raise Refusal("tournament.no-such-row")
    if ruling.row is not None and ruling.act is not Act.PENALTY and ruled.lines[ruling.row].points is None:
        raise Refusal("tournament.not-a-hand")
    if ruling.act is Act.AMEND and ruling.row is not None:
        points = whole(ruling.values)
        if any(points) and points not in rules.legal and points not in rules.penalties:
            raise Refusal("tournament.amended-illegal")


def totals_trouble(totals: Values, rules: Rules) -> Finding | None:
    """Totals that no sheet can have. Only one-sided penalties leave a table below 0, and by whole fines."""
    if None in totals:
        return Finding("tournament.values-needed", context={"columns": rules.columns})
    if not rules.zero_sum:
        return Finding("tournament.totals-negative") if min(whole(totals)) < 0 else None
    fines = {-sum(row) for row in rules.penalties if sum(row)}
    total = sum(whole(totals))
    if total == 0 or (total < 0 and any(total % fine == 0 for fine in fines)):
        return None
    return Finding("tournament.totals-unbalanced", context={"sum": f"{total:+}"})
