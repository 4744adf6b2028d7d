"""The way from files to verdicts, storing nothing: file -> pages -> readings -> sheets -> verdicts.

The reader's libraries are imported only once there is a picture, so that a typed sheet is checked at once.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pipeline.game import Rules
from pipeline.intake.files import File, is_typed
from pipeline.intake.workers import guarded, in_order
from pipeline.readings import Head, Reading
from pipeline.refusal import Refusal
from pipeline.sheet import Finding
from pipeline.verdict.judge import Verdict, judge
from pipeline.verdict.record import NO_PAPER, Record

if TYPE_CHECKING:
    from pipeline.reading.parts import Fit
    from pipeline.reading.photo import Photo

T = TypeVar("T")
Corners = Sequence[tuple[float, float]]
JPEG_START = b"\xff\xd8\xff"
LONGEST_DEBUG_LABEL = 60  # characters from the end of a file's name, for its folder of debug pictures


@dataclass(frozen=True)
class Page:
    """One photo, one page of a scan, or a whole typed file."""

    file: File
    number: int = 0
    typed: bool = False
    refusal: Refusal | None = None


@dataclass(frozen=True)
class FoundSheet:
    """One sheet of a page. A photo to be kept has its picture and its reading, even where they made no sheet."""

    record: Record
    jpeg: bytes | None = None
    reading: Reading | None = None
    warning: str = ""  # the key of a message about the reader itself, such as that Tesseract has crashed
    verdict: Verdict | None = None  # outside any tournament, where whoever read the sheet has it already


def check(
    pages: Sequence[Page], games: Sequence[Rules], debug: Path | None = None
) -> Iterator[list[tuple[FoundSheet, Verdict]]]:
    """The sheets of each page, each with its verdict."""
    all_blank = True
    for at, (page, sheets) in enumerate(for_each_picture(sheets_in_picture, pages, debug, games), 1):
        if sheets is None:
            sheets = typed_sheets(page.file.name, page.file.read(), games)
        elif isinstance(sheets, Refusal):
            sheets = [FoundSheet(unreadable(page.file.name, page.number, sheets))]
        all_blank = not sheets and (all_blank or page.number == 0)
        if all_blank and (at == len(pages) or pages[at].number == 0):
            sheets = [blank_file(page.file.name)]
        yield [(sheet, sheet.verdict or judged(sheet.record, games)) for sheet in sheets]


def judged(record: Record, games: Sequence[Rules]) -> Verdict:
    return judge(record, rules_of(record, games), lone=True)


# From files to pages.


def pages_of(files: Sequence[File]) -> list[Page]:
    pages = []
    for file in files:
        try:
            data = file.read()
            pages += [Page(file, number, is_typed(data)) for number in range(count_pages(data))]
        except Refusal as refusal:
            pages.append(Page(file, refusal=refusal))
    return pages


def count_pages(data: bytes) -> int:
    if data.startswith(JPEG_START) or is_typed(data):
        return 1
    from pipeline.reading.pictures import page_count

    return page_count(data)


def for_each_picture(
    function: Callable[..., T], pages: Sequence[Page], debug: Path | None, *more: Any
) -> Iterator[tuple[Page, T | Refusal | None]]:
    """Calls `function(file, page, debug, *more)` on all cores. Yields the pages in order; a typed one with None."""
    calls = []
    for at, page in enumerate(pages, 1):
        if not (page.typed or page.refusal):
            label = "".join(
                letter if letter.isalnum() else "-" for letter in Path(page.file.name).stem[-LONGEST_DEBUG_LABEL:]
            )
            if folder := debug and debug / f"{at:03}-{label}":
                folder.mkdir(parents=True, exist_ok=True)
            calls.append((page.file, page.number, folder, *more))
    answers = in_order(function, calls)
    for page in pages:
        yield page, page.refusal if page.typed or page.refusal else next(answers)


# From a typed file to its sheets.


def typed_sheets(name: str, data: bytes, games: Sequence[Rules]) -> list[FoundSheet]:
    from pipeline.intake.typed.sheets import read_sheets
    from pipeline.verdict.audit import recognise

    sheets = guarded(read_sheets, data, games)
    if isinstance(sheets, Refusal):
        return [FoundSheet(unreadable(name, 0, sheets))]
    records = []
    for page, (sheet, head) in enumerate(sheets):
        rules = guarded(recognise, sheet, games)
        if isinstance(rules, Refusal):
            records.append(unreadable(name, page, rules))
        else:
            records.append(Record(name, rules.name, page + 1, paper=sheet, head=head))
    return list(map(FoundSheet, records))


# From a picture to its readings, and from those to its sheets.


def sheets_in_picture(
    file: File, page: int, debug: Path | None, games: Sequence[Rules], keep: bool = False
) -> list[FoundSheet]:
    """Empty for a blank page. With `keep`, each comes with all that a tournament stores of it."""
    from pipeline.reading.flaws import is_blank
    from pipeline.reading.pictures import open_page
    from pipeline.reading.spreads import find_parts

    open_picture = cache(partial(open_page, file.read(), page, keep or bool(debug)))
    try:
        parts = find_parts(open_picture, partial(weighed, Record(file.name, page=page + 1), games))
    except Refusal:
        if is_blank(open_picture(1)):
            return []
        raise
    sheets = []
    for number, part in enumerate(parts, 1):
        if debug:
            part.photo.draw(debug if len(parts) == 1 else debug / f"part-{number}")
        record, verdict = part.fit.outcome
        outline = part.corners if len(parts) > 1 else ()
        record, verdict = replace(record, part=number, outline=outline), replace(verdict, part=number)
        sheets.append(finished(record, verdict, part.photo, games, keep))
    return sheets


def weighed(record: Record, games: Sequence[Rules], reading: Reading) -> "Fit[tuple[Record, Verdict]]":
    from pipeline.appraisal import fit_of

    record = reconciled(record, [reading], games)
    return fit_of(record, judged(record, games), rules_of(record, games))


def reconciled(record: Record, readings: Sequence[Reading], games: Sequence[Rules]) -> Record:
    """The record with the sheet that the readings make, or with the reason why they make none."""
    from pipeline.reconcile import reconcile
    from pipeline.reconcile.marks import with_marks

    record = replace(record, head=readings[0].head if readings else Head())
    try:
        rules, sheet = reconcile(readings, games)
    except Refusal as refusal:
        return replace(record, paper=NO_PAPER, troubles=(as_finding(refusal),))
    return replace(record, game=rules.name, paper=with_marks(sheet, readings, rules), troubles=())


def finished(record: Record, verdict: Verdict, photo: "Photo", games: Sequence[Rules], keep: bool) -> FoundSheet:
    """Tesseract is slow, so it runs only where printed labels may say what a line in question is for."""
    from pipeline.appraisal import ink_of, is_out_of_shape, with_retake_advice
    from pipeline.reading.printed_words import read_printed_words
    from pipeline.reading.views import jpeg
    from pipeline.reconcile.marks import ticked_prizes

    reading = photo.reading
    if not record.paper.rows or is_out_of_shape(verdict):
        reading = read_printed_words(photo.page, reading)
        if reading.tables != photo.reading.tables:
            record, verdict = weighed(record, games, reading).outcome
    as_judged, record = record, with_retake_advice(replace(record, head=reading.head), verdict, photo)
    if not keep:
        verdict = verdict if record == as_judged else judged(record, games)
        return FoundSheet(record, warning=reading.trouble, verdict=verdict)
    reading = with_names(photo, reading, record, games)
    if rules := rules_of(record, games):
        record = replace(record, prizes=ticked_prizes(record.paper, reading, rules))
    record = replace(record, head=reading.head, ink=ink_of(record.paper.rows, photo))
    return FoundSheet(record, jpeg(photo.page), reading, reading.trouble)


def with_names(photo: "Photo", reading: Reading, record: Record, games: Sequence[Rules]) -> Reading:
    """What only a tournament needs to know of a sheet: whose it is."""
    from pipeline.reading.names import read_names

    if not (rules := rules_of(record, games)):
        return reading
    head = read_names(photo.page, reading, record.paper.rows, rules.columns_each, rules.column_names)
    return replace(reading, head=head)


def read_again(file: File, page: int, corners: Corners | None, games: Sequence[Rules]) -> tuple[bytes, Reading]:
    """One sheet of a stored page, within the corners if any are given: its picture as a JPEG, and its reading."""
    from pipeline.reading.pictures import at_usual_size, open_page
    from pipeline.reading.printed_words import read_printed_words
    from pipeline.reading.spreads import find_one_part
    from pipeline.reading.views import jpeg, within

    picture = open_page(file.read(), page, detail=2 if corners else 1)
    picture = at_usual_size(within(picture, corners)) if corners else picture
    part = find_one_part(picture, partial(weighed, Record(""), games))
    photo, (record, _) = part.photo, part.fit.outcome
    return jpeg(photo.page), with_names(photo, read_printed_words(photo.page, photo.reading), record, games)


def reading_of_picture(file: File, page: int, debug: Path | None) -> Reading:
    """All of its tables, with no game's rules to say where one sheet ends."""
    from pipeline.reading.photo import read_photo
    from pipeline.reading.pictures import open_page

    photo = read_photo(open_page(file.read(), page, colour=bool(debug)))
    if debug:
        photo.draw(debug)
    return photo.reading


def rules_of(record: Record, games: Sequence[Rules]) -> Rules | None:
    return next((rules for rules in games if rules.name == record.game), None)


def blank_file(name: str) -> FoundSheet:
    """A blank page is passed over, unless its file holds nothing else."""
    return FoundSheet(unreadable(name, 0, Refusal("photo.no-table")))


def unreadable(name: str, page: int, refusal: Refusal) -> Record:
    return Record(name, page=page + 1, troubles=(as_finding(refusal),))


def as_finding(refusal: Refusal) -> Finding:
    return Finding(refusal.key, context=refusal.context)
