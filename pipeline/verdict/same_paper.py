"""Tells when two photos show one paper, which must not count for two tables.

Long sheets are told by their numbers. Short ones can truly be equal, so there the writing must also lie alike.
"""

import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from statistics import median

from pipeline.verdict.record import Record

# All chosen, on generated sheets.
LONG_SHEET = 16  # rows; so many are never alike by chance
ALIKE = 0.85  # the share of a long sheet's rows that are read the same on two photos
BAND = 5  # rows in a run; of two such sheets, at least one of three runs is the same
SAME_INK = 5  # hundredths of a digit's height: the median difference is about 2 on one paper, and seldom under 5 on two


@dataclass(frozen=True)
class Fingerprint:
    rows: tuple[int, ...] = ()  # a checksum of each; none for a sheet with no photo
    ink: tuple[int, ...] = ()  # see Record.ink
    printed_for: tuple[int | None, ...] = ()  # the round and table of an own sheet


def fingerprint(record: Record) -> Fingerprint:
    if not record.photos:
        return Fingerprint()
    rows = (zlib.crc32(repr([value or 0 for value in row.written]).encode()) for row in record.paper.rows)
    head = record.head
    return Fingerprint(tuple(rows), record.ink, (head.round, head.table) if head.event and head.table else ())


def same_papers(fingerprints: Mapping[int, Fingerprint]) -> dict[int, list[int]]:
    """For each sheet that seems to be another photo of earlier ones, their ids."""
    by_band: dict[tuple[int, ...], list[int]] = defaultdict(list)
    copies = {}
    for id, own in sorted(fingerprints.items()):
        rows = own.rows
        bands = {rows[:BAND], rows[BAND : 2 * BAND], rows[-BAND:]} if len(rows) >= LONG_SHEET else {rows} - {()}
        candidates = sorted({earlier for band in bands for earlier in by_band[band]})
        if earlier := [other for other in candidates if _is_same(own, fingerprints[other])]:
            copies[id] = earlier
        for band in bands:
            by_band[band].append(id)
    return copies


def _is_same(one: Fingerprint, other: Fingerprint) -> bool:
    if one.printed_for and other.printed_for and one.printed_for != other.printed_for:
        return False
    if len(one.rows) >= LONG_SHEET:
        return SequenceMatcher(None, one.rows, other.rows, autojunk=False).ratio() >= ALIKE
    if not one.ink or len(one.ink) != len(other.ink):
        return True  # nothing tells them apart
    return median(abs(a - b) for a, b in zip(one.ink, other.ink, strict=True)) < SAME_INK
