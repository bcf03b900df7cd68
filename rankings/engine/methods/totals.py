"""How many points each team adds to a game's total, which splits a rating into offence and defence."""

import numpy as np

from rankings.engine.arrays import Floats
from rankings.engine.day import Day
from rankings.engine.season import Season
from rankings.engine.solver import solve
from rankings.engine.table import Table

CARRY_OVER = 0.6  # a team's pace mostly outlasts a summer
PRIOR_GAMES = 6.0  # one game's total says little, so the preseason value weighs as much as this many


def open_season(season: Season, last_season: Table | None, table: Table) -> None:
    if season.sport.in_sets:
        return
    last = last_season.values_for("total", table.team_ids) if last_season else table.unknown()
    mean_score = last_season.figures["mean_score"] if last_season else season.sport.typical_score
    table.teams["total"] = table.teams["preseason_total"] = CARRY_OVER * np.nan_to_num(last)
    table.figures["mean_score"] = table.figures["preseason_mean_score"] = mean_score


def advance(day: Day, table: Table) -> None:
    """Least squares on `total points = 2 mean + T[home] + T[away]`, with T pulled toward its preseason value."""
    if day.season.sport.in_sets:
        return
    totals = day.so_far.home_score + day.so_far.away_score
    mean = (totals.sum() / 2 + PRIOR_GAMES * table.figures["preseason_mean_score"]) / (len(totals) + PRIOR_GAMES)
    extra = totals - 2 * mean
    target = day.total(extra, extra) + PRIOR_GAMES * table.teams["preseason_total"]
    table.teams["total"] = solve(day.played + PRIOR_GAMES, -day.meetings, target, table.teams["total"])
    table.figures["mean_score"] = float(mean)


def split(table: Table, key: str, points_above_average: Floats) -> None:
    """Add `key`'s O and D, such that one team's O less another's D is its projected score at a neutral site."""
    if "total" in table.teams:
        table.teams[f"{key}_offense"] = table.figures["mean_score"] + (points_above_average + table.teams["total"]) / 2
        table.teams[f"{key}_defense"] = (points_above_average - table.teams["total"]) / 2
