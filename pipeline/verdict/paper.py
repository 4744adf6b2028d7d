"""Putting right what the paper is taken to say."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.game.schema import MOST_POINTS
from pipeline.limits import MAX_SHEET_ROWS
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Row, Value
from pipeline.verdict.record import Act, Record


def checked_rows(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Without the empty ones."""
    if len(rows) > MAX_SHEET_ROWS:
        raise Refusal("typed.too-many-rows", limit=MAX_SHEET_ROWS)
    rows = [replace(row, written=tuple(checked_value(value, row.kind) for value in row.written)) for row in rows]
    return tuple(row for row in rows if any(value is not None for value in row.written))


def checked_value(value: Value, kind: Kind) -> Value:
    if value is None:
        return None
    if not abs(value) <= MOST_POINTS or (value % 1 and kind is not Kind.BIG_POINTS):
        raise Refusal("tournament.whole-numbers", most=MOST_POINTS)
    return value if value % 1 else int(value)


def rewritten(record: Record, rows: Sequence[tuple[int | None, Row]]) -> Record:
    """`rows` are the new ones, each with the place that it had, if any.

    A ruling on what the paper was thought to say does not outlive that, so the judge is asked again.
    """
    old = record.paper.rows
    kept = [(was, checked[0]) for was, row in rows if (checked := checked_rows([row]))]
    checked_rows([row for _, row in kept])
    same = {
        was: at
        for at, (was, row) in enumerate(kept)
        if was is not None and (old[was].kind, old[was].written) == (row.kind, row.written)
    }
    unchanged = len(same) == len(old) == len(kept)
    rulings = [
        replace(ruling, row=None if ruling.row is None else same[ruling.row])
        for ruling in record.rulings
        if ruling.row in same or (ruling.row is None and (unchanged or (ruling.values and ruling.act is not Act.AMEND)))
    ]
    looked_at = dict(record.looked_at)
    for was, row in kept:
        # A note in the margin has one box for all its columns, so no one value is that box's label.
        if was is not None and not row.doubtful and len(set(old[was].boxes)) == len(old[was].boxes):
            for column, (box, value) in enumerate(zip(old[was].boxes, row.written, strict=False)):
                if value != old[was].written[column] or column in old[was].doubtful:
                    looked_at[box] = value
    new = [row for _, row in kept]
    hands_changed = [row.kind for row in new] != [row.kind for row in old]
    return replace(
        record,
        paper=replace(record.paper, rows=numbered(new) if hands_changed and old else tuple(new)),
        troubles=() if new else record.troubles,
        looked_at=tuple(looked_at.items()),
        rulings=tuple(rulings),
        prizes={same[row]: earned for row, earned in record.prizes.items() if row in same},
    )


def numbered(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Hands counted afresh. Two lines under one number stay so, and unnumbered paper stays unnumbered."""
    if all(row.hand is None for row in rows):
        return tuple(rows)
    count, last, counted = 0, None, []
    for row in rows:
        if row.kind is Kind.HAND:
            count += row.hand is None or row.hand != last
            last = row.hand
        counted.append(replace(row, hand=count if row.kind is Kind.HAND else None))
    return tuple(counted)
