"""Scoring forecasts against the margins that followed.

Each measure gives its value and every game's influence on it. The influences' spread is the measure's standard error,
and the spread of their differences is that of a comparison on the same games, in which most of the luck cancels.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rankings.engine.arrays import Flags, Floats, Frame, Ints, ratio, root_mean_square
from rankings.engine.method import Prediction
from rankings.engine.ranks import EQUAL_AT_DECIMALS

Z_95 = 1.96
FEWEST_FOR_INTERVAL = 30  # below this the normal curve understates luck, so no interval is claimed
LEAST_CHANCE = 1e-6  # one wrong certainty would otherwise make log loss infinite
NOTHING = np.nan, np.zeros(0)

Scored = tuple[float, Floats]


class Estimate(NamedTuple):
    value: float
    reach: float  # to each side, for a 95% interval; NaN on too few games

    @property
    def is_clear_of_zero(self) -> bool:
        return abs(self.value) > self.reach


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    meaning: str
    needs: str  # the part of a prediction that it scores
    scored: Callable[[Floats, Floats], Scored]
    digits: int
    higher_is_better: bool = False
    is_share: bool = False

    def of(self, forecast: Prediction, actual: Floats) -> Estimate:
        return self.estimate(self.score(forecast, actual))

    def estimate(self, scored: Scored) -> Estimate:
        value, influence = scored
        if self.is_share and len(influence) >= FEWEST_FOR_INTERVAL:
            low, high = share_interval(value, len(influence))
            return Estimate(value, float(max(value - low, high - value)))
        return Estimate(value, _reach(influence))

    def score(self, forecast: Prediction, actual: Floats) -> Scored:
        """A missing forecast counts as margin 0 and 50%, but one that is always missing is not scored at all."""
        said = getattr(forecast, self.needs)
        missing = np.isnan(said)
        if missing.all():
            return NOTHING
        return self.scored(np.where(missing, 0.5 if self.needs == "probability" else 0.0, said), actual)


def gap(one: Scored, other: Scored) -> Estimate:
    """One forecast's value less another's by the same measure, paired game by game."""
    difference = one[0] - other[0]
    return Estimate(difference, np.nan if np.isnan(difference) else _reach(one[1] - other[1]))


def _reach(influence: Floats) -> float:
    count = len(influence)
    if count < FEWEST_FOR_INTERVAL:
        return np.nan
    return Z_95 * float(np.sqrt(influence @ influence / (count * (count - 1))))


def _mean(terms: Floats) -> Scored:
    return (mean := float(terms.mean()), terms - mean) if len(terms) else NOTHING


def picked(lean: Floats, actual: Floats) -> Floats:
    """1 for a right pick, 0 for a wrong one and a half for no pick."""
    return (1 + np.sign(lean.round(EQUAL_AT_DECIMALS)) * np.sign(actual)) / 2


def _winners(lean: Floats, actual: Floats) -> Scored:
    return _mean(picked(lean, actual)[actual != 0])


def _margin_error(margin: Floats, actual: Floats) -> Scored:
    mean_square, influence = _mean((actual - margin) ** 2)
    error = float(np.sqrt(mean_square))
    return error, influence / (2 * error or 1)


def _standardized(values: Floats) -> Floats:
    centred = values - values.mean()
    return centred / root_mean_square(centred)


def _r_squared(margin: Floats, actual: Floats) -> Scored:
    if not (np.ptp(margin) and np.ptp(actual)):
        return NOTHING
    x, y = _standardized(margin), _standardized(actual)
    r = float(x @ y / len(x))
    return r**2, r * (2 * x * y - r * (x**2 + y**2))


def _chance_of_winner(probability: Floats, actual: Floats) -> Floats:
    return np.where(actual > 0, probability, 1 - probability)[actual != 0]


def _brier(probability: Floats, actual: Floats) -> Scored:
    return _mean((1 - _chance_of_winner(probability, actual)) ** 2)


def _log_loss(probability: Floats, actual: Floats) -> Scored:
    return _mean(-np.log(_chance_of_winner(probability, actual).clip(LEAST_CHANCE)))


WINNERS = Measure(
    "winners",
    "Winners picked",
    "How often the favorite won. Ties are left out. Higher is better",
    "lean",
    _winners,
    digits=1,
    higher_is_better=True,
    is_share=True,
)
MARGIN_ERROR = Measure(
    "margin_error",
    "Margin error",
    "How far the final margin typically was from the forecast (root mean square). Lower is better",
    "margin",
    _margin_error,
    digits=2,
)
R_SQUARED = Measure(
    "r_squared",
    "r²",
    "How closely the real margins followed the forecast ones, from 0 (not at all) to 1. Higher is better",
    "margin",
    _r_squared,
    digits=3,
    higher_is_better=True,
)
BRIER = Measure(
    "brier",
    "Brier score",
    "The average squared miss of the win chances. Always saying 50% scores 0.250. Lower is better",
    "probability",
    _brier,
    digits=3,
)
LOG_LOSS = Measure(
    "log_loss",
    "Log loss",
    "Like the Brier score, but harsher on being sure and wrong. Always saying 50% scores 0.693. Lower is better",
    "probability",
    _log_loss,
    digits=3,
)
MEASURES = {measure.key: measure for measure in (WINNERS, MARGIN_ERROR, R_SQUARED, BRIER, LOG_LOSS)}


def share_interval(share: Floats | float, count: Floats | float) -> tuple[Any, Any]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    middle = (count * share + Z_95**2 / 2) / (count + Z_95**2)
    half = Z_95 * np.sqrt(count * share * (1 - share) + Z_95**2 / 4) / (count + Z_95**2)
    return middle - half, middle + half


class Bins(NamedTuple):
    """Games grouped by what was said of them. Empty groups are left out."""

    start: Floats
    end: Floats
    games: Floats
    said: Floats
    happened: Floats


def binned(said: Floats, happened: Floats, edges: Floats) -> Bins:
    """A value on an edge goes up, and those beyond the ends join the outer groups."""
    known = ~np.isnan(said)
    place, size = np.digitize(said[known], edges[1:-1]), len(edges) - 1
    games = np.bincount(place, minlength=size).astype(np.float64)
    means = (ratio(np.bincount(place, values[known], size), games) for values in (said, happened))
    return Bins(*(column[games > 0] for column in (edges[:-1], edges[1:], games, *means)))


def calibration(probability: Floats, actual: Floats) -> Bins:
    """The home side's chance against how often it won, in tenths."""
    return binned(probability[actual != 0], 1.0 * (actual[actual != 0] > 0), np.arange(11) / 10)


def calibration_gap(bins: Bins) -> float:
    return float(ratio(bins.games @ np.abs(bins.said - bins.happened), bins.games.sum()))


def by_confidence(probability: Floats, actual: Floats) -> Bins:
    """The favorite's chance against how often it won."""
    lean, decided = probability - 0.5, actual != 0
    return binned(0.5 + np.abs(lean[decided]), picked(lean, actual)[decided], np.arange(5, 11) / 10)


def stored(games: Frame, key: str) -> Prediction:
    """One predictor's part of the columns that a replay keeps for each game."""
    return Prediction(*(games[f"{key}_{part}"] for part in Prediction._fields))


def subset(forecast: Prediction, which: Flags | Ints | slice) -> Prediction:
    return Prediction(*(part[which] for part in forecast))


def missing(forecast: Prediction) -> int:
    return int(np.isnan(forecast.lean).sum())
