"""The chance of winning a game, summed over many possible opponents without working out each pairing.

That chance is a smooth function of the two strengths, so a short Chebyshev series gives it to eight decimals:

    chance(x beats y) = terms(x) @ coefficients @ terms(y)

The opponents' terms can then be added up first. For 512 teams that saves ten million evaluations of the normal curve.
"""

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from scipy import sparse

from rankings.engine.arrays import Floats, Ints
from rankings.engine.forecast import deciding_luck, home_worth, win_chances
from rankings.engine.table import Table

FEWEST_TERMS = 6
TERMS_PER_LUCK = 3  # more for each standard deviation of luck between the weakest strength and the greatest
TERMS_PER_TIE_BAND = 10  # and these too, as ruling out a tie makes the curve steeper


class Duels:
    def __init__(self, table: Table, strengths: Floats) -> None:
        """`strengths` has a row for each of the table's teams, of the strengths that it may have."""
        by_site = np.array([strengths, strengths + home_worth(table)[:, None]])  # elsewhere, then at home
        luck = deciding_luck(table)
        middle, reach = (by_site.min() + by_site.max()) / 2, np.ptp(by_site) / 2 + luck
        density = TERMS_PER_LUCK + TERMS_PER_TIE_BAND * table.figures["power_tie_band"]
        nodes = chebpts1(FEWEST_TERMS + int(density * 2 * reach / luck))
        fit = np.linalg.inv(chebvander(nodes, len(nodes) - 1))
        self.coefficients = fit @ win_chances(table, reach * (nodes[:, None] - nodes)) @ fit.T
        terms = chebvander((by_site - middle) / reach, len(nodes) - 1)
        self.terms = np.ascontiguousarray(terms)  # by site, team, strength and term

    def wins(self, us: Ints, them: Ints, at_home: Ints, presence: Floats) -> Floats:
        """By team and strength, its chance of beating whichever opponent turns up.

        The first three list the pairings, `at_home` as 1 (us), -1 (them) or 0. `presence` holds each team's chance of
        turning up with each strength.
        """
        teams = len(presence)
        cells = us + teams * (at_home > 0), them + teams * (at_home < 0)
        pairings = sparse.coo_array((np.ones(len(us)), cells), shape=(2 * teams, 2 * teams))
        opponents = np.vecmat(presence, self.terms).reshape(2 * teams, -1)
        faced = (pairings @ opponents @ self.coefficients.T).reshape(2, teams, -1)
        return np.matvec(self.terms, faced).sum(axis=0)
