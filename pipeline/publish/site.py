"""A tournament's published results: pages, a PDF and spreadsheets."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from pipeline.publish import notes, rankings
from pipeline.publish.chart import chart_of
from pipeline.publish.list_pdf import ListPdf
from pipeline.publish.listing import Listing, subtitle
from pipeline.publish.pages import page_maker
from pipeline.publish.spreadsheets import listing_csv, workbook
from pipeline.ranking.model import Results
from pipeline.tournament.model import Tournament
from pipeline.verdict.result import Result
from pipeline.wording import alphabetical, say


def site_files(results: Results, competition: str = "") -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. Files are named by numbers, never by anything that a user typed.

    `competition` is the name of the one whose site this is a part of, two folders down.
    """
    tournament, status = results.tournament, notes.status(results)
    listings, texts = [*rankings.rankings(results), rankings.rounds_listing(results)], notes.notes(results)
    for listing in listings:
        yield csv_name(listing), listing_csv(listing, tournament.language, status)
    yield "results.xlsx", workbook([*listings, *texts], [tournament.name, subtitle(tournament, status)])
    yield "results.pdf", results_pdf(tournament, status, rankings.rankings(results, with_rounds=True), texts)
    yield from pages(results, competition)


def csv_name(listing: Listing) -> str:
    return f"{'results' if listing.key == 'players' else listing.key}.csv"


def results_pdf(tournament: Tournament, status: str, listings: Sequence[Listing], texts: Sequence[Listing]) -> bytes:
    pdf = ListPdf(tournament, say("results.results", tournament.language), status)
    for listing in listings:
        pdf.listing(listing)
    for listing in texts:
        pdf.heading(listing.title)
        for (line,) in listing.rows:
            pdf.paragraph(str(line))
    return pdf.finish()


def pages(results: Results, competition: str) -> Iterator[tuple[str, bytes]]:
    language, rules = results.tournament.language, results.rules
    page = page_maker(
        language,
        site_name=results.tournament.name,
        status=notes.status(results),
        final=results.final,
        results=results,
        rules=rules,
        ranked={line.number for line in results.players},
        table_scores=rankings.table_scores(results),
        address=address,
        name_of=partial(notes.name_of, results),
        place_of=partial(notes.place_of, results),
        remark_on=partial(notes.remark_on, language=language),
        ruling_text=partial(notes.ruling_text, results),
    )
    yield "style.css", page("style.css")
    played = rankings.tables_by_player(results)
    for line in results.players:
        tables = played[line.number]
        chart = chart_of(tables, rules.columns_each) if tables else None
        yield f"players/{line.number}.html", page("player.html", line=line, played=tables, chart=chart)
    for table in results.tables:
        if table.lines:
            yield address(table), page("table.html", table=table)
    rounds = {round: list(tables) for round, tables in groupby(results.tables, key=lambda table: table.round)}
    for round, at_tables in rounds.items():
        yield f"rounds/{round}.html", page("round.html", number=round, tables=at_tables)
    by_name = sorted(results.players, key=lambda line: alphabetical(line.name, language))
    yield "names.html", page("names.html", "", lines=by_name)
    index = page(
        "index.html",
        "",
        subtitle=subtitle(results.tournament),
        competition=competition,
        csv_name=csv_name,
        listings=rankings.rankings(results, with_rounds=True),
        rounds=rounds,
        missing=notes.missing(results),
    )
    yield "index.html", index


def address(table: Result) -> str:
    """Where a club has no table numbers, the lowest start number tells the tables of a round apart."""
    return f"tables/{table.round}-{table.table or f'p{min(table.players)}'}.html"
