"""One sheet: the photo beside its rows, the findings, and every way to settle it."""

from dataclasses import dataclass

import streamlit as st

from dashboard import answers, questions, sheet_tools, stand_ins
from dashboard.fields import line_of
from dashboard.pictures import page_url, whole_pages
from dashboard.server.query import number_in
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.sheet import Kind
from pipeline.usecases import corrections, sheets
from pipeline.usecases.view_models import SheetView
from pipeline.verdict.record import Ask, Question


@dataclass(frozen=True)
class OnRow:
    sheet: int
    version: int
    row: int


@dataclass(frozen=True)
class Cells(OnRow):
    kind: Kind
    cell: tuple[str, ...]


class Insert(OnRow):
    """Opens an empty line above the row."""


class Cancel(OnRow):
    """Closes it again."""


@dataclass(frozen=True)
class Add(OnRow):
    new_kind: Kind
    new: tuple[str, ...]


class Drop(OnRow):
    pass


def show(visit: Visit) -> None:
    sheet = number_in(st.query_params, "sheet")
    if sheet is None:
        st.switch_page(visit.pages["collect"])
    view = sheets.view(visit.tournament_file, sheet, visit.language)
    widget(visit, "sheet-head", visit.render("sheet-head", view=view))
    if tool := st.query_params.get("tool"):
        sheet_tools.show(visit, view, tool)
        return
    # A row in doubt is settled in the grid.
    asked = next((question for question in view.questions if question.ask is not Ask.DOUBT), None)
    with st.container():  # always there, so that the grid keeps its place and its cursor when the card goes
        if asked:
            _card(visit, view, asked)
    _grid(visit, view, asked)
    sheet_tools.menu(visit, view)


def _card(visit: Visit, view: SheetView, question: Question) -> None:
    def answer(action: answers.Answer) -> None:
        answers.give(visit, view, question, action)

    widget(visit, "sheet-question", questions.card(visit, view, question), answer, script="question")
    if question.ask is Ask.WHOSE:
        stand_ins.offer(visit)


def _grid(visit: Visit, view: SheetView, asked: Question | None) -> None:
    adding = visit.key(f"adding-{view.id}-{view.version}")  # where a new line is open; it lapses with any change

    def edit(action: Cells | Insert | Cancel | Add | Drop) -> None:
        row = (visit.tournament_file, action.sheet, action.version, action.row)
        match action:
            case Cells():
                corrections.correct(*row, line_of(action.cell, view.rules), kind=action.kind, who=visit.who)
            case Insert():
                st.session_state[adding] = action.row
            case Cancel():
                st.session_state[adding] = None
            case Add():
                corrections.insert_line(*row, action.new_kind, line_of(action.new, view.rules), who=visit.who)
            case Drop():
                corrections.drop_line(*row, who=visit.who)

    html = visit.render(
        "sheet",
        view=view,
        pages=whole_pages(visit.tournament_file, view),
        page_url=page_url,
        kinds=list(Kind),
        adding=st.session_state.get(adding),
        asked_about=(asked.finding.code, asked.finding.row) if asked and asked.finding else None,
    )
    widget(visit, "sheet", html, edit, script="cells")
