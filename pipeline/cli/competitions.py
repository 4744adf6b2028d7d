"""Commands for seasons and leagues."""

from argparse import BooleanOptionalAction
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.cli.options import JSON, command, count, flag, option, output_file
from pipeline.cli.results import count_or_none, json_fields
from pipeline.cli.terminal import ending_of, read_file, show, show_columns, show_json, tell, write_file
from pipeline.refusal import Refusal

if TYPE_CHECKING:
    from pipeline.ranking.season import Season

SOURCES = option("files", type=Path, nargs="+", metavar="TOURNAMENT")
COMPETITION = option("path", type=Path, metavar="COMPETITION")
OUTPUT = output_file()
REASON = option("--reason", default="", metavar="TEXT")
WITHDRAW = flag("--withdraw")


def number(text: str) -> float:
    return float(text.replace(",", "."))


def season_of(files: Sequence[Path], form: str, language: str) -> "Season":
    from pipeline.ranking.competition import CompetitionKind
    from pipeline.usecases import competitions
    from pipeline.usecases.open_competition import open_competition

    if not any(map(competitions.is_competition, files)):
        return competitions.unsaved(files, CompetitionKind(form), language, tell(f"competition.{form}"))
    if len(files) > 1:
        raise Refusal("competition.alone")
    found = open_competition(files[0])
    if form == CompetitionKind.LEAGUE and not found.season.is_league:
        raise Refusal("competition.not-a-league")
    for one in found.season.tournaments:
        if one.key not in found.files:
            show(tell("competition.gone", name=one.tournament.name), error=True)
    return found.season


def give(season: "Season", key: str, as_json: bool, output: Path | None, language: str) -> None:
    from pipeline.publish.competition_site import CompetitionFiles
    from pipeline.store.facts import now
    from pipeline.text import competitions as words

    ending = output and ending_of(output, ".xlsx", ".csv", ".pdf")
    for warning in words.warnings(season, language):
        show(warning, error=True)
    if key not in season.rankings:
        if output:
            raise Refusal("competition.nothing-yet")
        show(tell("competition.empty-ranking"), error=True)
        return
    ranked = season.rankings[key]
    if output:
        files = CompetitionFiles(season, now(), linked=False)
        write_file(output, files.csv(key) if ending == ".csv" else files.xlsx() if ending == ".xlsx" else files.pdf())
    elif as_json:
        for line in ranked.ranking.lines:
            results = ranked.results_of(line)
            each = [results[at].scores if at in results else None for at in range(len(season.tournaments))]
            more = {"name": line.name, "number": None, "tournaments": each, "dropped": line.dropped}
            show_json(json_fields(ranked.ranking, line) | more)
    else:
        in_language = replace(season, competition=replace(season.competition, language=language))
        listing = CompetitionFiles(in_language, now()).listing(ranked)
        show_columns([[column.heading for column in listing.columns], *listing.rows])


@command(
    SOURCES,
    count("--best"),
    count("--least"),
    option("--of", choices=["players", "teams", "clubs"], default="players"),
    JSON,
    OUTPUT,
)
def season(
    files: list[Path], best: int | None, least: int | None, of: str, as_json: bool, output: Path | None, language: str
) -> None:
    found = season_of(files, "season", language)
    chosen = replace(found.competition, best=best or found.competition.best, least=least or found.competition.least)
    give(
        replace(found, competition=replace(chosen, clubs=chosen.clubs or of == "clubs")), of, as_json, output, language
    )


@command(SOURCES, JSON, OUTPUT)
def league(files: list[Path], as_json: bool, output: Path | None, language: str) -> None:
    give(season_of(files, "league", language), "league", as_json, output, language)


