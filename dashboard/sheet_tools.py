"""The less common things to do with a sheet, each on a screen of its own."""

from dataclasses import dataclass

import streamlit as st

from dashboard import ruling_form, whose
from dashboard.answers import Tie
from dashboard.pictures import page_url
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.text import phrases
from pipeline.usecases import corrections, history, review, sheets, tournaments
from pipeline.usecases.view_models import SheetSummary, SheetView


@dataclass(frozen=True)
class OnSheet:
    version: int


@dataclass(frozen=True)
class Unrule(OnSheet):
    ruling: int


@dataclass(frozen=True)
class Undo:
    change: int


class SetAside(OnSheet):
    pass


class TakeBack(OnSheet):
    pass


@dataclass(frozen=True)
class Reread(OnSheet):
    x: tuple[float, ...]
    y: tuple[float, ...]
    game: str = ""


@dataclass(frozen=True)
class Join(OnSheet):
    second: int


def menu(visit: Visit, view: SheetView) -> None:
    file, who = visit.tournament_file, visit.who

    def answer(action: Unrule | Undo | SetAside | TakeBack) -> None:
        match action:
            case Unrule():
                review.unrule(file, view.id, action.version, action.ruling, who=who)
            case Undo():
                history.undo(file, action.change, who=who)
            case _:
                corrections.set_aside(file, view.id, action.version, isinstance(action, SetAside), who=who)

    log = history.log(file, view.id, language=visit.language)
    widget(visit, "sheet-menu", visit.render("sheet-menu", view=view, log=log), answer)


def show(visit: Visit, view: SheetView, tool: str) -> None:
    tools = {"ruling": ruling_form.show, "whose": _whose, "corners": _corners, "join": _join}
    if tool in tools:
        st.subheader(visit.t(f"tool-{tool}"), anchor=False)
        tools[tool](visit, view)
    st.button(visit.t("back-to-sheet"), on_click=visit.go, args=("sheet",), kwargs={"sheet": view.id})


def _whose(visit: Visit, view: SheetView) -> None:
    def answer(action: Tie | whose.Action) -> None:
        if isinstance(action, Tie):
            sheet = (visit.tournament_file, view.id, action.version)
            review.settle_tie(*sheet, action.scorer, action.lowest, who=visit.who)
        elif not whose.answer(visit, action):
            return
        visit.go("sheet", sheet=view.id)

    form, crop = whose.form(visit, view), whose.head(visit, view)
    html = visit.render("whose", view=view, form=form, crop=crop, page_url=page_url)
    widget(visit, "whose", html, answer, script="question")


def _corners(visit: Visit, view: SheetView) -> None:
    photos = range(len(view.record.photos))
    photo = 0
    if len(photos) > 1:
        photo = st.radio(visit.t("photo"), photos, format_func=lambda photo: str(photo + 1), horizontal=True)

    def reread(action: Reread) -> None:
        sheet, corners = (visit.tournament_file, view.id, action.version), list(zip(action.x, action.y, strict=True))
        corrections.reread(*sheet, corners, photo=photo, game=action.game, who=visit.who)
        visit.go("sheet", sheet=view.id)

    if photos:
        picture = page_url(visit.tournament_file, view, photo, "/original.jpg")
        games = tournaments.games() if visit.loose else {}
        html = visit.render("corners", view=view, photo=photo, picture=picture, games=games)
        widget(visit, "corners", html, reread, script="corners")


def _join(visit: Visit, view: SheetView) -> None:
    def label(sheet: SheetSummary) -> str:
        place = phrases.where(sheet.round, sheet.table, visit.language, view.terms)
        return " · ".join(
            filter(None, [f"#{sheet.id}", sheet.source, place, phrases.state(sheet.state, visit.language)])
        )

    def join(action: Join) -> None:
        corrections.join(visit.tournament_file, view.id, action.version, action.second, who=visit.who)
        visit.go("sheet", sheet=view.id)

    others = {sheet.id: label(sheet) for sheet in sheets.second_pages(visit.tournament_file, view.id)}
    if not others:
        visit.notice(visit.t("join-nothing"))
        return
    second = sheets.view(
        visit.tournament_file, st.selectbox(visit.t("join-which"), list(others), format_func=others.__getitem__)
    )
    widget(visit, "join", visit.render("join", view=view, second=second, page_url=page_url), join)
