"""Writing a tournament's results as a site, a PDF and spreadsheets."""

import streamlit as st

from dashboard.published import show_published
from dashboard.visit import Visit
from pipeline.usecases import publishing


def show(visit: Visit) -> None:
    st.title(visit.t("page-publish"), anchor=False)
    folder = publishing.site_folder(visit.tournament_file)
    results, site = publishing.results_and_site(visit.tournament_file, folder)
    visit.html("publish", results=results)

    def publish(provisional: bool) -> None:
        publishing.publish(visit.tournament_file, folder, provisional=provisional, who=visit.who)

    with st.container(horizontal=True):
        done = visit.t("published")
        visit.button(visit.t("publish-final"), lambda: publish(False), done, type="primary", disabled=not results.final)
        if not results.final:
            visit.button(visit.t("publish-provisional"), lambda: publish(True), done)
    show_published(visit, visit.tournament_file, site)
