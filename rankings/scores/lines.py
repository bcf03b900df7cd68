"""A season's games as one array of records, for checks that look at all of them in a request."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast

from rankings.models.game import Game
from rankings.publishing.rows import plain_rows

Lines = Any  # a NumPy record array: `lines.home_id` is a column, and `lines[flags]` some of the games

TYPES = {
    "id": np.int64,
    "version": np.int64,
    "date": "datetime64[D]",
    "status": "U12",
    "home_id": np.int64,
    "away_id": np.int64,
    "neutral": bool,
    "home_score": float,  # NaN until it is played
    "away_score": float,
}


def read_lines(games: QuerySet[Game], fields: Sequence[str] = tuple(TYPES)) -> Lines:
    """In order of date. NumPy reads a date's text several times faster than Django makes a date of it."""
    games = games.order_by("date", "number", "pk").annotate(day=Cast("date", CharField()))
    rows = plain_rows(games, *("day" if name == "date" else name for name in fields))
    return as_lines(rows, fields)


def as_lines(rows: Iterable[tuple[Any, ...]], fields: Sequence[str]) -> Lines:
    return np.array(list(rows), [(name, TYPES[name]) for name in fields]).view(np.recarray)


def of_team(games: Lines, team: int) -> Lines:
    return games[(games.home_id == team) | (games.away_id == team)]
