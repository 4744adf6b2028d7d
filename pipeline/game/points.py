"""Rows of whole numbers, added and subtracted column by column."""

from operator import add, sub

Points = tuple[int, ...]
"""A whole number for each column of a sheet, or for each entrant at a table."""


def plus(one: Points, other: Points) -> Points:
    return tuple(map(add, one, other))


def minus(one: Points, other: Points) -> Points:
    return tuple(map(sub, one, other))
