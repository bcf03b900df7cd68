"""The sparse linear algebra that the methods share."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.linalg.blas import daxpy, ddot, dscal

from rankings.engine.arrays import Floats
from rankings.engine.games import Matchups

# Far below the six decimals at which values share a rank, even on a thinly linked schedule.
TOLERANCE = 1e-12
STEPS_PER_UNKNOWN = 20


class NotConvergedError(ArithmeticError):
    pass


def meetings_matrix(games: Matchups, teams: int) -> sparse.csr_array:
    """`M[i][j]`: how often i and j met. Sorting the cells' numbers is much quicker than SciPy's sum of duplicates."""
    numbers = np.concatenate((games.home * teams + games.away, games.away * teams + games.home))
    cells, counts = np.unique(numbers.astype(np.min_scalar_type(-2 * teams**2)), return_counts=True)
    rows = cells // max(teams, 1)
    starts = rows.searchsorted(np.arange(teams + 1, dtype=rows.dtype)).astype(np.int32)
    return sparse.csr_array((1.0 * counts, cells - rows * teams, starts), shape=(teams, teams))


def solve(diagonal: Floats, meetings: sparse.csr_array, target: Floats, start: Floats | None = None) -> Floats:
    """Solve `(diag(diagonal) - meetings) x = target`, which must be positive definite."""
    if not target.any():
        return np.zeros(len(target))
    start = np.zeros(len(target)) if start is None else np.nan_to_num(start)
    scale = diagonal**-0.5  # to a diagonal of ones, which takes fewer steps
    left_over = scale * (target - diagonal * start + meetings @ start)
    tolerance = TOLERANCE * np.linalg.norm(scale * target)
    return start + scale * conjugate_gradients(lambda x: x - scale * (meetings @ (scale * x)), left_over, tolerance)


def conjugate_gradients(times: Callable[[Floats], Floats], target: Floats, tolerance: float) -> Floats:
    """The x for which `times(x)` is within `tolerance` of `target`, by the method of Hestenes and Stiefel.

    At a league's size SciPy's `cg` spends more on its wrappers than on the products, so this calls BLAS itself.
    """
    solution, residual, direction = np.zeros(len(target)), target.copy(), target.copy()
    size, enough = ddot(residual, residual), float(tolerance) ** 2
    for _ in range(STEPS_PER_UNKNOWN * len(target) + 100):
        if size <= enough:
            return solution
        product = times(direction)
        step = size / ddot(direction, product)
        solution = daxpy(direction, solution, a=step)
        residual = daxpy(product, residual, a=-step)
        size_before, size = size, ddot(residual, residual)
        direction = daxpy(residual, dscal(size / size_before, direction))
    raise NotConvergedError(f"The equations of {len(target)} ratings did not converge.")
