"""All sheets together: which of them count, and which are rivals."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pipeline.sheet import Finding
from pipeline.tournament.field import Field
from pipeline.tournament.placing import place
from pipeline.tournament.results import TableResult
from pipeline.verdict.judge import Share, Verdict
from pipeline.verdict.record import Ask, Meeting, Placing, Question, State

SETTLED = (State.VERIFIED, State.RULED)


@dataclass
class Entered:
    """A sheet as it stands among the others."""

    id: int
    version: int
    verdict: Verdict
    placing: Placing
    state: State
    questions: list[Question]
    placed: bool = False

    @property
    def first(self) -> Meeting:
        return self.placing.first

    def ask(self, question: Question, state: State | None = None, *, first: bool = False) -> None:
        self.questions.insert(
            0 if first else len(self.questions), replace(question, sheet=self.id, version=self.version)
        )
        if state and self.state is not State.DISCREPANCY:
            self.state = state

    def result(self, at: int) -> TableResult:
        meeting, share = self.placing.meetings[at], self.verdict.shares[at]
        rulings = self.verdict.rulings
        if len(self.verdict.shares) > 1:
            rows = {row for other in self.verdict.shares if other is not share for row in other.rows}
            rulings = tuple(ruling for ruling in rulings if ruling.row not in rows)
        baunies = [column for _, column, baunie in share.fifteens if baunie]
        return TableResult(
            meeting.round or 0,
            meeting.table or 0,
            tuple(player or 0 for player in meeting.players),
            share.small,
            share.big,
            share.tie_point,
            tuple(baunies.count(column) for column in range(len(share.small))) if baunies else (),
            rulings=rulings,
            unaudited=self.verdict.unaudited,
            sheet=self.id,
            winner=share.winner,
        )


Claim = tuple[Entered, int]
"""A sheet, and one of its meetings."""


@dataclass(frozen=True)
class Tally:
    sheets: dict[int, Entered]
    tables: list[TableResult]


def alone(id: int, version: int, verdict: Verdict) -> Entered:
    questions = [replace(question, sheet=id, version=version) for question in verdict.questions]
    return Entered(id, version, verdict, verdict.placing, verdict.state, questions)


def tally(sheets: list[Entered], field: Field) -> Tally:
    """`sheets` are in the order in which they came, each as it stands alone."""
    claims: list[Claim] = []
    for sheet in sheets:
        sheet.placing, why = place(sheet.verdict, field)
        sheet.placed = not why
        if sheet.state in (State.UNREADABLE, State.SET_ASIDE):
            continue
        if why:
            sheet.ask(Question(Ask.WHOSE, finding=Finding(f"tournament.whose-{why}")), State.REVIEW)
        if why in ("", "players"):
            claims += [(sheet, at) for at in range(len(sheet.verdict.shares)) if at not in sheet.verdict.yielded]

    holders: dict[tuple[int, str, int], Claim] = {}
    rivals: dict[tuple[int, int], list[Claim]] = defaultdict(list)
    for sheet, at in claims:
        keys = [seat for seat in sheet.placing.meetings[at].seats() if sheet.placed or seat[1] == "table"]
        holder = next((holders[key] for key in keys if key in holders), (sheet, at))
        rivals[holder[0].id, holder[1]].append((sheet, at))
        for key in keys:
            holders.setdefault(key, holder)

    tables: list[TableResult] = []
    played: set[tuple[int, int]] = set()
    for result in filter(None, (counted(group, field) for group in rivals.values())):
        # A sheet can be the rival of two others, and is asked about one at a time.
        if played.isdisjoint(seats := [(result.round, player) for player in result.players]):
            tables.append(result)
            played.update(seats)
    tables += forfeits(field, played)
    taken = {(table.round, table.table) for table in tables}
    for sheet in sheets:
        if sheet.state is State.UNREADABLE and (sheet.first.round, sheet.first.table) in taken:
            sheet.state, sheet.questions = State.SET_ASIDE, []  # it has been taken again
    return Tally({sheet.id: sheet for sheet in sheets}, sorted(tables, key=lambda table: (table.round, table.table)))


def counted(group: list[Claim], field: Field) -> TableResult | None:
    """Of all that claim one meeting, at most one counts, and none that waits for the organiser's choice."""
    group = sorted(group, key=lambda claim: not claim[0].placed)  # a sheet of unknown players holds no table
    good = [(sheet, at) for sheet, at in group if sheet.placed and sheet.verdict.state in SETTLED]
    first, first_at = group[0]
    disputed = False
    for sheet, at in group[1:]:
        both_good = sum(claim[0] in (first, sheet) for claim in good) == 2
        agree = both_good and same(first, first_at, sheet, at)
        question = Question(
            Ask.SECOND, finding=Finding("tournament.second-sheet"), other=first.id, changes_result=not agree
        )
        if field.by_sets and both_good and not agree:
            disputed = True
            finding = Finding("tournament.sets-disagree", context={"set": sheet.placing.meetings[at].round})
            rows = sheet.verdict.shares[at].rows
            sheet.ask(replace(question, finding=finding, row=rows[0] if rows else None), State.DISCREPANCY, first=True)
        elif field.by_sets and (agree or sheet.placing.meetings != first.placing.meetings):
            continue  # in Troefcall each pair may keep a sheet of its own
        else:
            good = [claim for claim in good if claim[0] is not sheet]
            if all(asked.other != first.id for asked in sheet.questions):
                sheet.ask(question, State.REVIEW, first=True)
    if field.by_sets and not disputed and len(good) > 1:
        disputed = not all(same(*good[0], *claim) for claim in good[1:])
    if disputed or not good:
        return None
    sheet, at = min(good, key=lambda claim: unmarked(claim[0].verdict.shares[claim[1]]))
    for row, column, baunie in sheet.verdict.shares[at].fifteens:
        if baunie is None:
            written = tuple(field.rules.prize if other == column else None for other in range(field.rules.columns))
            sheet.ask(Question(Ask.FIFTEEN, row=row, columns=(column,), written=written, changes_result=False))
    return sheet.result(at)


def unmarked(share: Share) -> int:
    return sum(baunie is None for *_, baunie in share.fifteens)


def same(a: Entered, a_at: int, b: Entered, b_at: int) -> bool:
    def by_player(sheet: Entered, at: int, games: bool) -> dict[int | None, tuple[float, ...]]:
        share = sheet.verdict.shares[at]
        lines = (share.small, *([share.big] if share.big else []), *(share.games if games else ()))
        return dict(zip(sheet.placing.meetings[at].players, zip(*lines, strict=True), strict=True))

    games = bool(a.verdict.shares[a_at].games and b.verdict.shares[b_at].games)
    return by_player(a, a_at, games) == by_player(b, b_at, games)


def forfeits(field: Field, played: set[tuple[int, int]]) -> Iterator[TableResult]:
    """A removed pair loses every game that it has not played."""
    if not (field.rules.forfeit and field.rules.set_length):
        return
    for round, tables in field.seating.items():
        for table, pairs in tables.items():
            out = [field.entries[pair].forfeits(round) for pair in pairs]
            if any(out) and not any((round, pair) in played for pair in pairs):
                points = tuple(0 if lost else field.rules.forfeit * field.rules.set_length for lost in out)
                winner = None if all(out) else out.index(False)
                yield TableResult(round, table, pairs, points, forfeit=True, winner=winner)
