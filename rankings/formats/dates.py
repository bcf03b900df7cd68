"""Dates as people type them. Whether the day or the month comes first is decided once for a whole file."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from dateutil import parser

from rankings.formats.cells import quoted
from rankings.formats.limits import FIRST_YEAR, LAST_YEAR
from rankings.formats.problems import BadFile, Question
from rankings.formats.times import split_time

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|[a-z]{0,3}day)?\b\.?", re.IGNORECASE)
STAMP = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(Z|[+-]\d\d:?\d\d)?")
YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d{1,2})[-/. ](\d{1,2})|(\d{4})(\d\d)(\d\d)")
YEAR_LAST = re.compile(r"(\d{1,2}) ?[-/.] ?(\d{1,2})(?: ?[-/.] ?(\d{4}|\d\d))?")
GAME_OF_DAY = re.compile(r"\((?:g|gm|game)? ?([1-9])\)", re.IGNORECASE)
SERIAL = re.compile(r"[1-7]\d{4}(\.\d+)?")
SPREADSHEET_EPOCH = dt.datetime(1899, 12, 30)
# Two-digit years from here up are the 1900s, as in POSIX.
CENTURY_PIVOT = 69
# Leap years both, so that 29 February is a date while its year is unknown.
UNLIKE_DEFAULTS = dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 2)
LONGEST_DATE = 80


class Day(NamedTuple):
    """A date whose year may be missing."""

    year: int | None
    month: int
    day: int
    time: dt.time | None = None
    weekday: int | None = None
    game: int | None = None  # of a doubleheader

    def in_year(self, year: int) -> dt.date:
        return dt.date(year, self.month, self.day)


class DateReader:
    """Reads the dates of one file: `DateReader(every date cell).date(cell)`.

    Raises Question("date_order") if the cells cannot settle the order and `order` does not give it.
    """

    def __init__(self, cells: Iterable[str], order: str = "", zone: dt.tzinfo = dt.UTC) -> None:
        self._zone = zone
        self._known: dict[str, dict[str, Day]] = {}
        for cell in cells:
            self._readings(cell)
        self.order = order or self._decide_order()

    def day(self, cell: str) -> Day:
        readings = self._readings(cell)
        if self.order not in readings:
            how = f"is not a date when read {self.order}, like the file's others" if readings else "is not a date"
            raise ValueError(f"{quoted(cell)} {how}." if cell else "the date is missing.")
        return readings[self.order]

    def date(self, cell: str) -> dt.date:
        day = self.day(cell)
        if day.year is None:
            raise ValueError(f"the date {quoted(cell)} has no year.")
        return day.in_year(day.year)

    def is_date(self, cell: str) -> bool:
        return bool(self._readings(cell))

    def _readings(self, cell: str) -> dict[str, Day]:
        if cell not in self._known:
            self._known[cell] = readings = {}
            for order in (DAY_FIRST, MONTH_FIRST) if len(cell) <= LONGEST_DATE else ():
                with suppress(ValueError, OverflowError):
                    readings[order] = _read(cell, order, self._zone)
        return self._known[cell]

    def _decide_order(self) -> str:
        witnesses: dict[str, list[str]] = {DAY_FIRST: [], MONTH_FIRST: []}
        doubtful = []
        for cell, readings in self._known.items():
            fitting = [order for order, day in readings.items() if len(readings) == 1 or _fits_weekday(day)]
            if len(fitting) == 1:
                witnesses[fitting[0]].append(cell)
            elif len(set(readings.values())) > 1:
                doubtful.append(cell)
        day_first, month_first = witnesses.values()
        if day_first and len(day_first) == len(month_first):
            raise BadFile(f'The file mixes day-first dates ("{day_first[0]}") and month-first ("{month_first[0]}").')
        if doubtful and not day_first and not month_first:
            raise Question("date_order", f'Nothing in the file tells whether "{doubtful[0]}" is day or month first.')
        return DAY_FIRST if len(day_first) > len(month_first) else MONTH_FIRST


def read_weekday(text: str) -> int | None:
    named = WEEKDAY.search(text)
    return WEEKDAYS.index(named[1].casefold()) if named else None


def _fits_weekday(day: Day) -> bool:
    return day.year is None or day.weekday in (None, day.in_year(day.year).weekday())


def _read(cell: str, order: str, zone: dt.tzinfo) -> Day:
    text = unicodedata.normalize("NFKC", cell).replace("–", "-")
    if STAMP.fullmatch(text):
        day = _from_moment(dt.datetime.fromisoformat(text), zone)
    elif SERIAL.fullmatch(text):
        day = _from_moment(SPREADSHEET_EPOCH + dt.timedelta(minutes=round(float(text) * 24 * 60)), zone)
    else:
        game = GAME_OF_DAY.search(text)
        number = int(game[1]) if game else None
        rest, time = split_time(WEEKDAY.sub("", GAME_OF_DAY.sub("", text)))
        day = Day(*_calendar_day(rest.strip(" ,.-@()"), order), time, read_weekday(text), number)
    if not FIRST_YEAR <= day.in_year(UNLIKE_DEFAULTS[0].year if day.year is None else day.year).year <= LAST_YEAR:
        raise ValueError(cell)
    # Spreadsheets and databases write midnight for a date that has no time.
    return day._replace(time=None) if day.time == dt.time() else day


def _from_moment(moment: dt.datetime, zone: dt.tzinfo) -> Day:
    """A time in UTC moves to the league's clock. One with another offset is already the local time of the game."""
    if moment.utcoffset() == dt.timedelta() and moment.time() != dt.time():
        moment = moment.astimezone(zone)
    return Day(moment.year, moment.month, moment.day, moment.time().replace(microsecond=0))


def _calendar_day(text: str, order: str) -> tuple[int | None, int, int]:
    if match := YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in match.groups() if part)
        return year, month, day
    if match := YEAR_LAST.fullmatch(text):
        month, day = (int(match[2]), int(match[1])) if order == DAY_FIRST else (int(match[1]), int(match[2]))
        return _full_year(match[3]) if match[3] else None, month, day
    if not re.search("[A-Za-z]{3}", text):
        raise ValueError(text)
    # Parsing against two defaults shows which parts the text really has.
    one, other = (parser.parse(text, default=default, ignoretz=True) for default in UNLIKE_DEFAULTS)
    if (one.month, one.day) != (other.month, other.day):
        raise ValueError(text)
    return one.year if one.year == other.year else None, one.month, one.day


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= CENTURY_PIVOT else 2000)
