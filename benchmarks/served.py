"""A dashboard on loopback, started as a user starts it, and a browser to look at it. For benchmarks and tests."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

PATIENCE = int(os.environ.get("SCORESHEET_PATIENCE", 120))  # seconds, for whatever is waited for
HALL = "127.0.0.2"  # stands in for the laptop's address on the hall's Wi-Fi


class Server:
    def __init__(self, folder: Path, *, lan: bool = False, environment: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.options = ["--lan", "--address", "127.0.0.1"] if lan else ["--address", HALL]
        self.environment = {**os.environ, "WAKEPY_FAKE_SUCCESS": "1", **(environment or {})}
        self.port = 0

    def __enter__(self) -> "Server":
        command = [sys.executable, "-m", "dashboard", "--data", str(self.folder), "--port", str(self.port)]
        self.process = subprocess.Popen(command + self.options, stdout=subprocess.PIPE, text=True, env=self.environment)
        assert self.process.stdout
        link = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert link, "the dashboard did not start"
        self.url, self.port = link[0], int(link[1])
        roles = ("organiser", "helper", "public") if "--lan" in self.options else ()
        self.codes = {role: self.process.stdout.readline().split()[-1] for role in roles}
        return self

    def __exit__(self, *_: object) -> None:
        self.process.send_signal(signal.SIGTERM)
        self.process.communicate(timeout=PATIENCE)

    def crash_and_restart(self) -> None:
        self.process.kill()
        self.process.wait()
        self.__enter__()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The system's Chromium, or else the one that `playwright install` fetched."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found)
        yield browser
        browser.close()
