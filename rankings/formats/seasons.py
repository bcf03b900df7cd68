"""Which season a date belongs to, and which year a date without one is in."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from rankings.formats.dates import Day
from rankings.formats.problems import Question

Span = tuple[dt.date, dt.date]

DAYS_IN_YEAR = 366
# English soccer rests for only 75 days, and a World Cup stopped it for 43.
SHORTEST_OFF_SEASON = 60
# A gap between the two is a break if both sides fit in one season (a winter break, a sparse file), else an off-season.
LONGEST_BREAK = 150
LONGEST_SEASON_WITH_BREAK = 330
# A season that spans New Year starts in this month or later.
FIRST_AUTUMN_MONTH = 8
LEAP_YEAR = 2000


@dataclass
class _Part:
    start: dt.date
    end: dt.date
    year: int | None = None


def divide_into_seasons(dates: Iterable[dt.date], known: Mapping[int, Span]) -> dict[dt.date, int]:
    """Each date's season: a known one that it falls in or beside, else a new one named for its last year."""
    dates = set(dates)
    parts = [_Part(start, end, year) for year, (start, end) in known.items()]
    parts += [_Part(date, date) for date in dates if not any(start <= date <= end for start, end in known.values())]
    parts = _join(sorted(parts, key=lambda part: part.start))
    named = {part.year: part for part in parts if part.year}
    for part in parts:
        if part.year is None:
            named[_free_year(part, named)] = part
    return {date: year for year, part in named.items() for date in dates if part.start <= date <= part.end}


def _join(parts: list[_Part]) -> list[_Part]:
    """Close the gaps from the shortest up, for as long as the result can still be one season."""
    starting, ending = {part.start: part for part in parts}, {part.end: part for part in parts}
    gaps = sorted(((after.start - before.end).days, before.end, after.start) for before, after in pairwise(parts))
    for gap, end, start in gaps:
        before, after = ending[end], starting[start]
        longest = DAYS_IN_YEAR if gap < SHORTEST_OFF_SEASON else LONGEST_SEASON_WITH_BREAK
        if gap < LONGEST_BREAK and (after.end - before.start).days < longest and not (before.year and after.year):
            del starting[start], ending[end]
            before.end, before.year = after.end, before.year or after.year
            ending[before.end] = before
    return list(starting.values())


def _free_year(part: _Part, named: Mapping[int, _Part]) -> int:
    year = part.end.year
    if year in named and named[year].end < part.start:
        year += 1  # The autumn of a season whose spring is not in the file yet.
    elif year in named and part.start.year < year:
        year -= 1  # The next season came in first, and took this name while it had only its autumn.
    if year in named:
        raise Question("season", f"The games from {part.start} to {part.end} fit none of the league's seasons.")
    return year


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
