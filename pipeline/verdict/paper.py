"""Putting right what the paper is taken to say, with the rulings, marks and remarks kept in step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from pipeline.game import Rules
from pipeline.game.schema import MOST_POINTS
from pipeline.limits import MAX_SHEET_ROWS
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Row, Sheet, Value
from pipeline.verdict.audits import audits_of
from pipeline.verdict.record import Act, Record, Ruling

NewRow = tuple[int | None, Row]
"""A row, after the place that it had before the change, if any."""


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


def content(row: Row) -> tuple[Kind, tuple[float, ...]]:
    return row.kind, tuple(value or 0 for value in row.written)


def aligned(old: Sequence[Row], new: Sequence[Row]) -> list[NewRow]:
    """Each new row with the old one that it stands for, by a diff of the two."""
    if len(old) == len(new):
        return list(enumerate(new))
    places: dict[int, int] = {}
    diff = SequenceMatcher(None, list(map(content, old)), list(map(content, new)), autojunk=False)
    for _, start, end, new_start, new_end in diff.get_opcodes():
        if end - start == new_end - new_start:
            places.update(zip(range(new_start, new_end), range(start, end), strict=True))
    return [(places.get(at), row) for at, row in enumerate(new)]


def rewritten(record: Record, rows: Sequence[NewRow], rules: Rules) -> Record:
    """The record with the rows that a person has typed, confirmed or corrected."""
    old = record.paper.rows
    kept = [(was, checked[0]) for was, row in rows if (checked := checked_rows([row]))]
    new = checked_rows([row for _, row in kept])
    looked_at = dict(record.looked_at)
    for was, row in kept:
        # A note in the margin has one box for all its columns, so no one value is that box's label.
        if was is not None and not row.doubtful and len(set(old[was].boxes)) == len(old[was].boxes):
            for column, (box, value) in enumerate(zip(old[was].boxes, row.written, strict=False)):
                if value != old[was].written[column] or column in old[was].doubtful:
                    looked_at[box] = value
    moved = {was: at for at, (was, _) in enumerate(kept) if was is not None}
    remarks = tuple(one if one.row is None else replace(one, row=moved.get(one.row)) for one in record.paper.remarks)
    if old and [row.kind for row in new] != [row.kind for row in old]:
        new = numbered(new)
    changed = with_paper(record, replace(record.paper, rows=new, remarks=remarks), moved, rules)
    return replace(changed, troubles=() if new else record.troubles, looked_at=tuple(looked_at.items()))


def with_paper(record: Record, paper: Sheet, moved: dict[int, int], rules: Rules) -> Record:
    """`moved` gives the new place of each old row that is still there.

    A ruling on what the paper was thought to say does not outlive that, so the judge is asked again.
    """
    same = {was: at for was, at in moved.items() if content(record.paper.rows[was]) == content(paper.rows[at])}
    changed = replace(record, paper=paper, rulings=())
    results, intact = moved_results(replace(record, rulings=()), changed, moved, same, rules)
    entrants = len(paper.rows[0].written) // rules.columns_each if paper.rows else None

    def carried_over(ruling: Ruling) -> Iterator[Ruling]:
        if ruling.row is not None:
            yield from [replace(ruling, row=same[ruling.row])] if ruling.row in same else []
            return
        result = None if ruling.result is None else results.get(ruling.result)
        fits = entrants is None or len(ruling.values) % entrants == 0
        # Where any number of hands is played, no finding would ask again for a hand that was added.
        stands_alone = (
            ruling.act is Act.PENALTY or ruling.gives_totals or (ruling.adds_hands and not rules.hands_per_result)
        )
        unchanged = all(intact.values()) if ruling.result is None else intact.get(ruling.result)
        if fits and (stands_alone or unchanged) and (ruling.result is None or result is not None):
            yield replace(ruling, result=result)

    return replace(
        changed,
        rulings=tuple(kept for ruling in record.rulings for kept in carried_over(ruling)),
        prizes={same[row]: earned for row, earned in record.prizes.items() if row in same},
        yielded=tuple(sorted({results[result] for result in record.yielded if result in results})),
    )


def moved_results(
    old: Record, new: Record, moved: dict[int, int], same: dict[int, int], rules: Rules
) -> tuple[dict[int, int], dict[int, bool]]:
    """By each old result: which one it is now, and whether its lines are as they were."""
    before, after = (
        audits.rows
        if rules.several_results and (audits := audits_of(record, rules))
        else (range(len(record.paper.rows)),)
        for record in (old, new)
    )
    results, intact = {}, {}
    for result, rows in enumerate(before):
        now = [at for row in rows for at, new_rows in enumerate(after) if moved.get(row) in new_rows]
        if now or len(before) == len(after):
            results[result] = result if len(before) == len(after) else max(now, key=now.count)
        intact[result] = result in results and [same.get(row) for row in rows] == list(after[results[result]])
    return results, intact


def numbered(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Hands counted afresh. Two lines under one number stay so, and unnumbered paper stays unnumbered."""
    if all(row.hand is None for row in rows if row.kind is Kind.HAND):
        return tuple(rows)
    count, last, counted = 0, None, []
    for row in rows:
        if row.kind is Kind.HAND:
            count += row.hand is None or row.hand != last
            last = row.hand
        counted.append(replace(row, hand=count) if row.kind is Kind.HAND else row)
    return tuple(counted)
