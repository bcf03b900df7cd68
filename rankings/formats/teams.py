"""A list of teams to records."""

from itertools import groupby
from typing import Any

from rankings.formats.cells import is_blank, keyword, read_flag, read_large_number, read_season
from rankings.formats.layouts import is_header
from rankings.formats.problems import BadFile, Problems
from rankings.formats.records import Reading, Skip, TeamRecord
from rankings.formats.rows import SAMPLED_LINES, Row, first_columns, read_rows
from rankings.formats.skipping import REPEATED_HEADER, TITLE, is_divider, skip
from rankings.formats.words import SUMS, TEAM_COLUMNS

# Headings that a list of games would not have beside a team's name.
TELLING_COLUMNS = {"conference", "division", "rated", "starting_rating"}


def is_team_list(data: bytes) -> bool:
    """Whether a file offered as games is a list of teams instead."""
    try:
        rows = read_rows(data)
    except BadFile:
        return False
    tops = [row for _, sheet in groupby(rows, lambda row: row.sheet) for row in list(sheet)[:SAMPLED_LINES]]
    if any(is_header(row.cells) for row in tops):
        return False
    return any(
        (layout := _layout(row)) and (TELLING_COLUMNS & set(layout) or len(layout) == len(row.cells)) for row in tops
    )


def read_teams(data: bytes) -> Reading[TeamRecord]:
    reading: Reading[TeamRecord] = Reading()
    problems = Problems()
    found = False
    for name, rows in groupby(read_rows(data), lambda row: row.sheet):
        sheet = list(rows)
        headers = [row for row in sheet[:SAMPLED_LINES] if _layout(row) and not is_header(row.cells)]
        if headers:
            found = True
            _read_sheet(sheet, max(headers, key=lambda row: len(_layout(row))), reading, problems)
        else:
            reading.skipped.append(Skip(f'Sheet "{name}"', "No header with a team column"))
    if not found:
        raise BadFile('The team list needs a header with a "team" column, such as: season,team,conference,division.')
    reading.problems = problems.found
    return reading


def _layout(row: Row) -> dict[str, int]:
    layout = first_columns([TEAM_COLUMNS.get(keyword(cell)) for cell in row.cells])
    if "team" not in layout and "school" in layout:
        layout["team"] = layout.pop("school")
    return layout if "team" in layout else {}


def _read_sheet(sheet: list[Row], header: Row, reading: Reading[TeamRecord], problems: Problems) -> None:
    layout = _layout(header)
    for row in sheet:
        if row.line < header.line:
            reading.skipped.append(skip(row, TITLE))
        elif row.cells == header.cells:
            if row is not header:
                reading.skipped.append(skip(row, REPEATED_HEADER))
        elif is_divider(row) and not _is_bare_name(row, layout):
            reading.skipped.append(skip(row, "A divider or note, not a team"))
        else:
            with problems.at(row.where):
                reading.records.append(_team(row, layout, len(header.cells)))


def _is_bare_name(row: Row, layout: dict[str, int]) -> bool:
    name = row.cell(layout["team"])
    return "season" not in layout and bool(keyword(name)) and keyword(name) not in SUMS and row.cells.count(name) == 1


def _team(row: Row, layout: dict[str, int], width: int) -> TeamRecord:
    row.check_width(width)
    cells = {role: row.cell(index) for role, index in layout.items()}
    if not cells["team"]:
        raise ValueError("the team's name is missing.")
    facts: dict[str, Any] = {role: cells[role] for role in ("conference", "division") if role in cells}
    facts |= {role: cells[role] for role in ("school", "known_as") if cells.get(role)}
    if not is_blank(cells.get("rated", "")):
        facts["rated"] = read_flag(cells["rated"], "rated")
    if (rating := cells.get("starting_rating")) is not None:
        facts["starting_rating"] = None if is_blank(rating) else read_large_number(rating, "the starting rating")
    season = None if is_blank(cells.get("season", "")) else read_season(cells["season"])
    return TeamRecord(row.where, cells["team"], season, facts)
