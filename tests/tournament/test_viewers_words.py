"""Names that come from the rules or from Scoresheet itself, as the viewer reads them."""

import pytest

from pipeline.game import load_rules
from pipeline.text import phrases, rankings
from pipeline.tournament.model import Entry
from pipeline.usecases import publishing, review, sheets, standings
from tests.tournament.club import WHO, kop, kop_rows, seats, send, set_rows, tournament


@pytest.mark.parametrize(
    ("prize", "question", "title"),
    [
        ("prize = 15", "Was this 15 a baunie or a penalty?", "Baunies"),
        ("prize = 5", "Was this 5 a kap or a penalty?", "Kaps"),
        ('prize_name = "slam"\nprize = 15', "Was this 15 a slam or a penalty?", "Slams"),
    ],
)
def test_the_prize_is_named_by_the_rules(tmp_path, prize, question, title):
    rules = load_rules("troefcall").text.replace("prize = 15", prize).encode()
    file = tournament(tmp_path, "troefcall", [Entry(name) for name in "ABCD"], "rotation", rules_file=rules)
    send(file, seats(file, 1)[0], set_rows((2, 5, -2, 15)), 1, 1)
    (asked,) = review.questions(file)
    assert phrases.question(asked) == question
    assert any(title[:-1].lower() in phrases.missing(one, "pl") for one in standings.results(file).missing)
    review.mark_prize(file, asked.sheet, asked.version, asked.row, True, who=WHO)
    assert rankings.title(standings.results(file).rankings["prize_hands"], "en") == title
    publishing.publish(file, tmp_path / "site", provisional=True, who=WHO)
    pages = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "site").rglob("*.html"))
    assert (title in pages, "Baunie" in pages) == (True, title == "Baunies")


def test_stand_ins_are_named_in_the_viewers_language(tmp_path):
    file = kop(tmp_path, 3)
    sheet = send(file, (1, 2, 3, 4), kop_rows(), 1, 1)
    assert [sheets.view(file, sheet, language).names[3] for language in ("", "nl")] == ["Stand-in 1", "Opvuller 1"]
    assert "Opvuller 1" in [entry.name for entry in sheets.board(file, 1, "nl")[0].players]
