"""What one running server holds for all its visitors."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dashboard.server.access import Access
from dashboard.server.phones import Phones
from pipeline.refusal import Refusal
from pipeline.usecases import tournaments
from pipeline.usecases.queue import Queue

LAST_OPENED = "last-opened.txt"


@dataclass(frozen=True)
class Desk:
    folder: Path
    queue: Queue
    phones: Phones
    access: Access
    quitting: threading.Event = field(default_factory=threading.Event)

    def tournament_file(self, name: str | None) -> Path:
        """The tournament of that file name, or the one opened last. A name is looked up, never made into a path."""
        if not name:
            with suppress(OSError):
                name = (self.folder / LAST_OPENED).read_text(encoding="utf-8")
        for path in tournaments.files_in(self.folder):
            if path.name == name:
                return path
        raise Refusal("server.no-tournament")

    def remember(self, tournament_file: Path) -> None:
        with suppress(OSError):  # a full disk is reported by the changes that matter
            (self.folder / LAST_OPENED).write_text(tournament_file.name, encoding="utf-8")
