"""Written rows and rules in, totals and findings out."""

from pipeline.verdict.audit.kinds import infer_kinds, recognise
from pipeline.verdict.audit.report import Audit, GameSet, Line, audit

__all__ = ["Audit", "GameSet", "Line", "audit", "infer_kinds", "recognise"]
