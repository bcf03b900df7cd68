"""Where a league's constants start: the usual ones, but for two that show before any search."""

import numpy as np

from rankings.engine.arrays import Floats, root_mean_square
from rankings.engine.power.calibration import usual_luck
from rankings.engine.power.constants import USUAL
from rankings.engine.power.search import Errors, rounded
from rankings.engine.sports import Sport

GUESS_GAMES = 5  # the usual spread of teams counts as this many margins
GUESSED_SPREADS = (0.3, 2.0)  # the luck is too rough a figure to guess outside these
LONGEST_SEASON = 365


def first_guess(sport: Sport, margins: Floats, days: float, errors: Errors | None = None) -> dict[str, float]:
    """The half-life follows the length of a season, and the teams' spread is what margins show beyond luck.

    Luck is the sport's usual. But it cannot exceed the errors of real forecasts, as it would in a low-scoring league.
    """
    luck = usual_luck(sport)
    guess = {**USUAL, "half_life": half_life_for(days), "team_spread": _team_spread(margins, luck)}
    if errors:
        late_error = root_mean_square(np.array_split(errors(guess), 2)[1])
        guess["team_spread"] = _team_spread(margins, min(luck, late_error or luck))
    return guess


def half_life_for(days: float) -> float:
    return rounded(np.clip(days, USUAL["half_life"], LONGEST_SEASON))


def _team_spread(margins: Floats, luck: float) -> float:
    beyond_luck = np.sum((margins / luck) ** 2 - 1) / 2  # half of it is each team's
    variance = (beyond_luck + GUESS_GAMES * USUAL["team_spread"] ** 2) / (len(margins) + GUESS_GAMES)
    return rounded(np.sqrt(np.clip(variance, *np.square(GUESSED_SPREADS))))
