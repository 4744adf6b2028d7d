"""Coming in with a code, typed or from a QR code."""

from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from dashboard.html import render
from dashboard.language import language_of
from dashboard.server.codes import Codes, Role
from dashboard.server.guard import HOMES
from dashboard.server.rate import Rate, device
from pipeline.wording import say

WRONG_CODES_A_MINUTE = 5
STAYS_IN = 3 * 24 * 3600  # seconds: a weekend's tournament


class Entrance:
    def __init__(self, codes: Codes | None) -> None:
        self.codes = codes
        self.wrong = Rate(WRONG_CODES_A_MINUTE)

    async def enter(self, request: Request) -> Response:
        if self.codes is None:
            return RedirectResponse(HOMES[Role.ORGANISER], 303)
        language = language_of(request.headers)
        code = request.query_params.get("code")
        if not code:
            return HTMLResponse(render("enter", language, problem=""))
        if wait := self.wrong.wait(device(request)):  # the right code waits too, or guessing would go on at full speed
            page = render("enter", language, problem=say("server.wait", language, count=wait))
            return HTMLResponse(page, 429, {"Retry-After": str(wait)})
        role = self.codes.role_of(code)
        if role is None:
            self.wrong.count(device(request))
            return HTMLResponse(render("enter", language, problem=say("server.wrong-code", language)), 403)
        tournament_file = request.query_params.get("tournament")
        return _let_in(
            self.codes,
            role,
            HOMES[role] + (f"?{urlencode({'tournament': tournament_file})}" if tournament_file else ""),
        )

    async def renew(self, _request: Request) -> Response:
        """New codes. Only the browser that asked for them stays in."""
        if self.codes is None:
            raise HTTPException(404)
        self.codes.renew()
        return _let_in(self.codes, Role.ORGANISER, "/phones")


def _let_in(codes: Codes, role: Role, address: str) -> Response:
    response = RedirectResponse(address, 303)
    response.set_cookie(role.cookie, codes.token(role), max_age=STAYS_IN, httponly=True, samesite="lax")
    return response
