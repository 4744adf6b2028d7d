"""Prints the product's own score sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

import zxingcpp

from pipeline import form as places
from pipeline.form import LEFT, RIGHT, Area, Code, Form
from pipeline.game import Rules
from pipeline.game.blank_form import BlankLine, Purpose, blank_form, has_tie_point
from pipeline.publish.listing import subtitle
from pipeline.publish.pdf import GREY, RULE, Document, text_width
from pipeline.refusal import Refusal
from pipeline.text.defaults import prize_words
from pipeline.tournament.model import Entry, Tournament
from pipeline.tournament.seating_list import SeatedTable, SeatingList
from pipeline.wording import say

PLAYERS = Area(107, 22.5, 173, 55)
HINTS = Area(107, 55.5, RIGHT, 58.5)  # the first line
SUMS = (Purpose.SUBTOTAL, Purpose.RESULT, Purpose.TOTAL, Purpose.FINAL_TOTAL)
THIN, BOX, THICK = 0.2, 0.35, 0.45  # mm
LINE_CAPTION_SIZE = 7.5  # points, beside the box for a hand's number


def sheets_pdf(seating: SeatingList, rules: Rules, *, evening: bool = False) -> bytes:
    """A sheet for each table and round; or, where a sheet may hold several results, for each table's `evening`."""
    tournament = seating.tournament
    document = Document(f"{tournament.name} – {say('print.sheet', tournament.language)}", tournament.language)
    whole_evenings = evening and rules.several_results
    printers: dict[tuple[int, int], Printer] = {}
    top = 0.0
    for tables in _evenings(seating.tables, rules) if whole_evenings else ([table] for table in seating.tables):
        seated = len(tables[0].players)
        size = seated if seated in rules.seats else rules.table_size, len(tables)
        if size not in printers:
            printers[size] = Printer(document, tournament, rules, *layout(rules, *size))
            printers[size].draw_blank()
        printer = printers[size]
        if top + printer.form.height > places.HEIGHT:
            document.end_page()
            top = 0
        for left in range(LEFT, RIGHT, 6) if top else ():  # where to cut
            document.frame(Area(left, top, left + 2, top), 0.1, RULE)
        with document.lowered(top):
            printer.draw(tables)
        top += printer.form.height
    return document.finish()


