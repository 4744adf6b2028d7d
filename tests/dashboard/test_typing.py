"""Typing sheets and totals in, by keyboard, for every game, with reloads and a second browser."""

import pytest
from playwright.sync_api import expect

from dashboard.typed_sheet import TypedLine, TypedSheet
from pipeline.game import load_rules
from pipeline.game.rules import parse_rules
from pipeline.intake.typed.sheets import read_sheets
from pipeline.sheet import Kind
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, roster, seating, sheets, standings, totals, tournaments
from pipeline.verdict.judge import judge
from pipeline.verdict.record import Record
from tests.dashboard.tournaments import HANDS, ROWS, hand_in, seats, short_kop

KOP = "".join(f"{value}\n" for row in ROWS for value in row.written)


def tournament(folder, game, entrants, rounds=1, seated=True, **settings):
    tournament_file = tournaments.new_path(folder, game)
    tournaments.create(tournament_file, game, game, rounds=rounds, settings=settings, who="test")
    roster.enter(tournament_file, [Entry(f"Player {number + 1}") for number in range(entrants)], who="test")
    if seated:
        seating.seat(tournament_file, who="test")
    return tournament_file


def cell(organiser, place):
    return organiser.page.locator(f'input[data-cell="{place}"]')


def saved(organiser, tournament_file):
    organiser.page.locator(".sheet-head").wait_for()
    [sheet] = sheets.listed(tournament_file)
    return sheets.view(tournament_file, sheet.id)


def written(view):
    return [row.written for row in view.record.paper.rows]


def test_a_half_typed_sheet_outlives_a_typo_a_reload_and_a_restart(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    organiser.visit(tournament_file, "typing")
    cell(organiser, "0-0").click()
    page.keyboard.type("2\n2\n2\n-2\n15\n5-\n-5\n-5\n-1")
    organiser.sees("Hand 1 adds up to +4")
    page.reload()
    expect(cell(organiser, "2-0")).to_have_value("-1")
    organiser.sees("“5-” is not a number")
    organiser.click("Save the sheet")
    expect(page.locator(".flash.bad")).to_contain_text("“5-” is not a number")

    organiser.server.crash_and_restart()
    expect(page.get_by_role("dialog")).to_have_count(0)
    cell(organiser, "0-0").click()
    page.keyboard.type(KOP.removesuffix("\n"))
    organiser.sees("Recomputed")
    page.wait_for_function("import('/assets/adapter.js').then((adapter) => adapter.connected())")
    organiser.click("Save the sheet")  # with the cursor still in the last cell
    assert written(saved(organiser, tournament_file)) == [row.written for row in ROWS]
    expect(page.locator(".flash.bad")).to_have_count(0)
    organiser.visit(tournament_file, "typing")
    expect(cell(organiser, "0-0")).to_have_value("")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('typed'))") == []


