"""The audit, on tiny sheets in the scorer's own notation. Lines are parted by `|`; `.` is an empty cell."""

from dataclasses import replace

import pytest

from pipeline.game import load_rules, parse_rules
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Role, Row, Sheet, Status
from pipeline.text.findings import explain, outcome_table
from pipeline.verdict.audit import audit, recognise
from pipeline.verdict.judge import judge
from pipeline.verdict.record import Act, Record, Ruling

FULL = load_rules("kop-a3d")
KOP = parse_rules(FULL.text.replace("plain_until = 40", "plain_until = 2").replace("= 41", "= 3"), {"hands": 3})
TROEFCALL = load_rules("troefcall")
LABELS = {"sum": Kind.SUBTOTAL, "pen": Kind.PENALTY, "total": Kind.TOTAL, "big": Kind.BIG_POINTS}
TWO = "1 2 2 -2 -2 | 2 15 -5 -5 -5"
THREE = f"{TWO} | 3 1 -1 1 -1"
TIED = "1 2 2 -2 -2 | 2 4 4 -4 -4 | 3 1 1 -1 -1"
SET = "1 2 . | 2 . 5 | 3 2 0 | 4 15 ."


def sheet(text):
    rows = []
    for line in text.split("|"):
        label, *cells = line.split()
        written = tuple(None if cell == "." else float(cell) if "." in cell else int(cell.strip("~")) for cell in cells)
        struck = tuple(column for column, cell in enumerate(cells) if "~" in cell)
        rows.append(Row(LABELS.get(label, Kind.HAND), written, int(label) if label.isdigit() else None, struck=struck))
    return Sheet(tuple(rows))


def found(text, rules=KOP, **known):
    return [(finding.code, finding.row) for finding in audit(sheet(text), rules, **known).findings]


def message(text, rules=KOP, language="en"):
    (finding,) = audit(sheet(text), rules).findings
    return explain(finding, language, ("Adam", "Marek", "Zofia", "Jurek"))


