"""A file that goes to the browser under a name."""

from urllib.parse import quote

from starlette.responses import Response


def download(data: bytes, name: str, media_type: str, *, inline: bool = False) -> Response:
    """An `inline` file is shown by the browser, not saved."""
    disposition = f"{'inline' if inline else 'attachment'}; filename*=utf-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
