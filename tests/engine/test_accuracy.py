import math

import numpy as np
import pytest
from scipy import stats

from rankings.engine import accuracy
from rankings.engine.accuracy import BRIER, LOG_LOSS, MARGIN_ERROR, MEASURES, R_SQUARED, WINNERS
from rankings.engine.consensus import correlation, disagreement, mean_rank
from rankings.engine.method import Prediction

NAN = np.nan


def said(margins, chances):
    return Prediction(np.array(margins, float), np.array(chances, float), np.array(margins, float))


# A right pick, a wrong one, a tie, and a game with no forecast.
FORECAST, ACTUAL = said([5, 3, -2, NAN], [0.8, 0.6, 0.4, NAN]), np.array([9.0, -1, 0, 8])


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (WINNERS, (1 + 0 + 0.5) / 3),
        (MARGIN_ERROR, math.sqrt((16 + 16 + 4 + 64) / 4)),
        (R_SQUARED, stats.pearsonr([5, 3, -2, 0], ACTUAL).statistic ** 2),
        (BRIER, (0.04 + 0.36 + 0.25) / 3),
        (LOG_LOSS, -math.log(0.8 * 0.4 * 0.5) / 3),
    ],
)
def test_ties_count_only_in_margins_and_a_missing_forecast_calls_the_game_even(measure, expected):
    estimate = measure.of(FORECAST, ACTUAL)
    assert estimate.value == pytest.approx(expected)
    assert math.isnan(estimate.reach)


def test_a_method_that_only_picks_has_no_other_score():
    picks = Prediction(np.full(2, NAN), np.full(2, NAN), np.array([0.1, 0.2]))
    scored = [key for key, measure in MEASURES.items() if not math.isnan(measure.of(picks, np.array([3.0, 4])).value)]
    assert scored == ["winners"]


def test_being_certain_and_wrong_is_costly_but_finite():
    assert 10 < LOG_LOSS.of(said([30], [1.0]), np.array([-1.0])).value < 20


def test_a_perfect_run_of_picks_still_has_an_interval():
    wilson = stats.binomtest(40, 40).proportion_ci(method="wilson")
    assert WINNERS.of(said([1] * 40, [0.6] * 40), np.ones(40)).reach == pytest.approx(1 - wilson.low, abs=1e-4)


def two_forecasters(rng, games):
    """Equally good, each seeing the truth through noise of its own."""
    truth = rng.normal(0, 8, games)
    guesses = (truth + rng.normal(0, 3, games) for _ in range(2))
    return *(said(guess, stats.norm.cdf(guess / 12)) for guess in guesses), truth + rng.normal(0, 11, games)


@pytest.mark.parametrize("measure", MEASURES.values(), ids=MEASURES)
def test_intervals_hold_the_truth_19_times_in_20(measure):
    rng = np.random.default_rng(3)
    one, _, actual = two_forecasters(rng, 400_000)
    truth, seasons = measure.of(one, actual).value, [two_forecasters(rng, 400) for _ in range(400)]
    alone = [measure.of(one, actual) for one, _, actual in seasons]
    paired = [accuracy.gap(measure.score(one, actual), measure.score(other, actual)) for one, other, actual in seasons]
    assert 0.92 < np.mean([abs(each.value - truth) < each.reach for each in alone]) < 0.98
    assert 0.02 < np.mean([gap.is_clear_of_zero for gap in paired]) < 0.08
    assert paired[0].reach < math.sqrt(2) * alone[0].reach


def test_calibration_groups_decided_games_by_tenths():
    bins = accuracy.calibration(np.array([0.72, 0.78, 1.0, 0.3, 0.5, NAN]), np.array([1.0, -1, 2, -3, 0, 1]))
    assert bins.start.tolist() == [0.3, 0.7, 0.9]
    assert bins.happened.tolist() == [0, 0.5, 1]
    assert accuracy.calibration_gap(bins) == pytest.approx((0.3 + 2 * 0.25 + 0) / 4)


def test_confidence_follows_the_favorite_on_either_side():
    bins = accuracy.by_confidence(np.array([0.85, 0.15, 0.17]), np.array([1.0, -1, 1]))
    assert (bins.start.tolist(), bins.games.tolist()) == ([0.8], [3])
    assert bins.happened == pytest.approx([2 / 3])


def test_rank_correlation_is_spearmans_over_the_teams_that_both_rank():
    one, other = np.array([1, 2, 2, 4, 5, NAN]), np.array([3.0, 1, 9, 20, 9, 2])
    assert correlation(one, other) == pytest.approx(stats.spearmanr(one[:5], other[:5]).statistic)


def test_the_consensus_passes_over_a_method_with_no_rank():
    ranks = np.array([[1, 2, NAN], [4, NAN, NAN]])
    np.testing.assert_equal([mean_rank(ranks), disagreement(ranks)], [[2.5, 2, NAN], [3, 0, NAN]])
