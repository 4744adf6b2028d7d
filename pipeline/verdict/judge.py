"""The one door to a sheet's verdict: its findings, the results that it holds, and what must still be asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pipeline.game import Rules, open_questions
from pipeline.readings import Head
from pipeline.sheet import Finding, Status, Values
from pipeline.verdict.audits import Audits, audits_of, scorer_and_lowest
from pipeline.verdict.counting import counted_result, result_lines
from pipeline.verdict.options import options
from pipeline.verdict.record import Ask, Placing, Question, Record, Ruling, State
from pipeline.verdict.result import Result, ResultLine
from pipeline.verdict.rulings import by_result, hands_legal, overruling, unsettled
from pipeline.verdict.same_paper import Fingerprint, fingerprint


@dataclass(frozen=True)
class Verdict:
    """All that is known of one sheet by itself, small enough to load a whole tournament's at once."""

    source: str
    page: int
    game: str
    state: State  # after rulings
    placing: Placing
    head: Head
    names: tuple[str, ...] = ()
    status: Status = Status.UNREADABLE  # of the paper, whatever has been ruled
    findings: tuple[Finding, ...] = ()  # all of the paper's, ruled or not
    notes: tuple[Finding, ...] = ()  # these leave the status as it is
    totals: Values = ()  # recomputed from the paper
    written_totals: Values = ()
    big_points: Values = ()  # by the recomputed totals
    hand_numbers: tuple[int | None, ...] = ()  # one a row
    questions: tuple[Question, ...] = ()
    results: tuple[Result, ...] = ()
    ending_early: tuple[int, ...] = ()  # the results that just stop short, with no gap among their hands
    yielded: tuple[int, ...] = ()  # these five are the record's
    not_copy_of: tuple[int, ...] = ()
    placed_after: int = 0
    placed_by: int = 0
    misplaced: bool = False
    fingerprint: Fingerprint = field(default_factory=Fingerprint)
    part: int = 1
    retake: Finding | None = None  # why its photo had better be taken again

    @property
    def unaudited(self) -> bool:
        return any(result.unaudited for result in self.results)


def judge(record: Record, rules: Rules | None, *, lone: bool = False) -> Verdict:
    """`lone` is for a sheet outside any tournament, where nothing depends on who kept the score."""
    head = replace(record.head, box=None, title="")
    verdict = Verdict(record.source, record.page, record.game, State.UNREADABLE, record.placing, head, part=record.part)
    audits = audits_of(record, rules) if rules else None
    rulings = by_result(record.rulings, audits, rules) if rules else []
    if rules is None or not rulings:
        troubles = record.troubles or (Finding("tournament.no-rows"),)
        verdict = replace(
            verdict, findings=troubles, questions=(Question(Ask.UNREADABLE, finding=troubles[0]),), retake=troubles[0]
        )
    else:
        scorer, lowest = (audits.scorer, audits.lowest) if audits else scorer_and_lowest(record)
        results = tuple(counted_result(record, audits, at, own, rules) for at, own in enumerate(rulings))
        questions = about_paper(record, audits, rulings, rules) if audits else []
        if not lone and rules.big_points and tie_is_open(results[0], questions, audits, rules, scorer, lowest):
            questions = [Question(Ask.TIE, written=results[0].totals)]
        verdict = replace(
            with_paper(verdict, record, audits) if audits else replace(verdict, findings=record.troubles),
            state=state_of(record, questions),
            placing=replace(record.placing, scorer=scorer, lowest=lowest),
            names=record.paper.names,
            questions=tuple(questions),
            results=results,
            ending_early=tuple(ending_early(audits, rulings)) if audits else (),
            yielded=record.yielded,
            not_copy_of=record.not_copy_of,
            placed_after=record.placed_after,
            placed_by=record.placed_by,
            misplaced=record.misplaced,
            fingerprint=fingerprint(record),
            retake=record.troubles[0] if record.troubles and questions else None,
        )
    return replace(verdict, state=State.SET_ASIDE, questions=()) if record.set_aside else verdict


