"""The one queue of questions, and the organiser's and the judge's answers. Each returns its line of the log."""

from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.facts import SHEETS, Edit, now
from pipeline.tournament.field import words_of
from pipeline.tournament.placing import confirmed, evening
from pipeline.tournament.tally import Entered
from pipeline.usecases.opened import Opened, changing, reading, writing
from pipeline.usecases.sheets import of_round
from pipeline.verdict.judge import audits
from pipeline.verdict.record import Act, Ask, Meeting, Placing, Question, Ruling, State
from pipeline.verdict.rulings import check_ruling, unsettled, whole


def questions(tournament_file: Path, round: int | None = None) -> list[Question]:
    """Sheets whose result may change come first, and a sheet's questions stay together."""
    with reading(tournament_file) as opened:
        asking = [sheet for sheet in opened.tally.sheets.values() if sheet.questions and of_round(sheet, round)]
    return [question for sheet in sorted(asking, key=urgency) for question in sheet.questions]


def urgency(sheet: Entered) -> tuple[bool, ...]:
    findings = [question.finding for question in sheet.questions if question.finding]
    return (
        sheet.questions[0].ask is not Ask.SECOND,  # nobody should review a photo that is then set aside
        sheet.questions[0].ask is Ask.UNREADABLE,  # it takes a new photo or typing, and would block the queue
        not any(question.changes_result for question in sheet.questions),
        not any(finding.context.get("changes_places") for finding in findings),
    )


def rule(tournament_file: Path, sheet: int, version: int, ruling: Ruling, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "rule") as draft:
        record, rules = draft.record, draft.opened.rules_of(draft.record)
        if rules is None:
            raise Refusal("tournament.no-rows")
        found, ruling = audits(record, rules), replace(ruling, act=Act(ruling.act))
        check_ruling(ruling, record, found.ruled if found else None, rules)
        given = replace(ruling, reason=ruling.reason.strip(), values=whole(ruling.values), who=who, when=now())
        draft.record = replace(record, rulings=(*record.rulings, given))
    return draft.edit.id


def close_round(tournament_file: Path, round: int, *, reason: str = "", who: str) -> int:
    """A shortened round's sheets count as they end. One with a gap among its hands is still asked about."""
    with writing(tournament_file) as opened:
        opened.check_round(round)
        edit = Edit(opened.db, who, "close-round")
        for sheet in opened.tally.sheets.values():
            if sheet.first.round == round and sheet.state is not State.SET_ASIDE and ends_early(opened, sheet.id):
                record = SHEETS.get(opened.db, sheet.id)
                ruling = Ruling(Act.SHORTENED, reason, who=who, when=now())
                edit.put(SHEETS, sheet.id, replace(record, rulings=(*record.rulings, ruling)))
    return edit.id


def ends_early(opened: Opened, sheet: int) -> bool:
    record = SHEETS.get(opened.db, sheet)
    found = audits(record, opened.rules)
    findings = unsettled(found.paper.findings, record.rulings) if found else []
    return any(one.code == "missing-hand" and not one.context.keys() & {"hand", "counted"} for one in findings)


def unrule(tournament_file: Path, sheet: int, version: int, index: int, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "unrule") as draft:
        rulings = tuple(ruling for at, ruling in enumerate(draft.record.rulings) if at != index)
        draft.record = replace(draft.record, rulings=rulings)
    return draft.edit.id


def proposed(tournament_file: Path, sheet: int, round: int, table: int, first_column: int | None = None) -> Placing:
    """Those seated there, for the organiser to put in order. For many sets, those at that table in each."""
    with reading(tournament_file) as opened:
        field = opened.field
        verdict = opened.judge(SHEETS.get(opened.db, sheet))
    nobody = (None,) * field.rules.columns
    first = field.seating.get(round, {}).get(table, ())
    seats = sorted(range(len(nobody)), key=lambda seat: first[seat : seat + 1] != (first_column,))
    meetings = []
    for later in range(round, round + max(len(verdict.shares), 1)):
        seated = field.seating.get(later, {}).get(table, nobody)
        meetings.append(Meeting(later, table, tuple(seated[seat] for seat in seats)))
    return replace(verdict.placing, meetings=tuple(meetings), confirmed=False)


