"""The lengths of volleyball matches. Margins in a best of 1 or 3 cannot reach those that the ratings speak of."""

import numpy as np

from rankings.engine.arrays import Floats, Ints
from rankings.engine.forecast import set_scores

SHORT_LENGTHS = (1, 3)


def played_length(best_of: Ints | int, home_sets: Floats | int, away_sets: Floats | int) -> Floats:
    """The most sets that a match could have taken: as entered or, where `best_of` is 0, as its score tells."""
    to_win = np.maximum(home_sets, away_sets) + (home_sets == away_sets)  # 1–1 is a best of 3 that stopped early
    return np.where(best_of, best_of, 2 * to_win - 1)


def margin_and_spread(home_win: float, best_of: int) -> tuple[float, float]:
    """The mean and the standard deviation of the home side's lead in sets."""
    scores = set_scores(home_win, best_of)
    margins, chances = np.array([home - away for home, away in scores]), np.array(list(scores.values()))
    mean = float(margins @ chances)
    return mean, float(np.sqrt((margins - mean) ** 2 @ chances))
