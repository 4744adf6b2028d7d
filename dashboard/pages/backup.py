"""Backups, the log of all changes, and the corrections as training material."""

from pathlib import Path

import streamlit as st

from dashboard import pictures
from dashboard.html import url
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.usecases import keeping


def show(visit: Visit) -> None:
    st.title(visit.t("page-backup"), anchor=False)
    backups, log, crops = st.tabs([visit.t("backups"), visit.t("log"), visit.t("crops")])
    with backups:
        _backups(visit)
    with log:
        widget(visit, "log", visit.render("log", log=keeping.log(visit.tournament_file, language=visit.language)))
    with crops:
        st.write(visit.t("crops-text"))
        st.link_button(visit.t("crops-download"), url("/crops.zip", visit.tournament_file))


def _backups(visit: Visit) -> None:
    st.write(visit.t("backup-text"))
    visit.html("folder", label=visit.t("data-folder"), folder=visit.desk.folder)
    visit.button(
        visit.t("backup-now"), lambda: keeping.backup(visit.tournament_file), visit.t("backup-made"), type="primary"
    )
    backups = keeping.backups(visit.tournament_file)
    if not backups:
        return
    st.subheader(visit.t("restore-title"), anchor=False)
    backup = st.selectbox(
        visit.t("restore-which"), backups, None, lambda path: path.stem, placeholder=visit.t("choose"), width=600
    )
    if backup:
        visit.notice(visit.t("restore-text"))
        visit.button(visit.t("restore"), lambda: _restore(visit, backup), visit.t("restored"))


def _restore(visit: Visit, backup: Path) -> None:
    keeping.restore(backup, visit.tournament_file, who=visit.who)
    pictures.series.cache_clear()
