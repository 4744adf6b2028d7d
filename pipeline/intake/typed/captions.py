"""Tells the lines of a list that name nobody: section headings, sums and signatures."""

import re

from pipeline.labels import fold

SUM = r"total|sum|count|number of|razem|suma|ogolem|lacznie|liczba|ilosc|totaal|aantal"
BARE_SUM = re.compile(SUM)  # Suma and Sum are surnames too
CAPTION = re.compile(
    rf"({SUM}) (.* )?([0-9]+|players|entries|zawodnikow|graczy|osob|par|wpisowe|spelers|deelnemers|koppels)( .*)?"
    r"|(sedzia (glowny|zawodow)|sporzadzila?|opracowala?|organizator|stan na|podpis|uwagi|wpisowe|wydrukowano"
    r"|wedstrijdleid(er|ing)|opgesteld|gemaakt door|organisatie|handtekening|bijgewerkt|inschrijfgeld|afgedrukt"
    r"|chief judge|prepared by|organi[sz]er|signature|updated|printed|entry fee)( .*)?"
    r"|(page|strona|pagina|blad) [0-9]+( .*)?"
    r"|(.* )?[0-9]{1,2} ([0-9]{1,2}|[a-z]+) 20[0-9]{2}( r)?|(.* )?20[0-9]{2} [0-9]{2} [0-9]{2}( .*)?"  # a date
)
SECTION = re.compile(
    r"(lista |zawodnicy )?(rezerw(a|owi|owa|owe|owych)|kobiety|mezczyzni|panie|panowie|seniorzy|juniorzy|goscie)"
    r"|reserves?( ?(list|lijst|spelers|players))?|dames|heren|senioren|junioren|jeugd|gasten|wachtlijst|invallers"
    r"|women|men|ladies|seniors|juniors|guests|substitutes|waiting list"
    r"|(group|grupa|groep|poule|kategoria|category|categorie|table|stol|stolik|tafel) \w+"
)
GROUP = re.compile(r"(?:(?P<club>club|klub|vereniging)|team|ploeg|dru[zż]yna)\b[ :]+(?P<name>.+?):?", re.IGNORECASE)


def is_caption(text: str) -> bool:
    """Whether it can be no name, wherever it stands."""
    return ":" in text or bool(CAPTION.fullmatch(fold(text)) or SECTION.fullmatch(fold(text)))


def is_bare_sum(text: str) -> bool:
    return bool(BARE_SUM.fullmatch(fold(text)))


def is_drawn_line(cells: tuple[str, ...]) -> bool:
    return not any(map(str.isalnum, "".join(cells)))


def group_named(heading: str) -> dict[str, str]:
    """The club or team of those who stand under a heading such as "Team: Eagles"."""
    found = GROUP.fullmatch(heading)
    return {"club" if found["club"] else "team": found["name"]} if found else {}
