"""Opening a file or a folder in the laptop's own programs."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from dashboard.visit import Visit
from pipeline.refusal import Refusal


def open_button(visit: Visit, label: str, path: Path, **options: Any) -> None:
    """Only the laptop's own browser gets the button: for another, a window would open on somebody else's screen."""
    if visit.at_laptop:
        visit.button(label, lambda: _open(path), **{"key": f"open-{path}", "icon": ":material/open_in_new:", **options})


def _open(path: Path) -> None:
    try:
        path.stat()
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, path], stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        raise Refusal("frame.cannot-open", path=os.fspath(path)) from error
