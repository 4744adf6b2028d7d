"""The form for any ruling on one of a sheet's results."""

from dataclasses import dataclass

import streamlit as st

from dashboard.fields import line_of
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.refusal import Refusal
from pipeline.text import phrases
from pipeline.usecases import review
from pipeline.usecases.view_models import SheetView
from pipeline.verdict.record import Act, Ruling

WITH_LINES = (Act.PENALTY, Act.AMEND, Act.VOID, Act.RECOMPUTED, Act.SHORTENED, Act.OVERRULE, Act.TOTALS)


@dataclass(frozen=True)
class Rule:
    version: int
    act: Act
    result: int | None
    line: tuple[int | None, ...]
    cell: tuple[str, ...]
    reason: str
    penalties: bool = False  # the tick that confirms totals below 0


def show(visit: Visit, view: SheetView) -> None:
    acts = WITH_LINES if view.record.paper.rows else (Act.PENALTY, Act.TOTALS) if view.results else (Act.TOTALS,)
    act = st.selectbox(visit.t("ruling"), acts, format_func=lambda act: visit.t(f"act-{act}"), width=700)
    result = _choose_result(visit, view)
    if result is None and view.results:
        return

    def rule(form: Rule) -> None:
        if form.act is Act.VOID and not form.line:
            raise Refusal("screen.tick-lines")
        values = line_of(form.cell, view.rules if form.act is Act.AMEND else None)  # only an amendment is a hand
        rulings = [Ruling(form.act, form.reason, row, values, result=form.result) for row in form.line or [None]]
        sheet = (visit.tournament_file, view.id, form.version)
        review.rule(*sheet, *rulings, penalties_confirmed=form.penalties, who=visit.who)
        visit.go("sheet", sheet=view.id)

    html = visit.render(
        "ruling",
        view=view,
        act=act,
        result=None if result is None else view.results[result],
        names=view.names_of(result),
        rows=[row for row in range(len(view.record.paper.rows)) if view.result_at(row) == result],
        reasons=phrases.reasons(visit.language),
    )
    widget(visit, "ruling", html, rule, script="ruling")


def _choose_result(visit: Visit, view: SheetView) -> int | None:
    """Of several none is chosen beforehand, so that no ruling goes to the wrong one by oversight."""
    if len(view.results) < 2:
        return 0 if view.results else None

    def label(index: int) -> str:
        round = visit.t(f"{view.terms.round}-n", n=view.results[index].round or index + 1)
        return ": ".join(filter(None, (round, " – ".join(filter(None, view.names_of(index))))))

    prompt, choose = visit.t(view.terms.round), visit.t("choose")
    return st.selectbox(prompt, range(len(view.results)), None, label, placeholder=choose, width=700)
