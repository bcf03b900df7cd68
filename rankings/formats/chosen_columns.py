"""Columns that a person picks, for a file whose header is missing or not recognised."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from rankings.formats.cells import has_digit, keyword
from rankings.formats.dates import DateReader
from rankings.formats.layouts import Layout, sides_of
from rankings.formats.problems import Question
from rankings.formats.rows import SAMPLED_LINES, Row, column

LONGEST_SHAPE = 500
SAMPLE_CELLS, SAMPLE_COLUMNS, SAMPLE_LETTERS = 3, 40, 24
ROLES = {
    "date": "Date",
    "time": "Time",
    "home": "Home team",
    "away": "Away team",
    "home_score": "Home score",
    "away_score": "Away score",
    "score": "Both scores (3-1)",
    "winner": "Winner",
    "loser": "Loser",
    "winner_score": "Winner's score",
    "loser_score": "Loser's score",
    "team": "Team (in its own log)",
    "opponent": "Opponent",
    "team_score": "Team's score",
    "opponent_score": "Opponent's score",
    "result": "Won or lost (W, L 60-65)",
    "site": "Site mark (H, A, N, @)",
    "neutral": "Neutral site (1 or 0)",
    "overtimes": "Overtimes",
    "season": "Season",
    "stage": "Stage",
    "game": "Doubleheader number",
    "status": "Status",
}


def first_full_rows(rows: Sequence[Row], count: int) -> list[Row]:
    """The top of the table, below any titles."""
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    full = (row for row in rows if len(row.cells) >= usual and len(set(row.cells) - {""}) > 2)
    return list(islice(full, count)) or list(rows[:count])


def column_samples(rows: Sequence[Row]) -> list[list[str]]:
    """The first cells of each column, to choose the columns by."""
    top = first_full_rows(rows, SAMPLED_LINES)
    columns = (dict.fromkeys(column(top, index)) for index in range(min(len(top[0].cells), SAMPLE_COLUMNS)))
    return [[cell[:SAMPLE_LETTERS] for cell in cells if cell][:SAMPLE_CELLS] for cells in columns]


def shape_of(rows: Sequence[Row]) -> str:
    """What tells this kind of file from others, so that a choice of columns can be remembered for it."""
    top = first_full_rows(rows, 1)[0]
    return f"{len(top.cells)} columns" if has_dates([top]) else ",".join(map(keyword, top.cells))[:LONGEST_SHAPE]


def has_dates(rows: Sequence[Row]) -> bool:
    dates = DateReader([])
    return any(dates.is_date(cell) for row in rows[:SAMPLED_LINES] for cell in row.cells if has_digit(cell))


def apply_choice(columns: Mapping[str, str], rows: Sequence[Row]) -> tuple[Layout, Row | None]:
    """The layout that `role -> column number or heading` gives, and the header row if there is one."""
    if unknown := sorted(set(columns) - set(ROLES)):
        raise Question("columns", f'"{unknown[0]}" is not a kind of column. The kinds are {", ".join(ROLES)}.')
    top = first_full_rows(rows, 1)[0]
    layout = {role: _index(chosen, top) for role, chosen in columns.items()}
    sides = sides_of(layout)
    if "date" not in layout or sides is None:
        raise Question("columns", "Choose the date and both teams: home and away, winner and loser, or the opponent.")
    if {role for role in layout if role.endswith("_score")} not in (set(), {f"{side}_score" for side in sides}):
        raise Question("columns", f"The scores that go with these teams are {sides[0]}_score and {sides[1]}_score.")
    if len(set(layout.values())) < len(layout):
        raise Question("columns", "One column is chosen twice.")
    figures = (top.cell(index) for role, index in layout.items() if role in ("date", "score"))
    is_game = any(map(has_digit, figures)) or any(top.cell(index).isdigit() for index in layout.values())
    return layout, None if is_game else top


def _index(chosen: str, top: Row) -> int:
    headings = [keyword(cell) for cell in top.cells]
    if chosen.isdecimal() and len(chosen) < 5 and 1 <= int(chosen) <= len(headings):
        return int(chosen) - 1
    if not chosen.isdecimal() and keyword(chosen) in headings:
        return headings.index(keyword(chosen))
    raise Question("columns", f'The file has no column "{chosen}". Give a heading, or 1 to {len(headings)}.')
