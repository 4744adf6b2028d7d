"""The access codes: the organiser's, and for each tournament the helpers' and the public's."""

import hmac
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no I, L, O, 0 or 1, which are mistaken for each other
LENGTH = 12
SECRET_BYTES = 32
COOKIE_PREFIX = "scoresheet-"


class Visitor(StrEnum):
    ORGANISER = "organiser"
    HELPER = "helper"
    PUBLIC = "public"


class Invitation(NamedTuple):
    role: Visitor
    tournament: str = ""  # its file's name; empty for all of the folder's

    @property
    def cookie(self) -> str:
        """Each has a cookie of its own, so that a phone can be let into several tournaments at once."""
        return COOKIE_PREFIX + "-".join(filter(None, (self.role, self.tournament.encode().hex())))


class Codes:
    """Codes follow from one secret in the data folder, so phones stay let in when the laptop restarts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / "access.key"
        self.secret = self.file.read_bytes() if self.file.exists() else b""
        if len(self.secret) != SECRET_BYTES:
            self.renew()

    def renew(self) -> None:
        """Shuts out everyone who came in with an old code."""
        secret = secrets.token_bytes(SECRET_BYTES)
        self.file.touch(mode=0o600)
        self.file.write_bytes(secret)
        self.secret = secret

    def code(self, role: Visitor, tournament: str = "") -> str:
        """It opens only the tournament with that file name. With no name, as `--lan` prints it, it opens any."""
        derived = self._derived(f"code {role}", "" if role is Visitor.ORGANISER else tournament)
        letters = "".join(ALPHABET[byte % len(ALPHABET)] for byte in derived[:LENGTH])
        return "-".join(letters[start : start + 4] for start in range(0, LENGTH, 4))

    def token(self, invitation: Invitation) -> str:
        """What the cookie holds. It is too long to guess, so only typed codes need slowing."""
        role, tournament = invitation
        return self._derived(f"token {role}", tournament).hex()

    def invitation(self, typed: str, tournaments: Iterable[str]) -> Invitation | None:
        """The role and the tournament that a code is for."""
        invitations = (Invitation(role, tournament) for tournament in ("", *tournaments) for role in Visitor)
        return next((one for one in invitations if _same(_letters(typed), _letters(self.code(*one)))), None)

    def invitations_in(self, cookies: Mapping[str, str]) -> set[Invitation]:
        named = ((_invitation_named(name), token) for name, token in cookies.items())
        return {one for one, token in named if one and _same(token, self.token(one))}

    def _derived(self, purpose: str, tournament: str) -> bytes:
        """A tournament's key goes into it, since a deleted one's file name may be given to another."""
        if tournament:
            from pipeline.usecases.tournaments import key_of_file_named  # late, so that a second start comes at once

            purpose += f" {tournament} {key_of_file_named(self.folder, tournament)}"
        return hmac.digest(self.secret, purpose.encode(errors="replace"), "sha256")


def _invitation_named(cookie: str) -> Invitation | None:
    role, _, tournament = cookie.removeprefix(COOKIE_PREFIX).partition("-")
    with suppress(ValueError):
        return Invitation(Visitor(role), bytes.fromhex(tournament).decode())
    return None


def _letters(code: str) -> str:
    return "".join(filter(str.isalnum, code.upper()))


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())
