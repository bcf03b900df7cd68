"""Which season a date belongs to."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from rankings.formats.problems import Question

Span = tuple[dt.date, dt.date]

DAYS_IN_YEAR = 366
# English soccer rests for only 75 days, and a World Cup stopped it for 43.
SHORTEST_OFF_SEASON = 60
# A gap between the two is a break if both sides fit in one season (a winter break, a sparse file), else an off-season.
LONGEST_BREAK = 150
LONGEST_SEASON_WITH_BREAK = 330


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
