import datetime as dt

import numpy as np
import pytest

from rankings.engine.horizons import NEVER, POSTSEASON, WEEK, home_team_wins

SUNDAY = dt.date(2025, 3, 16).toordinal()


def test_a_sundays_ratings_serve_from_monday_through_the_next_sunday():
    made_on = WEEK.made_on({"day": SUNDAY + np.array([0.0, 1, 7, 8])})
    assert (made_on - SUNDAY).tolist() == [-7, 0, 0, 7]


def test_the_whole_postseason_is_forecast_from_the_eve_of_its_first_game():
    games = {"day": np.array([5.0, 10, 11, 30]), "postseason": np.array([0.0, 1, 0, 1])}
    assert POSTSEASON.made_on(games).tolist() == [NEVER, 9, NEVER, 9]


def test_the_home_baseline_learns_from_earlier_hosted_games_only():
    days, neutral = np.array([1, 1, 1, 2, 2]), np.array([False, False, True, False, False])
    said = home_team_wins(days, neutral, np.array([10.0, 12, -40, 99, -99]), days - 1)
    np.testing.assert_equal(said.margin, [0, 0, np.nan, 1, 1])
    assert said.probability[[0, 3, 4]] == pytest.approx([0.5, 12 / 22, 12 / 22])
    np.testing.assert_equal(said.lean, [1, 1, np.nan, 1, 1])
