"""All that the Python side knows of Streamlit's insides; `assets/adapter.js` and `adapter.css` hold the browser's.

`tests/dashboard/test_adapter.py` fails when Streamlit changes them.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import streamlit as st
from streamlit.web.bootstrap import load_config_options

SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.level": "warning",
    "runner.fastReruns": False,  # a change is never cut off by the next click
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # a full collection after each key press would take longer than the key
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.enableCORS": True,
    "server.enableStaticServing": False,
    "server.enableXsrfProtection": True,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 10,  # megabytes, for rosters, totals and rules; sheets come by our own route
    "theme.base": "light",
    "theme.baseFontSize": 19,
    "theme.headingFontSizes": ["1.9rem", "1.45rem", "1.2rem"],
    "theme.primaryColor": "#14593c",
    "theme.secondaryBackgroundColor": "#f1f3ee",
    "theme.showWidgetBorder": True,
    "theme.borderColor": "#aab2a8",
    "theme.textColor": "#1b1f1c",
}


def configure() -> None:
    """The settings are set here, over any configuration file or variable that the laptop has."""
    load_config_options(SETTINGS)
    import_module("pandas")  # or Streamlit would load it at a widget's first action, while somebody waits


def component(name: str) -> Callable[..., Any]:
    """Runs the function `name` of `assets/NAME.js`. Streamlit loads a component from a blob, hence the full address."""
    loader = f'const module = await import(location.origin + "/assets/{name}.js");\nexport default module.{name};'
    return st.components.v2.component(f"scoresheet-{name}", js=loader, isolate_styles=False)
