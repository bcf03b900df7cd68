"""What an Elo gap and the home site are worth, in chances and in points, learned from a league's earlier games.

Both are regressions on (gap, hosted). Each keeps its estimate and how sure it is, and folds in one day at a time, so
the cost does not grow with the league's history.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from rankings.engine.arrays import Floats
from rankings.engine.games import Games, Matchups
from rankings.engine.method import Prediction
from rankings.engine.sports import Sport
from rankings.engine.table import Table

# These reproduce the probabilities in the Wisconsin site's basketball previews.
START_SCALE = 125.0
START_HOME = 10.0
START_ODDS = np.log(10) / START_SCALE * np.array([1.0, START_HOME])
START_DOUBT = np.array([0.3, 0.6])  # how far off the two starting values may be, as shares of themselves
POINTS_PER_LOG_ODDS = 0.6  # in spreads: the normal curve that is closest to the logistic one
KEPT_EVIDENCE = 0.5  # over an off-season, as gaps widen during a league's first years
LEAST_SLOPE = 0.05  # as a share of the starting one: a better rating must never forecast a worse result
NEWTON_STEPS = 3
SURENESS = ("gap_gap", "gap_home", "home_gap", "home_home")

# From linear forecasts to the expected results and their slopes.
Link = Callable[[Floats], tuple[Floats, Floats]]


def win_probability(gap: Floats, hosted: Floats, scale: float = START_SCALE, home: float = START_HOME) -> Floats:
    return expit(np.log(10) * (gap + home * hosted) / scale)


def predict(key: str, table: Table, matchups: Matchups) -> Prediction:
    gap, figures = matchups.gap(table.teams[key]), table.figures
    margin = figures[f"{key}_points_per_rating"] * gap + figures[f"{key}_home_points"] * matchups.hosted
    probability = win_probability(gap, matchups.hosted, figures[f"{key}_scale"], figures[f"{key}_home"])
    return Prediction(margin, probability, margin)


def open_season(key: str, sport: Sport, last_season: Table | None, table: Table) -> None:
    for name, start in ((f"{key}_odds", START_ODDS), (f"{key}_points", _start_points(sport))):
        estimate, sureness = start, np.diag((START_DOUBT * start) ** -2)
        if last_season:
            estimate, earned = _read(name, last_season)
            sureness = sureness + KEPT_EVIDENCE * (earned - sureness)
        _write(name, table, estimate, sureness)
    _publish(key, sport, table)


def learn(key: str, sport: Sport, games: Games, table: Table) -> None:
    """Fold in a day's games, while the table still holds the ratings from the evening before."""
    inputs = np.column_stack((games.gap(table.teams[key]), games.hosted))
    decided = games.margin != 0
    _fold_in(f"{key}_odds", table, inputs[decided], 1.0 * (games.margin[decided] > 0), _logistic, NEWTON_STEPS)
    spread = sport.typical_spread
    _fold_in(f"{key}_points", table, inputs / spread, games.margin / spread, _linear, 1)
    _publish(key, sport, table)


def _logistic(log_odds: Floats) -> tuple[Floats, Floats]:
    chance = expit(log_odds)
    # The floor keeps a day of huge upsets from throwing Newton's method far off.
    return chance, np.maximum(chance * (1 - chance), 0.02)


def _linear(margin: Floats) -> tuple[Floats, Floats]:
    return margin, np.ones(len(margin))


def _fold_in(name: str, table: Table, inputs: Floats, results: Floats, link: Link, steps: int) -> None:
    before, sure_before = _read(name, table)
    estimate, sureness = before, sure_before
    for _ in range(steps):
        expected, slope = link(inputs @ estimate)
        sureness = sure_before + (inputs.T * slope) @ inputs
        pull = inputs.T @ (results - expected) - sure_before @ (estimate - before)
        estimate = estimate + np.linalg.solve(sureness, pull)
    _write(name, table, estimate, sureness)


def _start_points(sport: Sport) -> Floats:
    return START_ODDS * POINTS_PER_LOG_ODDS * sport.typical_spread


def _read(name: str, table: Table) -> tuple[Floats, Floats]:
    values = np.array([table.figures[f"{name}_fit_{part}"] for part in ("gap", "home", *SURENESS)])
    return values[:2], values[2:].reshape(2, 2)


def _write(name: str, table: Table, estimate: Floats, sureness: Floats) -> None:
    values = [*estimate.tolist(), *sureness.ravel().tolist()]
    table.figures |= {
        f"{name}_fit_{part}": value for part, value in zip(("gap", "home", *SURENESS), values, strict=True)
    }


def _publish(key: str, sport: Sport, table: Table) -> None:
    figures = table.figures
    per_rating = max(figures[f"{key}_odds_fit_gap"], LEAST_SLOPE * START_ODDS[0])
    figures[f"{key}_scale"] = float(np.log(10) / per_rating)
    figures[f"{key}_home"] = float(figures[f"{key}_odds_fit_home"] / per_rating)
    least = float(LEAST_SLOPE * _start_points(sport)[0])
    figures[f"{key}_points_per_rating"] = max(figures[f"{key}_points_fit_gap"], least)
    figures[f"{key}_home_points"] = figures[f"{key}_points_fit_home"]
