"""Which year a date without one is in."""

import datetime as dt
from collections.abc import Collection
from itertools import pairwise

from rankings.formats.dates import Day
from rankings.formats.seasons import DAYS_IN_YEAR, Span

# A season that spans New Year starts in this month or later.
FIRST_AUTUMN_MONTH = 8
LEAP_YEAR = 2000


def supply_years(days: Collection[Day], season: int, known: Span | None, winter: bool) -> dict[Day, int]:
    """The year of each date that has none, given its season.

    The season opens after the longest gap in the calendar. Its first year is the one that the weekdays fit,
    else the one nearest the season's known dates, else the one that makes it end in the year it is named for.
    """
    opening, turned = _across_new_year(days)
    starts_earlier = any(turned.values()) or (winter and opening.month >= FIRST_AUTUMN_MONTH)

    def misfit(first_year: int) -> tuple[int, int, int]:
        wrong_weekdays = sum(_wrong_weekday(day, first_year + turned[day]) for day in days)
        start = dt.date(first_year, opening.month, 1)
        distance = abs((start - known[0]).days) + abs((start - known[1]).days) if known else 0
        return wrong_weekdays, distance, abs(first_year - (season - starts_earlier))

    first_year = min((season - 1, season, season + 1) if known else (season - 1, season), key=misfit)
    return {day: first_year + turned[day] for day in days}


def may_name_seasons(days: Collection[Day], winter: bool) -> bool:
    """Whether these days' years, taken from a column of their own, could be seasons, and some dates so a year out."""
    if named := [day for day in days if day.weekday is not None]:
        return any(_wrong_weekday(day, day.year or LEAP_YEAR) for day in named)
    opening, turned = _across_new_year(days)
    if not any(turned.values()):
        return winter and opening.month >= FIRST_AUTUMN_MONTH
    # By the calendar, a file that begins in the autumn has no spring in its first year.
    first_year = min(day.year or LEAP_YEAR for day in days)
    return any(turned[day] for day in days if day.year == first_year)


def _across_new_year(days: Collection[Day]) -> tuple[dt.date, dict[Day, bool]]:
    """The day after the longest gap in the calendar, and which days come after the New Year that follows it."""
    calendar = sorted({day.in_year(LEAP_YEAR) for day in days})
    opening = max(pairwise([calendar[-1], *calendar]), key=lambda pair: (pair[1] - pair[0]).days % DAYS_IN_YEAR)[1]
    return opening, {day: day.in_year(LEAP_YEAR) < opening for day in days}


def _wrong_weekday(day: Day, year: int) -> bool:
    try:
        return day.weekday not in (None, day.in_year(year).weekday())
    except ValueError:  # 29 February
        return day.weekday is not None
