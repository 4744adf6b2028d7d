"""What the reader would hand over for a sheet, with no picture in between."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, exp, log
from random import Random

from pipeline.readings import Cell, Reading, Table
from pipeline.sheet import Box, Kind, Sheet, Value

Eye = Callable[[Value, bool], Cell]
"""Reads a cell that holds this value, struck out or not."""

NOWHERE = Box(0, 0, 0, 0)
WORD = Cell(NOWHERE, "", {None: log(0.01)}, word=0.99)
LOOKS_LIKE = dict(zip("0123456789", ["68", "74", "73", "58", "91", "36", "05", "12", "30", "43"], strict=True))


def seen(chances: dict[Value, float], struck: bool = False) -> Cell:
    ranked = sorted(chances, key=lambda value: -chances[value])
    likelihoods = {value: log(chances[value] / sum(chances.values())) for value in ranked}
    return Cell(NOWHERE, "" if ranked[0] is None else str(ranked[0]), likelihoods, struck=float(struck))


def sharp_eye(value: Value, struck: bool = False) -> Cell:
    return seen({value: 1.0}, struck)


def blurred_eye(rng: Random) -> Eye:
    """A stand-in for the model in tests: wrong in about one cell in a hundred, and now and then sure of it."""

    def eye(value: Value, struck: bool) -> Cell:
        if value is None or value % 1:
            return sharp_eye(value)
        digits = str(value)
        rivals = [-value, *(int(digits[:-1] + other) for other in LOOKS_LIKE[digits[-1]])]
        # With a mean of half the variance, these log-odds are just as right as they claim to be.
        spread = 4.6 if struck else 5.4
        odds: dict[Value, float] = {rival: exp(rng.gauss(-(spread**2) / 2, spread)) for rival in rivals}
        return seen({**odds, value: 1.0}, struck)

    return eye


def lay_out(sheet: Sheet, eye: Eye, *, blocks: int = 1, joined: bool = False, numbered: bool = True) -> Reading:
    """The sheet in blocks side by side, under a line of names; `joined` blocks are seen as one wide table."""
    blank, columns = sharp_eye(None), len(sheet.rows[0].written)
    lines = []
    for row in sheet.rows:
        label = eye(row.hand, False) if row.kind is Kind.HAND else WORD
        lines.append([label] * numbered + [eye(value, c in row.struck) for c, value in enumerate(row.written)])
    length, width = ceil(len(lines) / blocks), columns + numbered
    tables: list[Table] = []
    for block in range(blocks):
        table = [[WORD] * width, *lines[block * length : (block + 1) * length]]
        table += [[blank] * width] * (length + 1 - len(table)) * joined
        tables.append(placed(table, 100 * block * (width + 1)))
    if joined:
        tables = [[[cell for part in parts for cell in part] for parts in zip(*tables, strict=True)]]
    return Reading(tables)


def placed(table: Table, left: int = 0, top: int = 100) -> Table:
    return [
        [
            replace(cell, box=Box(left + 100 * c, top + 40 * r, left + 100 * (c + 1), top + 40 * (r + 1)))
            for c, cell in enumerate(row)
        ]
        for r, row in enumerate(table)
    ]