def layout(rules: Rules, entrants: int, results: int) -> tuple[Form, list[BlankLine]]:
    lines = blank_form(rules, results)
    if len(lines) > places.MOST_LINES:
        lines = [line for line in lines if line.kind or line.purpose is Purpose.PENALTY]
    if len(lines) > places.MOST_LINES:
        raise Refusal("print.too-long", lines=places.MOST_LINES)
    form, purposes = Form(entrants, len(lines), results, rules.columns_each), [line.purpose for line in lines]
    if Purpose.SECOND_LINE in purposes:
        form = replace(form, second_line=purposes.index(Purpose.SECOND_LINE))
    if Purpose.RUNNING in purposes:
        form = replace(form, caption_line=purposes.index(Purpose.RUNNING))
    if len(set(rules.penalties.values())) > 1:  # what a penalty may be depends on its hand
        form = replace(form, first_penalty=purposes.index(Purpose.PENALTY), penalties=purposes.count(Purpose.PENALTY))
    if rules.prize and form.blocks == 1 and not rules.plain_until:
        form = replace(form, prize_hands=purposes.count(Purpose.HAND) // results)
    return form, lines


def _evenings(tables: Sequence[SeatedTable], rules: Rules) -> Iterator[list[SeatedTable]]:
    """A sheet's columns go by the sitting pair, so another sitting pair gets another sheet. An evening that is too
    long for one sheet is shared evenly among several."""
    in_order = sorted(tables, key=lambda table: (table.table, table.round))
    for _, found in groupby(in_order, lambda table: (table.table, table.players[:1])):
        rounds = list(found)
        most = len(rounds)
        while most > 1 and len(blank_form(rules, most)) > places.LONGEST_EVENING:
            most -= 1
        each = ceil(len(rounds) / ceil(len(rounds) / most))
        yield from (rounds[start : start + each] for start in range(0, len(rounds), each))


@dataclass(frozen=True)
class Printer:
    """Draws the sheets of one layout. Bare numbers are millimetres, or font sizes in points."""

    document: Document
    tournament: Tournament
    rules: Rules
    form: Form
    lines: list[BlankLine]

    @property
    def name(self) -> str:
        return f"blank-{self.form.entrants}-{self.form.results}"

    def word(self, key: str) -> str:
        language, rules = self.tournament.language, self.rules
        return say(f"print.{key}", language, prize=rules.prize, **prize_words(rules.prize_name, language))

    def second_line_caption(self, width: float) -> str:
        """The name of the hand that takes two lines, if there is just one and it fits."""
        names = set(self.rules.two_line_names)
        words = names.pop().split() if len(names) == 1 else []
        for split in range(len(words), 0, -1):
            lines = [line for line in (" ".join(words[:split]), " ".join(words[split:])) if line]
            if all(text_width(line, LINE_CAPTION_SIZE) <= width for line in lines):
                return "\n".join(lines)
        return self.word(Purpose.SECOND_LINE)

    def caption(self, text: str, area: Area, size: float = 8.5) -> None:
        """One or two lines, around the middle of the area."""
        lines = text.split("\n")
        for number, line in enumerate(lines):
            middle = area.centre[1] + (number - (len(lines) - 1) / 2) * size * 0.38
            self.document.text(line, area._replace(top=middle, bottom=middle), size)

    def draw_blank(self) -> None:
        """What all these sheets share is stored once."""
        with self.document.background(self.name):
            self.draw_head()
            self.draw_column_heads()
            self.draw_lines()
            self.draw_foot()

    def draw_head(self) -> None:
        document, form = self.document, self.form
        for marker in places.MARKERS[form.height]:
            document.pattern(["######", *(f"#{row}#" for row in marker.squares), "######"], marker.area)
        document.text(self.tournament.name, Area(26, 8, 184, 15), 16, "centre", bold=True)
        document.text(subtitle(self.tournament, self.rules.title), Area(26, 15, 184, 20), 10, "centre", colour=GREY)
        for key, box in ((self.rules.terms.round, places.ROUND), ("table", places.TABLE)):
            document.text(self.word(key), box._replace(left=box.left - 18, right=box.left - 2), 13, "right", bold=True)
            document.frame(box, BOX)
        hints = ["evening" if form.results > 1 else self.rules.entrant, "photo"]
        hints[1:1] = ["prize"] * bool(form.prize_hands) + ["hand"] * bool(form.penalties or form.second_line)
        for number, hint in enumerate(hints):
            area = HINTS._replace(top=HINTS.top + 3.2 * number, bottom=HINTS.bottom + 3.2 * number)
            document.text(self.word(f"hint-{hint}"), area, 8, colour=GREY)

    def draw_column_heads(self) -> None:
        document, form = self.document, self.form
        ticks = {"scorer": places.SCORER_LEVEL, "lowest": places.LOWEST_LEVEL} if has_tie_point(self.rules) else {}
        levels = ticks | {"start-number": places.NUMBER_LEVEL, self.rules.entrant: places.NAMES_LINE - 2}
        for key, level in levels.items():
            self.caption(self.word(key), Area(LEFT, level, LEFT + form.label_width, level))
        for box in (box for level in ticks.values() for box in form.tick_boxes(level)):
            document.frame(box, BOX)
        for entrant in range(form.entrants):
            document.frame(form.number_box(entrant), BOX)
            for block in range(form.blocks):
                name = form.name_area(entrant, block).grown(-1)
                line = name._replace(top=places.NAMES_LINE, bottom=places.NAMES_LINE)
                document.frame(line, 0.15, RULE)
                under = line._replace(bottom=places.BODY_TOP)
                for column, title in enumerate(self.rules.column_names, entrant * form.columns_each):
                    cell = form.cell(block * form.rows, column)
                    document.text(title, under._replace(left=cell.left, right=cell.right), 8, "centre", colour=GREY)

    def draw_lines(self) -> None:
        document, form = self.document, self.form
        for at, (purpose, hand) in enumerate(self.lines):
            label, across = form.label(at).grown(-1), form.across(at)
            if purpose in (*SUMS, Purpose.RUNNING):
                document.shade(across)
            if purpose is Purpose.RUNNING:
                document.text(self.word("running"), across.grown(-1), 10, "centre")
                continue
            if at in form.penalty_lines or purpose is Purpose.SECOND_LINE:
                room = label._replace(right=form.hand_box(at).left - 0.3)
                text = self.second_line_caption(room.width) if purpose is Purpose.SECOND_LINE else self.word(purpose)
                self.caption(text, room, LINE_CAPTION_SIZE)
                document.frame(form.hand_box(at), BOX)
            else:
                text = (
                    str(hand) if hand else self.word(self.rules.terms.round if purpose is Purpose.RESULT else purpose)
                )
                document.text(text, label, 11, "centre", bold=purpose in (*SUMS, Purpose.BIG_POINTS))
            for area in (form.label(at), *(form.cell(at, column) for column in range(form.columns))):
                document.frame(area, THIN, GREY)
        for at, line in enumerate(self.lines):
            if line.purpose in SUMS:
                document.frame(form.across(at), THICK)
        for first in range(0, form.lines, form.rows):
            bottom = form.across(min(first + form.rows, form.lines) - 1).bottom
            document.frame(form.across(first)._replace(bottom=bottom), THICK)
            for column in range(0, form.columns, form.columns_each) if form.columns_each > 1 else ():
                cell = form.cell(first, column)
                document.frame(cell._replace(right=cell.left, bottom=bottom), THICK)
        if form.prize_hands:
            middle = form.prize_box(0).centre[0]
            document.text(self.word("prize"), places.around(middle, places.NAMES_LINE - 2, 13, 0), 8.5, "centre")
            for at in (at for result in range(form.results) for at in form.prize_lines(result)):
                document.frame(form.prize_box(at), BOX)

    def draw_foot(self) -> None:
        form = self.form
        width, level = 158 / (form.entrants + 1), form.height - 11.5
        for number, signer in enumerate([*["signature"] * form.entrants, "judge"]):
            rule = Area(28 + number * width, level, 24 + (number + 1) * width, level)
            self.document.frame(rule, 0.15, RULE)
            self.document.text(self.word(signer), rule._replace(bottom=level + 4.5), 8, "centre", colour=GREY)

    def draw(self, tables: Sequence[SeatedTable]) -> None:
        """One sheet, with a table for each of its results."""
        document, form, first = self.document, self.form, tables[0]
        document.stamp(self.name)
        numbers = tuple(player.number for player in first.players) if len(first.players) == form.entrants else ()
        document.pattern(_qr(str(Code(self.tournament.key, first.round, first.table, form, numbers))), places.QR)
        for number, box in ((first.round, places.ROUND), (first.table, places.TABLE)):
            document.text(str(number or ""), box.grown(-1), 22, "centre", bold=True)
        self.draw_players(first.players, PLAYERS)
        ends = [at for at, line in enumerate(self.lines) if line.purpose is Purpose.RESULT]
        for table, before, end in zip(tables, [-1, *ends], ends, strict=False):
            area = Area(places.PANEL_LEFT[form.version], form.label(before + 1).top, RIGHT, form.label(end).bottom)
            document.frame(area._replace(bottom=area.top), 0.15, RULE)
            title = f"{self.word(self.rules.terms.round)} {table.round}"
            document.text(title, area._replace(bottom=area.top + 7), 11, bold=True)
            self.draw_players(table.players, area._replace(top=area.top + 7))

    def draw_players(self, players: Sequence[Entry], area: Area) -> None:
        height = min(area.height / max(len(players), 1), 10)
        for place, player in enumerate(players):
            top = area.top + place * height
            with_club = bool(player.club) and height > 8
            name = Area(area.left + 12, top, area.right, top + (5.4 if with_club else height))
            number = name._replace(left=area.left, right=area.left + 10)
            self.document.text(str(player.number), number, 13, "right", bold=True)
            self.document.text(player.name, name, 11.5)
            if with_club:
                self.document.text(player.club, name._replace(top=top + 5, bottom=top + 7.6), 8, colour=GREY)


def _qr(text: str) -> list[str]:
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    squares = memoryview(zxingcpp.write_barcode_to_image(code, add_quiet_zones=False))  # type: ignore[arg-type]
    return ["".join(" " if square else "#" for square in row) for row in squares.tolist()]  # type: ignore[attr-defined]
