"""What a result counts as: its lines, or the totals that overrule them, with its penalties and added hands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import sub

from pipeline.game import Points, Rules, settle
from pipeline.game.outcome import named_scores
from pipeline.sheet import Kind
from pipeline.verdict.audits import Audits, as_points, negated, scorer_and_lowest, summed
from pipeline.verdict.record import Act, Record, Ruling
from pipeline.verdict.result import PrizeHand, Result, ResultLine
from pipeline.verdict.rulings import in_force, overruling


def counted_result(record: Record, audits: Audits | None, at: int, rulings: Sequence[Ruling], rules: Rules) -> Result:
    """The sheet's result number `at`, under its own rulings."""
    rulings = in_force(rulings)
    final = overruling(rulings)
    unaudited = final is not None and final.act is Act.TOTALS
    hands = audits.counted(at) if audits and at < len(audits.rows) and not unaudited else {}
    additions = [added_points(ruling, rules) for ruling in rulings if ruling.act is Act.PENALTY or ruling.adds_hands]
    given = final is not None and final.gives_totals
    if audits is None or given:
        totals = summed([final.values if final else (), *additions])
    else:
        totals = summed([rules.by_entrant(summed([(0,) * audits.width, *hands.values()])), *additions])
        if final and (final.result is not None or len(audits.rows) == 1):  # several overruled at once: their hands
            totals = summed([totals, *scorers_excess(audits, at, rulings, rules)])

    scorer, lowest = (audits.scorer, audits.lowest) if audits else scorer_and_lowest(record)
    outcome = settle(totals, rules, scorer, lowest, balanced=audits is None or given or audits.ruled.balanced)
    tie_point = tuple(map(sub, outcome.small, totals))
    result = Result(
        round=0,
        table=0,
        players=(),
        scores=outcome.scores,
        totals=totals,
        tie_point=tie_point if any(tie_point) else (),
        winner=outcome.winner,
        prize_hands=tuple(prize_hands(record, hands, rules)),
        rulings=tuple(rulings),
        unaudited=unaudited,
        first_row=audits.rows[at].start if audits and at < len(audits.rows) else 0,
        hands=tuple(map(rules.by_entrant, hands.values())) if rules.several_results and not given else (),
    )
    stands_as_written = final and not given and not any(ruling.values or ruling.row is not None for ruling in rulings)
    return with_written_big_points(result, record, rules) if stands_as_written else result


def added_points(ruling: Ruling, rules: Rules) -> Points:
    points = as_points(ruling.values)
    return rules.by_entrant(points) if ruling.act is Act.AMEND else points


def scorers_excess(audits: Audits, at: int, rulings: Sequence[Ruling], rules: Rules) -> Iterator[Points]:
    """What the scorer's own sum has over the lines, less what other rulings account for, so that none counts twice."""
    paper, findings = audits.paper, audits.findings(at)
    if len(audits.rows) > 1:
        for finding in findings:
            if finding.code == "wrong-subtotal" and all(ruling.row != finding.row for ruling in rulings):
                yield rules.by_entrant(summed([finding.context["written"], negated(finding.suggestion or ())]))
        return
    if paper.written_totals in (None, paper.outcome.small):  # the tie point may be in it already, and applies once
        return
    yield summed([paper.written_totals or (), negated(paper.totals)])
    for finding in findings:
        reaches_total = finding.context.get("changes_totals", True)
        on_row = [ruling for ruling in rulings if ruling.row is not None and ruling.row == finding.row]
        written = None if finding.row is None else paper.lines[finding.row].points
        if counted := finding.context.get("counted"):
            if any(ruling.adds_hands for ruling in rulings):
                yield rules.by_entrant(negated(counted))
        elif on_row and written is None and reaches_total:
            yield from (negated(ruling.values) for ruling in on_row if ruling.values)
        elif on_row and written and finding.context.get("uncounted"):
            yield rules.by_entrant(written)
        elif on_row and written and not reaches_total and "points" in finding.context:
            yield rules.by_entrant(summed([written, negated(finding.context["points"])]))


def with_written_big_points(result: Result, record: Record, rules: Rules) -> Result:
    written = next((row.written for row in reversed(record.paper.rows) if row.kind is Kind.BIG_POINTS), None)
    if not (written and rules.big_points):
        return result
    big = tuple(value or 0 for value in written)
    winner = big.index(max(big)) if big.count(max(big)) == 1 else None
    scores = named_scores(result.points, big, rules)
    if "wins" in scores:
        scores["wins"] = tuple(int(column == winner) for column in range(len(big)))
    return replace(result, scores=scores, winner=winner)


def prize_hands(record: Record, hands: dict[int, Points], rules: Rules) -> Iterator[PrizeHand]:
    for row, points in hands.items():
        if rules.prize and rules.prize in points:
            yield PrizeHand(row, points.index(rules.prize) // rules.columns_each, record.prizes.get(row))


def result_lines(record: Record, audits: Audits, at: int, result: Result, rules: Rules) -> list[ResultLine]:
    """The paper's lines beside what each counts as, and a line for whatever a ruling adds."""

    def added(ruling: Ruling, counted: Points) -> ResultLine:
        kind = Kind.HAND if ruling.adds_hands else Kind.PENALTY if ruling.act is Act.PENALTY else Kind.TOTAL
        return ResultLine(kind, None, (), counted, ruled=True, added_by=ruling.act)

    def own_points(ruling: Ruling) -> Points:
        return as_points(ruling.values) if ruling.act is Act.AMEND else rules.by_column(as_points(ruling.values))

    additions = [ruling for ruling in result.rulings if ruling.act is Act.PENALTY or ruling.adds_hands]
    lines = []
    for row in audits.rows[at]:
        written, audited = record.paper.rows[row], audits.ruled.lines[row]
        if audited.points is not None or len(audits.rows) == 1:  # a sum on a sheet of several may hold other results
            counted = as_points(audited.points) if any(audited.points or ()) else ()
            hand = audited.hand if written.kind is Kind.HAND else None
            ruled = audited.points is not None and any(ruling.row == row for ruling in result.rulings)
            lines.append(ResultLine(written.kind, hand, written.written, counted, ruled, row))
        lines += [added(ruling, own_points(ruling)) for ruling in additions if ruling.row == row]
    lines += [added(ruling, own_points(ruling)) for ruling in additions if ruling.row not in audits.rows[at]]
    so_far = rules.by_entrant(summed([(0,) * audits.width, *(line.counted for line in lines if line.counted)]))
    if (final := overruling(result.rulings)) and so_far != result.totals:
        lines.append(added(final, rules.by_column(summed([result.totals, negated(so_far)]))))
    return lines
