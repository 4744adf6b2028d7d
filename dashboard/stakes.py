"""The form for a club's own stakes, big points and penalties."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dashboard.visit import Visit
from pipeline.usecases import stakes

BOXES_ABREAST = 2


def ask(visit: Visit, form: str) -> Callable[[], dict[str, Any]]:
    """Gives what makes settings of the boxes, which refuses a typo. A game that lists no stakes gets no form."""
    resets = f"{form}-resets"
    now = stakes.stakes(visit.tournament_file, as_in_rules_file=resets in st.session_state)
    if not (now.hands or now.big_points or now.penalties):
        return dict
    key = f"{form}-stakes-{st.session_state.get(resets, 0)}"  # new boxes after each reset
    with st.expander(visit.t("settings.stakes" if now.big_points else "rules.setting-stakes"), key="stakes"):
        rows = _hands(visit, key, now)
        places = [visit.t("settings.place-n", n=place + 1) for place in range(len(now.big_points))]
        big_points = _numbers(visit, f"{key}-big", "big_points", places, list(now.big_points))
        spans = [visit.t("settings.from-hand", n=penalty.from_hand) for penalty in now.penalties]
        penalties = _numbers(visit, f"{key}-penalty", "penalties", spans, [one.points for one in now.penalties])
        if st.button(visit.t("settings.reset")):
            st.session_state[resets] = st.session_state.get(resets, 0) + 1
            st.rerun()
    return partial(stakes.as_settings, visit.tournament_file, rows, big_points, penalties)


def _hands(visit: Visit, key: str, now: stakes.Stakes) -> list[str]:
    if now.hands:
        st.write(visit.t("settings.stakes-text"))
    rows = []
    for at, hand in enumerate(now.hands):
        if at % BOXES_ABREAST == 0:
            columns = st.columns(BOXES_ABREAST)
        label = hand.name or str(at + 1)
        if hand.can_be_lost:
            label = visit.t("settings.can-be-lost", name=label)
        with columns[at % BOXES_ABREAST]:
            visit.html("box-label", text=label)  # a name from a club's rules file must not be taken for Markdown
            typed = st.text_area(label, hand.rows, height="content", key=f"{key}-{at}", label_visibility="collapsed")
            rows.append(typed or "")
    return rows


def _numbers(visit: Visit, key: str, setting: str, labels: list[str], values: list[int]) -> list[int]:
    if not values:
        return []
    st.markdown(f"**{visit.t(f'rules.setting-{setting}')}**")
    boxes = enumerate(zip(st.columns(len(values)), labels, values, strict=True))
    return [column.number_input(label, 0, value=value, key=f"{key}-{at}") for at, (column, label, value) in boxes]
