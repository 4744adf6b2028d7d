"""The header of a typed score sheet: which columns hold points, and whose."""

import re
from dataclasses import dataclass

from pipeline.game import Rules
from pipeline.intake.typed.cells import is_number, read_value
from pipeline.intake.typed.grid import Grid, Line
from pipeline.labels import HAND_WORDS, fold

NOTES = {"note", "notes", "comment", "comments", "remarks", "uwagi", "notatki", "opmerking", "opmerkingen"}
CHECKS = {"sum", "suma", "som", "total", "razem", "totaal", "check", "kontrola", "controle"}
POINTS = ("points", "punten", "pnt", "punkty", "pkt")


@dataclass(frozen=True)
class Columns:
    points: list[int]
    checks: list[int]  # where the typist adds up each line
    notes: list[int]
    names: tuple[str, ...]  # one for each entrant, or none
    each: int = 1  # columns of points for one entrant


def find_header(above: Grid, labels: int) -> Line:
    """The nearest line above the hands with text over their numbers, unless a further one is headed as such."""
    candidates = [line for line in reversed(above) if len(line.cells) > labels + 1]
    if not candidates:
        return Line(0, ())
    headed = (line for line in candidates if re.fullmatch(HAND_WORDS, fold(line[labels])))
    return next((line for line in headed if len(line.cells) >= len(candidates[0].cells)), candidates[0])


def find_columns(header: Line, above: Grid, lines: Grid, labels: int, rules: Rules | None) -> Columns:
    """`labels` is the column of the hands' numbers. `rules` are given where the game is known."""
    headed = [column for column in range(labels + 1, len(header.cells)) if header[column]]
    used = {column for line in lines for column in range(labels + 1, len(line.cells)) if is_number(line[column])}
    notes = [column for column in headed if fold(header[column]) in NOTES or holds_words(column, lines, used, rules)]
    checks = [column for column in headed if fold(header[column]) in CHECKS and column not in notes]
    others = sorted(used.difference(notes, checks))
    checks = [column for column in checks if not is_an_entrant(column, others, lines, rules)]
    points = sorted((set(headed) or used).difference(notes, checks))
    each = rules.columns_each if rules else 1
    if rules and each > 1 and points and points[-1] - points[0] >= min(rules.seats):
        # A name may stand over the first of its entrant's columns only.
        width = next((width for width in rules.widths if points[0] + width > points[-1]), 0)
        points = [column for column in range(points[0], points[0] + width) if column not in notes + checks] or points
        points = by_entrant(points, header, rules)
        return Columns(points, checks, notes, names_over([header, *reversed(above)], points[::each], rules), each)
    return Columns(points, checks, notes, tuple(header[column] for column in points) if headed else ())


def by_entrant(points: list[int], header: Line, rules: Rules) -> list[int]:
    """The columns in the rules' order, however the header has them: "A, B, bonus A, bonus B" is as usual."""
    words = {column: set(fold(header[column]).split()) for column in points}
    others = [[column for column in points if fold(name) in words[column]] for name in rules.column_names[1:]]
    firsts = [column for column in points if not any(column in some for some in others)]
    if any(len(some) != len(firsts) for some in others):
        return points

    def in_order(some: list[int]) -> list[int]:
        named = [max(some, key=lambda column: len(words[column] & words[first])) for first in firsts]
        return named if len(set(named)) == len(some) else some

    return [column for columns in zip(firsts, *map(in_order, others), strict=True) for column in columns]


def holds_words(column: int, lines: Grid, used: set[int], rules: Rules | None) -> bool:
    """A column of words beside the points, such as who dealt. One or two words alone are likelier typing errors."""
    zero_words = set(map(fold, rules.zero_words if rules else ()))
    texts = (fold(line[column]) for line in lines)
    words = [text for text in texts if text[:1].isalpha() and text not in zero_words]
    return column not in used and len(words) > 2


def is_an_entrant(column: int, others: list[int], lines: Grid, rules: Rules | None) -> bool:
    """Someone may be called Suma or Som. His numbers are not the sums of the others', and the table needs him."""
    filled = [line for line in lines if is_number(line[column])]
    sums = sum(read_value(line[column]) == sum_of(line, others) for line in filled)
    checks_only_zeros = all(read_value(line[column]) == 0 for line in filled)
    return 2 * sums < len(filled) and not checks_only_zeros and (rules is None or len(others) < max(rules.widths))


def sum_of(line: Line, columns: list[int]) -> float:
    return sum(read_value(line[column]) or 0 for column in columns if is_number(line[column]))


def names_over(headers: Grid, firsts: list[int], rules: Rules) -> tuple[str, ...]:
    """The nearest line that has a name over each entrant's first column, and more than what that column holds."""
    column_word = re.compile(rf"\b({'|'.join(map(re.escape, (*rules.column_names, *POINTS)))})\b", re.IGNORECASE)
    for header in headers:
        names = tuple(column_word.sub("", header[column]).strip(" :,-()") for column in firsts)
        if all(names):
            return names
    return ()
