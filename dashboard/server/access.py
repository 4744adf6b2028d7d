"""Who may do what. The guard asks here for every request, and for every message of an open page."""

from contextlib import suppress
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from dashboard.server.codes import Codes, Visitor
from dashboard.server.network import LOOPBACK
from dashboard.server.phones import Phones

OPEN = {"/enter", "/assets/style.css"}
PATHS = {
    Visitor.HELPER: {"/send", "/upload", "/outcome", "/assets/phone.js", "/assets/outbox.js", "/assets/upload.js"},
    Visitor.PUBLIC: {"/live", "/assets/live.js", "/assets/live.css", "/assets/morph.js", "/assets/vendor/idiomorph.js"},
}
LAPTOP_ONLY = {"/quit"}
ASSETS = "/assets/"  # the same for every tournament
TOURNAMENT_COOKIE = "scoresheet-tournament"  # the file's name, in hexadecimal


@dataclass(frozen=True)
class Access:
    codes: Codes
    phones: Phones
    laptop_needs_code: bool  # with --lan

    def roles(self, connection: HTTPConnection) -> set[Visitor]:
        """Those that it has in the tournament that it asks for."""
        asked, for_any = tournament_named(connection), connection.scope["path"].startswith(ASSETS)
        invitations = self.codes.invitations_in(connection.cookies)
        roles = {role for role, tournament in invitations if for_any or tournament in ("", asked)}
        if at_laptop(connection) and not self.laptop_needs_code:
            roles.add(Visitor.ORGANISER)
        if self.phones.on:
            return roles
        return roles & {Visitor.ORGANISER} if at_laptop(connection) else set()

    def allows(self, connection: HTTPConnection) -> bool:
        """What is not listed for helpers or the public is the organiser's alone."""
        path, roles = connection.scope["path"], self.roles(connection)
        if path in LAPTOP_ONLY and not at_laptop(connection):
            return False
        return path in OPEN or Visitor.ORGANISER in roles or any(path in PATHS[role] for role in roles)


def tournament_named(connection: HTTPConnection) -> str:
    """The one in the address, or else the one that this browser came in for last. Empty if there is neither."""
    name = connection.query_params.get("tournament", "")
    with suppress(ValueError):
        name = name or bytes.fromhex(connection.cookies.get(TOURNAMENT_COOKIE, "")).decode()
    return name


def at_laptop(connection: HTTPConnection) -> bool:
    """By the socket that was reached, which no header can change."""
    return bool(connection.scope["server"][0] == LOOPBACK)


def is_foreign(connection: HTTPConnection) -> bool:
    """Whether another site is behind the request: by a name of its own that it points here, or from its own page."""
    host = connection.headers.get("host", "")
    name, _, port = host.partition(":")
    if name.lower() not in ("localhost", LOOPBACK, connection.scope["server"][0]) or (port and not port.isdecimal()):
        return True
    return connection.headers.get("origin") not in (None, f"http://{host}")
