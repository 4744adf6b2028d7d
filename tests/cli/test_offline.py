"""No process of a whole run, workers included, so much as makes a socket or looks up a name."""

import os
import shutil
import subprocess
import sys

import pytest

from pipeline import SAMPLES

WATCH = """
import os, sys

def note(what):
    with open(os.environ["WATCH_LOG"], "a") as log:
        print(what, file=log)

sys.addaudithook(lambda event, _: event.startswith("socket.") and event != "socket.gethostname" and note(event))
note("watched")
"""
RUN = """
import sys
from pipeline.cli import main

for command in sys.argv[1:]:
    sys.argv[1:] = command.split("|")
    try:
        main()
    except SystemExit as exit:
        assert exit.code in (None, 0, 1)
"""


def watched(folder, *arguments, tracer=()):
    (folder / "sitecustomize.py").write_text(WATCH)
    log = folder / "watch.log"
    log.unlink(missing_ok=True)
    environment = os.environ | {"PYTHONPATH": str(folder), "WATCH_LOG": str(log)}
    subprocess.run(
        [*tracer, sys.executable, "-c", *arguments], cwd=folder, env=environment, check=True, capture_output=True
    )
    return log.read_text().split()


def test_the_watch_notices_a_socket(tmp_path):
    assert watched(tmp_path, "import socket; socket.socket().close()") == ["watched", "socket.__new__"]


@pytest.mark.parametrize("native", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_whole_run_opens_no_connection(tmp_path, native):
    """Python's hook cannot see what a compiled library does; strace can."""
    trace = tmp_path / "trace"
    tracer = ["strace", "-f", "-e", "trace=socket,execve", "-o", trace] if native else []
    if native and (not shutil.which("strace") or subprocess.run([*tracer, "true"], check=False).returncode):
        pytest.skip("strace cannot run here")
    (tmp_path / "roster.csv").write_text("name\nAdam\nEwa\nJan\nPiotr")
    noted = watched(
        tmp_path,
        RUN,
        "new|day.sqlite|--game|kop-a3d|--players|roster.csv",
        "print|day.sqlite|--round|1|-o|sheets.pdf",
        f"add|day.sqlite|{SAMPLES / 'kop-clean.jpg'}|{SAMPLES / 'kop-notebook.jpg'}",
        f"add|day.sqlite|{SAMPLES / 'kop-clean.csv'}|--round|1",
        "publish|day.sqlite|site|--provisional",
        tracer=tracer,
    )
    assert (tmp_path / "site" / "index.html").is_file()
    assert set(noted) == {"watched"}
    assert len(noted) > 1  # the workers too
    if native:
        assert "pipeline.intake.workers" in trace.read_text()
        assert "AF_INET" not in trace.read_text()
