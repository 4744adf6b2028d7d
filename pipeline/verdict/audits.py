"""A sheet audited twice, as the paper has it and as the judge has amended it, and divided into its results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from pipeline.game import Points, Rules, open_questions, settle
from pipeline.sheet import Finding, Values
from pipeline.verdict.audit import Audit, audit
from pipeline.verdict.record import Act, Record, Ruling


def as_points(values: Values | None) -> Points:
    """An empty cell is 0."""
    return tuple(int(value or 0) for value in values or ())


def summed(lines: Iterable[Values]) -> Points:
    return tuple(map(sum, zip(*map(as_points, lines), strict=True)))


def negated(values: Values) -> Points:
    return tuple(-value for value in as_points(values))


@dataclass(frozen=True)
class Audits:
    paper: Audit
    ruled: Audit
    scorer: int | None
    lowest: int | None
    rows: tuple[range, ...]  # of each result; the closing lines are the last one's
    width: int

    def result_at(self, row: int | None) -> int:
        return next((result for result, rows in enumerate(self.rows) if row in rows), len(self.rows) - 1)

    def findings(self, result: int) -> list[Finding]:
        return [finding for finding in self.paper.findings if self.result_at(finding.row) == result]

    def counted(self, result: int) -> dict[int, Points]:
        """The result's hands and penalties as amended, by row."""
        return {row: points for row in self.rows[result] if (points := self.ruled.lines[row].points) is not None}


def audits_of(record: Record, rules: Rules) -> Audits | None:
    """None for a sheet without lines."""
    sheet = record.paper
    if not sheet.rows:
        return None
    scorer, lowest = scorer_and_lowest(record)
    paper = audit(sheet, rules, scorer=scorer, lowest=lowest)
    if shown := shown_by_tie_point(paper, rules, scorer, lowest):
        scorer, lowest = shown
        paper = audit(sheet, rules, scorer=scorer, lowest=lowest)
    later_starts = paper.later_starts
    shortened = any(one.act is Act.SHORTENED and (one.result is None or not later_starts) for one in record.rulings)
    hands = paper.hands if shortened else None
    if shortened:
        paper = audit(sheet, rules, scorer=scorer, lowest=lowest, hands=hands)
    amended = amended_rows(record.rulings, paper, rules)
    ruled = audit(sheet, rules, scorer=scorer, lowest=lowest, hands=hands, amended=amended) if amended else paper
    rows = tuple(range(start, end) for start, end in pairwise([0, *later_starts, len(sheet.rows)]))
    return Audits(paper, ruled, scorer, lowest, rows, len(sheet.rows[0].written))


def scorer_and_lowest(record: Record) -> tuple[int | None, int | None]:
    """What the organiser said goes before the ticks on the paper."""
    placing, head = record.placing, record.head
    scorer = head.scorer if placing.scorer is None else placing.scorer
    lowest = head.lowest if placing.lowest is None else placing.lowest
    return scorer, lowest


def shown_by_tie_point(paper: Audit, rules: Rules, scorer: int | None, lowest: int | None) -> tuple[int, int] | None:
    """A total that holds the tie point shows who gave it to whom."""
    if paper.written_totals in (None, paper.totals) or not open_questions(paper.totals, rules, scorer, lowest):
        return None
    fitting = [
        (gets, gives)
        for gets, gives in permutations(range(len(paper.totals)), 2)
        if scorer in (None, gets) and lowest in (None, gives)
        if settle(paper.totals, rules, gets, gives, balanced=paper.balanced).small == paper.written_totals
    ]
    return fitting[0] if len(fitting) == 1 else None


def amended_rows(rulings: Sequence[Ruling], paper: Audit, rules: Rules) -> dict[int, Points]:
    """What each ruled hand counts for. A penalty that was hidden in it is taken out, and counts by itself."""
    amended: dict[int, Points] = {}
    for ruling in sorted(rulings, key=lambda ruling: ruling.act is not Act.PENALTY):
        if ruling.row is None or (points := paper.lines[ruling.row].points) is None:
            continue
        if ruling.act is Act.PENALTY:
            amended[ruling.row] = summed([amended.get(ruling.row, points), rules.by_column(negated(ruling.values))])
        elif ruling.act in (Act.AMEND, Act.VOID):
            amended[ruling.row] = as_points(ruling.values) or (0,) * len(points)
    return amended
