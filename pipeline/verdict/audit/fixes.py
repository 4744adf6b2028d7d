"""What a wrong line was likeliest meant to be, by the model of slips."""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from pipeline.game.penalties import single_penalties
from pipeline.game.points import Points, minus
from pipeline.game.roles import OPENS_HAND
from pipeline.game.rules import Rules
from pipeline.game.slips import SlipModel, slip_model
from pipeline.game.writeup import Setup
from pipeline.sheet import Role
from pipeline.verdict.audit.steps import Step

# All chosen. Costs are scaled down so that the number of slips decides between accounts before their kind does.
COST_PER_NAT = 0.25
PRIOR_WEIGHT = 0.08  # of how often a hand is played, against how it was miswritten: the rules file's shares are rough
HALF_HAND = 1e-6  # the probability of a line that needs a second one
HIDDEN_PENALTY = 0.01  # the share of slips that are a penalty inside a line
FAR_FETCHED = 1.5  # a fix that costs this much more than the best is not followed
MOST_FIXES = 12
DECIMALS = 6  # of a cost, so that fixes which are as likely cost the same


class Fix(NamedTuple):
    cost: float
    meant: Points
    form: int = 0  # its place among the right values


def fixes_for(step: Step, setup: Setup) -> Sequence[Fix]:
    """The likeliest first. For a hand, at least one is a whole hand."""
    # Of running totals too, it is the hand's own points that are mended.
    model = slip_model(step.role, False, setup.rules)
    if step.role in OPENS_HAND:
        return hand_fixes(step.value, setup.rules, model)
    right_values = list(step.before.right_values(step.role, setup, step.line.hand)) or [setup.zeros]
    return likeliest(ranked(step.value, tuple(right_values), model, halves=step.role is Role.BIG))


def likeliest(fixes: Sequence[Fix]) -> list[Fix]:
    return [fix for fix in fixes[:MOST_FIXES] if fix.cost <= fixes[0].cost + FAR_FETCHED]


@lru_cache(maxsize=4096)
def ranked(written: Points, right_values: tuple[Points, ...], model: SlipModel, halves: bool = False) -> list[Fix]:
    costs = -COST_PER_NAT * log_chances(written, right_values, model, 2 if halves else 1)
    return sorted(Fix(round(float(costs[form]), DECIMALS), meant, form) for form, meant in enumerate(right_values))


def log_chances(written: Points, candidates: Sequence[Points], model: SlipModel, scale: int = 1) -> np.ndarray:
    """Given that there is a slip. A stray half counts as an error of a whole point."""
    right = np.rint(scale * np.array(candidates)).astype(np.int64)
    exact = scale * np.array(written)
    wrong = np.where(exact % 1 == 0, exact, right + np.ceil(np.abs(exact - right))).astype(np.int64)
    return model.log_chances(right, wrong) - log(model.rate)


@lru_cache(maxsize=4096)
def hand_fixes(written: Points, rules: Rules, model: SlipModel) -> list[Fix]:
    priors = (
        dict.fromkeys(rules.second_lines, HALF_HAND) | rules.legal | dict.fromkeys(rules.nearest_hands(written), 1.0)
    )
    without_penalty = [
        minus(written, line) for line in single_penalties(rules, len(written), rules.hands_per_result or 1)
    ]
    priors |= {hand: priors.get(hand, 1.0) for hand in without_penalty if rules.allows(hand)}
    priors.pop(written, None)
    hands = list(priors)
    chances = log_chances(written, hands, model)
    hidden = [hands.index(hand) for hand in without_penalty if hand in priors]
    chances[hidden] = np.maximum(chances[hidden], log(HIDDEN_PENALTY))
    merits = (COST_PER_NAT * (chances + PRIOR_WEIGHT * np.log(list(priors.values())))).round(DECIMALS)
    best_first = sorted(zip(merits.tolist(), hands, strict=True), reverse=True)
    fixes = likeliest([Fix(-merit, hand) for merit, hand in best_first[:MOST_FIXES]])
    whole = next(Fix(-merit, hand) for merit, hand in best_first if rules.allows(hand))
    return list(dict.fromkeys([*fixes, whole]))
