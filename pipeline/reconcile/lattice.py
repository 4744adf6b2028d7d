"""Forward-backward over a sheet's lines. A state is the scorer's sums so far, as in `game/sums.py`.

The forward pass gives the probability of reaching each state, and the backward pass that of the ink below it. Together
they give the posterior probability of each explanation of each line, so that the sums testify about the hands.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pipeline.game.roles import OPENS_HAND, SCORING
from pipeline.game.slips import slip_model
from pipeline.game.sums import SHOWN, Update, sign_of, update_of
from pipeline.game.writeup import Setup
from pipeline.reconcile.explanations import Explanations, explanations_of, promising
from pipeline.reconcile.fits import CLEAR_LEAD
from pipeline.reconcile.ink import HASH_KEYS, Floats, Ink, Ints, distinct_rows, in_halves
from pipeline.reconcile.options import Options, as_points, as_running, hand_options, own_values, penalty_options
from pipeline.reconcile.plans import PlannedLine
from pipeline.sheet import Role

# All chosen, for speed.
MOST_STATES = 500
MOST_EDGES = 3 * MOST_STATES
MOST_RUNNING_STATES = 24  # from which a hand in running totals, a tie point or big points are worked out
MOST_TOTAL_STATES = 48
LEAST_CHANCE = 1e-9  # of an edge, against the best one
SURE_LEAD = 17.0  # natural logs: how far a line's best reading is ahead of any other legal hand

UNWRITTEN = Update((1, 1, 1, 1), (1, 1, 0, 0))


class Layer(NamedTuple):
    """The edges from the states before a line to those after it. Explanations with the same change share an edge."""

    start: Ints
    end: Ints
    change: Ints  # each edge's, as a number
    forward: Floats  # the probability of each state before the line
    explanations: Explanations
    change_of: Ints  # each explanation's
    chances: Floats  # each explanation's
    sat_out: Ints | None  # for each explanation, the columns whose running total may be left out or repeated


class Decoded(NamedTuple):
    ink: Ink
    written: Ints
    slipped: bool
    carried: bool  # the later sums go on from what is written
    rivals: Ints  # all that the line may say
    chances: Floats  # how probable each of those is, given the whole sheet


def decode(inks: Sequence[Ink], parts: Sequence[PlannedLine], setup: Setup) -> list[Decoded]:
    inks = [ink.in_halves if part.role is Role.BIG else ink for ink, part in zip(inks, parts, strict=True)]
    states, forward = np.zeros((1, len(UNWRITTEN.kept), setup.width), np.int64), np.ones(1)
    layers, decoded = {}, {}
    sure: list[Ints] = []  # hands beyond doubt that the states do not hold yet
    for index, ink in enumerate(inks):
        if unwritten := parts[index].unwritten:
            states = states + added_by(UNWRITTEN, np.array([unwritten]))
        if (hand := hand_beyond_doubt(inks, parts, index, setup)) is not None:
            sure.append(hand)
            decoded[index] = Decoded(ink, ink.best, False, True, ink.best[None], np.ones(1))
        else:
            if sure:
                states, sure = states + added_by(update_of(Role.OWN, False), np.array(sure)).sum(axis=0), []
            layers[index], states, forward = forward_step(ink, parts[index:], states, forward, setup)

    backwards: list[Floats] = [np.ones(len(forward))]
    for layer in reversed(layers.values()):
        edges = np.bincount(layer.change_of, layer.chances)[layer.change] * backwards[-1][layer.end]
        below = np.bincount(layer.start, edges, len(layer.forward))
        backwards.append(below / below.max())
    state = 0
    for (index, layer), backward in zip(layers.items(), reversed(backwards[:-1]), strict=True):
        chosen, state = likeliest(layer, state, backward)
        around = np.bincount(layer.change, layer.forward[layer.start] * backward[layer.end], layer.change_of.max() + 1)
        chances = layer.chances * around[layer.change_of]
        written, slipped = layer.explanations.written, bool(layer.explanations.slipped[chosen])
        carried = bool((layer.explanations.counted[chosen] == written[chosen]).all())
        rivals = written
        if layer.sat_out is not None:  # an empty cell and a repeated total say the same
            alike = layer.sat_out & layer.sat_out[chosen] & (written * written[chosen] == 0)
            rivals = np.where(alike, written[chosen], written)
        decoded[index] = Decoded(inks[index], written[chosen], slipped, carried, rivals, chances / chances.sum())
    return [decoded[index] for index in range(len(inks))]


@cache
def as_arrays(update: Update) -> tuple[Ints, ...]:
    return tuple(np.array(update)[:, :, None])


def added_by(update: Update, changes: Ints) -> Ints:
    """What each change adds to each of a state's sums."""
    _, of_change, of_gains = as_arrays(update)
    added: Ints = of_change * changes[:, None] + of_gains * np.maximum(changes, 0)[:, None]
    return added


