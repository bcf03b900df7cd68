"""Stored games as arrays, for the ratings and for the standings."""

from functools import partial
from typing import Any

import numpy as np

from rankings.engine.sports import Sport
from rankings.models.game import RESULT_FIELDS, GameQuerySet, result_of
from rankings.publishing.rows import plain_rows

OUTCOMES = {"home": 1.0, "away": -1.0, "": 0.0}


def game_columns(games: GameQuerySet, sport: Sport, *more: str) -> dict[str, np.ndarray]:
    """Teams are ids, and a missing score is NaN. The fields in `more`, and the status, hold Python's own values."""
    fields = ("pk", "home", "away", "date", "neutral", *RESULT_FIELDS, *more)
    columns = list(zip(*plain_rows(games, *fields), strict=True)) or [()] * len(fields)
    stored: dict[str, Any] = dict(zip(fields, columns, strict=True))
    results = list(map(partial(result_of, sport), *(stored[name] for name in RESULT_FIELDS)))
    return {name: np.fromiter(stored[name], object) for name in ("status", *more)} | {
        "id": np.fromiter(stored["pk"], np.int64),
        "home": np.fromiter(stored["home"], np.int64),
        "away": np.fromiter(stored["away"], np.int64),
        "day": np.fromiter([date.toordinal() for date in stored["date"]], np.int64),
        "neutral": np.fromiter(stored["neutral"], bool),
        "home_score": np.fromiter(stored["home_score"], float),
        "away_score": np.fromiter(stored["away_score"], float),
        "outcome": np.fromiter([OUTCOMES[winner] for winner, _ in results], float),
        "by_forfeit": np.fromiter([by_forfeit for _, by_forfeit in results], bool),
    }
