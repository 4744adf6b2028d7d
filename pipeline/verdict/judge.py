"""One sheet by itself: what it counts as, and what must still be asked about it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from pipeline.game import Rules, open_questions, settle
from pipeline.readings import Head
from pipeline.sheet import Finding, Kind, Status
from pipeline.verdict.audit import Audit, audit
from pipeline.verdict.record import Act, Ask, Line, Placing, Question, Record, Ruling, State
from pipeline.verdict.rulings import Score, amendments, last_word, options, scores, unsettled, whole


@dataclass(frozen=True)
class Share:
    """What one meeting on the sheet gives each column."""

    small: tuple[float, ...]
    big: tuple[float, ...] = ()
    tie_point: tuple[float, ...] = ()
    winner: int | None = None
    rows: tuple[int, ...] = ()
    games: tuple[tuple[int, ...], ...] = ()
    fifteens: tuple[tuple[int, int, bool | None], ...] = ()  # row, column, and whether it was a baunie


@dataclass(frozen=True)
class Verdict:
    """All that the standings and the review need of a sheet, small enough to load a whole tournament's at once."""

    source: str
    page: int
    game: str
    state: State
    placing: Placing
    head: Head
    names: tuple[str, ...]
    questions: tuple[Question, ...] = ()
    shares: tuple[Share, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    yielded: tuple[int, ...] = ()
    unaudited: bool = False


@dataclass(frozen=True)
class Audits:
    paper: Audit
    ruled: Audit
    scorer: int | None
    lowest: int | None


def audits(record: Record, rules: Rules) -> Audits | None:
    if not record.paper.rows:
        return None
    scorer, lowest = ticks(record)
    paper = audit(record.paper, rules, scorer=scorer, lowest=lowest)
    if shown := shown_tie_point(paper, rules, scorer, lowest):
        scorer, lowest = shown
        paper = audit(record.paper, rules, scorer=scorer, lowest=lowest)
    hands = paper.hands if any(ruling.act is Act.SHORTENED for ruling in record.rulings) else None
    if hands is not None:
        paper = audit(record.paper, rules, scorer=scorer, lowest=lowest, hands=hands)
    amended = amendments(record.rulings, paper, rules)
    ruled = audit(record.paper, rules, scorer=scorer, lowest=lowest, hands=hands, amended=amended) if amended else paper
    return Audits(paper, ruled, scorer, lowest)


def ticks(record: Record) -> tuple[int | None, int | None]:
    placing, head = record.placing, record.head
    scorer = head.scorer if placing.scorer is None else placing.scorer
    lowest = head.lowest if placing.lowest is None else placing.lowest
    return scorer, lowest


def shown_tie_point(paper: Audit, rules: Rules, scorer: int | None, lowest: int | None) -> tuple[int, int] | None:
    """A total that holds the tie point shows who gave it to whom."""
    if paper.written_totals in (None, paper.totals) or not open_questions(paper.totals, rules, scorer, lowest):
        return None
    fitting = [
        (gets, gives)
        for gets, gives in permutations(range(rules.columns), 2)
        if scorer in (None, gets) and lowest in (None, gives)
        if settle(paper.totals, rules, gets, gives, balanced=paper.balanced).small == paper.written_totals
    ]
    return fitting[0] if len(fitting) == 1 else None


def judge(record: Record, rules: Rules | None, *, lone: bool = False) -> Verdict:
    """`lone` is for a sheet outside any tournament, where nothing depends on who kept the score."""
    head = replace(record.head, box=None, title="")
    verdict = Verdict(record.source, record.page, record.game, State.UNREADABLE, record.placing, head, ())
    found = audits(record, rules) if rules else None
    final = last_word(record.rulings)
    given = final is not None and bool(final.values)
    if rules is None or not (found or given):
        trouble = record.troubles[0] if record.troubles else Finding("tournament.no-rows")
        verdict = replace(verdict, questions=(Question(Ask.UNREADABLE, finding=trouble),))
    else:
        scorer, lowest = (found.scorer, found.lowest) if found else ticks(record)
        balanced = found.ruled.balanced if found and not given else True
        counted = scores(record, found.ruled if found else None, rules)
        questions = list(about_rows(record, found, rules)) if found and not given else []
        settled_hands = not questions or (questions[0].ask is Ask.SLIP and found and found.ruled.hands_legal)
        if settled_hands and not lone and rules.big_points:
            # Before any slip in the sums, which may be none once the scorer is known.
            tie = open_questions(counted[0].totals, rules, scorer, lowest, balanced=balanced)
            questions = [Question(Ask.TIE, written=counted[0].totals)] if tie else questions
        state = State.RULED if record.rulings else State.VERIFIED
        if questions:
            state = State.DISCREPANCY if questions[0].ask is Ask.SLIP else State.REVIEW
        verdict = replace(
            verdict,
            state=state,
            placing=replace(record.placing, scorer=scorer, lowest=lowest),
            names=record.paper.names,
            questions=tuple(questions),
            shares=tuple(share(score, record, rules, scorer, lowest, balanced) for score in counted),
            rulings=record.rulings,
            yielded=record.yielded,
            unaudited=final is not None and final.act is Act.TOTALS,
        )
    return replace(verdict, state=State.SET_ASIDE, questions=()) if record.set_aside else verdict


def about_rows(record: Record, found: Audits, rules: Rules) -> Iterator[Question]:
    """What the paper says comes first: nobody rules on a row that may have been misread."""
    rows = record.paper.rows
    on_row = {finding.row: finding for finding in found.paper.findings}
    doubts = [at for at, row in enumerate(rows) if row.doubtful]
    for at in doubts:
        finding = on_row.get(at)
        suggestion = finding.suggestion if finding else None
        changes = finding is not None
        yield Question(Ask.DOUBT, 0, 0, at, rows[at].doubtful, rows[at].written, suggestion, finding, (), changes)
    if doubts:
        return
    if found.paper.status is Status.REVIEW:
        yield Question(Ask.DOUBT)
        return
    # Brak symetrii is proposed only against a scorer who is known, and only once.
    fine = [Ruling(Act.PENALTY, values=found.paper.fine)] if found.paper.fine and found.scorer is not None else []
    if any(ruling.act is Act.PENALTY and ruling.values == found.paper.fine for ruling in record.rulings):
        fine = []
    for finding in unsettled(found.paper.findings, record.rulings):
        yield Question(
            Ask.SLIP,
            row=finding.row,
            columns=finding.columns,
            written=() if finding.row is None else rows[finding.row].written,
            suggestion=finding.suggestion,
            finding=finding,
            options=(*options(finding, found.ruled, rules), *fine),
            changes_result=any(finding.context.get(key, True) for key in ("changes_totals", "changes_places")),
        )


def share(score: Score, record: Record, rules: Rules, scorer: int | None, lowest: int | None, balanced: bool) -> Share:
    outcome = settle(score.totals, rules, scorer, lowest, balanced=balanced)
    tie_point = tuple(after - before for after, before in zip(outcome.small, score.totals, strict=True))
    fifteens = tuple(
        (row, game.index(rules.prize), record.baunies.get(row))
        for row, game in zip(score.rows, score.games, strict=False)
        if rules.prize and rules.prize in game
    )
    big, winner = outcome.big, outcome.winner
    if score.big:
        big, winner = score.big, score.big.index(max(score.big)) if score.big.count(max(score.big)) == 1 else None
    return Share(outcome.small, big, tie_point if any(tie_point) else (), winner, score.rows, score.games, fifteens)


def lines(record: Record, rules: Rules) -> list[Line]:
    """The paper's lines beside what each counts as."""
    found = audits(record, rules)
    final = last_word(record.rulings)
    if found is None or (final and final.act is Act.TOTALS):
        return []
    ruled_rows = {ruling.row for ruling in record.rulings}
    shown = []
    for at, (row, line) in enumerate(zip(record.paper.rows, found.ruled.lines, strict=True)):
        points = whole(line.points)
        hand = line.hand if row.kind is Kind.HAND else None
        shown.append(Line(row.kind, hand, row.written, points if any(points) else (), at in ruled_rows))
    return shown
