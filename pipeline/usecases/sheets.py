"""Looking at sheets: the list, a round's board, one sheet, and its pictures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.sheet import Row, Sheet
from pipeline.store import uploads
from pipeline.store.facts import SHEETS
from pipeline.tournament.missing import missing
from pipeline.tournament.tallied import TalliedSheet
from pipeline.usecases.open_tournament import OpenTournament, reading
from pipeline.usecases.view_models import BoardTable, SheetSummary, SheetView
from pipeline.verdict.audit import recognise
from pipeline.verdict.judge import judge, lines
from pipeline.verdict.paper import checked_rows
from pipeline.verdict.record import Record, State
from pipeline.verdict.result import Result

WORST_FIRST = {state: rank for rank, state in enumerate(State)}
SHOWN_PIXELS = 1600


def summary_of(sheet: TalliedSheet) -> SheetSummary:
    verdict = sheet.verdict
    where = (sheet.first.round, sheet.first.table or None)
    what = (verdict.source, verdict.page, verdict.game, sheet.state)
    return SheetSummary(sheet.id, sheet.version, *what, *where, len(sheet.questions), verdict.unaudited, verdict.part)


def of_round(sheet: TalliedSheet, round: int | None) -> bool:
    """A sheet whose round is not known may be of any."""
    return round is None or any(meeting.round in (round, None) for meeting in sheet.placing.meetings or [sheet.first])


def listed(tournament_file: Path, round: int | None = None) -> list[SheetSummary]:
    with reading(tournament_file) as opened:
        lines = [summary_of(sheet) for sheet in opened.tally.sheets.values() if of_round(sheet, round)]
    return sorted(lines, key=lambda line: (WORST_FIRST[line.state], line.round or 0, line.table or 0))


def second_pages(tournament_file: Path, sheet: int) -> list[SheetSummary]:
    """The photos that may continue this sheet, the likeliest first: not settled, and sent right after it."""
    with reading(tournament_file) as opened:
        records = SHEETS.all(opened.db)
        own = set(records[sheet].photos)
        others = [id for id, record in records.items() if record.photos and own.isdisjoint(record.photos)]
        lines = [summary_of(opened.tally.sheets[id]) for id in others]
    settled = (State.VERIFIED, State.RULED, State.SET_ASIDE)
    return sorted(lines, key=lambda line: (line.state in settled, abs(line.id - sheet), line.id < sheet))


def board(tournament_file: Path, round: int, language: str = "") -> list[BoardTable]:
    """The seated tables, and any other that has a sheet."""
    with reading(tournament_file) as opened:
        field, tally = opened.field, opened.tally
        sent = [uploads.upload(opened.db, file).placing for file in {file for file, _ in uploads.waiting(opened.db)}]
    being_read = {meeting.table for said in sent for meeting in said.meetings if meeting.round == round}
    forfeited = {result.table for result in tally.results if result.forfeit and result.round == round}
    players: dict[tuple[int, int], Sequence[int | None]] = {
        (table, 0): seated for table, seated in field.seating.get(round, {}).items()
    }
    sheets = defaultdict(list)
    for sheet in tally.sheets.values():
        for meeting in sheet.placing.meetings:
            if meeting.round == round and meeting.table is not None and sheet.state is not State.SET_ASIDE:
                key = (meeting.table, 0 if meeting.table else sheet.id)
                sheets[key].append(sheet)
                players.setdefault(key, meeting.players)
    tables, shown = [], field.displayed_in(language)
    for key in sorted(players):
        here = sorted(sheets[key], key=lambda sheet: WORST_FIRST[sheet.state])
        state = here[0].state if here else State.RULED if key[0] in forfeited else State.MISSING
        if key[0] in being_read and state in (State.MISSING, State.UNREADABLE):
            state = State.READING
        entries = tuple(shown[player] for player in players[key] if player in shown)
        unaudited = any(sheet.verdict.unaudited for sheet in here)
        tables.append(BoardTable(key[0], state, entries, tuple(sheet.id for sheet in here), unaudited))
    return tables


def current_round(tournament_file: Path) -> int:
    """The latest with which a sheet begins, or the first after it whose tables do not all count yet."""
    with reading(tournament_file) as opened:
        if opened.loose:
            return 1
        placed = (sheet for sheet in opened.tally.sheets.values() if sheet.placed and sheet.state != State.SET_ASIDE)
        rounds = opened.field.rounds[max((sheet.first.round or 1 for sheet in placed), default=1) - 1 :]
        incomplete = {one.round or 0 for one in missing(opened.tally, opened.field) if one.count}
        return min(incomplete.intersection(rounds), default=0) or opened.tournament.rounds


def view(tournament_file: Path, sheet: int, language: str = "") -> SheetView:
    return views(tournament_file, [sheet], language)[0]


def views(tournament_file: Path, sheets: Sequence[int], language: str = "") -> list[SheetView]:
    """Stand-ins are named in the tournament's language, unless another is given."""
    with reading(tournament_file) as opened:
        return [view_of(opened, SHEETS.get(opened.db, sheet), opened.tally.sheets[sheet], language) for sheet in sheets]


