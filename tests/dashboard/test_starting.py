"""One dashboard for a data folder: starting, starting again, and Quit."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from ifaddr import IP

from benchmarks.served import PATIENCE
from dashboard.server import network
from dashboard.server.start import serve
from pipeline.refusal import Refusal
from tests.dashboard.conftest import watched
from tests.dashboard.organiser import Organiser


def start(*options):
    return subprocess.run([sys.executable, "-m", "dashboard", *map(str, options)], capture_output=True, text=True)


def test_a_second_start_opens_the_running_dashboard(server, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    serve(server.folder, open_browser=True)
    assert opened == [f"{server.url}/"]
    second = start("--data", server.folder, "--language", "pl")
    assert (second.returncode, "już działa" in second.stdout, server.url in second.stdout) == (0, True, True)


def test_a_failed_start_says_why_and_leaves_the_folder_free(server, tmp_path):
    (tmp_path / "file").touch()
    for folder, options, key in (
        (tmp_path, {"port": server.port}, "busy-port"),
        (tmp_path, {"address": "the laptop"}, "no-address"),
        (tmp_path / "file" / "data", {}, "bad-folder"),
    ):
        with pytest.raises(Refusal, match=key):
            serve(folder, **options)
    failed = start("--data", tmp_path, "--port", server.port, "--language", "nl")
    assert (failed.returncode, failed.stderr.startswith(f"Poort {server.port} is bezet")) == (1, True)


def test_a_usual_port_that_another_program_has_is_passed_over(monkeypatch):
    with socket.create_server((network.LOOPBACK, 0)) as other:
        monkeypatch.setattr(network, "USUAL_PORTS", [other.getsockname()[1], 0])
        with network.listen_on_laptop(None) as ours:
            assert ours.getsockname() != other.getsockname()


def test_dead_addresses_are_left_out_and_virtual_ones_come_last(monkeypatch):
    listed = {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Realtek PCIe GbE, unplugged": "192.168.0.9",
        "Intel(R) Wi-Fi 6": "10.0.0.7",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "No lease": "169.254.3.4",
        "Loopback": "127.0.0.1",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[IP(address, 24, name)]) for name, address in listed.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_is_ours", lambda address: address != "192.168.0.9")
    assert network.addresses() == ["192.168.137.1", "10.0.0.7", "192.168.56.1"]


def test_quit_ends_the_program(new_page, tmp_path):
    with watched(tmp_path) as server:
        organiser = Organiser(new_page(), server)
        organiser.page.goto(server.url)
        organiser.page.get_by_text("Quit", exact=True).click()
        organiser.click("Quit Scoresheet")
        organiser.sees("Scoresheet has stopped")
        assert server.process.wait(PATIENCE) == 0
        assert not (server.folder / "dashboard.json").exists()
