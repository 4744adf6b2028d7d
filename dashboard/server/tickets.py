"""A ticket lets the browser that sent a file, and no other, ask what became of it.

It is a hash of the file's contents, keyed by that browser's cookie. So it needs no list on the laptop, outlives a
restart and new codes, and is void if a restored backup gives the file's number to another.
"""

import hmac
import re
import secrets
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from pipeline.usecases import sent

SENDER_COOKIE = "scoresheet-sender"
SENDER_SECONDS = 365 * 24 * 3600


def name_sender(request: Request, response: Response) -> None:
    sender = request.cookies.get(SENDER_COOKIE, "")
    sender = sender if re.fullmatch("[0-9a-f]{32}", sender) else secrets.token_hex(16)
    response.set_cookie(SENDER_COOKIE, sender, max_age=SENDER_SECONDS, httponly=True, samesite="lax")


def issue(request: Request, tournament_file: Path, file: int) -> str | None:
    digest, sender = sent.digest(tournament_file, file), request.cookies.get(SENDER_COOKIE, "")
    return digest and f"{file}-{hmac.digest(sender.encode(errors='replace'), digest.encode(), 'sha256').hex()}"


def file_of(request: Request, tournament_file: Path) -> int | None:
    """The file that the request's ticket is for, if this browser sent it."""
    ticket = re.fullmatch("([0-9]{1,9})-[0-9a-f]+", request.query_params.get("ticket", ""))
    if ticket and hmac.compare_digest(ticket[0], issue(request, tournament_file, int(ticket[1])) or ""):
        return int(ticket[1])
    return None
