"""From a photo of a score sheet to published results."""

from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "samples"
"""The sample sheets, which stand beside this package in a checkout and in an installation alike."""
