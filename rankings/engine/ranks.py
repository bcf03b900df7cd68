"""From values to ranks."""

import numpy as np

from rankings.engine.arrays import Floats

EQUAL_AT_DECIMALS = 6


def rank(values: Floats, groups: Floats | None = None, *, higher_is_better: bool = True) -> Floats:
    """Ranks (1, 2, 2, 4) within each group. A team whose value or group is unknown has none."""
    groups = np.zeros(len(values)) if groups is None else groups
    keys = np.round(-values if higher_is_better else values, EQUAL_AT_DECIMALS)
    known = np.flatnonzero(~np.isnan(keys + groups))
    order = known[np.lexsort((keys[known], groups[known]))]
    place = np.arange(len(order))
    opens_group = np.diff(groups[order], prepend=np.nan) != 0
    opens_tie = opens_group | (np.diff(keys[order], prepend=np.nan) != 0)
    ranks = np.full(len(values), np.nan)
    ranks[order] = np.maximum.accumulate(place * opens_tie) - np.maximum.accumulate(place * opens_group) + 1
    return ranks
