"""Finds the header of a list, in Polish, Dutch or English, and what each column holds."""

import re
from dataclasses import dataclass

from pipeline.intake.typed.cells import ROUND_WORDS, TABLE_WORDS
from pipeline.intake.typed.grid import DELIMITERS, TRIAL_LINES, Grid, Line, read_grids
from pipeline.labels import fold
from pipeline.refusal import Refusal

PLAYER = "name|player|participant|zawodnik|zawodniczka|gracz|uczestnik|naam|speler|deelnemer"
PAIR = "pair|para|koppel|paar"
ROUND = "|".join(ROUND_WORDS) + "|set"
HEADINGS = {
    "name": rf"{PLAYER}|(full|player) ?name|names|nazwa|imie (i )?nazwisko( \w+)?|nazwisko (i )?imie( \w+)?"
    r"|(volledige |spelers)naam|naam (speler|deelnemer)|namen|voor en achternaam",
    "pair": rf"({PAIR})( ?name| ?naam)?|nazwa pary|naam koppel",
    "seat": rf"({PLAYER}|{PAIR}|seat|level|poziom|niveau|miejsce) ([1-9]|i|ii|iii|iv|[a-d])",
    "first": r"(first|given) ?name|imie|voornaam",
    "infix": r"tussenvoegsels?",
    "last": r"(last|family|sur) ?name|nazwisko|achternaam|familienaam",
    "club": r"(club|klub)( ?name| ?naam)?|nazwa klubu|vereniging",
    "team": r"(team|ploeg)( ?name| ?naam)?|druzyna|nazwa druzyny|zespol",
    "number": r"start ?(number|no|nummer|nr)|(nr|numer) startowy",
    "round": rf"({ROUND})( ?(no|nr|number|nummer))?|(nr|numer) rundy",
    "table": rf"({'|'.join(TABLE_WORDS)})( ?(no|nr|number|nummer))?|(nr|numer) stol(u|ika)",
    "small": r"(small|male|kleine)( (points|punkty|pkt|punten))?|(punkty|pkt) male|mp"
    r"|total|points|score|razem|suma|wynik|punkty|pkt|totaal|punten",
    "big": r"(big|duze|grote)( (points|punkty|pkt|punten))?|(punkty|pkt) duze|dp",
    "result": rf"({ROUND}|r) [0-9]{{1,2}}",
}
PATTERNS = {field: re.compile(pattern) for field, pattern in HEADINGS.items()}


@dataclass(frozen=True)
class Listing:
    header: Line
    columns: dict[str, list[int]]  # by field
    lines: Grid

    def cells(self, line: Line, field: str) -> list[str]:
        return [line[column] for column in self.columns.get(field, [])]

    def cell(self, line: Line, field: str) -> str:
        return next(iter(self.cells(line, field)), "")


def read_listings(data: bytes) -> list[Listing]:
    """What stands under the header, for each worksheet that has one."""
    grids = read_grids(data, fit=lambda grid: max(map(_fit, grid), default=0))
    return [_listing(grid) for grid in grids if any(map(_fit, grid[:TRIAL_LINES]))]


def _listing(grid: Grid) -> Listing:
    header = max(grid[:TRIAL_LINES], key=_fit)
    lines = [line for line in grid if line.number > header.number and line.cells != header.cells]
    return Listing(header, _columns(header), lines)


def check_width(listing: Listing, line: Line) -> None:
    """A cell past the header means that a comma in a name or a number has shifted the columns."""
    if len(line.cells) > len(listing.header.cells):
        raise Refusal("typed.too-many-cells", line=line.number)


def _columns(line: Line) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for column, cell in enumerate(line.cells):
        words = fold(cell) if cell == cell.strip(DELIMITERS + '"') else ""  # or it was split at the wrong delimiter
        if field := next((field for field, pattern in PATTERNS.items() if pattern.fullmatch(words)), None):
            columns.setdefault(field, []).append(column)
    if "pair" in columns and not columns.keys() & {"name", "first", "last"}:  # a list of Troefcall pairs
        columns["name"] = columns.pop("pair")
    return columns


def _fit(line: Line) -> int:
    columns = _columns(line)
    names = columns.keys() & {"name", "seat", "first", "last", "number"}
    # Rosters of examples have players called "Player 1" and "Pair A": one of those alone is no header.
    if not names or (names == {"seat"} and len(columns["seat"]) == 1):
        return 0
    return sum(map(len, columns.values()))
