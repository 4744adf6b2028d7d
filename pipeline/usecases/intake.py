"""Taking files in. A file is on the disk before it is acknowledged, and each page's sheet appears whole."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.check import FoundSheet, blank_file, count_pages, sheets_in_picture, typed_sheets, unreadable
from pipeline.intake.files import File, files_in, is_typed
from pipeline.intake.workers import in_order
from pipeline.refusal import Refusal
from pipeline.store import uploads
from pipeline.store.facts import SHEETS, Edit
from pipeline.usecases.open_tournament import OpenTournament, reading, writing
from pipeline.usecases.seating import one_named
from pipeline.usecases.sheet_change import last_in_turn
from pipeline.usecases.sheets import summary_of
from pipeline.usecases.view_models import Progress, Receipt
from pipeline.verdict.record import Meeting, Placing

WORTH_A_RETRY = ("tournament.reader-died", "tournament.reader-hung", "tournament.reader-failed")


def receive(tournament_file: Path, name: str, data: bytes, *, who: str) -> Receipt:
    """For a ZIP, the receipt is that of its last new file."""
    taken = [take(tournament_file, file, Placing(), who) for file in files_in(name, data)]
    file, duplicate = max(taken, key=lambda one: (not one[1], one[0]))
    return replace(receipt(tournament_file, file), name=name, duplicate=duplicate)


def said(tournament_file: Path, round: int | None, table: int | None, columns: Sequence[str] = ()) -> Placing:
    """What the sender says of a sheet, refused if the tournament has no such round, table or player."""
    with reading(tournament_file) as opened:
        if opened.loose or not (round or table or columns):
            return Placing()
        if round:
            opened.check_round(round)
        if round and table and table not in opened.field.seating.get(round, [table]):
            raise Refusal("tournament.no-such-table", round=round, table=table)
        if table and not any(table in opened.field.seating.get(one, [table]) for one in opened.field.rounds):
            raise Refusal("tournament.table-in-no-round", table=table)
        if columns and len(columns) not in opened.rules.seats:
            raise Refusal("tournament.pick-players", columns=opened.rules.table_size)
        return Placing((Meeting(round, table, tuple(one_named(opened.field, name) for name in columns)),))


def take(tournament_file: Path, file: File, said: Placing, who: str) -> tuple[int, bool]:
    """The file's id, and whether it was there already. Typed and refused files need no queue."""
    data, pages, at_once = file.name.encode(), 1, None  # of a file that cannot be opened, only the name is known
    try:
        data = file.read()
        pages = count_pages(data)
    except Refusal as refusal:
        at_once = [FoundSheet(unreadable(file.name, 0, refusal))]
    with writing(tournament_file) as opened:
        if at_once is None and is_typed(data):
            at_once = typed_sheets(file.name, data, opened.games())
        id, duplicate = uploads.keep_file(opened.db, file.name, data, pages, who, said)
        if duplicate:
            sent_again(opened, id, said, who)
        if at_once:
            store(opened, id, 0, at_once, typed=True)
    return id, duplicate


def sent_again(opened: OpenTournament, file: int, said: Placing, who: str) -> None:
    """It counts once; but a page at which the reader failed is tried again, and one not yet placed takes `said`."""
    for page, ids in enumerate(uploads.sheets_by_page(opened.db, file)):
        for id in ids or ():
            record = SHEETS.get(opened.db, id)
            meetings = for_each_of(len(ids or ()) if record.photos else 1, said).meetings
            if record.troubles and record.troubles[0].code in WORTH_A_RETRY and not record.rulings and ids == [id]:
                Edit(opened.db, who, "reread", id, undoable=False).put(SHEETS, id, None)
                uploads.mark_read(opened.db, file, page, None)
            elif record.set_aside:
                continue
            elif said.meetings and not opened.loose and not opened.tally.sheets[id].placed:
                placing = replace(record.placing, meetings=meetings, confirmed=False)
                edit = Edit(opened.db, who, "place", id)
                edit.put(SHEETS, id, last_in_turn(replace(record, placing=placing), opened, edit))


def waiting(tournament_file: Path, limit: int = -1) -> list[tuple[int, int]]:
    with reading(tournament_file) as opened:
        return uploads.waiting(opened.db, limit)


def read_page(tournament_file: Path, file: int, page: int) -> list[FoundSheet]:
    """The slow part, for a worker. It writes nothing."""
    with reading(tournament_file) as opened:
        upload = uploads.upload(opened.db, file)
        source, games = File(upload.name, uploads.blob(opened.db, upload.digest)), opened.games()
    return sheets_in_picture(source, page, None, games, keep=True)


def keep(tournament_file: Path, file: int, page: int, found: Sequence[FoundSheet] | Refusal) -> None:
    if isinstance(found, Refusal) and found.key.startswith("store."):
        raise found  # no fault of the page, which goes on waiting
    with writing(tournament_file) as opened:
        if isinstance(found, Refusal):
            found = [FoundSheet(unreadable(uploads.upload(opened.db, file).name, page, found))]
        store(opened, file, page, found)


def store(opened: OpenTournament, file: int, page: int, found: Sequence[FoundSheet], *, typed: bool = False) -> None:
    db = opened.db
    pages = uploads.sheets_by_page(db, file)
    if pages[page] is not None:
        return  # the command line and the dashboard have both read it
    upload = uploads.upload(db, file)
    if not found and all(ids == [] for at, ids in enumerate(pages) if at != page):
        found = [blank_file(upload.name)]
    placing = upload.placing if typed else for_each_of(len(found), upload.placing)
    ids = []
    for sheet in found:
        ids.append(SHEETS.next_key(db))
        photos = () if typed else (uploads.keep_photo(db, file, page, sheet.jpeg, sheet.reading),)
        record = replace(sheet.record, photos=photos, placing=placing)
        Edit(db, upload.who, "read", ids[-1], undoable=False).put(SHEETS, ids[-1], record)
    uploads.mark_read(db, file, page, ids)


def for_each_of(sheets: int, said: Placing) -> Placing:
    """Of the several sheets in a photo, only the round can have been said."""
    return Placing((Meeting(said.first.round),)) if sheets > 1 and said.meetings else said


def read_now(tournament_file: Path, pages: Sequence[tuple[int, int]]) -> Iterator[str]:
    """Reads waiting pages on all cores, and yields the reader's warning, if any, after each."""
    for page, found in zip(pages, in_order(read_page, [(tournament_file, *page) for page in pages]), strict=True):
        keep(tournament_file, *page, found)
        yield "" if isinstance(found, Refusal) else max((sheet.warning for sheet in found), default="")


def sheets_of(tournament_file: Path, files: Sequence[int]) -> list[list[int]]:
    with reading(tournament_file) as opened:
        return [[id for ids in uploads.sheets_by_page(opened.db, file) for id in ids or ()] for file in files]


def receipt(tournament_file: Path, file: int) -> Receipt:
    with reading(tournament_file) as opened:
        pages = uploads.sheets_by_page(opened.db, file)
        if not pages:
            raise Refusal("tournament.gone")
        sheets = [opened.tally.sheets[id] for ids in pages for id in ids or ()]
        retake = next((sheet.verdict.retake for sheet in sheets if sheet.verdict.retake), None)
        name = uploads.upload(opened.db, file).name
        return Receipt(file, name, False, None not in pages, tuple(map(summary_of, sheets)), retake)


def progress(tournament_file: Path) -> Progress:
    with reading(tournament_file) as opened:
        return Progress(len(uploads.waiting(opened.db)), uploads.done_in_batch(opened.db))
