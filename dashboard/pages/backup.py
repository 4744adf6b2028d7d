"""Backups, the log of all changes, and the corrections as training material."""

import streamlit as st

from dashboard import restoring
from dashboard.html import url
from dashboard.opening import open_button
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.text.backups import describe
from pipeline.usecases import backups, history


def show(visit: Visit) -> None:
    st.title(visit.t("page-backup"), anchor=False)
    backups_tab, log, crops = st.tabs([visit.t("backup.backups"), visit.t("log"), visit.t("crops")])
    with backups_tab:
        _backups(visit)
    with log:
        widget(visit, "log", visit.render("log", log=history.log(visit.tournament_file, language=visit.language)))
    with crops:
        st.write(visit.t("crops-text"))
        st.link_button(visit.t("crops-download"), url("/crops.zip", visit.tournament_file))


def _backups(visit: Visit) -> None:
    tournament_file = visit.tournament_file
    st.write(visit.t("backup.download-text"))
    st.link_button(visit.t("backup.download"), url("/tournament.sqlite", tournament_file), type="primary")
    st.write(visit.t("backup.automatic"))
    visit.html("folder", label=visit.t("data-folder"), folder=visit.desk.folder)
    open_button(visit, visit.t("backup.open-folder"), visit.desk.folder)
    visit.button(
        visit.t("backup.back-up-now"),
        lambda: backups.check_photos(tournament_file, backups.back_up(tournament_file)),
        visit.t("backup.made"),
    )
    listed = {one.path: describe(one, visit.language) for one in backups.listed(tournament_file)}
    if not listed:
        return
    st.subheader(visit.t("backup.go-back"), anchor=False)
    label, key = visit.t("backup.which"), visit.key("backup")
    chosen = st.selectbox(label, listed, None, listed.__getitem__, key, placeholder=visit.t("choose"), width=800)
    if chosen:
        visit.notice(visit.t("backup.go-back-text"))
        visit.button(
            visit.t("backup.restore"),
            lambda: restoring.announce(visit, backups.restore(chosen, tournament_file, who=visit.who)),
        )
