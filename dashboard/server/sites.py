"""The published sites of tournaments and competitions, to look at and to download."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from dashboard.desk import Desk
from dashboard.server.downloads import download
from pipeline.usecases import competitions
from pipeline.usecases.publishing import site_folder


class Sites:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def file(self, request: Request) -> Response:
        folder = self._folder(request.path_params["tournament"])
        path = folder
        for part in request.path_params["name"].split("/"):  # each is looked up, never made into a path
            if not path.is_dir() or not (found := [one for one in path.iterdir() if one.name == part]):
                raise HTTPException(404)
            path = found[0]
        if not path.is_file():
            raise HTTPException(404)
        return FileResponse(path, headers={"Cache-Control": "no-cache"})

    def zipped(self, request: Request) -> Response:
        folder, packed = self._folder(request.query_params.get("tournament")), BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for path in filter(Path.is_file, folder.rglob("*")):
                archive.write(path, path.relative_to(folder))
        return download(packed.getvalue(), f"{folder.name}-results.zip", "application/zip")

    def _folder(self, name: str | None) -> Path:
        competition = next((path for path in competitions.files_in(self.desk.folder) if path.name == name), None)
        return site_folder(competition or self.desk.tournament_file(name))
