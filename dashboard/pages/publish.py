"""Writing the results for the world."""

from urllib.parse import quote

import streamlit as st

from dashboard.html import url
from dashboard.server.files import site_folder
from dashboard.visit import Visit
from pipeline.usecases import standings


def show(visit: Visit) -> None:
    st.title(visit.t("page-publish"), anchor=False)
    results, folder = standings.results(visit.event), site_folder(visit.event)
    visit.html("publish", results=results)
    with st.container(horizontal=True):
        final = st.button(visit.t("publish-final"), type="primary", disabled=not results.final)
        provisional = not results.final and st.button(visit.t("publish-provisional"))
    if final or provisional:
        with st.spinner(visit.t("publishing")):
            done = visit.t("published")
            visit.attempt(lambda: standings.publish(visit.event, folder, provisional=provisional, who=visit.who), done)
        st.rerun()
    if (folder / "index.html").exists():
        st.subheader(visit.t("last-published"), anchor=False)
        with st.container(horizontal=True):
            site = f"/site/{quote(visit.event.name)}"
            st.link_button(visit.t("open-site"), f"{site}/index.html")
            for kind in ("pdf", "xlsx", "csv"):
                st.link_button(kind.upper(), f"{site}/results.{kind}")
            st.link_button(visit.t("site-zip"), url("/site.zip", visit.event))
        visit.html("folder", label=visit.t("site-folder"), folder=folder)
