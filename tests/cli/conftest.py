import json
import sys
from types import SimpleNamespace

import pytest

from pipeline.cli import main


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    """Calls the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["scoresheet", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = capfd.readouterr()
        lines = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else []
        return SimpleNamespace(status=exit.value.code or 0, out=out, err=err, lines=lines)

    return call
