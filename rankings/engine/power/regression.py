"""Power's regression, as one sparse row per piece of evidence.

The unknowns are the ratings, a shift for each division and conference, and the home term. The rows say:

    rating - its division's shift - its conference's shift = preseason value      (one per team)
    shift = 0                                                                     (one per division and conference)
    home term = last season's
    eased(home rating - away rating + home term) = margin                         (one per game)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rankings.engine.arrays import Floats, Ints
from rankings.engine.games import Games, Matchups
from rankings.engine.power.constants import Constants
from rankings.engine.power.easing import share_shown
from rankings.engine.power.preseason import Preseason
from rankings.engine.season import Teams
from rankings.engine.solver import NotConvergedError, conjugate_gradients
from rankings.engine.table import Table

TOLERANCE = 1e-10  # leaves ratings right to eight decimals, two more than decide a rank
LEAST_FADE = 0.01  # keeps the equations well posed when a season has a very long gap in it
NEWTON_STEPS = 100  # real leagues need under ten
NEWTON_GAIN = 1e-3  # while the curve still moves the goal, a step is not worth solving more finely than this
HALVINGS = 30


class Evidence(NamedTuple):
    """For each row: what was seen, how much it counts, and how the easing curve bends it."""

    seen: Floats
    weight: Floats
    bend: Floats

    @classmethod
    def joined(cls, parts: Sequence["Evidence"]) -> "Evidence":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))


@dataclass(frozen=True)
class Layout:
    """Where each unknown stands: teams first, then divisions, conferences and the home term."""

    division: Ints  # for each team, the place of its division's shift
    conference: Ints
    in_conference: Floats
    size: int

    @classmethod
    def of(cls, teams: Teams) -> "Layout":
        division = len(teams) + teams.division_codes
        conference = division.max(initial=-1) + 1 + teams.conference_codes
        return cls(division, conference, 1.0 * (teams.conferences != ""), int(conference.max(initial=-1)) + 2)

    def keep(self, unknowns: Floats, table: Table) -> None:
        table.teams["power"] = unknowns[: len(self.division)]
        table.teams["power_division_shift"] = unknowns[self.division]
        table.teams["power_conference_shift"] = unknowns[self.conference]
        table.figures["power_home"] = float(unknowns[-1])

    def kept_in(self, table: Table) -> Floats:
        unknowns = np.full(self.size, table.figures["power_home"])
        unknowns[: len(self.division)] = table.teams["power"]
        unknowns[self.division] = table.teams["power_division_shift"]
        unknowns[self.conference] = table.teams["power_conference_shift"]
        return unknowns

    def design(self, games: Matchups) -> sparse.csr_array:
        """A row for each unknown's prior belief, then one for each game. Every row has three entries."""
        teams, size = len(self.division), self.size
        columns = np.full((size + len(games), 3), size - 1, np.int32)
        entries = np.zeros(columns.shape)
        columns[:size, 0], entries[:, 0] = np.arange(size), 1
        columns[:teams, 1], entries[:teams, 1] = self.division, -1
        columns[:teams, 2], entries[:teams, 2] = self.conference, -self.in_conference
        columns[size:, 0], columns[size:, 1] = games.home, games.away
        entries[size:, 1], entries[size:, 2] = -1, games.hosted
        starts = np.arange(0, columns.size + 1, 3, dtype=np.int32)
        return sparse.csr_array((entries.ravel(), columns.ravel(), starts), shape=(len(columns), size))

    def beliefs(self, preseason: Preseason, constants: Constants) -> Evidence:
        """The rows that come before the games. A shift is as free as the teams that share it are unknown."""
        teams = len(self.division)
        seen, weight = np.zeros(self.size), np.empty(self.size)
        seen[:teams], weight[:teams] = preseason.values, preseason.pulls(constants)
        seen[-1], weight[-1] = preseason.home, preseason.home_games
        for places, key in ((self.division, "division_spread"), (self.conference, "conference_spread")):
            strangeness = np.bincount(places, preseason.strangeness)[places] / np.bincount(places)[places]
            weight[places] = 1 / (strangeness * (constants[key] * constants["team_spread"]) ** 2)
        return Evidence(seen, weight, np.zeros(self.size))


def fades(games: Games, constants: Constants) -> tuple[Floats, float]:
    """The weight left to each game, and to the preseason value, which is as old as the first game."""
    if not len(games):
        return np.ones(0), 1.0
    weights = np.maximum(np.exp2((games.day - games.day[-1]) / constants["half_life"]), LEAST_FADE)
    return weights, float(weights[0])


def evidence(beliefs: Evidence, games: Games, constants: Constants, bend: float) -> Evidence:
    weights, oldest = fades(games, constants)
    played = Evidence(games.regulation_margin, weights, np.full(len(games), bend))
    return Evidence.joined([beliefs._replace(weight=beliefs.weight * oldest), played])


class Regression:
    """Finds the unknowns at which each one's weighted surprises (seen less expected) cancel, by Newton's method."""

    def __init__(self, design: sparse.csr_array) -> None:
        self.design, self.transposed = design, design.T.tocsr()

    def solve(self, rows: Evidence, start: Floats, tolerance: float = TOLERANCE) -> Floats:
        tolerance *= 1 + np.sqrt(rows.weight @ rows.seen**2)
        gain = NEWTON_GAIN if rows.bend.any() else 0.0
        unknowns = start
        imbalance, slopes = self._imbalance(rows, unknowns)
        for _ in range(NEWTON_STEPS):
            curvature, scale = self._curvature(slopes)
            size = np.linalg.norm(scale * imbalance)
            step = scale * conjugate_gradients(curvature.__matmul__, scale * imbalance, max(gain * size, tolerance / 2))
            if not gain:  # without easing the equations are linear, and one step solves them
                return unknowns + step
            for _ in range(HALVINGS):  # a full step can overshoot on the flat of the curve
                imbalance, slopes = self._imbalance(rows, unknowns + step)
                left = np.linalg.norm(scale * imbalance)
                if left <= tolerance:
                    return unknowns + step
                if left < size:
                    break
                step = step / 2
            unknowns = unknowns + step
        raise NotConvergedError("The Power ratings did not converge.")

    def _imbalance(self, rows: Evidence, unknowns: Floats) -> tuple[Floats, Floats]:
        gap = self.design @ unknowns
        shown = share_shown(gap, rows.bend)
        surprise = rows.weight * (rows.seen - shown * gap)
        return self.transposed @ surprise, rows.weight * shown * shown * shown

    def _curvature(self, slopes: Floats) -> tuple[sparse.csr_array, Floats]:
        """The matrix of a Newton step, for unknowns scaled to weigh alike, and that scale."""
        columns = self.transposed
        entries = columns.data * slopes.take(columns.indices)
        curvature = sparse.csr_array((entries, columns.indices, columns.indptr), shape=columns.shape) @ self.design
        scale = curvature.diagonal() ** -0.5
        curvature.data *= scale.take(curvature.indices) * scale.repeat(np.diff(curvature.indptr))
        return curvature, scale
