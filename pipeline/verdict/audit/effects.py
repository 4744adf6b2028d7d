"""What mending a slip does to the totals and the places."""

from collections.abc import Sequence
from typing import Any

from pipeline.game import settle
from pipeline.game.points import Points, minus, plus
from pipeline.game.writeup import Setup
from pipeline.sheet import Role
from pipeline.verdict.audit.findings import as_likely, reaches_total
from pipeline.verdict.audit.steps import Step


def effects(slip: Step, steps: Sequence[Step], fixed: Points, setup: Setup) -> dict[str, Any]:
    """For a finding's context. `fixed` is each column's total with every likeliest fix.

    `outcomes` is the judge's table: the entrants' totals, places and big points as written, and then under each fix.
    """
    counts = reaches_total(slip, steps)
    claimed = plus(fixed, slip.surplus) if counts else fixed
    outcomes = [outcome_of(claimed, setup) | {"fix": None}]
    for fix in (slip, *as_likely(slip, setup)):
        totals = minus(claimed, fix.surplus) if counts else fixed
        outcomes.append(outcome_of(totals, setup) | {"fix": fix.should_show})
    written, *mended = outcomes
    moves = any((one["places"], one["big"]) != (written["places"], written["big"]) for one in mended)
    return {
        "outcomes": outcomes,
        "changes_totals": any(one["totals"] != written["totals"] for one in mended),
        "changes_places": moves or slip.role is Role.BIG,
    }


def outcome_of(by_column: Points, setup: Setup) -> dict[str, Any]:
    totals = setup.rules.by_entrant(by_column)
    outcome = settle(totals, setup.rules, setup.scorer, setup.lowest)
    return {"totals": totals, "places": outcome.places, "big": outcome.big}