def followed(tournament_file: Path, sheet: int, round: int, pair: int) -> Placing:
    """For a pair's own sheet of many sets, with that pair in the first column: its tables and opponents."""
    with reading(tournament_file) as opened:
        verdict = opened.judge(SHEETS.get(opened.db, sheet))
        meetings = evening(opened.field, pair, 0, round, len(verdict.shares))
    unknown = (Meeting(),) * (len(verdict.shares) - len(meetings))
    return replace(verdict.placing, meetings=meetings + unknown, confirmed=False)


def place(tournament_file: Path, sheet: int, version: int, placing: Placing, *, who: str) -> int:
    """The organiser's word stands, even against the seating."""
    with changing(tournament_file, sheet, version, who, "place") as draft:
        count = max(len(draft.opened.judge(draft.record).shares), 1)
        if len(placing.meetings) != count:
            raise Refusal("tournament.meetings-needed", count=count)
        before = draft.record.placing
        if placing.scorer is None and placing.lowest is None:
            placing = replace(placing, scorer=before.scorer, lowest=before.lowest)
        draft.record = replace(draft.record, placing=confirmed(placing, draft.opened.field))
    return draft.edit.id


def settle_tie(
    tournament_file: Path, sheet: int, version: int, scorer: int | None, lowest: int | None, *, who: str
) -> int:
    """By columns. What is None stays as it was."""
    with changing(tournament_file, sheet, version, who, "tie") as draft:
        rules = draft.opened.rules_of(draft.record)
        known = draft.opened.judge(draft.record).placing
        scorer, lowest = known.scorer if scorer is None else scorer, known.lowest if lowest is None else lowest
        if rules is None or scorer == lowest or not {scorer, lowest} <= {None, *range(rules.columns)}:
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

    if entered.verdict.shares:
        settle_tie(
            tournament_file,
            sheet,
            entered.version,
            *(column(name) if name else None for name in (scorer, lowest)),
            who=who,
        )


def mark_fifteen(tournament_file: Path, sheet: int, version: int, row: int, baunie: bool, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "fifteen") as draft:
        shares = draft.opened.judge(draft.record).shares
        if not any(fifteen[0] == row for share in shares for fifteen in share.fifteens):
            raise Refusal("tournament.no-such-row")
        draft.record = replace(draft.record, baunies=draft.record.baunies | {row: baunie})
    return draft.edit.id


def choose(tournament_file: Path, keep: int, other: int, *, who: str) -> int:
    """Of two rival sheets. The other keeps the sets that only it has, and with none left is set aside."""
    with writing(tournament_file) as opened:
        record = SHEETS.get(opened.db, other)
        SHEETS.get(opened.db, keep)
        kept, loser = opened.tally.sheets[keep], opened.tally.sheets[other]
        if not any({sheet.id, asked.other} == {keep, other} for sheet in (kept, loser) for asked in sheet.questions):
            raise Refusal("tournament.chosen-meanwhile")
        taken = [meeting for at, meeting in enumerate(kept.placing.meetings) if at not in kept.verdict.yielded]
        seats = {seat for meeting in taken for seat in meeting.seats()}
        lost = {at for at, meeting in enumerate(loser.placing.meetings) if seats.intersection(meeting.seats())}
        lost.update(record.yielded)
        edit = Edit(opened.db, who, "choose", other)
        if len(lost) == len(loser.placing.meetings) or len(loser.placing.meetings) == 1:
            edit.put(SHEETS, other, replace(record, set_aside=True))
        else:
            edit.put(SHEETS, other, replace(record, yielded=tuple(sorted(lost))))
    return edit.id
