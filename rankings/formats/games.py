"""A file of games, in any layout, to records."""

import datetime as dt
import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache

from rankings.formats.cells import CACHED_CELLS, has_digit, is_blank, keyword, read_count, read_season
from rankings.formats.dates import DateReader, Day, read_weekday
from rankings.formats.game_facts import read_facts
from rankings.formats.problems import Problems, Question
from rankings.formats.records import GameRecord, Hints, Reading
from rankings.formats.rows import Row
from rankings.formats.seasons import supply_years
from rankings.formats.sites import Sites
from rankings.formats.tables import DIVIDER, Table, find_tables, is_unsplit_game, skip
from rankings.formats.words import NO_OPPONENT

VISITOR_FIRST = (
    "The visitor is named first, so the first number of each score was read as the visitor's. "
    'If it is the home team\'s, head that column "Score (home-away)".'
)
POLL_RANK = re.compile(
    r"^(?:\(#?\d{1,3}\)|\(RV\)|\[\d{1,3}\]|#\d{1,3}(?= |[A-Z][a-z])|No\.? ?\d{1,3} ) ?(?=\S)| \(#\d+\)$"
)
RECORD_SO_FAR = re.compile(r" \(\d{1,3}-\d{1,3}(?:-\d{1,2})?(?:[,;] ?\d{1,2}-\d{1,2}[^()]{0,20})?\)$")
# Sports Reference's logs put the rank after the name. Elsewhere such a number may tell a club's teams apart.
OPPONENTS_RANK = re.compile(r" \(\d\d?\)$")
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
# Even where hosts win two games in three, this many in a row happens once in 3,000 files.
UNLIKELY_RUN = 20
FOOTNOTE_MARKS = " *†‡"


def read_games(data: bytes, hints: Hints | None = None) -> Reading[GameRecord]:
    """Raises BadFile for a file that cannot be read at all. Bad rows are listed in the reading's `problems`."""
    hints = hints or Hints()
    reading: Reading[GameRecord] = Reading()
    tables = find_tables(data, hints, reading)
    calendar = _Calendar(tables, hints)
    problems = Problems()
    for table in tables:
        reader = _TableReader(table, calendar, hints)
        reading.warnings += reader.assumptions()
        for row in table.rows:
            if reason := reader.reason_to_skip(row):
                reading.skipped.append(skip(row, reason))
                continue
            with problems.at(row.where):
                reading.records.append(reader.game(row))
    reading.warnings += _one_sided(reading.records)
    if calendar.years and reading.records:
        dates = [record.date for record in reading.records]
        reading.warnings.append(f"Dates without a year were placed from {min(dates)} to {max(dates)}.")
    reading.problems = problems.found
    return reading


def _one_sided(records: list[GameRecord]) -> list[str]:
    """A file that gives the winner's score first, whoever won, reads as one side winning every game."""
    scores = [(r.facts["home_score"], r.facts["away_score"]) for r in records if r.score and not r.logged_by]
    hosts_won = [home > away for home, away in scores if home != away]
    if len(hosts_won) < UNLIKELY_RUN or len(set(hosts_won)) > 1 or not all(r.host_known for r in records):
        return []
    side = "home team" if hosts_won[0] else "visitor"
    return [f"The {side} wins all {len(hosts_won):,} games. If the winner's score comes first, add a Winner column."]


class _Calendar:
    """Each row's date and season, which can depend on all the other rows."""

    def __init__(self, tables: list[Table], hints: Hints) -> None:
        self.hints = hints
        self.dates = DateReader((t.date_cell(row) for t in tables for row in t.rows), hints.date_order, hints.zone)
        yearless = defaultdict(set)
        for table in tables:
            for row in table.rows:
                with suppress(ValueError):  # The row is reported when it is read.
                    if (day := self.day(table, row)).year is None:
                        yearless[self.season(table, row)].add(day)
        self.years: dict[int | None, dict[Day, int]] = {}
        for season, days in yearless.items():
            if season is None:
                raise Question("season", "The dates have no year, and the file does not say which season they are in.")
            self.years[season] = supply_years(days, season, hints.seasons.get(season), hints.winter_sport)

    def day(self, table: Table, row: Row) -> Day:
        day = self.dates.day(table.date_cell(row))
        if day.year is None and (year := table.cell(row, "year")):
            return day._replace(year=read_season(year))
        if day.year is None and day.weekday is None:
            return day._replace(weekday=read_weekday(table.cell(row, "weekday")))
        return day

    def date(self, day: Day, season: int | None) -> dt.date:
        year = day.year or self.years[season][day]
        try:
            return day.in_year(year)
        except ValueError:
            raise ValueError(f"{year} has no 29 February.") from None

    def season(self, table: Table, row: Row) -> int | None:
        cell = table.cell(row, "season")
        if is_blank(cell):
            return self.hints.season
        season = read_season(cell)
        if self.hints.season not in (None, season):
            raise ValueError(f"the row is in season {season}, not the chosen season {self.hints.season}.")
        return season


