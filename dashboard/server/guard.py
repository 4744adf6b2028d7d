"""The one gate that every request passes, and every message of an open page's websocket."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from dashboard.language import language_of
from dashboard.server.access import ASSETS, Access, at_laptop, is_foreign
from dashboard.server.codes import Visitor
from dashboard.server.rate import device
from pipeline.wording import say

AT_LAPTOP = "x-scoresheet-at-laptop"  # set here for the pages, which see only headers
HOMES = {Visitor.ORGANISER: "/", Visitor.HELPER: "/send", Visitor.PUBLIC: "/live"}
HEADERS = {
    # Whatever slipped into a page, the browser would fetch nothing from elsewhere. Streamlit needs the rest.
    "Content-Security-Policy": "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "frame-ancestors 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = app
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        MutableHeaders(scope=scope)[AT_LAPTOP] = "yes" if at_laptop(connection) else "no"
        if not at_laptop(connection):
            self.access.phones.devices.add(device(connection))

        async def receive_while_allowed() -> Message:
            """A page's callbacks run on its websocket's messages, long after the handshake was let in."""
            message = await receive()
            if message["type"] == "websocket.receive" and not self.access.allows(connection):
                await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION})
                return {"type": "websocket.disconnect", "code": WS_1008_POLICY_VIOLATION}
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
                if scope["path"].startswith(ASSETS):  # or an update would run with the last version's scripts
                    MutableHeaders(scope=message)["Cache-Control"] = "no-cache"
            await send(message)

        answer: ASGIApp = self.app
        if refusal := self._refusal(connection):
            answer = refusal if scope["type"] == "http" else WebSocketClose(WS_1008_POLICY_VIOLATION)
        await answer(scope, receive_while_allowed, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> Response | None:
        if is_foreign(connection):
            return _forbidden("server.foreign", connection)
        if self.access.allows(connection):
            return None
        path, roles = connection.scope["path"], self.access.roles(connection)
        if path == "/" and roles:  # a phone that types the bare address again
            return RedirectResponse(HOMES[min(roles)], 303)
        if path in HOMES.values() or "text/html" in connection.headers.get("accept", ""):
            return RedirectResponse("/enter", 303)
        return _forbidden("server.no-code", connection)


def _forbidden(key: str, connection: HTTPConnection) -> Response:
    return PlainTextResponse(say(key, language_of(connection.headers)), 403)
