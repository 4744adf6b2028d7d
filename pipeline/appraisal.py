"""How well a photo was read: to choose among ways of parting it into sheets, and to ask for a new one."""

from dataclasses import replace

import numpy as np

from pipeline.game import Rules
from pipeline.reading.flaws import covered, reaches_the_edge
from pipeline.reading.parts import Fit
from pipeline.reading.photo import Photo
from pipeline.reconcile.sheets import OF_THE_WHOLE, in_doubt
from pipeline.sheet import Box, Finding, Row
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import NO_PAPER, Record
from pipeline.verdict.same_paper import LONG_SHEET

# All chosen.
ROWS_PER_FINDING = 2  # right rows that one finding outweighs
POOR_SHARE, HOPELESS_SHARE = 0.3, 0.5  # shares of the rows that are in doubt or wrong
MOST_BAD_ROWS = 5  # rows in doubt or wrong; more may be those of a second sheet
MOST_DOUBTS = 12  # rows; with more, a new photo is quicker than the review

Judged = tuple[Record, Verdict]


def fit_of(record: Record, verdict: Verdict, rules: Rules | None) -> Fit[Judged]:
    rows = record.paper.rows
    if not (rows and rules):
        return Fit((record, verdict))
    findings = _faults(verdict)
    faults = sum(finding.context.get("count", 1) if finding.code in OF_THE_WHOLE else 1 for finding in findings)
    bad = len(_bad_rows(record, verdict))
    # With no fixed number of hands, a wrong sum may be the total of a second sheet.
    complete = not is_out_of_shape(verdict) and bool(rules.hands_per_sheet or not findings)
    boxes = [box for row in rows for box in row.boxes]
    poor = bad + len(record.paper.remarks) > POOR_SHARE * len(rows)
    too_short = len(rows) < (rules.hands_per_sheet or 0) and not poor
    return Fit(
        (record, verdict),
        boxes,
        len(rows) - bad - ROWS_PER_FINDING * faults,
        complete and bad <= MOST_BAD_ROWS and not poor,
        too_short,
        poor,
    )


def is_out_of_shape(verdict: Verdict) -> bool:
    """Whether lines are missing, or too many, or out of place."""
    return any(finding.code in OF_THE_WHOLE for finding in verdict.findings)


def with_retake_advice(record: Record, verdict: Verdict, photo: Photo) -> Record:
    """Where the photo is at fault, its `troubles` say so, and nobody blames the scorer. A hopeless one has no rows."""
    rows, codes = list(record.paper.rows), {finding.code for finding in verdict.findings}
    ends_early = bool(codes & {"missing-hand", "missing-total"})
    own_sheet = photo.straightening is None
    cut_off = (ends_early or not rows) and not own_sheet and reaches_the_edge(photo.entries, photo.picture)
    if not rows:
        return replace(record, troubles=(Finding("photo.cut-off"),)) if cut_off else record
    doubts, bad = sum(bool(row.doubtful) for row in rows), _bad_rows(record, verdict)
    gaps = {at for at in bad if rows[at].doubtful or None in rows[at].written} | (
        {len(rows) - 1} if ends_early else set()
    )
    suspects = {box: at for at in gaps for box in rows[at].boxes}
    cells = [cell for table in photo.reading.tables for row in table for cell in row]
    if cut_off:
        reason, rows[-1] = "photo.cut-off", in_doubt(rows[-1])
    elif suspects and (box := covered(photo.page, [cell.box for cell in cells], list(suspects))):
        reason, rows[suspects[box]] = "photo.covered", in_doubt(rows[suspects[box]])
    elif doubts > MOST_DOUBTS:
        reason = "photo.hard-to-read"
    elif {"missing-hand", "missing-total"} <= codes:
        reason = "photo.unfinished"
    else:
        return record
    hopeless = doubts > MOST_DOUBTS and len(bad) > HOPELESS_SHARE * len(rows)
    paper = NO_PAPER if hopeless else replace(record.paper, rows=tuple(rows))
    return replace(record, paper=paper, troubles=(Finding(reason),))


def _faults(verdict: Verdict) -> list[Finding]:
    """Without remarks, or a way of parting the photo that cuts one off would score better."""
    return [finding for finding in verdict.findings if not finding.code.endswith("remark")]


def _bad_rows(record: Record, verdict: Verdict) -> set[int]:
    wrong = {finding.row for finding in _faults(verdict) if finding.row is not None}
    return wrong | {at for at, row in enumerate(record.paper.rows) if row.doubtful}


def ink_of(rows: tuple[Row, ...], photo: Photo) -> tuple[int, ...]:
    """See Record.ink."""
    if len(rows) >= LONG_SHEET:
        return ()
    entries = photo.entries.seen_through(photo.view)
    spots = [Box(x, y, x, y) for x, y in entries.centre.tolist()]
    found, terms = [], []
    for at, row in enumerate(rows):
        for column, (box, value) in enumerate(zip(row.boxes, row.written, strict=False)):
            if value and (inside := [k for k, spot in enumerate(spots) if box.holds(spot)]):
                found.append(inside[0])
                terms.append((1, at, column))
    if not found:
        return ()
    centres, sizes = entries.centre[found], entries.size[found]
    off_the_grid = centres - terms @ np.linalg.lstsq(np.array(terms), centres)[0]
    return tuple(np.rint(100 * np.c_[off_the_grid, sizes] / sizes[:, 1].mean()).astype(int).ravel().tolist())
