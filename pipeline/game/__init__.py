"""A game as data: legal rows, notations, penalties, big points."""

from pipeline.game.files import load_rules, recognised_games, shipped_games
from pipeline.game.outcome import Outcome, named_scores, open_questions, settle, tie_point
from pipeline.game.points import Points
from pipeline.game.rules import Rules, Terms, parse_rules
from pipeline.game.schema import CHOICES
from pipeline.game.stakes import STAKE_SETTINGS

__all__ = [
    "CHOICES",
    "STAKE_SETTINGS",
    "Outcome",
    "Points",
    "Rules",
    "Terms",
    "load_rules",
    "named_scores",
    "open_questions",
    "parse_rules",
    "recognised_games",
    "settle",
    "shipped_games",
    "tie_point",
]
