"""Why a team has its rating, in parts that add up exactly."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankings.engine.arrays import Floats, Ints
from rankings.engine.games import Games


class Move(NamedTuple):
    own_games: float
    opponents: float  # and all else that is not its own results: its peers, the home term, old games fading


@dataclass(frozen=True)
class Explanation:
    """A rating as the weighted mean of a team's game ratings and its starting point. Arrays have an entry per game.

    A game rating is `opponent_rating + counted - home_term`. All margins are from this team's side.
    """

    game_ids: Ints
    opponents: Ints  # places in the table
    opponent_rating: Floats
    home_term: Floats  # negative on the road
    expected: Floats  # by this table's ratings, so with hindsight
    actual: Floats  # 0 after overtime
    counted: Floats  # the actual margin with the easing of a mismatch undone
    weights: Floats
    preseason: float
    peers_shift: float  # what the results of its division and conference have since added to the preseason value
    preseason_weight: float

    @property
    def game_ratings(self) -> Floats:
        return self.opponent_rating + self.counted - self.home_term

    @property
    def starting_point(self) -> float:
        return self.preseason + self.peers_shift

    @property
    def rating(self) -> float:
        return float(self.weights @ self.game_ratings + self.preseason_weight * self.starting_point)

    def move(self, old: float, new: float, earlier: Games) -> Move:
        """From one rating to the next. Each game of its own since `earlier` counts by how far it beat the old one."""
        since = ~np.isin(self.game_ids, earlier.id)
        own = float(self.weights[since] @ (self.game_ratings[since] - old))
        return Move(own, new - old - own)
