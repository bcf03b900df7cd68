"""A season's games as one array of records, for checks that look at all of them in a request."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from django.db.models import QuerySet

from rankings.models.game import Game
from rankings.publishing.rows import whole_columns

Lines = Any  # a NumPy record array: `lines.home_id` is a column, and `lines[flags]` some of the games

TYPES: dict[str, Any] = {
    "id": np.int64,
    "version": np.int64,
    "date": "datetime64[D]",
    "number": np.int64,
    "status": "U12",
    "home_id": np.int64,
    "away_id": np.int64,
    "neutral": bool,
    "home_score": float,  # NaN until it is played
    "away_score": float,
}
ORDER = ("date", "number", "id")


def read_lines(games: QuerySet[Game], fields: Sequence[str] = tuple(TYPES)) -> Lines:
    """In order of date."""
    lines = as_lines(whole_columns(games, *dict.fromkeys((*ORDER, *fields))))
    return lines[np.lexsort([lines[name] for name in reversed(ORDER)])]


def as_lines(columns: Mapping[str, Sequence[Any]]) -> Lines:
    arrays = [np.array(values, TYPES[name]) for name, values in columns.items()]
    return np.rec.fromarrays(arrays, dtype=[(name, TYPES[name]) for name in columns])


def of_team(games: Lines, team: int) -> Lines:
    return games[(games.home_id == team) | (games.away_id == team)]


def games_by_team(games: Lines) -> Counter[int]:
    return Counter(games.home_id.tolist() + games.away_id.tolist())
