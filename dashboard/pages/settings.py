"""A tournament's particulars and its rules' settings."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from dashboard.visit import Visit
from pipeline.usecases import tournaments
from pipeline.wording import LANGUAGES, say


def show(visit: Visit) -> None:
    st.title(visit.t("page-settings"), anchor=False)
    tournament, version = visit.overview.tournament, visit.overview.version
    form = visit.key(f"settings-{version}")
    seen = st.session_state.get(visit.key("settings-seen"), version)  # what was on the screen when Save was clicked
    st.session_state[visit.key("settings-seen")] = version
    with st.container(width=800):
        name = st.text_input(visit.t("tournament-name"), tournament.name, max_chars=120)
        date = datetime.date.fromisoformat(tournament.date) if tournament.date else None
        day, place, language = particulars(visit, form, date, tournament.place, tournament.language)
        chosen = choose(visit, form, tournament.settings, tournaments.setting_choices(visit.tournament_file))
        st.write(visit.t("settings-text"))
        visit.button(
            visit.t("save"),
            lambda: tournaments.change(
                visit.tournament_file,
                seen,
                name=name,
                date=day,
                place=place,
                language=language,
                settings=chosen,
                who=visit.who,
            ),
            visit.t("settings-saved"),
            type="primary",
        )


def particulars(visit: Visit, form: str, date: datetime.date | None, place: str, language: str) -> tuple[str, str, str]:
    left, right = st.columns(2)
    date = left.date_input(visit.t("date"), date, format="DD.MM.YYYY", key=f"{form}-date")
    place = right.text_input(visit.t("place"), place, max_chars=120, key=f"{form}-place")
    languages = list(LANGUAGES)
    language = st.selectbox(
        visit.t("print-language"), languages, languages.index(language), LANGUAGES.__getitem__, key=f"{form}-language"
    )
    return date.isoformat() if date else "", place, language


def choose(visit: Visit, form: str, now: Mapping[str, Any], choices: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """A box for each of the game's settings, by the kind of its value."""

    def word(choice: str) -> str:
        return say(f"rules.choice-{choice}", visit.language)

    chosen: dict[str, Any] = {}
    for name, value in now.items():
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
