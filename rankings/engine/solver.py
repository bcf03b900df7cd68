"""The sparse linear algebra that the methods share."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

from rankings.engine.arrays import Floats
from rankings.engine.games import Matchups

# Far below the six decimals at which values share a rank, even on a thinly linked schedule.
TOLERANCE = 1e-12
STEPS_PER_TEAM = 20


class NotConvergedError(ArithmeticError):
    pass


def meetings_matrix(games: Matchups, teams: int, weights: Floats | None = None) -> sparse.csr_array:
    """`M[i][j]`: how often i and j met, or the summed weight of those games."""
    weights = np.ones(len(games)) if weights is None else weights
    sides = np.concatenate((games.home, games.away)), np.concatenate((games.away, games.home))
    return sparse.csr_array((np.concatenate((weights, weights)), sides), shape=(teams, teams))


class _Operator:
    """The least that SciPy takes as a matrix, as its own wrappers cost more than a small product does."""

    def __init__(self, size: int, matvec: object) -> None:
        self.shape, self.dtype, self.matvec = (size, size), np.dtype(np.float64), matvec


def solve(diagonal: Floats, meetings: sparse.csr_array, target: Floats, start: Floats | None = None) -> Floats:
    """Solve `(diag(diagonal) - meetings) x = target`, which must be positive definite, by conjugate gradients."""
    size = len(diagonal)
    if not size:
        return np.zeros(0)
    solution, failed = cg(
        _Operator(size, lambda x: diagonal * x - meetings @ x),
        target,
        x0=None if start is None else np.nan_to_num(start),
        M=_Operator(size, lambda x: x / diagonal),
        rtol=TOLERANCE,
        atol=TOLERANCE,
        maxiter=STEPS_PER_TEAM * size + 100,
    )
    if failed:
        raise NotConvergedError(f"The ratings of {size} teams did not converge.")
    return solution