class _TableReader:
    def __init__(self, table: Table, calendar: _Calendar, hints: Hints) -> None:
        self.table, self.calendar, self.hints = table, calendar, hints
        self.first, self.second = table.sides
        self.is_log = self.first == "team"
        if self.is_log and "team" not in table.layout and not hints.team and len({r.sheet for r in table.rows}) == 1:
            raise Question("team", "The file is one team's log, and does not say whose.")
        self.sites = Sites(table, hints)
        self.name = lru_cache(CACHED_CELLS)(self._name)
        self.placeholders = self._placeholders()

    def assumptions(self) -> list[str]:
        layout = self.table.layout
        if self.first != "home" and not self.sites.unmarked:
            return ["The file does not say who was at home, so its new games are at neutral sites."]
        one_cell = "home_score" not in layout and ("score" in layout or "result" in layout)
        if one_cell and self.table.visitor_scores_first and "winner" not in layout:
            return [VISITOR_FIRST]
        return []

    def reason_to_skip(self, row: Row) -> str:
        first, second = self.table.cell(row, self.first), self.table.cell(row, self.second)
        if first in self.placeholders or second in self.placeholders:
            return "No opponent yet, or a bye"
        date = self.table.date_cell(row)
        if self.calendar.dates.is_date(date) or any(map(is_unsplit_game, row.cells)):
            return ""
        if not has_digit(date) and ((is_blank(first) and is_blank(second)) or (date and date in (first, second))):
            return DIVIDER
        if self._has_score(row):
            return ""
        if keyword(date) in NO_OPPONENT:
            return "No date yet"
        return DIVIDER if is_blank(second) or (is_blank(first) and self.first in self.table.layout) else ""

    def _has_score(self, row: Row) -> bool:
        scores = (index for role, index in self.table.layout.items() if role.endswith(("score", "result")))
        return any(has_digit(row.cell(index)) for index in scores)

    def game(self, row: Row) -> GameRecord:
        table = self.table
        if table.width and any(row.cells[table.width :]):
            raise ValueError("the row has more cells than the header. Put quotes around text that has a comma.")
        day, season = self.calendar.day(table, row), self.calendar.season(table, row)
        date = self.calendar.date(day, season)
        first, second, site = self._teams(row)
        facts = read_facts(table, row, first, second, self.hints.innings)
        if day.time is not None:
            facts.setdefault("time", day.time)
        if site == "neutral" or (site and "neutral" not in facts):
            facts["neutral"] = site == "neutral"
        number = day.game if is_blank(cell := table.cell(row, "game")) else read_count(cell, "the game number")
        host_known = self.first == "home" or bool(site)
        record = GameRecord(row.where, date, first, second, facts, season, number, host_known, "home" * self.is_log)
        return record.with_home(second) if site == "away" else record

    def _teams(self, row: Row) -> tuple[str, str, str]:
        first, second = self.table.cell(row, self.first), self.table.cell(row, self.second)
        if self.is_log and "team" not in self.table.layout:
            first = self.hints.team or row.sheet
        first, second, site = self.sites.read(row, first, second)
        for role, name in (self.first, first), (self.second, second):
            if not name.strip("-–—? "):
                raise ValueError(f"the {role} team is missing.".replace("team team", "team"))
            if SPREADSHEET_ERROR.fullmatch(name):
                raise ValueError(f"a team is {name}, which is a spreadsheet's error.")
        return self.name(first), self.name(second), site

    def _name(self, cell: str) -> str:
        if self.hints.is_team(cell):
            return cell
        name = RECORD_SO_FAR.sub("", POLL_RANK.sub("", cell).rstrip(FOOTNOTE_MARKS))
        return (OPPONENTS_RANK.sub("", name) if self.is_log and "team" not in self.table.layout else name) or cell

    def _placeholders(self) -> set[str]:
        """Names such as `TBA`, unless they are teams: to Retrosheet, that one is Tampa Bay."""
        found, played = set(), set()
        for row in self.table.rows:
            for cell in self.table.cell(row, self.first), self.table.cell(row, self.second):
                if keyword(cell) in NO_OPPONENT and not self.hints.is_team(cell):
                    found.add(cell)
                    played.update([cell] if self._has_score(row) else [])
        return found - played
