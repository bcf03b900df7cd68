"""What each team's own home site is worth beyond the league's home term: altitude, a long trip, a loud crowd."""

import numpy as np

from rankings.engine.arrays import Floats
from rankings.engine.games import Games
from rankings.engine.table import Table

# Sites differ by about a fourteenth of one game's luck, so "no different" weighs as much as this many home games.
DOUBTING_GAMES = 200.0


def open_season(last_season: Table | None, table: Table) -> None:
    for key in ("power_host_extra", "power_host_games"):
        last = last_season.values_for(key, table.team_ids) if last_season else table.unknown()
        table.teams[key] = np.nan_to_num(last)


def learn(games: Games, errors: Floats, table: Table) -> None:
    """Keep a running mean of how far each host beats its forecasts."""
    teams, count = table.teams, len(table.team_ids)
    teams["power_host_games"] = teams["power_host_games"] + np.bincount(games.home, games.hosted, count)
    beaten_by = np.bincount(games.home, errors * games.hosted, count)
    teams["power_host_extra"] = teams["power_host_extra"] + beaten_by / (teams["power_host_games"] + DOUBTING_GAMES)
