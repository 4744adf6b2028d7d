"""A ranking over several tournaments of one game."""

from contextlib import suppress

import streamlit as st

from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.usecases import events, standings


def show(visit: Visit) -> None:
    st.title(visit.t("page-season"), anchor=False)
    names = {
        other.path: f"{other.tournament.date} {other.tournament.name}"
        for other in events.listed(visit.desk.folder)
        if other.tournament.game == visit.overview.tournament.game
    }
    chosen = st.multiselect(
        visit.t("season-which"), list(names), [visit.event], names.__getitem__, placeholder=visit.t("choose")
    )
    if len(chosen) < 2:
        visit.notice(visit.t("season-text"))
    if not chosen:
        return
    best = st.number_input(visit.t("season-best"), 1, len(chosen), len(chosen), width=450)
    league = []
    with suppress(Refusal):  # only club matches make a league
        league = standings.league(chosen)
    visit.html("season", season=standings.season(chosen, best), league=league)
