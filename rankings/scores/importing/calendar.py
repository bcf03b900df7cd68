"""The seasons that an import needs: which it creates, and how far it widens the others."""

import datetime as dt
from collections import defaultdict
from itertools import pairwise
from statistics import median_low

from rankings.formats.problems import Problems, Question
from rankings.formats.records import GameRecord
from rankings.formats.seasons import Span, divide_into_seasons
from rankings.models.season import LONGEST_SEASON
from rankings.scores.importing.known import Known
from rankings.scores.importing.source import Files

YEAR = dt.timedelta(days=365)

BySeason = dict[int, list[GameRecord]]


def sort_into_seasons(records: list[GameRecord], known: Known, problems: Problems) -> tuple[BySeason, dict[int, Span]]:
    """The games of each season, and the span of each season that has dates once they are in."""
    games: BySeason = defaultdict(list)
    for record in records:
        if record.season is not None and abs(record.date.year - record.season) > 1:
            problems.add(record.where, f"{record.date} cannot be in the {record.season} season.")
        elif record.season is not None:
            games[record.season].append(record)
    unplaced = [record for record in records if record.season is None]
    years = divide_into_seasons((record.date for record in unplaced), _spans(games, known))
    for record in unplaced:
        if record.date in years:  # All are, unless the stated seasons overlap, which is reported below.
            games[years[record.date]].append(record)
    spans = _spans(games, known)
    _check_lengths(games, spans, known, problems)
    _check_overlaps(games, spans, problems)
    return dict(games), spans


def seasons_of_team_list(files: Files, games: BySeason, known: Known) -> list[int]:
    """Where teams go whose row names no season."""
    years = [files.choices.season] if files.choices.season else sorted(games) or sorted(known.spans)[-1:]
    if not years and any(record.season is None for record in files.teams.records):
        raise Question("season", "The team list does not say which season it is for.")
    return years


def with_undated(spans: dict[int, Span], years: set[int], known: Known) -> dict[int, Span]:
    """A season that has only a team list gets a single day, clear of the others, until its games come."""
    every = dict(spans)
    for year in sorted((years | known.undated) - set(spans)):
        nearest = min(spans, key=lambda other: abs(other - year), default=None)
        day = dt.date(year, 1, 1) if nearest is None else spans[nearest][0] + (year - nearest) * YEAR
        while any(start <= day <= end for start, end in every.values()):
            day += dt.timedelta(days=1)
        every[year] = day, day
    return every


def _spans(games: BySeason, known: Known) -> dict[int, Span]:
    spans = known.dated_spans
    for year, records in games.items():
        dates = [*spans.get(year, ()), *(record.date for record in records)]
        spans[year] = min(dates), max(dates)
    return spans


def _check_lengths(games: BySeason, spans: dict[int, Span], known: Known, problems: Problems) -> None:
    for year, records in games.items():
        start, end = spans[year]
        if end - start > LONGEST_SEASON:
            middle = median_low([*known.dated_spans.get(year, ()), *(record.date for record in records)])
            stray = max(records, key=lambda record: abs(record.date - middle))
            problems.add(stray.where, f"{stray.date} would stretch the {year} season from {start} to {end}.")


def _check_overlaps(games: BySeason, spans: dict[int, Span], problems: Problems) -> None:
    for earlier, later in pairwise(sorted(spans)):
        if spans[earlier][1] >= spans[later][0]:
            late = [record for record in games.get(earlier, ()) if record.date >= spans[later][0]]
            early = [record for record in games.get(later, ()) if record.date <= spans[earlier][1]]
            # The fewer rows are the likelier mistake.
            for record in min(filter(None, (late, early)), key=len, default=[]):
                cause = f"a game on {record.date} makes the {earlier} and {later} seasons overlap"
                problems.add(record.where, f"{cause}. Check its date and season, or the seasons' dates.")
