"""What the organiser sets for the projector: the round's clock, and whose seating it shows. It outlives a restart."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

USUAL_MINUTES = 60
_file_in_use = threading.Lock()  # or the projector could read half a file


@dataclass(frozen=True)
class Clock:
    round: int = 0  # 0 while there is no clock
    minutes: int = USUAL_MINUTES
    ends: float | None = None  # seconds since the epoch; None while it is paused
    paused_with: float = 0  # seconds

    @classmethod
    def started(cls, round: int, minutes: int) -> "Clock":
        return cls(round, minutes, time.time() + 60 * minutes)

    @property
    def running(self) -> bool:
        return self.ends is not None

    @property
    def seconds_left(self) -> float:
        return max(0, self.paused_with if self.ends is None else self.ends - time.time())

    def paused(self) -> "Clock":
        return replace(self, ends=None, paused_with=self.seconds_left)

    def resumed(self) -> "Clock":
        return replace(self, ends=time.time() + self.seconds_left)

    def extended(self, minutes: int) -> "Clock":
        longer = replace(self, ends=None, paused_with=max(0, self.seconds_left + 60 * minutes))
        return longer.resumed() if self.running else longer


@dataclass(frozen=True)
class Display:
    clock: Clock = Clock()
    seating: int | None = None  # a round; 0 for none, and None for the one that comes next


def load(folder: Path, tournament_key: str) -> Display:
    with _file_in_use, suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_file(folder, tournament_key).read_bytes(), type=Display)
    return Display()


def save(folder: Path, tournament_key: str, display: Display) -> None:
    path = _file(folder, tournament_key)
    path.parent.mkdir(exist_ok=True)
    with _file_in_use:
        path.write_bytes(msgspec.json.encode(display))


def _file(folder: Path, tournament_key: str) -> Path:
    return folder / "projector" / f"{tournament_key.encode().hex()}.json"
