"""Prints the product's own score sheets."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from string import ascii_uppercase

import zxingcpp

from pipeline import form as places
from pipeline.form import LEFT, RIGHT, Area, Code, Form
from pipeline.game import Rules
from pipeline.publish.listing import subtitle
from pipeline.publish.pdf import GREY, RULE, Document
from pipeline.refusal import Refusal
from pipeline.sheet import Kind
from pipeline.tournament.model import Entry, Tournament
from pipeline.tournament.results import SeatedTable, SeatingList
from pipeline.wording import say

PENALTY_LINES = 3
PLAYERS = Area(107, 22.5, 173, 56)

Lines = list[tuple[Kind, int]]
"""What each line of the form is for, with the number of its hand or set."""


def sheets_pdf(seating: SeatingList, rules: Rules, *, evening: bool = False) -> bytes:
    """A page for each table and round; or, in a game of sets, for each table's whole `evening`."""
    tournament = seating.tournament
    document = Document(f"{tournament.name} – {say('print.sheet', tournament.language)}", tournament.language)
    pages = _evenings(seating.tables, rules) if evening and rules.set_length else [[table] for table in seating.tables]
    backgrounds: set[str] = set()
    for page in pages:
        lines = lines_of(rules, [table.round for table in page])
        form = Form(rules.columns, len(lines), panel=len(page) > 1)
        if form.lines > places.MOST_LINES:
            raise Refusal("print.too-long", lines=places.MOST_LINES)
        name = f"sets{page[0].round}-{len(page)}" if form.panel else "sheet"
        if name not in backgrounds:
            backgrounds.add(name)
            with document.background(name):
                _draw_head(document, form, tournament, rules)
                _draw_body(document, form, lines, tournament.language)
        document.stamp(name)
        _draw_table(document, form, page, tournament)
        document.end_page()
    return document.finish()


def lines_of(rules: Rules, sets: Sequence[int]) -> Lines:
    lines: Lines = []
    if rules.set_length:
        for place, number in enumerate(sets):
            lines += [(Kind.HAND, place * rules.set_length + game + 1) for game in range(rules.set_length)]
            lines += [(Kind.SUBTOTAL, number)] * (len(sets) > 1)
    else:
        lines = [(Kind.HAND, hand + 1) for hand in range(rules.hands or 0)]
        if rules.plain_until and rules.plain_until < len(lines):
            lines.insert(rules.plain_until, (Kind.SUBTOTAL, 0))
    lines += [(Kind.PENALTY, 0)] * (PENALTY_LINES if rules.penalties else 0)
    return [*lines, (Kind.TOTAL, 0), *[(Kind.BIG_POINTS, 0)] * bool(rules.big_points)]