@pytest.mark.parametrize(
    "text",
    [
        f"{THREE} | total 18 -4 -6 -8 | big 5 3 2 1",
        f"{TWO} | sum 17 -3 -7 -7 | 3 18 -4 -6 -8 | total 18 -4 -6 -8",
        "1 2 2 -2 -2 | 2 17 -3 -7 -7 | 3 18 -4 -6 -8 | total 18 -4 -6 -8",
        "1 2 2 -2 -2 | sum 2 2 -2 -2 | 2 17 -3 -7 -7 | 3 18 -4 -6 -8 | total 18 -4 -6 -8",
        f"{TWO} | sum 17 2 0 0 | sum 0 -5 -7 -7 | 3 18 -4 -6 -8 | total 18 -4 -6 -8",
        f"{TWO} | sum 17 2 . . | sum . 5 7 7 | sum 17 -3 -7 -7 | 3 1 -1 1 -1 | total 18 -4 -6 -8",
        f"{TWO} | sum 17 -3 -7 -7 | sum 17 -3 -7 -7 | 3 1 -1 1 -1 | sum 1 -1 1 -1 | total 18 -4 -6 -8",
        f"{TWO} | total 17 -3 -7 -7 | 3 18 -4 -6 -8 | sum 18 -4 -6 -8",
        f"{TWO} | pen -3 . . . | 3 1 -1 1 -1 | pen 2 2 2 -6 | total 17 -2 -4 -14",
        "1 2 2 -2 -2 | pen . -3 . . | 2 17 -6 -7 -7 | 3 18 -7 -6 -8 | total 18 -7 -6 -8",
        f"{THREE} | total 18 -4 -6 -8 | pen . -3 . . | big 5 2 3 1",
        f"{THREE} | total 18 -7 -6 -8 | pen . -3 . .",
        f"{TWO} | 3 24 -8 -8 -8 | 3 . 10 -5 -5 | total 41 -1 -20 -20",
        f"{TWO} | 3 0 10 -5 -5 | 3 24 -8 -8 -8 | total 41 -1 -20 -20",
        f"{TWO} | 3 24 2 -13 -13 | total 41 -1 -20 -20 | big 5 3 1.5 1.5",
        f"{TIED} | total 7 7 -7 -7 | big 4 3 2 1",
        f"{TIED} | total 8 7 -7 -8 | big 4 3 2 1",
        f"{TIED} | total 7 7 -7 -7 | pen 1 . . -1 | total 8 7 -7 -8 | big 4 3 2 1",
        "1 ~2 2 -2 -2 | 2 ~-4 4 4 -4 | 3 . . . . | 3 1 -1 1 -1 | total -1 5 3 -7",
    ],
)
def test_every_way_to_write_a_round(text):
    assert audit(sheet(text), KOP).status is Status.VERIFIED


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        ("1 2 2 2 -2 | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | total 18 -4 -2 -8", "unbalanced-hand", 0),
        ("1 2 2 2 -2 | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | total 18 -4 -6 -8", "unbalanced-hand", 0),
        ("1 2 2 2 -2 | 2 15 -5 -5 -5 | sum 17 -3 -3 -7 | 3 1 -1 1 -1 | total 18 -4 -6 -8", "unbalanced-hand", 0),
        (f"{TWO} | 3 3 -3 3 -3 | total 20 -6 -4 -10", "illegal-hand", 2),
        (f"{TWO} | 3 -24 8 8 8 | total -7 5 1 1", "illegal-hand", 2),
        (f"{TWO} | 3 0 10 -5 -5 | total 17 7 -12 -12", "illegal-hand", 2),
        ("1 2 2 -2 -2 | 2 17 3 -7 -7 | 3 18 -4 -6 -8 | total 18 -4 -6 -8", "unbalanced-hand", 1),
        (f"{TWO} | sum 19 -3 -7 -7 | 3 20 -4 -6 -8 | total 20 -4 -6 -8", "wrong-subtotal", 2),
        (f"{TWO} | sum 19 -3 -7 -7 | 3 18 -4 -6 -8 | total 18 -4 -6 -8", "wrong-subtotal", 2),
        (f"{TWO} | sum 17 2 0 0 | sum 0 -5 -7 -9 | 3 18 -4 -6 -10 | total 18 -4 -6 -10", "wrong-subtotal", 3),
        (f"{THREE} | total 18 -4 -16 2 | big 4 2 1 3", "wrong-total", 3),
        (f"{THREE} | total 19 -4 -6 -9", "wrong-total", 3),
        (f"{THREE} | total 18 -4 -6 -8 | big 4 3 2 1", "wrong-big-points", 4),
        (f"{THREE} | total 18 -4 -6 -8 | pen 1 . . -1 | total 18 -4 -6 -8", "wrong-tie-point", 4),
        ("1 2 2 -2 -2 | pen -6 . . . | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | total 12 -4 -6 -8", "wrong-penalty", 1),
        (f"{TWO} | 3 -3 1 1 1 | total 14 -2 -6 -6", "hidden-penalty", 2),
        (f"{TWO} | pen -3 1 1 1 | total 14 -2 -6 -6", "missing-hand", 2),
        ("1 2 2 -2 -2 | 3 1 -1 1 -1 | total 18 -4 -6 -8", "missing-hand", 1),
        ("1 2 2 -2 -2 | 3 18 -4 -6 -8 | total 18 -4 -6 -8", "missing-hand", 1),
        (f"{THREE} | 4 1 -1 1 -1 | total 19 -5 -5 -9", "extra-hand", 3),
        (f"{TWO} | 3 18 -4 -6 -8 | total 18 -4 -6 -8", "missing-subtotal", 2),
        (f"{TWO} | pen -3 . . . | 3 15 -4 -6 -8 | total 15 -4 -6 -8", "missing-subtotal", 3),
        (THREE, "missing-total", 2),
        (f"{TWO} | big 4 3 2 1 | 3 1 -1 1 -1 | total 18 -4 -6 -8", "misplaced-line", 2),
    ],
)
def test_one_slip_one_finding(text, code, row):
    assert found(text) == [(code, row)]
    assert all(message(text, language=language) for language in ("en", "pl", "nl"))


