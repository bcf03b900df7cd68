"""From a gap in ratings to an expected margin: `gap / sqrt(1 + bend gap²)`.

The two are the same between near equals. In a mismatch the margin falls short of the gap, since mercy rules end the
game, substitutes come on, or the match has only so many sets.
"""

import numpy as np

from rankings.engine.arrays import Floats
from rankings.engine.power.constants import Constants
from rankings.engine.sports import Sport

MOST_SETS = 3


def bend_of(constants: Constants, sport: Sport) -> float:
    """The margin never passes `1 / sqrt(bend)`, which in sets is at most a sweep."""
    return constants["easing"] / sport.typical_spread**2 + sport.in_sets / MOST_SETS**2


def share_shown(gap: Floats, bend: Floats | float) -> Floats:
    """The share of a gap that shows in the margin. Its cube is the slope of the margin against the gap."""
    return 1 / np.sqrt(1 + bend * gap * gap)


def expected_margin(gap: Floats, bend: float) -> Floats:
    return gap * share_shown(gap, bend)