def view_of(opened: OpenTournament, record: Record, sheet: TalliedSheet, language: str = "") -> SheetView:
    rules, verdict = opened.rules_of(record), sheet.verdict
    entries = {} if opened.loose else opened.field.displayed_in(language)
    results = tuple(map(sheet.result, range(len(verdict.results))))
    entrants = len(results[0].totals) if results else len(sheet.first.players) or (rules.table_size if rules else 0)
    # Where the opponents change from set to set, no one pair's name may stand over their column.
    held = zip(*(meeting.players for meeting in sheet.placing.meetings if meeting.players), strict=False)
    players = {at: numbers[0] for at, numbers in enumerate(held) if len(set(numbers)) == 1}
    typed = dict(enumerate(record.paper.names if len(sheet.placing.meetings) < 2 or not sheet.placed else ()))

    def names(numbers: Mapping[int, int | None], otherwise: Mapping[int, str]) -> tuple[str, ...]:
        known = {at: entries[number].name for at, number in numbers.items() if number in entries}
        return tuple(known.get(at) or otherwise.get(at, "") for at in range(entrants))

    proposed = next((question.proposed[0].players for question in sheet.questions if question.proposed), ())
    return SheetView(
        id=sheet.id,
        version=sheet.version,
        state=sheet.state,
        record=record,
        verdict=verdict,
        placing=sheet.placing,
        names=names(players, typed),
        proposed=names(dict(enumerate(proposed)), {}) if proposed and all(proposed) else (),
        findings=verdict.findings,
        questions=tuple(sheet.questions),
        written_totals=verdict.written_totals,
        totals=verdict.totals,
        results=results,
        result_names=tuple(names(dict(enumerate(result.players)), typed) for result in results),
        rules=rules,
    )


def with_lines(opened: OpenTournament, result: Result) -> Result:
    if not result.sheet:
        return result
    return replace(result, lines=tuple(lines(SHEETS.get(opened.db, result.sheet), opened.rules, result.index)))


def typed_record(opened: OpenTournament, rows: Sequence[Row], game: str) -> Record:
    paper = Sheet(checked_rows(rows))
    return Record("", recognise(paper, opened.games(game)).name, paper=paper)


def try_rows(tournament_file: Path, rows: Sequence[Row], game: str = "") -> SheetView:
    """Checks a sheet while it is being typed, and stores nothing. Empty rows are left out."""
    with reading(tournament_file) as opened:
        record = typed_record(opened, rows, game)
        return view_of(opened, record, TalliedSheet.alone(0, 0, judge(record, opened.rules_of(record), lone=True)))


def page_jpeg(tournament_file: Path, sheet: int, photo: int = 0) -> bytes | None:
    """The straightened page, on which the rows' boxes lie; the original where no page was found."""
    with reading(tournament_file) as opened:
        photos = SHEETS.get(opened.db, sheet).photos
        page = uploads.straightened(opened.db, photos[photo]) if 0 <= photo < len(photos) else None
    return page or original_jpeg(tournament_file, sheet, photo)


def original_jpeg(tournament_file: Path, sheet: int, photo: int = 0) -> bytes | None:
    with reading(tournament_file) as opened:
        photos = SHEETS.get(opened.db, sheet).photos
        if not 0 <= photo < len(photos):
            return None
        kept = uploads.photo(opened.db, photos[photo])
        data = uploads.blob(opened.db, uploads.upload(opened.db, kept.file).digest)
    from pipeline.reading.pictures import open_page
    from pipeline.reading.views import jpeg

    try:
        return jpeg(open_page(data, kept.page), SHOWN_PIXELS)
    except Refusal:
        return None
