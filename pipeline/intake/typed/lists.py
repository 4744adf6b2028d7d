"""Seatings and totals that were handed in as a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from pipeline.intake.typed.captions import is_bare_sum, is_caption, is_drawn_line
from pipeline.intake.typed.cells import TABLE_WORDS, check_no_date, value_on
from pipeline.intake.typed.grid import Line
from pipeline.intake.typed.headers import ROUND, TypedList, read_lists, side_by_side, worksheet_left_out
from pipeline.labels import fold
from pipeline.refusal import LONGEST_QUOTE, Refusal
from pipeline.tournament.consequences import Note

ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
ROUND_TITLE = re.compile(
    rf"\b(?:{ROUND}|r) (?:nr )?([0-9]{{1,2}}|[ivx]+)\b|\b([0-9]{{1,2}}|[ivx]+) (?:e )?(?:{ROUND})\b"
)
TABLE_TITLE = re.compile(rf"({'|'.join(TABLE_WORDS)}) \w+")
BYE = re.compile(r"bye|pauza|pauzuje|wolny( los)?|vrij|vrije ronde")  # in place of a table or a player
SEATING_FIELDS = (
    "round",
    "table",
    "per round",
    "ordinal",
    "name",
    "first",
    "infix",
    "last",
    "seat",
    "side",
    "pair",
    "number",
)


@dataclass(frozen=True)
class Seated:
    round: int
    table: int
    players: tuple[str, ...]  # names, start numbers or both


@dataclass(frozen=True)
class HandedIn:
    round: int | None
    table: int | None
    player: str  # a name or a start number
    small: float
    big: float | None = None


def read_seating(data: bytes) -> tuple[list[Seated], list[Note]]:
    """The tables, and what was left out.

    A line is a table with a column for each seat, a player in one round, or a player with a column for each round.
    """
    lists, notes = read_lists(data)
    seatings = [listed for listed in lists if listed.columns.keys() & {"table", "per round"}]
    if not seatings:
        raise Refusal("typed.no-seating-header")
    notes += [worksheet_left_out(listed.worksheet) for listed in lists if listed not in seatings]
    tables: dict[tuple[int, int], list[str]] = {}
    for worksheet, under_each_other in groupby(seatings, lambda listed: listed.worksheet):
        round = _round_in(worksheet.name)
        for whole in under_each_other:
            round = _round_in(whole.title) or round
            several = len(whole.columns.get("table", ())) > 1
            for listed in map(whole.only, side_by_side(whole)) if several else [whole]:
                for seat in _seats_in(listed, round, notes):
                    tables.setdefault((seat.round, seat.table), []).extend(seat.players)
            round = next(filter(None, map(_round_heading, reversed(whole.lines))), round)
    if not tables:
        raise Refusal("typed.no-lines")
    seated = [Seated(round, table, tuple(players)) for (round, table), players in sorted(tables.items())]
    return seated, [note for at, note in enumerate(notes) if note not in notes[:at]]


def _seats_in(listed: TypedList, round: int | None, notes: list[Note]) -> list[Seated]:
    placed = list(_placed(listed, round, notes))
    used = [column for field in SEATING_FIELDS for column in listed.columns.get(field, ())]
    notes += listed.columns_left_out(used, [line for line, *_ in placed])
    return [seat for place in placed for seat in _seats_on(listed, *place)]


def _seats_on(listed: TypedList, line: Line, round: int | None, table: int | None) -> Iterator[Seated]:
    several = [cell for field in ("name", "pair") if len(cells := listed.cells(line, field)) > 1 for cell in cells]
    names = several or [_player(listed, line), *listed.cells(line, "seat"), *listed.cells(line, "side")]
    players = tuple(name for name in names if not _is_bye(name))
    if not players or table == 0:
        return
    if "table" in listed.columns:
        if round is None or table is None:
            raise Refusal("typed.no-place", line=line.number)
        yield Seated(round, table, players)
        return
    for of_round, cell in _by_round(listed, line):
        if at_table := _count(line, cell):
            yield Seated(of_round, at_table, players)


def read_totals(data: bytes) -> list[HandedIn]:
    """A line for each player and round, or one for each player with a column a round, as `31` or `4/31`."""
    lists = [listed for listed in read_lists(data)[0] if listed.columns.keys() & {"small", "per round"}]
    if not lists:
        raise Refusal("typed.no-totals-header")
    totals = []
    for listed in lists:
        for line, round, table in _placed(listed, None, []):
            results: list[tuple[int | None, str]] = [*_by_round(listed, line)]
            for of_round, text in results or [(round, listed.cell(line, "small"))]:
                check_no_date(line.number, text)
                big, _, small = text.rpartition("/")
                if (points := value_on(line.number, small)) is None:
                    continue
                if not (player := _player(listed, line)):
                    raise Refusal("typed.no-name", line=line.number)
                big = big if big or results else listed.cell(line, "big")
                totals.append(HandedIn(of_round, table or None, player, points, value_on(line.number, big)))
    if not totals:
        raise Refusal("typed.no-lines")
    return totals


def _by_round(listed: TypedList, line: Line) -> list[tuple[int, str]]:
    columns = listed.columns.get("per round", [])
    return [(_round_in(listed.header[column]) or 0, line[column]) for column in columns]


def _placed(listed: TypedList, round: int | None, notes: list[Note]) -> Iterator[tuple[Line, int | None, int | None]]:
    """Each line with its round and table, which is 0 for a bye. An empty cell means the same as above.

    But where each player's table is typed beside him, one who has none is not at the table above.
    """
    table = None
    places = [(listed.cell(line, "round"), listed.cell(line, "table")) for line in listed.lines]
    typed_for_each = any(one == other and one[1] for one, other in pairwise(places))
    for line in listed.lines:
        if is_drawn_line(line.cells):
            continue
        if heading := _round_heading(line):
            round, table = heading, None
        elif _is_footer(listed, line):
            notes.append(listed.left_out(line))
            table = None
        else:
            listed.check_width(line)
            if (new_round := _count(line, listed.cell(line, "round"))) not in (None, round):
                round, table = new_round, None
            if (new_table := _count(line, listed.cell(line, "table"))) is not None:
                table = new_table
            elif typed_for_each:
                table = 0
            yield line, round, table


def _round_heading(line: Line) -> int | None:
    filled = [cell for cell in line.cells if cell]
    return _round_in(filled[0]) if len(filled) == 1 and ROUND_TITLE.fullmatch(fold(filled[0])) else None


def _is_footer(listed: TypedList, line: Line) -> bool:
    first = next(filter(None, line.cells))
    if is_bare_sum(first):  # or a player called Suma
        placed = any(listed.cell(line, field) not in ("", first) for field in ("first", "table", "round"))
        named = first in (*listed.name(line).split(), *listed.cells(line, "seat"))
        return not named or (not placed and line is listed.lines[-1] and "seat" not in listed.columns)
    return is_caption(first) and not TABLE_TITLE.fullmatch(fold(first))


def _is_bye(text: str) -> bool:
    return not text.strip("-–—") or bool(BYE.fullmatch(fold(text)))


def _round_in(title: str) -> int | None:
    numbers = {_number(before or after) for before, after in ROUND_TITLE.findall(fold(title))}
    return numbers.pop() if len(numbers) == 1 else None


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() else ROMAN.index(text) + 1 if text in ROMAN else None


def _count(line: Line, text: str) -> int | None:
    """A round or a table: 2, II or "table 2". None for an empty cell, 0 for a bye."""
    if not text:
        return None
    if _is_bye(text):
        return 0
    match = re.fullmatch(r"(?:[a-z]+ ){0,2}(?:([0-9]{1,5})(?: 0+| e)?|([ivx]+))(?: (?:" + ROUND + "))?", fold(text))
    if match and (number := _number(match[1] or match[2])):
        return number
    raise Refusal("typed.not-a-number", line=line.number, text=text[:LONGEST_QUOTE])


def _player(listed: TypedList, line: Line) -> str:
    """With both a start number and a name, so that the two must agree."""
    name = listed.name(line) or listed.cell(line, "pair")
    number = listed.cell(line, "number")
    return f"{name} {number}".strip() if number != name else name