def hand_beyond_doubt(inks: Sequence[Ink], parts: Sequence[PlannedLine], index: int, setup: Setup) -> Ints | None:
    """Most lines are a listed hand in clear ink. Where hands balance, no one misread cell could have made it so."""
    rules, ink, part = setup.rules, inks[index], parts[index]
    if not rules.zero_sum or part.role not in OPENS_HAND or has_second_line(parts[index : index + 2]):
        return None
    origin = 0 * ink.best
    if part.role is Role.RUNNING:
        # Running totals lean on the line above, and the line below on them, so both must be right as well.
        around = parts[index - 1 : index + 2]
        if [(one.role, one.fits, one.unwritten) for one in around] != [(Role.RUNNING, True, ())] * 3:
            return None
        origin = inks[index - 1].best
    if ink.leads[0] <= CLEAR_LEAD or as_points(ink.best - origin) not in rules.legal:
        return None
    if sum(ink.leads[:2]) <= SURE_LEAD:  # any other hand differs in two cells at least
        likelihoods = ink.likelihoods(origin + hand_options(ink, setup).rows).sum(axis=1)
        second, first = np.partition(np.append(likelihoods, -np.inf), -2)[-2:]
        if first - second <= SURE_LEAD:
            return None
    return ink.best - origin


def has_second_line(parts: Sequence[PlannedLine]) -> bool:
    return len(parts) > 1 and parts[1].role is Role.SECOND


def likeliest(layer: Layer, state: int, backward: Floats) -> tuple[int, int]:
    """The best explanation of the likeliest writing that goes on from this state, and the state after it."""
    edges = np.flatnonzero(layer.start == state)
    ends = np.full(layer.change_of.max() + 1, -1)
    ends[layer.change[edges]] = layer.end[edges]
    end = ends[layer.change_of]
    chances = layer.chances * np.where(end >= 0, backward[end], 0.0)
    chosen = int(chances.argmax())
    if 2 * chances[chosen] < chances.sum():
        writing = distinct_rows(layer.explanations.written)[1]
        chosen = int((chances * (writing == np.bincount(writing, chances).argmax())).argmax())
    return chosen, int(end[chosen])


