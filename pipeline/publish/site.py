"""The published results: plain pages that need no server, script or network, with a PDF and spreadsheets."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pipeline.publish import rankings
from pipeline.publish.chart import chart_of
from pipeline.publish.folder import replace_folder
from pipeline.publish.list_pdf import ListPdf
from pipeline.publish.listing import Column, Listing, shown, subtitle
from pipeline.publish.spreadsheets import listing_csv, workbook
from pipeline.sheet import Value
from pipeline.tournament.results import Results, TableResult
from pipeline.wording import alphabetical, say


def write_site(results: Results, folder: Path) -> None:
    replace_folder(folder, site_files(results))


def site_files(results: Results) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. Pages are named by numbers, never by anything that a user typed."""
    tournament, language, status = results.tournament, results.tournament.language, rankings.status(results)
    listings = [*rankings.rankings(results), rankings.rounds_listing(results)]
    for listing in listings:
        yield f"{'results' if listing.key == 'players' else listing.key}.csv", listing_csv(listing, language, status)
    notes = [listing for listing in _notes(results) if listing.rows]
    yield "results.xlsx", workbook([*listings, *notes], [tournament.name, subtitle(tournament, status)])
    yield "results.pdf", _pdf(results, notes)
    yield from _pages(results)


def _notes(results: Results) -> list[Listing]:
    rulings = [
        f"{rankings.place_of(results, table.round, table.table)}: {rankings.ruling_text(results, table, ruling)}"
        for table in results.tables
        for ruling in table.rulings
    ]
    return [
        Listing(key, title, [Column(title, "text")], [[line] for line in lines])
        for key, lines in (("missing", rankings.missing(results)), ("rulings", rulings))
        for title in [say(f"results.title-{key}", results.tournament.language)]
    ]


def _pdf(results: Results, notes: list[Listing]) -> bytes:
    pdf = ListPdf(results.tournament, say("results.results", results.tournament.language), rankings.status(results))
    for listing in rankings.rankings(results, with_rounds=True):
        pdf.listing(listing)
    for listing in notes:
        pdf.heading(listing.title)
        for (line,) in listing.rows:
            pdf.paragraph(str(line))
    return pdf.finish()


def _pages(results: Results) -> Iterator[tuple[str, bytes]]:
    environment = _environment(results)

    def page(template: str, root: str = "../", **context: Any) -> bytes:
        return environment.get_template(template).render(root=root, **context).encode()

    yield "style.css", page("style.css")
    played = rankings.tables_by_player(results)
    for standing in results.players:
        tables = played[standing.number]
        chart = chart_of(tables) if tables else None
        yield f"players/{standing.number}.html", page("player.html", standing=standing, played=tables, chart=chart)
    for table in results.tables:
        yield _address(table), page("table.html", table=table)
    rounds = {round_: list(tables) for round_, tables in groupby(results.tables, key=lambda table: table.round)}
    for round_, at_tables in rounds.items():
        yield f"rounds/{round_}.html", page("round.html", number=round_, tables=at_tables)
    by_name = sorted(results.players, key=lambda standing: alphabetical(standing.name, results.tournament.language))
    yield "names.html", page("names.html", "", standings=by_name)
    listings = rankings.rankings(results, with_rounds=True)
    yield "index.html", page("index.html", "", listings=listings, rounds=rounds, missing=rankings.missing(results))


def _address(table: TableResult) -> str:
    """Where a club has no table numbers, the lowest start number tells the tables of a round apart."""
    return f"tables/{table.round}-{table.table or f'p{min(table.players)}'}.html"


def _environment(results: Results) -> Environment:
    language = results.tournament.language

    @cache
    def cells(values: tuple[Value, ...]) -> Markup:
        """A day has tens of thousands of hands, but few different ones."""
        return Markup().join(Markup("<td>{}</td>").format(shown(value, language)) for value in values)

    environment = Environment(
        loader=PackageLoader("pipeline.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"shown": partial(shown, language=language), "cells": cells, "moment": rankings.moment}
    environment.globals |= {
        "results": results,
        "ranked": {standing.number for standing in results.players},
        "subtitle": subtitle(results.tournament),
        "status": rankings.status(results),
        "word": cache(lambda key: say(f"results.{key}", language)),
        "address": _address,
        "name_of": partial(rankings.name_of, results),
        "place_of": partial(rankings.place_of, results),
        "remark": partial(rankings.remark, language=language),
        "ruling_text": partial(rankings.ruling_text, results),
    }
    return environment
