"""The one dialog that shows what a change would do, before it is made."""

import streamlit as st

from dashboard.visit import Visit
from pipeline.text.consequences import sections
from pipeline.usecases.trial import accepting


def ask_to_confirm(visit: Visit) -> None:
    """Opens the dialog if `Visit.attempt` has held a change back."""
    if visit.open_tournament is None or (key := visit.key("unconfirmed")) not in st.session_state:
        return
    change, done, consequences = st.session_state[key]

    def forget() -> None:
        st.session_state.pop(key, None)

    @st.dialog(visit.t("changes.title"), width="medium", on_dismiss=forget)
    def dialog() -> None:
        visit.html("consequences", sections=sections(consequences, visit.language))
        with st.container(horizontal=True):
            agreed = st.button(visit.t("changes.go-ahead"), type="primary")
            cancelled = st.button(visit.t("changes.cancel"))
        if agreed or cancelled:
            # The second of a double click finds nothing held back.
            if st.session_state.pop(key, None) and agreed:
                with accepting(consequences):
                    visit.attempt(change, done)
            st.rerun()

    dialog()
