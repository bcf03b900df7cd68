import datetime as dt

import pytest

from tests.builders import make_game, make_team, rated


@pytest.fixture
def triangle(season):
    """Ash is 10 better than Birch and 20 better than Cedar, and hosting is worth 3, until an upset on November 12."""
    strengths = {"Ash": 10, "Birch": 0, "Cedar": -10}
    for name in strengths:
        make_team(season, name, division="Large" if name == "Ash" else "Small", conference="Valley")
    pairs = [(home, away) for home in strengths for away in strengths if home != away]
    for index, (home, away) in enumerate(pairs):
        date = dt.date(2024, 11, 2 + (home > away))
        make_game(season.league, home, away, 63 + strengths[home] - strengths[away], 60, date, time=dt.time(index))
    make_game(season.league, "Cedar", "Ash", 70, 58, dt.date(2024, 11, 12), neutral=True)
    rated(season)
    return season
