"""How far several rankings of the same teams agree. Each takes a row of ranks per ranking, NaN where there is none."""

import numpy as np

from rankings.engine.arrays import Floats, ratio
from rankings.engine.ranks import rank

FEWEST_TO_CORRELATE = 3  # two teams can only agree or disagree completely


def mean_rank(ranks: Floats) -> Floats:
    return ratio(np.nansum(ranks, axis=0), (~np.isnan(ranks)).sum(axis=0))


def disagreement(ranks: Floats) -> Floats:
    """Each team's worst rank less its best."""
    return np.fmax.reduce(ranks) - np.fmin.reduce(ranks)


def correlation(one: Floats, other: Floats) -> float:
    """Spearman's, over the teams that both rank."""
    both = ~np.isnan(one + other)
    # Ranking from each end gives tied teams the middle of their places.
    x, y = (rank(each[both]) - rank(each[both], higher_is_better=False) for each in (one, other))
    spread = np.sqrt((x @ x) * (y @ y))
    return float(x @ y / spread) if spread and len(x) >= FEWEST_TO_CORRELATE else np.nan
