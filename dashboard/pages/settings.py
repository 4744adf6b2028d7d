"""A tournament's particulars and its rules' settings."""

import datetime
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from dashboard import stakes
from dashboard.trouble import explain
from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.tournament.dates import iso_date
from pipeline.usecases import tournaments
from pipeline.usecases.stakes import without_stakes
from pipeline.usecases.view_models import Overview
from pipeline.wording import LANGUAGES, say

MOST_LETTERS = 120


def show(visit: Visit) -> None:
    st.title(visit.t("page-settings"), anchor=False)
    start = _as_opened(visit)
    tournament, form = start.tournament, visit.key(f"settings-{start.version}")
    with st.container(width=800):
        name = st.text_input(visit.t("tournament-name"), tournament.name, max_chars=MOST_LETTERS, key=f"{form}-name")
        date, place, language = particulars(visit, form, tournament.date, tournament.place, tournament.language)
        chosen = choose(visit, form, tournament.settings, tournaments.setting_choices(visit.tournament_file))
        own_stakes = stakes.ask(visit, form)

        def save() -> None:
            try:
                details: dict[str, Any] = {"name": name, "date": date, "place": place, "language": language}
                settings = chosen | own_stakes()
                tournaments.change(visit.tournament_file, start.version, settings=settings, who=visit.who, **details)
            finally:  # with the next run, the form shows what is stored now, by us or by somebody else
                if tournaments.overview(visit.tournament_file).version != start.version:
                    st.session_state.pop(visit.key("settings"), None)

        st.write(visit.t("settings-text"))
        visit.button(visit.t("save"), save, visit.t("settings-saved"), type="primary")


def _as_opened(visit: Visit) -> Overview:
    """The form keeps its values and its version while it is on the screen, whatever another browser saves."""
    start: Overview | None = st.session_state.get(visit.key("settings"))
    if start is None or f"{visit.key(f'settings-{start.version}')}-name" not in st.session_state:
        start = st.session_state[visit.key("settings")] = visit.overview
    return start


def particulars(visit: Visit, form: str, date: str, place: str, language: str) -> tuple[str, str, str]:
    """The date is typed as text: Streamlit's own box drops in silence what it does not understand."""
    left, right = st.columns(2)
    with left:
        date = st.text_input(visit.t("date"), _day_first(date), max_chars=MOST_LETTERS, key=f"{form}-date")
        try:
            understood = _day_first(iso_date(date))
            if understood != date.strip():
                st.caption(visit.t("settings.understood", date=understood))
        except Refusal as refusal:
            visit.notice(explain(refusal, visit.language), "bad")
    place = right.text_input(visit.t("place"), place, max_chars=MOST_LETTERS, key=f"{form}-place")
    languages = list(LANGUAGES)
    language = st.selectbox(
        visit.t("print-language"), languages, languages.index(language), LANGUAGES.__getitem__, key=f"{form}-language"
    )
    return date, place, language


def _day_first(date: str) -> str:
    with suppress(ValueError):
        return datetime.date.fromisoformat(date).strftime("%d.%m.%Y")
    return date


def choose(visit: Visit, form: str, now: Mapping[str, Any], choices: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """A box for each of the game's settings, by the kind of its value."""

    def word(choice: str) -> str:
        return say(f"rules.choice-{choice}", visit.language)

    chosen: dict[str, Any] = {}
    for name, value in without_stakes(now).items():
        label, key = say(f"rules.setting-{name}", visit.language), f"{form}-{name}"
        if name in choices:
            chosen[name] = st.selectbox(label, choices[name], format_func=word, key=key)
        elif isinstance(value, bool):
            chosen[name] = st.checkbox(label, value, key=key)
        elif isinstance(value, int):
            chosen[name] = st.number_input(label, 1, value=value, key=key)
        else:
            chosen[name] = [
                column.number_input(
                    label, 0, value=part, key=f"{key}-{at}", label_visibility="hidden" if at else "visible"
                )
                for at, (column, part) in enumerate(
                    zip(st.columns(len(value), vertical_alignment="bottom"), value, strict=True)
                )
            ]
    return chosen
