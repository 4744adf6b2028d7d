"""What was published last, of a tournament or a competition: whether it still holds, and how to open it."""

from pathlib import Path
from urllib.parse import quote

import streamlit as st

from dashboard.opening import open_button
from dashboard.visit import Visit
from pipeline.usecases.publishing import Site


def show_published(visit: Visit, file: Path, site: Site | None) -> None:
    if site is None:
        return
    st.subheader(visit.t("last-published"), anchor=False)
    visit.html("published", site=site)
    address = f"/site/{quote(file.name)}"
    with st.container(horizontal=True):
        st.link_button(visit.t("open-site"), f"{address}/index.html")
        st.link_button("PDF", f"{address}/results.pdf")
        open_button(visit, visit.t("results.open-excel"), site.folder / "results.xlsx")
        open_button(visit, visit.t("results.open-folder"), site.folder)
    with st.container(horizontal=True):
        for kind in ("xlsx", "csv"):
            if (site.folder / f"results.{kind}").is_file():
                st.link_button(kind.upper(), f"{address}/results.{kind}", icon=":material/download:")
        st.link_button(visit.t("site-zip"), f"/site.zip?tournament={quote(file.name)}", icon=":material/download:")
    visit.html("folder", label=visit.t("site-folder"), folder=site.folder)
