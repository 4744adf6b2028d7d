"""Writing the results for the world."""

from urllib.parse import quote

import streamlit as st

from dashboard.html import url
from dashboard.server.files import site_folder
from dashboard.visit import Visit
from pipeline.usecases import standings


def show(visit: Visit) -> None:
    st.title(visit.t("page-publish"), anchor=False)
    results, folder = standings.results(visit.tournament_file), site_folder(visit.tournament_file)
    visit.html("publish", results=results)

    def publish(provisional: bool) -> None:
        standings.publish(visit.tournament_file, folder, provisional=provisional, who=visit.who)

    with st.container(horizontal=True):
        done = visit.t("published")
        visit.button(visit.t("publish-final"), lambda: publish(False), done, type="primary", disabled=not results.final)
        if not results.final:
            visit.button(visit.t("publish-provisional"), lambda: publish(True), done)
    if (folder / "index.html").exists():
        st.subheader(visit.t("last-published"), anchor=False)
        with st.container(horizontal=True):
            site = f"/site/{quote(visit.tournament_file.name)}"
            st.link_button(visit.t("open-site"), f"{site}/index.html")
            for kind in ("pdf", "xlsx", "csv"):
                st.link_button(kind.upper(), f"{site}/results.{kind}")
            st.link_button(visit.t("site-zip"), url("/site.zip", visit.tournament_file))
        visit.html("folder", label=visit.t("site-folder"), folder=folder)
