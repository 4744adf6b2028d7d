"""A backup in words."""

from typing import TYPE_CHECKING

from pipeline.wording import say

if TYPE_CHECKING:
    from pipeline.store.backups import Backup
    from pipeline.store.competition_backups import CompetitionBackup


def describe(backup: "Backup", language: str) -> str:
    name = backup.name or say("backup.loose-sheets", language)
    text = say("backup.described", language, name=name, when=_time(backup.when), count=backup.sheets)
    damaged = say("backup.damaged-photos", language, count=backup.damaged_photos)
    return f"{text} ({damaged})" if backup.damaged_photos else text


def describe_competition(backup: "CompetitionBackup", language: str) -> str:
    when = _time(backup.when) or "?"
    return say("competition.backup-described", language, name=backup.name, when=when, count=backup.tournaments)


def _time(iso: str) -> str:
    return iso[: len("2027-03-14T20:15:00")].replace("T", " ")
