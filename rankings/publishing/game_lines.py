"""Stored games as one array of records, for the ratings, the standings and the checks that look at a whole season."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import orjson
from django.db.models import Aggregate, Q, QuerySet, TextField

from rankings.engine.arrays import Flags, Floats, Ints, positions
from rankings.engine.games import NO_TIME
from rankings.engine.sports import Sport
from rankings.models.game import RESULT_FIELDS, Game, outcome_of

Lines = Any  # a NumPy record array: `lines.home_id` is a column, and `lines[flags]` some of the games

TYPES: dict[str, Any] = {
    "id": np.int64,
    "version": np.int64,
    "date": "datetime64[D]",
    "time": np.int64,  # minutes after midnight, or NO_TIME
    "status": "U12",
    "home_id": np.int64,
    "away_id": np.int64,
    "neutral": bool,
    "home_score": float,  # NaN until it is played
    "away_score": float,
}
# Few games have other than the default in these, so the database sends the exceptions alone.
RARE_TYPES: dict[str, Any] = {
    "number": np.int64,
    "stage": "U12",
    "overtimes": np.int64,
    "best_of": float,
    "forfeited_by": "U4",
    "shootout_winner": "U4",
    "really_played": bool,
    "in_standings": bool,
}
PLAIN_GAME = Game()
NUMPYS_FIRST_DAY = dt.date(1970, 1, 1).toordinal()


class JSONArray(Aggregate):
    """A column as JSON comes in half the time that a driver takes to hand over its rows."""

    function, in_postgresql = "json_group_array", "json_agg"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        sql, params = self.as_sql(compiler, connection, function=self.in_postgresql)
        return f"({sql})::text", params


class JSONObject(JSONArray):
    function, in_postgresql = "json_group_object", "json_object_agg"


def read_lines(games: QuerySet[Game], *fields: str) -> Lines:
    """The ids and these fields, in no order."""
    usual = {name: getattr(PLAIN_GAME, name) for name in fields if name in RARE_TYPES}
    whole = [name for name in ("id", *fields) if name not in usual]
    stored = games.aggregate(
        **{f"all_{name}": JSONArray(name) for name in whole},
        **{f"odd_{name}": JSONObject("id", name, filter=~Q(**{name: value})) for name, value in usual.items()},
    )
    columns = {name: orjson.loads(stored[f"all_{name}"] or "[]") for name in whole}
    if "time" in columns:
        columns["time"] = list(map(_minute, columns["time"]))
    lines = as_lines(columns | {name: [value] for name, value in usual.items()})
    for name in usual:
        if odd := orjson.loads(stored[f"odd_{name}"] or "{}"):
            lines[name][positions(np.array(list(odd), np.int64), lines.id)] = list(odd.values())
    return lines


def as_lines(columns: Mapping[str, Sequence[Any]]) -> Lines:
    """The first column says how many games there are. A later one may hold one value, for them all."""
    types, count = TYPES | RARE_TYPES, len(next(iter(columns.values())))
    lines = np.recarray(count, [(name, types[name]) for name in columns])
    for name, values in columns.items():
        lines[name] = np.fromiter(values, types[name], len(values))
    return lines


@cache
def _minute(time: str | None) -> int:
    return 60 * int(time[:2]) + int(time[3:5]) if time else NO_TIME


def sorted_by(games: Lines, *fields: str) -> Lines:
    return games.take(np.lexsort([games[name] for name in reversed(fields)]))


def day_numbers(games: Lines) -> Ints:
    """As the engine counts them."""
    return games.date.astype(np.int64) + NUMPYS_FIRST_DAY


def outcomes_of(games: Lines, sport: Sport) -> tuple[Floats, Flags]:
    """For lines that were read with `RESULT_FIELDS`."""
    outcomes, by_forfeit = outcome_of(sport, *(games[name] for name in RESULT_FIELDS))
    return outcomes.astype(float), by_forfeit


def of_team(games: Lines, team: int) -> Lines:
    return games.compress((games.home_id == team) | (games.away_id == team))


def games_by_team(games: Lines) -> Counter[int]:
    teams, counts = np.unique([games.home_id, games.away_id], return_counts=True)
    return Counter(dict(zip(teams.tolist(), counts.tolist(), strict=True)))
