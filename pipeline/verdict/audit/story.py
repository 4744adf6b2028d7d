"""How a sheet came to be written: the account of it that needs the fewest slips.

A wrong line may be carried into the later sums or not, and only those sums can tell. So both accounts are
followed, and that is what makes one slip one finding.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from pipeline.game import Points
from pipeline.sheet import Kind
from pipeline.verdict.audit.fixes import nearest, nearest_hands
from pipeline.verdict.audit.tally import KINDS, SCORING, Role, Setup, Tally, minus

SLIP = 16.0
BEAM = 32
FAR_FETCHED = 1.0  # a fix that needs this much more to have gone wrong than the nearest is not followed


class Entry(NamedTuple):
    row: int
    kind: Kind | None  # None where the line has no label
    written: Points


class Step(NamedTuple):
    entry: Entry
    role: Role
    before: Tally
    value: Points  # as written; for a running total, the step from the line before
    meant: Points
    carried: bool = False  # the sums go on from the wrong value
    turned: bool = False  # this sum takes the other view of the last slip than the sums before it

    @property
    def excess(self) -> Points:
        return minus(self.value, self.meant)

    @property
    def slipped(self) -> bool:
        return self.value != self.meant

    @property
    def change(self) -> Points:
        """What the scorer takes into his sums from this line."""
        if self.role in SCORING:
            return self.value if self.carried else self.meant
        if not self.carried:
            return minus(self.value, self.value)
        unsigned = self.role is Role.MINUSES and max(self.meant) > 0
        return minus(self.meant, self.value) if unsigned else self.excess


class Story(NamedTuple):
    cost: float
    tally: Tally
    steps: tuple[Step, ...] = ()
    other_view: Points = ()  # what the sums would gain if the last slip were carried the other way


def tell(entries: Sequence[Entry], setup: Setup) -> Story:
    """The cheapest story. Most sheets are clean, and theirs is found without weighing any slip."""
    clean = search(entries, setup, SLIP - 1)
    if clean and clean.cost < SLIP and not any(step.slipped for step in clean.steps):
        return clean
    story = search(entries, setup, 1.6 * SLIP)
    assert story is not None  # with slips, any line can be told
    return story


def search(entries: Sequence[Entry], setup: Setup, margin: float) -> Story | None:
    stories = [Story(0.0, Tally.start(setup))]
    last_hand = max((index for index, entry in enumerate(entries) if entry.kind is Kind.HAND), default=-1)
    for index, entry in enumerate(entries):
        if entry.kind not in (None, Kind.HAND) and margin > SLIP and all(s.tally.half_a_hand(setup) for s in stories):
            # So many slips that the beam has lost every other account: the hand stays half written.
            stories = [story._replace(tally=story.tally._replace(line=())) for story in stories]
        options: list[tuple[float, Story, Step]] = []
        best = float("inf")
        for story in stories:
            for role, cost in story.tally.moves(setup):
                if not may_be(entry.kind, role, story.tally, setup) or story.cost + cost > best + margin:
                    continue
                if role is Role.TOTAL and index < last_hand:
                    continue
                may_slip = margin > SLIP and story.cost + cost + SLIP <= best + margin
                for more, step in steps(story, entry, role, setup, may_slip):
                    options.append((story.cost + cost + more, story, step))
                    best = min(best, options[-1][0])
        kept: dict[tuple[Tally, Points], Story] = {}
        for cost, story, step in sorted(options, key=itemgetter(0)):
            if len(kept) == BEAM or cost > best + margin:
                break
            longer = extend(story, step, cost, setup)
            kept.setdefault((longer.tally, longer.other_view), longer)
        stories = list(kept.values())
    ended = [story._replace(cost=story.cost + story.tally.end_cost(setup)) for story in stories]
    return min(ended, key=itemgetter(0), default=None)


def may_be(kind: Kind | None, role: Role, tally: Tally, setup: Setup) -> bool:
    """Labels are taken loosely: one word may name any sum, and the tie point has no label of its own."""
    if kind is None or kind is KINDS[role]:
        return True
    if role is Role.TIE:
        return kind in (Kind.SUBTOTAL, Kind.TOTAL)
    if kind is Kind.TOTAL:
        return KINDS[role] is Kind.SUBTOTAL
    last_sum = tally.closed or (setup.hands is not None and tally.complete(setup))
    return kind is Kind.SUBTOTAL and role is Role.TOTAL and last_sum


def steps(story: Story, entry: Entry, role: Role, setup: Setup, may_slip: bool) -> Iterator[tuple[float, Step]]:
    tally, rules = story.tally, setup.rules
    value = minus(entry.written, tally.total) if tally.shows_running(role) else entry.written
    right_values = tally.right_values(role, setup)
    if value in right_values:
        yield 0.0, Step(entry, role, tally, value, value)
        return
    opens_hand = role in (Role.OWN, Role.RUNNING)
    if opens_hand and value in rules.second_lines:
        yield 2.0, Step(entry, role, tally, value, value)
    if story.other_view and role in (Role.SUM, Role.TOTAL, Role.BIG):
        turned = tally.shifted(story.other_view)
        if value in turned.right_values(role, setup):
            yield 3.0, Step(entry, role, turned, value, value, turned=True)
    if not may_slip or (role is Role.TIE and sorted(filter(None, value)) != [-1, 1]):
        return
    fixes = nearest_hands(value, rules) if opens_hand else nearest(value, right_values or [setup.zeros])
    if opens_hand and fixes[0][1] not in rules.legal:  # half a hand needs its other half, so a whole one is tried too
        whole = next((fix for fix in fixes if fix[1] in rules.legal), (9.0, next(iter(rules.legal))))
        yield SLIP + whole[0], Step(entry, role, tally, value, whole[1], carried=True)
    for cost, meant in fixes:
        if meant == value or cost > fixes[0][0] + FAR_FETCHED:
            continue
        if cost == fixes[0][0] and role not in (Role.TIE, Role.BIG):
            yield SLIP + cost, Step(entry, role, tally, value, meant, carried=True)
        yield SLIP + cost + 0.1, Step(entry, role, tally, value, meant)


def extend(story: Story, step: Step, cost: float, setup: Setup) -> Story:
    other_view = () if step.turned else story.other_view
    if step.slipped and step.role not in (Role.TIE, Role.BIG):
        other_view = minus(step._replace(carried=not step.carried).change, step.change)
    tally = step.before.after(step.role, step.change, setup, step.meant)
    return Story(cost, tally, (*story.steps, step), other_view)
