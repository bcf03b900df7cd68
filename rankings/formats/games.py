"""A file of games, in any layout, to records."""

import re
from collections.abc import Iterator
from functools import cache

from rankings.formats.cells import has_digit, is_blank, keyword, read_count
from rankings.formats.game_dates import Calendar
from rankings.formats.game_facts import FactReader
from rankings.formats.game_numbers import only_counts
from rankings.formats.problems import Problems, Question
from rankings.formats.records import GameRecord, Hints, Reading
from rankings.formats.rows import Row
from rankings.formats.sites import Sites
from rankings.formats.skipping import DIVIDER, is_unsplit_game, skip
from rankings.formats.tables import Table, When, find_tables
from rankings.formats.words import NO_OPPONENT

Cells = dict[str, str]  # by role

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
GAME_COLUMN_COUNTS = (
    'The "Game" column counts the games, so it was passed over. If it does not, head it "Doubleheader".'
)


def read_games(data: bytes, hints: Hints) -> Reading[GameRecord]:
    """Raises BadFile for a file that cannot be read at all. Bad rows are listed in the reading's `problems`."""
    reading: Reading[GameRecord] = Reading()
    tables = find_tables(data, hints, reading)
    calendar = Calendar(tables, hints)
    for table in tables:
        part = _TableReader(table, calendar, hints).read()
        if "game" in table.vague and only_counts(part.records, table.in_own_words):
            reading.warnings.append(GAME_COLUMN_COUNTS)
            del table.layout["game"]
            part = _TableReader(table, calendar, hints).read()
        reading.extend(part)
    reading.warnings += _one_sided(reading.records)
    if calendar.years and reading.records:
        dates = [record.date for record in reading.records]
        reading.warnings.append(f"Dates without a year were placed from {min(dates)} to {max(dates)}.")
    return reading


def _one_sided(records: list[GameRecord]) -> list[str]:
    """A file that gives the winner's score first, whoever won, reads as one side winning every game."""
    scores = [(r.facts["home_score"], r.facts["away_score"]) for r in records if r.score and not r.logged_by]
    hosts_won = [home > away for home, away in scores if home != away]
    if len(hosts_won) < UNLIKELY_RUN or len(set(hosts_won)) > 1 or not all(r.host_known for r in records):
        return []
    side = "home team" if hosts_won[0] else "visitor"
    return [f"The {side} wins all {len(hosts_won):,} games. If the winner's score comes first, add a Winner column."]


class _TableReader:
    def __init__(self, table: Table, calendar: Calendar, hints: Hints) -> None:
        self.table, self.calendar, self.hints = table, calendar, hints
        self.first, self.second = table.sides
        self.is_log = self.first == "team"
        self.team_is_unsaid = self.first not in table.layout
        if self.team_is_unsaid and not hints.team and len({row.sheet for row in table.rows}) == 1:
            raise Question("team", "The file is one team's log, and does not say whose.")
        self.sites, self.facts = Sites(table, hints), FactReader(table, hints.innings)
        self.name = cache(self._name)
        self.placeholders = self._placeholders()

    def read(self) -> Reading[GameRecord]:
        problems = Problems()
        reading = Reading[GameRecord](warnings=self._assumptions(), problems=problems.found)
        for row, when, cells in zip(self.table.rows, self.table.whens, self._cells(), strict=True):
            if reason := self._reason_to_skip(row, when.date, cells):
                reading.skipped.append(skip(row, reason))
                continue
            try:
                reading.records.append(self._game(row, when, cells))
            except ValueError as error:
                problems.add(row.where, str(error))
        return reading

    def _cells(self) -> Iterator[Cells]:
        roles = list(self.table.layout)
        return (dict(zip(roles, cells, strict=True)) for cells in zip(*map(self.table.column, roles), strict=True))

    def _assumptions(self) -> list[str]:
        layout = self.table.layout
        if self.first != "home" and not self.sites.unmarked:
            return ["The file does not say who was at home, so its new games are at neutral sites."]
        one_cell = "home_score" not in layout and ("score" in layout or "result" in layout)
        if one_cell and self.table.visitor_scores_first and "winner" not in layout:
            return [VISITOR_FIRST]
        return []

    def _placeholders(self) -> set[str]:
        """Names such as `TBA`, unless they are teams: to Retrosheet, that one is Tampa Bay."""
        names = {*self.table.column(self.first), *self.table.column(self.second)}
        found = {name for name in names if keyword(name) in NO_OPPONENT and not self.hints.is_team(name)}
        for cells in filter(_has_score, self._cells() if found else ()):
            found -= {cells.get(self.first, ""), cells[self.second]}
        return found

    def _reason_to_skip(self, row: Row, date: str, cells: Cells) -> str:
        first, second = cells.get(self.first, ""), cells[self.second]
        if first in self.placeholders or second in self.placeholders:
            return "No opponent yet, or a bye"
        if self.calendar.dates.is_date(date) or any(map(is_unsplit_game, row.cells)):
            return ""
        if not has_digit(date) and ((is_blank(first) and is_blank(second)) or (date and date in (first, second))):
            return DIVIDER
        if _has_score(cells):
            return ""
        if keyword(date) in NO_OPPONENT:
            return "No date yet"
        return DIVIDER if is_blank(second) or (is_blank(first) and not self.team_is_unsaid) else ""

    def _game(self, row: Row, when: When, cells: Cells) -> GameRecord:
        if self.table.width:
            row.check_width(self.table.width)
        day, date, season = self.calendar.read(when)
        first = (self.hints.team or row.sheet) if self.team_is_unsaid else cells[self.first]
        first, second, site = self.sites.read(first, cells[self.second], cells.get("site", ""), cells.get("host", ""))
        first, second = self.name(first, self.first), self.name(second, self.second)
        facts = self.facts.read(cells, first, second)
        if day.time is not None:
            facts.setdefault("time", day.time)
        if site == "neutral" or (site and "neutral" not in facts):
            facts["neutral"] = site == "neutral"
        number = day.game if is_blank(cell := cells.get("game", "")) else read_count(cell, "the game number")
        host_known = self.first == "home" or bool(site)
        logged_by = "home" if self.is_log else ""
        record = GameRecord(row.where, date, first, second, facts, season, number, host_known, logged_by)
        return record.with_home(second) if site == "away" else record

    def _name(self, cell: str, side: str) -> str:
        if not cell.strip("-–—? "):
            raise ValueError("the team is missing." if side == "team" else f"the {side} team is missing.")
        if SPREADSHEET_ERROR.fullmatch(cell):
            raise ValueError(f"a team is {cell}, which is a spreadsheet's error.")
        if self.hints.is_team(cell):
            return cell
        name = RECORD_SO_FAR.sub("", POLL_RANK.sub("", cell).rstrip(FOOTNOTE_MARKS))
        return (OPPONENTS_RANK.sub("", name) if self.team_is_unsaid else name) or cell


def _has_score(cells: Cells) -> bool:
    return any(has_digit(cell) for role, cell in cells.items() if role.endswith(("score", "result")))
