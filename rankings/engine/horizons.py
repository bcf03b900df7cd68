"""How long before a game its forecast is made, and the baseline that needs no ratings at all."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rankings.engine.arrays import Flags, Floats, Frame, Ints
from rankings.engine.method import Prediction
from rankings.engine.weeks import sunday_before

NEVER = -1  # in place of a day, for a game that a horizon does not forecast
# The home baseline starts as if it had seen this many games, evenly split, so that opening night does not sway it.
EVEN_GAMES = 20


def days_of(games: Frame) -> Ints:
    return games["day"].astype(np.int64)


def _eve_of_postseason(games: Frame) -> Ints:
    days, postseason = days_of(games), games["postseason"] > 0
    return np.where(postseason, days[postseason].min() - 1 if postseason.any() else NEVER, NEVER)


@dataclass(frozen=True)
class Horizon:
    key: str
    label: str
    meaning: str
    made_on: Callable[[Frame], Ints]  # for each of a season's games, the evening whose ratings forecast it


DAY = Horizon("day", "The day before", "the ratings of the evening before", lambda games: days_of(games) - 1)
WEEK = Horizon("week", "Each Sunday", "the ratings of the Sunday before", lambda games: sunday_before(days_of(games)))
POSTSEASON = Horizon("postseason", "Postseason", "the ratings from the eve of the postseason", _eve_of_postseason)
HORIZONS = {horizon.key: horizon for horizon in (DAY, WEEK, POSTSEASON)}


def home_team_wins(days: Ints, neutral: Flags, actual: Floats, made_on: Ints) -> Prediction:
    """Always the host, by the hosts' mean margin and winning share in the season so far. Games are in date order."""
    known = days.searchsorted(made_on, "right")

    def so_far(values: Floats | Flags) -> Floats:
        return np.append(0.0, np.cumsum(values * ~neutral))[known]

    margin = so_far(actual) / (so_far(~neutral) + EVEN_GAMES)
    probability = (so_far(actual > 0) + EVEN_GAMES / 2) / (so_far(actual != 0) + EVEN_GAMES)
    return Prediction(*(np.where(neutral, np.nan, part) for part in (margin, probability, 1.0)))
