"""Finding the game that each row of someone else's list is about."""

import numpy as np

from rankings.engine.arrays import Frame, Ints, codes, positions


def find_games(rows: Frame, games: Frame) -> Ints:
    """Each row's place among the games, or -1. Both have `day`, `home` and `away`, and sides may be swapped.

    Games are in the order of play. Rows with no `number` take a doubleheader's games in turn.
    """
    both = {name: np.concatenate((rows[name], games[name])).astype(np.int64) for name in ("day", "home", "away")}
    low, high = np.minimum(both["home"], both["away"]), np.maximum(both["home"], both["away"])
    # Small codes stand for each pair and meeting, so that combining them cannot overflow.
    pair = codes(low * (high.max(initial=0) + 1) + high)
    meeting = codes(both["day"] * len(pair) + pair)
    wanted, played = np.split(meeting, [len(rows["day"])])
    turn = np.where(rows["number"] > 0, rows["number"] - 1, _turns(wanted)).astype(np.int64)
    return positions(turn * len(meeting) + wanted, _turns(played) * len(meeting) + played)


def _turns(values: Ints) -> Ints:
    """How many times each value has come before."""
    order = np.argsort(values, kind="stable")
    turns = np.empty(len(values), np.int64)
    turns[order] = np.arange(len(values)) - values[order].searchsorted(values[order])
    return turns
