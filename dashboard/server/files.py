"""What goes out beside the pages: pictures, prints, downloads and the standings for the hall."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from dashboard import projector
from dashboard.desk import Desk
from dashboard.fresh import PARTS
from dashboard.html import url
from dashboard.language import language_of
from dashboard.server.downloads import download
from dashboard.server.entrance import tournament_of
from dashboard.server.query import optional_number, required_number
from pipeline.usecases import crops, printing, sheets


class Files:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def page(self, request: Request) -> Response:
        sheet, photo = required_number(request, "sheet"), required_number(request, "photo")
        return _picture(sheets.page_jpeg(self._tournament_file(request), sheet, photo))

    def original(self, request: Request) -> Response:
        sheet, photo = required_number(request, "sheet"), required_number(request, "photo")
        return _picture(sheets.original_jpeg(self._tournament_file(request), sheet, photo))

    def score_sheets(self, request: Request) -> Response:
        tournament_file, round = self._tournament_file(request), required_number(request, "round")
        pdf = printing.sheets_pdf(
            tournament_file,
            round,
            evening="evening" in request.query_params,
            only_stale="stale" in request.query_params,
        )
        return _pdf(pdf, f"{tournament_file.stem}-sheets-{round}.pdf")

    def seating_list(self, request: Request) -> Response:
        tournament_file = self._tournament_file(request)
        return _pdf(
            printing.seating_pdf(tournament_file, optional_number(request, "round")),
            f"{tournament_file.stem}-seating.pdf",
        )

    def crops(self, request: Request) -> Response:
        tournament_file = self._tournament_file(request)
        return download(crops.export_crops(tournament_file), f"{tournament_file.stem}-crops.zip", "application/zip")

    def fresh(self, request: Request) -> Response:
        if request.path_params["part"] not in PARTS:
            raise HTTPException(404)
        part, query = PARTS[request.path_params["part"]], request.query_params
        return HTMLResponse(
            part(self.desk, self._tournament_file(request), language_of(request.headers, query.get("language")), query)
        )

    def live(self, request: Request) -> Response:
        if not request.query_params.get("tournament"):
            return RedirectResponse(url("/live", self._tournament_file(request)), 303)
        language = language_of(request.headers, request.query_params.get("language"))
        return HTMLResponse(projector.page(self.desk, self._tournament_file(request), language))

    def _tournament_file(self, request: Request) -> Path:
        return tournament_of(request, self.desk)


def _picture(jpeg: bytes | None) -> Response:
    if jpeg is None:
        raise HTTPException(404)
    # The address changes with the picture, so the review queue can fetch the next ones ahead.
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=600"})


def _pdf(data: bytes, name: str) -> Response:
    return download(data, name, "application/pdf", inline=True)
