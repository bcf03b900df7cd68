import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from rankings.formats.dates import DAY_FIRST, DateReader
from rankings.formats.problems import BadFile, Question
from rankings.formats.times import read_time


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-09-13", "2024/9/13", "20240913", "13/09/2024", "9/13/24", "13.09.2024", "13-Sep-24", "45548"),
        *("Sept. 13, 2024", "Friday, September 13th, 2024", "Fri Sep 13 2024", "13 September 2024"),
        *("2024-09-13 00:00:00", "2024-09-13T00:00:00Z", "Fri 9/13/2024 7:00 PM", "Sep 13, 2024 at 7pm"),
    ],
)
def test_ordinary_spellings_of_a_date_are_read(cell):
    assert DateReader([cell]).date(cell) == dt.date(2024, 9, 13)


@pytest.mark.parametrize("cell", ["2024-02-30", "13/13/2024", "September", "March 2024", "7", "soon", "0024-01-05"])
def test_what_is_not_a_date_is_named(cell):
    with pytest.raises(ValueError, match=f'"{cell}" is not a date'):
        DateReader([cell]).date(cell)


def test_one_telling_date_settles_the_order_for_the_whole_file():
    assert DateReader(["05/08/2022", "13/08/2022"]).date("05/08/2022") == dt.date(2022, 8, 5)
    assert DateReader(["05/08/2022", "08/13/2022"]).date("05/08/2022") == dt.date(2022, 5, 8)


def test_a_weekday_settles_the_order():
    assert DateReader(["Fri 05/08/2022"]).date("Fri 05/08/2022") == dt.date(2022, 8, 5)


def test_the_order_is_asked_for_when_nothing_settles_it():
    with pytest.raises(Question, match="05/08/2022"):
        DateReader(["05/08/2022", "06/08/2022"])
    assert DateReader(["05/08/2022"], DAY_FIRST).date("05/08/2022") == dt.date(2022, 8, 5)


def test_a_file_that_mixes_the_orders_is_refused():
    with pytest.raises(BadFile, match="mixes"):
        DateReader(["13/08/2022", "08/14/2022"])
    with pytest.raises(ValueError, match="when read day-first"):
        DateReader(["13/08/2022", "14/08/2022", "08/15/2022"]).date("08/15/2022")


def test_a_time_in_utc_moves_to_the_leagues_evening():
    day = DateReader([], zone=ZoneInfo("America/Chicago")).day("2024-01-06T01:30:00Z")
    assert day[:4] == (2024, 1, 5, dt.time(19, 30))


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        *((cell, dt.time(19)) for cell in ("7:00 pm", "7pm", "7:00p", "19:00", "19.00", "7:00 P.M. ET", "19:00:00")),
        ("12:15 AM", dt.time(0, 15)),
        ("Noon", dt.time(12)),
        ("TBA", None),
    ],
)
def test_ordinary_spellings_of_a_time_are_read(cell, time):
    assert read_time(cell) == time
