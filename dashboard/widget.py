"""A template that answers: its buttons, keys and cells come back to Python as actions. See `assets/widget.js`."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dashboard import actions, adapter
from dashboard.fresh import PARTS
from dashboard.html import url
from dashboard.trouble import explain
from dashboard.visit import Visit
from pipeline.refusal import Refusal

Answer = Callable[[Any], object] | None
"""Takes the actions that its parameter is annotated with: see `actions.py`."""

RECEIPT = "receipt"  # in the session: how the last action went
# What the action "go" puts in the address.
PLACES = ("sheet", "player", "tool", "round", "ranking", "competition", "lines", "address")
_component = adapter.component("widget")


def widget(visit: Visit, key: str, html: str, answer: Answer = None, script: str = "", source: str = "") -> None:
    """`script` names the file in `assets` that gives the template its behaviour beyond clicks."""

    def carry_out(sent: dict[str, Any]) -> None:
        if sent["do"] == "go":
            visit.go(sent["page"], **{name: sent[name] for name in PLACES if name in sent})
        elif answer and sent["do"] != "redraw":
            answer(actions.decode(sent, actions.taken_by(answer)))

    def answered() -> None:
        if sent := st.session_state[key].get("action"):
            receipt = st.session_state[RECEIPT] = {"id": sent["id"], "done": False}
            try:
                receipt["done"] = visit.make(lambda: carry_out(sent))
            except Exception as error:
                receipt["refusal"] = explain(error, visit.language)
                receipt["typo"] = isinstance(error, Refusal) and error.key == "screen.not-a-number"

    data = {
        "html": html,
        "session": st.session_state.setdefault("session", secrets.token_hex(4)),
        "script": script,
        "source": source,
        "receipt": st.session_state.get(RECEIPT),
    }
    _component(key=key, data=data, on_action_change=answered)


def fresh_widget(
    visit: Visit, key: str, part: str, query: Mapping[str, str], answer: Answer = None, script: str = ""
) -> None:
    """One of the parts that keep themselves up to date."""
    source = url(f"/fresh/{part}", visit.tournament_file, **{**query, "language": visit.language})
    widget(visit, key, PARTS[part](visit.desk, visit.tournament_file, visit.language, query), answer, script, source)
