"""A date as people type it in English, Polish or Dutch. In numbers the day comes first, unless the year does."""

import re
from contextlib import suppress
from datetime import date

from pipeline.refusal import LONGEST_QUOTE, Refusal
from pipeline.wording import alphabetical

# Without accents. Any start of three letters or more will do.
MONTHS = (
    "january januari styczen stycznia i",
    "february februari luty lutego ii",
    "march maart mrt marzec marca iii",
    "april kwiecien kwietnia iv",
    "may mei maj maja v",
    "june juni czerwiec czerwca vi",
    "july juli lipiec lipca vii",
    "august augustus sierpien sierpnia viii",
    "september wrzesien wrzesnia ix",
    "october oktober pazdziernik pazdziernika x",
    "november listopad listopada xi",
    "december grudzien grudnia xii",
)
WEEKDAYS = (
    "monday maandag ma poniedzialek",
    "tuesday dinsdag di wtorek wt",
    "wednesday woensdag wo sroda sr",
    "thursday donderdag do czwartek",
    "friday vrijdag vr piatek pt",
    "saturday zaterdag za sobota",
    "sunday zondag zo niedziela",
)
FILLERS = ("st", "nd", "rd", "th", "the", "of", "e", "de", "ste", "r", "roku", "dnia")
TODAY = ("today", "dzis", "dzisiaj", "vandaag")
YEARS = range(1950, 2100)  # chosen: any other is a typing error


def iso_date(text: str) -> str:
    """As 2027-03-14, or empty for no date. What cannot be understood, or is no day of the calendar, is refused."""
    plain = alphabetical(text).strip()
    if not plain:
        return ""
    if plain in TODAY:
        return date.today().isoformat()
    words = [word for word in re.findall(r"[^\W\d]+", plain) if word not in FILLERS]
    months = [month for word in words if (month := _number_of(word, MONTHS))]
    weekdays = [weekday for word in words if (weekday := _number_of(word, WEEKDAYS))]
    with suppress(ValueError):
        day = _day(re.findall("[0-9]+", plain), months)
        if len(months) + len(weekdays) == len(words) and day.year in YEARS and {*weekdays} <= {day.isoweekday()}:
            return day.isoformat()
    raise Refusal("settings.not-a-date", text=text.strip()[:LONGEST_QUOTE])


def _number_of(word: str, names: tuple[str, ...]) -> int | None:
    for number, spellings in enumerate(names, 1):
        if any(name == word or (len(word) >= 3 and name.startswith(word)) for name in spellings.split()):
            return number
    return None


def _day(numbers: list[str], months: list[int]) -> date:
    """Raises ValueError unless these are just a year, a month and a day."""
    if len(numbers) == 1 and len(numbers[0]) == len("20270314") and not months:
        return date.fromisoformat(numbers[0])
    first, month, last = [*numbers[:1], *map(str, months), *numbers[1:]]
    year, day = (first, last) if len(first) == 4 else (last, first)
    if len(year) not in (2, 4) or max(len(month), len(day)) > 2:
        raise ValueError
    return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
