"""Tells the lines of a list that name nobody: section headings, sums and signatures."""

import re

from pipeline.labels import fold

SUM = r"total|sum|count|number of|razem|suma|ogolem|lacznie|liczba|ilosc|totaal|aantal"
BARE_SUM = re.compile(SUM)  # Suma and Sum are surnames too
COUNTED = r"players|pairs|entries|zawodnikow|graczy|osob|par|wpisowe|spelers|deelnemers|koppels"
FOOTER = re.compile(
    rf"({SUM}) (.* )?([0-9]+|{COUNTED})( .*)?|[0-9]+ ({COUNTED})"
    r"|(sedzia (glowny|zawodow)|sporzadzila?|opracowala?|organizator|stan na|podpis|uwagi|wpisowe|wydrukowano"
    r"|wedstrijdleid(er|ing)|opgesteld|gemaakt door|organisatie|handtekening|bijgewerkt|inschrijfgeld|afgedrukt"
    r"|chief judge|prepared by|organi[sz]er|signature|updated|printed|entry fee|www)( .*)?"
    r"|(page|strona|pagina|blad) [0-9]+( .*)?"
)
DATE = re.compile(r"(.* )?[0-9]{1,2} ([0-9]{1,2}|[a-z]+) 20[0-9]{2}( r)?|(.* )?20[0-9]{2} [0-9]{2} [0-9]{2}( .*)?")
SECTION = re.compile(
    r"(lista |zawodnicy )?(rezerw(a|owi|owa|owe|owych)|kobiety|mezczyzni|panie|panowie|seniorzy|juniorzy|goscie)"
    r"|reserves?( ?(list|lijst|spelers|players))?|dames|heren|senioren|junioren|jeugd|gasten|invallers"
    r"|women|men|ladies|seniors|juniors|guests|substitutes"
    r"|(group|grupa|groep|poule|kategoria|category|categorie) \w+"
)
TABLE = re.compile(r"(table|stol|stolik|tafel) \w+")
NOT_PLAYING = re.compile(
    r"withdrawn|withdrawals|cancell?ed|cancellations|absent|waiting list"
    r"|rezygnacj[ae]|zrezygnowa(l|la|li)|wycofan[iya]|nieobecn[iya]|(lista )?oczekujac(y|ych)"
    r"|afgemeld|afmeldingen|afgezegd|afzeggingen|afwezig(en)?|verhinderd|wachtlijst"
)
VACANCY = re.compile(r"vacant|vacat|wakat|wolne( miejsce)?|vrije plaats|nog open|n n|tba|bye")
GROUP = re.compile(r"(?:(?P<club>club|klub|vereniging)|team|ploeg|dru[zż]yna)\b[ :]+(?P<name>.+?):?", re.IGNORECASE)
CLUB_BY_ABBREVIATION = re.compile(r"([GLMU]?KS|LZS|TKKF|OSP|KJV|KV|SV) \S.*")


def is_caption(text: str) -> bool:
    """Whether it can be no name, wherever it stands."""
    return ":" in text or any(kind.fullmatch(fold(text)) for kind in (FOOTER, DATE, SECTION, TABLE, NOT_PLAYING))


def is_footer(text: str) -> bool:
    """Whether a name beside it is an official's."""
    return bool(FOOTER.fullmatch(fold(text)))


def is_section(text: str) -> bool:
    return bool(SECTION.fullmatch(fold(text)))


def is_vacancy(text: str) -> bool:
    return bool(VACANCY.fullmatch(fold(text)))


def says_not_playing(text: str) -> bool:
    return bool(NOT_PLAYING.fullmatch(fold(text)))


def is_bare_sum(text: str) -> bool:
    return bool(BARE_SUM.fullmatch(fold(text)))


def is_drawn_line(cells: tuple[str, ...]) -> bool:
    return not any(map(str.isalnum, "".join(cells)))


def group_named(heading: str) -> dict[str, str]:
    """The club or team of those who stand under a heading such as "Team: Eagles" or "LZS Buk"."""
    if found := GROUP.fullmatch(heading):
        return {"club" if found["club"] else "team": found["name"]}
    return {"club": heading.rstrip(":")} if CLUB_BY_ABBREVIATION.fullmatch(heading) else {}
