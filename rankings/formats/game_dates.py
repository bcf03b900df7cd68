"""Each row's date and season, which can depend on all the other rows of its file."""

import datetime as dt
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from rankings.formats.cells import is_blank, read_season
from rankings.formats.dates import DateReader, Day, read_weekday
from rankings.formats.problems import BadFile, Question
from rankings.formats.records import Hints
from rankings.formats.tables import Table, When
from rankings.formats.years import may_name_seasons, supply_years

YEAR_OR_SEASON = (
    'The dates take their year from the "Year" column, which could mean the season, and seasons can span New Year. '
    'Head that column "Season" if it names the year that each season ends in, or else "Calendar year".'
)


class Dated(NamedTuple):
    day: Day
    date: dt.date
    season: int | None


class Calendar:
    def __init__(self, tables: list[Table], hints: Hints) -> None:
        self.hints = hints
        whens = dict.fromkeys(when for table in tables for when in table.whens)
        self.dates = DateReader((when.date for when in whens), hints.date_order, hints.zone)
        self._dated: dict[When, Dated] = {}
        yearless, by_year_column = defaultdict(set), set()
        for when in whens:
            with suppress(ValueError):  # The row is reported when it is read.
                if (day := self._day(when)).year is None:
                    yearless[self._season(when)].add(day)
                elif when.year_is_vague and self.dates.day(when.date).year is None:
                    by_year_column.add(day)
        if by_year_column and may_name_seasons(by_year_column, hints.winter_sport):
            raise BadFile(YEAR_OR_SEASON)
        self.years: dict[int | None, dict[Day, int]] = {}
        for season, days in yearless.items():
            if season is None:
                raise Question("season", "The dates have no year, and the file does not say which season they are in.")
            self.years[season] = supply_years(days, season, hints.seasons.get(season), hints.winter_sport)

    def read(self, when: When) -> Dated:
        if when not in self._dated:
            day, season = self._day(when), self._season(when)
            year = day.year or self.years[season][day]
            try:
                self._dated[when] = Dated(day, day.in_year(year), season)
            except ValueError:
                raise ValueError(f"{year} has no 29 February.") from None
        return self._dated[when]

    def _day(self, when: When) -> Day:
        day = self.dates.day(when.date)
        if day.year is not None:
            return day
        weekday = read_weekday(when.weekday) if day.weekday is None else day.weekday
        return day._replace(year=read_season(when.year) if when.year else None, weekday=weekday)

    def _season(self, when: When) -> int | None:
        if is_blank(when.season):
            return self.hints.season
        season = read_season(when.season)
        if self.hints.season not in (None, season):
            raise ValueError(f"the row is in season {season}, not the chosen season {self.hints.season}.")
        return season
