"""What the dashboard takes from Streamlit's insides. A failure here says what a new Streamlit has changed."""

import re
import subprocess
import sys
from pathlib import Path

import streamlit

import dashboard
from tests.dashboard.tournaments import short_kop

DASHBOARD = Path(dashboard.__file__).parent
ADAPTER = [DASHBOARD / "adapter.py", DASHBOARD / "assets/adapter.js", DASHBOARD / "assets/adapter.css"]
IN_THE_PAGE = r'(?<=data-testid=")[\w-]+|data-test-[a-z-]+|data-stale|(?<=\.)st[A-Z]\w+|st-key(?=-)|_stcore/health'
IN_PYTHON = r"(?:from|import) streamlit\.\w+"


def test_nothing_but_the_adapter_knows_streamlits_insides():
    sources = [path for path in DASHBOARD.rglob("*") if path.suffix in (".py", ".js", ".css", ".html")]
    knowing = [path for path in sources if re.search(f"{IN_THE_PAGE}|{IN_PYTHON}", path.read_text(encoding="utf-8"))]
    assert sorted(knowing) == sorted(ADAPTER)


def test_streamlit_still_has_every_name_that_the_adapter_uses():
    used = {name for path in ADAPTER for name in re.findall(IN_THE_PAGE, path.read_text(encoding="utf-8"))}
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    frontend = "".join(script.read_text(encoding="utf-8") for script in scripts)
    assert len(used) > 20
    assert {name for name in used if not re.search(rf"{name}\b|{name}\$", frontend)} == set()


def test_every_setting_takes_effect():
    check = """
import streamlit
from dashboard import adapter
adapter.configure()
assert {name: streamlit.get_option(name) for name in adapter.SETTINGS} == adapter.SETTINGS
"""
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_adapter_sees_a_script_run_and_the_connection_go(organiser):
    organiser.visit(short_kop(organiser.server.folder), "collect")
    page = organiser.page
    page.locator(".drop").wait_for()
    page.evaluate("""async () => {
      const adapter = await import("/assets/adapter.js");
      window.seen = new Set();
      adapter.onConnectionChange((connected) => seen.add(connected ? "back" : "lost"));
      const watch = new MutationObserver(() => seen.add(adapter.running() ? "running" : "idle"));
      watch.observe(document.body, { attributes: true, subtree: true });
      document.addEventListener("click", ({ target }) => {
        for (const kind of ["BUTTONS", "PAGE_LINKS"]) if (target.closest(adapter[kind])) seen.add(kind);
      });
    }""")
    organiser.step("Settings")
    organiser.click("Save")
    organiser.sees("Saved.")
    organiser.server.crash_and_restart()
    page.wait_for_function("seen.size == 6")
