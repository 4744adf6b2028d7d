"""The values of a whole sheet, weighed together so that the sums testify.

A state is what the scorer may have in his head after a line: his sums so far. Going down the sheet gives the
probability of reaching each state, and coming back up that of the ink below it; together they say how probable each
story of each line is.
"""

from collections.abc import Sequence
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from pipeline.reconcile.habits import Options, equally, habit_of, whole_hands
from pipeline.reconcile.ink import REACH, Floats, Ink, Ints
from pipeline.reconcile.plans import Part, in_halves
from pipeline.reconcile.stories import Stories, promising, stories_of
from pipeline.verdict.audit.tally import HALVES, SCORING, SUBTOTALS, Role, Setup

MOST_STATES = 500
MOST_RUNNING_STATES = 24
LEAST_CHANCE = 1e-9  # of a state, against the best one
CLEAR, BEYOND_DOUBT = 3.0, 17.0  # how far a reading is ahead of any other, and of any other legal one
TOTAL, PART, PLUSES, PART_PLUSES = range(4)  # a state's sums, as in a Tally
KEYS = np.frombuffer(Random(0).randbytes(128), np.int64).reshape(4, 4)  # to tell equal states by one number


class Layer(NamedTuple):
    """The ways from the states before a line to those after it. A way stands for all stories with one outcome."""

    start: Ints
    end: Ints
    outcome: Ints
    reach: Floats  # the probability of each state before the line
    stories: Stories
    outcome_of: Ints  # each story's
    chances: Floats  # each story's


class Decoded(NamedTuple):
    ink: Ink
    written: Ints
    slipped: bool
    carried: bool  # the later sums go on from what is written
    rivals: Ints  # all that the line may say
    chances: Floats  # how probable each of those is, given the whole sheet


def decode(inks: Sequence[Ink], parts: Sequence[Part], setup: Setup) -> list[Decoded]:
    inks = [ink.in_halves if part.role is Role.BIG else ink for ink, part in zip(inks, parts, strict=True)]
    states, reach = np.zeros((1, 4, setup.rules.columns), np.int64), np.ones(1)
    layers, decoded = {}, {}
    for index, ink in enumerate(inks):
        if unwritten := parts[index].unwritten:
            states = states + np.array([[1], [1], [0], [0]]) * unwritten
        if is_beyond_doubt(ink, parts[index:], setup):
            states = states + np.maximum(ink.best, [[-REACH], [-REACH], [0], [0]])
            decoded[index] = Decoded(ink, ink.best, False, True, ink.best[None], np.ones(1))
        else:
            layers[index], states, reach = go_down(ink, parts[index:], states, reach, setup)

    belows: list[Floats] = [np.ones(len(reach))]
    for layer in reversed(layers.values()):
        ways = np.bincount(layer.outcome_of, layer.chances)[layer.outcome] * belows[-1][layer.end]
        below = np.bincount(layer.start, ways, len(layer.reach))
        belows.append(below / below.max())
    state = 0
    for (index, layer), rest in zip(layers.items(), reversed(belows[:-1]), strict=True):
        story, state = likeliest(layer, state, rest)
        around = np.bincount(layer.outcome, layer.reach[layer.start] * rest[layer.end], layer.outcome_of.max() + 1)
        chances = layer.chances * around[layer.outcome_of]
        written, slipped = layer.stories.written, bool(layer.stories.slipped[story])
        carried = bool((layer.stories.counted[story] == written[story]).all())
        decoded[index] = Decoded(inks[index], written[story], slipped, carried, written, chances / chances.sum())
    return [decoded[index] for index in range(len(inks))]


def is_beyond_doubt(ink: Ink, parts: Sequence[Part], setup: Setup) -> bool:
    """Most lines are a legal hand in clear ink. Where hands balance, no one misread cell could have made it so."""
    rules = setup.rules
    one_line = parts[0].role is Role.OWN and not (len(parts) > 1 and parts[1].role is Role.SECOND)
    if not (one_line and rules.zero_sum and ink.lead > CLEAR and tuple(ink.best.tolist()) in rules.legal):
        return False
    rivals = np.partition(ink.likelihoods(whole_hands(rules).rows).sum(axis=1), -2)
    return bool(rivals[-1] - rivals[-2] > BEYOND_DOUBT)


def likeliest(layer: Layer, state: int, below: Floats) -> tuple[int, int]:
    """The best story of the likeliest writing that goes on from this state, and the state after it."""
    ways = np.flatnonzero(layer.start == state)
    ends = np.full(layer.outcome_of.max() + 1, -1)
    ends[layer.outcome[ways]] = layer.end[ways]
    end = ends[layer.outcome_of]
    chances = layer.chances * np.where(end >= 0, below[end], 0.0)
    story = int(chances.argmax())
    if chances[story] < 0.5 * chances.sum():
        writing = number_alike(layer.stories.written)[1]
        story = int((chances * (writing == np.bincount(writing, chances).argmax())).argmax())
    return story, int(end[story])


def number_alike(rows: Ints) -> tuple[Ints, Ints]:
    """The first of each group of equal rows, and each row's group."""
    _, first, group = np.unique(rows @ KEYS[0, : rows.shape[1]], return_index=True, return_inverse=True)
    return first, group


