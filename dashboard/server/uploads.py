"""Files coming in, from the phones' page and from the dashboard's drop zone."""

from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response

from dashboard.desk import Desk
from dashboard.html import render
from dashboard.language import language_of
from dashboard.server import tickets
from dashboard.server.codes import Visitor
from dashboard.server.entrance import stay_with, tournament_of
from dashboard.server.rate import Rate, device
from pipeline.limits import MAX_FILE_BYTES, MAX_ZIP_BYTES, MEGABYTE
from pipeline.text.defaults import UNNAMED
from pipeline.usecases import intake, sent, tournaments
from pipeline.verdict.record import State
from pipeline.wording import say

LIMITS = {Visitor.HELPER: MAX_FILE_BYTES, Visitor.ORGANISER: MAX_ZIP_BYTES}
FILES_A_MINUTE = {Visitor.HELPER: 120, Visitor.ORGANISER: 1200}
FORM_BYTES = 4096  # what the form puts around the file


class Uploads:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.rates = {role: Rate(limit) for role, limit in FILES_A_MINUTE.items()}

    def page(self, request: Request) -> Response:
        if not request.query_params.get("tournament"):
            return stay_with(self._tournament_file(request), "/send")
        overview = tournaments.overview(self._tournament_file(request))
        language = language_of(request.headers)
        response = HTMLResponse(render("phone", language, overview=overview, limit=LIMITS[self._role(request)]))
        tickets.name_sender(request, response)
        return response

    async def upload(self, request: Request) -> Response:
        """Answers once the file is on disk. Size and rate are refused before a byte of it is read."""
        language, role, sender = _language(request), self._role(request), device(request)
        if "content-length" not in request.headers or "transfer-encoding" in request.headers:
            raise HTTPException(411)
        if int(request.headers["content-length"]) > LIMITS[role] + FORM_BYTES:
            return PlainTextResponse(say("server.too-large", language, megabytes=LIMITS[role] // MEGABYTE), 413)
        if wait := self.rates[role].wait(sender):
            return PlainTextResponse(say("server.wait", language, count=wait), 429, {"Retry-After": str(wait)})
        self.rates[role].count(sender)
        tournament_file = self._tournament_file(request)
        who = say("server.phone", language, address=sender)
        if role is Visitor.ORGANISER:
            who = request.query_params.get("who") or UNNAMED
        async with request.form(max_files=1, max_fields=0) as form:
            file = form.get("file")
            if not isinstance(file, UploadFile):
                raise HTTPException(400)
            name, data = file.filename or "photo", await file.read()
        receipt = await run_in_threadpool(intake.receive, tournament_file, name, data, who=who)
        self.desk.queue.wake()
        ticket = await run_in_threadpool(tickets.issue, request, tournament_file, receipt.file)
        set_aside = bool(receipt.sheets) and all(sheet.state is State.SET_ASIDE for sheet in receipt.sheets)
        note = say("server.duplicate-set-aside" if set_aside else "server.duplicate", language)
        return JSONResponse({"ticket": ticket, "duplicate": receipt.duplicate, "note": note * receipt.duplicate})

    def outcome(self, request: Request) -> Response:
        """The verdicts on the sheets in one file, for the browser that sent it."""
        tournament_file = self._tournament_file(request)
        file = tickets.file_of(request, tournament_file)
        if file is None:
            raise HTTPException(404)
        outcome = sent.outcome(tournament_file, file, _language(request))
        if outcome is None:
            return JSONResponse({"state": "waiting"})
        slipped = any(view.verdict.state is State.DISCREPANCY for view in outcome.sheets)
        state = "retake" if outcome.retake else "discrepancy" if slipped else "read"
        return JSONResponse({"state": state, "html": render("verdicts", _language(request), sent=outcome)})

    def _tournament_file(self, request: Request) -> Path:
        return tournament_of(request, self.desk)

    def _role(self, request: Request) -> Visitor:
        return Visitor.ORGANISER if Visitor.ORGANISER in self.desk.access.roles(request) else Visitor.HELPER


def _language(request: Request) -> str:
    return language_of(request.headers, request.query_params.get("language"))
