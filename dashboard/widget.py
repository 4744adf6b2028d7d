"""A template that answers: its buttons, keys and cells come back to Python as actions. See `assets/widget.js`."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dashboard import actions
from dashboard.fresh import PARTS
from dashboard.html import url
from dashboard.visit import Visit

Action = dict[str, Any]
"""`do` names it. The rest is the `data-` attributes around the button, and the fields of its group as lists."""
Answer = Callable[[Any], object] | None

PLACES = ("sheet", "player", "tool", "round", "ranking", "address")  # what the action "go" puts in the address
LOADER = """
const { mount } = await import(location.origin + "/assets/widget.js");
export default mount;
"""
_component = st.components.v2.component("scoresheet", js=LOADER, isolate_styles=False)


def widget(visit: Visit, key: str, html: str, answer: Answer = None, script: str = "", source: str = "") -> None:
    """`script` names the file in `assets` that gives the template its behaviour beyond clicks."""

    def carry_out(action: Action) -> None:
        receipt = st.session_state[f"{key}-receipt"] = {"id": action["id"], "done": False}
        if action["do"] == "go":
            visit.go(action["page"], **{name: action[name] for name in PLACES if name in action})
        elif answer and action["do"] != "look":  # which only asks for the page to be drawn again
            untyped = next(iter(answer.__annotations__.values()), Action) == Action
            sent = {name: value for name, value in action.items() if name != "id" and value is not None}
            answer(action if untyped else actions.decode(sent, actions.taken_by(answer)))
        receipt["done"] = True

    def answered() -> None:
        if action := st.session_state[key].get("action"):
            visit.attempt(lambda: carry_out(action))

    session = st.session_state.setdefault("session", secrets.token_hex(4))
    data = {
        "html": html,
        "session": session,
        "script": script,
        "source": source,
        "receipt": st.session_state.get(f"{key}-receipt"),
    }
    _component(key=key, data=data, on_action_change=answered)


def fresh_widget(
    visit: Visit, key: str, part: str, query: Mapping[str, str], answer: Answer = None, script: str = ""
) -> None:
    """One of the parts that keep themselves up to date."""
    source = url(f"/fresh/{part}", visit.tournament_file, **{**query, "language": visit.language})
    widget(visit, key, PARTS[part](visit.desk, visit.tournament_file, visit.language, query), answer, script, source)
