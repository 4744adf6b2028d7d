"""A ranking over several tournaments of one game."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import streamlit as st

from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.usecases import standings, tournaments


def show(visit: Visit) -> None:
    st.title(visit.t("page-season"), anchor=False)
    names = _names(visit)
    chosen = st.multiselect(
        visit.t("season-which"), list(names), [visit.tournament_file], names.__getitem__, placeholder=visit.t("choose")
    )
    if len(chosen) < 2:
        visit.notice(visit.t("season-text"))
    if not chosen:
        return
    best = st.number_input(visit.t("season-best"), 1, value=None, placeholder=visit.t("season-all"), width=450)
    if unfinished := [
        names[tournament_file] for tournament_file in chosen if not standings.results(tournament_file).final
    ]:
        visit.notice(visit.t("season-provisional", names=", ".join(unfinished)))
    league = []
    with suppress(Refusal):  # only club matches make a league
        league = standings.league(chosen)
    visit.html("season", season=standings.season(chosen, best), league=league)


def _names(visit: Visit) -> dict[Path, str]:
    """No two alike: Streamlit knows a choice by its label, and would take one tournament for the other."""
    names = {
        other.path: f"{other.tournament.date} {other.tournament.name}".strip()
        for other in tournaments.listed(visit.desk.folder)
        if other.tournament.game == visit.overview.tournament.game
    }
    count = Counter(names.values())
    return {
        tournament_file: name if count[name] == 1 else f"{name} ({tournament_file.stem})"
        for tournament_file, name in names.items()
    }
