import pytest

from pipeline.cli import parse
from pipeline.cli.options import COMMANDS
from pipeline.wording import messages


@pytest.mark.parametrize(("language", "usage"), [("en", "usage: "), ("pl", "użycie: "), ("nl", "gebruik: ")])
def test_every_commands_help_follows_the_language(run, language, usage):
    parse(["serve"])
    for name in COMMANDS:
        shown = run(name, "--help", "--language", language)
        assert (shown.status, shown.out.partition(name)[0]) == (0, f"{usage}scoresheet ")
        assert "".join(messages(language, "help")[name].split()) in "".join(shown.out.split())
    assert run(f"--language={language}", "--help").out.startswith(usage)


def test_a_wrong_call_is_explained_in_the_language(run):
    refused = run("--language", "pl", "print", "day.sqlite", "--round", "x")
    assert refused.status == 2
    assert "błąd: argument --round: podaj liczbę całkowitą" in refused.err


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_a_port_that_cannot_be_is_a_wrong_call_in_the_language(run, port):
    refused = run("serve", "--port", port, "--language", "nl")
    assert refused.status == 2
    assert "fout: argument --port: geef een geheel getal tot en met 65535" in refused.err
