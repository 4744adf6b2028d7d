"""Downloading a season or a league, going back to a backup of it, and restoring one from a stick."""

from functools import partial
from pathlib import Path

import streamlit as st

from dashboard.competition.page import Page
from dashboard.html import url
from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.text import phrases
from pipeline.text.backups import describe_competition
from pipeline.usecases import competition_backups


def show(page: Page) -> None:
    visit = page.visit
    st.write(visit.t("competition.download-text"))
    st.link_button(visit.t("competition.download"), url("/competition", page.path), type="primary")
    st.write(visit.t("backup.automatic"))
    listed = {one.path: describe_competition(one, visit.language) for one in competition_backups.listed(page.path)}
    st.subheader(visit.t("backup.go-back"), anchor=False)
    label = visit.t("backup.which")
    if chosen := st.selectbox(label, listed, None, listed.__getitem__, placeholder=visit.t("choose"), width=800):
        visit.notice(visit.t("competition.go-back-text"))
        visit.button(visit.t("backup.restore"), partial(_restore, visit, chosen, page.path))


def show_restoring(visit: Visit) -> None:
    folder = visit.desk.folder
    st.subheader(visit.t("competition.get-back"), anchor=False)
    for path, backup in competition_backups.lost(folder).items():
        visit.notice(visit.t("backup.lost", file=path.name, backup=describe_competition(backup, visit.language)), "bad")
        visit.button(visit.t("backup.restore"), partial(_restore, visit, backup.path, path), key=f"lost-{path.name}")
    if not (file := st.file_uploader(visit.t("backup.choose-file"), help=visit.t("backup.choose-file-text"))):
        return
    try:
        with competition_backups.received(folder, file.name, file.getvalue()) as (backup, path):
            visit.notice(visit.t("backup.file-holds", backup=describe_competition(backup, visit.language)))
            if path.exists():
                visit.notice(visit.t("competition.go-back-text"))
            visit.button(visit.t("backup.restore"), partial(_restore, visit, backup.path, path), type="primary")
    except Refusal as refusal:
        visit.notice(phrases.refusal(refusal, visit.language), "bad")


def _restore(visit: Visit, backup: Path, path: Path) -> None:
    restored = competition_backups.restore(backup, path)
    visit.flash(visit.t("backup.restored", backup=describe_competition(restored, visit.language)), "good")
    visit.go("season", competition=path.name)
