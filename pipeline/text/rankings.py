"""The words of a ranking, the same in the terminal, the dashboard and what is published."""

from pipeline.ranking.model import Ranking, Standing
from pipeline.text.defaults import prize_words
from pipeline.wording import say


def title(ranking: Ranking, language: str) -> str:
    key = "pairs" if ranking.key == "players" and ranking.of == "pair" else ranking.key
    return ranking.category or say(f"results.title-{key}", language, **prize_words(ranking.prize_name, language))


def score_heading(score: str, language: str, short: bool = False, prize_name: str = "") -> str:
    return say(f"results.{'short' if short else 'score'}-{score}", language, **prize_words(prize_name, language))


def remark(line: Standing, language: str) -> str:
    """What the numbers do not tell: why a line has no place, or that byes are in its scores."""
    if line.unplaced:
        return say(f"results.{line.unplaced}", language)
    return say("results.with-byes", language, count=line.byes) if line.byes else ""


def note(ranking: Ranking, language: str) -> str:
    """What counts, where it is not everything."""
    if not ranking.best:
        return ""
    of_members = any(line.members for line in ranking.lines)
    return say(f"results.best-{'members' if of_members else 'tournaments'}", language, count=ranking.best)


def shows_played(ranking: Ranking) -> bool:
    """Rounds or tournaments played mean nothing for a group's sum of members, or for a count of prize hands."""
    return ranking.key != "prize_hands" and not any(line.members for line in ranking.lines)


def played(line: Standing) -> int:
    """In a season, with the tournaments that are not among the best."""
    return line.played + len(line.dropped)
