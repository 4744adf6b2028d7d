"""Rosters, seatings and totals that were handed in as a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pipeline.intake.typed.cells import value_on
from pipeline.intake.typed.grid import Line
from pipeline.intake.typed.headers import Listing, check_width, read_listings
from pipeline.labels import fold
from pipeline.refusal import Refusal
from pipeline.tournament.model import Entry

FOOTER = re.compile(r"(total|sum|razem|suma|totaal)( [0-9]+)?")
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


@dataclass(frozen=True)
class Seated:
    round: int
    table: int
    players: tuple[str, ...]  # names or start numbers


@dataclass(frozen=True)
class HandedIn:
    round: int | None
    table: int | None
    player: str  # a name or a start number
    small: float
    big: float | None = None


def read_roster(data: bytes) -> list[Entry]:
    listings = [
        listing for listing in read_listings(data) if listing.columns.keys() & {"name", "seat", "last", "first"}
    ]
    if not listings:
        raise Refusal("typed.no-roster-header")
    listing = listings[0]
    entries = []
    for line in _lines(listing):
        name = _name(listing, line) or " & ".join(filter(None, listing.cells(line, "seat")))
        entry = Entry(name, listing.cell(line, "club"), listing.cell(line, "team"), listing.cell(line, "pair"))
        if name:
            entries.append(entry)
        elif entry.club or entry.team:
            raise Refusal("typed.no-name", line=line.number)
    if not entries:
        raise Refusal("typed.no-lines")
    return entries


def read_seating(data: bytes) -> list[Seated]:
    """A line for each table with a column for each seat, or a line for each player."""
    listings = [listing for listing in read_listings(data) if {"round", "table"} <= listing.columns.keys()]
    if not listings:
        raise Refusal("typed.no-seating-header")
    tables: dict[tuple[int, int], list[str]] = {}
    for listing in listings:
        for line, round_, table in _placed(listing):
            players = list(filter(None, listing.cells(line, "seat") or [_player(listing, line)]))
            if players and (round_ is None or table is None):
                raise Refusal("typed.no-place", line=line.number)
            if players and round_ and table:
                tables.setdefault((round_, table), []).extend(players)
    if not tables:
        raise Refusal("typed.no-lines")
    return [Seated(round_, table, tuple(players)) for (round_, table), players in sorted(tables.items())]


def read_totals(data: bytes) -> list[HandedIn]:
    """A line for each player and round, or one for each player with a column a round, as `31` or `4/31`."""
    listings = [listing for listing in read_listings(data) if listing.columns.keys() & {"small", "result"}]
    if not listings:
        raise Refusal("typed.no-totals-header")
    totals = []
    for listing in listings:
        for line, round_, table in _placed(listing):
            results: list[tuple[int | None, str]] = [
                (int(fold(listing.header[column]).split()[-1]), line[column])
                for column in listing.columns.get("result", [])
            ]
            for number, text in results or [(round_, listing.cell(line, "small"))]:
                big, _, small = text.rpartition("/")
                if (points := value_on(line.number, small)) is None:
                    continue
                if not (player := _player(listing, line)):
                    raise Refusal("typed.no-name", line=line.number)
                big = big if big or results else listing.cell(line, "big")
                totals.append(HandedIn(number, table, player, points, value_on(line.number, big)))
    if not totals:
        raise Refusal("typed.no-lines")
    return totals


def _lines(listing: Listing) -> Iterator[Line]:
    for line in listing.lines:
        drawn_line = not any(map(str.isalnum, "".join(line.cells)))
        if not drawn_line and not FOOTER.fullmatch(fold(next(filter(None, line.cells)))):
            check_width(listing, line)
            yield line


def _placed(listing: Listing) -> Iterator[tuple[Line, int | None, int | None]]:
    """Each line with its round and table. An empty cell, as under a merged one, means the same as above."""
    round_ = table = None
    for line in _lines(listing):
        round_ = _count(line, listing.cell(line, "round")) or round_
        table = _count(line, listing.cell(line, "table")) or table
        yield line, round_, table


def _count(line: Line, text: str) -> int | None:
    if not text:
        return None
    match = re.fullmatch(r"(?:[a-z]+ )?(?:([0-9]{1,5})(?: 0+)?|([ivx]+))", fold(text))
    if match and match[1] and int(match[1]):
        return int(match[1])
    if match and match[2] in ROMAN:
        return ROMAN.index(match[2]) + 1
    raise Refusal("typed.not-a-number", line=line.number, text=text[:40])


def _name(listing: Listing, line: Line) -> str:
    first, infix, last, name = (listing.cell(line, field) for field in ("first", "infix", "last", "name"))
    if first and last:
        name = ""
    elif last:  # "Name" beside "Surname" is the first name
        first, name = name, ""
    elif first in name.split():
        first = ""
    return " ".join(filter(None, (first, infix, last, name)))


def _player(listing: Listing, line: Line) -> str:
    return _name(listing, line) or listing.cell(line, "number")
