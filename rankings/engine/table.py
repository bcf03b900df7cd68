"""The ratings as of one evening."""

import datetime as dt
from dataclasses import dataclass, field

import numpy as np

from rankings.engine.arrays import Floats, Frame, Ints, positions, take

# Raise this when a change alters what a table holds: sites then rebuild what they published.
ENGINE_VERSION = 1


@dataclass
class Table:
    """What is published for a day, and all that the methods need to go on from it.

    Methods replace a column and never write into one, because tables share the columns that did not change.
    """

    day: int
    team_ids: Ints
    teams: Frame = field(default_factory=dict)
    figures: dict[str, float] = field(default_factory=dict)
    games: Frame = field(default_factory=dict)  # this day's counted games, with their forecasts

    @property
    def date(self) -> dt.date:
        return dt.date.fromordinal(self.day)

    def carried_to(self, day: int) -> "Table":
        return Table(day, self.team_ids, dict(self.teams), dict(self.figures))

    def places(self, team_ids: Ints) -> Ints:
        """Each team's position in the columns, or -1 if it is not rated here."""
        return positions(team_ids, self.team_ids)

    def values_for(self, key: str, team_ids: Ints) -> Floats:
        return take(self.teams[key], self.places(team_ids))

    def unknown(self) -> Floats:
        return np.full(len(self.team_ids), np.nan)
