"""Readings and rules in, the likeliest written sheet and its doubtful cells out."""

from pipeline.reconcile.sheets import reconcile

__all__ = ["reconcile"]
