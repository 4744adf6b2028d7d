"""A template that answers: its buttons, keys and cells come back to Python as actions. See `assets/widget.js`."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard.visit import Visit

Action = dict[str, Any]
"""`do` names it. The rest is the `data-` attributes around the button, and the fields of its group as lists."""

LOADER = """
const { mount } = await import(location.origin + "/assets/widget.js");
export default mount;
"""
_component = st.components.v2.component("scoresheet", js=LOADER, isolate_styles=False)


def widget(
    visit: Visit, key: str, html: str, answer: Callable[[Action], object] | None = None, script: str = ""
) -> None:
    """`script` names the file in `assets` that gives the template its behaviour beyond clicks."""

    def carry_out(action: Action) -> None:
        receipt = st.session_state[f"{key}-receipt"] = {"id": action["id"], "done": False}
        if action["do"] == "go":
            visit.go(action["page"], **{name: action[name] for name in ("sheet", "player", "tool") if name in action})
        elif answer:
            answer(action)
        receipt["done"] = True

    def answered() -> None:
        if action := st.session_state[key].get("action"):
            visit.attempt(lambda: carry_out(action))

    data = {"html": html, "script": script, "receipt": st.session_state.get(f"{key}-receipt")}
    _component(key=key, data=data, on_action_change=answered)
