"""Why a team has its Power rating, in parts that add up exactly."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankings.engine.arrays import Floats, Ints
from rankings.engine.forecast import rating_gap
from rankings.engine.games import Games
from rankings.engine.power.constants import in_use
from rankings.engine.power.easing import share_shown
from rankings.engine.power.preseason import Preseason
from rankings.engine.power.regression import fades
from rankings.engine.table import Table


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


class Move(NamedTuple):
    own_games: float
    opponents: float  # and all else that is not its own results: its peers, the home term, old games fading


def explain(table: Table, games: Games, team: int) -> Explanation:
    """`games` are all of the season's counted games, and `team` is a place in the table."""
    games, constants = games.through(table.day), in_use(table)
    weights, oldest = fades(games, constants)
    own = (games.home == team) | (games.away == team)
    games, weights = games[own], weights[own]
    side = np.where(games.home == team, 1.0, -1.0)
    gap, actual = side * rating_gap(table, games), side * games.regulation_margin
    shown = share_shown(gap, table.figures["power_bend"])
    start = Preseason.kept_in(table)
    pull = oldest * start.pulls(constants)[team]
    total = weights @ shown + pull
    opponents = games.home + games.away - team
    return Explanation(
        game_ids=games.id,
        opponents=opponents,
        opponent_rating=table.teams["power"][opponents],
        home_term=side * games.hosted * table.figures["power_home"],
        expected=gap * shown,
        actual=actual,
        counted=actual / shown,
        weights=weights * shown / total,
        preseason=float(start.values[team]),
        peers_shift=float(table.teams["power_division_shift"][team] + table.teams["power_conference_shift"][team]),
        preseason_weight=float(pull / total),
    )


def split_move(before: Table, after: Table, games: Games, team: int) -> Move:
    """The change between two tables of a season. Each new game of its own counts by how far it beat the old rating."""
    old, now = float(before.teams["power"][team]), explain(after, games, team)
    new = ~np.isin(now.game_ids, games.through(before.day).id)
    own = float(now.weights[new] @ (now.game_ratings[new] - old))
    return Move(own, float(after.teams["power"][team]) - old - own)
