"""From files to sheets, storing nothing. The reader's libraries are imported only once there is a picture."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pipeline.game import Rules
from pipeline.intake.files import File, is_typed
from pipeline.intake.workers import guarded, in_order
from pipeline.readings import Head, Reading
from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Sheet
from pipeline.verdict.record import NO_PAPER, Record

if TYPE_CHECKING:
    from pipeline.reading.photo import Photo

T = TypeVar("T")
Corners = Sequence[tuple[float, float]]
JPEG_START = b"\xff\xd8\xff"


@dataclass(frozen=True)
class Seen:
    """One sheet, and for a photo what the reader saw, even where that made no sheet."""

    record: Record
    jpeg: bytes | None = None
    reading: Reading | None = None
    warning: str = ""  # the key of a message about the reader itself, such as that Tesseract is missing


@dataclass(frozen=True)
class Page:
    file: File
    number: int = 0
    typed: bool = False
    refusal: Refusal | None = None


def pages_in(data: bytes) -> int:
    if data.startswith(JPEG_START) or is_typed(data):
        return 1
    from pipeline.reading.pictures import page_count

    return page_count(data)


def pages_of(files: Sequence[File]) -> list[Page]:
    pages = []
    for file in files:
        try:
            data = file.read()
            pages += [Page(file, number, is_typed(data)) for number in range(pages_in(data))]
        except Refusal as refusal:
            pages.append(Page(file, refusal=refusal))
    return pages


def trouble(refusal: Refusal) -> Finding:
    return Finding(refusal.key, context=refusal.context)


def refused(name: str, page: int, refusal: Refusal) -> Record:
    return Record(name, page=page + 1, troubles=(trouble(refusal),))


def game_of(sheet: Sheet, games: Sequence[Rules]) -> Rules:
    """Where the game is given, a typed sheet with its number of columns is audited however wrong it is."""
    from pipeline.verdict.audit import recognise

    fits = len(games) == 1 and all(len(row.written) == games[0].columns for row in sheet.rows)
    return games[0] if fits or not sheet.rows else recognise(sheet, games)


def see_typed(name: str, data: bytes, games: Sequence[Rules]) -> list[Record]:
    from pipeline.intake.typed.sheets import read_sheets

    sheets = guarded(read_sheets, data)
    if isinstance(sheets, Refusal):
        return [refused(name, 0, sheets)]
    records = []
    for page, (sheet, head) in enumerate(sheets):
        rules = guarded(game_of, sheet, games)
        if isinstance(rules, Refusal):
            records.append(refused(name, page, rules))
        else:
            records.append(Record(name, rules.name, page + 1, paper=sheet, head=head))
    return records


def look(file: File, page: int, debug: Path | None, corners: Corners | None = None, colour: bool = False) -> "Photo":
    from pipeline.reading.photo import read_photo
    from pipeline.reading.pictures import open_page
    from pipeline.reading.views import within

    picture = open_page(file.read(), page, colour or bool(debug))
    return read_photo(within(picture, corners) if corners else picture, debug)


def look_to_keep(file: File, page: int, corners: Corners | None) -> tuple[bytes, Reading]:
    """With the printed words, for the round and the table, and with the page as a JPEG."""
    from pipeline.reading.head import read_words
    from pipeline.reading.views import jpeg

    photo = look(file, page, None, corners, colour=True)
    return jpeg(photo.page), read_words(photo.page, photo.reading)


def understood(record: Record, readings: Sequence[Reading], games: Sequence[Rules]) -> Record:
    """The record with the sheet that the readings make, or with the reason why they make none."""
    from pipeline.reconcile import reconcile

    record = replace(record, head=readings[0].head if readings else Head())
    try:
        rules, sheet = reconcile(readings, games)
    except Refusal as refusal:
        return replace(record, paper=NO_PAPER, troubles=(trouble(refusal),))
    return replace(record, game=rules.name, paper=sheet, troubles=())


def see_photo(file: File, page: int, debug: Path | None, games: Sequence[Rules], keep: bool = False) -> Seen:
    """Tesseract is slow. It runs where labels may say what a line in question is for, and for the round and the table
    of a club's own form that is to be kept."""
    from pipeline.reading.head import read_words
    from pipeline.reading.views import jpeg
    from pipeline.reading.words import tesseract_trouble
    from pipeline.reconcile.sheets import OF_THE_WHOLE
    from pipeline.verdict.audit import audit

    photo = look(file, page, debug, colour=keep)
    reading = photo.reading
    record = understood(Record(file.name, page=page + 1), [reading], games)
    audits = [audit(record.paper, rules) for rules in games if rules.name == record.game]
    in_question = not audits or any(finding.code in OF_THE_WHOLE for finding in audits[0].findings)
    if in_question or (keep and reading.head.box is None):
        reading = read_words(photo.page, reading)
        same = reading.tables == photo.reading.tables
        record = replace(record, head=reading.head) if same else understood(record, [reading], games)
    elif not shutil.which("tesseract") and (absent := tesseract_trouble()):
        reading = replace(reading, trouble=absent.key)
    return Seen(record, jpeg(photo.page), reading, reading.trouble) if keep else Seen(record, warning=reading.trouble)


def see_tables(file: File, page: int, debug: Path | None) -> Reading:
    return look(file, page, debug).reading


def each_picture(
    function: Callable[..., T], pages: Sequence[Page], debug: Path | None, *more: Any
) -> Iterator[tuple[Page, T | Refusal | None]]:
    """Every page in order, with the answer for it; None for a typed file."""
    calls = []
    for at, page in enumerate(pages, 1):
        if not (page.typed or page.refusal):
            label = "".join(letter if letter.isalnum() else "-" for letter in Path(page.file.name).stem[-60:])
            if folder := debug and debug / f"{at:03}-{label}":
                folder.mkdir(parents=True, exist_ok=True)
            calls.append((page.file, page.number, folder, *more))
    answers = in_order(function, calls)
    for page in pages:
        yield page, page.refusal if page.typed or page.refusal else next(answers)


def check(pages: Sequence[Page], games: Sequence[Rules], debug: Path | None = None) -> Iterator[list[Seen]]:
    """The sheets of each page."""
    for page, seen in each_picture(see_photo, pages, debug, games):
        if seen is None:
            yield list(map(Seen, see_typed(page.file.name, page.file.read(), games)))
        else:
            yield [Seen(refused(page.file.name, page.number, seen)) if isinstance(seen, Refusal) else seen]
