"""Stored games as arrays, for the ratings and for the standings."""

import datetime as dt
from functools import partial

import numpy as np

from rankings.engine.games import NO_TIME
from rankings.engine.sports import Sport
from rankings.models.game import RESULT_FIELDS, GameQuerySet, result_of
from rankings.publishing.rows import whole_columns

OUTCOMES = {"home": 1.0, "away": -1.0, "": 0.0}
NUMPYS_FIRST_DAY = dt.date(1970, 1, 1).toordinal()


def game_columns(games: GameQuerySet, sport: Sport, *more: str) -> dict[str, np.ndarray]:
    """In no order. Teams are ids, and a missing score is NaN. `more`, and the status, hold Python's own values."""
    stored = whole_columns(games, "id", "home", "away", "date", "time", "number", "neutral", *RESULT_FIELDS, *more)
    results = list(map(partial(result_of, sport), *(stored[name] for name in RESULT_FIELDS)))
    return {
        **{name: np.fromiter(stored[name], object) for name in ("status", *more)},
        **{name: np.fromiter(stored[name], np.int64) for name in ("id", "home", "away", "number")},
        **{name: np.fromiter(stored[name], float) for name in ("home_score", "away_score")},
        "day": np.array(stored["date"], "datetime64[D]").astype(np.int64) + NUMPYS_FIRST_DAY,
        "minute": np.fromiter([_minute(time) if time else NO_TIME for time in stored["time"]], np.int64),
        "neutral": np.fromiter(stored["neutral"], bool),
        "outcome": np.fromiter([OUTCOMES[winner] for winner, _ in results], float),
        "by_forfeit": np.fromiter([by_forfeit for _, by_forfeit in results], bool),
    }


def _minute(time: str) -> int:
    return 60 * int(time[:2]) + int(time[3:5])
