"""What one running server holds for all its visitors."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dashboard.server.codes import Codes
from pipeline.queue import Queue
from pipeline.refusal import Refusal
from pipeline.usecases import events

LAST_OPENED = "last-opened.txt"


@dataclass(frozen=True)
class Desk:
    folder: Path
    queue: Queue
    codes: Codes | None  # only with --lan
    address: str
    port: int

    def event(self, name: str | None) -> Path:
        """The tournament of that file name, or the one opened last. A name is looked up, never made into a path."""
        if not name:
            with suppress(OSError):
                name = (self.folder / LAST_OPENED).read_text(encoding="utf-8")
        for path in events.files_in(self.folder):
            if path.name == name:
                return path
        raise Refusal("server.no-tournament")

    def remember(self, event: Path) -> None:
        with suppress(OSError):  # a full disk is reported by the changes that matter
            (self.folder / LAST_OPENED).write_text(event.name, encoding="utf-8")
