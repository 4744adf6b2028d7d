"""The one queue of questions, and the organiser's and the judge's answers. Each returns its line of the log."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.facts import SHEETS, Edit, now
from pipeline.tournament.consequences import Consequences
from pipeline.tournament.evidence import Evidence
from pipeline.tournament.names import words_of
from pipeline.tournament.penalties import dropped_penalties, passing_rulings
from pipeline.tournament.placing import confirmed
from pipeline.tournament.tallied import TalliedSheet
from pipeline.usecases.open_tournament import OpenTournament, reading
from pipeline.usecases.sheet_change import SheetChange, changing, changing_sheets, last_in_turn
from pipeline.usecases.sheets import of_round
from pipeline.usecases.trial import require_accepted
from pipeline.verdict.admissible import admitted
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Act, Ask, Placing, Question, Record, Ruling, State
from pipeline.verdict.result import Result


def questions(tournament_file: Path, round: int | None = None) -> list[Question]:
    """Sheets whose result may change come first, and a sheet's questions stay together."""
    with reading(tournament_file) as opened:
        if round is not None:
            opened.check_round(round)
        asking = [sheet for sheet in opened.tally.sheets.values() if sheet.questions and of_round(sheet, round)]
    return [question for sheet in sorted(asking, key=urgency) for question in sheet.questions]


def urgency(sheet: TalliedSheet) -> tuple[bool, ...]:
    findings = [question.finding for question in sheet.questions if question.finding]
    return (
        sheet.questions[0].ask is not Ask.SECOND,  # nobody should review a photo that is then set aside
        sheet.questions[0].ask is Ask.UNREADABLE,  # it takes a new photo or typing, and would block the queue
        not any(question.changes_result for question in sheet.questions),
        not any(finding.context.get("changes_places") for finding in findings),
    )


def check_unchanged(tournament_file: Path, sheet: int, version: int) -> None:
    with reading(tournament_file) as opened:
        SHEETS.get(opened.db, sheet, version)


def outcomes(tournament_file: Path, record: Record, question: Question) -> list[Result]:
    """What the result would be as the scorer wrote it, and then under each of the rulings that are offered."""
    with reading(tournament_file) as opened:
        rulings = (Ruling(Act.OVERRULE, result=question.result), *question.options)
        verdicts = [opened.judge(replace(record, rulings=(*record.rulings, ruling))) for ruling in rulings]

    def outcome(verdict: Verdict) -> Result:
        result = verdict.results[question.result or 0]
        tie_unsettled = any(asked.ask is Ask.TIE for asked in verdict.questions)  # nobody knows yet who gets the point
        return replace(result, tie_point=(), scores={}) if tie_unsettled else result

    return list(map(outcome, verdicts))


def rule(
    tournament_file: Path, sheet: int, version: int, *rulings: Ruling, penalties_confirmed: bool = False, who: str
) -> int:
    """All or none. `penalties_confirmed` is for totals that only one-sided penalties explain."""
    with changing(tournament_file, sheet, version, who, "rule") as draft:
        for ruling in rulings:
            add_ruling(draft, ruling, who, penalties_confirmed)
    return draft.edit.id


def add_ruling(draft: SheetChange, ruling: Ruling, who: str, penalties_confirmed: bool = False) -> None:
    record, rules = draft.record, draft.opened.rules_of(draft.record)
    if rules is None:
        raise Refusal("tournament.no-rows")
    ruling = admitted(ruling, record, rules, penalties_confirmed=penalties_confirmed)
    signed = replace(ruling, reason=ruling.reason.strip(), who=who, when=now())
    draft.record = replace(record, rulings=(*record.rulings, signed))


def unrule(tournament_file: Path, sheet: int, version: int, index: int, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "unrule") as draft:
        rulings = draft.record.rulings
        if index not in range(len(rulings)):
            raise Refusal("tournament.gone")
        draft.record = replace(draft.record, rulings=rulings[:index] + rulings[index + 1 :])
    return draft.edit.id


