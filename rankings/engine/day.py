"""A season as of one evening, with the sums that several methods need worked out once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from rankings.engine.arrays import Floats, Ints, ratio
from rankings.engine.games import Games
from rankings.engine.season import Season
from rankings.engine.solver import meetings_matrix


@dataclass(frozen=True)
class Day:
    season: Season
    number: int  # date.toordinal()

    @property
    def team_count(self) -> int:
        return len(self.season.teams)

    @cached_property
    def today(self) -> Games:
        return self.season.games.on(self.number)

    @cached_property
    def so_far(self) -> Games:
        """The counted games through today."""
        return self.season.games.through(self.number)

    @cached_property
    def meetings(self) -> sparse.csr_array:
        return meetings_matrix(self.so_far, self.team_count)

    @cached_property
    def played(self) -> Floats:
        return self.meetings @ np.ones(self.team_count)

    @cached_property
    def groups(self) -> Ints:
        """A label that teams share when games link them. A team that has not played is alone."""
        # The matrix is symmetric, so its strong components are the groups, and finding them needs no transpose.
        return connected_components(self.meetings, connection="strong")[1].astype(np.int64)

    def total(self, for_home: Floats, for_away: Floats) -> Floats:
        """Each team's sum over its games so far."""
        return self.so_far.sum_by_team(for_home, for_away, self.team_count)

    def mean(self, for_home: Floats, for_away: Floats) -> Floats:
        return ratio(self.total(for_home, for_away), self.played)

    def opponents_mean(self, values: Floats) -> Floats:
        """Each team's mean of its opponents' values, one term per game played."""
        return ratio(self.meetings @ values, self.played)
