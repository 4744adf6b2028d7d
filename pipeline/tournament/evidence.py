"""All of a verdict that bears on whose sheet it is."""

from typing import NamedTuple

from pipeline.readings import Head
from pipeline.tournament.field import Field
from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Placing, State

Totals = list[int]
"""A result's totals, sorted. A sheet with the same ones as an earlier sheet may be a second photo of it."""


class Evidence(NamedTuple):
    """Placing sees nothing else of a sheet, so a change that leaves this as it is moves none."""

    placing: Placing
    head: Head
    names: tuple[str, ...]
    totals: list[Totals]  # of each result
    set_aside: bool
    misplaced: bool

    @classmethod
    def of(cls, verdict: Verdict) -> "Evidence":
        totals, set_aside = [sorted(result.totals) for result in verdict.results], verdict.state is State.SET_ASIDE
        return cls(verdict.placing, verdict.head, verdict.names, totals, set_aside, verdict.misplaced)

    def totals_of(self, result: int = 0) -> Totals:
        return self.totals[result] if self.totals else []

    def shape(self, field: Field) -> tuple[int, int]:
        """How many meetings its placing needs, and how many entrants each has."""
        if self.totals:
            return len(self.totals), len(self.totals[0])
        return 1, len(self.placing.first.players) or field.rules.table_size
