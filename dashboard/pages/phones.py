"""The codes that let phones in."""

from base64 import b64encode

import streamlit as st
import zxingcpp

from dashboard.html import url
from dashboard.server import network
from dashboard.server.codes import Role
from dashboard.visit import Visit


def show(visit: Visit) -> None:
    st.title(visit.t("page-phones"), anchor=False)
    codes = visit.desk.codes
    if codes is None:
        visit.html("no-lan")
        return
    addresses = network.addresses(visit.desk.address)
    if not addresses:
        visit.notice(visit.t("no-network"), "bad")
        return
    roles = [Role.HELPER, Role.ORGANISER] if visit.loose else [Role.HELPER, Role.PUBLIC, Role.ORGANISER]
    # One code at a time, so that a helper at the laptop does not see the organiser's.
    role = st.radio(visit.t("code-for"), roles, format_func=lambda role: visit.t(f"role-{role}"), horizontal=True)
    address = addresses[0] if len(addresses) == 1 else st.selectbox(visit.t("which-address"), addresses, width=600)
    home, code = f"http://{address}:{visit.desk.port}", codes.code(role)
    picture = _qr_code(url(f"{home}/enter", visit.tournament_file, code=code))
    visit.html("phones", role=role, home=home, code=code, picture=picture)
    with st.expander(visit.t("renew-title")):
        st.write(visit.t("renew-text"))
        visit.html("renew")


def _qr_code(link: str) -> str:
    svg = zxingcpp.create_barcode(link, zxingcpp.BarcodeFormat.QRCode).to_svg(scale=8)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