def test_two_slips_two_findings():
    text = "1 2 2 2 -2 | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | total 28 -4 -6 -8"
    assert found(text) == [("unbalanced-hand", 0), ("wrong-total", 3)]


def test_the_sums_choose_the_fix():
    result = audit(sheet("1 2 2 2 -2 | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | total 14 -4 -2 -8"), KOP)
    assert result.findings[0].suggestion == (-2, 2, 2, -2)
    assert (result.totals, result.hands_legal) == ((18, -4, -2, -8), False)
    assert result.findings[0].context["outcomes"][1]["totals"] == (14, -4, -2, -8)


def test_a_finding_is_one_sentence_with_a_table_of_what_each_fix_changes():
    text = "1 2 2 -2 -2 | 2 15 -5 5 -5 | 3 1 -1 1 -1 | total 18 -4 4 -8"
    assert message(text) == "Hand 2 adds up to +10, not 0: +5 (Zofia) should probably be -5."
    result = audit(sheet(text), KOP)
    assert result.findings[0].context["outcomes"] == [
        {"fix": None, "totals": (18, -4, 4, -8), "places": (1, 3, 2, 4), "big": (4, 2, 3, 1)},
        {"fix": (15, -5, -5, -5), "totals": (18, -4, -6, -8), "places": (1, 2, 3, 4), "big": (5, 3, 2, 1)},
    ]
    assert outcome_table(result.findings[0].context["outcomes"], "en", "ABCD") == [
        "                           A        B        C        D",
        "As written           18 (1.)  -4 (3.)   4 (2.)  -8 (4.)",
        "With 15, -5, -5, -5  18 (1.)  -4 (2.)  -6 (3.)  -8 (4.)",
    ]
    assert [explain(note) for note in result.notes] == [
        "The sheet does not balance (brak symetrii), so the judge may give the scorer -3."
    ]


def test_fixes_that_are_as_likely_each_have_their_outcome():
    (finding,) = audit(sheet("1 2 2 2 -2 | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | total 18 -4 -2 -8"), KOP).findings
    totals = [outcome["totals"] for outcome in finding.context["outcomes"]]
    assert totals == [(18, -4, -2, -8), (18, -4, -6, -8), (18, -8, -2, -8), (14, -4, -2, -8)]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (f"{THREE} | pen . -3 -3 . | total 18 -7 -9 -8", (18, -7, -9, -8)),
        (f"{THREE} | pen -6 . . -3 | total 12 -4 -6 -11", (12, -4, -6, -11)),
        (f"{THREE} | pen 2 -2 -2 2 | total 20 -6 -8 -6", (20, -6, -8, -6)),
        (f"{TWO} | sum 17 -6 -7 -7 | 3 18 -7 -6 -8 | pen . -3 . . | total 18 -7 -6 -8", (18, -7, -6, -8)),
        (f"{TWO} | sum 17 -3 -7 -7 | 3 18 -7 -6 -8 | pen . -3 . . | total 18 -7 -6 -8", (18, -7, -6, -8)),
        (f"{TWO} | sum 17 2 . . | sum . 8 7 7 | 3 18 -7 -6 -8 | total 18 -7 -6 -8 | pen . -3 . .", (18, -7, -6, -8)),
        (
            f"{TWO} | sum 14 -6 -7 -7 | 3 15 -7 -6 -8 | pen -3 . . . | pen . -3 . . | total 15 -7 -6 -8",
            (15, -7, -6, -8),
        ),
        (
            f"{TWO} | sum 14 -3 -7 -7 | 3 15 -4 -6 -8 | pen -3 . . . | pen -3 . . . | total 12 -4 -6 -8",
            (12, -4, -6, -8),
        ),
        (f"{TWO} | sum 17 -6 -7 -7 | 3 18 -7 -6 -8 | pen . -3 -3 . | total 18 -7 -9 -8", (18, -7, -9, -8)),
    ],
)
def test_penalties_may_share_a_line_and_be_summed_before_they_are_noted(text, totals):
    result = audit(sheet(text), KOP)
    assert (result.findings, result.totals) == ((), totals)


