"""Who may do what. The guard asks here for every request, and for every message of an open page."""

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


@dataclass(frozen=True)
class Access:
    codes: Codes
    phones: Phones
    laptop_needs_code: bool  # with --lan

    def roles(self, connection: HTTPConnection) -> set[Visitor]:
        roles = self.codes.roles_in(connection.cookies)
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
