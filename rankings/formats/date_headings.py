"""Score lists that have no date column, and put each day's games under a row that holds only its date."""

from rankings.formats.dates import DateReader
from rankings.formats.layouts import is_header, role_of, sides_of
from rankings.formats.rows import SAMPLED_LINES, Row


def with_date_column(rows: list[Row]) -> list[Row]:
    """Such a list with each game's date put before it. Any other file is returned as it is."""
    if any(is_header(row.cells) for row in rows) or not any(map(_names_teams, rows[:SAMPLED_LINES])):
        return rows
    dates, date, dated = DateReader([]), "", []
    for above, row in zip([rows[0], *rows], rows, strict=False):
        filled = set(row.cells) - {""}
        if row.sheet != above.sheet:
            date = ""
        if len(filled) == 1:
            date = next(filter(dates.is_date, filled), date)
            dated.append(row)
        else:
            dated.append(Row(row.line, ["date" if _names_teams(row) else date, *row.cells], row.sheet))
    return dated if date else rows


def _names_teams(row: Row) -> bool:
    return sides_of([role_of(cell) for cell in row.cells]) is not None
