"""Builds the Windows installer, on Linux. None of this is installed with the product."""
