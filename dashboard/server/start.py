"""Starting the dashboard: one for each data folder. A second start opens the one that is running."""

import json
import logging
import signal
import socket
import sys
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import FileLock, Timeout

from dashboard.server import network
from dashboard.server.codes import Codes, Visitor
from pipeline.limits import MEGABYTE
from pipeline.refusal import Refusal, cause_of
from pipeline.wording import say

LOCK = "dashboard.lock"  # the system frees it when its holder dies
RUNNING = "dashboard.json"  # where the holder of the lock answers
LOG = "dashboard.log"
HANDOVER_SECONDS = 60  # chosen: how long a start waits for a dashboard that is ending, with its last backup


def serve(
    folder: Path,
    *,
    port: int | None = None,
    lan: bool = False,
    address: str | None = None,
    language: str = "en",
    open_browser: bool = False,
) -> None:
    """Returns after Quit, or at once if this folder's dashboard runs already. A failed start raises a Refusal."""
    folder = folder.resolve()
    _prepare(folder)
    lock = FileLock(folder / LOCK)
    if link := _lock_or_find_running(folder, lock):
        _announce("server.already-running", link, language, open_browser)
        return
    try:
        address = network.checked(address)
        with network.listen_on_laptop(port) as listener, _logging_to(folder / LOG):
            _run(folder, listener, lan, address, language, open_browser)
    finally:
        lock.release()


def _run(
    folder: Path, listener: socket.socket, lan: bool, address: str | None, language: str, open_browser: bool
) -> None:
    # Imported late, so that a refusal and a second start come at once.
    from dashboard.desk import Desk
    from dashboard.server import app
    from dashboard.server.access import Access
    from dashboard.server.phones import Phones
    from pipeline.usecases.queue import Queue

    port, codes = listener.getsockname()[1], Codes(folder)
    phones = Phones(port, address, on=lan)
    desk = Desk(folder, Queue(folder), phones, Access(codes, phones, laptop_needs_code=lan))
    application = app.application(desk)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # to end as by Ctrl+C, with a last backup
    try:
        (folder / RUNNING).write_text(json.dumps({"port": port, "lan": lan}), encoding="utf-8")
        _announce("server.running", _link(folder, port, lan), language, open_browser)
        if lan:
            print(say("server.codes", language, **{str(role): codes.code(role) for role in Visitor}), flush=True)
        desk.queue.start()
        app.run(application, desk, listener)
    finally:
        with suppress(OSError):
            (folder / RUNNING).unlink()
        desk.queue.stop()


def _prepare(folder: Path) -> None:
    """By a plain `open`: on Windows, `TemporaryFile` spins for hours in a forbidden folder (cpython#66305)."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in (LOG, LOCK):
            (folder / name).open("a").close()
        Codes(folder)  # which makes their secret
    except OSError as error:
        raise Refusal("server.bad-folder", folder=folder, cause=cause_of(error)) from error


def _lock_or_find_running(folder: Path, lock: FileLock) -> str | None:
    """Takes the lock, or gives the link of the dashboard that has it. One that starts or ends is waited for."""
    deadline = time.monotonic() + HANDOVER_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire(timeout=0.3)
            (folder / RUNNING).unlink(missing_ok=True)  # left by a crash
            return None
        with suppress(OSError, ValueError):
            return _link(folder, **json.loads((folder / RUNNING).read_text(encoding="utf-8")))
    raise Refusal("server.folder-in-use", folder=folder)


def _link(folder: Path, port: int, lan: bool) -> str:
    return f"http://{network.LOOPBACK}:{port}/" + (f"enter?code={Codes(folder).code(Visitor.ORGANISER)}" if lan else "")


def _announce(key: str, link: str, language: str, open_browser: bool) -> None:
    print(say(key, language, link=link), flush=True)
    if open_browser:
        webbrowser.open(link)


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    """A dashboard that a shortcut started has no terminal to show a traceback in."""
    file = RotatingFileHandler(path, maxBytes=MEGABYTE, backupCount=1, encoding="utf-8")
    handlers: list[logging.Handler] = [file, logging.StreamHandler()] if sys.stderr else [file]
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", handlers=handlers)
    try:
        yield
    finally:
        file.close()
