"""Rules files, settings, and the way from totals to big points."""

from dataclasses import fields
from pathlib import Path

import pytest

from pipeline.game import CHOICES, load_rules, open_questions, parse_rules, settle, shipped_games
from pipeline.refusal import Refusal
from pipeline.wording import LANGUAGES, say

KOP = load_rules("kop-a3d")


def test_kop_has_25_rows_and_256_orders():
    assert (len({tuple(sorted(row)) for row in KOP.legal}), len(KOP.legal)) == (25, 256)
    assert (-22, 24, -1, -1) in KOP.legal
    assert (-24, 8, 8, 8) not in KOP.legal


@pytest.mark.parametrize(
    ("totals", "settings", "small", "big"),
    [
        ((31, 4, -10, -25), {}, (31, 4, -10, -25), (4, 3, 2, 1)),
        ((-3, 40, -17, -20), {}, (-3, 40, -17, -20), (3, 5, 2, 1)),
        ((20, 5, 5, -30), {}, (20, 5, 5, -30), (4, 2.5, 2.5, 1)),
        ((6, 6, -2, -10), {}, (7, 6, -2, -11), (4, 3, 2, 1)),
        ((0, 0, 0, 0), {}, (1, 0, 0, -1), (4, 2.5, 2.5, 1)),
        ((20, 5, 5, -30), {"tie_point": "any-tie"}, (21, 5, 5, -31), (4, 2.5, 2.5, 1)),
        ((31, 4, -10, -25), {"tie_point": "balanced-sheet"}, (32, 4, -10, -26), (4, 3, 2, 1)),
        ((6, 6, -2, -10), {"tie_point": "off"}, (6, 6, -2, -10), (3.5, 3.5, 2, 1)),
        ((9, 0, -2, -7), {}, (9, 0, -2, -7), (5, 3, 2, 1)),
        ((9, 0, -2, -7), {"plus_bonus": "others-negative"}, (9, 0, -2, -7), (4, 3, 2, 1)),
        ((9, -1, -2, -6), {"plus_bonus": "off"}, (9, -1, -2, -6), (4, 3, 2, 1)),
    ],
)
def test_big_points(totals, settings, small, big):
    outcome = settle(totals, parse_rules(KOP.text, settings))
    assert (outcome.small, outcome.big) == (small, big)


def test_a_shared_first_place_is_no_win():
    assert settle((-10, 6, 6, -2), KOP).winner is None
    assert settle((-10, 6, 6, -2), KOP, scorer=2, lowest=0).winner == 2


def test_only_what_matters_is_asked():
    assert open_questions((31, 4, -10, -25), KOP) == ()
    assert open_questions((20, 5, 5, -30), KOP) == ("scorer", "lowest")
    assert open_questions((20, 5, 5, -30), KOP, scorer=0) == ()
    assert open_questions((20, 5, 5, -30), KOP, scorer=1) == ("lowest",)


def test_koscian_needs_only_its_file(tmp_path):
    path = tmp_path / "Kościan.toml"
    path.write_text(load_rules("kop-koscian").text.replace("\n", "\r\n"), encoding="utf-8-sig", newline="")
    rules = load_rules(path)
    assert (rules.rounds, rules.hands_per_result, settle((9, 9, -2, -16), rules).big) == (5, 32, (4, 4, 1, 0))
    assert (96, -96, 96, -96) in rules.legal


