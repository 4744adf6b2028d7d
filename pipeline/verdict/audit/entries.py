"""From a sheet's rows to the lines that the audit weighs, in the order in which they were added up."""

from collections.abc import Sequence

from pipeline.game import Points, Rules
from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Kind, Row, Values
from pipeline.verdict.audit.story import Entry, Story, tell
from pipeline.verdict.audit.tally import Setup

MOST_ROWS = 400


def as_points(written: Values) -> Points:
    """An empty cell is 0. Halves stay as they are: right among big points, and a slip anywhere else."""
    return tuple(int(value or 0) if not (value or 0) % 1 else value for value in written)  # type: ignore[misc]


def entries_of(rows: Sequence[tuple[Kind | None, Values]], rules: Rules) -> list[Entry]:
    if len(rows) > MOST_ROWS:
        raise Refusal("rules.too-many-rows", limit=MOST_ROWS)
    for _, written in rows:
        if len(written) != rules.columns:
            raise Refusal("rules.wrong-columns", game=rules.title, columns=rules.columns, found=len(written))
    filled = ((row, kind, written) for row, (kind, written) in enumerate(rows) if set(written) != {None})
    return [Entry(row, kind, as_points(written)) for row, kind, written in filled]


def tell_entries(entries: Sequence[Entry], setup: Setup) -> tuple[Story, list[Entry]]:
    """The sheet's story, and the lines that have no place in it."""
    last_hand = max((entry.row for entry in entries if entry.kind is Kind.HAND), default=-1)
    big = [entry for entry in entries if entry.kind is Kind.BIG_POINTS]
    placed = [entry for entry in big if setup.rules.big_points and entry.row > last_hand][-1:]
    misplaced = [entry for entry in big if entry not in placed]
    entries = [entry for entry in entries if entry not in misplaced]
    stories = [tell(entries, setup)]

    # A total may already hold the penalties that are noted under it.
    total = next(
        (index for index, entry in enumerate(entries) if entry.kind is Kind.TOTAL and entry.row > last_hand),
        len(entries),
    )
    under = [e for e in entries[total:] if e.kind is Kind.PENALTY and e.written in setup.rules.penalties]
    if under:
        stories.append(tell([*entries[:total], *under, *(e for e in entries[total:] if e not in under)], setup))
    return min(stories, key=lambda story: story.cost), misplaced


def tell_sheet(rows: Sequence[Row], setup: Setup) -> tuple[Story, list[Finding]]:
    story, misplaced = tell_entries(entries_of([(row.kind, row.written) for row in rows], setup.rules), setup)
    return story, [Finding("misplaced-line", entry.row) for entry in misplaced]
