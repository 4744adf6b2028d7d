"""Who belongs in the rankings that a roster's column makes, such as women or seniors."""

from collections import defaultdict
from collections.abc import Sequence

from pipeline.tournament.model import Entry

YES = {"x", "+", "1", "✓", "✔", "yes", "y", "true", "tak", "t", "prawda", "ja", "j", "waar"}
NO = {"-", "–", "0", "no", "n", "false", "nie", "fałsz", "nee", "onwaar"}


def roster_columns(entries: Sequence[Entry]) -> list[str]:
    """The headings of the roster's other columns, each under its first spelling."""
    headings: dict[str, str] = {}
    for entry in entries:
        for heading in entry.columns:
            headings.setdefault(heading.casefold(), heading)
    return list(headings.values())


def categories(entries: Sequence[Entry], column: str) -> dict[str, set[int]]:
    """Start numbers by the category's name. A column of ticks makes one category; any other, one for each value."""
    spelling: dict[str, str] = {}
    members = defaultdict(set)
    for entry in entries:
        for heading, cell in entry.columns.items():
            if heading.casefold() == column.casefold():
                spelling.setdefault(cell.casefold(), cell)
                members[cell.casefold()].add(entry.number)
    title = column[:1].upper() + column[1:]
    if members.keys() <= YES | NO:
        ticked = {number for value in members.keys() & YES for number in members[value]}
        return {title: ticked} if ticked else {}
    unticked = NO if members.keys() & YES - {"1", "j", "t"} else {"-", "–"}  # those three may be classes
    return {f"{title}: {spelling[value]}": members[value] for value in sorted(members.keys() - unticked)}