@command(
    COMPETITION,
    option("--name", metavar="TEXT"),
    flag("--league", dest="as_league"),
    option("--add", type=Path, nargs="+", default=[], metavar="TOURNAMENT"),
    option("--remove", nargs="+", default=[], metavar="TOURNAMENT"),
    option("--best", type=count_or_none, metavar="N"),
    option("--least", type=count_or_none, metavar="N"),
    option("--clubs", action=BooleanOptionalAction),
    option("--match-points", type=number, nargs=3, metavar="N"),
    option("--publish-in", choices=["en", "pl", "nl"]),
)
def competition(
    path: Path,
    name: str | None,
    as_league: bool,
    add: list[Path],
    remove: list[str],
    best: int | None,
    least: int | None,
    clubs: bool | None,
    match_points: list[float] | None,
    publish_in: str | None,
    language: str,
) -> None:
    from pipeline.ranking.competition import CompetitionKind
    from pipeline.text import competitions as words
    from pipeline.usecases import competitions
    from pipeline.usecases.open_competition import open_competition

    if not path.exists():
        competitions.create(
            path, name or path.stem, CompetitionKind.LEAGUE if as_league else CompetitionKind.SEASON, language, add
        )
        show(tell("cli.written", path=str(path)), error=True)
    found = open_competition(path)
    if as_league and not found.season.is_league:
        raise Refusal("competition.not-a-league")
    removed = [competitions.tournament_named(found, text) for text in remove]
    given = {"name": name, "best": best, "least": least, "match_points": match_points, "language": publish_in}
    settings: dict[str, Any] = {key: value or None for key, value in given.items() if value is not None}
    if clubs is not None:
        settings["clubs"] = clubs
    if settings:
        competitions.configure(path, **settings)
    if add:
        competitions.add_tournaments(path, add)
    for key in removed:
        competitions.remove_tournament(path, key)
    now = season_of([path], "season", language)
    for at, one in enumerate(now.tournaments):
        parts = (words.column_heading(now, at, language), one.tournament.date, one.tournament.name)
        show(f"{' '.join(filter(None, parts))}: {words.outcome(now, at, language)}")
    for decided in now.competition.decisions:
        show(words.decision(decided, language))
    for warning in words.warnings(now, language):
        show(warning, error=True)


@command(
    COMPETITION,
    option("--import", dest="listed", type=Path, metavar="FILE"),
    option("--same", nargs=2, metavar="CODE"),
    option("--different", nargs=2, metavar="CODE"),
    JSON,
)
def members(
    path: Path, listed: Path | None, same: list[str] | None, different: list[str] | None, as_json: bool, language: str
) -> None:
    from pipeline.text import competitions as words
    from pipeline.usecases import members as use
    from pipeline.usecases.open_competition import open_competition

    if listed:
        new, notes = use.read_list(read_file(listed), open_competition(path).season)
        for note in notes:
            show(tell(note.key, **note.context), error=True)
        use.add(path, new)
    if same:
        first, second = use.labels_with_codes(path, same)
        use.answer(path, first, second, same=True)
    if different:
        first, second = use.labels_with_codes(path, different)
        use.take_back(path, first, second)
        use.answer(path, first, second, same=False)
    found = open_competition(path).season
    people = use.by_name(found)
    if as_json:
        for one in people:
            alike = [other.code for pair in found.questions if one in pair for other in pair if other is not one]
            show_json({"code": one.code, **vars(one.member), "alike": alike})
    else:
        keys = ("competition.code", "competition.name", "results.club", "results.team", "competition.id")
        show_columns([list(map(tell, keys)), *([one.code, *vars(one.member).values()] for one in people)])
    for pair in found.questions:
        both = " / ".join(f"{one.code} {words.described(one)}" for one in pair)
        show(f"{tell(f'competition.same-{pair[0].kind}')} {both}", error=True)


@command(
    COMPETITION,
    option("winner", metavar="WINNER"),
    option("loser", metavar="LOSER"),
    REASON,
    option("--instead-of", metavar="TOURNAMENT"),
    WITHDRAW,
)
def walkover(path: Path, winner: str, loser: str, reason: str, instead_of: str | None, withdraw: bool) -> None:
    from pipeline.ranking.competition import Walkover
    from pipeline.usecases import competitions, league
    from pipeline.usecases.open_competition import open_competition

    if withdraw:
        league.withdraw(path, league.latest_like(path, Walkover(winner, loser, reason)))
    else:
        key = competitions.tournament_named(open_competition(path), instead_of) if instead_of else ""
        league.give_walkover(path, Walkover(winner, loser, reason, key))
    show(tell("screen.saved"), error=True)


@command(COMPETITION, option("club", metavar="CLUB"), option("points", type=number, metavar="POINTS"), REASON, WITHDRAW)
def deduct(path: Path, club: str, points: float, reason: str, withdraw: bool) -> None:
    from pipeline.ranking.competition import Deduction
    from pipeline.usecases import league

    if withdraw:
        league.withdraw(path, league.latest_like(path, Deduction(club, points, reason)))
    else:
        league.deduct(path, Deduction(club, points, reason))
    show(tell("screen.saved"), error=True)
