"""The live standings of every kind, and one player's card."""

import streamlit as st

from dashboard.html import url
from dashboard.prizes import prizes_form
from dashboard.server.query import number_in
from dashboard.visit import Visit
from dashboard.widget import fresh_widget, widget
from pipeline.usecases import standings


def show(visit: Visit) -> None:
    player = number_in(st.query_params, "player")
    if player is not None:
        _card(visit, player)
        return
    st.title(visit.t("page-standings"), anchor=False)
    with st.container(horizontal=True):
        address = url("/live", visit.tournament_file, language=visit.overview.tournament.language)
        st.link_button(visit.t("projector"), address, icon=":material/cast:")
        visit.next_step("publish", visit.t("next-publish"))
    prizes_form(visit)
    fresh_widget(visit, "rankings", "rankings", st.query_params.to_dict())


def _card(visit: Visit, player: int) -> None:
    results = standings.results(visit.tournament_file)
    standing = next((line for line in results.players if line.number == player), None)
    if standing is None:
        st.switch_page(visit.pages["standings"])
    tables = [table for table in results.tables if player in table.players]
    widget(visit, "card", visit.render("card", results=results, standing=standing, tables=tables))
