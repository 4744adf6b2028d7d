"""Typing a sheet in, checked line by line: a new one, or one whose photo cannot be read."""

from dataclasses import replace

import streamlit as st

from dashboard.fields import values_of
from dashboard.pictures import page_url, whole_pages
from dashboard.server.query import number_in
from dashboard.visit import Visit
from dashboard.widget import Action, widget
from pipeline.sheet import Kind, Row
from pipeline.usecases import corrections, sheets, tournaments
from pipeline.usecases.shown import SheetView


def show(visit: Visit) -> None:
    st.title(visit.t("page-typing"), anchor=False)
    sheet = number_in(st.query_params, "sheet")
    stored = None if sheet is None else sheets.view(visit.tournament_file, sheet)
    game = ""
    if visit.loose:
        games = tournaments.games()
        game = st.selectbox(visit.t("game"), list(games), format_func=games.__getitem__, width=500)
    key = visit.key(f"typed-{sheet}-{game}")
    if key not in st.session_state:
        st.session_state[key] = sheets.blank_rows(visit.tournament_file, game)
    rows: list[Row] = st.session_state[key]

    def answer(action: Action) -> None:
        match action["do"]:
            case "cells":
                row = int(action["row"])
                line = replace(rows[row], written=values_of(action["cell"]), kind=Kind(action["kind"][0]))
                sheets.try_rows(visit.tournament_file, [line], game)  # refuses a number that no sheet can hold
                rows[row], st.session_state["being-typed"] = line, row
            case "insert":
                rows.insert(int(action["row"]), Row(Kind.PENALTY, (None,) * len(rows[0].written)))
            case "drop" if len(rows) > 1:
                del rows[int(action["row"])]
            case "save":
                visit.go("sheet", sheet=save(int(action["version"])))
                del st.session_state[key]

    def save(version: int) -> int:
        if sheet is None:
            return corrections.type_in(visit.tournament_file, rows, game=game, who=visit.who)
        corrections.retype(visit.tournament_file, sheet, version, rows, game=game, who=visit.who)
        return sheet

    html = visit.render(
        "typing",
        view=_checked(visit, rows, game),
        rows=rows,
        name=key,
        stored=stored,
        pages=whole_pages(visit.tournament_file, stored) if stored else [],
        page_url=page_url,
        kinds=list(Kind),
    )
    widget(visit, "typing", html, answer, script="cells")


def _checked(visit: Visit, rows: list[Row], game: str) -> SheetView:
    """The audit sees the filled lines only, less the one under the cursor while its last cell is still to come."""
    busy = st.session_state.get("being-typed")
    filled = [
        at
        for at, row in enumerate(rows)
        if any(value is not None for value in row.written) and (at != busy or row.written[-1] is not None)
    ]
    view = sheets.try_rows(visit.tournament_file, [rows[at] for at in filled], game)
    places: dict[int | None, int] = dict(enumerate(filled))
    return replace(view, findings=tuple(replace(finding, row=places.get(finding.row)) for finding in view.findings))
