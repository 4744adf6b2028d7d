"""Commands for a tournament's results."""

from argparse import BooleanOptionalAction
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.cli.options import FOLDER, JSON, TOURNAMENT, WHO, command, flag, option, positive
from pipeline.cli.terminal import complain, show, show_columns, show_json, tell, working
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.ranking.model import Ranking, Results, Standing

MOST_LISTED = 12  # of what is missing
JSON_DECIMALS = 4
JSON_NAMES = {"match_points": "points", "prize_hands": "baunies"}  # what scripts know these scores by
KINDS = {JSON_NAMES.get(key, key): key for key in ("players", "pairs", "teams", "clubs", "match", "prize_hands")}


def count_or_none(text: str) -> int:
    """0 takes a setting back to its default."""
    return 0 if text == "0" else positive(text)


def json_fields(ranking: "Ranking", line: "Standing") -> dict[str, Any]:
    """The scores are those that were played for. Where byes add to them, `with_byes` holds the ones that rank."""
    from pipeline.ranking.places import whole_if_possible

    def times(factor: float) -> dict[str, float]:
        return {
            JSON_NAMES.get(name, name): whole_if_possible(round(score * factor, JSON_DECIMALS))
            for name, score in line.scores.items()
        }

    rounds = line.played + line.byes
    fields: dict[str, Any] = {"place": line.place, "name": line.own_name}
    fields |= times(line.played / rounds if line.byes else 1)
    fields |= {"played": line.played, "number": line.number or None, "club": line.club}
    if any(other.byes for other in ranking.lines):
        average = round(line.scores[ranking.deciding[0]] / max(rounds, 1), JSON_DECIMALS)
        fields |= {"byes": line.byes, "with_byes": times(1), "average": average}
    if ranking.category:
        fields["category"] = ranking.category
    return fields | ({"unplaced": line.unplaced} if line.unplaced else {})


def show_ranking(ranking: "Ranking", language: str) -> None:
    from pipeline.publish.rankings import ranking_listing

    listing = ranking_listing(ranking, language)
    if ranking.category:
        show(ranking.category)
    if listing.rows:
        show_columns([[column.heading for column in listing.columns], *listing.rows])
    if listing.note:
        show(listing.note, error=True)


def list_missing(results: "Results", language: str) -> None:
    from pipeline.text import phrases

    for missing in results.missing[:MOST_LISTED]:
        show("  " + phrases.missing(missing, language, results.rules.terms), error=True)
    if len(results.missing) > MOST_LISTED:
        show("  " + tell("cli.and-more", count=len(results.missing) - MOST_LISTED), error=True)


@command(
    TOURNAMENT,
    JSON,
    option("--of", default="players", metavar="KIND"),
    option("--best", type=positive, metavar="N"),
)
def standings(tournament_file: Path, as_json: bool, of: str, best: int | None, language: str) -> None:
    from pipeline.usecases.standings import prize_choices, results

    choices = prize_choices(tournament_file)
    columns = () if of in KINDS else tuple(name for name in choices.columns if name.casefold() == of.casefold())
    if of not in KINDS and not columns:
        raise Refusal("results.no-such-ranking", name=of, rankings=", ".join([*KINDS, *choices.columns]))
    prizes = replace(choices.prizes, team_best=best or choices.prizes.team_best, clubs=of == "clubs", columns=columns)
    found = results(tournament_file, prizes=prizes)
    key = "players" if of == f"{found.rules.entrant}s" else KINDS.get(of)
    if not (chosen := [ranking for ranking in found.rankings.values() if ranking.key == key or ranking.category]):
        show(tell("competition.empty-ranking"), error=True)
    for ranking in chosen:
        if not as_json:
            show_ranking(ranking, language)
        for line in ranking.lines if as_json else ():
            show_json(json_fields(ranking, line))
    if not found.final:
        show(tell("cli.provisional"), error=True)
    list_missing(found, language)


@command(
    TOURNAMENT,
    option("--best", type=count_or_none, metavar="N"),
    option("--clubs", action=BooleanOptionalAction),
    option("--columns", nargs="*", metavar="NAME"),
    WHO,
)
def prizes(
    tournament_file: Path, best: int | None, clubs: bool | None, columns: Sequence[str] | None, who: str, language: str
) -> None:
    from pipeline.text import rankings as words
    from pipeline.usecases.standings import choose_prizes, prize_choices, results

    choices = prize_choices(tournament_file)
    chosen = choices.prizes
    if best is not None:
        chosen = replace(chosen, team_best=best or None)
    if clubs is not None:
        chosen = replace(chosen, clubs=clubs)
    if columns is not None:
        chosen = replace(chosen, columns=tuple(columns))
    if chosen != choices.prizes:
        choose_prizes(tournament_file, chosen, choices.version, who=who)
    for ranking in results(tournament_file).rankings.values():
        show(". ".join(filter(None, (words.title(ranking, language), words.note(ranking, language)))))


@command(TOURNAMENT, FOLDER, flag("--provisional"), WHO)
def publish(tournament_file: Path, folder: Path, provisional: bool, who: str, language: str) -> int:
    from pipeline.usecases import competition_site, competitions, publishing
    from pipeline.usecases.standings import results

    try:
        with working():
            if competitions.is_competition(tournament_file):
                competition_site.publish(tournament_file, folder)
            else:
                publishing.publish(tournament_file, folder, provisional=provisional, who=who)
    except Refusal as refusal:
        if refusal.key != "tournament.not-final":
            raise
        complain(refusal)
        list_missing(results(tournament_file), language)
        show(tell("cli.use-provisional"), error=True)
        return 1
    show(str(folder / "index.html"))
    return 0
