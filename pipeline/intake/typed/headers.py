"""Finds the headers of lists, in Polish, Dutch or English, and what each column holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from pipeline.intake.typed.cells import ROUND_WORDS, TABLE_WORDS, is_number
from pipeline.intake.typed.grid import DELIMITERS, TRIAL_LINES, Grid, Line, Worksheet, read_worksheets
from pipeline.labels import fold
from pipeline.refusal import LONGEST_QUOTE, Refusal
from pipeline.tournament.consequences import Note

PLAYER = "name|player|participant|zawodnik|zawodniczka|gracz|uczestnik|naam|speler|deelnemer"
PAIR = "pair|para|koppel|paar"
ROUND = "|".join(ROUND_WORDS) + "|set"
TABLE = f"({'|'.join(TABLE_WORDS)})"
NUMBER = "number|no|nr|numer|nummer"
FULL_NAME = r"imie (i )?nazwisko( \w+)?|voor en achternaam|first (name )?(and )?last name|name (and )?surname"
SURNAME_FIRST = r"nazwisko (i )?imie( \w+)?|achternaam (en )?voornaam|(surname|last name) (and )?(first )?name"
NTH = "( ([1-9]|i|ii|iii|iv|v|[a-e]))"
HEADINGS = {  # the first that fits wins
    "name": rf"{PLAYER}|(full|player) ?name|names|players|zawodnicy|spelers|deelnemers|nazwa|{FULL_NAME}"
    rf"|{SURNAME_FIRST}|(volledige |spelers)naam|naam (speler|deelnemer)|namen"
    r"|((wat|what) is )?(je|uw|your) (naam|name)",
    "pair": rf"({PAIR})( ?name| ?naam)?|nazwa pary|naam koppel",
    "seat": rf"({PLAYER}|{PAIR}|seat|level|poziom|niveau|miejsce|naam speler){NTH}"
    rf"|[1-5] ?(e|st|nd|rd|th)? ({PLAYER})|(naam (van )?(je |uw )?)?(partner(ka)?|maat(je)?|medespeler|koppelgenoot)",
    "side": rf"home|away|thuis|uit|wij|zij|gospodarze|goscie|(sitting|walking|zittende?|lopende?) ({PAIR})|team{NTH}"
    r"|north|east|south|west|noord|oost|zuid",  # only in a seating
    "first": rf"((first|given) ?name|imie|imiona|voornaam|roepnaam|voorl(etters?)?|initials){NTH}?",
    "infix": rf"((tussen|voor)v(oegsels?|oeg)?|tv|tsv){NTH}?",
    "last": rf"((last|family|sur) ?name|nazwisko|achternaam|familienaam){NTH}?",
    "id": rf"((member|membership|player|licen[cs]e) ?)?id|(member|membership|licen[cs]e) ?({NUMBER})|licen[cs]e"
    rf"|(({NUMBER}) )?(licencj[ai]|legitymacj[ai]|czlonkowski)|id zawodnika"
    rf"|(lid|leden|lidmaatschaps|bonds|licentie) ?({NUMBER})|licentie",
    "number": rf"start ?({NUMBER})|({NUMBER}) (startowy|start|zawodnika|pary)|({PAIR}|player|speler) ?({NUMBER})",
    "any number": NUMBER,  # a start number, a line's number or a member's
    "ordinal": r"l ?p|volg ?(nr|nummer)",
    "club": r"(club|klub|vereniging)( ?name| ?naam)?|nazwa klubu|naam (club|vereniging)",
    "team": r"(team|ploeg)( ?name| ?naam)?|druzyna|nazwa druzyny|zespol",
    "round": rf"({ROUND})( ?({NUMBER}))?|(nr|numer) rundy",
    "table": rf"{TABLE}( ?({NUMBER}))?|(nr|numer) stol(u|ika)",
    "small": r"(small|male|kleine)( (points|punkty|pkt|punten))?|(punkty|pkt) male|mp"
    r"|total|points|score|razem|suma|wynik|punkty|pkt|totaal|punten",
    "big": r"(big|duze|grote)( (points|punkty|pkt|punten))?|(punkty|pkt) duze|dp",
    "per round": rf"({TABLE} )?(({ROUND}|r) ([0-9]{{1,2}}|[ivx]+)|([0-9]{{1,2}}( e)?|[ivx]+) ({ROUND}))",
}
PATTERNS = {field: re.compile(pattern) for field, pattern in HEADINGS.items()}
NAME_FIELDS = {"name", "seat", "first", "last", "pair"}
NUMBER_FIELDS = ("number", "any number", "ordinal")  # the surest start number first
ALTERNATIVES = re.compile(r"[/()]| (?:lub|albo|or|of) ", re.IGNORECASE)  # as in "Club / town" and "Name (required)"


@dataclass(frozen=True)
class TypedList:
    """A header and the lines under it."""

    worksheet: Worksheet
    title: str  # what stands above the header
    header: Line
    columns: dict[str, list[int]]  # by field
    lines: Grid
    above: Line  # the last line before the header, which may say whose list it is

    def cells(self, line: Line, field: str) -> list[str]:
        return [line[column] for column in self.columns.get(field, [])]

    def cell(self, line: Line, field: str) -> str:
        return next(iter(self.cells(line, field)), "")

    def name(self, line: Line) -> str:
        """A whole name, from however many columns it stands in."""
        first, infix, last, name = (self.cell(line, field) for field in ("first", "infix", "last", "name"))
        if first and last:
            name = ""
        elif last:  # "Name" beside "Surname" is the first name
            first, name = name, ""
        elif first in name.split():
            first = ""
        return " ".join(filter(None, (first, infix, last, name)))

    def only(self, columns: range) -> "TypedList":
        """With all other columns blank."""

        def cut(line: Line) -> Line:
            return Line.of(line.number, [cell * (column in columns) for column, cell in enumerate(line.cells)])

        header = cut(self.header)
        lines = [line for line in map(cut, self.lines) if line.cells]
        return replace(self, header=header, columns=fields_of(header), lines=lines, above=cut(self.above))

    def check_width(self, line: Line) -> None:
        """In a text file, a cell past the header means that a comma in a name or a number has shifted the columns."""
        if not self.worksheet.name and len(line.cells) > len(self.header.cells):
            raise Refusal("typed.too-many-cells", line=line.number)

    def left_out(self, line: Line) -> Note:
        return line_left_out(self.worksheet, line)

    def columns_left_out(self, used: Iterable[int], lines: Iterable[Line]) -> Iterator[Note]:
        """Those that are not `used`, yet are filled in one of these lines."""
        examples = {column: cell for line in reversed(list(lines)) for column, cell in enumerate(line.cells) if cell}
        for column in sorted(examples.keys() - set(used)):
            yield Note(
                "lists.column-left-out",
                {"heading": self.header[column] or "–", "text": examples[column][:LONGEST_QUOTE]},
            )


def line_left_out(worksheet: Worksheet, line: Line) -> Note:
    place = f"{line.number} ({worksheet.name})" if worksheet.name else line.number
    return Note(
        "lists.line-left-out", {"line": place, "text": "; ".join(filter(None, line.cells))[: 2 * LONGEST_QUOTE]}
    )


def read_lists(data: bytes) -> tuple[list[TypedList], list[Note]]:
    """Every list of every worksheet, and the worksheets that have none."""
    lists: list[TypedList] = []
    notes = []
    for worksheet in read_worksheets(data, fit=lambda grid: max(map(_fit, grid), default=0)):
        if any(map(_fit, worksheet.lines[:TRIAL_LINES])):
            lists += _lists_in(worksheet)
        elif worksheet.hidden or worksheet.lines:
            notes.append(worksheet_left_out(worksheet))
    return lists, notes


def worksheet_left_out(worksheet: Worksheet) -> Note:
    return Note("lists.hidden" if worksheet.hidden else "lists.worksheet-left-out", {"name": worksheet.name})


def side_by_side(listed: TypedList) -> list[range]:
    """The columns of each part of a header whose headings start over, such as name, club, name, club."""
    cells = listed.header.cells
    starts: list[int] = [0]
    seen: set[str] = set()
    for column, cell in enumerate(cells):
        field = field_of(cell)
        heading = field if field not in ("", "seat", "side", "per round") else fold(cell)
        if heading and heading in seen and _has_names(cells[starts[-1] : column]) and _has_names(cells[column:]):
            starts.append(column)
            seen.clear()
        seen.add(heading)
    ends = [*starts[1:], max(len(line.cells) for line in [listed.header, *listed.lines])]
    return list(map(range, starts, ends))


def _has_names(headings: Iterable[str]) -> bool:
    return not NAME_FIELDS.isdisjoint(map(field_of, headings))


def _lists_in(worksheet: Worksheet) -> Iterator[TypedList]:
    lines = worksheet.unmerged()
    best = max(lines[:TRIAL_LINES], key=_fit)
    headers = [at for at, line in enumerate(lines) if line.cells == best.cells or _is_surely_header(line)]
    for nth, (at, end) in enumerate(zip(headers, [*headers[1:], len(lines)], strict=True)):
        before = lines[at - 1] if at else Line(0, ())
        header = _completed(lines[at], before) if before.number == lines[at].number - 1 else lines[at]
        title = "" if nth else " ".join(cell for line in lines[:at] for cell in line.cells if cell)
        if lines[at + 1 : end] or nth == len(headers) - 1:
            yield TypedList(worksheet, title, header, fields_of(header), lines[at + 1 : end], before)


def _completed(header: Line, above: Line) -> Line:
    """A header of two lines has "Player" above "Name" and "Surname", and "Club" above an empty cell."""
    if sum(map(bool, map(field_of, above.cells))) < 2 or any(map(is_number, above.cells)):
        return header
    width = max(len(header.cells), len(above.cells))
    return Line.of(header.number, [header[column] or above[column] for column in range(width)])


def _is_surely_header(line: Line) -> bool:
    """Wherever it stands: a player may be called "Player 1", but nobody's line is "Name, Club"."""
    filled = [cell for cell in line.cells if cell]
    fields = [field for field in map(field_of, filled) if field not in ("", "seat", "side")]
    return 2 * len(fields) > len(filled) and not NAME_FIELDS.isdisjoint(fields) and not any(map(is_number, filled))


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str:
    if heading != heading.strip(DELIMITERS + '"'):  # it was split at the wrong delimiter
        return ""
    if heading == "#":
        return "any number"
    wordings = [fold(heading), *map(fold, ALTERNATIVES.split(heading)[:2])]
    return next((field for words in wordings for field, pattern in PATTERNS.items() if pattern.fullmatch(words)), "")


def fields_of(header: Line) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for column, cell in enumerate(header.cells):
        if field := field_of(cell):
            columns.setdefault(field, []).append(column)
    columns.get("seat", []).sort(key=lambda column: fold(header[column]).split()[-1])  # player 1 before player 2
    return columns


def _fit(line: Line) -> int:
    """How many headings a line has, if it can be a header."""
    columns = fields_of(line)
    names = columns.keys() & {*NAME_FIELDS, "number", "side"}
    # Rosters of examples have players called "Player 1" and "Pair A": one of those alone is no header.
    if not names or (names <= {"seat", "side"} and sum(len(columns[field]) for field in names) == 1):
        return 0
    return sum(map(len, columns.values()))
