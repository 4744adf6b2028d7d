"""Prints who sits where: for each round, a list by table for the judge and one by name for the wall."""

from itertools import groupby

from pipeline.publish.list_pdf import ListPdf
from pipeline.publish.listing import Column, Field, Listing
from pipeline.tournament.model import Entry
from pipeline.tournament.results import SeatedTable, SeatingList
from pipeline.wording import alphabetical, say


def seating_pdf(seating: SeatingList) -> bytes:
    language = seating.tournament.language
    pdf = ListPdf(seating.tournament, say("print.seating", language), say("print.seating", language))
    for round_, grouped in groupby(seating.tables, key=lambda table: table.round):
        tables = list(grouped)
        title = f"{say('print.set' if seating.by_sets else 'print.round', language)} {round_}"
        byes = seating.byes.get(round_, ())
        pdf.new_page()
        pdf.listing(_by_table(title, tables, seating), size=11)
        if byes:
            pdf.paragraph(f"{say('print.bye', language)}: {', '.join(map(_numbered, byes))}", bold=True)
        if len(tables) > 8:  # a short list shares the page
            pdf.new_page()
        pdf.listing(_by_name(title, tables, byes, seating), size=12)
    return pdf.finish()


def _by_table(title: str, tables: list[SeatedTable], seating: SeatingList) -> Listing:
    language = seating.tournament.language
    seats = max(len(table.players) for table in tables)
    headings = [f"{say('print.player', language)} {seat + 1}" for seat in range(seats)]
    if seating.by_sets:
        headings = [say("print.sitting", language), say("print.walking", language)]
    columns = [Column(say("print.table", language), "key"), *(Column(heading, "name") for heading in headings)]
    rows: list[list[Field]] = [
        [table.table, *map(_numbered, table.players), *[""] * (len(headings) - len(table.players))] for table in tables
    ]
    return Listing("tables", say("print.by-table", language, round=title), columns, rows)


def _by_name(title: str, tables: list[SeatedTable], byes: tuple[Entry, ...], seating: SeatingList) -> Listing:
    language = seating.tournament.language
    seated: list[tuple[Entry, Field]] = [(player, table.table) for table in tables for player in table.players]
    seated += [(player, say("print.bye", language)) for player in byes]
    seated.sort(key=lambda seat: alphabetical(seat[0].name, language))
    columns = [
        Column(say("print.table", language), "key"),
        Column(say("print.pair" if seating.by_sets else "print.player", language), "name"),
        Column(say("results.club", language), "text"),
        Column(say("results.number", language)),
    ]
    rows: list[list[Field]] = [[table, player.name, player.club, player.number] for player, table in seated]
    return Listing("names", say("print.by-name", language, round=title), columns, rows)


def _numbered(player: Entry) -> str:
    number = f" ({player.number})"
    return player.name.removesuffix(number) + number  # a namesake has his number already
