"""A rating that is a weighted mean of game ratings, set out game by game. Power and adjusted margin both are."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rankings.engine.games import NO_GAMES, Games
from rankings.engine.power.explain import Explanation, Move, explain, split_move
from rankings.engine.table import Table
from rankings.publishing.history import rated_games
from rankings.publishing.ranking import Ranking
from rankings.web.teams.course import snapshots_through


class Weighing(NamedTuple):
    explanation: Explanation
    move: Move | None  # over seven days


def weigh_power(ranking: Ranking, place: int) -> Weighing:
    games = published_games(ranking)
    return Weighing(explain(ranking.table, games, place), split_move(ranking.week_before, ranking.table, games, place))


def weigh_adjusted_margin(ranking: Ranking, place: int) -> Weighing:
    """Least squares makes a team's errors sum to zero, so its rating is the plain mean of its game ratings."""
    games, ratings = published_games(ranking), ranking.values("aasm_hca")
    games = games[(games.home == place) | (games.away == place)]
    side, opponents = np.where(games.home == place, 1.0, -1.0), games.home + games.away - place
    home_term, actual = (
        side * games.hosted * np.nan_to_num(ranking.table.figures["hca"]),
        side * games.regulation_margin,
    )
    explanation = Explanation(
        game_ids=games.id,
        opponents=opponents,
        opponent_rating=ratings[opponents],
        home_term=home_term,
        expected=ratings[place] - ratings[opponents] + home_term,
        actual=actual,
        counted=actual,
        weights=np.ones(len(games)) / max(len(games), 1),
        preseason=0.0,
        peers_shift=0.0,
        preseason_weight=0.0,
    )
    old, new = float(ranking.values_week_before("aasm_hca")[place]), games.day > ranking.week_before.day
    if np.isnan(old) or ranking.week_before.figures["provisional"]:
        return Weighing(explanation, None)
    own = float(explanation.weights[new] @ (explanation.game_ratings[new] - old))
    return Weighing(explanation, Move(own, float(ratings[place]) - old - own))


WEIGHERS: dict[str, Callable[[Ranking, int], Weighing]] = {"power": weigh_power, "aasm_hca": weigh_adjusted_margin}


def published_games(ranking: Ranking) -> Games:
    """The games as this table saw them, so that its sums hold even while an update is pending."""
    return _as_games(rated_games(snapshots_through(ranking)), ranking.table)


def _as_games(stored: dict[str, Any], table: Table) -> Games:
    if not stored:
        return NO_GAMES
    sides = {side: table.places(stored[side].astype(np.int64)) for side in ("home", "away")}
    facts = ("id", "day", "home_score", "away_score", "neutral", "overtime")
    return Games.in_order(**sides, **{name: stored[name] for name in facts})
