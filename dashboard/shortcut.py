"""What the shortcut on Windows starts: the dashboard with no console, and a window that says why if it fails.

The dashboard is a process of its own, so that even a crash that leaves Python no last word is reported. Its hidden
console is inherited by the readers and by Tesseract, which would each open a window otherwise.
"""

import ctypes
import locale
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_log_path

from pipeline.refusal import cause_of
from pipeline.wording import LANGUAGES, say

LAST_LINES = 4  # of what the dashboard wrote, shown in the window
MOST_LOG_BYTES = 1_000_000
ERROR_ICON_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR | MB_SETFOREGROUND


def failure_of(command: Sequence[str], log: Path, language: str) -> str:
    """Runs the command to its end. Returns what to tell the user, or nothing if it ended well."""
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a+b") as file:
            if file.tell() > MOST_LOG_BYTES:
                file.truncate(0)
            start = file.seek(0, 2)
            no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
            nothing = subprocess.DEVNULL
            status = subprocess.call(command, stdin=nothing, stdout=nothing, stderr=file, creationflags=no_window)
            file.seek(start)
            written = file.read().decode(errors="replace").strip().splitlines()
    except OSError as error:
        trouble = cause_of(error)
        return say("server.stopped", language, cause=say(trouble.key, language, **trouble.context), log=log)
    cause = "\n".join(written[-LAST_LINES:]) or say("server.exit-status", language, status=hex(status))
    return say("server.stopped", language, cause=cause, log=log) if status else ""


if __name__ == "__main__" and sys.platform == "win32":
    of_windows = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "").partition("_")[0]
    language = of_windows if of_windows in LANGUAGES else "en"
    python = str(Path(sys.executable).with_name("python.exe"))
    command = [python, "-X", "utf8", "-m", "dashboard", "--open", "--language", language, *sys.argv[1:]]
    if failure := failure_of(command, user_log_path("Scoresheet", appauthor=False) / "dashboard.log", language):
        ctypes.windll.user32.MessageBoxW(None, failure, "Scoresheet", ERROR_ICON_IN_FRONT)
