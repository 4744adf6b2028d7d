"""The switch for phones, and the codes that let them in."""

import streamlit as st

from dashboard.server.codes import Visitor
from dashboard.visit import Visit
from dashboard.widget import fresh_widget


def show(visit: Visit) -> None:
    st.title(visit.t("page-phones"), anchor=False)
    phones = visit.desk.phones
    if not phones.on:
        visit.html("phones-off")
        visit.button(visit.t("phones.switch-on"), lambda: phones.switch(True), type="primary")
        return
    roles = [Visitor.HELPER, Visitor.ORGANISER] if visit.loose else [Visitor.HELPER, Visitor.PUBLIC, Visitor.ORGANISER]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # One code at a time, so that a helper at the laptop does not see the organiser's.
        role = st.radio(
            visit.t("phones.code-for"),
            roles,
            format_func=lambda role: visit.t(f"phones.role-{role}"),
            horizontal=True,
            width="stretch",
        )
        if visit.at_laptop:  # any other browser would shut itself out
            visit.button(visit.t("phones.switch-off"), lambda: phones.switch(False))
    fresh_widget(visit, "invitation", "invitation", {"role": role, "address": st.query_params.get("address", "")})
    with st.expander(visit.t("phones.renew-title")):
        st.write(visit.t("phones.renew-text"))
        visit.html("renew")
