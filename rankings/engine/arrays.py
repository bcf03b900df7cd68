"""Names for the arrays that the engine passes around."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Frame = dict[str, Floats]  # named columns of one length; NaN means unknown


def ratio(total: ArrayLike, count: ArrayLike) -> Floats:
    """`total / count`, unknown where the count is zero."""
    return np.divide(total, np.where(np.equal(count, 0), np.nan, count))


def root_mean_square(errors: Floats) -> float:
    return float(np.sqrt(errors @ errors / len(errors))) if len(errors) else np.nan


def codes(labels: np.ndarray) -> Ints:
    """0, 1, 2... in place of the labels, in their sorted order."""
    return np.unique(labels, return_inverse=True)[1]


def positions(wanted: Ints, ids: Ints) -> Ints:
    """Where each wanted id stands in `ids`, or -1 if it is not there."""
    if not len(ids):
        return np.full(len(wanted), -1)
    order = np.argsort(ids)
    found = order[ids[order].searchsorted(wanted).clip(max=len(ids) - 1)]
    return np.where(ids[found] == wanted, found, -1)


def take(values: Floats, places: Ints) -> Floats:
    """The values at `places`, unknown where the place is -1."""
    return np.append(values, np.nan)[places]
