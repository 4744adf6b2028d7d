"""A game as data: legal rows, notations, penalties, big points."""

from pipeline.game.files import load_rules, recognised_games, shipped_games
from pipeline.game.outcome import Outcome, open_questions, settle, tie_point
from pipeline.game.rules import Points, Rules, parse_rules
from pipeline.game.schema import CHOICES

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
