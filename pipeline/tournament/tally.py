"""All sheets together: where each belongs, which results count, and what must be asked because of other sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pipeline.game import settle
from pipeline.sheet import Finding
from pipeline.tournament.copies import ask_about_copies, set_aside_retaken
from pipeline.tournament.field import Field
from pipeline.tournament.placing import place_all
from pipeline.tournament.placing_case import Decision
from pipeline.tournament.rivals import Claim, counting_claims
from pipeline.tournament.tallied import TalliedSheet
from pipeline.verdict.record import Act, Ask, Meeting, Question, State
from pipeline.verdict.result import Result


@dataclass(frozen=True)
class Tally:
    sheets: dict[int, TalliedSheet]
    results: list[Result]  # those that count, by round and table


def tally(sheets: Sequence[TalliedSheet], field: Field) -> Tally:
    """`sheets` are each as it stands alone. They are taken in turn, so that none can move an earlier one."""
    in_turn = sorted(sheets, key=lambda sheet: sheet.turn)
    decisions = zip(in_turn, place_all([sheet.verdict for sheet in in_turn], field), strict=True)
    claims = [claim for sheet, decision in decisions for claim in placed_claims(sheet, decision, field)]
    copies = ask_about_copies(sheets)
    counting = counting_claims([claim for claim in claims if claim.sheet.id not in copies], field.rules)
    for claim in counting:
        ask_about_prizes(claim, field)
    results = [claim.sheet.result(claim.index) for claim in counting]
    results += forfeits(field, {(result.round, player) for result in results for player in result.players})
    set_aside_retaken(sheets, results)
    return Tally({sheet.id: sheet for sheet in sheets}, sorted(results, key=lambda one: (one.round, one.table)))


def placed_claims(sheet: TalliedSheet, decision: Decision, field: Field) -> list[Claim]:
    """Places the sheet, or asks whose it is. One whose players are unknown still claims its table."""
    sheet.placing, why = decision.placing, decision.why
    void = {"void": True} if why == "not-seated" and field.rules.wrong_table_void else {}
    finding = Finding(f"tournament.whose-{why}", context=void) if why else None
    if sheet.verdict.misplaced and not sheet.placing.confirmed:
        unknown = (Meeting(one.round, None, (None,) * len(one.players)) for one in sheet.placing.meetings)
        sheet.placing, finding = replace(sheet.placing, meetings=tuple(unknown)), Finding("rulings.whose-elsewhere")
    elif not why and (name := removed_but_played(sheet, field)):
        finding = Finding("rulings.whose-removed", context={"name": name})
    sheet.placed = finding is None
    if sheet.state in (State.UNREADABLE, State.SET_ASIDE):
        return []
    if finding:
        proposed = () if sheet.verdict.misplaced else decision.proposed
        sheet.ask(Question(Ask.WHOSE, columns=decision.doubtful, finding=finding, proposed=proposed), State.REVIEW)
    elif field.rules.forfeit:
        sheet.questions = [with_forfeit_first(question, sheet, field) for question in sheet.questions]
    if finding and finding.code != "tournament.whose-players":
        return []
    return [Claim(sheet, index) for index in sheet.claimed]


def removed_but_played(sheet: TalliedSheet, field: Field) -> str:
    """A sheet that nobody has looked at must not take the place of the judge's forfeit."""
    if not field.rules.forfeit or sheet.placing.confirmed or sheet.verdict.state is not State.VERIFIED:
        return ""
    meetings = (sheet.placing.meetings[index] for index in sheet.claimed)
    removed = (
        player for one in meetings for player in one.players if field.entries[player or 0].forfeits(one.round or 0)
    )
    return next((field.displayed[player or 0].name for player in removed), "")


def with_forfeit_first(question: Question, sheet: TalliedSheet, field: Field) -> Question:
    """Where an entrant was removed during this round, the hands that are left go to his opponents."""
    if question.result is None or not any(option.act is Act.FORFEIT for option in question.options):
        return question
    meeting = sheet.placing.meetings[question.result]
    removed = [field.entries[player or 0].forfeits((meeting.round or 0) + 1) for player in meeting.players]
    if not any(removed):
        return question
    forfeits = [option for option in question.options if option.act is Act.FORFEIT]
    due = [
        option for option in forfeits if not any(won and out for won, out in zip(option.values, removed, strict=True))
    ]
    return replace(question, options=(*due, *(option for option in question.options if option not in forfeits)))


def ask_about_prizes(claim: Claim, field: Field) -> None:
    for hand in claim.result.prize_hands:
        if hand.earned is None:
            values = [(field.rules.prize or 0) * (column == hand.column) for column in range(len(claim.result.totals))]
            written = tuple(value or None for value in field.rules.by_column(values))
            columns = (hand.column * field.rules.columns_each,)
            about = Question(Ask.PRIZE, row=hand.row, columns=columns, written=written, result=claim.index)
            claim.sheet.ask(replace(about, changes_result=False, prize_name=field.rules.prize_name))


def forfeits(field: Field, played: set[tuple[int, int]]) -> Iterator[Result]:
    """An entrant who was removed loses every hand that he has not played. `played` are rounds and start numbers."""
    rules = field.rules
    if not (rules.forfeit and rules.hands_per_result):
        return
    for round, tables in field.seating.items():
        for table, players in tables.items():
            removed = [field.entries[player].forfeits(round) for player in players]
            if any(removed) and not any((round, player) in played for player in players):
                totals = tuple(0 if out else rules.forfeit * rules.hands_per_result for out in removed)
                outcome = settle(totals, rules)
                yield Result(round, table, players, outcome.scores, totals, winner=outcome.winner, forfeit=True)
