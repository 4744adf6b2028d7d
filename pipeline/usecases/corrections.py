"""When the reader misread: making the stored sheet say what the paper says. Each returns its line of the log."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.check import Corners, read_again, reconciled
from pipeline.intake.files import File
from pipeline.intake.workers import guarded
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Row, Values
from pipeline.store import uploads
from pipeline.store.facts import SHEETS, Edit
from pipeline.tournament.placing import confirmed
from pipeline.usecases.opened import Draft, changing, reading, writing
from pipeline.usecases.sheets import typed_record
from pipeline.verdict.paper import rewritten
from pipeline.verdict.record import Act, Placing, Record


def lines_of(
    draft: Draft, row: int, values: Values | None = None, *, new: bool = False
) -> list[tuple[int | None, Row]]:
    rules = draft.opened.rules_of(draft.record)
    if rules is None or not 0 <= row < len(draft.record.paper.rows) + new:
        raise Refusal("tournament.no-such-row")
    if values is not None and len(values) != rules.columns:
        raise Refusal("tournament.values-needed", columns=rules.columns)
    return list(enumerate(draft.record.paper.rows))


def correct(
    tournament_file: Path, sheet: int, version: int, row: int, values: Values, *, kind: Kind | None = None, who: str
) -> int:
    """Also for accepting a doubtful row as it was read."""
    with changing(tournament_file, sheet, version, who, "correct") as draft:
        lines = lines_of(draft, row, values)
        before = lines[row][1]
        lines[row] = (row, replace(before, written=tuple(values), kind=Kind(kind or before.kind), doubtful=()))
        draft.record = rewritten(draft.record, lines)
    return draft.edit.id


def confirm(tournament_file: Path, sheet: int, version: int, *, who: str) -> int:
    """The whole sheet, as it is shown, is what the paper says."""
    with changing(tournament_file, sheet, version, who, "correct") as draft:
        lines = [(at, replace(row, doubtful=())) for at, row in lines_of(draft, 0)]
        draft.record = rewritten(draft.record, lines)
    return draft.edit.id


def insert_line(
    tournament_file: Path, sheet: int, version: int, at: int, kind: Kind, values: Values, *, who: str
) -> int:
    with changing(tournament_file, sheet, version, who, "insert-line") as draft:
        lines = lines_of(draft, at, values, new=True)
        lines.insert(at, (None, Row(Kind(kind), tuple(values))))
        draft.record = rewritten(draft.record, lines)
    return draft.edit.id


def drop_line(tournament_file: Path, sheet: int, version: int, row: int, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "drop-line") as draft:
        draft.record = rewritten(draft.record, [line for line in lines_of(draft, row) if line[0] != row])
    return draft.edit.id


def retype(tournament_file: Path, sheet: int, version: int, rows: Sequence[Row], *, game: str = "", who: str) -> int:
    """All rows at once. They take the place of totals that were entered without them."""
    with changing(tournament_file, sheet, version, who, "retype") as draft:
        old = draft.record.paper.rows
        typed = typed_record(draft.opened, rows, game or draft.record.game)
        if not typed.paper.rows:
            raise Refusal("tournament.no-rows")
        new = [replace(row, doubtful=()) for row in typed.paper.rows]
        lines: list[tuple[int | None, Row]] = [(None, row) for row in new]
        if len(new) == len(old):
            lines = [(at, replace(row, boxes=old[at].boxes, struck=old[at].struck)) for at, row in enumerate(new)]
        rulings = tuple(ruling for ruling in draft.record.rulings if ruling.act is not Act.TOTALS)
        draft.record = rewritten(replace(draft.record, game=typed.game, rulings=rulings), lines)
    return draft.edit.id


def type_in(
    tournament_file: Path, rows: Sequence[Row], placing: Placing | None = None, *, game: str = "", who: str
) -> int:
    """A sheet with no photo. Returns its id."""
    with writing(tournament_file) as opened:
        record = typed_record(opened, rows, game)
        if not record.paper.rows:
            raise Refusal("tournament.no-rows")
        if placing and placing.meetings and not opened.loose:
            complete = all(meeting.players and all(meeting.players) for meeting in placing.meetings)
            placing = confirmed(placing, opened.field) if complete else placing
        id = SHEETS.next_key(opened.db)
        Edit(opened.db, who, "type-in", id).put(SHEETS, id, replace(record, placing=placing or Placing()))
    return id


def reread(
    tournament_file: Path,
    sheet: int,
    version: int,
    corners: Corners | None = None,
    *,
    photo: int = 0,
    game: str = "",
    who: str,
) -> int:
    """Reads a photo again, within the corners if any are given. The sheet stays as it is if that finds none."""
    with reading(tournament_file) as opened:
        photos = SHEETS.get(opened.db, sheet, version).photos
        if not 0 <= photo < len(photos):
            raise Refusal("tournament.no-photo")
        kept = uploads.photo(opened.db, photos[photo])
        file = File("", uploads.blob(opened.db, uploads.upload(opened.db, kept.file).digest))
    seen = guarded(read_again, file, kept.page, corners)  # slow, so outside any transaction
    if isinstance(seen, Refusal):
        raise seen
    with changing(tournament_file, sheet, version, who, "reread") as draft:
        new = uploads.keep_photo(draft.opened.db, kept.file, kept.page, *seen)
        draft.record = read_afresh(draft, (*photos[:photo], new, *photos[photo + 1 :]), game)
    return draft.edit.id


def join(tournament_file: Path, sheet: int, version: int, second: int, *, who: str) -> int:
    """The other sheet's photos continue this one's, and it is set aside."""
    with changing(tournament_file, sheet, version, who, "join") as draft:
        other = SHEETS.get(draft.opened.db, second)
        if not (draft.record.photos and other.photos) or set(draft.record.photos) & set(other.photos):
            raise Refusal("tournament.no-photo")
        draft.record = read_afresh(draft, draft.record.photos + other.photos, "")
        draft.edit.put(SHEETS, second, replace(other, set_aside=True))
    return draft.edit.id


def read_afresh(draft: Draft, photos: tuple[int, ...], game: str) -> Record:
    readings = [uploads.reading(draft.opened.db, photo) for photo in photos]
    if None in readings:
        raise Refusal("tournament.no-photo")
    blank = replace(rewritten(draft.record, []), photos=photos, looked_at=())
    record = reconciled(blank, list(filter(None, readings)), draft.opened.games(game))
    if record.troubles:
        raise Refusal(record.troubles[0].code, **record.troubles[0].context)
    # Corners drawn around the table cut off the head, which still says what it said.
    new = record.head
    return (
        record if new.event or new.round or new.table else replace(record, head=replace(draft.record.head, box=new.box))
    )


def set_aside(tournament_file: Path, sheet: int, version: int, aside: bool = True, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "set-aside" if aside else "take-back") as draft:
        draft.record = replace(draft.record, set_aside=aside, yielded=())
    return draft.edit.id