def test_a_noted_penalty_counts_once():
    twice = f"{TWO} | sum 17 -6 -7 -7 | 3 18 -7 -6 -8 | pen . -3 . . | total 18 -10 -6 -8"
    assert found(twice) == [("wrong-subtotal", 2)]
    in_a_hand_too = "1 2 -1 -2 -2 | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | pen . -3 . . | total 18 -7 -6 -8"
    (finding,) = audit(sheet(in_a_hand_too), KOP).findings
    assert (finding.suggestion, "penalty" in finding.context) == ((2, 2, -2, -2), False)


@pytest.mark.parametrize(("hand", "points", "due"), [(2, -3, -3), (3, -6, -6), (2, -6, -3), (3, -3, -6)])
def test_a_penalty_that_names_its_hand_is_audited_by_that_hand(hand, points, due):
    *hands, penalty, total = sheet(f"{THREE} | pen {points} . . . | total {18 + points} -4 -6 -8").rows
    findings = audit(Sheet((*hands, replace(penalty, hand=hand), total)), KOP).findings
    assert [finding.suggestion for finding in findings] == ([] if points == due else [(due, None, None, None)])
    assert all(f"for hand {hand}" in explain(finding) for finding in findings)


def test_roles_that_a_correction_has_made_stale_are_not_followed():
    rows = [replace(row, role=Role.RUNNING) for row in sheet(THREE).rows]
    total = Row(Kind.TOTAL, (18, -4, -6, -8), role=Role.TOTAL)
    result = audit(Sheet((*rows, total)), KOP)
    assert (result.status, result.notation) == (Status.VERIFIED, "plain")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{TWO} | 3 1 -4 1 -1 | total 18 -7 -6 -8", "a penalty of -3 for Marek would explain it"),
        (f"{THREE} | total 19 -3 -9 -7", "a penalty of -3 for Zofia would explain it"),
        ("1 2 2 2 -2 | 2 15 -5 -5 -5 | 3 1 -1 1 -1 | total 18 -4 -2 -8", "ask the players"),
        (f"{THREE} | pen -3 . . . | total 18 -4 -6 -8", "leave out a penalty"),
        ("1 2 ~2 -2 -2 | 2 15 ~-5 -5 -5 | sum 17 0 -7 -7 | 3 18 -1 -6 -8 | total 18 -1 -6 -8", "do not cancel"),
    ],
)
def test_a_finding_names_what_would_explain_it(text, words):
    assert words in message(text)


def test_the_fine_is_proposed_against_the_scorer_and_not_applied():
    result = audit(sheet(f"{THREE} | total 28 -4 -6 -8"), KOP, scorer=2)
    assert (result.fine, result.totals) == ((0, 0, -3, 0), (18, -4, -6, -8))
    assert audit(sheet(f"{THREE} | pen -3 . . . | total 15 -4 -6 -8"), KOP).fine is None


def test_settings_and_rulings():
    paid = f"{THREE} | pen -3 1 1 1 | total 15 -3 -5 -7"
    assert found(paid, parse_rules(KOP.text, KOP.settings | {"penalty_form": "one-sided"})) == [("wrong-penalty", 3)]
    noted = audit(sheet(paid), parse_rules(KOP.text, KOP.settings | {"note_plain": True}))
    assert (noted.status, [note.row for note in noted.notes]) == (Status.VERIFIED, [2])
    assert "after hand 2" in explain(noted.notes[0])
    assert found(f"{TWO} | total 17 -3 -7 -7", hands=2) == []
    assert found(f"{TIED} | total 7 8 -8 -7") == [("wrong-total", 3)]
    assert found(f"{TIED} | total 7 8 -8 -7", scorer=1, lowest=2) == []
    amended = audit(sheet(f"{TWO} | 3 1 1 1 -1 | total 18 -2 -6 -8"), KOP, amended={2: (1, -1, 1, -1)})
    assert (amended.findings, amended.totals, amended.hands_legal) == ((), (18, -4, -6, -8), True)


def test_a_doubtful_cell_is_for_review():
    *rows, total = sheet(f"{THREE} | total 18 -4 -6 -8").rows
    assert audit(Sheet((*rows, Row(total.kind, total.written, doubtful=(1,)))), KOP).status is Status.REVIEW