def go_down(ink: Ink, parts: Sequence[Part], states: Ints, reach: Floats, setup: Setup) -> tuple[Layer, Ints, Floats]:
    part = parts[0]
    assert part.role is not None
    running = part.before.shows_running(part.role)
    habit = habit_of(part.role, running, setup.rules)
    if part.role in SCORING and not running:
        # The line is the same whatever came before it, so any story can follow any state.
        stories = stories_of(ink, own_options(parts, setup), habit)
        first, outcome_of = number_alike(stories.counted)
        changes = stories.counted[first]
        start, outcome = np.divmod(np.arange(len(states) * len(first)), len(first))
    else:
        origins, options = options_from(ink, parts, states, reach, setup)
        stories = stories_of(ink, options._replace(priors=options.priors + np.log(reach[origins])), habit)
        start = origins[stories.option]
        stories = stories._replace(weights=stories.weights - np.log(reach[start]))
        changes = stories.counted - (states[start, TOTAL] if running else options.rows[stories.option])
        if part.role is Role.MINUSES and part.option >= 2:
            changes = -changes
        outcome = outcome_of = np.arange(len(start))

    chances = np.exp(stories.weights - stories.weights.max())
    ways = reach[start] * np.bincount(outcome_of, chances)[outcome]
    kept = np.flatnonzero(ways > ways.max() * LEAST_CHANCE)
    if len(kept) > 3 * MOST_STATES:
        kept = kept[np.argpartition(-ways[kept], 3 * MOST_STATES)[: 3 * MOST_STATES]]
    start, outcome, ways = start[kept], outcome[kept], ways[kept]

    keep, add = sums_after(parts, changes)
    keys = KEYS[:, : states.shape[2]] * sums_needed(parts[1:])[:, None]
    ids = (states * (keep * keys)).sum(axis=(1, 2))[start] + (add * keys).sum(axis=(1, 2))[outcome]
    _, first, end = np.unique(ids, return_index=True, return_inverse=True)
    onward = np.bincount(end, ways)
    if len(onward) > MOST_STATES:
        best = np.argpartition(-onward, MOST_STATES)[:MOST_STATES]
        renumbered = np.full(len(onward), -1)
        renumbered[best] = np.arange(MOST_STATES)
        first, onward, end = first[best], onward[best], renumbered[end]
    after = states[start[first]] * keep + add[outcome[first]]
    live = end >= 0
    layer = Layer(start[live], end[live], outcome[live], reach, stories, outcome_of, chances)
    return layer, after, onward / onward.sum()


def own_options(parts: Sequence[Part], setup: Setup) -> Options:
    part, rules = parts[0], setup.rules
    assert part.role is not None
    if part.role is Role.PENALTY:
        # A line that the sums know nothing of may as well be dirt.
        return equally([*part.before.right_values(part.role, setup), setup.zeros])
    if part.role is Role.SECOND or (len(parts) > 1 and parts[1].role is Role.SECOND):
        return equally(list(rules.second_lines))
    return whole_hands(rules)


def options_from(ink: Ink, parts: Sequence[Part], states: Ints, reach: Floats, setup: Setup) -> tuple[Ints, Options]:
    """What the line should say after each state, and which state each option follows."""
    part, total = parts[0], states[:, TOTAL]
    assert part.role is not None
    if part.role in SCORING:
        hands = own_options(parts, setup)
        best = np.argsort(-reach)[:MOST_RUNNING_STATES]
        rows = (total[best, None, :] + hands.rows).reshape(-1, total.shape[1])
        return np.repeat(best, len(hands.rows)), Options(rows, np.tile(hands.priors, len(best)))
    if part.role in SUBTOTALS:
        whole, pluses = (PART, PART_PLUSES) if part.role is Role.PART or part.option % 2 else (TOTAL, PLUSES)
        rows = states[:, pluses] if part.role is Role.PLUSES else states[:, whole]
        if part.role is Role.MINUSES:
            rows = (rows - states[:, pluses]) * (-1 if part.option >= 2 else 1)
        return np.arange(len(states)), Options(rows, np.zeros(len(states)))
    # The tie point and the big points are the rules' to work out, so only the best states are asked about.
    best = promising(ink, Options(total, np.log(reach)), 48) if part.role is Role.TOTAL else np.argsort(-reach)[:24]
    origins, lines, priors = [], [], []
    for state in best.tolist():
        tally = part.before._replace(total=tuple(total[state].tolist()))
        right_values = list(tally.right_values(part.role, setup)) or [setup.zeros]
        origins += [state] * len(right_values)
        lines += right_values
        priors += [-log(len(right_values))] * len(right_values)
    rows = in_halves(np.array(lines)) if part.role is Role.BIG else np.array(lines)
    return np.array(origins), Options(rows, np.array(priors))


def sums_after(parts: Sequence[Part], changes: Ints) -> tuple[Ints, Ints]:
    """Which of a state's sums go on after the line, and what each outcome adds to them."""
    part = parts[0]
    if part.role in (Role.TIE, Role.BIG):
        changes = 0 * changes
    gains = np.maximum(changes, 0) if part.role in SCORING else changes * (part.role is Role.PLUSES)
    restarts = part.role in SUBTOTALS and (part.role not in HALVES or part.before.half_open)
    keep = np.array([[1], [not restarts], [1], [not restarts]], np.int64)
    return keep, np.stack([changes, changes, gains, gains], axis=1) * keep


def sums_needed(parts: Sequence[Part]) -> Ints:
    """States that differ only in sums that no later line shows are one state."""
    roles = [part.role for part in parts]
    halves = Role.PLUSES in roles or Role.MINUSES in roles
    return np.array([1, halves or Role.PART in roles, halves, halves], np.int64)
