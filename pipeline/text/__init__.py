"""Findings, rulings and the log in sentences. The messages themselves are in `locales/`."""
