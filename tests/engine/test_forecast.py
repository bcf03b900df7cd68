from statistics import NormalDist

import numpy as np
import pytest

from rankings.engine import forecast
from rankings.engine.games import Matchups
from rankings.engine.sports import SPORTS
from tests.engine.small_tables import table_of

BASKETBALL, SOCCER, VOLLEYBALL = (SPORTS[key] for key in ("basketball", "soccer", "volleyball"))
PHI = NormalDist().cdf


def matchups(*pairs, neutral=False):
    return Matchups(*np.array(pairs).T, np.full(len(pairs), neutral))


def table_with(powers, mean_score=60.0, extra=0.0, figures=None, **more):
    """Luck is 10 points and the home term 3."""
    table = table_of(powers, **more)
    half = table.teams["power"] / 2
    table.teams |= {"power_offense": mean_score + half, "power_defense": half, "power_host_extra": 0 * half + extra}
    table.figures |= figures or {}
    return table


def test_the_margin_is_the_gap_plus_the_home_term_and_the_scores_agree():
    said = forecast.predict(table_with([5, -2]), matchups((0, 1), (1, 0)), BASKETBALL)
    assert said.margin == pytest.approx([10, -4])
    assert (said.home_score.tolist(), said.away_score.tolist()) == ([65, 58], [55, 62])
    assert said.home_win == pytest.approx([PHI(1), PHI(-0.4)], abs=1e-4)
    assert said.tie.tolist() == [0, 0]


def test_a_neutral_site_favours_neither_side():
    table = table_with([5, -2], extra=1.0, figures={"power_home_edge": 0.1})
    said = forecast.predict(table, matchups((0, 1), (1, 0), neutral=True), BASKETBALL)
    assert said.margin == pytest.approx([7, -7])
    assert said.home_win.sum() == pytest.approx(1)


def test_doubt_about_the_teams_widens_the_forecast():
    said = forecast.predict(table_with([12, 0], doubt=np.array([5, 10])), matchups((0, 1)), BASKETBALL)
    assert (said.spread[0], said.home_win[0]) == pytest.approx((15, PHI(1)), abs=1e-4)


def test_a_mismatch_is_eased_and_the_loser_never_scores_below_nothing():
    table = table_with([40, 0], mean_score=5, figures={"power_bend": 1 / 30**2})
    said = forecast.predict(table, matchups((0, 1), neutral=True), BASKETBALL)
    assert (said.margin[0], said.home_score[0], said.away_score[0]) == pytest.approx((24, 24, 0))


def test_soccer_has_three_results():
    said = forecast.predict(table_with([2, 0], tie_band=0.3), matchups((0, 1)), SOCCER)
    home, away = PHI(0.2), PHI(-0.8)
    assert (said.home_win[0], said.tie[0], said.away_win[0]) == pytest.approx((home, 1 - home - away, away), abs=2e-4)
    assert said.home_win_if_decided[0] == pytest.approx(home / (home + away), abs=2e-4)


@pytest.mark.parametrize(("sport", "band"), [(BASKETBALL, 0), (SOCCER, 0.3), (VOLLEYBALL, 0)])
@pytest.mark.parametrize("lead", [-900, -4, 0, 25])
def test_the_chances_of_the_margins_add_up_to_the_chances_of_the_results(sport, band, lead):
    said = forecast.predict(table_with([lead, 0], tie_band=band), matchups((0, 1)), sport)
    margins, chances = forecast.margin_chances(said, 0, sport)
    sums = [chances[np.sign(margins) == side].sum() for side in (1, 0, -1)]
    assert sums == pytest.approx([said.home_win[0], said.tie[0], said.away_win[0]])
    assert (np.diff(margins) > 0).all()


def test_set_scores_follow_from_the_chance_of_one_set():
    # A side that wins 60% of sets wins a best of three 0.36 + 0.288 of the time.
    expected = {(2, 0): 0.36, (2, 1): 0.288, (1, 2): 0.192, (0, 2): 0.16}
    assert forecast.set_scores(0.648, 3) == pytest.approx(expected)
    assert list(forecast.set_scores(0.648, 3)) == list(expected)
    assert forecast.set_scores(0.5)[3, 2] == pytest.approx(6 / 32)
    assert forecast.set_scores(0.7, 1) == pytest.approx({(1, 0): 0.7, (0, 1): 0.3})


@pytest.mark.parametrize(("sport", "band"), [(BASKETBALL, 0), (SOCCER, 0.3)])
def test_simulated_results_follow_the_forecast(sport, band):
    figures = {"power_home_edge": 0.1, "power_sharpness": 1.2}
    table = table_with([9, 0, -4], doubt=np.array([8, 2, 5]), tie_band=band, extra=np.array([0, 2, 0]), figures=figures)
    games, rng = matchups((0, 1), (1, 2), (2, 0)), np.random.default_rng(0)
    results = forecast.draw_results(table, forecast.draw_strengths(table, 60_000, rng), games, rng)
    said = forecast.predict(table, games, sport)
    for result, chances in ((1, said.home_win), (0, said.tie), (-1, said.away_win)):
        assert (results == result).mean(axis=0) == pytest.approx(chances, abs=0.007)


def test_chances_from_drawn_strengths_average_to_the_forecast():
    table = table_with([9, 0], doubt=6.0, figures={"power_home_edge": 0.1})
    strengths = forecast.draw_strengths(table, 60_000, np.random.default_rng(0))
    said = forecast.predict(table, matchups((0, 1)), BASKETBALL)
    gaps = strengths[:, 0] + forecast.home_worth(table)[0] - strengths[:, 1]
    assert forecast.win_chances(table, gaps).mean() == pytest.approx(said.home_win[0], abs=0.004)
