from datetime import date

import pytest

from pipeline.refusal import Refusal
from pipeline.tournament.dates import iso_date
from pipeline.usecases import tournaments


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-03-04", "2027/3/4", "20270304", " 4.03.2027 r. ", "04-03-2027", "4/3/27", "4-3-'27", "4 3 2027"),
        *("4 marca 2027", "4 III 2027", "czwartek, 4 MARCA 2027 roku", "do 4 mrt. 2027", "4 maart 2027"),
        *("4th of March 2027", "March 4, 2027", "Thu 4 Mar 27", "2027 March 4"),
    ],
)
def test_a_usual_way_is_understood(typed):
    assert iso_date(typed) == "2027-03-04"


@pytest.mark.parametrize(
    "typed",
    [
        *("31.02.2027", "3/14/2027", "4 March", "March 2027", "4.3.202", "4.3.1027", "4-5 March 2027", "2027"),
        *(
            "Friday 4 March 2027",
            "next week",
            "4 March April 2027",
            "4 marsjan 2027",
            "-",
            "9" * 5000,
            "1.1." + "9" * 30,
        ),
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="not-a-date"):
        iso_date(typed)


def test_accents_roman_months_today_and_no_date():
    typed = ("9 października 2027", "1.VIII.2027", "1 VII 2027", "Dziś", " ")
    assert list(map(iso_date, typed)) == ["2027-10-09", "2027-08-01", "2027-07-01", date.today().isoformat(), ""]


def test_a_tournament_stores_only_a_date_that_is_understood(tmp_path):
    path = tmp_path / "cup.sqlite"
    with pytest.raises(Refusal, match="not-a-date"):
        tournaments.create(path, "kop-a3d", "Cup", date="soon", who="test")
    overview = tournaments.create(path, "kop-a3d", "Cup", date="14.03.2027", who="test")
    assert overview.tournament.date == "2027-03-14"
    tournaments.change(path, overview.version, date="1 mei 2027", who="test")
    assert tournaments.overview(path).tournament.date == "2027-05-01"