def test_a_click_outlasts_a_redraw_that_a_restarted_laptop_never_heard(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    organiser.visit(tournament_file, "typing")
    cell(organiser, "0-0").click()
    page.keyboard.type(KOP)
    organiser.sees("Recomputed")
    cell(organiser, "0-0").evaluate("""async (box) => {
      const { receive, underWay } = await import('/assets/actions.js');
      const { until } = await import('/assets/clicks.js');
      await until(() => !underWay());
      const { widget } = box.closest('.widget');
      const { trigger } = widget;
      widget.trigger = () => {};
      widget.redraw();
      widget.trigger = trigger;
      widget.all('[data-do=save]')[0].click();
      receive({ id: underWay().action.id, done: false });
    }""")
    assert written(saved(organiser, tournament_file)) == [row.written for row in ROWS]


def test_typing_over_a_sheet_does_not_overwrite_what_another_saved_meanwhile(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    sheet = hand_in(tournament_file, 1)
    organiser.visit(tournament_file, "typing", sheet=sheet)
    cell(organiser, "0-0").click()
    version = sheets.view(tournament_file, sheet).version
    corrections.correct(tournament_file, sheet, version, 0, (4, 4, -4, -4), who="Zofia")
    page.keyboard.type(KOP)
    page.reload()
    organiser.sees("This sheet was changed after you began to type")
    assert written(sheets.view(tournament_file, sheet))[0] == (4, 4, -4, -4)
    organiser.click("Replace it with what I typed")
    assert written(saved(organiser, tournament_file))[0] == HANDS[0]


def test_an_evening_of_sets_is_typed_without_the_mouse(organiser):
    tournament_file = tournament(organiser.server.folder, "troefcall", 8, rounds=3)
    organiser.visit(tournament_file, "typing")
    cell(organiser, "0-0").focus()
    organiser.page.keyboard.type("2\n\n\n5\n2\n\n2\n\n6\n5\n" * 2 + "\n\n12\n10")
    organiser.page.keyboard.press("Control+Enter")
    view = saved(organiser, tournament_file)
    assert (view.findings, view.totals, len(view.results)) == ((), (12, 10), 2)


def test_pairs_with_two_columns_each(organiser):
    tournament_file = tournament(organiser.server.folder, "klaverjas", 4, hands=2)
    organiser.visit(tournament_file, "typing")
    expect(organiser.page.locator(".grid thead")).to_contain_text("roem")
    cell(organiser, "0-0").focus()
    organiser.page.keyboard.type("100\n20\n62\n\nnat\n\n162\n50\n100\n20\n224\n50\n120\n\n274\n\n")
    organiser.sees("Adds up")
    organiser.page.keyboard.press("Enter")
    view = saved(organiser, tournament_file)
    assert (view.findings, view.totals) == ((), (120, 274))


def test_five_players_and_any_number_of_hands(organiser):
    tournament_file = tournament(organiser.server.folder, "zero-sum", 5)
    organiser.visit(tournament_file, "typing")
    organiser.click("5 players")
    cell(organiser, "0-4").wait_for()
    cell(organiser, "0-0").focus()
    organiser.page.keyboard.type("30\n-10\n-10\n-10\n\n\n5\n5\n-5\n-5\n\n\n\n\n\n30\n-5\n-5\n-15\n-5\n")
    organiser.click("4 players")
    organiser.sees("Empty the last columns first")
    organiser.click("Save the sheet")
    view = saved(organiser, tournament_file)
    assert (view.findings, view.totals) == ((), (30, -5, -5, -15, -5))


@pytest.mark.parametrize("word", ["x", "Pauza", "/"])
def test_a_word_for_sitting_out_keeps_a_running_total_as_in_a_typed_file(word):
    rules = parse_rules(load_rules("zero-sum").text.replace('"out"', '"/"'))
    lines = [("1", "6", "-2", "-2", "-2", word), ("2", word, "1", "-3", "-3", "-1"), ("3", "", "", "", "", "")]
    lines.append(("total", "6", "1", "-3", "-3", "-1"))
    typed = [TypedLine(Kind.HAND, int(label), tuple(cells)) for label, *cells in lines[:-1]]
    rows, typos = TypedSheet((*typed, TypedLine(Kind.TOTAL, None, lines[-1][1:])), 0).read(rules)
    [(from_file, _)] = read_sheets("\n".join(map(",".join, [("hand", *"ABCDE"), *lines])).encode(), [rules])
    assert (tuple(rows.values()), typos) == (from_file.rows, {})
    verdict = judge(Record("", rules.name, paper=from_file), rules)
    assert (verdict.state, verdict.totals) == ("verified", (6, 1, -3, -3, -1))


def test_the_totals_grid_stays_in_its_round_and_outlives_a_reload(organiser):
    tournament_file, page = tournament(organiser.server.folder, "kop-a3d", 8, rounds=2), organiser.page
    organiser.visit(tournament_file, "totals")
    page.locator("#table-1 [name=cell]").first.click()
    page.keyboard.type("10\n5\n")
    others = {table: dict(zip(seats(tournament_file, table), (9, 1, -4, -6), strict=True)) for table in (1, 2)}
    totals.enter_totals(tournament_file, 1, others, who="Zofia")
    page.keyboard.type("-5\n-1")
    organiser.sees("This table has got a result meanwhile")
    page.reload()
    expect(page.locator("#table-1 [name=cell]").last).to_have_value("-1")
    expect(page.get_by_role("radio", name="Round 1")).to_be_checked()
    page.get_by_role("radio", name="Round 2").click()
    expect(page.locator("#table-2")).to_be_visible()
    expect(page.locator("#table-1 [name=cell]").last).to_have_value("")


def test_totals_that_only_penalties_explain_need_a_tick(organiser):
    tournament_file, page = short_kop(organiser.server.folder), organiser.page
    organiser.visit(tournament_file, "totals")
    page.locator("#table-1 [name=cell]").first.click()
    page.keyboard.type("10\n5\n-5\n-10\n40\n-15\n-20\n-35\n")
    expect(page.locator("#table-1")).to_contain_text("Adds up")
    organiser.click("Save the totals")
    organiser.sees("First put these tables right: 2")
    page.get_by_role("checkbox").check()
    page.locator("#table-2 [name=cell]").last.fill("-8")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Save the totals").dblclick()
    organiser.sees("The totals of 2 tables are saved")
    assert [table.totals for table in standings.results(tournament_file).tables] == [
        (10, 5, -5, -10),
        (40, -15, -20, -8),
    ]
    first, second = seats(tournament_file, 1)[:2]
    page.get_by_role("tab", name="Compare").click()
    organiser.give("totals.csv", f"name;total\nPlayer {first};10\nPlayer {second};6\n")
    organiser.sees("1 total differs")


def test_a_field_that_seats_itself_types_start_numbers_for_tables_of_any_size(organiser):
    tournament_file, page = tournament(organiser.server.folder, "zero-sum", 7, seated=False), organiser.page
    organiser.visit(tournament_file, "totals")
    expect(page.locator(".totals tr")).to_have_count(2)
    page.locator("#table-1 [name=player]").first.click()
    page.keyboard.type("7\n100\n2\n-40\n2\n-60\n\n\n\n\n")
    organiser.sees("A start number stands here twice")
    page.locator("#table-1 [name=player]").nth(2).fill("3")
    page.keyboard.press("Control+Enter")
    organiser.sees("The totals of 1 table are saved")
    [result] = standings.results(tournament_file).tables
    assert (result.players, result.totals) == ((7, 2, 3), (100, -40, -60))
    expect(page.locator(".totals tr")).to_have_count(1)
