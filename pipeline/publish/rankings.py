"""Rankings and a tournament's results as listings."""

from collections import defaultdict

from pipeline.publish.listing import ColumnStyle, Listing, ListingCell, ListingColumn, cell_text
from pipeline.publish.notes import name_of, remark_on
from pipeline.ranking.model import Ranking, Results
from pipeline.text import rankings as words
from pipeline.verdict.result import Result
from pipeline.wording import say

MOST_ROUND_COLUMNS = 8  # that fit beside a ranking on A4
OF_THE_TABLE = ("wins", "conceded", "difference")  # scores that anybody can tell from the others at a table


def ranking_listing(ranking: Ranking, language: str, with_played: bool = True) -> Listing:
    lines = ranking.lines
    fields: list[tuple[ListingColumn, list[ListingCell]]] = [
        (ListingColumn(say("results.place", language), short="#"), [line.place for line in lines]),
        (ListingColumn(say(f"results.{ranking.of}", language), "name"), [line.name for line in lines]),
    ]
    if any(line.club for line in lines):
        fields.append((ListingColumn(say("results.club", language), "text"), [line.club for line in lines]))
    for score in ranking.scores:
        style: ColumnStyle = (
            "key" if score == ranking.deciding[0] else "number" if score in ranking.deciding else "detail"
        )
        long, short = (words.score_heading(score, language, short, ranking.prize_name) for short in (False, True))
        fields.append((ListingColumn(long, style, short), [line.scores[score] for line in lines]))
    if with_played and words.shows_played(ranking):
        fields.append(
            (ListingColumn(say("results.played", language), "detail"), [words.played(line) for line in lines])
        )
    if any(remarks := [words.remark(line, language) for line in lines]):
        fields.append((ListingColumn(say("results.note", language), "remark"), list(remarks)))
    rows = [list(row) for row in zip(*(values for _, values in fields), strict=True)]
    columns = [column for column, _ in fields]
    return Listing(ranking.key, words.title(ranking, language), columns, rows, words.note(ranking, language))


def rankings(results: Results, *, with_rounds: bool = False) -> list[Listing]:
    """Every ranking that the tournament has. Spreadsheets go without the rounds, since 4/12 would become a date."""
    language = results.tournament.language
    listings = {key: ranking_listing(ranking, language) for key, ranking in results.rankings.items()}
    rounds = sorted({table.round for table in results.tables})
    if with_rounds and 0 < len(rounds) <= MOST_ROUND_COLUMNS:
        played, letter = tables_by_player(results), say(f"results.{results.rules.terms.round}", language)[0]
        rows: list[list[ListingCell]] = []
        for line in results.players:
            cells = dict.fromkeys(results.byes.get(line.number, ()), say("results.bye", language))
            cells |= {table.round: brief(table, seat, language) for table, seat in played[line.number]}
            rows.append([cells.get(round, "–") for round in rounds])
        columns = [ListingColumn(f"{letter}{round}", "detail") for round in rounds]
        listings["players"] = ranking_listing(results.rankings["players"], language, False).with_columns(columns, rows)
    return list(listings.values())


def table_scores(results: Results) -> list[str]:
    """Those worth showing for each entrant of one table."""
    return [score for score in results.rules.scores if score not in OF_THE_TABLE] or list(results.rules.scores)


def rounds_listing(results: Results) -> Listing:
    """A line for each entrant at each table."""
    language, scores, term = results.tournament.language, table_scores(results), results.rules.terms.round
    columns = [
        *(ListingColumn(say(f"results.{key}", language)) for key in (term, "table", "number")),
        ListingColumn(say(f"results.{results.rules.entrant}", language), "name"),
        *(ListingColumn(words.score_heading(score, language)) for score in scores),
        ListingColumn(say("results.remark", language), "text"),
    ]
    rows: list[list[ListingCell]] = [
        [
            *(table.round, table.table or None, player, name_of(results, player)),
            *(table.scores[score][seat] for score in scores),
            remark_on(table, language, seat),
        ]
        for table in results.tables
        for seat, player in enumerate(table.players)
    ]
    return Listing("rounds", say(f"results.title-{term}s", language), columns, rows)


def tables_by_player(results: Results) -> dict[int, list[tuple[Result, int]]]:
    """For each start number, its results and its place among the entrants of each."""
    played = defaultdict(list)
    for table in results.tables:
        for seat, player in enumerate(table.players):
            played[player].append((table, seat))
    return played


def brief(table: Result, seat: int, language: str) -> str:
    """As clubs publish a result: big and small points as 2,5/31, points for and against as 9:4."""
    own = cell_text(table.points[seat], language)
    if "big" in table.scores:
        return f"{cell_text(table.scores['big'][seat], language)}/{own}"
    if "conceded" in table.scores:
        return f"{own}:{cell_text(table.scores['conceded'][seat], language)}"
    return own
