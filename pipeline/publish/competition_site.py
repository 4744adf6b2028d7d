"""A season's or a league's published results. Each tournament's own site is a part of it, so its links always hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.publish.listing import ColumnStyle, Listing, ListingCell, ListingColumn, subtitle
from pipeline.publish.notes import text_listing
from pipeline.publish.pages import page_maker
from pipeline.publish.rankings import MOST_ROUND_COLUMNS, ranking_listing
from pipeline.publish.site import csv_name, results_pdf, site_files
from pipeline.publish.spreadsheets import listing_csv, workbook
from pipeline.ranking.competition import Summary
from pipeline.ranking.model import Results
from pipeline.ranking.season import CompetitionRanking, Season
from pipeline.text import competitions as words
from pipeline.text.phrases import moment
from pipeline.tournament.model import Tournament
from pipeline.wording import say

PLACE_AND_NAME = 2  # the columns that every part of a wide listing repeats


@dataclass(frozen=True)
class CompetitionFiles:
    season: Season
    when: str
    linked: bool = True  # False for a file that stands alone, with no site around it

    @property
    def language(self) -> str:
        return self.season.competition.language

    @property
    def heading(self) -> Tournament:
        """A page's heading is that of a tournament with no date or place."""
        return Tournament("", self.season.competition.name, "", "", language=self.language)

    @cached_property
    def status(self) -> str:
        key = "competition.status-provisional" if self.season.provisional else "competition.status"
        return say(key, self.language, when=moment(self.when))

    def link(self, at: int) -> str:
        return f"tournaments/{at + 1}/index.html" if self.linked else ""

    def listing(self, ranked: CompetitionRanking, as_numbers: bool = False) -> Listing:
        """With a column for each tournament. In a spreadsheet, it holds the score that ranks first, as a number."""
        listing = ranking_listing(ranked.ranking, self.language)
        listing = replace(listing, note=words.note(self.season, ranked.ranking, self.language, as_numbers))
        columns = [
            ListingColumn(words.column_heading(self.season, at, self.language), "detail", link=self.link(at))
            for at in self.season.counted
        ]
        rows: list[list[ListingCell]] = []
        for line in ranked.ranking.lines:
            cells = words.cells(self.season, ranked, line, self.language, as_numbers)
            rows.append([cells.get(at, None if as_numbers else "–") for at in self.season.counted])
        return listing.with_columns(columns, rows)

    @cached_property
    def tournaments(self) -> Listing:
        keys: dict[str, ColumnStyle] = {"column": "number", "tournament": "name", "date": "text", "outcome": "text"}
        columns = [ListingColumn(say(f"competition.{key}", self.language), style) for key, style in keys.items()]
        rows: list[list[ListingCell]] = [
            [
                words.column_heading(self.season, at, self.language),
                one.tournament.name,
                one.tournament.date,
                words.outcome(self.season, at, self.language),
            ]
            for at, one in enumerate(self.season.tournaments)
        ]
        links = [self.link(at) for at in range(len(rows))] if self.linked else ()
        return Listing("tournaments", words.tournaments_title(self.season, self.language), columns, rows, links=links)

    @cached_property
    def decisions(self) -> list[Listing]:
        lines = [words.decision(one, self.language) for one in self.season.competition.decisions]
        return [text_listing("decisions", lines, self.language)] if lines else []

    def csv(self, key: str) -> bytes:
        return listing_csv(self.listing(self.season.rankings[key], as_numbers=True), self.language, self.status)

    def xlsx(self) -> bytes:
        listings = [self.listing(ranked, as_numbers=True) for ranked in self.season.rankings.values()]
        return workbook([*listings, self.tournaments, *self.decisions], [self.heading.name, self.status])

    def pdf(self) -> bytes:
        """The tournaments' columns stand beside a ranking if they fit, and otherwise follow in parts."""
        count = len(self.season.counted)
        listings = [self.listing(ranked) for ranked in self.season.rankings.values()]
        parts = []
        if count > MOST_ROUND_COLUMNS // 2:
            for at, listing in enumerate(listings):
                first = len(listing.columns) - count
                listings[at] = listing.only(range(first))
                for start in range(first, first + count, MOST_ROUND_COLUMNS):
                    own = range(start, min(start + MOST_ROUND_COLUMNS, first + count))
                    span = "–".join(dict.fromkeys(listing.columns[end].heading for end in (own[0], own[-1])))
                    part = listing.only([*range(PLACE_AND_NAME), *own])
                    parts.append(replace(part, title=f"{listing.title}: {span}", note=""))
        return results_pdf(self.heading, self.status, [*listings, self.tournaments, *parts], self.decisions)

    def site(self, results_of: Callable[[Summary], Results | None]) -> Iterator[tuple[str, bytes]]:
        """`results_of` gives a tournament's results with their hands, or None where its file is gone."""
        name = self.heading.name
        listings = [self.listing(ranked) for ranked in self.season.rankings.values()]
        for listing in listings:
            yield csv_name(listing), self.csv(listing.key)
        address = ListingColumn(say("competition.page", self.language), "text")
        with_addresses = self.tournaments.with_columns([address], [[link] for link in self.tournaments.links])
        yield "tournaments.csv", listing_csv(with_addresses, self.language)
        yield "results.xlsx", self.xlsx()
        yield "results.pdf", self.pdf()
        page = page_maker(self.language, site_name=name, status=self.status, final=not self.season.provisional)
        yield "style.css", page("style.css")
        yield "index.html", page("competition.html", "", files=self, listings=listings, csv_name=csv_name)
        for at, summary in enumerate(self.season.tournaments):
            if results := results_of(summary):
                yield from ((f"tournaments/{at + 1}/{file}", data) for file, data in site_files(results, name))
            else:
                kept = [ranking_listing(one, self.language) for one in summary.rankings.values() if one.key != "clubs"]
                context = {"summary": summary, "subtitle": subtitle(summary.tournament), "listings": kept}
                yield self.link(at), page("summary.html", "../../", **context)
