"""Volleyball matches entered as a best of 1 or 3, whose margins cannot reach those that the ratings speak of."""

import numpy as np

from rankings.engine.forecast import set_scores

SHORT_LENGTHS = (1, 3)


def margin_and_spread(home_win: float, best_of: int) -> tuple[float, float]:
    """The mean and the standard deviation of the home side's lead in sets."""
    scores = set_scores(home_win, best_of)
    margins, chances = np.array([home - away for home, away in scores]), np.array(list(scores.values()))
    mean = float(margins @ chances)
    return mean, float(np.sqrt((margins - mean) ** 2 @ chances))
