"""Seeded random rounds: a clean one is verified, and one slip is one finding on its own row."""

import json
from random import Random

import pytest

from pipeline.game import load_rules, parse_rules, shipped_games
from pipeline.sheet import Kind, Row, Sheet, Status
from pipeline.text.findings import explain
from pipeline.verdict.audit import audit, recognise
from pipeline.wording import LANGUAGES
from training.rounds import play, slips_for

NAMES = shipped_games()
GAMES = [load_rules(name) for name in NAMES]
LISTED = [rules for rules in GAMES if rules.legal]
NOTATIONS = [pytest.param(rules, name, id=f"{rules.name}-{name}") for rules in GAMES for name in rules.notations]
SLIPS = [pytest.param(rules, slip, id=f"{rules.name}-{slip}") for rules in GAMES for slip in slips_for(rules)]
EFFORT = [1, pytest.param(10, marks=pytest.mark.long)]


@pytest.mark.parametrize("effort", EFFORT)
@pytest.mark.parametrize(("rules", "notation"), NOTATIONS)
def test_a_clean_round_is_verified(rules, notation, effort):
    for seed in range(60 * effort):
        played = play(rules, Random(seed), notation=notation)
        result = audit(played.sheet, rules)
        assert (result.status, result.totals) == (Status.VERIFIED, played.totals), seed


@pytest.mark.parametrize("effort", EFFORT)
@pytest.mark.parametrize(("rules", "slip"), SLIPS)
def test_one_slip_is_one_finding_on_its_row(rules, slip, effort):
    for seed in range(12 * effort):
        played = play(rules, Random(seed), slip=slip)
        result = audit(played.sheet, rules)
        assert result.status is Status.DISCREPANCY, seed
        assert [finding.row for finding in result.findings] == [played.slip_row], seed
        json.dumps(result.findings[0].context)
        assert all(explain(result.findings[0], language).endswith(".") for language in LANGUAGES)


@pytest.mark.parametrize("effort", EFFORT)
@pytest.mark.parametrize("rules", GAMES[:2], ids=NAMES[:2])
def test_any_jumble_of_lines_gets_findings_in_words(rules, effort):
    short = parse_rules(rules.text, {"hands": 3}) if rules.hands_per_sheet else rules
    lines = [*list(rules.legal)[::9], *list(rules.second_lines)[::9], *rules.penalties, (1, 0, 0, -1), (2.5, 7, 0, 0)]
    for seed in range(60 * effort):
        rng = Random(seed)
        rows = [
            Row(rng.choice([*Kind, Kind.HAND]), rng.choice(lines)[: rules.table_size]) for _ in range(rng.randint(1, 9))
        ]
        result = audit(Sheet(tuple(rows)), short)
        assert result.findings, seed
        assert all(explain(finding, "pl") for finding in result.findings)


def test_the_rounds_hold_penalties_two_line_hands_and_strike_outs():
    sheets = [play(GAMES[0], Random(seed)).sheet.rows for seed in range(60)]
    assert any(row.kind is Kind.PENALTY for rows in sheets for row in rows)
    assert any(sum(row.kind is Kind.HAND for row in rows) > 44 for rows in sheets)
    assert any(row.struck for rows in sheets for row in rows)


@pytest.mark.parametrize("rules", LISTED, ids=lambda rules: rules.name)
def test_the_game_is_told_from_the_numbers(rules):
    for seed in range(3):
        sheet = play(rules, Random(seed), extras=False).sheet
        assert recognise(sheet, LISTED) is rules
