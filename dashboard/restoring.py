"""Getting a tournament back on the start page, where none need be open."""

from dataclasses import dataclass

import streamlit as st

from dashboard import pictures
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.refusal import Refusal
from pipeline.text.backups import describe
from pipeline.usecases import backups

TICKET = "restore-ticket"


@dataclass(frozen=True)
class Inspect:
    ticket: str


@dataclass(frozen=True)
class RestoreFile:
    pass


@dataclass(frozen=True)
class RestoreBackup:
    file: str


@dataclass(frozen=True)
class Cancel:
    pass


def show(visit: Visit) -> None:
    folder = visit.desk.folder
    lost = backups.recoveries(folder)
    try:
        uploaded = backups.recovery_of(folder, st.session_state[TICKET]) if TICKET in st.session_state else None
    except Refusal:  # the upload has been cleared away
        uploaded = None

    def restore(recovery: backups.Recovery | None) -> None:
        if recovery is None:
            raise Refusal("screen.page-changed")
        announce(visit, backups.recover(recovery, who=visit.who))
        st.session_state.pop(TICKET, None)
        visit.open(recovery.tournament_file, "collect")

    def answer(action: Inspect | RestoreFile | RestoreBackup | Cancel) -> None:
        match action:
            case Inspect(ticket):
                st.session_state[TICKET] = ticket
            case RestoreFile():
                restore(uploaded)
            case RestoreBackup(file):
                restore(next((one for one in backups.recoveries(folder) if one.tournament_file.name == file), None))
            case Cancel():
                st.session_state.pop(TICKET, None)

    st.subheader(visit.t("backup.get-back"), anchor=False)
    html = visit.render("restore", recovery=uploaded, lost=lost, describe=describe)
    widget(visit, "restore", html, answer, "restore")


def announce(visit: Visit, restored: backups.Backup) -> None:
    pictures.series.cache_clear()
    visit.flash(visit.t("backup.restored", backup=describe(restored, visit.language)), "good")
