from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.served import HALL, PATIENCE, Server, chromium
from tests.dashboard.organiser import Organiser

expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def watched(folder, lan=False, **environment):
    """Every server in these tests shows that it uses no address but loopback."""
    used = folder / "addresses"
    environment |= {"PYTHONPATH": str(Path(__file__).parent / "watch"), "ADDRESSES_USED": str(used)}
    with Server(folder / "data", lan=lan, environment=environment) as server:
        yield server
    assert "127.0.0.1" in used.read_text().split()
    assert set(used.read_text().split()) <= {"127.0.0.1", HALL, "::1", "localhost"}


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with watched(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="package")
def hall(tmp_path_factory):
    """With access codes, as on the hall's network."""
    with watched(tmp_path_factory.mktemp("hall"), lan=True) as server:
        yield server


@pytest.fixture(scope="module")  # no wider: Playwright cannot start while another of its kind is open
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Each page has a browser profile of its own, must ask for nothing but the server, and must throw no error."""
    contexts, asked, errors = [], [], []

    def new_page(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}, "locale": "en"} | options))
        contexts[-1].set_default_timeout(1000 * PATIENCE)
        contexts[-1].on("request", lambda request: asked.append(request.url))
        contexts[-1].on("weberror", lambda thrown: errors.append(thrown.error))
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert [
        url for url in asked if not url.startswith(("http://127.0.0.1:", f"http://{HALL}:", "blob:", "data:"))
    ] == []
    assert errors == []


@pytest.fixture
def organiser(new_page, server):
    return Organiser(new_page(), server)
