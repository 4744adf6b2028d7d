"""The live standings of every kind, and one player's card."""

import streamlit as st

from dashboard.entry_forms import entry_form
from dashboard.html import url
from dashboard.prizes import prizes_form
from dashboard.server.query import number_in
from dashboard.visit import Visit
from dashboard.widget import fresh_widget
from pipeline.usecases import roster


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
    entry = next((one for one in roster.entries(visit.tournament_file) if one.number == player), None)
    if entry is None or entry.stand_in:
        st.switch_page(visit.pages["standings"])
    fresh_widget(visit, "card", "card", {"player": str(player)})
    action = "reinstate" if entry.disqualified else "disqualify"
    with st.expander(visit.t(f"players.button-{action}"), width=600):
        entry_form(visit, player, action)
