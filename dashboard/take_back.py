"""The button that takes back the latest change of the roster or the seating."""

import streamlit as st

from dashboard.visit import Visit
from pipeline.usecases import history

CHANGES = (
    *("enter", "import-roster", "edit-entry", "delete-entry", "attend", "miss", "withdraw", "remove", "substitute"),
    *("disqualify", "reinstate", "seat", "draw", "swap", "import-seating"),
)


def take_back_button(visit: Visit) -> None:
    button, text = st.columns([1, 2], vertical_alignment="center")
    if change := history.latest_undoable(visit.tournament_file, CHANGES, visit.language):
        with button:
            visit.button(
                visit.t("changes.take-back"),
                lambda: history.undo(visit.tournament_file, change.id, who=visit.who),
                visit.t("changes.taken-back"),
                icon=":material/undo:",
                key=visit.key(f"take-back-{change.id}"),
                width="stretch",
            )
        with text:
            visit.html("last-change", change=change)
