"""From the readings of a sheet to its game and its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pipeline.game import Rules
from pipeline.game.roles import HANDS, KINDS, SUBTOTALS
from pipeline.game.writeup import Setup
from pipeline.limits import MAX_SHEET_ROWS
from pipeline.readings import LIKELY, Reading
from pipeline.reconcile.blocks import Block, BlockLine, find_blocks
from pipeline.reconcile.doubts import doubtful_cells
from pipeline.reconcile.handwriting import by_scorers_digits, by_scorers_signs
from pipeline.reconcile.lattice import Decoded, decode
from pipeline.reconcile.leftovers import MOST_MARGIN_NOTES, margin_penalties, skipped_row, with_margin_penalty
from pipeline.reconcile.numbering import renumbered
from pipeline.reconcile.orders import orders
from pipeline.reconcile.plans import FEW_SLIPS, PlannedLine, RolePlan, make_plans, oddities
from pipeline.reconcile.remarks import find_remarks
from pipeline.reconcile.strokes import as_corrected, unexplained_cells, written_values
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Role, Row, Sheet
from pipeline.verdict.audit import audit

# All of these are chosen. Costs are negative natural logs of probabilities.
CLOSE = 5.0  # a plan that costs only this much more than the best may as well be the true one
CLEARLY_BETTER = 2.0  # layouts come likeliest first, so a later one has to cost this much less
WORTH_TRYING = 0.6  # the share of the best game's fit that another game's columns need
FEWEST_HANDS, FEWEST_LINES = 2, 3  # that are right, for a table to be a sheet of the game
LEAST_RIGHT = 0.45  # the same as a share of its lines that hold numbers
HOLDS_NUMBERS = -2.0  # the log-likelihood of a line as a title or dirt, below which it holds numbers
OF_THE_WHOLE = ("missing-hand", "extra-hand", "missing-subtotal", "missing-total", "misplaced-line")


class Layout(NamedTuple):
    """One way to take the tables: a game, the order of its lines, and the plans for them, best first."""

    setup: Setup
    lines: list[BlockLine]
    plans: list[RolePlan]
    blocks: list[Block]

    @property
    def oddities(self) -> int:
        return oddities(self.plans[0], self.lines, self.setup)

    @property
    def is_a_sheet(self) -> bool:
        right = [
            part.role for part in self.plans[0].parts if part.fits and part.role in (*HANDS, *SUBTOTALS, Role.TOTAL)
        ]
        least = max(FEWEST_LINES, LEAST_RIGHT * sum(line.ink.as_junk < HOLDS_NUMBERS for line in self.lines))
        return sum(role in HANDS for role in right) >= FEWEST_HANDS and len(right) >= least


def reconcile(readings: Sequence[Reading], games: Sequence[Rules]) -> tuple[Rules, Sheet]:
    """Several readings are photos of one sheet, in any order. A box's page is its reading's index."""
    best = None
    for layout in layouts(readings, games):
        if layout.is_a_sheet and (best is None or layout.plans[0].cost < best.plans[0].cost - CLEARLY_BETTER):
            best = layout
            if not best.oddities:
                break
    if best is None:
        raise Refusal("rules.no-sheet", games=" / ".join(rules.title for rules in games))
    rows = [row for row in renumbered(written_rows(best), best.lines, best.setup) if row]
    for box, value in islice(margin_penalties(readings, best.blocks, best.setup), MOST_MARGIN_NOTES):
        rows = with_margin_penalty(rows, box, value, best.setup)
    if readings[rows[-1].boxes[0].page].cut_off and best.setup.hands is None and rows[-2].kind is Kind.HAND:
        rows[-1] = in_doubt(rows[-1])  # it may be only a subtotal, with more sets outside the photo
    if best.oddities:
        rows = with_unproven_findings_in_doubt(rows, best)
    return best.setup.rules, Sheet(tuple(rows), remarks=find_remarks(readings, best.blocks, best.lines, rows))


def layouts(readings: Sequence[Reading], games: Sequence[Rules]) -> Iterator[Layout]:
    found = [(rules, find_blocks(readings, rules)) for rules in games]
    fits = [sum(block.width * block.fit for block in blocks) for _, blocks in found]
    for fit, (rules, blocks) in sorted(zip(fits, found, strict=True), key=lambda one: -one[0]):
        if not fit or fit < WORTH_TRYING * max(fits):
            return
        if sum(len(block.lines) for block in blocks) > MAX_SHEET_ROWS - MOST_MARGIN_NOTES:
            raise Refusal("rules.too-many-rows", limit=MAX_SHEET_ROWS)
        entrants = blocks[0].width // rules.columns_each
        ticks = [(reading.head.scorer, reading.head.lowest) for reading in readings]
        seats = next((pair for pair in ticks if pair[0] != pair[1] and max(c or 0 for c in pair) < entrants), ())
        setup = Setup(rules, blocks[0].width, rules.hands_per_sheet, *seats)
        for lines in orders(blocks):
            yield Layout(setup, lines, make_plans(lines, setup), blocks)


def written_rows(layout: Layout) -> list[Row | None]:
    """A row for each line; None for one that is no part of the sheet."""
    setup, lines, (plan, *others), _ = layout
    used = [index for index, part in enumerate(plan.parts) if part.role]
    parts = [plan.parts[index] for index in used]
    roles = [part.role for part in parts if part.role]
    inks = by_scorers_signs(as_corrected([lines[index].ink for index in used], roles), roles)
    decoded = decode(inks, parts, setup)
    unexplained = unexplained_cells(decoded, roles)
    doubts = doubtful_cells(decoded, roles, unexplained)
    if doubts != unexplained:  # some ink is unclear, and the scorer's other digits may settle it
        decoded = decode(by_scorers_digits(inks, decoded), parts, setup)
        doubts = doubtful_cells(decoded, roles, unexplained_cells(decoded, roles))
    rows: list[Row | None] = [
        None if part.role else skipped_row(index, lines, plan.parts, setup) for index, part in enumerate(plan.parts)
    ]
    rivals = [other for other in others if other.cost < plan.cost + CLOSE]
    hands_so_far = 0
    line_above: tuple[int, ...] = ()
    for index, part, values, doubtful in zip(used, parts, decoded, doubts, strict=True):
        assert part.role is not None
        hands_so_far += part.role in (Role.OWN, Role.RUNNING)
        if not doubtful and any(counts_otherwise(part.role, rival.parts[index].role) for rival in rivals):
            doubtful = {int(values.ink.likelihoods(values.written).argmin())}
        if part.role in SUBTOTALS and tuple(values.written.tolist()) == line_above and part.before.last is Role.OWN:
            doubtful = doubtful or {int(values.written.argmax())}  # the sum of one hand may be that hand again
        if part.role is Role.PENALTY and not part.fits and values.written.any() and not values.slipped:
            doubtful = doubtful or {int(values.written.argmin())}  # two penalties on one line can look like a hand
        line_above = tuple(values.written.tolist())
        if doubtful or not says_nothing(part, values):
            hand = hands_so_far if part.role in HANDS else None
            rows[index] = as_row(lines[index], part.role, hand, values, doubtful)
    return rows


def says_nothing(part: PlannedLine, values: Decoded) -> bool:
    """An empty penalty line, or a sum of no hands: in the head, the O of a name reads as 0."""
    is_empty_sum = part.role in SUBTOTALS and not part.before.hands
    return (part.role is Role.PENALTY or is_empty_sum) and not values.written.any()


def counts_otherwise(role: Role, other: Role | None) -> bool:
    """Whether taking the line for something else would change the sheet. Whether a penalty is dirt, its values say."""
    return (other is None and role is not Role.PENALTY) or (role in HANDS) != (other in HANDS)


def as_row(line: BlockLine, role: Role, hand: int | None, values: Decoded, doubtful: set[int]) -> Row:
    struck = tuple(column for column, cell in enumerate(values.ink.cells) if cell.struck > LIKELY)
    return Row(KINDS[role], written_values(values), hand, tuple(sorted(doubtful)), struck, line.boxes, role=role)


def with_unproven_findings_in_doubt(rows: list[Row], layout: Layout) -> list[Row]:
    """The scorer is not blamed for what the photo may hide: a line too few or too many, unless the round simply ended
    early, or a number that is missing or under glare."""
    setup = layout.setup
    glare = {box for line in layout.lines for box, cell in zip(line.boxes, line.ink.cells, strict=True) if cell.glare}
    if layout.oddities <= FEW_SLIPS and not glare and not any(None in row.written for row in rows):
        return rows
    result = audit(Sheet(tuple(rows)), setup.rules, scorer=setup.scorer, lowest=setup.lowest)
    for finding in result.findings:
        if finding.row is None:
            continue
        row = rows[finding.row]
        if finding.code in OF_THE_WHOLE:
            ended_early = finding.context.get("count", 0) > 1 and result.written_totals == result.totals
            if layout.oddities > FEW_SLIPS and not (ended_early and result.hands_legal):
                rows[finding.row] = in_doubt(row)
            continue
        wanted = finding.suggestion or (None,) * len(row.written)
        hidden = {c for c, box in enumerate(row.boxes) if box in glare or (row.written[c] is None and wanted[c])}
        hidden |= {c for c in finding.columns if any(r.boxes[c] in glare and r.written[c] is None for r in rows)}
        rows[finding.row] = replace(row, doubtful=tuple(sorted({*row.doubtful, *hidden})))
    return rows


def in_doubt(row: Row) -> Row:
    return replace(row, doubtful=row.doubtful or (0,))
