"""A club's own stakes and big points, from the form to the rules."""

import pytest

from pipeline.game import load_rules, parse_rules, settle
from pipeline.refusal import Refusal
from pipeline.usecases import stakes, tournaments
from pipeline.usecases.open_tournament import reading
from pipeline.wording import LANGUAGES, say


@pytest.fixture
def day(tmp_path):
    tournaments.create(tmp_path / "day.sqlite", "kop-a3d", "Day", who="Ala")
    return tmp_path / "day.sqlite"


def save(day, big_points=(4, 3, 2, 1), penalties=(3, 6), **rows):
    texts = [rows.get(hand.name, hand.rows) for hand in stakes.stakes(day).hands]
    settings = stakes.as_settings(day, texts, big_points, penalties)
    tournaments.change(day, tournaments.overview(day).version, who="Ala", settings=settings)
    with reading(day) as opened:
        return opened.rules


def test_a_club_changes_its_stakes_and_changes_them_back(day):
    rules = save(day, (5, 3, 1, 0), (6, 9), cicha="18, −6, −6, −6\n\n+9 -3 -3 -3", kop="30 -10 -10 -10")
    assert [rules.allows(hand) for hand in [(-6, 18, -6, -6), (3, 3, 3, -9), (12, -4, -4, -4)]] == [True, True, False]
    assert [rules.allows(hand) for hand in [(30, 0, -15, -15), (24, 2, -13, -13)]] == [True, False]
    assert (settle((9, 2, -3, -8), rules).big, rules.penalties[-9, 0, 0, 0]) == ((5, 3, 1, 0), 41)
    assert "18 -6 -6 -6\n9 -3 -3 -3" in [hand.rows for hand in stakes.stakes(day).hands]
    original = {hand.name: hand.rows for hand in stakes.stakes(day, as_in_rules_file=True).hands}
    assert save(day, **original) == load_rules("kop-a3d")


def test_a_hand_that_the_club_does_not_play_takes_its_shared_hands_along(day):
    rules = save(day, kop="")
    assert (rules.allows((24, -8, -8, -8)), rules.second_lines) == (False, {})


def test_the_prize_and_the_forfeit_follow_their_rows():
    rules = parse_rules(load_rules("troefcall").text, {"stakes": [[[3, 0]], [[5, 0]], [], [[20, 0]]]})
    assert (rules.forfeit, rules.prize, rules.allows((12, 0))) == (3, 20, False)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ({"cicha": "12 -4 -4"}, "stake-not-a-row"),
        ({"cicha": "12 -4 -4 -4.0"}, "stake-not-a-row"),
        ({"cicha": "12 -4 -4 4"}, "stake-unbalanced"),
        ({"cicha": "0 0 0 0"}, "stake-empty"),
        ({"big_points": (1, 2, 3, 4)}, "big-points-rise"),
        ({"penalties": (0, 6)}, "bad-value"),
    ],
)
def test_a_typing_error_is_refused_and_changes_nothing(day, typed, key):
    with pytest.raises(Refusal, match=key) as refusal:
        save(day, **typed)
    assert all(say(refusal.value.key, language, **refusal.value.context) for language in LANGUAGES)
    assert stakes.stakes(day) == stakes.stakes(day, as_in_rules_file=True)