def test_rules_are_stored_as_text_and_settings():
    rules = parse_rules(KOP.text, {"hands": 32})
    assert parse_rules(rules.text, rules.settings) == rules != KOP


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("seats = [4]", "seats = ", "not-toml"),
        ("seats = [4]", "seat = [4]", "unknown-key"),
        ("seats = [4]", "", "missing-key"),
        ('"rotation"', '"walking"', "bad-value"),
        ("hands = 44", "hands = true", "bad-value"),
        ("[4, 3, 2, 1]", "[4, 3, 2]", "bad-value"),
        ("[[15, -5, -5, -5]]", "[[15, -5, -5]]", "bad-value"),
        ('"scorer-tied"', '"always"', "bad-value"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(old, new, key):
    with pytest.raises(Refusal, match=key) as refusal:
        parse_rules(KOP.text.replace(old, new))
    assert all(say(refusal.value.key, language, **refusal.value.context) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("content", "key"),
    [(None, "no-such-game"), (b"\xff\xfe", "not-utf8"), (b"#" * 70_000, "too-large")],
    ids=["none", "utf16", "large"],
)
def test_what_is_no_rules_file(tmp_path, content, key):
    if content:
        (tmp_path / "rules.toml").write_bytes(content)
    with pytest.raises(Refusal, match=key):
        load_rules(tmp_path / "rules.toml")


def test_a_setting_of_another_game_is_refused():
    with pytest.raises(Refusal, match="unknown-key"):
        parse_rules(load_rules("troefcall").text, {"tie_point": "off"})


def test_every_setting_and_choice_has_words():
    keys = {f"setting-{key}" for name in shipped_games() for key in load_rules(name).settings}
    keys |= {f"choice-{word}" for words in CHOICES.values() for word in words}
    assert all(say(f"rules.{key}", language) for key in keys for language in LANGUAGES)


def test_the_manuals_examples_are_rules_files():
    page = (Path(__file__).parents[2] / "docs" / "rules-files.md").read_text(encoding="utf-8")
    rules = parse_rules(page.split("```toml")[1].split("```")[0])
    assert (rules.hands_per_result, len(rules.legal), len(rules.penalties)) == (32, 26, 8)
    rules = parse_rules(page.split("```toml")[2].split("```")[0])
    assert [rules.allows(hand) for hand in [(5, 0, 4, 4), (5, 1, 4, 4), (14, -1, 0, 0)]] == [True, False, False]


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "version-1").glob("*.toml")), ids=lambda path: path.stem
)
def test_a_file_of_version_1_means_what_it_meant(path):
    old, new = load_rules(path), load_rules(path.stem)
    assert "version" not in old.text
    assert [field.name for field in fields(new) if getattr(old, field.name) != getattr(new, field.name)] == ["text"]


@pytest.mark.parametrize(
    ("game", "hand", "allowed"),
    [
        ("kop-a3d", (2, -2, -2, 2), True),
        ("kop-a3d", (3, -3, -3, 3), False),
        ("klaverjas", (79, 0, 83, 20), True),
        ("klaverjas", (162, 170, 0, 0), True),
        ("klaverjas", (79, 0, 84, 0), False),
        ("klaverjas", (79, 10, 83, 0), False),
        ("klaverjas", (79, 25, 83, 0), False),
        ("klaverjas", (172, 0, -10, 0), False),
        ("zero-sum", (7, -3, -4), True),
        ("zero-sum", (7, -3, -3), False),
        ("zero-sum", (7, -7), False),
        ("zero-sum", (3000, 0, -1000, -1000, -1000), True),
        ("zero-sum", (4, -1, -1, -1, -1), False),
    ],
)
def test_what_a_hand_may_be(game, hand, allowed):
    assert load_rules(game).allows(hand) is allowed


@pytest.mark.parametrize(
    ("game", "totals", "scores"),
    [
        ("kop-a3d", (6, 6, -2, -10), {"big": (4, 3, 2, 1), "small": (7, 6, -2, -11), "wins": (1, 0, 0, 0)}),
        ("troefcall", (9, 2), {"scored": (9, 2), "conceded": (2, 9), "difference": (7, -7)}),
        ("klaverjas", (1455, 2017), {"points": (1455, 2017)}),
        ("zero-sum", (5, 5, -10), {"points": (5, 5, -10)}),
    ],
)
def test_totals_become_named_scores(game, totals, scores):
    assert settle(totals, load_rules(game)).scores == scores
