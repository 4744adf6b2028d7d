"""The less common things to do with a sheet, each on a screen of its own."""

import streamlit as st

from dashboard import whose
from dashboard.fields import values_of, whole
from dashboard.pictures import page_url
from dashboard.visit import Visit
from dashboard.widget import Action, widget
from pipeline.refusal import Refusal
from pipeline.text import phrases
from pipeline.usecases import corrections, keeping, review, roster, sheets, tournaments
from pipeline.usecases.shown import SheetLine, SheetView
from pipeline.verdict.record import Act, Ruling

WITH_ROW = (Act.AMEND, Act.PENALTY)
WITH_VALUES = (Act.AMEND, Act.PENALTY, Act.OVERRULE, Act.TOTALS)


def menu(visit: Visit, view: SheetView) -> None:
    def answer(action: Action) -> None:
        sheet = (visit.tournament_file, view.id, int(action["version"]))
        if action["do"] == "unrule":
            review.unrule(*sheet, int(action["ruling"]), who=visit.who)
        elif action["do"] == "undo":
            keeping.undo(visit.tournament_file, int(action["change"]), who=visit.who)
        else:
            corrections.set_aside(*sheet, action["do"] == "set-aside", who=visit.who)

    names, log = (
        {} if visit.loose else roster.names(visit.tournament_file),
        keeping.log(visit.tournament_file, view.id, language=visit.language),
    )
    widget(visit, "sheet-menu", visit.render("sheet-menu", view=view, names=names, log=log), answer)


def show(visit: Visit, view: SheetView, tool: str) -> None:
    tools = {"ruling": _ruling, "whose": _whose, "corners": _corners, "join": _join}
    if tool in tools:
        st.subheader(visit.t(f"tool-{tool}"), anchor=False)
        tools[tool](visit, view)
    st.button(visit.t("back-to-sheet"), on_click=visit.go, args=("sheet",), kwargs={"sheet": view.id})


def _ruling(visit: Visit, view: SheetView) -> None:
    acts = {act: visit.t(f"act-{act}") for act in Act if act is not Act.FORFEIT}
    act = st.selectbox(visit.t("ruling"), list(acts), format_func=acts.__getitem__, width=700)

    def rule(action: Action) -> None:
        rows = [whole(line) for line in action.get("line", [""])]
        if act is Act.VOID and rows == [None]:
            raise Refusal("screen.tick-lines")
        values = values_of(action["cell"]) if act in WITH_VALUES else ()
        values = values if any(value is not None for value in values) else ()
        for given, row in enumerate(rows):
            version = sheets.view(visit.tournament_file, view.id).version if given else int(action["version"])
            review.rule(
                visit.tournament_file, view.id, version, Ruling(act, action["reason"][0], row, values), who=visit.who
            )
        visit.go("sheet", sheet=view.id)

    reasons = phrases.reasons(visit.language)
    with_row, with_values = act in WITH_ROW, act in WITH_VALUES
    html = visit.render("ruling", view=view, act=act, reasons=reasons, with_row=with_row, with_values=with_values)
    widget(visit, "ruling", html, rule)


def _whose(visit: Visit, view: SheetView) -> None:
    def answer(action: Action) -> None:
        if action["do"] == "tie":
            scorer, lowest = whole(action["scorer"][0]), whole(action["lowest"][0])
            review.settle_tie(visit.tournament_file, view.id, int(action["version"]), scorer, lowest, who=visit.who)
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

    def reread(action: Action) -> None:
        corners = [(float(x), float(y)) for x, y in zip(action["x"], action["y"], strict=True)]
        game = action.get("game", [""])[0]
        version = int(action["version"])
        corrections.reread(visit.tournament_file, view.id, version, corners, photo=photo, game=game, who=visit.who)
        visit.go("sheet", sheet=view.id)

    if photos:
        picture = page_url(visit.tournament_file, view, photo, "/original.jpg")
        html = visit.render("corners", view=view, picture=picture, games=tournaments.games() if visit.loose else {})
        widget(visit, "corners", html, reread, script="corners")


def _join(visit: Visit, view: SheetView) -> None:
    def label(sheet: SheetLine) -> str:
        place = phrases.where(sheet.round, sheet.table, visit.language, visit.overview.by_sets)
        return " · ".join(
            filter(None, [f"#{sheet.id}", sheet.source, place, phrases.state(sheet.state, visit.language)])
        )

    def join(action: Action) -> None:
        corrections.join(visit.tournament_file, view.id, int(action["version"]), int(action["second"]), who=visit.who)
        visit.go("sheet", sheet=view.id)

    others = {sheet.id: label(sheet) for sheet in sheets.second_pages(visit.tournament_file, view.id)}
    if not others:
        visit.notice(visit.t("join-nothing"))
        return
    second = sheets.view(
        visit.tournament_file, st.selectbox(visit.t("join-which"), list(others), format_func=others.__getitem__)
    )
    widget(visit, "join", visit.render("join", view=view, second=second, page_url=page_url), join)
