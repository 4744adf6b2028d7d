"""Coming in with a code, typed or from a QR code. A phone then stays with the tournament that it came in for."""

from contextlib import suppress
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from dashboard.desk import Desk
from dashboard.html import render, url
from dashboard.language import language_of
from dashboard.server import tickets
from dashboard.server.access import TOURNAMENT_COOKIE, tournament_named
from dashboard.server.codes import Invitation, Visitor
from dashboard.server.guard import HOMES
from dashboard.server.rate import Rate, device
from pipeline.refusal import Refusal
from pipeline.usecases import tournaments
from pipeline.wording import say

WRONG_CODES_A_MINUTE = 5
COOKIE_SECONDS = 3 * 24 * 3600  # a weekend's tournament


class Entrance:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.codes = desk.access.codes
        self.wrong = Rate(WRONG_CODES_A_MINUTE)

    async def enter(self, request: Request) -> Response:
        language = language_of(request.headers)
        code = request.query_params.get("code")
        if not code:
            return HTMLResponse(render("enter", language, problem=""))
        if wait := self.wrong.wait(device(request)):  # the right code waits too, or guessing would go on at full speed
            page = render("enter", language, problem=say("server.wait", language, count=wait))
            return HTMLResponse(page, 429, {"Retry-After": str(wait)})
        invitation = self.codes.invitation(code, [path.name for path in tournaments.files_in(self.desk.folder)])
        if invitation is None:
            self.wrong.count(device(request))
            return HTMLResponse(render("enter", language, problem=say("server.wrong-code", language)), 403)
        role, name = invitation
        response: Response = RedirectResponse(HOMES[role], 303)
        with suppress(Refusal):  # there may be no tournament yet
            tournament_file = self.desk.tournament_file(name or request.query_params.get("tournament"))
            response = stay_with(tournament_file, HOMES[role])
        set_cookie(response, invitation.cookie, self.codes.token(invitation))
        tickets.name_sender(request, response)
        return response

    async def renew(self, request: Request) -> Response:
        """New codes. The browser that asked for them stays in."""
        self.codes.renew()
        response = RedirectResponse(f"/phones?{request.url.query}", 303)
        organiser = Invitation(Visitor.ORGANISER)
        set_cookie(response, organiser.cookie, self.codes.token(organiser))
        return response


def stay_with(tournament_file: Path, page: str) -> Response:
    response = RedirectResponse(url(page, tournament_file), 303)
    set_cookie(response, TOURNAMENT_COOKIE, tournament_file.name.encode().hex())
    return response


def tournament_of(request: Request, desk: Desk) -> Path:
    """The one that the guard has let this request into."""
    return desk.tournament_file(tournament_named(request))


def set_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")
