"""A backup in words."""

from typing import TYPE_CHECKING

from pipeline.wording import say

if TYPE_CHECKING:
    from pipeline.store.backups import Backup


def describe(backup: "Backup", language: str) -> str:
    name = backup.name or say("backup.loose-sheets", language)
    return say("backup.described", language, name=name, when=backup.when[:19].replace("T", " "), count=backup.sheets)
