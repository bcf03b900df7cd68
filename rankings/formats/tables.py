"""Finds the tables of games in a file."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, repeat, zip_longest
from typing import NamedTuple

from rankings.formats import massey
from rankings.formats.cells import has_digit, keyword, quoted
from rankings.formats.chosen_columns import apply_choice, first_full_rows, has_dates, shape_of
from rankings.formats.date_headings import with_date_column
from rankings.formats.layouts import Layout, is_header, recognise, role_of, sides_of, vague_roles
from rankings.formats.problems import BadFile, Question
from rankings.formats.records import GameRecord, Hints, Reading, Skip
from rankings.formats.rows import Row, column, first_columns, is_workbook, read_rows, read_text
from rankings.formats.skipping import REPEATED_HEADER, TITLE, skip, without_dividers

DASHED_SCORE = re.compile(r"\d ?[-–] ?\d")
MONTH_NAMES = {str(number): name for number, name in enumerate(calendar.month_abbr)}


class When(NamedTuple):
    """The cells that date a row."""

    date: str
    year: str
    weekday: str
    season: str
    year_is_vague: bool


@dataclass
class Table:
    layout: Layout
    rows: list[Row]
    width: int | None = None  # of the header
    home_score_first: bool = False
    vague: set[str] = field(default_factory=set)  # roles whose heading could mean something else
    in_own_words: bool = False  # its headings are those of Fieldhouse's own CSV

    @cached_property
    def sides(self) -> tuple[str, str]:
        sides = sides_of(self.layout)
        assert sides, "A layout is only made once it names two teams."
        return sides

    @property
    def visitor_scores_first(self) -> bool:
        """A score in one cell follows the order of the teams' columns, unless its heading says otherwise."""
        layout = self.layout
        return self.sides[0] == "home" and layout["away"] < layout["home"] and not self.home_score_first

    @cached_property
    def has_dashed_scores(self) -> bool:
        """If so, `19:30` among them is a game still to be played."""
        return any(map(DASHED_SCORE.search, self.column("score") + self.column("result")))

    @cached_property
    def whens(self) -> list[When]:
        dates = self.column("date")
        if "month" in self.layout:
            dates = list(map(_month_and_day, self.column("month"), dates))
        years, weekdays, seasons = map(self.column, ("year", "weekday", "season"))
        return list(map(When, dates, years, weekdays, seasons, repeat("year" in self.vague)))

    def column(self, role: str) -> list[str]:
        """A cell for each row, empty if the table has no such column."""
        return column(self.rows, self.layout[role]) if role in self.layout else [""] * len(self.rows)


def _month_and_day(month: str, day: str) -> str:
    month, day = month.removesuffix(".0"), day.removesuffix(".0")
    return f"{MONTH_NAMES.get(month.lstrip('0'), month)} {day}".strip()


def find_tables(data: bytes, hints: Hints, reading: Reading[GameRecord]) -> list[Table]:
    if not hints.columns and not is_workbook(data) and massey.is_massey(text := read_text(data)):
        layout = first_columns(massey.HEADER)
        return [Table(layout, without_dividers(massey.massey_rows(text), reading))]
    rows = read_rows(data)
    columns = hints.columns or hints.remembered_columns.get(shape_of(rows))
    if columns:
        if not hints.columns:
            reading.warnings.append("The columns chosen for an earlier file of this shape were used again.")
        return [_chosen_table(*apply_choice(columns, rows), rows, reading)]
    tables = [_recognised_table(header, body) for header, body in _by_header(with_date_column(rows), reading).items()]
    if not tables:
        raise _unrecognised(rows)
    return tables


def _chosen_table(layout: Layout, header: Row | None, rows: list[Row], reading: Reading[GameRecord]) -> Table:
    body = []
    for row in rows:
        if header is None or row.cells != header.cells:
            body.append(row)
        elif row is not header:
            reading.skipped.append(skip(row, REPEATED_HEADER))
    return Table(layout, without_dividers(body, reading), len(header.cells) if header else None)


def _by_header(rows: list[Row], reading: Reading[GameRecord]) -> dict[tuple[str, ...], list[Row]]:
    """The rows under each distinct header, across all sheets."""
    bodies: dict[tuple[str, ...], list[Row]] = {}
    for name, sheet in groupby(rows, lambda row: row.sheet):
        header, above = None, []
        for row, found in _with_headers(list(sheet)):
            if found:
                if header:
                    reading.skipped.append(skip(row, REPEATED_HEADER))
                header = found
                bodies.setdefault(header, [])
            elif header:
                bodies[header].append(row)
            else:
                above.append(row)
        if header:
            _sort_out_titles(above, header, bodies[header], reading)
        else:
            reading.skipped.append(Skip(f'Sheet "{name}"', "No header with a date and two teams"))
    return {header: without_dividers(body, reading) for header, body in bodies.items()}


def _with_headers(sheet: list[Row]) -> Iterator[tuple[Row, tuple[str, ...] | None]]:
    for above, row in zip([None, *sheet], sheet, strict=False):
        if is_header(row.cells):
            yield row, tuple(row.cells)
        elif above and _could_stack(above, row) and is_header(cells := _stacked(above.cells, row.cells)):
            yield row, tuple(cells)
        else:
            yield row, None


def _could_stack(upper: Row, lower: Row) -> bool:
    return "score" in map(role_of, lower.cells) and not {"home", "winner"}.isdisjoint(map(role_of, upper.cells))


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    """A header on two rows, where `Home` stands over both `Team` and `Score`."""
    group, cells = "", []
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        group = top or group
        cells.append(f"{group} {bottom}" if bottom and role_of(group + bottom) else bottom or top)
    return cells


def _sort_out_titles(above: list[Row], header: tuple[str, ...], body: list[Row], reading: Reading[GameRecord]) -> None:
    """Sorting a sheet can leave games above the header, and those are not titles."""
    needed = [index for index, cell in enumerate(header) if role_of(cell) in ("date", "home", "away", "opponent")]
    for row in above:
        if len(row.cells) == len(header) and len(needed) > 1 and all(map(row.cell, needed)) and _has_date(row, header):
            body.append(row)
        else:
            reading.skipped.append(skip(row, TITLE))


def _has_date(row: Row, header: tuple[str, ...]) -> bool:
    return any(role_of(heading) == "date" and has_digit(cell) for heading, cell in zip(header, row.cells, strict=True))


def _recognised_table(header: tuple[str, ...], body: list[Row]) -> Table:
    layout = recognise(header, body)
    if layout is None:
        raise Question("columns", f"The header does not say which columns hold the two scores: {', '.join(header)}.")
    says_order = any(
        role_of(cell) in ("score", "result") and keyword(cell).endswith(("homeaway", "ha")) for cell in header
    )
    in_own_words = all(keyword(header[index]) == keyword(role) for role, index in layout.items())
    return Table(layout, body, len(header), says_order, vague_roles(layout, header), in_own_words)


def _unrecognised(rows: list[Row]) -> BadFile:
    top = first_full_rows(rows, 1)[0]
    listing = ", ".join(f"{number} {quoted(cell, 20)}" for number, cell in enumerate(top.cells[:30], 1) if cell)
    if not has_dates(rows) and not any(role_of(cell) == "date" for cell in top.cells):
        return BadFile(f"The file has no dates, and every game needs one. Its columns are: {listing}.")
    cause = "No header names a date column and both teams (such as date, home, away)."
    return Question("columns", cause, f"{top.where} has: {listing}.")
