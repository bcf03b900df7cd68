"""Why a team has its Power rating."""

import numpy as np

from rankings.engine.explanation import Explanation, Move
from rankings.engine.forecast import rating_gap
from rankings.engine.games import Games
from rankings.engine.power.constants import in_use
from rankings.engine.power.easing import share_shown
from rankings.engine.power.preseason import Preseason
from rankings.engine.power.regression import fades
from rankings.engine.table import Table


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
    """The change between two tables of a season."""
    old, new = (float(table.teams["power"][team]) for table in (before, after))
    return explain(after, games, team).move(old, new, games.through(before.day))
