"""The audit of one sheet: every line recomputed, and one finding for each slip."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from pipeline.game import Outcome, Points, Rules, settle
from pipeline.sheet import Finding, Row, Sheet, Status, Values
from pipeline.verdict.audit.counting import miscounts, split_sets
from pipeline.verdict.audit.entries import tell_sheet
from pipeline.verdict.audit.slips import hand_number, should_show, slip_finding
from pipeline.verdict.audit.story import Step
from pipeline.verdict.audit.tally import HANDS, SCORING, Role, Setup, minus, plus


@dataclass(frozen=True)
class Line:
    hand: int | None
    points: Points | None  # a hand's or a penalty's own points; None on a sum
    expected: Values  # what the row should show, by the lines before it
    totals: Points  # recomputed, up to and with this row
    running: bool = False


@dataclass(frozen=True)
class GameSet:
    rows: tuple[int, ...]  # of its games
    points: Points
    prizes: tuple[int, ...]  # the rows that hold the value for which there may be a prize


@dataclass(frozen=True)
class Audit:
    status: Status
    findings: tuple[Finding, ...]
    notes: tuple[Finding, ...]  # these leave the status as it is
    lines: tuple[Line, ...]  # one for each row of the sheet
    sets: tuple[GameSet, ...]
    totals: Points  # from the hands and penalties as written, before the tie point
    fixed_totals: Points  # the same with every likeliest fix
    written_totals: Values | None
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
    setup = Setup(rules, rules.hands if hands is None else hands, scorer, lowest)
    rows = sheet.rows
    story, misplaced = tell_sheet(rows, setup)
    steps = story.steps
    scoring = {step.entry.row: step for step in steps if step.role in SCORING}
    ruled = {row: tuple(int(v or 0) for v in values) for row, values in (amended or {}).items() if row in scoring}
    points = {row: as_written(step) for row, step in scoring.items()} | ruled
    totals = reduce(plus, points.values(), setup.zeros)

    counts = list(miscounts(steps, rows, setup))
    explained = {step.entry.row for count in counts for step in count.follows}
    slips = [step for step in steps if step.slipped and step.entry.row not in {*explained, *ruled}]
    fixed = reduce(minus, (minus(points[s.entry.row], s.meant) for s in slips if s.role in SCORING), totals)
    written = next((rows[step.entry.row].written for step in reversed(steps) if step.role is Role.TOTAL), None)
    claimed = next((step.value for step in reversed(steps) if step.role is Role.TOTAL), story.tally.total)
    fined = next((step.before.fined for step in reversed(steps) if step.role is Role.TOTAL), story.tally.fined)
    balanced = not rules.zero_sum or sum(claimed) == fined
    keeper = scorer if scorer is not None else int(lowest == 0)
    fine = tuple(-rules.fine * (c == keeper) for c in range(rules.columns)) if rules.fine and not balanced else None

    findings = [*misplaced, *(count.finding for count in counts), *missing_sums(steps, rows, totals)]
    for step in slips:
        finding = slip_finding(step, steps[: steps.index(step)], rows, setup)
        context = {**finding.context, **effect(step, steps, fixed, setup)}
        if fine and sum(step.excess) and context["changes_totals"] and "penalty" not in context:
            context["fine"] = rules.fine
        findings.append(replace(finding, context=context))
    findings.sort(key=lambda finding: len(rows) if finding.row is None else finding.row)

    own = [step for step in steps if step.role is Role.OWN]
    late = [step for step in own if step.before.hands == rules.plain_until and rules.settings.get("note_plain")]
    doubt = any(row.doubtful for row in rows)
    return Audit(
        status=Status.REVIEW if doubt else Status.DISCREPANCY if findings else Status.VERIFIED,
        findings=tuple(findings),
        notes=tuple(Finding("plain-too-long", s.entry.row, context={"hand": rules.plain_until}) for s in late),
        lines=tuple(lines(steps, rows, points, setup)),
        sets=tuple(game_sets(steps, rows, points, setup)),
        totals=totals,
        fixed_totals=fixed,
        written_totals=written,
        outcome=settle(totals, rules, scorer, lowest, balanced=balanced),
        balanced=balanced,
        fine=fine,
        hands_legal=not any(step.slipped and row not in ruled for row, step in scoring.items()),
        hands=story.tally.hands,
        notation="plain" if not story.tally.running else "a3d" if own else "running",
    )


def as_written(step: Step) -> Points:
    """A wrong running total that the next line leaves behind adds nothing to the totals."""
    return step.change if step.before.shows_running(step.role) else step.value


def effect(slip: Step, steps: Sequence[Step], fixed: Points, setup: Setup) -> dict[str, object]:
    """What mending this slip does to the totals that the sheet claims, and to the places."""
    later = next((step for step in steps[steps.index(slip) + 1 :] if step.turned or step.slipped), None)
    turned = later is not None and later.turned and later.role is not Role.BIG
    reaches_total = slip.role is Role.TOTAL or slip.carried != turned
    claimed = plus(fixed, slip._replace(carried=True).change) if reaches_total else fixed
    if reaches_total and slip.role in SCORING:
        claimed = minus(claimed, slip.meant)
    before, after = (settle(totals, setup.rules, setup.scorer, setup.lowest) for totals in (claimed, fixed))
    return {
        "claimed_totals": claimed,
        "fixed_totals": fixed,
        "claimed_places": before.places,
        "fixed_places": after.places,
        "claimed_big": before.big,
        "fixed_big": after.big,
        "changes_totals": claimed != fixed,
        "changes_places": (before.places, before.big) != (after.places, after.big) or slip.role is Role.BIG,
    }


def missing_sums(steps: Sequence[Step], rows: Sequence[Row], totals: Points) -> Iterator[Finding]:
    for step in steps:
        if step.role is Role.RUNNING and step.before.lacks_subtotal:
            context = {"hand": hand_number(step, rows), "fixed_totals": step.before.total}
            yield Finding("missing-subtotal", step.entry.row, context=context)
    if steps and not any(step.role is Role.TOTAL for step in steps):
        yield Finding("missing-total", steps[-1].entry.row, context={"fixed_totals": totals})


def lines(steps: Sequence[Step], rows: Sequence[Row], points: Mapping[int, Points], setup: Setup) -> Iterator[Line]:
    by_row = {step.entry.row: step for step in steps}
    totals = setup.zeros
    for index, row in enumerate(rows):
        totals = plus(totals, points.get(index, setup.zeros))
        if step := by_row.get(index):
            hand = hand_number(step, rows) if step.role in HANDS else None
            yield Line(hand, points.get(index), should_show(step, rows), totals, step.before.shows_running(step.role))
        else:
            yield Line(row.hand, None, row.written, totals)


def game_sets(
    steps: Sequence[Step], rows: Sequence[Row], points: Mapping[int, Points], setup: Setup
) -> Iterator[GameSet]:
    for stretch in split_sets(steps, rows, setup.rules.set_length) if setup.rules.set_length else ():
        games = tuple(step.entry.row for step in stretch if step.role in SCORING)
        prizes = tuple(row for row in games if setup.rules.prize in points[row])
        if games:
            yield GameSet(games, reduce(plus, (points[row] for row in games)), prizes)