def close_round(tournament_file: Path, round: int, *, who: str) -> int:
    """A shortened round's results count as they end. One with a gap among its hands is still asked about.

    Returns how many were closed, and is refused where that would be none.
    """
    with changing_sheets(tournament_file) as (opened, _):
        opened.check_round(round)
        edit, closed = Edit(opened.db, who, "close-round"), 0
        for sheet in opened.tally.sheets.values():
            if results := ending_early(sheet, round):
                record = SHEETS.get(opened.db, sheet.id)
                rulings = [Ruling(Act.SHORTENED, who=who, when=now(), result=result) for result in results]
                edit.put(SHEETS, sheet.id, replace(record, rulings=(*record.rulings, *rulings)))
                closed += len(results)
        if not closed:
            raise Refusal("rulings.none-ends-early")
    return closed


def ending_early(sheet: TalliedSheet, round: int) -> list[int]:
    rounds = dict(enumerate(meeting.round for meeting in sheet.placing.meetings))
    results = sheet.verdict.ending_early if sheet.state is not State.SET_ASIDE else ()
    return [result for result in results if rounds.get(result) == round]


def answer_remark(
    tournament_file: Path, sheet: int, version: int, remark: int, penalty: Ruling | None = None, *, who: str
) -> int:
    """It changes nothing, or nothing more; or it stands for this penalty."""
    with changing(tournament_file, sheet, version, who, "rule" if penalty else "remark") as draft:
        record = draft.record
        if remark not in range(len(record.paper.remarks)) or remark in record.answered_remarks:
            raise Refusal("tournament.gone")
        draft.record = replace(record, answered_remarks=(*record.answered_remarks, remark))
        if penalty:
            # Where the scorer's sums hold it already, it settles that finding, and must not be asked for again.
            asked = (one for one in draft.opened.judge(draft.record).questions if penalty.result in (None, one.result))
            offered = (option for one in asked for option in one.options)
            values = tuple(value or 0 for value in penalty.values)
            hidden = (option.row for option in offered if option.act is Act.PENALTY and option.values == values)
            reason = penalty.reason or record.paper.remarks[remark].text
            add_ruling(draft, replace(penalty, act=Act.PENALTY, row=next(hidden, None), reason=reason), who)
    return draft.edit.id


def place(tournament_file: Path, sheet: int, version: int, placing: Placing, *, who: str) -> int:
    """The organiser's word stands, even against the seating."""
    with changing(tournament_file, sheet, version, who, "place") as draft:
        field, tallied = draft.opened.field, draft.opened.tally.sheets[sheet]
        count, entrants = Evidence.of(tallied.verdict).shape(field)
        if len(placing.meetings) != count:
            raise Refusal("tournament.meetings-needed", count=count)
        if tallied.verdict.results and any(len(meeting.players) != entrants for meeting in placing.meetings):
            raise Refusal("tournament.pick-players", columns=entrants)
        before = draft.record.placing
        if placing.scorer is None and placing.lowest is None:
            placing = replace(placing, scorer=before.scorer, lowest=before.lowest)
        placing = confirmed(placing, field)
        require_accepted(Consequences(warnings=tuple(passing_rulings(tallied, placing, field))))
        if not tallied.placed or tallied.placing.seats() != placing.seats():
            draft.record = last_in_turn(draft.record, draft.opened, draft.edit)
        draft.record = replace(draft.record, placing=placing)
    return draft.edit.id


def settle_tie(
    tournament_file: Path, sheet: int, version: int, scorer: int | None, lowest: int | None, *, who: str
) -> int:
    """By columns. What is None stays as it was."""
    with changing(tournament_file, sheet, version, who, "tie") as draft:
        verdict = draft.opened.judge(draft.record)
        known, entrants = verdict.placing, len(verdict.results[0].totals) if verdict.results else 0
        scorer, lowest = known.scorer if scorer is None else scorer, known.lowest if lowest is None else lowest
        if scorer == lowest or not {scorer, lowest} <= {None, *range(entrants)}:
            raise Refusal("tournament.scorer-and-lowest")
        draft.record = replace(draft.record, placing=replace(draft.record.placing, scorer=scorer, lowest=lowest))
    return draft.edit.id


