"""The audit of one sheet: every line recomputed, and one finding for each slip."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from pipeline.game import Outcome, Rules, settle
from pipeline.game.points import Points, minus, plus
from pipeline.game.roles import HANDS, SCORING
from pipeline.game.writeup import Setup
from pipeline.sheet import Finding, Role, Row, Sheet, Status
from pipeline.verdict.audit.counting import miscounts, split_results
from pipeline.verdict.audit.effects import effects
from pipeline.verdict.audit.findings import slip_finding
from pipeline.verdict.audit.lines import account_of, width_of
from pipeline.verdict.audit.steps import Step


@dataclass(frozen=True)
class AuditedLine:
    """One row, by column."""

    hand: int | None
    points: Points | None  # a hand's or a penalty's own points; None on a sum


@dataclass(frozen=True)
class Audit:
    """Totals, the outcome and the fine have a value for each entrant."""

    status: Status
    findings: tuple[Finding, ...]
    notes: tuple[Finding, ...]  # these leave the status as it is
    lines: tuple[AuditedLine, ...]  # one for each row of the sheet
    later_starts: tuple[int, ...]  # the first row of each result after the first
    totals: Points  # from the hands and penalties as written, before the tie point
    written_totals: Points | None
    outcome: Outcome
    balanced: bool
    fine: Points | None  # proposed against the scorer of a sheet that does not balance
    hands_legal: bool
    hands: int
    notation: str


def audit(
    sheet: Sheet,
    rules: Rules,
    *,
    scorer: int | None = None,
    lowest: int | None = None,
    hands: int | None = None,
    amended: Mapping[int, Sequence[float | None]] | None = None,
) -> Audit:
    """`hands` and `amended` are the judge's: the length of a shortened round, and the points that a row counts for."""
    rows = sheet.rows
    setup = Setup(rules, width_of(rows, rules), rules.hands_per_sheet if hands is None else hands, scorer, lowest)
    account, misplaced = account_of(rows, setup)
    steps = account.steps
    scoring = {step.row: step for step in steps if step.role in SCORING}
    ruled = {row: tuple(int(v or 0) for v in values) for row, values in (amended or {}).items() if row in scoring}
    # Wrong running totals that the next line leaves behind add nothing to the totals.
    points = {row: step.change if step.running else step.value for row, step in scoring.items()} | ruled
    by_column = reduce(plus, points.values(), setup.zeros)
    totals = rules.by_entrant(by_column)

    counts = list(miscounts(steps, setup))
    explained = {step.row for count in counts for step in count.follows}
    slips = [step for step in account.slips if step.row not in {*explained, *ruled}]
    fixed = reduce(minus, (minus(points[step.row], step.meant) for step in slips if step.role in SCORING), by_column)
    total = next((step for step in reversed(steps) if step.role is Role.TOTAL), None)
    balanced = not rules.zero_sum or (sum(total.value) == total.before.fined if total else account.write_up.balanced)
    keeper = scorer if scorer is not None else int(lowest == 0)
    fine = tuple(-rules.fine * (at == keeper) for at in range(len(totals))) if rules.fine and not balanced else None

    findings = [*misplaced, *(count.finding for count in counts), *missing_sums(steps, totals, rules)]
    notes = list(plain_too_long(steps, rules))
    for step in slips:
        finding = slip_finding(step, steps, rows, setup)
        context = {**finding.context, **effects(step, steps, fixed, setup)}
        findings.append(replace(finding, context=context))
        unbalances = fine and sum(step.excess) and context["changes_totals"] and "penalty" not in context
        if unbalances and all(note.code != "fine" for note in notes):
            notes.append(Finding("fine", step.row, context={"fine": rules.fine}))
    findings.sort(key=lambda finding: len(rows) if finding.row is None else finding.row)

    in_doubt = sheet.remarks or any(row.doubtful for row in rows)
    own_values = any(step.role is Role.OWN for step in steps)
    return Audit(
        status=Status.REVIEW if in_doubt else Status.DISCREPANCY if findings else Status.VERIFIED,
        findings=tuple(findings),
        notes=tuple(notes),
        lines=tuple(audited_lines(steps, rows, points)),
        later_starts=tuple(later_starts(steps, rules)),
        totals=totals,
        written_totals=rules.by_entrant(total.value) if total else None,
        outcome=settle(totals, rules, scorer, lowest, balanced=balanced),
        balanced=balanced,
        fine=fine,
        hands_legal=not any(step.slipped and row not in ruled for row, step in scoring.items()),
        hands=account.write_up.hands,
        notation="plain" if not account.write_up.running else "a3d" if own_values else "running",
    )


def plain_too_long(steps: Sequence[Step], rules: Rules) -> Iterator[Finding]:
    for step in steps if rules.settings.get("note_plain") else ():
        if step.role is Role.OWN and step.before.hands == rules.plain_until:
            yield Finding("plain-too-long", step.row, context={"hand": rules.plain_until})


def missing_sums(steps: Sequence[Step], totals: Points, rules: Rules) -> Iterator[Finding]:
    wording = {"signed": rules.has_minuses, "terms": rules.terms._asdict()}
    for step in steps:
        if step.role is Role.RUNNING and step.before.lacks_subtotal:
            yield Finding(
                "missing-subtotal", step.row, context=wording | {"hand": step.hand, "totals": step.before.total}
            )
    if steps and not any(step.role is Role.TOTAL for step in steps):
        yield Finding("missing-total", max(step.row for step in steps), context=wording | {"totals": totals})


def audited_lines(steps: Sequence[Step], rows: Sequence[Row], points: Mapping[int, Points]) -> Iterator[AuditedLine]:
    hands = {step.row: step.hand if step.role in HANDS else None for step in steps}
    return (AuditedLine(hands.get(at, row.hand), points.get(at)) for at, row in enumerate(rows))


def later_starts(steps: Sequence[Step], rules: Rules) -> Iterator[int]:
    length = rules.hands_per_result if rules.several_results else None
    for result in split_results(steps, length)[1:] if length else ():
        yield min(step.row for step in result if step.role in SCORING)