def lines(record: Record, rules: Rules, result: int) -> list[ResultLine]:
    """Of one of the sheet's results; none where only totals count."""
    audits = audits_of(record, rules)
    counted = counted_result(record, audits, result, by_result(record.rulings, audits, rules)[result], rules)
    if audits is None or counted.unaudited or result >= len(audits.rows):
        return []
    return result_lines(record, audits, result, counted, rules)


def ending_early(audits: Audits, rulings: Sequence[Sequence[Ruling]]) -> Iterator[int]:
    for result, given in enumerate(rulings):
        findings = unsettled(audits.findings(result), given)
        if any(one.code == "missing-hand" and not one.context.keys() & {"hand", "counted"} for one in findings):
            yield result


def state_of(record: Record, questions: Sequence[Question]) -> State:
    if questions:
        return State.DISCREPANCY if questions[0].ask is Ask.SLIP else State.REVIEW
    return State.RULED if record.rulings else State.VERIFIED


def with_paper(verdict: Verdict, record: Record, audits: Audits) -> Verdict:
    paper = audits.paper
    remarks = [question.finding for question in about_remarks(record) if question.finding]
    return replace(
        verdict,
        status=Status.REVIEW if remarks else paper.status,
        findings=(*record.troubles, *paper.findings, *remarks),
        notes=paper.notes,
        totals=paper.totals,
        written_totals=paper.written_totals or (),
        big_points=paper.outcome.big,
        hand_numbers=tuple(line.hand for line in paper.lines),
    )


def about_paper(record: Record, audits: Audits, rulings: Sequence[Sequence[Ruling]], rules: Rules) -> list[Question]:
    """What the paper says comes first: nobody rules on a row that may have been misread."""
    finals = map(overruling, rulings[: len(audits.rows)])
    by_lines = [result for result, final in enumerate(finals) if not (final and final.gives_totals)]
    if not by_lines:
        return []
    doubts = [doubt for doubt in about_doubts(record, audits) if audits.result_at(doubt.row) in by_lines]
    slips = (
        question for result in by_lines for question in about_slips(record, audits, result, rulings[result], rules)
    )
    return doubts or list(about_remarks(record)) or list(slips)


def about_doubts(record: Record, audits: Audits) -> Iterator[Question]:
    on_row = {finding.row: finding for finding in audits.paper.findings}
    for at, row in enumerate(record.paper.rows):
        if row.doubtful:
            finding = on_row.get(at)
            yield Question(
                Ask.DOUBT,
                row=at,
                columns=row.doubtful,
                written=row.written,
                suggestion=finding.suggestion if finding else None,
                finding=finding,
                changes_result=finding is not None,
            )


def about_remarks(record: Record) -> Iterator[Question]:
    for at, remark in enumerate(record.paper.remarks):
        if at not in record.answered_remarks:
            row = remark.row if remark.row in range(len(record.paper.rows)) else None
            code = "rulings.remark" if remark.text else "rulings.unread-remark"
            yield Question(Ask.REMARK, row=row, finding=Finding(code, row, context={"text": remark.text}), remark=at)


def about_slips(
    record: Record, audits: Audits, result: int, given: Sequence[Ruling], rules: Rules
) -> Iterator[Question]:
    for finding in unsettled(audits.findings(result), given):
        yield Question(
            Ask.SLIP,
            row=finding.row,
            columns=finding.columns,
            written=() if finding.row is None else record.paper.rows[finding.row].written,
            suggestion=finding.suggestion,
            finding=finding,
            options=options(finding, audits, given, rules),
            changes_result=any(finding.context.get(key, True) for key in ("changes_totals", "changes_places")),
            result=result,
        )


def tie_is_open(
    result: Result,
    questions: Sequence[Question],
    audits: Audits | None,
    rules: Rules,
    scorer: int | None,
    lowest: int | None,
) -> bool:
    """Asked once the hands are settled, and before any slip in the sums, which may be none once the scorer is known."""
    if any(question.ask is not Ask.SLIP for question in questions):
        return False
    if not hands_legal([question.finding for question in questions if question.finding]):
        return False
    given = any(ruling.gives_totals for ruling in result.rulings)
    balanced = audits is None or given or audits.ruled.balanced
    return bool(open_questions(result.totals, rules, scorer, lowest, balanced=balanced))
