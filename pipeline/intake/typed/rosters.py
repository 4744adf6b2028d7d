"""A roster: the entries of all its lists and worksheets, their start numbers, and what was left out."""

from collections import Counter
from dataclasses import dataclass, replace

from pipeline.intake.typed.bare_names import read_bare_names
from pipeline.intake.typed.captions import says_not_playing
from pipeline.intake.typed.cells import is_number, read_value
from pipeline.intake.typed.headers import NAME_FIELDS, read_lists, worksheet_left_out
from pipeline.intake.typed.roster_lines import ListedEntry, ListReader, separate_lists
from pipeline.refusal import LONGEST_QUOTE, Refusal
from pipeline.tournament.consequences import Note
from pipeline.tournament.model import HIGHEST_START_NUMBER, Entry
from pipeline.tournament.names import PARTNERS, words_of


@dataclass(frozen=True)
class Roster:
    entries: list[Entry]  # `number` is 0 where the roster gives none
    notes: list[Note]
    only_line_numbers: bool = False  # the numbers count the lines, so a corrected list may have shifted them


def read_roster(data: bytes, *, pairs: bool = False) -> Roster:
    """`pairs` says that the game's entrants are pairs, so that two names on a line are one entry."""
    lists, notes = read_lists(data)
    if not lists:
        bare, notes = read_bare_names(data)
        lists = [bare]
    if not any(listed.columns.keys() & NAME_FIELDS for listed in lists):
        raise Refusal("typed.no-roster-header")
    found: list[ListedEntry] = []
    worksheet_of: dict[tuple[str, ...], tuple[str, Entry]] = {}
    for whole in lists:
        worksheet = whole.worksheet.name
        if not whole.columns.keys() & NAME_FIELDS or (found and {"round", "table"} <= whole.columns.keys()):
            notes.append(worksheet_left_out(whole.worksheet))
            continue
        if says_not_playing(worksheet) and len(lists) > 1:
            notes.append(Note("lists.worksheet-not-playing", {"name": worksheet}))
            continue
        beside_each_other = list(separate_lists(whole, pairs=pairs))
        for listed, partners in beside_each_other:
            reader = ListReader(listed, partners, pairs=pairs, one_of_several=len(lists) * len(beside_each_other) > 1)
            entries, new = reader.entries(), 0
            for one in entries:
                earlier_worksheet, earlier = worksheet_of.setdefault(words_of(one.entry.name), (worksheet, one.entry))
                if earlier is not one.entry and _is_repeat(earlier, one.entry, earlier_worksheet != worksheet):
                    notes.append(Note("lists.listed-twice", {"name": one.entry.name}))
                else:
                    found.append(one)
                    new += 1
            notes += reader.notes
            if worksheet and worksheet != lists[0].worksheet.name and new:
                notes.append(Note("lists.other-worksheet", {"name": worksheet, "count": new}))
    if not found:
        raise Refusal("typed.no-lines")
    found = _without_shared_ids(found, notes)
    return _numbered(found, notes + _namesakes(found))


def _is_repeat(earlier: Entry, entry: Entry, on_other_worksheet: bool) -> bool:
    """Of two with one name. A worksheet of the women, say, lists some players again."""
    partners = [(one.pair or one.name).split(PARTNERS) for one in (earlier, entry)]
    if partners[0] != partners[1] == partners[0][::-1]:  # each of the two has named the other
        return True
    if earlier.id and entry.id:
        return earlier.id == entry.id
    return on_other_worksheet and (not earlier.club or not entry.club or earlier.club == entry.club)


def _without_shared_ids(found: list[ListedEntry], notes: list[Note]) -> list[ListedEntry]:
    """An id that two have is a typo or a word such as "new", and would make one person of them in a season."""
    shared = [id for id, count in Counter(one.entry.id for one in found).items() if id and count > 1]
    notes += [Note("lists.id-twice", {"text": id}) for id in shared]
    return [replace(one, entry=replace(one.entry, id="")) if one.entry.id in shared else one for one in found]


def _namesakes(found: list[ListedEntry]) -> list[Note]:
    alike = Counter((one.entry.name, one.entry.club) for one in found)
    return [Note("lists.namesakes", {"name": name, "count": count}) for (name, _), count in alike.items() if count > 1]


def _start_number(text: str) -> int | None:
    value = read_value(text) if is_number(text := text.lstrip("#").rstrip(".)")) else None
    return value if isinstance(value, int) and 0 < value <= HIGHEST_START_NUMBER else None


def _numbered(found: list[ListedEntry], notes: list[Note]) -> Roster:
    """A column that says "start number" must hold those. One that says less does, unless it cannot."""
    typed = [one for one in found if one.number.strip("-–")]
    fields = {one.number_field for one in typed}
    numbers = Counter(_start_number(one.number) for one in typed)
    faulty = [one for one in typed if not (number := _start_number(one.number)) or numbers[number] > 1]
    if not faulty:
        entries = [replace(one.entry, number=_start_number(one.number) or 0) for one in found]
        return Roster(entries, notes, only_line_numbers=fields == {"ordinal"})
    starts_over = numbers[1] > 1 and "number" not in fields
    if fields == {"ordinal"} or starts_over:
        return Roster([one.entry for one in found], [*notes, Note("lists.numbers-start-over")])
    if "number" not in fields and 2 * numbers[None] > len(typed):
        entries = [replace(one.entry, id=one.entry.id or one.number) for one in found]
        return Roster(entries, [*notes, Note("lists.numbers-are-ids")])
    key = "lists.number-twice" if _start_number(faulty[-1].number) else "lists.not-a-start-number"
    raise Refusal(key, line=faulty[-1].line, text=faulty[-1].number[:LONGEST_QUOTE], highest=HIGHEST_START_NUMBER)
