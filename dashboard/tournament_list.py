"""The start page's list of tournaments, with the archive under it."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.usecases import archive
from pipeline.usecases.view_models import Overview

TO_DELETE = "tournament-to-delete"


@dataclass(frozen=True)
class Open:
    tournament: str


@dataclass(frozen=True)
class Archive:
    tournament: str
    archived: bool


@dataclass(frozen=True)
class AskToDelete:
    tournament: str  # empty to ask no longer


@dataclass(frozen=True)
class Delete:
    tournament: str


def show(visit: Visit, listed: Sequence[Overview]) -> None:
    def answer(action: Open | Archive | AskToDelete | Delete) -> None:
        st.session_state.pop(TO_DELETE, None)
        match action:
            case Open(name):
                visit.open(visit.desk.tournament_file(name), "collect")
            case Archive(name, archived):
                archive.set_archived(visit.desk.tournament_file(name), archived, who=visit.who)
            case AskToDelete(name):
                st.session_state[TO_DELETE] = name
            case Delete(name):
                archive.delete(visit.desk.tournament_file(name))
                visit.flash(visit.t("backup.deleted"), "good")

    archived = [one for one in listed if archive.is_archived(one.path)]
    current = [one for one in listed if one not in archived]
    html = visit.render("tournaments", current=current, archived=archived, to_delete=st.session_state.get(TO_DELETE))
    widget(visit, "tournaments", html, answer)
