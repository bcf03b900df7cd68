"""What every table shows whatever the method: records, linked groups, and whether it is too early to trust."""

import numpy as np

from rankings.engine.day import Day
from rankings.engine.table import Table

GAMES_PER_TEAM_TO_SETTLE = 2


def count(day: Day, table: Table) -> None:
    forfeits = day.season.forfeits.through(day.number)
    for key, outcome in (("wins", 1), ("losses", -1), ("ties", 0)):
        counted, forfeited = (
            games.sum_by_team(1.0 * (games.outcome == outcome), 1.0 * (games.outcome == -outcome), day.team_count)
            for games in (day.so_far, forfeits)
        )
        table.teams[key] = counted + forfeited
    has_played = day.played > 0
    table.teams["played"] = day.played
    table.teams["group"] = np.where(has_played, day.groups, np.nan)
    games = len(day.so_far)
    table.figures |= {
        "games": games,
        "groups": len(np.unique(day.groups[has_played])),
        "provisional": float(games == 0 or games < GAMES_PER_TEAM_TO_SETTLE * has_played.sum()),
    }
