"""Totals without the hands: a whole round in one grid, or a spreadsheet to compare with the sheets."""

from dataclasses import dataclass

import streamlit as st

from dashboard.fields import values_of, whole
from dashboard.visit import Visit
from dashboard.widget import Action, widget
from pipeline.refusal import Refusal
from pipeline.sheet import Values
from pipeline.text import phrases
from pipeline.usecases import roster, sheets, totals
from pipeline.verdict.record import State


@dataclass(frozen=True)
class Line:
    players: tuple[int | None, ...]
    totals: Values
    seated: bool  # otherwise the start numbers are typed too

    @property
    def begun(self) -> bool:
        return any(total is not None for total in self.totals)


def show(visit: Visit) -> None:
    st.title(visit.t("page-totals"), anchor=False)
    grid, handed_in = st.tabs([visit.t("totals-grid"), visit.t("totals-compare")])
    with grid:
        _grid(visit, visit.choose_round("totals", sheets.current_round(visit.tournament_file)))
    with handed_in:
        st.write(visit.t("totals-compare-text"))
        if file := st.file_uploader(visit.t("spreadsheet"), key=visit.key("handed-in")):
            differences = totals.compare_totals(visit.tournament_file, file.getvalue())
            widget(visit, "differences", visit.render("differences", differences=differences))


def _grid(visit: Visit, round: int) -> None:
    typed: dict[int, Line] = st.session_state.setdefault(visit.key(f"totals-{round}"), {})
    names = roster.names(visit.tournament_file)
    lines = {table: typed.get(table, line) for table, line in _open_tables(visit, round, len(names)).items()}
    troubles = {table: _trouble(visit, line, names) for table, line in lines.items() if line.begun}

    def answer(action: Action) -> None:
        if action["do"] == "cells":
            table = int(action["table"])
            players = tuple(map(whole, action["player"]))
            typed[table] = Line(players, values_of(action["cell"]), lines[table].seated)
            return
        if not troubles:
            raise Refusal("screen.nothing-typed")
        if wrong := [table for table, trouble in troubles.items() if trouble]:
            raise Refusal("screen.totals-wrong", tables=", ".join(map(str, wrong)))
        entered = {table: _by_player(lines[table]) for table in troubles}
        totals.enter_totals(visit.tournament_file, round, entered, who=visit.who)
        typed.clear()
        visit.flash(visit.t("totals-saved", count=len(entered)), "good")

    html = visit.render("totals", round=round, lines=lines, troubles=troubles, names=names)
    widget(visit, "totals", html, answer, script="cells")


def _open_tables(visit: Visit, round: int, entries: int) -> dict[int, Line]:
    """The tables that have no counted sheet yet."""
    columns, board = visit.overview.columns, sheets.board(visit.tournament_file, round)
    blank = (None,) * columns
    lines = {table: Line(blank, blank, seated=False) for table in range(1, entries // columns + 1)}
    for table in board:
        if table.state in (State.VERIFIED, State.RULED):
            lines.pop(table.table, None)
        elif table.players:
            lines[table.table] = Line(tuple(player.number for player in table.players), blank, seated=True)
    return lines


def _trouble(visit: Visit, line: Line, names: dict[int, str]) -> str:
    if None in line.totals or len(set(line.players) & set(names)) < len(line.players):
        return visit.t("totals-incomplete")
    finding = totals.totals_trouble(visit.tournament_file, list(line.totals))
    return phrases.finding(finding, visit.language) if finding else ""


def _by_player(line: Line) -> dict[int, float]:
    return {player: total or 0 for player, total in zip(line.players, line.totals, strict=True) if player}