@pytest.mark.parametrize("second", ["sum 4 4", "sum 23 9", "sum 4 4 | sum 23 9"])
def test_troefcall_sets(second):
    paper = sheet(f"{SET} | sum 19 5 | 1 2 . | 2 2 . | 3 . 2 | 4 . 2 | {second} | total 23 9")
    verdict = judge(Record("", paper=paper), TROEFCALL)
    assert verdict.status is Status.VERIFIED
    results = [(one.totals, [hand.row for hand in one.prize_hands]) for one in verdict.results]
    assert results == [((19, 5), [3]), ((4, 4), [])]


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        ("1 2 2 | 2 . 5 | 3 2 0 | 4 15 . | total 19 5", [("both-score", 0)]),
        ("1 0 0 | 2 . 5 | 3 2 0 | 4 15 . | total 19 5", [("nobody-scores", 0)]),
        (f"{SET} | sum 19 5", [("missing-total", 4)]),
        (
            f"{SET} | 5 2 . | sum 21 5 | 6 2 . | 7 2 . | 8 2 . | sum 6 0 | total 27 5",
            [("extra-hand", 4), ("missing-hand", 9)],
        ),
    ],
)
def test_troefcall_slips(text, findings):
    assert found(text, TROEFCALL) == findings
    assert all(explain(finding, "nl") for finding in audit(sheet(text), TROEFCALL).findings)


def test_a_void_game_counts_for_nothing():
    verdict = judge(Record("", paper=sheet(f"{SET} | total 19 5"), rulings=(Ruling(Act.VOID, row=3),)), TROEFCALL)
    (result,) = verdict.results
    assert (verdict.questions, result.totals, result.prize_hands) == ((), (4, 5), ())


def test_what_is_no_sheet_of_the_game():
    assert audit(Sheet(()), KOP).status is audit(Sheet(()), TROEFCALL).status is Status.DISCREPANCY
    with pytest.raises(Refusal, match="wrong-columns"):
        audit(sheet(SET), KOP)
    with pytest.raises(Refusal, match="too-many-rows"):
        audit(Sheet(sheet(SET).rows * 101), TROEFCALL)
    with pytest.raises(Refusal, match="unknown-game"):
        recognise(sheet("1 3 4 5 4 | 2 5 5 6 3 | 3 4 4 4 7 | 4 3 3 5 4"), [FULL, TROEFCALL])


KLAVERJAS = parse_rules(load_rules("klaverjas").text, {"hands": 2})
ZERO_SUM = load_rules("zero-sum")
DEALT = "1 79 . 83 20 | 2 162 170 0 ."
FIVE = "1 . 5 5 -5 -5 | 2 30 . -10 -10 -10"


@pytest.mark.parametrize(
    ("rules", "text", "totals"),
    [
        (KLAVERJAS, f"{DEALT} | sum 241 170 83 20 | total 411 . 103 .", (411, 103)),
        (KLAVERJAS, f"{DEALT} | total 411 . 103 .", (411, 103)),
        (KLAVERJAS, f"{DEALT} | total 241 170 83 20 | total 411 0 103 0", (411, 103)),
        (ZERO_SUM, "1 20000 -10000 -10000 | 2 -1 2 -1 | total 19999 -9998 -10001", (19999, -9998, -10001)),
        (ZERO_SUM, "1 2 -1 -1 | 2 . 3 -3 | total . 3 -3", (0, 3, -3)),
        (ZERO_SUM, "1 2 2 -2 -2 | 2 17 -3 -7 -7 | 3 18 -4 -6 -8 | total 18 -4 -6 -8", (18, -4, -6, -8)),
        (ZERO_SUM, f"{FIVE} | total 30 5 -5 -15 -15", (30, 5, -5, -15, -15)),
        (ZERO_SUM, "1 . 5 5 -5 -5 | 2 30 5 -5 -15 -15 | total 30 5 -5 -15 -15", (30, 5, -5, -15, -15)),
        (ZERO_SUM, "1 . 5 5 -5 -5 | 2 30 . -5 -15 -15 | total 30 5 -5 -15 -15", (30, 5, -5, -15, -15)),
        (ZERO_SUM, "1 . 5 5 -5 -5 | 2 5 . . . -10 | total 5 5 0 0 -10", (5, 5, 0, 0, -10)),
    ],
)
def test_games_whose_hands_are_not_listed(rules, text, totals):
    result = audit(sheet(text), rules)
    assert (result.findings, result.totals) == ((), totals)