def _evenings(tables: Sequence[SeatedTable], rules: Rules) -> list[list[SeatedTable]]:
    most = max(1, (2 * places.ONE_BLOCK - 2 - PENALTY_LINES) // ((rules.set_length or 0) + 1))
    ordered = sorted(tables, key=lambda table: (table.table, table.round))
    evenings = [list(sets) for _, sets in groupby(ordered, key=lambda table: table.table)]
    return [sets[start : start + most] for sets in evenings for start in range(0, len(sets), most)]


def _draw_head(document: Document, form: Form, tournament: Tournament, rules: Rules) -> None:
    word = partial(_word, tournament.language)
    for area, inside in places.MARKERS.items():
        document.pattern(["######", *(f"#{row}#" for row in inside), "######"], area)
    document.text(tournament.name, Area(26, 8, 184, 15), 16, "centre", bold=True)
    document.text(subtitle(tournament, rules.title), Area(26, 15, 184, 20), 10, "centre", colour=GREY)
    for key, box in (("set" if rules.set_length else "round", places.ROUND), ("table", places.TABLE)):
        document.text(word(key), Area(box.left - 18, box.top, box.left - 2, box.bottom), 13, "right", bold=True)
        document.frame(box, 0.4)

    def caption(key: str, level: float) -> None:
        words = word(key).split("\n")
        for number, line in enumerate(words):
            middle = level + (number - (len(words) - 1) / 2) * 3.2
            document.text(line, Area(LEFT, middle, LEFT + places.LABEL_WIDTH, middle), 8.5)

    if rules.settings.get("tie_point", "off") != "off":
        for key, level in (("scorer", places.SCORER_LEVEL), ("lowest", places.LOWEST_LEVEL)):
            caption(key, level)
            for box in form.tick_boxes(level):
                document.frame(box, 0.3)
    caption("start-number", places.NUMBER_LEVEL)
    for column in range(form.columns):
        document.frame(form.number_box(column), 0.4)
        for block in range(form.blocks):
            cell = form.cell(0, column, block)
            document.text(ascii_uppercase[column], Area(cell.left + 1, 66, cell.right, 69), 8.5, colour=GREY)
            document.frame(Area(cell.left + 1, 69.5, cell.right - 1, 69.5), 0.15, RULE)
    caption(rules.entrant, 67.5)
    hint = "evening" if form.panel else rules.entrant
    for number, line in enumerate([word(f"hint-{hint}"), word("hint-photo")]):
        document.text(line, Area(PLAYERS.left, 57 + 3.4 * number, RIGHT, 60 + 3.4 * number), 8.5, colour=GREY)

    width = 158 / (form.columns + 1)
    for number, signer in enumerate([*ascii_uppercase[: form.columns], ""]):
        rule = Area(26 + number * width + 2, 285.5, 26 + (number + 1) * width - 2, 285.5)
        document.frame(rule, 0.15, RULE)
        label = f"{word('signature')} {signer}" if signer else word("judge")
        document.text(label, rule._replace(bottom=290), 8, "centre", colour=GREY)


def _draw_body(document: Document, form: Form, lines: Lines, language: str) -> None:
    def across(line: int) -> Area:
        return form.label(line)._replace(right=form.cell(line, form.columns - 1).right)

    for line, (kind, number) in enumerate(lines):
        label = form.label(line)
        if kind in (Kind.SUBTOTAL, Kind.TOTAL):
            document.shade(across(line))
        key = "set" if kind is Kind.SUBTOTAL and number else kind.value
        text = str(number) if kind is Kind.HAND else _word(language, key)
        document.text(text, label.grown(-1), 11, "centre", bold=kind not in (Kind.HAND, Kind.PENALTY))
        for area in (label, *(form.cell(line, column) for column in range(form.columns))):
            document.frame(area, 0.2, GREY)
    for line, (kind, _) in enumerate(lines):
        if kind in (Kind.SUBTOTAL, Kind.TOTAL):
            document.frame(across(line), 0.45)
    for first in range(0, form.lines, form.rows):
        document.frame(across(first)._replace(bottom=across(min(first + form.rows, form.lines) - 1).bottom), 0.45)


def _draw_table(document: Document, form: Form, page: list[SeatedTable], tournament: Tournament) -> None:
    """What differs from page to page."""
    table, word = page[0], partial(_word, tournament.language)
    numbers = tuple(player.number for player in table.players) if len(table.players) == form.columns else ()
    document.pattern(_qr(str(Code(tournament.key, table.round, table.table, form, numbers))), places.QR)
    for number, box in ((table.round, places.ROUND), (table.table, places.TABLE)):
        document.text(str(number or ""), box.grown(-1), 22, "centre", bold=True)
    _draw_players(document, table.players, PLAYERS)
    height = (form.rows - 1) * form.cell_size[1] / len(page)
    for number, sitting in enumerate(page if form.panel else ()):
        area = Area(places.PANEL_LEFT, form.body.top + number * height, RIGHT, form.body.top + (number + 1) * height)
        document.frame(area._replace(bottom=area.top), 0.15, RULE)
        document.text(f"{word('set')} {sitting.round}", area._replace(bottom=area.top + 5.5), 10, bold=True)
        _draw_players(document, sitting.players, area._replace(top=area.top + 5))


def _word(language: str, key: str) -> str:
    return say(f"print.{key}", language)


def _draw_players(document: Document, players: Sequence[Entry], area: Area) -> None:
    height = min(area.height / max(len(players), 1), 10)
    for place, player in enumerate(players):
        top = area.top + place * height
        with_club = bool(player.club) and height > 8
        name = Area(area.left + 12, top, area.right, top + (5.4 if with_club else height))
        document.text(str(player.number), name._replace(left=area.left, right=area.left + 10), 13, "right", bold=True)
        document.text(player.name, name, 11.5)
        if with_club:
            document.text(player.club, name._replace(top=top + 5, bottom=top + 7.6), 8, colour=GREY)


def _qr(text: str) -> list[str]:
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    squares = memoryview(zxingcpp.write_barcode_to_image(code, add_quiet_zones=False))  # type: ignore[arg-type]
    return ["".join(" " if square else "#" for square in row) for row in squares.tolist()]  # type: ignore[attr-defined]
