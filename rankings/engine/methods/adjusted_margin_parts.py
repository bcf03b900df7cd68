"""Why a team has its adjusted margin."""

import numpy as np

from rankings.engine.explanation import Explanation, Move
from rankings.engine.games import Games
from rankings.engine.table import Table


def explain(table: Table, games: Games, team: int) -> Explanation:
    """Least squares makes a team's errors sum to zero, so its rating is the plain mean of its game ratings."""
    games, ratings = games[(games.home == team) | (games.away == team)], table.teams["aasm_hca"]
    side, opponents = np.where(games.home == team, 1.0, -1.0), games.home + games.away - team
    home_term, actual = side * games.hosted * np.nan_to_num(table.figures["hca"]), side * games.regulation_margin
    return Explanation(
        game_ids=games.id,
        opponents=opponents,
        opponent_rating=ratings[opponents],
        home_term=home_term,
        expected=ratings[team] - ratings[opponents] + home_term,
        actual=actual,
        counted=actual,
        weights=np.ones(len(games)) / max(len(games), 1),
        preseason=0.0,
        peers_shift=0.0,
        preseason_weight=0.0,
    )


def split_move(before: Table, after: Table, games: Games, team: int) -> Move | None:
    """None if the earlier table had no rating to trust."""
    old, new = (float(table.teams["aasm_hca"][team]) for table in (before, after))
    if np.isnan(old) or before.figures["provisional"]:
        return None
    return explain(after, games, team).move(old, new, games.through(before.day))