def forward_step(
    ink: Ink, parts: Sequence[PlannedLine], states: Ints, forward: Floats, setup: Setup
) -> tuple[Layer, Ints, Floats]:
    """The layer of the first of `parts`, the states after it, and their probabilities."""
    part = parts[0]
    assert part.role is not None
    running = part.before.shows_running(part.role)
    model = slip_model(part.role, running, setup.rules)
    if part.role in SCORING and not running:
        # The line is the same whatever came before it, so any explanation can follow any state.
        found = explanations_of(ink, scoring_options(ink, parts, setup), model)
        first, change_of = distinct_rows(found.counted)
        changes = found.counted[first]
        start, change = np.divmod(np.arange(len(states) * len(first)), len(first))
    else:
        options = options_after(ink, parts, states, forward, setup)
        found = explanations_of(ink, options._replace(priors=options.priors + np.log(forward[options.origins])), model)
        chosen = options.only(found.option)
        start = chosen.origins
        found = found._replace(weights=found.weights - np.log(forward[start]))
        changes = chosen.points + sign_of(part.role, part.form) * (found.counted - chosen.rows)
        change = change_of = np.arange(len(start))

    chances = np.exp(found.weights - found.weights.max())
    edges = forward[start] * np.bincount(change_of, chances)[change]
    kept = np.flatnonzero(edges > edges.max() * LEAST_CHANCE)
    if len(kept) > MOST_EDGES:
        kept = kept[np.argpartition(-edges[kept], MOST_EDGES)[:MOST_EDGES]]
    start, change, edges = start[kept], change[kept], edges[kept]

    update = update_of(part.role, part.before.half_open)
    remaining, added = states * as_arrays(update)[0], added_by(update, changes)
    keys = HASH_KEYS[: states[0].size].reshape(states[0].shape) * sums_needed(parts[1:])[:, None]
    hashes = (remaining * keys).sum(axis=(1, 2))[start] + (added * keys).sum(axis=(1, 2))[change]
    _, first, end = np.unique(hashes, return_index=True, return_inverse=True)
    onward = np.bincount(end, edges)
    if len(onward) > MOST_STATES:
        best = np.argpartition(-onward, MOST_STATES)[:MOST_STATES]
        renumbered = np.full(len(onward), -1)
        renumbered[best] = np.arange(MOST_STATES)
        first, onward, end = first[best], onward[best], renumbered[end]
    live = end >= 0
    sat_out = (changes == 0) & (found.slipped[:, None] == 0) if running and setup.may_sit_out else None
    layer = Layer(start[live], end[live], change[live], forward, found, change_of, chances, sat_out)
    return layer, remaining[start[first]] + added[change[first]], onward / onward.sum()


def scoring_options(ink: Ink, parts: Sequence[PlannedLine], setup: Setup, totals: Ints | None = None) -> Options:
    part = parts[0]
    if part.role is Role.PENALTY:
        options = penalty_options(setup, part.before.hands + 1, or_nothing=True)  # a line that no sum holds may be dirt
        assert options is not None
        return options
    if part.role is Role.SECOND or has_second_line(parts):
        options = own_values(list(setup.rules.second_lines))
        return options if totals is None else as_running(options, totals)
    return hand_options(ink, setup, totals)


def options_after(ink: Ink, parts: Sequence[PlannedLine], states: Ints, forward: Floats, setup: Setup) -> Options:
    """What the line should say after each state."""
    part, totals, rules = parts[0], states[:, 0], setup.rules
    assert part.role is not None
    if part.role in SHOWN:
        rows = np.array(SHOWN[part.role][part.form]) @ states
        return Options(rows, np.zeros(len(rows)), 0 * rows, np.arange(len(rows)))
    # The rest takes longer to work out, so only the best states are asked about.
    best = np.argsort(-forward)[:MOST_RUNNING_STATES]
    if part.role in SCORING:
        options = scoring_options(ink, parts, setup, totals[best])
        return options._replace(origins=best[options.origins])
    if part.role is Role.TOTAL:
        as_total = np.array(
            [rules.by_column(rules.by_entrant(unit)) for unit in np.eye(setup.width, dtype=int).tolist()]
        )
        best = promising(ink, totals @ as_total, np.log(forward), MOST_TOTAL_STATES)
    write_ups = [part.before.with_total(total) for total in map(as_points, totals[best])]
    lines = [list(write_up.right_values(part.role, setup)) or [setup.zeros] for write_up in write_ups]
    counts = np.array(list(map(len, lines)))
    rows = np.concatenate(lines)
    rows = in_halves(rows) if part.role is Role.BIG else rows
    return Options(rows, -np.log(counts.repeat(counts)), 0 * rows, best.repeat(counts))


def sums_needed(parts: Sequence[PlannedLine]) -> Ints:
    """1 for the total and each sum that a later line shows. States that differ only in the others are one state."""
    later = [SHOWN[part.role][part.form] for part in parts if part.role in SHOWN]
    return np.array([any(weights) for weights in zip(*SHOWN[Role.SUM], *later, strict=True)], np.int64)