@pytest.mark.parametrize(
    ("rules", "text", "code", "row", "words"),
    [
        (KLAVERJAS, "1 79 . 93 20 | 2 162 170 0 . | total 411 . 103 .", "unbalanced-hand", 0, "93 (Marek) should"),
        (KLAVERJAS, "1 79 . 93 20 | 2 162 170 0 . | total 411 . 113 .", "unbalanced-hand", 0, "172, not 162: ask"),
        (KLAVERJAS, "1 79 . 83 25 | 2 162 170 0 . | total 411 . 103 .", "illegal-value", 0, "25 (Marek, roem)"),
        (KLAVERJAS, f"{DEALT} | sum 241 190 83 20 | total 431 . 103 .", "wrong-subtotal", 2, "190 (Adam, roem)"),
        (KLAVERJAS, f"{DEALT} | sum 241 170 83 20 | total 411 . 83 .", "wrong-total", 3, "make 103"),
        (KLAVERJAS, f"{DEALT} | sum 241 170 83 20", "missing-total", 2, "make 411, 103"),
        (KLAVERJAS, "2 162 170 0 . | total 411 . 103 .", "missing-hand", 0, "skips 1"),
        (ZERO_SUM, "1 4 -1 -1 -1 -1 | total 4 -1 -1 -1 -1", "nobody-sits-out", 0, "must sit out"),
        (ZERO_SUM, f"{FIVE} | total 40 5 -5 -15 -25", "wrong-total", 2, "+40, -25 (Adam; column 5)"),
        (ZERO_SUM, "1 2 -1 -1 | 2 4 4 8 | 3 1 1 -2 | total 7 4 5", "unbalanced-hand", 1, "should probably be -8"),
        (ZERO_SUM, "1 . 5 5 -5 -5 | 2 45 . -10 -20 -10 | total 45 5 -10 -20 -10", "unbalanced-hand", 1, "by +10 in"),
        (ZERO_SUM, f"{THREE} | total 1 -1 1 -1", "wrong-total", 3, "make +18, -4, -6, -8"),
        (ZERO_SUM, "1 2 -1 -1 | 2 -5 10 -5 | 3 1 1 -2 | total 1 1 -2", "wrong-total", 3, "make -2, +10, -8"),
        (ZERO_SUM, "1 2 -1 -1 | 3 1 1 -2 | total 7 4 -11", "missing-hand", 1, "skips 2"),
        (ZERO_SUM, "1 2 -1 -1 | 1 2 -1 -1 | 2 1 1 -2 | total 3 0 -3", "extra-hand", 1, "leave this line out"),
    ],
)
def test_slips_in_games_whose_hands_are_not_listed(rules, text, code, row, words):
    assert found(text, rules) == [(code, row)]
    assert words in message(text, rules)
    assert all(message(text, rules, language).count(".") == 1 for language in ("en", "pl", "nl"))


def test_a_long_list_at_uneven_stakes_is_told_from_running_totals_by_its_size():
    hands = [(hand, 3 * hand, -4 * hand) if hand % 2 else (5 * hand, -2 * hand, -3 * hand) for hand in range(1, 21)]
    own = [hand[at % 3 :] + hand[: at % 3] for at, hand in enumerate(hands)]
    running = [tuple(map(sum, zip(*hands[: at + 1], strict=True))) for at in range(len(hands))]
    for lines, codes in ((own, ["wrong-total"]), (running, [])):
        rows = (*(Row(Kind.HAND, line) for line in lines), Row(Kind.TOTAL, lines[-1]))
        assert [finding.code for finding in audit(Sheet(rows), ZERO_SUM).findings] == codes
