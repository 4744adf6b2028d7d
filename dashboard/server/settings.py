"""Streamlit's settings. They are set here, over any configuration file or variable that the laptop has."""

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


def apply() -> None:
    load_config_options(SETTINGS)