def name_scorer(tournament_file: Path, sheet: int, scorer: str | None, lowest: str | None, *, who: str) -> None:
    """The same by names or start numbers, or by the names over the sheet's columns."""
    with reading(tournament_file) as opened:
        entered, field = opened.tally.sheets[sheet], opened.field

    def column(name: str) -> int:
        found = [at for at, head in enumerate(entered.verdict.names) if words_of(head) == words_of(name)]
        if len(found) != 1:
            players = set(filter(None, entered.first.players))
            meant = field.named(name) or field.partly_named(name, players)
            found = [at for at, player in enumerate(entered.first.players) if player in meant]
        if len(found) != 1:
            raise Refusal("tournament.not-on-sheet", name=name, source=entered.verdict.source)
        return found[0]

    if entered.verdict.results:
        settle_tie(
            tournament_file,
            sheet,
            entered.version,
            *(column(name) if name else None for name in (scorer, lowest)),
            who=who,
        )


def mark_prize(tournament_file: Path, sheet: int, version: int, row: int, earned: bool, *, who: str) -> int:
    """Whether a hand that pays the prize's value earned the prize, or was a penalty."""
    with changing(tournament_file, sheet, version, who, Ask.PRIZE) as draft:
        results = draft.opened.judge(draft.record).results
        if not any(hand.row == row for result in results for hand in result.prize_hands):
            raise Refusal("tournament.no-such-row")
        draft.record = replace(draft.record, prizes=draft.record.prizes | {row: earned})
    return draft.edit.id


def choose(tournament_file: Path, keep: int, other: int, seen: Mapping[int, int] | None = None, *, who: str) -> int:
    """Of two rival sheets. The other keeps the results that only it has, and with none left is set aside.

    `seen` are the versions of the two that the person had before him.
    """
    with changing_sheets(tournament_file) as (opened, about):
        about.update((keep, other))
        kept, loser, question = rival_sheets(opened, keep, other, seen or {})
        seats = {seat for index in kept.claimed for seat in kept.placing.meetings[index].seats()}
        lost = {index for index in loser.claimed if seats.intersection(loser.placing.meetings[index].seats())}
        require_accepted(Consequences(warnings=tuple(dropped_penalties(loser, lost, kept, opened.field))))
        record = SHEETS.get(opened.db, other)
        edit = Edit(opened.db, who, "choose", other)
        for third in opened.tally.sheets.values():  # or one that nobody chose would be next in turn
            if third.turn < kept.turn and any(asked.other == other for asked in third.questions):
                edit.put(SHEETS, third.id, last_in_turn(SHEETS.get(opened.db, third.id), opened, edit))
        if lost == set(loser.claimed) or question.ask is Ask.COPY:
            edit.put(SHEETS, other, replace(record, set_aside=True))
        else:
            edit.put(SHEETS, other, replace(record, yielded=tuple(sorted(lost.union(record.yielded)))))
    return edit.id


def rival_sheets(
    opened: OpenTournament, one: int, other: int, seen: Mapping[int, int]
) -> tuple[TalliedSheet, TalliedSheet, Question]:
    for id in (one, other):
        SHEETS.get(opened.db, id, seen.get(id))
    both = opened.tally.sheets[one], opened.tally.sheets[other]
    for question in (*both[0].questions, *both[1].questions):
        if {question.sheet, question.other} == {one, other}:
            return *both, question
    raise Refusal("tournament.chosen-meanwhile")


def another_tables(tournament_file: Path, sheet: int, version: int, *, who: str) -> int:
    """The sheet is not the table's that it seems to be. It stops counting there, and is asked about."""
    with changing(tournament_file, sheet, version, who, "misplaced") as draft:
        placing = replace(draft.record.placing, confirmed=False)
        draft.record = replace(draft.record, placing=placing, misplaced=True, yielded=())
    return draft.edit.id


def not_a_copy(tournament_file: Path, sheet: int, version: int, other: int, *, who: str) -> int:
    """Two photos with the same lines are of two papers, and both count."""
    with changing(tournament_file, sheet, version, who, "not-a-copy") as draft:
        record = replace(draft.record, not_copy_of=(*draft.record.not_copy_of, other))
        draft.record = last_in_turn(record, draft.opened, draft.edit)
    return draft.edit.id
