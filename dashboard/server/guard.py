"""The one gate that every request and websocket passes. What it does not list is the organiser's alone."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from dashboard.language import language_of
from dashboard.server.codes import Codes, Role
from pipeline.wording import say

OPEN = {"/enter", "/assets/style.css"}
PATHS = {
    Role.HELPER: {"/send", "/upload", "/outcome", "/assets/phone.js", "/assets/upload.js"},
    Role.PUBLIC: {"/live", "/assets/live.js"},
}
HOMES = {Role.ORGANISER: "/", Role.HELPER: "/send", Role.PUBLIC: "/live"}
HEADERS = {
    # Whatever slipped into a page, the browser would fetch nothing from elsewhere. Streamlit needs the rest.
    "Content-Security-Policy": "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "frame-ancestors 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, codes: Codes | None) -> None:
        self.app = app
        self.codes = codes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer: ASGIApp = self.app
        if refusal := self.refusal(HTTPConnection(scope)):
            answer = refusal if scope["type"] == "http" else WebSocketClose(1008)
        await answer(scope, receive, send_with_headers)

    def refusal(self, connection: HTTPConnection) -> Response | None:
        if is_foreign(connection):
            return _forbidden("server.foreign", connection)
        path = connection.scope["path"]
        roles = self.codes.roles_in(connection.cookies) if self.codes else {Role.ORGANISER}
        if path in OPEN or Role.ORGANISER in roles or any(path in PATHS[role] for role in roles):
            return None
        if path in HOMES.values():
            return RedirectResponse("/enter", 303)
        return _forbidden("server.no-code", connection)


def is_foreign(connection: HTTPConnection) -> bool:
    """Whether another site is behind the request: by a name of its own that it points here, or from its own page."""
    host = connection.headers.get("host", "")
    name, _, port = host.partition(":")
    reached_at = connection.scope["server"][0]
    if name.lower() not in ("localhost", "127.0.0.1", reached_at) or (port and not port.isdecimal()):
        return True
    return connection.headers.get("origin") not in (None, f"http://{host}")


def _forbidden(key: str, connection: HTTPConnection) -> Response:
    return PlainTextResponse(say(key, language_of(connection.headers)), 403)
