"""A whole tournament or competition as one file, going out to a stick and coming back."""

from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response

from dashboard.desk import Desk
from dashboard.server.downloads import download
from pipeline.usecases import backups, competition_backups, competitions


class TournamentFiles:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def download(self, request: Request) -> Response:
        tournament_file = self.desk.tournament_file(request.query_params.get("tournament"))
        scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        backups.copy_whole(tournament_file, copy := Path(scratch.name) / tournament_file.name)
        return FileResponse(
            copy,
            headers={"Cache-Control": "no-store"},
            media_type="application/vnd.sqlite3",
            filename=copy.name,
            background=BackgroundTask(scratch.cleanup),
        )

    def download_competition(self, request: Request) -> Response:
        for path in competitions.files_in(self.desk.folder):
            if path.name == request.query_params.get("tournament"):
                response = download(competition_backups.download(path), path.name, "application/vnd.sqlite3")
                response.headers["Cache-Control"] = "no-store"
                return response
        raise HTTPException(404)

    async def upload(self, request: Request) -> Response:
        """By way of the disk: with its photos, a tournament can be larger than the laptop's memory."""
        async with request.form(max_files=1, max_fields=0) as form:
            file = form.get("file")
            if not isinstance(file, UploadFile):
                raise HTTPException(400)
            ticket = await run_in_threadpool(backups.receive, self.desk.folder, file.filename or "", file.file)
        return JSONResponse({"ticket": ticket})
