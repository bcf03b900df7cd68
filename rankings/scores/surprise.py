"""Results so far from the Power forecast that the two scores were probably typed the wrong way round."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

import numpy as np

from rankings.engine.arrays import Floats
from rankings.engine.forecast import predict
from rankings.engine.games import Matchups
from rankings.engine.sports import Sport
from rankings.engine.table import Table
from rankings.models.game import Game, Status
from rankings.publishing.history import tables_as_of

# Together these query at most one result in 200 in nine real leagues.
LONGEST_ODDS = 0.02  # a winner with less chance than this is queried, however close the game
SWAP_LIKELIER_BY = 40  # so is a margin that the forecast finds this many times likelier the other way round


def surprises(table: Table, games: Sequence[Any], sport: Sport) -> Floats:
    """For each final game whose scores look swapped, the home margin that was expected. NaN for the others."""
    rows = [(game.home_id, game.away_id, game.neutral, game.home_score, game.away_score) for game in games]
    home_id, away_id, neutral, home_score, away_score = np.array(rows, np.int64).reshape(-1, 5).T
    home, away = table.places(home_id), table.places(away_id)
    known = (home >= 0) & (away >= 0) & ~sport.is_forfeit_score(home_score, away_score)
    forecast = predict(table, Matchups(home, away, neutral.astype(bool))[known], sport)
    margin = (home_score - away_score)[known]
    winners_chance = np.select([margin > 0, margin < 0], [forecast.home_win, forecast.away_win], 1)
    # The logarithm of the ratio of two normal densities: at minus the margin, and at the margin.
    for_swap = -2 * margin * forecast.margin / forecast.spread**2
    expected = np.full(len(games), np.nan)
    queried = (winners_chance < LONGEST_ODDS) | (for_swap > np.log(SWAP_LIKELIER_BY))
    expected[known] = np.where(queried, forecast.margin, np.nan)
    return expected


def expected_instead(game: Game, sport: Sport) -> float | None:
    """The home margin that was expected on the eve of this game, if its scores look swapped."""
    if game.status != Status.FINAL or not (tables := tables_as_of(game.season, [game.date - dt.timedelta(days=1)])):
        return None
    margin = surprises(tables[0], [game], sport)[0]
    return None if np.isnan(margin) else float(margin)
