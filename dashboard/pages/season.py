"""Seasons and leagues: the list of them, and the one that the address names."""

from dataclasses import dataclass

import streamlit as st

from dashboard.competition import backups, league, members, results, settings, tournaments
from dashboard.competition.page import Page
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.ranking.competition import CompetitionKind
from pipeline.refusal import Refusal
from pipeline.usecases import competitions
from pipeline.usecases.open_competition import open_competition

TABS = {
    "standings": results.standings,
    "tournaments": tournaments.show,
    "members": members.show,
    "decisions": league.show,
    "settings": settings.show,
    "publish": results.publish,
    "backups": backups.show,
}


@dataclass(frozen=True)
class Create:
    name: str
    form: CompetitionKind


def show(visit: Visit) -> None:
    named = [
        path for path in competitions.files_in(visit.desk.folder) if path.name == st.query_params.get("competition")
    ]
    if not named:
        _list(visit)
        return
    found = open_competition(named[0])
    tabs = [tab for tab in TABS if tab != "decisions" or found.season.is_league]
    tab = st.query_params["tool"] if st.query_params.get("tool") in tabs else tabs[0]
    page = Page(visit, found, tab)
    page.widget("tabs", tabs=tabs)
    TABS[tab](page)


def _list(visit: Visit) -> None:
    def answer(action: Create) -> None:
        path = competitions.new_path(visit.desk.folder, action.name)
        competitions.create(path, action.name, action.form, visit.language)
        visit.go("season", competition=path.name, tool="tournaments")

    st.title(visit.t("page-season"), anchor=False)
    listed = competitions.listed(visit.desk.folder)
    troubles = [one for one in listed.values() if isinstance(one, Refusal)]
    whole = {path: one for path, one in listed.items() if not isinstance(one, Refusal)}
    html = visit.render("competition/list", listed=whole, troubles=troubles, forms=list(CompetitionKind))
    widget(visit, "competitions", html, answer, script="forms")
    backups.show_restoring(visit)
