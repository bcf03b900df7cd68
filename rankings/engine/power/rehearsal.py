"""A season forecast again under trial constants, far more cheaply than a replay would do it."""

import numpy as np
from scipy import sparse

from rankings.engine.arrays import Floats
from rankings.engine.games import Games
from rankings.engine.power.constants import Constants
from rankings.engine.power.easing import bend_of, expected_margin
from rankings.engine.power.preseason import Preseason
from rankings.engine.power.regression import Evidence, Layout, Regression, evidence
from rankings.engine.season import Season

# The shares of the games after which ratings are refitted: closer together early on, when they move most.
STOPS = np.linspace(0, 1, 13)[1:] ** 1.5
TOLERANCE = 2e-6  # comparing constants takes fewer digits than ranking teams does


class Rehearsal:
    """Ratings are fitted at a few evenings, all in one solve, and each fit forecasts the games up to the next."""

    def __init__(self, season: Season, games: Games) -> None:
        self.season, self.games, self.layout = season, games, Layout.of(season.teams)
        evenings = np.unique(games.day[np.ceil(STOPS * len(games)).astype(int) - 1]) if len(games) else np.zeros(1, int)
        self.known = [games.through(evening) for evening in evenings]
        self.regression = Regression(sparse.block_diag([self.layout.design(known) for known in self.known], "csr"))
        self.fit_used = evenings.searchsorted(games.day)  # 0 is the preseason
        self.fits = np.zeros((len(evenings), self.layout.size))

    def errors(self, preseason: Preseason, constants: Constants) -> Floats:
        """Each game's margin less its forecast. Leaves the final ratings and home term in `fits[-1]`."""
        games, sport = self.games, self.season.sport
        beliefs, bend = self.layout.beliefs(preseason, constants), bend_of(constants, sport)
        rows = Evidence.joined([evidence(beliefs, known, constants, bend) for known in self.known])
        solved = self.regression.solve(rows, self.fits.ravel(), TOLERANCE)
        self.fits = solved.reshape(self.fits.shape)
        fits, used = np.vstack((beliefs.seen, self.fits)), self.fit_used
        gap = fits[used, games.home] - fits[used, games.away] + fits[used, -1] * games.hosted
        return games.margin - expected_margin(gap, bend)
