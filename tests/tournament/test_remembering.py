"""What is kept from one change to the next saves work, and never changes an answer."""

from dataclasses import replace
from random import Random

from pipeline.store.facts import SHEETS, Edit
from pipeline.tournament import placing
from pipeline.tournament.model import Entry
from pipeline.usecases import open_tournament, tournaments
from pipeline.usecases.open_tournament import reading, writing
from pipeline.usecases.trial import accepting
from pipeline.verdict.judge import judge
from pipeline.verdict.record import Meeting, Placing, State
from tests.tournament.club import ORDERED, TIED, WHO, kop, kop_rows, send


def test_sheets_are_placed_after_any_change_as_they_are_from_scratch(tmp_path, monkeypatch):
    tournament_file = kop(tmp_path)
    with reading(tournament_file) as opened:
        field = opened.field
    for round in (1, 2):
        for players in field.seating[round].values():
            send(tournament_file, players, kop_rows(ORDERED if round == 1 else TIED))
    with reading(tournament_file) as opened:
        sent = [sheet.verdict for sheet in opened.tally.sheets.values()]
    fields = [
        replace(field, seating={1: field.seating[2], 2: field.seating[1]}),
        replace(field, entries=field.entries | {1: Entry("Somebody Else", number=1)}),
        *[field] * 10,
    ]
    changes = [
        {},
        {"state": State.SET_ASIDE},
        {"misplaced": True},
        {"results": sent[-1].results},
        {"names": (*sent[0].names[:3], "A Stranger")},
        {"placing": Placing((Meeting(2),))},
    ]
    chance, verdicts = Random(0), list(sent)
    for _ in range(200):
        at = chance.randrange(len(verdicts) + 1)
        verdicts[at : at + chance.randint(0, 2)] = [replace(chance.choice(sent), **chance.choice(changes))]
        now = chance.choice(fields)
        remembering = placing.place_all(verdicts, now)
        monkeypatch.setattr(placing, "latest", None)
        assert remembering == placing.place_all(verdicts, now)


def test_a_changed_rule_audits_each_sheet_once(tmp_path, monkeypatch):
    tournament_file = kop(tmp_path)
    send(tournament_file, (1, 2, 3, 4), kop_rows())
    judged = []
    monkeypatch.setattr(open_tournament, "judge", lambda *given, **more: judged.append(given) or judge(*given, **more))
    with accepting():
        version = tournaments.overview(tournament_file).version
        tournaments.change(tournament_file, version, settings={"plus_bonus": "off"}, who=WHO)
    assert [rules.settings["plus_bonus"] for _, rules in judged] == ["off"]


def test_a_sheet_that_one_change_writes_twice_keeps_its_last_verdict(tmp_path):
    tournament_file = kop(tmp_path)
    sheet = send(tournament_file, (1, 2, 3, 4), kop_rows())
    with writing(tournament_file) as opened:
        edit, record = Edit(opened.db, WHO, "set-aside", sheet), SHEETS.get(opened.db, sheet)
        edit.put(SHEETS, sheet, replace(record, set_aside=True))
        assert opened.again().tally.sheets[sheet].verdict.state is State.SET_ASIDE
        edit.put(SHEETS, sheet, record)
    with reading(tournament_file) as opened:
        assert opened.tally.sheets[sheet].verdict.state is State.VERIFIED
