"""The search for the constants under which a set of forecasts misses least."""

from collections.abc import Callable, Sequence

import numpy as np

from rankings.engine.arrays import Floats, root_mean_square
from rankings.engine.power.constants import Constant, Constants

Errors = Callable[[Constants], Floats]  # the forecasts' errors under trial constants, in the order of play

ROUNDS = 3
NUDGE = 0.05  # in leeways, to measure how the forecasts respond to a constant
LONGEST_MOVE = 1.5  # in leeways per round, as that response is only roughly straight


def best_constants(
    errors: Errors, start: Constants, guess: Constants, free: Sequence[Constant], rounds: int = ROUNDS
) -> dict[str, float]:
    """Gauss-Newton on the squared errors, in units of their own size, plus the squared leeways from the guess."""
    constants = dict(start)
    for _ in range(rounds):
        missed = errors(constants)
        size = root_mean_square(missed)
        if not size:
            break
        nudged = [errors(constants | {each.key: each.moved(constants[each.key], NUDGE)}) for each in free]
        response = (missed - np.array(nudged)) / (NUDGE * size)
        strayed = np.array([each.leeways_between(guess[each.key], constants[each.key]) for each in free])
        moves = _bounded_moves(response, missed / size, strayed, free, constants)
        for each, move in zip(free, moves, strict=True):
            constants[each.key] = rounded(each.moved(constants[each.key], move))
    return constants


def _bounded_moves(
    response: Floats, missed: Floats, strayed: Floats, free: Sequence[Constant], constants: Constants
) -> Floats:
    """The moves, in leeways, that do best if the forecasts respond in a straight line, within the limits."""
    from scipy.optimize import lsq_linear  # a fifth of a second, which most processes never need

    room = np.array(
        [[each.leeways_between(constants[each.key], end) for end in (each.least, each.most)] for each in free]
    )
    root = np.linalg.cholesky(response @ response.T + np.eye(len(free)))
    goal = np.linalg.solve(root, response @ missed - strayed)
    return lsq_linear(root.T, goal, tuple(room.clip(-LONGEST_MOVE, LONGEST_MOVE).T), method="bvls").x


def rounded(value: float) -> float:
    """Three digits, which keeps the order of the teams out of the result: it shows in the last bits."""
    return float(f"{round(value, 3):z.3g}")
