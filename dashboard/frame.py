"""The browser's side of the shell: styles, messages, and the choices that hold in a new tab. See `assets/frame.js`."""

from pathlib import Path
from urllib.parse import unquote

import streamlit as st

from dashboard import adapter
from dashboard.language import LANGUAGE_COOKIE, language_of
from dashboard.visit import Visit
from dashboard.widget import RECEIPT

WHO_COOKIE = "scoresheet-who"
STYLES = ["pages.css", *sorted(f"styles/{path.name}" for path in Path(__file__).parent.glob("assets/styles/*.css"))]
_component = adapter.component("frame")


def chosen_language() -> str:
    return language_of(st.context.headers, st.session_state.get(LANGUAGE_COOKIE))


def chosen_name() -> str:
    return str(st.session_state.get(WHO_COOKIE, unquote(st.context.cookies.get(WHO_COOKIE, "")))).strip()


def remember(cookie: str, box: str) -> None:
    """A box's callback."""
    st.session_state[cookie] = st.session_state[box]


def show(visit: Visit) -> None:
    # These take the place of Streamlit's own English words: see `adapter.css`.
    wording = f'--upload: "{visit.t("choose-file")}"; --lost: "{visit.t("connection-lost")}"'
    imports = "".join(f'@import "/assets/{name}";' for name in STYLES)
    st.html(f"<style>{imports} :root {{ {wording} }}</style>")
    if "flash" in st.session_state:  # kept, as a run may be cut short; the browser shows each once
        st.session_state["last-flash"] = st.session_state.pop("flash")
    data = {
        "language": visit.language,
        "flash": st.session_state.get("last-flash"),
        "receipt": st.session_state.get(RECEIPT),
        "cookies": {name: st.session_state[name] for name in (LANGUAGE_COOKIE, WHO_COOKIE) if name in st.session_state},
        "words": {
            "close": visit.t("close"),
            "pageChanged": visit.t("page-changed"),
            "perhapsLost": visit.t("frame.perhaps-lost"),
            "lineNotSaved": visit.t("frame.line-not-saved", cells="{}"),
        },
    }
    _component(key="frame", data=data)
