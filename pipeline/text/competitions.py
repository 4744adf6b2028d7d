"""The words of a season or a league, the same in the terminal, the dashboard and what is published."""

from itertools import islice

from pipeline.ranking.competition import Deduction, Walkover
from pipeline.ranking.identity import LISTED, Appearance, Person
from pipeline.ranking.likeness import unlike_names
from pipeline.ranking.model import Ranking, Standing
from pipeline.ranking.season import CompetitionRanking, Season
from pipeline.text import rankings
from pipeline.wording import say, typeset

MOST_SCORES_IN_A_CELL = 2  # as clubs publish a result: 16,5/153
MOST_IDS_NAMED = 5  # chosen: enough to show that a whole column is no ids


def tournaments_title(season: Season, language: str) -> str:
    return say("competition.matches" if season.is_league else "competition.tournaments", language)


def column_heading(season: Season, at: int, language: str) -> str:
    """Such as T3, for the third tournament."""
    return f"{tournaments_title(season, language)[0]}{at + 1}"


def cells(
    season: Season, ranked: CompetitionRanking, line: Standing, language: str, as_numbers: bool = False
) -> dict[int, str | float]:
    """What a line got in each tournament, by its index. One that is not among the best stands in brackets."""
    found: dict[int, str | float] = {}
    for at, own in ranked.results_of(line).items():
        if own.unplaced:
            found[at] = say("competition.short-disqualified", language)
        elif ranked.ranking.key == "league":
            match = season.tournaments[at].rankings["match"]
            points = [side.scores[match.deciding[0]] for side in sorted(match.lines, key=lambda side: side is not own)]
            found[at] = points[0] - points[1] if as_numbers else ":".join(typeset(one, language) for one in points)
        elif as_numbers:
            found[at] = own.scores[ranked.ranking.deciding[0]]
        else:
            shown = ranked.ranking.deciding[:MOST_SCORES_IN_A_CELL]
            text = "/".join(typeset(own.scores[score], language) for score in shown)
            found[at] = f"({text})" if at in line.dropped else text
    return found


def note(season: Season, ranking: Ranking, language: str, as_numbers: bool = False) -> str:
    if ranking.key == "league":
        win, draw, loss = (typeset(points, language) for points in season.match_points)
        return say("competition.league-note", language, win=win, draw=draw, loss=loss)
    parts = [rankings.note(ranking, language)]
    if not as_numbers and any(line.dropped for line in ranking.lines):
        parts.append(say("competition.brackets", language))
    if season.competition.least:
        parts.append(say("competition.least-note", language, count=season.competition.least))
    return " ".join(filter(None, parts))


def outcome(season: Season, at: int, language: str) -> str:
    """A match's score, or a tournament's winners, and whether it counts."""
    summary = season.tournaments[at]
    if season.is_league and at not in season.counted:
        why = "replaced" if summary.key in season.replaced else "no-longer-a-match" if summary.final else "not-finished"
        return say(f"competition.{why}", language)
    if season.is_league:
        match = summary.rankings["match"]
        return " – ".join(f"{side.name} {typeset(side.scores[match.deciding[0]], language)}" for side in match.lines)
    if not summary.final:
        return say("competition.provisional", language)
    winners = [line.name for line in summary.rankings["players"].lines if line.place == 1]
    return say("competition.won-by", language, names=", ".join(winners[:3]) + "…" * (len(winners) > 3))


def decision(decided: Walkover | Deduction, language: str) -> str:
    if isinstance(decided, Walkover):
        return say(
            "competition.walkover-line", language, winner=decided.winner, loser=decided.loser, reason=decided.reason
        )
    points = typeset(-decided.points, language)
    return say("competition.deduction-line", language, club=decided.club, points=points, reason=decided.reason)


def described(one: Person | Appearance) -> str:
    """All that tells him from a namesake."""
    details = ", ".join(filter(None, dict.fromkeys((one.member.club, one.member.team, one.member.id))))
    return f"{one.member.name} ({details})" if details else one.member.name


def where_seen(season: Season, one: Appearance, language: str) -> str:
    for summary in season.tournaments:
        if summary.key == one.tournament:
            number = f"{say('results.number', language)} {one.number}" * (one.kind == "player")
            return ", ".join(filter(None, (summary.tournament.name, summary.tournament.date, number)))
    return say("competition.on-the-list" if one.tournament == LISTED else "results.title-decisions", language)


def warnings(season: Season, language: str) -> list[str]:
    """What the standings do not show by themselves."""
    found = []
    for at, summary in enumerate(season.tournaments):
        if summary.final and at not in season.counted and summary.key not in season.replaced:
            found.append(f"{summary.tournament.name}: {outcome(season, at, language)}.")
    if names := [one.tournament.name for one in season.tournaments if not one.final and one.key not in season.replaced]:
        key = "competition.not-counted" if season.is_league else "competition.provisional-in"
        found.append(say(key, language, names=", ".join(names)))
    for one, other in islice(filter(None, map(unlike_names, season.members)), MOST_IDS_NAMED):
        found.append(
            say(
                "competition.one-id-two-names", language, id=one.member.id, one=one.member.name, other=other.member.name
            )
        )
    if season.questions:
        found.append(say("competition.questions", language, count=len(season.questions)))
    return found
