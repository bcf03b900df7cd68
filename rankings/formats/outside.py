"""Other people's rankings and forecasts, from files to plain records."""

import datetime as dt
import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rankings.formats.cells import is_blank, keyword, quoted, read_count, read_large_number, read_number
from rankings.formats.dates import DateReader
from rankings.formats.limits import NAME_LENGTH, check_count
from rankings.formats.problems import BadFile, Problems
from rankings.formats.rows import SAMPLED_LINES, Row, first_columns, read_rows
from rankings.formats.words import meanings

RANKING_COLUMNS = meanings(
    {
        "team": "team teamname name school schoolname",
        "rank": "rank rk ranking pos position place",
        "rating": "rating rat points pts adjem netrtg",
    }
)
FORECAST_COLUMNS = meanings(
    {
        "date": "date",
        "home": "home hometeam",
        "away": "away awayteam",
        "game": "game",
        "source": "source",
        "margin": "homemargin",
        "probability": "homewinprobability",
    }
)
# Far past any real file, and low enough to catch a column that holds something else.
LARGEST_MARGIN = 400
LARGEST_NUMBER = 100_000
MOST_SOURCES = 50
MOST_TEAMS = 10_000

FIRST_PLACE_VOTES = re.compile(r" \(\d+\)$")
# The lines that a poll ends with.
UNRANKED = re.compile(r"(others? |also )?receiving votes|dropped (out|from)", re.IGNORECASE)

Cells = dict[str, str]


class OutsideForecast(NamedTuple):
    line: int
    source: str
    date: dt.date
    home: str
    away: str
    number: int  # among the pair's games that day; 0 if the file does not say
    margin: float  # NaN if not given
    probability: float


def read_ranking(data: bytes) -> dict[str, int]:
    """Each name's rank: from a rank column, else from a rating (highest first), else from the order of the rows."""
    problems, keys = Problems(), dict[str, float]()
    table = _table(data, RANKING_COLUMNS, {"team"}, "rank,team")
    rows = [(row, cells) for row, cells in table if not UNRANKED.match(row.cell(0))]
    if not rows:
        raise BadFile("The file ranks no team.")
    for row, cells in rows:
        with problems.at(row.where):
            if (name := FIRST_PLACE_VOTES.sub("", _name(cells, "team"))) in keys:
                raise ValueError(f"{quoted(name)} is listed twice.")
            if "rank" in cells:
                keys[name] = _whole(cells["rank"].strip("Tt=#.-"), "the rank")  # T5 is a tie for fifth
            else:
                keys[name] = -read_large_number(cells["rating"], "the rating") if "rating" in cells else len(keys)
    problems.refuse_if_any()
    check_count(len(keys), MOST_TEAMS, "teams")
    if "rank" in rows[0][1]:
        return {name: int(rank) for name, rank in keys.items()}
    first_places = {key: place for place, key in reversed(list(enumerate(sorted(keys.values()), 1)))}
    return {name: first_places[key] for name, key in keys.items()}


def read_forecasts(data: bytes, source: str = "") -> list[OutsideForecast]:
    """`source` names the forecaster of the rows that do not."""
    example = "date,home,away,source,home_margin,home_win_probability"
    rows = list(_table(data, FORECAST_COLUMNS, {"date", "home", "away"}, example))
    dates, problems, forecasts = DateReader(cells["date"] for _, cells in rows), Problems(), []
    for row, cells in rows:
        with problems.at(row.where):
            cells["source"] = cells.get("source") or source
            number = 0 if is_blank(cells.get("game", "")) else _whole(cells["game"], "the game number")
            game = dates.date(cells["date"]), _name(cells, "home"), _name(cells, "away"), number
            forecasts.append(OutsideForecast(row.line, _name(cells, "source"), *game, *_said(cells)))
    problems.refuse_if_any()
    check_count(len({forecast.source for forecast in forecasts}), MOST_SOURCES, "sources")
    check_count(len({name for forecast in forecasts for name in (forecast.home, forecast.away)}), MOST_TEAMS, "teams")
    return forecasts


def _table(data: bytes, words: Mapping[str, str], needed: set[str], example: str) -> Iterator[tuple[Row, Cells]]:
    """The rows under the header, which long listings repeat."""
    rows = read_rows(data)
    for place, header in enumerate(rows[:SAMPLED_LINES]):
        roles = [words.get("rank" if cell == "#" else keyword(cell)) for cell in header.cells]
        body = [row for row in rows[place:] if row.cells != header.cells] if needed <= set(roles) else []
        if body:
            layout = first_columns(roles)
            return ((row, {role: row.cell(index) for role, index in layout.items()}) for row in body)
    raise BadFile(f"The file needs a header such as {example}, and at least one row under it.")


def _name(cells: Cells, role: str) -> str:
    if not 0 < len(cells[role]) <= NAME_LENGTH:
        raise ValueError(f"the {role} name is {'too long' if cells[role] else 'missing'}.")
    return cells[role]


def _whole(cell: str, what: str) -> int:
    if not 1 <= (number := read_count(cell, what)) <= LARGEST_NUMBER:
        raise ValueError(f"{what} is {quoted(cell)}; it should be from 1 to {LARGEST_NUMBER:,}.")
    return number


def _said(cells: Cells) -> tuple[float, float]:
    margin_cell, chance_cell = cells.get("margin", ""), cells.get("probability", "")
    if is_blank(margin_cell) and is_blank(chance_cell):
        raise ValueError("the row has neither a home_margin nor a home_win_probability.")
    margin = math.nan if is_blank(margin_cell) else read_number(margin_cell, "the margin")
    chance = math.nan if is_blank(chance_cell) else read_number(chance_cell.removesuffix("%"), "the probability")
    chance /= 100 if chance_cell.endswith("%") else 1
    if abs(margin) > LARGEST_MARGIN:
        raise ValueError(f"the margin is {quoted(margin_cell)}, and no game is won by so much.")
    if chance < 0 or chance > 1:
        raise ValueError(f"the probability is {quoted(chance_cell)}; write it from 0 to 1, or with a % sign.")
    return margin, chance
