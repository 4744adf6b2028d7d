"""Prints who sits where: for each round, a list by table for the judge and one by surname for the wall."""

from itertools import groupby

from pipeline.publish.list_pdf import ListPdf
from pipeline.publish.listing import Listing, ListingCell, ListingColumn
from pipeline.text import phrases
from pipeline.tournament.model import Entry
from pipeline.tournament.names import by_surname, surname_of
from pipeline.tournament.seating_list import SeatedTable, SeatingList
from pipeline.wording import alphabetical, say

MOST_ON_ONE_PAGE = 20  # chosen: so many entrants fit a page with both lists


def seating_pdf(seating: SeatingList) -> bytes:
    language = seating.tournament.language
    pdf = ListPdf(seating.tournament, say("print.seating", language), say("print.seating", language))
    for round, grouped in groupby(seating.tables, key=lambda table: table.round):
        tables = list(grouped)
        title = phrases.where(round, None, language, seating.rules.terms)
        without_table = seating.byes.get(round) or seating.unseated.get(round, ())
        label = say("seating.bye" if seating.byes else "seating.no-table", language)
        pdf.new_page()
        pdf.listing(_by_table(title, tables, seating), size=11)
        if without_table:
            pdf.paragraph(f"{label}: {', '.join(map(_numbered, without_table))}", bold=True)
        seats: list[tuple[Entry, ListingCell]] = [(player, table.table) for table in tables for player in table.players]
        seats += [(player, label) for player in without_table]
        if len(seats) > MOST_ON_ONE_PAGE:
            pdf.new_page()
        pdf.listing(_by_surname(title, seats, seating), size=12)
    return pdf.finish()


def _by_table(title: str, tables: list[SeatedTable], seating: SeatingList) -> Listing:
    language = seating.tournament.language
    seats = max(len(table.players) for table in tables)
    headings = [f"{say(f'seating.{seating.rules.entrant}', language)} {seat + 1}" for seat in range(seats)]
    if seating.rules.movement == "walking":
        headings = [say("seating.sitting", language), say("seating.walking", language)]
    columns = [
        ListingColumn(say("seating.table", language), "key"),
        *(ListingColumn(heading, "name") for heading in headings),
    ]
    rows: list[list[ListingCell]] = [
        [table.table, *map(_numbered, table.players), *[""] * (len(headings) - len(table.players))] for table in tables
    ]
    return Listing("tables", say("seating.by-table", language, round=title), columns, rows)


def _by_surname(title: str, seats: list[tuple[Entry, ListingCell]], seating: SeatingList) -> Listing:
    """With the first letter beside the first name under it, as in an index. Stand-ins come last."""
    language = seating.tournament.language

    def letter(seat: tuple[Entry, ListingCell]) -> str:
        first = surname_of(seat[0])[:1]
        return "" if seat[0].stand_in else (first if language == "pl" else alphabetical(first)).upper()

    columns = [
        ListingColumn("A–Z", "key"),
        ListingColumn(say(f"seating.{seating.rules.entrant}", language), "name"),
        ListingColumn(say("seating.table", language), "key"),
        ListingColumn(say("players.club", language), "text"),
        ListingColumn(say("players.start-number", language)),
    ]
    rows: list[list[ListingCell]] = [
        ["" if nth else first_letter, player.name, table, player.club, player.number]
        for first_letter, group in groupby(sorted(seats, key=lambda seat: by_surname(seat[0], language)), letter)
        for nth, (player, table) in enumerate(group)
    ]
    return Listing("names", say("seating.by-surname", language, round=title), columns, rows)


def _numbered(player: Entry) -> str:
    number = f" ({player.number})"
    return player.name.removesuffix(number) + number  # a namesake has his number already
