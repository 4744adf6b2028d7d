"""Tournaments and typed sheets for tests."""

from dataclasses import replace

from pipeline.intake.files import File
from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Entry
from pipeline.usecases import intake, review, roster, seating, sheets, standings, tournaments

WHO = "organiser"
NOTHING = [(1, 1, -1, -1), (-1, -1, 1, 1)]
ORDERED = [(15, -5, -5, -5), (4, 4, -4, -4), (2, 2, -2, -2), (2, -2, 2, -2)]  # 23, -1, -9, -13: the only plus
TIED = [(4, 4, -4, -4), (2, 2, -2, -2), (2, -2, 2, -2), (-2, 2, 2, -2)]  # 6, 6, -2, -10


def kop(folder, players=8, method="rotation", **options):
    entries = [Entry(f"Player {n}") for n in range(1, players + 1)] if isinstance(players, int) else players
    return tournament(folder, "kop-a3d", entries, method, **options)


def troefcall(folder, pairs=4, method="rotation", **options):
    entries = [Entry(f"Pair {n}") for n in range(1, pairs + 1)] if isinstance(pairs, int) else pairs
    return tournament(folder, "troefcall", entries, method, **options)


def tournament(folder, game, entries, method, **options):
    tournament_file = tournaments.new_path(folder, game)
    tournaments.create(tournament_file, game, "Test", who=WHO, **options)
    roster.enter(tournament_file, entries, who=WHO)
    seating.seat(tournament_file, method, who=WHO)
    return tournament_file


def kop_rows(hands=ORDERED, total=None, length=44):
    hands = [*hands, *NOTHING * 22][:length]
    rows = [Row(Kind.HAND, hand, at + 1) for at, hand in enumerate(hands)]
    return [*rows, Row(Kind.TOTAL, total or tuple(map(sum, zip(*hands, strict=True))))]


def set_rows(*sets):
    """A set is four numbers: points for the first column, or with a minus for the second."""
    rows, games = [], []
    for points in sets:
        own = [(max(value, 0), max(-value, 0)) for value in points]
        rows += [Row(Kind.HAND, game) for game in own]
        rows += [Row(Kind.SUBTOTAL, tuple(map(sum, zip(*own, strict=True))))] * (len(sets) > 1)
        games += own
    return [*rows, Row(Kind.TOTAL, tuple(map(sum, zip(*games, strict=True))))]


def as_csv(names, rows):
    lines, hand = [["hand", *names]], 0
    for row in rows:
        hand += row.kind is Kind.HAND
        lines.append([(row.hand or hand) if row.kind is Kind.HAND else row.kind.value, *row.written])
    return "\n".join(";".join("" if cell is None else str(cell) for cell in line) for line in lines).encode()


def send(tournament_file, players, rows, round=None, table=None):
    """`players` are start numbers or names. Returns the sheet's id."""
    known = roster.names(tournament_file)
    names = [known.get(player, player) for player in players]
    return added(tournament_file, "sheet.csv", as_csv(names, rows), round, table).sheets[0].id


def added(tournament_file, name, data, round, table, who=WHO):
    """As `scoresheet add --round --table` does it. Returns the receipt."""
    file, duplicate = intake.take(tournament_file, File(name, data), intake.said(tournament_file, round, table), who)
    return replace(intake.receipt(tournament_file, file), duplicate=duplicate)


def play_round(tournament_file, round, rows):
    for table in seating.listed(tournament_file, round).tables:
        send(tournament_file, [entry.number for entry in table.players], rows, round, table.table)


def asks(tournament_file):
    return [question.ask for question in review.questions(tournament_file)]


def state(tournament_file, sheet):
    return sheets.view(tournament_file, sheet).state


def points(tournament_file):
    """The first two scores that rank, by start number, of those who have a result."""
    results = standings.results(tournament_file)
    first_two = results.rules.ranking[:2]
    return {line.number: tuple(map(line.scores.get, first_two)) for line in results.players if line.played}


def card(tournament_file, number):
    return [table for table in standings.results(tournament_file, hands=True).tables if number in table.players]


def seats(tournament_file, round):
    return [tuple(entry.number for entry in table.players) for table in seating.listed(tournament_file, round).tables]
