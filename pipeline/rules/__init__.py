"""A game as data: legal rows, notations, penalties, big points."""

from pipeline.rules.files import load_rules, recognised_games, shipped_games
from pipeline.rules.game import Points, Rules, parse_rules
from pipeline.rules.outcome import Outcome, open_questions, settle, tie_point
from pipeline.rules.schema import CHOICES

__all__ = [
    "CHOICES",
    "Outcome",
    "Points",
    "Rules",
    "load_rules",
    "open_questions",
    "parse_rules",
    "recognised_games",
    "settle",
    "shipped_games",
    "tie_point",
]
