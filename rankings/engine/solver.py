"""The sparse linear algebra that the methods share."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.linalg import get_blas_funcs

from rankings.engine.arrays import Floats
from rankings.engine.games import Matchups

# Far below the six decimals at which values share a rank, even on a thinly linked schedule.
TOLERANCE = 1e-12
# A product is uncertain by about this share of its largest terms, with room for errors that add up.
ROUNDING = 1e-14
STEPS_PER_UNKNOWN = 20

Vector = np.ndarray  # of real or complex numbers


class NotConvergedError(ArithmeticError):
    pass


def meetings_matrix(games: Matchups, teams: int) -> sparse.csr_array:
    """`M[i][j]`: how often i and j met. Sorting the cells' numbers is much quicker than SciPy's sum of duplicates."""
    numbers = np.concatenate((games.home * teams + games.away, games.away * teams + games.home))
    cells, counts = np.unique(numbers.astype(np.min_scalar_type(-2 * teams**2)), return_counts=True)
    rows = cells // max(teams, 1)
    starts = rows.searchsorted(np.arange(teams + 1, dtype=rows.dtype)).astype(np.int32)
    return sparse.csr_array((1.0 * counts, cells - rows * teams, starts), shape=(teams, teams))


def solve(diagonal: Floats, meetings: sparse.csr_array, target: Vector, start: Vector | None = None) -> Vector:
    """Solve `(diag(diagonal) - meetings) x = target`. Where many x do, this is the one nearest to `start`, or to 0."""
    if not target.any():
        return np.zeros_like(target)
    # Converted here, or every product would do it again.
    own, others = diagonal.astype(target.dtype), sparse.csr_array(meetings, dtype=target.dtype)

    def times(x: Vector) -> Vector:
        product = own * x
        product -= others @ x
        return product

    # Where many x do, chasing what only rounding has left would shift them all without bound.
    rounding = ROUNDING * float(diagonal.max())
    tolerance = TOLERANCE * np.linalg.norm(target)
    if start is None:
        return conjugate_gradients(times, target, tolerance, rounding)
    start = np.nan_to_num(start)
    tolerance += rounding * np.linalg.norm(start)
    return start + conjugate_gradients(times, target - times(start), tolerance, rounding)


def conjugate_gradients(
    times: Callable[[Vector], Vector], target: Vector, tolerance: float, rounding: float = 0
) -> Vector:
    """An x with `times(x)` within `tolerance`, or `rounding |x|`, of `target`, by Hestenes and Stiefel's method.

    At a league's size SciPy's `cg` spends more on its wrappers than on the products, so this calls BLAS itself.
    """
    dot, axpy, scal = get_blas_funcs(("dotc", "axpy", "scal"), [target])
    solution, residual, direction = np.zeros_like(target), target.copy(), target.copy()
    size, enough = dot(residual, residual).real, float(tolerance) ** 2
    for _ in range(STEPS_PER_UNKNOWN * len(target) + 100):
        if size <= enough + rounding**2 * dot(solution, solution).real:
            return solution
        product = times(direction)
        step = size / dot(direction, product).real
        solution = axpy(direction, solution, a=step)
        residual = axpy(product, residual, a=-step)
        size_before, size = size, dot(residual, residual).real
        direction = axpy(residual, scal(size / size_before, direction))
    raise NotConvergedError(f"The equations of {len(target)} ratings did not converge.")
