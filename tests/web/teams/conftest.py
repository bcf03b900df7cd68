import datetime as dt

import pytest

from tests.builders import make_game, make_team, rated


@pytest.fixture
def ash(league, season):
    """A season of Ash's with one game of every kind."""
    for name in ("Ash", "Birch"):
        make_team(season, name, conference="Valley", division="Large")
    make_team(season, "Cedar", conference="Hills", division="Small")
    make_team(season, "Outsider", rated=False)
    games = [
        (("Ash", "Birch", 68, 60), {}),
        (("Cedar", "Ash", 71, 70), {"overtimes": 2}),
        (("Ash", "Outsider", 90, 40), {}),
        (("Birch", "Ash", 0, 2), {}),
        (("Ash", "Cedar", 50, 80), {"stage": "exhibition"}),
        (("Ash", "Birch"), {"status": "cancelled"}),
        (("Cedar", "Ash", 50, 80), {"neutral": True, "stage": "postseason"}),
    ]
    for day, (facts, more) in enumerate(games, 4):
        make_game(league, *facts, date=dt.date(2024, 11, day), **more)
    rated(season)
    return "/metro/teams/ash/"
