"""The whole web application: Streamlit's pages and our plain routes, behind one guard."""

import asyncio
import mimetypes
import socket
from contextlib import suppress
from functools import partial
from importlib import import_module

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from dashboard import adapter, shell
from dashboard.desk import Desk
from dashboard.html import render
from dashboard.language import language_of
from dashboard.server.entrance import Entrance
from dashboard.server.files import Files
from dashboard.server.guard import Guard
from dashboard.server.phones import UVICORN
from dashboard.server.sites import Sites
from dashboard.server.start import RUNNING
from dashboard.server.tournament_files import TournamentFiles
from dashboard.server.uploads import Uploads
from dashboard.trouble import explain
from pipeline.refusal import Refusal


def application(desk: Desk) -> st.App:
    adapter.configure()
    import_module("polars")  # for the standings; now nobody is waiting on a key
    mimetypes.add_type("text/javascript", ".js")  # the registry of some Windows laptops says text/plain
    entrance, uploads, files = Entrance(desk), Uploads(desk), Files(desk)
    routes = [
        Route("/enter", entrance.enter),
        Route("/renew", entrance.renew, methods=["POST"]),
        Route("/quit", partial(_quit, desk), methods=["POST"]),
        Route("/send", uploads.page),
        Route("/upload", uploads.upload, methods=["POST"]),
        Route("/outcome", uploads.outcome),
        Route("/live", files.live),
        Route("/fresh/{part}", files.fresh),
        Route("/page.jpg", files.page),
        Route("/original.jpg", files.original),
        Route("/sheets.pdf", files.score_sheets),
        Route("/seating.pdf", files.seating_list),
        Route("/tournament.sqlite", TournamentFiles(desk).download),
        Route("/competition", TournamentFiles(desk).download_competition),
        Route("/restore", TournamentFiles(desk).upload, methods=["POST"]),
        Route("/crops.zip", files.crops),
        Route("/site.zip", Sites(desk).zipped),
        Route("/site/{tournament}/{name:path}", Sites(desk).file),
        Mount("/assets", StaticFiles(packages=[("dashboard", "assets")])),
    ]
    return st.App(
        partial(shell.show, desk),
        routes=routes,
        middleware=[Middleware(Guard, access=desk.access)],
        exception_handlers={Refusal: _refused, OSError: _refused, ClientDisconnect: _gone, 500: _refused},
        on_script_error=shell.show_error,
    )


def run(app: st.App, desk: Desk, listener: socket.socket) -> None:
    """Until Quit or a signal."""
    _LaptopServer(app, desk).run([listener])


class _LaptopServer(uvicorn.Server):
    def __init__(self, app: st.App, desk: Desk) -> None:
        super().__init__(uvicorn.Config(app, **UVICORN))
        self.app = app
        self.desk = desk

    async def main_loop(self) -> None:
        phones = asyncio.create_task(self.desk.phones.serve(self.app))
        await super().main_loop()
        phones.cancel()
        with suppress(asyncio.CancelledError):
            await phones

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self.desk.quitting.is_set()


def _quit(desk: Desk, request: Request) -> Response:
    with suppress(OSError):  # from now on a second start waits for this one to end, and takes over
        (desk.folder / RUNNING).unlink()
    desk.quitting.set()
    return HTMLResponse(render("stopped", language_of(request.headers, request.query_params.get("language"))))


def _refused(request: Request, error: Exception) -> Response:
    language = language_of(request.headers, request.query_params.get("language"))
    return PlainTextResponse(explain(error, language), 422 if isinstance(error, Refusal) else 500)


def _gone(_request: Request, _error: ClientDisconnect) -> Response:
    """A phone that walked out of range. It was told nothing, so it will send again."""
    return Response(status_code=400)
