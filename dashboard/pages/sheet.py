"""One sheet: the photo beside its rows, the findings, and every way to settle it."""

import streamlit as st

from dashboard import questions, sheet_tools
from dashboard.fields import values_of
from dashboard.pictures import page_url, whole_pages
from dashboard.server.query import number_in
from dashboard.visit import Visit
from dashboard.widget import Action, widget
from pipeline.sheet import Kind
from pipeline.usecases import corrections, sheets
from pipeline.usecases.shown import SheetView
from pipeline.verdict.record import Ask, Question


def show(visit: Visit) -> None:
    sheet = number_in(st.query_params, "sheet")
    if sheet is None:
        st.switch_page(visit.pages["collect"])
    view = sheets.view(visit.tournament_file, sheet)
    widget(visit, "sheet-head", visit.render("sheet-head", view=view))
    if tool := st.query_params.get("tool"):
        sheet_tools.show(visit, view, tool)
        return
    asked = next((question for question in view.questions if not _in_the_grid(question)), None)
    with st.container():  # always there, so that the grid keeps its place and its cursor when the card goes
        if asked:
            card = questions.card(visit, asked)
            widget(visit, "sheet-question", card, lambda action: questions.answer(visit, action), script="question")
    html = visit.render(
        "sheet",
        view=view,
        pages=whole_pages(visit.tournament_file, view),
        page_url=page_url,
        kinds=list(Kind),
        adding=st.session_state.get(_adding(visit, view)),
        asked_about=(asked.finding.code, asked.finding.row) if asked and asked.finding else None,
    )
    widget(visit, "sheet", html, lambda action: _edit(visit, view, action), script="cells")
    sheet_tools.menu(visit, view)


def _in_the_grid(question: Question) -> bool:
    return question.ask is Ask.DOUBT and question.row is not None


def _adding(visit: Visit, view: SheetView) -> str:
    """The key of the place where a new line is being typed. It lapses when the sheet changes."""
    return visit.key(f"adding-{view.id}-{view.version}")


def _edit(visit: Visit, view: SheetView, action: Action) -> None:
    sheet, row = (visit.tournament_file, int(action["sheet"]), int(action["version"])), int(action["row"])
    match action["do"]:
        case "cells":
            corrections.correct(*sheet, row, values_of(action["cell"]), kind=Kind(action["kind"][0]), who=visit.who)
        case "insert":
            st.session_state[_adding(visit, view)] = row
        case "cancel":
            st.session_state[_adding(visit, view)] = None
        case "add":
            corrections.insert_line(*sheet, row, Kind(action["new-kind"][0]), values_of(action["new"]), who=visit.who)
        case "drop":
            corrections.drop_line(*sheet, row, who=visit.who)
