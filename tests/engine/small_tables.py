"""Ratings and schedules made by hand."""

import numpy as np

from rankings.engine.standings import Schedule
from rankings.engine.table import Table

LUCK, HOME = 10.0, 3.0


def table_of(powers, doubt=0.0, tie_band=0.0, host_extra=0.0):
    count = len(powers)
    teams = {"power": np.array(powers, float), "power_uncertainty": np.zeros(count) + doubt}
    teams["power_host_extra"] = np.zeros(count) + host_extra
    figures = {"power_noise": LUCK, "power_sharpness": 1.0, "power_home": HOME, "power_bend": 0.0}
    return Table(1, np.arange(count), teams, figures | {"power_home_edge": 0.0, "power_tie_band": tie_band})


def schedule_of(*games, neutral=False):
    """From (home, away, margin), where a margin of None is a game to come."""
    home, away, margins = zip(*games, strict=True)
    margin, count = np.array(margins, float), len(games)
    facts = np.full(count, neutral), np.arange(count), np.full(count, 2)
    return Schedule(
        np.array(home), np.array(away), *facts, np.sign(margin), np.nan_to_num(margin), np.ones(count, bool)
    )
