"""Written rows and rules in, totals and findings out."""

from pipeline.verdict.audit.recognition import recognise
from pipeline.verdict.audit.report import Audit, audit

__all__ = ["Audit", "audit", "recognise"]
