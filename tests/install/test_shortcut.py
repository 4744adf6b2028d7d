import sys

from dashboard.shortcut import failure_of


def ending_with(code):
    return [sys.executable, "-X", "utf8", "-c", code]


def test_a_failed_start_says_why_and_a_good_end_says_nothing(tmp_path):
    log = tmp_path / "logs" / "dashboard.log"
    assert failure_of(ending_with("import sys; print('a warning', file=sys.stderr)"), log, "pl") == ""
    (tmp_path / "file").touch()
    start = [
        sys.executable,
        "-X",
        "utf8",
        "-m",
        "dashboard",
        "--language",
        "pl",
        "--data",
        str(tmp_path / "file" / "ż"),
    ]
    failure = failure_of(start, log, "pl")
    assert str(tmp_path / "file" / "ż") in failure
    assert "a warning" not in failure
    assert "Traceback" not in log.read_text(encoding="utf-8")


def test_a_crash_with_no_last_word_is_reported(tmp_path):
    assert "0x7" in failure_of(ending_with("import os; os._exit(7)"), tmp_path / "log", "en")
