"""The part of the Phones page that follows the network: the QR code, and whether any phone has got through."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

import zxingcpp

from dashboard.desk import Desk
from dashboard.html import render, url
from dashboard.server.codes import Visitor


def invitation(desk: Desk, tournament_file: Path, language: str, query: Mapping[str, str]) -> str:
    phones, addresses = desk.phones, desk.phones.addresses
    if not phones.on or not addresses:
        return render("no-invitation", language, on=phones.on, searching=addresses is None)
    role = next((role for role in Visitor if role == query.get("role")), Visitor.HELPER)
    address = query["address"] if query.get("address") in addresses else addresses[0]
    home, code = f"http://{address}:{phones.port}", desk.access.codes.code(role, tournament_file.name)
    picture = _qr_code(url(f"{home}/enter", tournament_file, code=code))
    return render("invitation", language, phones=phones, role=role, address=address, home=home, code=code, qr=picture)


def _qr_code(link: str) -> str:
    svg = zxingcpp.create_barcode(link, zxingcpp.BarcodeFormat.QRCode).to_svg(scale=8)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
