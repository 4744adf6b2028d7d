"""Written rows and rules in, totals and findings out."""

from pipeline.audit.kinds import infer_kinds, recognise
from pipeline.audit.report import Audit, GameSet, Line, audit

__all__ = ["Audit", "GameSet", "Line", "audit", "infer_kinds", "recognise"]
