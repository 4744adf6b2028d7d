"""A competition's standings, and publishing them."""

from dataclasses import replace

import streamlit as st
from markupsafe import Markup, escape

from dashboard.competition.page import Page
from dashboard.published import show_published
from pipeline.ranking.model import Standing
from pipeline.text import competitions as words
from pipeline.usecases import competition_site
from pipeline.usecases.publishing import site_folder

FIRST_LINES = 150  # chosen: a browser takes a millisecond to lay out each line of 20 tournaments


def standings(page: Page) -> None:
    season, language = page.season, page.visit.language
    ranked = season.rankings.get(st.query_params.get("ranking", "")) or next(iter(season.rankings.values()), None)

    def cells(line: Standing) -> Markup:
        """In Python, since a large season has some ten thousand of them."""
        own = words.cells(season, ranked, line, language) if ranked else {}
        return Markup("".join(f"<td>{escape(own.get(at, '–'))}</td>" for at in season.counted))

    columns = [(words.column_heading(season, at, language), one.tournament.name) for at, one in season.counted.items()]
    shown = ranked and ranked.ranking
    if shown and "lines" not in st.query_params:
        shown = replace(shown, lines=shown.lines[:FIRST_LINES])
    page.widget("standings", ranked=ranked, shown=shown, columns=columns, cells=cells)


def publish(page: Page) -> None:
    visit, folder = page.visit, site_folder(page.path)
    page.widget("publish")
    label, done = visit.t("competition.publish"), visit.t("published")
    visit.button(label, lambda: competition_site.publish(page.path, folder), done, type="primary")
    show_published(visit, page.path, competition_site.site(page.found, folder))
