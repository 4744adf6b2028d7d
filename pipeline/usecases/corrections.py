"""When the reader misread: making the stored sheet say what the paper says. Each returns its line of the log."""

from collections import Counter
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
from pipeline.tournament.consequences import Consequences, Note
from pipeline.tournament.placing import confirmed
from pipeline.usecases.open_tournament import reading, writing
from pipeline.usecases.sheet_change import SheetChange, changing, last_in_turn
from pipeline.usecases.sheets import typed_record
from pipeline.usecases.trial import require_accepted
from pipeline.verdict.paper import NewRow, aligned, rewritten, with_paper
from pipeline.verdict.record import NO_PAPER, Act, Placing, Record, Ruling


def rows_to_change(draft: SheetChange, row: int, values: Values | None = None, *, new: bool = False) -> list[NewRow]:
    rows, rules = draft.record.paper.rows, draft.opened.rules_of(draft.record)
    if rules is None or not 0 <= row < len(rows) + new:
        raise Refusal("tournament.no-such-row")
    widths = (len(rows[0].written),) if rows else rules.widths
    if values is not None and len(values) not in widths:
        raise Refusal("tournament.values-needed", columns=widths[0])
    return list(enumerate(rows))


def rewrite(draft: SheetChange, rows: Sequence[NewRow]) -> None:
    keep_once_confirmed(draft, rewritten(draft.record, rows, draft.opened.games(draft.record.game)[0]))


def keep_once_confirmed(draft: SheetChange, changed: Record) -> None:
    """A ruling that gave or took points is not withdrawn unless the person agrees to that."""

    def given(record: Record) -> Counter[Ruling]:
        weighty = (one for one in record.rulings if one.act not in (Act.RECOMPUTED, Act.SHORTENED))
        return Counter(replace(ruling, row=None, result=None) for ruling in weighty)

    lapsing = given(draft.record) - given(changed)
    notes = (Note(f"rulings.lapses-{ruling.act}", {"who": ruling.who}) for ruling in lapsing)
    require_accepted(Consequences(warnings=tuple(notes)))
    draft.record = changed


def correct(
    tournament_file: Path, sheet: int, version: int, row: int, values: Values, *, kind: Kind | None = None, who: str
) -> int:
    """Also for accepting a doubtful row as it was read."""
    with changing(tournament_file, sheet, version, who, "correct") as draft:
        rows = rows_to_change(draft, row, values)
        before = rows[row][1]
        kind = Kind(kind or before.kind)
        hand = before.hand if kind is before.kind else None
        rows[row] = (row, replace(before, written=tuple(values), kind=kind, hand=hand, doubtful=()))
        rewrite(draft, rows)
    return draft.edit.id


def insert_line(
    tournament_file: Path, sheet: int, version: int, at: int, kind: Kind, values: Values, *, who: str
) -> int:
    with changing(tournament_file, sheet, version, who, "insert-line") as draft:
        rows = rows_to_change(draft, at, values, new=True)
        if all(value is None for value in values):
            raise Refusal("rulings.empty-line")
        rows.insert(at, (None, Row(Kind(kind), tuple(values))))
        rewrite(draft, rows)
    return draft.edit.id


def drop_line(tournament_file: Path, sheet: int, version: int, row: int, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "drop-line") as draft:
        rewrite(draft, [(was, kept) for was, kept in rows_to_change(draft, row) if was != row])
    return draft.edit.id


def retype(tournament_file: Path, sheet: int, version: int, rows: Sequence[Row], *, game: str = "", who: str) -> int:
    """All rows at once. They take the place of totals that were entered without them."""
    with changing(tournament_file, sheet, version, who, "retype") as draft:
        old = draft.record.paper.rows
        typed = typed_record(draft.opened, rows, game or draft.record.game)
        if not typed.paper.rows:
            raise Refusal("tournament.no-rows")

        def on_photo(was: int | None, row: Row) -> Row:
            if was is None or len(old[was].written) != len(row.written):
                return row
            return replace(old[was], kind=row.kind, written=row.written, hand=row.hand)

        new = [(was, replace(on_photo(was, row), doubtful=())) for was, row in aligned(old, typed.paper.rows)]
        rulings = tuple(ruling for ruling in draft.record.rulings if ruling.act is not Act.TOTALS)
        if draft.record.game not in ("", typed.game):  # a loose sheet that is of another game after all
            draft.record, new = replace(draft.record, paper=NO_PAPER), [(None, row) for row in typed.paper.rows]
        draft.record = replace(draft.record, game=typed.game, rulings=rulings)
        rewrite(draft, new)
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
        record, games = SHEETS.get(opened.db, sheet, version), opened.games(game)
        photos = record.photos
        if not 0 <= photo < len(photos):
            raise Refusal("tournament.no-photo")
        kept = uploads.photo(opened.db, photos[photo])
        file = File("", uploads.blob(opened.db, uploads.upload(opened.db, kept.file).digest))
    corners = corners or (record.outline if photo == 0 else None)
    seen = guarded(read_again, file, kept.page, corners, games)  # slow, so outside any transaction
    if isinstance(seen, Refusal):
        raise seen
    with changing(tournament_file, sheet, version, who, "reread") as draft:
        new = uploads.keep_photo(draft.opened.db, kept.file, kept.page, *seen)
        read_afresh(draft, (*photos[:photo], new, *photos[photo + 1 :]), game)
    return draft.edit.id


def join(tournament_file: Path, sheet: int, version: int, second: int, *, who: str) -> int:
    """The other sheet's photos continue this one's, and it is set aside."""
    with changing(tournament_file, sheet, version, who, "join") as draft:
        other = SHEETS.get(draft.opened.db, second)
        if not (draft.record.photos and other.photos) or set(draft.record.photos) & set(other.photos):
            raise Refusal("tournament.no-photo")
        read_afresh(draft, draft.record.photos + other.photos, "")
        draft.edit.put(SHEETS, second, replace(other, set_aside=True))
    return draft.edit.id


def read_afresh(draft: SheetChange, photos: tuple[int, ...], game: str) -> None:
    old, readings = draft.record, [uploads.reading(draft.opened.db, photo) for photo in photos]
    if None in readings:
        raise Refusal("tournament.no-photo")
    fresh = reconciled(replace(old, photos=photos), list(filter(None, readings)), draft.opened.games(game))
    if not fresh.paper.rows:
        raise Refusal(fresh.troubles[0].code, **fresh.troubles[0].context)
    # Corners drawn around the table cut off the head, which still says what it said.
    if not (fresh.head.event or fresh.head.round or fresh.head.table):
        fresh = replace(fresh, head=replace(old.head, box=fresh.head.box, written=fresh.head.written))
    moved = {was: at for at, (was, _) in enumerate(aligned(old.paper.rows, fresh.paper.rows)) if was is not None}
    unanswered = replace(fresh, paper=old.paper, looked_at=(), answered_remarks=())
    if fresh.game != old.game:  # only a loose sheet can turn out to be of another game
        unanswered = replace(unanswered, paper=NO_PAPER, rulings=(), prizes={})
        moved = {}
    keep_once_confirmed(draft, with_paper(unanswered, fresh.paper, moved, draft.opened.games(fresh.game)[0]))


def set_aside(tournament_file: Path, sheet: int, version: int, aside: bool = True, *, who: str) -> int:
    with changing(tournament_file, sheet, version, who, "set-aside" if aside else "take-back") as draft:
        draft.record = replace(draft.record, set_aside=aside, yielded=())
        if not aside:
            draft.record = last_in_turn(draft.record, draft.opened, draft.edit)
    return draft.edit.id
